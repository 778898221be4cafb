import { type Count, emitCount, minSizeOf, writeCount } from "./count.ts";
import { expectObject, type Json } from "./json.ts";
import { compilable } from "./json_compiler.ts";
import type { Layout } from "./layout.ts";
import { inside, LayoutError, mismatch } from "./layout_error.ts";
import { cu, u16, u32, u8 } from "./numbers.ts";
import type { Reader } from "./reader.ts";
import type { Writer } from "./writer.ts";

type Key = number | string;

/** The bucket field of a hash table's header. A look-up has no use for it, but it is in the bytes. */
export interface Buckets {
  readonly kind: string;
  readonly layout: Layout<number>;
  readonly beforeCount: boolean;
  /** The field for a new table of `count` pairs. */
  forCount(count: number): number;
}

/** The field that was read holds until the table outgrows it: the client refuses a crowded one. */
function bucketField(out: Writer, buckets: Buckets, count: number): number {
  const index = out.tableCount++, stored = out.encoding?.tables?.get(index);
  if (stored?.kind !== buckets.kind) return buckets.forCount(count);
  return count <= stored.count ? stored.field : Math.max(stored.field, buckets.forCount(count));
}

function keepHeader(reader: Reader, buckets: Buckets, field: number, count: number): void {
  if (field !== buckets.forCount(count)) reader.keepTable({ kind: buckets.kind, field, count });
  reader.tableCount++;
}

/** A pair whose key came up earlier. The first one counts; this is kept only to be rewritten. */
interface Repeat {
  index: number;
  pair: [unknown, unknown];
}

function keepRepeat(reader: Reader, start: number, repeat: Repeat): void {
  const kept = reader.encoding?.spellings?.get(start);
  if (kept?.kind === "repeats") (kept.stored as Repeat[]).push(repeat);
  else reader.keep(start, { kind: "repeats", value: null, stored: [repeat] });
}

function pairsInFileOrder<K, V>(table: Map<K, V>, repeats: Repeat[] = []): [K, V][] {
  const firsts = table.entries();
  const pairs: [K, V][] = [];
  for (const { index, pair } of repeats) {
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
      const [table, start] = [code.let("new Map()"), code.let("at")];
      const fieldBefore = buckets?.beforeCount ? buckets.layout.emit(code) : undefined;
      const length = emitCount(code, count, pairSize);
      if (buckets) {
        const field = fieldBefore ?? buckets.layout.emit(code);
        const args = ["reader", code.constant(buckets), field, length];
        code.add(`${code.constant(keepHeader)}(${args});`);
      }
      code.repeat(length, (index) => {
        const pair = [key.emit(code), value.emit(code)];
        code.add(`if (!${table}.has(${pair[0]})) ${table}.set(${pair});`);
        const repeat = `{ index: ${index}, pair: [${pair}] }`;
        code.add(`else ${code.constant(keepRepeat)}(reader, ${start}, ${repeat});`);
      });
      return table;
    },
    write(out, table, scope): void {
      if (!(table instanceof Map)) throw mismatch("a Map", table);
      const pairs = pairsInFileOrder(table, out.storedFor("repeats", null) as Repeat[]);
      const writeBuckets = (): void =>
        buckets!.layout.write(out, bucketField(out, buckets!, pairs.length), scope);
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
    toJson: compilable(
      (table): Json => new Map(Array.from(table, ([k, v]) => [k, value.toJson(v)])),
      (code, table) => code.dictionary(table, (item) => code.value(value.toJson, item)),
    ),
    fromJson(json): Map<K, V> {
      const table = new Map<K, V>();
      for (const [text, item] of Object.entries(expectObject(json))) {
        try {
          const key = keyFromText(text);
          if (table.has(key)) throw new LayoutError("invalid", `the key ${key} comes twice`);
          table.set(key, value.fromJson(item));
        } catch (error) {
          throw inside(error, text);
        }
      }
      return table;
    },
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
  const forCount = (): number => bucketSize;
  return dict(key, value, u16, { kind: "phash", layout: u16, beforeCount: false, forCount });
}

/** The first of the sizes that the client's growing tables step through. */
const BUCKET_COUNTS = [11, 23, 47, 89, 191, 383, 761, 1531, 3067, 6143, 12281, 24571, 49139, 98299];

function bucketIndexFor(count: number): number {
  let index = 0;
  while (index < BUCKET_COUNTS.length - 1 && count >= 2 * BUCKET_COUNTS[index]) index++;
  return index;
}

/** The client's HashTable: the index of a bucket count, a compressed count, then the pairs. */
export function ihash<K extends Key, V>(key: Layout<K>, value: Layout<V>): Layout<Map<K, V>> {
  const forCount = (count: number): number => Math.max(1, bucketIndexFor(count));
  return dict(key, value, cu, { kind: "ihash", layout: u8, beforeCount: true, forCount });
}

/** The client's HashList: like {@link ihash}, but it stores the bucket count itself. */
export function hlist<K extends Key, V>(key: Layout<K>, value: Layout<V>): Layout<Map<K, V>> {
  const forCount = (count: number): number => BUCKET_COUNTS[bucketIndexFor(count)];
  return dict(key, value, cu, { kind: "hlist", layout: cu, beforeCount: true, forCount });
}
