/**
 * Dictionaries of many small rows, such as vertices and polygons, decoded into one typed array per
 * field. That costs one allocation a table where objects would cost a dozen a row, and the WASM
 * core takes the arrays as they are.
 *
 * A table has `key`, an array for each field, and for a field that is a list, `<field>Start`: row
 * `i` has the items from `Start[i]` up to `Start[i + 1]`.
 *
 * @module
 */
import { DatError } from "../base/errors.ts";
import { Compiler, type Decoder } from "./compiler.ts";
import type { Condition, ConditionalLayout } from "./conditions.ts";
import { type Count, emitCount, minSizeOf, writeCount } from "./count.ts";
import { compilable, type JsonCompiler, type ToJson } from "./json_compiler.ts";
import type { Layout } from "./layout.ts";
import { inside } from "./layout_error.ts";
import type { ArrayLayout } from "./lists.ts";
import { type NumberArray, type NumberLayout, u16 } from "./numbers.ts";
import type { Member, StructLayout } from "./struct.ts";
import { dict } from "./tables.ts";

type Table = Record<string, NumberArray>;
type Row = Record<string, unknown>;

interface Column {
  name: string;
  isHidden: boolean;
  number: NumberLayout;
  /** The members of an item that is a struct of like numbers, such as x, y and z. */
  components?: string[];
  width: number;
  list?: { count: Count; condition?: Condition };
}

function columnOf({ name, layout, hidden }: Member): Column {
  const { condition, present = layout } = layout as Partial<ConditionalLayout<unknown>>;
  const { count, item = present } = present as Partial<ArrayLayout<unknown>>;
  const { members } = item as Partial<StructLayout<unknown>>;
  return {
    name,
    isHidden: hidden !== undefined,
    number: (members?.[0].layout ?? item) as NumberLayout,
    components: members?.map((member) => member.name),
    width: members?.length ?? 1,
    list: count === undefined ? undefined : { count, condition },
  };
}

function emitListLength(code: Compiler, { count, condition }: NonNullable<Column["list"]>): string {
  const length = typeof count === "string" ? code.lookUp(count) : String(count);
  return code.let(condition ? `${condition.emit(code)} ? ${length} : 0` : length);
}

/** The first pass: steps over every row, and returns the variable of each list's total length. */
function emitMeasure(code: Compiler, columns: Column[], rows: string): Map<Column, string> {
  const totals = new Map(columns.filter(({ list }) => list).map((list) => [list, code.let("0")]));
  const start = code.let("at");
  code.repeat(rows, () =>
    code.scoped((fields) => {
      for (const column of columns) {
        const itemSize = column.width * column.number.minSize;
        if (column.list) {
          const length = emitListLength(code, column.list);
          code.add(`${totals.get(column)} += ${length}; at += ${length} * ${itemSize};`);
        } else if (column.components) code.add(`at += ${itemSize};`);
        else fields.set(column.name, column.number.emit(code));
      }
    }));
  code.add(`if (at > end) throw new RangeError(); at = ${start};`);
  return totals;
}

/** Lays every array out in one buffer, widest first so that all are aligned. */
function emitArrays(
  code: Compiler,
  columns: Column[],
  rows: string,
  totals: Map<Column, string>,
): Map<string, string> {
  const arrays = columns.filter(({ isHidden }) => !isHidden).flatMap((column) => [
    {
      name: column.name,
      type: column.number.arrayClass,
      length: `${totals.get(column) ?? rows} * ${column.width}`,
    },
    ...column.list
      ? [{ name: `${column.name}Start`, type: Uint32Array, length: `(${rows} + 1)` }]
      : [],
  ]).sort((a, b) => b.type.BYTES_PER_ELEMENT - a.type.BYTES_PER_ELEMENT);
  const sizes = arrays.map(({ type, length }) => `${length} * ${type.BYTES_PER_ELEMENT}`);
  const buffer = code.let(`new ArrayBuffer(${sizes.join(" + ")})`);
  const offset = code.let("0");
  return new Map(arrays.map(({ name, type, length }, index) => {
    const array = code.let(`new ${type.name}(${buffer}, ${offset}, ${length})`);
    code.add(`${offset} += ${sizes[index]};`);
    return [name, array];
  }));
}

function emitFill(
  code: Compiler,
  columns: Column[],
  rows: string,
  arrays: Map<string, string>,
): void {
  const emitItem = ({ name, number, width, isHidden }: Column, index: string): string => {
    const values = Array.from({ length: width }, () => number.emit(code));
    if (isHidden) return values[0];
    values.forEach((value, at) =>
      code.add(`${arrays.get(name)}[${index} * ${width} + ${at}] = ${value};`)
    );
    return values[0];
  };
  code.repeat(rows, (row) =>
    code.scoped((fields) => {
      for (const column of columns) {
        if (!column.list) {
          fields.set(column.name, emitItem(column, row));
          continue;
        }
        const starts = arrays.get(`${column.name}Start`);
        const first = code.let(`${starts}[${row}]`);
        const length = emitListLength(code, column.list);
        code.repeat(length, (index) => emitItem(column, `(${first} + ${index})`));
        code.add(`${starts}[${row} + 1] = ${first} + ${length};`);
      }
    }));
}

function itemAt({ components, width }: Column, numbers: NumberArray, index: number): unknown {
  if (!components) return numbers[index];
  const item: Row = {};
  for (let at = 0; at < width; at++) item[components[at]] = numbers[index * width + at];
  return item;
}

