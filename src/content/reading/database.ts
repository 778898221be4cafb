// Runs compiled statements as the server's database would, with its keys and cascading deletes.

import { DatError, type DatErrorCode, locate, type Warn } from "../../base/errors.ts";
import { Quota } from "../../base/quota.ts";
import { CONTENT_LIMITS } from "../limits.ts";
import {
  INSTANCE,
  Kind,
  LINK,
  type Table,
  TABLES,
  WEENIE,
  WEENIE_TABLES,
  wordOf,
} from "../tables.ts";
import { crossesScopes, isWeenieTable, keyOfRow, keysFor, type Scope } from "./scope.ts";
import {
  bytesAt,
  checkRowBytes,
  type Comparison,
  type Edit,
  HEADER_WORDS,
  jsonAt,
  loadNumber,
  nextRow,
  nextStatement,
  Op,
  type Operator,
  storeNumber,
} from "./statements.ts";
import { NO_ROW, Owners, TableRows } from "./table_rows.ts";

const GUID = wordOf(INSTANCE, "guid"), CELL = wordOf(INSTANCE, "cellId");

const OPERATORS: Record<Operator, (a: number | string, b: number | string) => boolean> = {
  "=": (a, b) => a === b,
  "<>": (a, b) => a !== b,
  "<": (a, b) => a < b,
  "<=": (a, b) => a <= b,
  ">": (a, b) => a > b,
  ">=": (a, b) => a >= b,
};

/** Comparing a text costs about as much as comparing this many numbers. */
const TEXT_COST = 16;

const encoder = new TextEncoder();

/** What became of a file, or of all those in a zip. It must not change until it is packed. */
export interface CompiledFile {
  /** What messages call it. */
  name: string;
  statements: Uint32Array<ArrayBuffer>;
  /** Whether all of it could be read. */
  isValid: boolean;
}

export class Database {
  /** The bytes of all the statements. */
  size = 0;
  /** Whether a statement reached across the scope's border. It must then be run without one. */
  hasLeftScope = false;
  readonly scope: Scope | undefined;
  readonly #tables: TableRows[];
  readonly #warn: Warn;
  readonly #searched = new Quota(CONTENT_LIMITS.searchedRows, "the content searches", "rows");
  #highestGuid = 0;
  #file = "";
  #problems = 0;
  /** For each table, how many rows it had when the file began. */
  readonly #rowsBeforeFile = new Uint32Array(TABLES.length);

  /** Runs the files. With a `scope`, it passes over all rows outside it. */
  constructor(files: readonly CompiledFile[], warn: Warn, scope?: Scope) {
    const wcids = new Owners();
    this.#tables = TABLES.map((table) =>
      new TableRows(table, isWeenieTable(table) ? wcids : new Owners(), this.#searched)
    );
    this.scope = scope;
    this.#warn = warn;
    const counts = TABLES.map(() => 0);
    for (const { statements: words } of files) {
      checkRowBytes(this.size += words.byteLength);
      for (let at = 0; at < words.length; at = nextStatement(words, at)) {
        if ((words[at] & 0xFF) <= Op.replace) counts[words[at] >>> 8] += words[at + 2];
      }
    }
    for (const rows of scope ? [] : this.#tables) rows.reserve(counts[rows.table.index]);
    try {
      for (const { statements, name } of files) this.#run(statements, name);
    } catch (error) {
      throw locate(error, { file: this.#file });
    }
  }

  rows({ index }: Table): TableRows {
    return this.#tables[index];
  }

  #run(words: Uint32Array, file: string): void {
    this.#startFile(file);
    for (let at = 0; at < words.length; at = nextStatement(words, at)) {
      const op = words[at] & 0xFF, rows = this.#tables[words[at] >>> 8], line = words[at + 1];
      if (op <= Op.replace) this.#insert(rows, op, words, at);
      else if (op === Op.deleteOwner) this.#deleteAll(rows, rows.rowsOf(words[at + 2]));
      else if (op === Op.truncate) rows.deleteAll();
      else if (op === Op.edit) this.#edit(rows, jsonAt(words, at), line);
      else if (op === Op.file) this.#startFile(`${file}/${jsonAt(words, at)}`);
      else this.#report(line, ...jsonAt<[DatErrorCode, string]>(words, at));
    }
  }

  #startFile(file: string): void {
    this.#file = file;
    this.#problems = 0;
    for (let index = 0; index < TABLES.length; index++) {
      this.#rowsBeforeFile[index] = this.#tables[index].count;
    }
  }

  #report(line: number, code: DatErrorCode, reason: string): void {
    if (this.#problems++ > CONTENT_LIMITS.problems) return;
    this.#warn(new DatError(code, line ? `line ${line}: ${reason}` : reason, { file: this.#file }));
  }

  /**
   * A row replaces one of an earlier file that has its key. Within one file that is a mistake, for
   * which a server refuses the file.
   */
  #insert(rows: TableRows, op: number, words: Uint32Array, start: number): void {
    const { table } = rows, { text } = table, end = nextStatement(words, start);
    const wanted = this.scope && keysFor(this.scope, table);
    let repeated = NO_ROW, key = -1, isWanted = true;
    for (let at = start + HEADER_WORDS; at < end; at = nextRow(words, at, table)) {
      if (wanted) {
        if (keyOfRow(table, words, at) !== key) {
          isWanted = wanted.has(key = keyOfRow(table, words, at));
        }
        if (table === INSTANCE && words[at + GUID] === 0) this.#reachAcross(table);
        if (!isWanted) continue;
      }
      rows.reserve(1);
      const draft = rows.draft(words, at);
      if (text) {
        const bytes = bytesAt(words, at + table.width, words[at + text.word]);
        rows.words[draft + text.word] = rows.texts.push(bytes) - 1;
      }
      if (table === INSTANCE) this.#completeInstance(rows.words, draft);
      const rival = rows.rivalOfDraft();
      if (rival !== NO_ROW) {
        if (op === Op.insertIgnore) continue;
        if (op === Op.insert && rival >= this.#rowsBeforeFile[table.index]) {
          if (repeated === NO_ROW) repeated = rival;
          continue;
        }
        this.#deleteAll(rows, [rival]);
      }
      rows.addDraft();
    }
    if (repeated !== NO_ROW) this.#report(words[start + 1], "invalid", repeatedKey(rows, repeated));
  }

