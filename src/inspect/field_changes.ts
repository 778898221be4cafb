import type { Json } from "../binary/json.ts";
import { stringifyJson } from "../binary/json_text.ts";
import { viewOf } from "../binary/reader.ts";
import { codecOf, type RecordType } from "../records/record_type.ts";

/** One difference between two values of a record. */
export interface FieldChange {
  /** The way to the field in the record's JSON, such as `parts[3]`. */
  path: string;
  /** The old value as JSON text. Absent for an item that was added. */
  before?: string;
  /** The new value as JSON text. Absent for an item that was removed. */
  after?: string;
}

/** Longer runs of bytes are pixels or samples, which nobody reads one by one. */
const MAX_BYTES_LISTED = 256;

/** Adds a field's name, or an index or key, to a path. */
export function pathTo(path: string, step: string | number, isField: boolean): string {
  return isField ? `${path}${path && "."}${step}` : `${path}[${JSON.stringify(step)}]`;
}

export function jsonOf<T>(type: RecordType<T>, value: T): Json {
  return codecOf(type).toJson(value);
}

/** The index of the first byte that differs or that only one has, or -1. */
export function firstDifference(a: Uint8Array, b: Uint8Array): number {
  const length = Math.min(a.length, b.length);
  let at = 0;
  if (length > MAX_BYTES_LISTED) {
    const [first, second] = [viewOf(a), viewOf(b)];
    while (at + 4 <= length && first.getInt32(at, true) === second.getInt32(at, true)) at += 4;
  }
  for (; at < length; at++) if (a[at] !== b[at]) return at;
  return a.length === b.length ? -1 : length;
}

function* bulkChange(before: Uint8Array, after: Uint8Array, path: string): Generator<FieldChange> {
  const differing = after.reduce((sum, byte, at) => sum + Number(byte !== before[at]), 0);
  if (differing === 0 && before.length === after.length) return;
  yield {
    path,
    before: `"${before.length} bytes"`,
    after: `"${after.length} bytes, ${differing} of them new"`,
  };
}

/** Items that end both lists are set aside, so that one insertion shows as one change. */
function* listChanges(before: Json[], after: Json[], path: string): Generator<FieldChange> {
  let [beforeEnd, afterEnd] = [before.length, after.length];
  while (
    beforeEnd !== afterEnd && beforeEnd > 0 && afterEnd > 0 &&
    fieldChanges(before[beforeEnd - 1], after[afterEnd - 1]).next().done
  ) [beforeEnd, afterEnd] = [beforeEnd - 1, afterEnd - 1];
  for (let at = 0; at < Math.max(beforeEnd, afterEnd); at++) {
    const old = at < beforeEnd ? before[at] : undefined;
    yield* fieldChanges(old, at < afterEnd ? after[at] : undefined, `${path}[${at}]`);
  }
}

/** The differences between two values in JSON form. The order of a dictionary is not one. */
export function* fieldChanges(
  before: Json | undefined,
  after: Json | undefined,
  path = "",
): Generator<FieldChange> {
  if (Object.is(before, after)) return;
  if (before instanceof Uint8Array && after instanceof Uint8Array) {
    const isBulk = Math.max(before.length, after.length) > MAX_BYTES_LISTED;
    yield* isBulk ? bulkChange(before, after, path) : listChanges([...before], [...after], path);
  } else if (Array.isArray(before) && Array.isArray(after)) yield* listChanges(before, after, path);
  else if (before instanceof Map && after instanceof Map) {
    for (const key of new Set([...before.keys(), ...after.keys()])) {
      yield* fieldChanges(before.get(key), after.get(key), pathTo(path, key, false));
    }
  } else if (before?.constructor === Object && after?.constructor === Object) {
    const [old, now] = [before, after] as Record<string, Json>[];
    for (const name in { ...old, ...now }) {
      yield* fieldChanges(old[name], now[name], pathTo(path, name, true));
    }
  } else {
    yield {
      path,
      ...before !== undefined && { before: stringifyJson(before) },
      ...after !== undefined && { after: stringifyJson(after) },
    };
  }
}
