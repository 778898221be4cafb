import { type Count, emitCount, minSizeOf, writeCount } from "./count.ts";
import { expectObject, type Json } from "./json.ts";
import { inside, type Layout, mismatch } from "./layout.ts";
import { cu, u16, u32, u8 } from "./numbers.ts";

type Key = number | string;

/** The bucket field of a hash table's header. A look-up has no use for it, but it is in the bytes. */
export interface Buckets {
  readonly layout: Layout<number>;
  readonly beforeCount: boolean;
  /** The field for a new table of `count` pairs. */
  forCount(count: number): number;
}

const storedHeaders = new WeakMap<object, { field: number; count: number }>();

/** The field that was read holds until the table outgrows it: the client refuses a crowded one. */
function bucketField(buckets: Buckets, table: object, count: number): number {
  const stored = storedHeaders.get(table);
  if (stored && count <= stored.count) return stored.field;
  return Math.max(stored?.field ?? 0, buckets.forCount(count));
}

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
      const fieldBefore = buckets?.beforeCount ? buckets.layout.emit(code) : undefined;
      const length = emitCount(code, count, pairSize);
      if (buckets) {
        const header = `{ field: ${fieldBefore ?? buckets.layout.emit(code)}, count: ${length} }`;
        code.add(`${code.constant(storedHeaders)}.set(${table}, ${header});`);
      }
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
        buckets!.layout.write(out, bucketField(buckets!, table, pairs.length), scope);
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
  return dict(key, value, u16, { layout: u16, beforeCount: false, forCount: () => bucketSize });
}

/** The first of the sizes that the client's growing tables step through. */
const BUCKET_COUNTS = [11, 23, 47, 89, 191, 383, 761, 1531, 3067, 6143, 12281, 24571, 49139, 98299];

function bucketIndexFor(count: number): number {
  return BUCKET_COUNTS.slice(0, -1).filter((size) => count >= 2 * size).length;
}

/** The client's HashTable: the index of a bucket count, a compressed count, then the pairs. */
export function ihash<K extends Key, V>(key: Layout<K>, value: Layout<V>): Layout<Map<K, V>> {
  const forCount = (count: number): number => Math.max(1, bucketIndexFor(count));
  return dict(key, value, cu, { layout: u8, beforeCount: true, forCount });
}

/** The client's HashList: like {@link ihash}, but it stores the bucket count itself. */
export function hlist<K extends Key, V>(key: Layout<K>, value: Layout<V>): Layout<Map<K, V>> {
  const forCount = (count: number): number => BUCKET_COUNTS[bucketIndexFor(count)];
  return dict(key, value, cu, { layout: cu, beforeCount: true, forCount });
}