  /** That harms nothing if the scope has none of the table's rows. */
  #reachAcross(table: Table): void {
    const { scope } = this;
    if (!scope || !keysFor(scope, table)) return;
    this.hasLeftScope ||= isWeenieTable(table)
      ? scope.wcids.size > 0
      : scope.landblocks.size + scope.guidRanges.size > 0;
  }

  #completeInstance(words: Uint32Array, at: number): void {
    words[at] = words[at + CELL] >>> 16;
    words[at + GUID] ||= this.#highestGuid + 1;
    this.#highestGuid = Math.max(this.#highestGuid, words[at + GUID]);
  }

  #deleteAll(rows: TableRows, found: Iterable<number>): void {
    const { table, words } = rows;
    for (const row of found) {
      rows.delete(row);
      if (table === INSTANCE) this.rows(LINK).deleteOwner(words[row * table.width + GUID]);
      else if (table === WEENIE) {
        for (const other of WEENIE_TABLES) this.rows(other).deleteOwner(words[row * table.width]);
      }
    }
  }

  #edit(rows: TableRows, edit: Edit, line: number): void {
    const { where, set } = edit;
    if (crossesScopes(rows.table, edit)) this.#reachAcross(rows.table);
    try {
      const found = new Set(where.flatMap((all) => this.#find(rows, all)));
      if (set) this.#update(rows, found, set);
      else this.#deleteAll(rows, found);
    } catch (error) {
      if (!(error instanceof DatError)) throw error;
      this.#report(line, error.code, error.reason);
    }
  }

  #find(rows: TableRows, all: Comparison[]): number[] {
    const { table } = rows, { width } = table;
    const tests = all.map(([name, operator, given]): (row: number) => boolean => {
      const column = table.byName.get(name)!, compare = OPERATORS[operator];
      const value = typeof given === "string" ? given.toLowerCase() : given;
      if (column.kind === Kind.text) return (row) => compare(rows.textOf(row), value);
      const stored = column.kind === Kind.float ? Math.fround(value as number) : value;
      return (row) => compare(loadNumber(rows.words, row * width, column), stored);
    });
    const cost = 1 + all.length + (all.some(([name]) => name === table.text?.name) ? TEXT_COST : 0);
    const matches = (row: number): boolean => tests.every((test) => test(row));
    const some = this.#candidates(rows, all);
    this.#searched.spend(cost * (some?.length ?? rows.count));
    if (some) return some.filter(matches);
    const found = [];
    for (let row = 0; row < rows.count; row++) {
      if (rows.isLiving(row) && matches(row)) found.push(row);
    }
    return found;
  }

  /** The few rows that can match, if the condition names an owner or a guid. */
  #candidates(rows: TableRows, all: Comparison[]): number[] | undefined {
    const valueOf = (column: string): number | undefined =>
      all.find(([name, operator]) => name === column && operator === "=")?.[2] as number;
    const owner = valueOf(rows.table.columns[0].name), guid = valueOf("guid");
    if (guid === undefined) return owner === undefined ? undefined : rows.rowsOf(owner);
    rows.reserve(1);
    rows.words[rows.count * INSTANCE.width + GUID] = guid;
    return [rows.rivalOfDraft()].filter((row) => row !== NO_ROW);
  }

  #update(rows: TableRows, found: Set<number>, set: NonNullable<Edit["set"]>): void {
    const { table } = rows, { width } = table, values = new Uint32Array(width);
    const columns = set.map(([name, value]) => {
      const column = table.byName.get(name)!;
      if (typeof value === "number") storeNumber(values, 0, column, value);
      else values[column.word] = rows.texts.push(encoder.encode(value)) - 1;
      return column;
    });
    const changed = columns.flatMap(({ word, kind }) =>
      kind === Kind.double ? [word, word + 1] : word
    );
    const isMoved = columns.some((column) =>
      column.word === 0 || table.key.includes(column) || table === INSTANCE && column.word === CELL
    );
    if (isMoved) checkRowBytes(this.size += 4 * width * found.size);
    rows.reserve(isMoved ? found.size : 0);
    for (const row of found) {
      // A row that gets another owner or key is added anew, and keeps the rows that depend on it.
      const at = isMoved ? rows.draft(rows.words, row * width) : row * width;
      for (const word of changed) rows.words[at + word] = values[word];
      if (!isMoved) continue;
      if (table === INSTANCE) this.#completeInstance(rows.words, at);
      const rival = rows.rivalOfDraft();
      if (rival !== NO_ROW && rival !== row) {
        throw new DatError("invalid", repeatedKey(rows, rival));
      }
      rows.delete(row);
      rows.addDraft();
    }
  }
}

function repeatedKey(rows: TableRows, row: number): string {
  const { table: { name, key, width, text }, words } = rows;
  const values = key.map((column) => {
    if (column === text) return `${column.name} '${rows.textOf(row)}'`;
    const value = loadNumber(words, row * width, column);
    return `${column.name} ${value > 0xFFFFFF ? `0x${value.toString(16).toUpperCase()}` : value}`;
  });
  return `${name} already has a row with ${values.join(" and ")}`;
}
