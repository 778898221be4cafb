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

/** One side's place among the records of one dat. */
class Walk {
  record: StoredRecord | undefined;
  /** Whether records may lie unread between the last one and this. */
  followsDamage = false;
  readonly #records: Iterator<StoredRecord, undefined>;

  constructor(dats: Dats, filter: RecordFilter & { dat: DatKind }, onBadNode: Warn) {
    const onDamage: Warn = (problem) => {
      this.followsDamage = true;
      onBadNode(problem);
    };
    this.#records = dats.file(filter.dat) ? listRecords(dats, filter, onDamage) : [].values();
    this.advance();
  }

  advance(): void {
    this.followsDamage = false;
    this.record = this.#records.next().value;
  }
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
 * read goes to `onBadRecord`, and so does a damaged part of a directory, whose ids are left out.
 */
export function* diffDats(
  before: Dats,
  after: Dats,
  onBadRecord: Warn,
  filter: RecordFilter = {},
): Generator<RecordChange> {
  for (const dat of filter.dat ? [filter.dat] : DAT_KINDS) {
    const [olds, nows] = [before, after].map((dats) =>
      new Walk(dats, { ...filter, dat }, onBadRecord)
    );
    while (olds.record || nows.record) {
      const [old, now] = [olds.record, nows.record];
      const { type, id } = !now || (old && old.id < now.id) ? old! : now;
      if (now?.id !== id) {
        if (!nows.followsDamage) yield { dat, type, id, change: "removed", fields: [] };
      } else if (old?.id !== id) {
        if (!olds.followsDamage) yield { dat, type, id, change: "added", fields: [] };
      } else {
        const fields = tolerate(
          onBadRecord,
          () => compare([before, old], [after, now], onBadRecord),
        );
        if (fields) yield { dat, type, id, change: "changed", fields };
      }
      if (old?.id === id) olds.advance();
      if (now?.id === id) nows.advance();
    }
  }
}
