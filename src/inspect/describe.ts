import { rethrow, tolerate, type Warn } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import type { DatHeader } from "../dat/header.ts";
import { listRecords, openKinds } from "../dat/stored_records.ts";
import { Iteration, ITERATION_ID } from "../records/iteration.ts";
import type { DatKind } from "../records/record_type.ts";

/** How many records there are, and how much they take. */
export interface RecordTotals {
  /** Their number. */
  records: number;
  /** Their stored bytes. */
  bytes: number;
}

/** What one dat holds. */
export interface DatSummary extends RecordTotals {
  /** Which of the four it is. */
  dat: DatKind;
  /** Its path. */
  file: string;
  /** Its header. */
  header: DatHeader;
  /** Its patch level, unless its Iteration record is missing or bad. */
  iteration?: number;
  /** The totals of each type that it holds, by name. */
  types: Record<string, RecordTotals>;
}

export function iterationOf(dats: Dats, dat: DatKind): number | undefined {
  const file = dats.file(dat)!;
  const entry = file.entry(ITERATION_ID);
  return entry && file.decode(Iteration, entry).currentIteration;
}

/** Sums up each dat from its header and directory. Damage goes to `warn`, and is left out. */
export function describeDats(dats: Dats, warn: Warn = rethrow): DatSummary[] {
  return openKinds(dats).map((dat) => {
    const { name: file, header } = dats.file(dat)!;
    const iteration = tolerate(warn, () => iterationOf(dats, dat));
    const summary: DatSummary = { dat, file, header, iteration, records: 0, bytes: 0, types: {} };
    for (const { type, entry } of listRecords(dats, { dat }, warn)) {
      for (const totals of [summary, summary.types[type.name] ??= { records: 0, bytes: 0 }]) {
        totals.records++;
        totals.bytes += entry.size;
      }
    }
    return summary;
  });
}
