/**
 * Notes which records some work reads, so that its result can be made again when one changes.
 *
 * @module
 */
import type { DatKind, RecordSource, RecordType } from "../records/record_type.ts";

/** One number for a record. An id alone will not do, since the cell dat reuses those of the others. */
export function recordNumber(dat: DatKind, id: number): number {
  return dat === "cell" ? 2 ** 32 + id : id;
}

/** Stands for the records behind something that was not read from the dats, such as a pak's blob. */
export const UNKNOWN_RECORDS = -1;

/** A result, and the {@link recordNumber} of each record that it was made from or found missing. */
export interface Tracked<Value> {
  value: Value;
  sources: number[];
}

/** Passes reads on to another source, and notes them. */
export class TrackedSource implements RecordSource {
  #noted: Set<number> | undefined;

  constructor(readonly source: RecordSource) {}

  has(type: RecordType, id: number): boolean {
    this.note(recordNumber(type.dats[0], id));
    return this.source.has(type, id);
  }

  get<T>(type: RecordType<T>, id: number): T {
    this.note(recordNumber(type.dats[0], id));
    return this.source.get(type, id);
  }

  note(record: number): void {
    this.#noted?.add(record);
  }

  /** Runs `make`. What it reads also counts for any call of this that is already running. */
  track<Value>(make: () => Value): Tracked<Value> {
    const outer = this.#noted, noted = this.#noted = new Set();
    try {
      return { value: make(), sources: [...noted] };
    } finally {
      this.#noted = outer;
      if (outer) { for (const record of noted) outer.add(record); }
    }
  }
}

/**
 * Remembers up to `most` results of `read`. Use it for every cache of what is read from records: if
 * the source is tracked, a remembered result still counts as reading them.
 */
export function memoized<Key, Value>(
  source: RecordSource,
  read: (key: Key) => Value,
  most: number = Infinity,
): (key: Key) => Value {
  const results = new Map<Key, Tracked<Value>>();
  const tracker = source instanceof TrackedSource ? source : new TrackedSource(source);
  return (key) => {
    let result = results.get(key);
    if (result) { for (const record of result.sources) tracker.note(record); }
    else {
      if (results.size >= most) results.clear();
      results.set(key, result = tracker.track(() => read(key)));
    }
    return result.value;
  };
}
