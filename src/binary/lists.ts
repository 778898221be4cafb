import { type Count, emitCount, minSizeOf, writeCount } from "./count.ts";
import { expectList } from "./json.ts";
import { listJson } from "./json_compiler.ts";
import type { Layout } from "./layout.ts";
import { inside, mismatch } from "./layout_error.ts";
import { cu, type NumberArray, type NumberArrayClass, u32, u8 } from "./numbers.ts";
import type { Reader } from "./reader.ts";

export interface ArrayLayout<T> extends Layout<T[]> {
  readonly item: Layout<T>;
  readonly count: Count;
}

/** Longer arrays grow as they fill, so that nested false counts cannot multiply the memory used. */
const MAX_PREALLOCATED = 1024;

function mapItems<In, Out>(items: In[], convert: (item: In) => Out): Out[] {
  return Array.from(items, (item, index) => {
    try {
      return convert(item);
    } catch (error) {
      throw inside(error, index);
    }
  });
}

export function array<T>(item: Layout<T>, count: Count): ArrayLayout<T> {
  return {
    item,
    count,
    minSize: minSizeOf(count, item.minSize),
    emit(code): string {
      const length = emitCount(code, count, item.minSize);
      const items = code.let(`${length} <= ${MAX_PREALLOCATED} ? new Array(${length}) : []`);
      code.repeat(length, (index) => code.add(`${items}[${index}] = ${item.emit(code)};`));
      return items;
    },
    write(out, items, scope): void {
      writeCount(out, count, expectList(items).length, scope);
      let index = 0;
      try {
        for (; index < items.length; index++) item.write(out, items[index], scope);
      } catch (error) {
        throw inside(error, index);
      }
    },
    toJson: listJson(item.toJson),
    fromJson: (json) => mapItems(expectList(json), (value) => item.fromJson(value)),
    empty: () => [],
    visitIds: item.visitIds &&
      ((items, visit) => items.forEach((value) => item.visitIds!(value, visit))),
  };
}

/** Items after a 32-bit count. */
export function list<T>(item: Layout<T>): ArrayLayout<T> {
  return array(item, u32);
}

/** Items after a compressed count. */
export function clist<T>(item: Layout<T>): ArrayLayout<T> {
  return array(item, cu);
}

/** How one element of a typed array looks in JSON. */
export type ElementJson = Pick<Layout<number>, "toJson" | "fromJson">;

/** Bulk data, copied into a typed array in one piece. */
export function typedArray<A extends NumberArray>(
  arrayClass: NumberArrayClass<A>,
  count: Count,
  element: ElementJson,
): Layout<A> {
  const size = arrayClass.BYTES_PER_ELEMENT, isBytes = (arrayClass as unknown) === Uint8Array;
  const read = (reader: Reader, length: number): A => {
    if (isBytes && reader.context.sharesBytes) return reader.take(length) as A;
    const copy = new Uint8Array(reader.take(length * size));
    return isBytes ? copy as A : new arrayClass(copy.buffer);
  };
  return {
    minSize: minSizeOf(count, size),
    emit: (code) => code.call(read, emitCount(code, count, size)),
    write(out, items, scope): void {
      if (!(items instanceof arrayClass)) throw mismatch(`a ${arrayClass.name}`, items);
      writeCount(out, count, items.length, scope);
      out.append(new Uint8Array(items.buffer, items.byteOffset, items.byteLength));
    },
    toJson: isBytes ? (items) => items as Uint8Array : listJson(element.toJson),
    fromJson(json): A {
      const numbers = mapItems(expectList(json), (value) => element.fromJson(value));
      const items = new arrayClass(numbers.length);
      items.set(numbers);
      return items;
    },
    empty: () => new arrayClass(0),
  };
}

/** The count of {@link bytes} that run to the end of the record. It is not stored. */
export const rest: Layout<number> = {
  ...u32,
  minSize: 0,
  emit: (code) => code.let("end - at"),
  write(): void {},
};

export function bytes(count: Count): Layout<Uint8Array> {
  return typedArray<Uint8Array>(Uint8Array, count, u8);
}
