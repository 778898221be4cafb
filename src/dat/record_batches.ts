// Records in batches, for jobs that share all of a dat among workers.

import type { DatKind } from "../records/record_type.ts";
import { ENTRY_WORDS, entryFrom, packEntries } from "./node.ts";
import { keyOf, type StoredRecord } from "./stored_records.ts";

/** Records of one dat, as plain data. With their entries, a worker need not look them up. */
export interface RecordBatch {
  dat: DatKind;
  entries: Uint32Array;
}

/** Large enough that messages cost little, and small enough that those in flight take no room. */
export const BATCH_BYTES = 1 << 17;

/** `overheadOf` gives what a record costs beyond its bytes. */
export function* batchesOf(
  records: Iterable<StoredRecord>,
  overheadOf: (record: StoredRecord) => number = () => 128,
): Generator<RecordBatch> {
  let gathered: StoredRecord[] = [], bytes = 0;
  const batch = (): RecordBatch => ({
    dat: gathered[0].dat,
    entries: packEntries(gathered.map(({ entry }) => entry)),
  });
  for (const record of records) {
    if (gathered.length > 0 && (gathered[0].dat !== record.dat || bytes >= BATCH_BYTES)) {
      yield batch();
      [gathered, bytes] = [[], 0];
    }
    gathered.push(record);
    bytes += record.entry.size + overheadOf(record);
  }
  if (gathered.length > 0) yield batch();
}

export function recordsIn({ dat, entries }: RecordBatch): StoredRecord[] {
  return Array.from({ length: entries.length / ENTRY_WORDS }, (_, index) => {
    const entry = entryFrom(entries, index * ENTRY_WORDS), { type, id } = keyOf(dat, entry.id);
    return { dat, type, id, entry };
  });
}
