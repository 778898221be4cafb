import { type Count, emitCount, minSizeOf, writeCount } from "./count.ts";
import { expectObject, type Json } from "./json.ts";
import { inside, type Layout, mismatch } from "./layout.ts";
import { u16, u32 } from "./numbers.ts";

type Key = number | string;

/** The bucket field of a hash table's header. A look-up has no use for it, but it is in the bytes. */
export interface Buckets {
  readonly layout: Layout<number>;
  readonly beforeCount: boolean;
  /** The field for a table of `count` pairs. `stored` is what was read, if the table was. */
  choose(count: number, stored: number | undefined): number;
}

const storedBuckets = new WeakMap<object, number>();

/** Pairs whose key came up earlier. The first one counts; these are kept only to be rewritten. */
const repeats = new WeakMap<object, { index: number; pair: [unknown, unknown] }[]>();

function addRepeat(table: object, index: number, key: unknown, value: unknown): void {
  if (!repeats.has(table)) repeats.set(table, []);
  repeats.get(table)!.push({ index, pair: [key, value] });
}

function pairsInFileOrder<K, V>(table: Map<K, V>): [K, V][] {
  const firsts = table.entries();
  const pairs: [K, V][] = [];
  for (const { index, pair } of repeats.get(table) ?? []) {
    // Calling next() by hand leaves the iterator open for the rest.
    while (pairs.length < index) {
      const next = firsts.next();
      if (next.done) break;
      pairs.push(next.value);
    }
    if (pairs.length === index && table.has(pair[0] as K)) pairs.push(pair as [K, V]);
  }
  return pairs.concat([...firsts]);
}

/** Pairs of a key and a value, as a `Map` in file order. */
export function dict<K extends Key, V>(
  key: Layout<K>,
  value: Layout<V>,
  count: Count = u32,
  buckets?: Buckets,
): Layout<Map<K, V>> {
  const pairSize = key.minSize + value.minSize;
  const keyFromText = (text: string): K =>
    key.fromJson(typeof key.empty() === "number" && /^-?\d+$/.test(text) ? Number(text) : text);
  return {
    minSize: minSizeOf(count, pairSize) + (buckets?.layout.minSize ?? 0),
    emit(code): string {
      const table = code.let("new Map()");
      const emitBuckets = (): void =>
        code.add(`${code.constant(storedBuckets)}.set(${table}, ${buckets!.layout.emit(code)});`);
      if (buckets?.beforeCount) emitBuckets();
      const length = emitCount(code, count, pairSize);
      if (buckets?.beforeCount === false) emitBuckets();
      code.repeat(length, (index) => {
        const pair = [key.emit(code), value.emit(code)];
        code.add(`if (!${table}.has(${pair[0]})) ${table}.set(${pair});`);
        code.add(`else ${code.constant(addRepeat)}(${table}, ${index}, ${pair});`);
      });
      return table;
    },
    write(out, table, scope): void {
      if (!(table instanceof Map)) throw mismatch("a Map", table);
      const pairs = pairsInFileOrder(table);
      const writeBuckets = (): void =>
        buckets!.layout.write(out, buckets!.choose(pairs.length, storedBuckets.get(table)), scope);
      if (buckets?.beforeCount) writeBuckets();
      writeCount(out, count, pairs.length, scope);
      if (buckets?.beforeCount === false) writeBuckets();
      for (const pair of pairs) {
        try {
          key.write(out, pair[0], scope);
          value.write(out, pair[1], scope);
        } catch (error) {
          throw inside(error, pair[0]);
        }
      }
    },
    toJson: (table): Json => new Map(Array.from(table, ([k, v]) => [k, value.toJson(v)])),
    fromJson: (json) =>
      new Map(
        Object.entries(expectObject(json)).map(([text, item]) => {
          try {
            return [keyFromText(text), value.fromJson(item)];
          } catch (error) {
            throw inside(error, text);
          }
        }),
      ),
    empty: () => new Map(),
    visitIds: (key.visitIds || value.visitIds) && ((table, visit) => {
      for (const [k, v] of table) {
        key.visitIds?.(k, visit);
        value.visitIds?.(v, visit);
      }
    }),
  };
}

/** The client's PackableHashTable: a 16-bit count, a 16-bit bucket size, then the pairs. */
export function phash<K extends Key, V>(
  key: Layout<K>,
  value: Layout<V>,
  bucketSize = 32,
): Layout<Map<K, V>> {
  const choose = (_count: number, stored: number | undefined): number => stored ?? bucketSize;
  return dict(key, value, u16, { layout: u16, beforeCount: false, choose });
}
