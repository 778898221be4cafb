import { tolerate, type Warn } from "../base/errors.ts";
import { DAT_KINDS, type Dats } from "../dat/dats.ts";
import type { DatKind } from "../records/record_type.ts";
import { type FieldChange, fieldChanges, firstDifference, jsonOf } from "./field_changes.ts";
import {
  decodeRecord,
  listRecords,
  readRecord,
  type RecordFilter,
  type RecordKey,
  type StoredRecord,
} from "./records.ts";

/** A record that is not the same in two sets of dats. */
export interface RecordChange extends RecordKey {
  /** What happened to it. */
  change: "added" | "removed" | "changed";
  /**
   * What changed in it. There is nothing here if a side does not decode, or if the bytes differ
   * only in padding, hash buckets or the order of a dictionary.
   */
  fields: FieldChange[];
}

function compare(
  [before, old]: [Dats, StoredRecord],
  [after, now]: [Dats, StoredRecord],
  onBadRecord: Warn,
): FieldChange[] | undefined {
  if (firstDifference(readRecord(before, old), readRecord(after, now)) < 0) return undefined;
  return tolerate(onBadRecord, () => [...fieldChanges(
    jsonOf(old.type, decodeRecord(before, old)),
    jsonOf(now.type, decodeRecord(after, now)),
  )]) ?? [];
}

/**
 * The records whose bytes differ between two sets of dats, down to their fields, in the order of
 * `listRecords`. A dat that only one side has counts as empty on the other. A record that cannot be
 * read goes to `onBadRecord`.
 */
export function* diffDats(
  before: Dats,
  after: Dats,
  onBadRecord: Warn,
  filter: RecordFilter = {},
): Generator<RecordChange> {
  const recordsIn = (dats: Dats, dat: DatKind): Iterator<StoredRecord, undefined> =>
    dats.file(dat) ? listRecords(dats, { ...filter, dat }, onBadRecord) : [].values();
  for (const dat of filter.dat ? [filter.dat] : DAT_KINDS) {
    const [olds, nows] = [recordsIn(before, dat), recordsIn(after, dat)];
    let [old, now] = [olds.next().value, nows.next().value];
    while (old || now) {
      const { type, id } = !now || (old && old.id < now.id) ? old! : now;
      if (now?.id !== id) yield { dat, type, id, change: "removed", fields: [] };
      else if (old?.id !== id) yield { dat, type, id, change: "added", fields: [] };
      else {
        const fields = tolerate(
          onBadRecord,
          () => compare([before, old!], [after, now!], onBadRecord),
        );
        if (fields) yield { dat, type, id, change: "changed", fields };
      }
      if (old?.id === id) old = olds.next().value;
      if (now?.id === id) now = nows.next().value;
    }
  }
}