function rowAt(columns: Column[], table: Table, index: number): Row {
  const row: Row = {};
  for (const column of columns) {
    const numbers = table[column.name];
    if (column.list) {
      const starts = table[`${column.name}Start`];
      const items = row[column.name] = [] as unknown[];
      for (let at = starts[index]; at < starts[index + 1]; at++) {
        items.push(itemAt(column, numbers, at));
      }
    } else row[column.name] = itemAt(column, numbers, index);
  }
  return row;
}

/** Then no key comes twice. */
function isAscending(keys: Uint16Array): boolean {
  for (let at = 1; at < keys.length; at++) if (keys[at] <= keys[at - 1]) return false;
  return true;
}

function emitRowJson(code: JsonCompiler, columns: Column[], table: string, row: string): void {
  code.object(columns.map(({ name, number, components, width, list }) => {
    const emitNumber = (at: string): void => code.value(number.toJson, `${table}.${name}[${at}]`);
    const emitItem = (index: string): void =>
      components
        ? code.object(
          components.map((part, at) => [part, () => emitNumber(`${index} * ${width} + ${at}`)]),
        )
        : emitNumber(index);
    const [from, to] = [row, `${row} + 1`].map((at) => `${table}.${name}Start[${at}]`);
    return [name, () => list ? code.list(from, to, !components, emitItem) : emitItem(row)];
  }));
}

/** A typed array would silently wrap a whole number that is too large for it. */
function filledWith(numbers: number[], { arrayClass }: NumberLayout, name: string): NumberArray {
  const array = new arrayClass(numbers.length);
  array.set(numbers);
  const misfit = array instanceof Float32Array ? -1 : numbers.findIndex((n, at) => n !== array[at]);
  if (misfit < 0) return array;
  throw new DatError("invalid", `${name}: ${numbers[misfit]} does not fit a ${arrayClass.name}`);
}

/** Converts between a table of typed arrays and its rows as ordinary objects, by key. */
export interface TableConverter<Table, Row> {
  /** The rows in file order. Of two with one key, the first counts. */
  toRows(table: Table): Map<number, Row>;
  /** A table that holds these rows. */
  fromRows(rows: ReadonlyMap<number, Row>): Table;
}

export interface Columns<Table, Row> extends TableConverter<Table, Row> {
  layout(count: Count): Layout<Table>;
}

/** `row` may hold numbers, structs of like numbers, and lists of either with a hidden count. */
export function columns<T, R>(row: StructLayout<R>): Columns<T, R> {
  const stored = [{ name: "key", layout: u16 }, ...row.members].map(columnOf);
  const fields = stored.slice(1).filter(({ isHidden }) => !isHidden);
  const rowSize = u16.minSize + row.minSize;

  function toRows(table: T): Map<number, R> {
    const rows = new Map<number, R>();
    (table as Table).key.forEach((key, index) => {
      if (!rows.has(key)) rows.set(key, rowAt(fields, table as Table, index) as R);
    });
    return rows;
  }

  function fromRows(rows: ReadonlyMap<number, R>): T {
    const table: Table = { key: filledWith([...rows.keys()], u16, "key") };
    for (const { name, number, components, list } of fields) {
      const values = Array.from(rows.values(), (row) => (row as Row)[name]);
      const items = values.flat();
      const numbers = components
        ? items.flatMap((item) => components.map((at) => (item as Row)[at]))
        : items;
      table[name] = filledWith(numbers as number[], number, name);
      if (!list) continue;
      const starts = table[`${name}Start`] = new Uint32Array(rows.size + 1);
      values.forEach((items, index) => starts[index + 1] = starts[index] + (items as []).length);
    }
    return table as T;
  }

  // In a function of its own, which V8 optimises sooner than a whole record's, and only once.
  let decode: Decoder<T> | undefined;
  function compileTable(): Decoder<T> {
    const code = new Compiler();
    const arrays = emitArrays(code, stored, "rows", emitMeasure(code, stored, "rows"));
    emitFill(code, stored, "rows", arrays);
    return code.finish(`{${Array.from(arrays, ([name, array]) => `${name}: ${array}`)}}`, "rows");
  }

  const asRows = dict(u16, row);
  const toJson: ToJson<T> = compilable(
    (table) => asRows.toJson(toRows(table)),
    (code, table) => {
      const rows = (): void =>
        code.numbered(`${table}.key`, (row) => emitRowJson(code, fields, table, row));
      code.branch(`${code.constant(isAscending)}(${table}.key)`, rows, toJson, table);
    },
  );
  const layout = (count: Count): Layout<T> => ({
    minSize: minSizeOf(count, rowSize),
    emit(code): string {
      const rows = emitCount(code, count, rowSize);
      return code.call(decode ??= compileTable(), rows);
    },
    write(out, table, scope): void {
      const keys = (table as Table).key;
      writeCount(out, count, keys.length, scope);
      keys.forEach((key, index) => {
        try {
          u16.write(out, key, scope);
          row.write(out, rowAt(fields, table as Table, index) as R, scope);
        } catch (error) {
          throw inside(error, key);
        }
      });
    },
    toJson,
    fromJson: (json) => fromRows(asRows.fromJson(json)),
    empty: () => fromRows(new Map()),
  });
  return { toRows, fromRows, layout };
}
