import { DatError, locate, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { checkContainer } from "../dat/check_container.ts";
import { type Dats, sourceAt } from "../dat/dats.ts";
import { ITERATION_ID } from "../records/iteration.ts";
import { codecOf, type DatKind } from "../records/record_type.ts";
import { iterationOf } from "./describe.ts";
import { firstDifference } from "./field_changes.ts";
import {
  countRecords,
  keyOf,
  listRecords,
  type OnProgress,
  openKinds,
  ownIdOf,
  readRecord,
  type StoredRecord,
  Unknown,
} from "./records.ts";
import { RetailCheck } from "./retail/check.ts";

/** Something that {@link verifyDats} found. */
export interface Finding {
  /** The dat that it is in. */
  dat: DatKind;
  /** The record, unless it is about the container or a whole type. */
  id?: number;
  /** The name of the record's type. */
  type?: string;
  /** What was found. */
  reason: string;
}

/** What {@link verifyDats} found. Each list stops at 10,000 items. */
export interface VerifyReport {
  /** The dats, each with its patch level and its number of records. */
  dats: { dat: DatKind; iteration?: number; records: number }[];
  /** The number of records in all. */
  records: number;
  /** How many of them encode to exactly the bytes that they were decoded from. */
  identical: number;
  /** How many do so but for stale bytes in their padding, which harm nothing. */
  stalePadding: number;
  /** The number of failures, listed or not. */
  failed: number;
  /** Damaged containers, bad records, and firm facts about retail that do not hold. */
  failures: Finding[];
  /** What is odd but harmless, and soft facts about retail that do not hold. */
  notes: Finding[];
  /** With the `retail` option: how many facts were checked, and how many of them hold. */
  retail?: { checked: number; held: number };
}

/** Options of {@link verifyDats}. */
export interface VerifyOptions {
  /** Also checks what other projects' tests assert of the end-of-retail files. */
  retail?: boolean;
  /** Told how many records are checked. */
  onProgress?: OnProgress;
}

const MAX_LISTED = 10_000;

/** Decodes and encodes a record. Anything but the same bytes, or stale padding, is a `DatError`. */
function rewrite(
  dats: Dats,
  { type, id }: StoredRecord,
  bytes: Uint8Array,
): { value: unknown; outcome: "identical" | "stalePadding" } {
  const value = type.decode(bytes, dats.context);
  const ownId = ownIdOf(value) ?? id;
  if (ownId !== id) throw new DatError("corrupt", `its bytes give its id as ${formatId(ownId)}`);
  const encoded = type.encode(value);
  if (firstDifference(bytes, encoded) < 0) return { value, outcome: "identical" };
  for (const at of codecOf(type).paddingOf(value)) encoded[at] = bytes[at];
  const at = firstDifference(bytes, encoded);
  if (at < 0) return { value, outcome: "stalePadding" };
  const around = (bytes: Uint8Array): string =>
    `${bytes.subarray(at, at + 8).toHex()} (${bytes.length} in all)`;
  throw new DatError(
    "corrupt",
    `it encodes differently from byte ${at}: ${around(bytes)} became ${around(encoded)}`,
  );
}

/**
 * Checks each container, then decodes every record, encodes it again and compares the bytes. It
 * reports bad data and never throws for it. With an overlay, the records are those that show.
 */
export function verifyDats(dats: Dats, { retail, onProgress }: VerifyOptions = {}): VerifyReport {
  const report: VerifyReport = {
    dats: [],
    records: 0,
    identical: 0,
    stalePadding: 0,
    failed: 0,
    failures: [],
    notes: [],
  };
  const add = (finding: Finding, isFailure: boolean): void => {
    const list = isFailure ? report.failures : report.notes;
    if (isFailure) report.failed++;
    if (list.length < MAX_LISTED) list.push(finding);
  };
  const retailCheck = retail ? new RetailCheck(dats, add) : undefined;
  const total = onProgress ? countRecords(dats) : 0;
  // The container check reports a bad node, and the scan a bad Iteration.
  const reportedElsewhere: Warn = () => {};

  for (const dat of openKinds(dats)) {
    const find = (reason: string, id?: number): Finding =>
      id === undefined ? { dat, reason } : { dat, id, type: keyOf(dat, id).type.name, reason };
    const fail: Warn = ({ reason, location }) => add(find(reason, location.id), true);
    const source = sourceAt(dats.origin[dat]!);
    try {
      for (const note of checkContainer(source, fail)) add(find(note), false);
    } finally {
      source.close();
    }

    const iteration = tolerate(reportedElsewhere, () => iterationOf(dats, dat));
    const summary = { dat, iteration, records: 0 };
    let hasIteration = false;
    for (const record of listRecords(dats, { dat }, reportedElsewhere)) {
      const { id, type, entry } = record;
      summary.records++;
      report.records++;
      onProgress?.(report.records, total);
      hasIteration ||= id === ITERATION_ID;
      retailCheck?.countEntry(record);
      if (type === Unknown) {
        add(find("no type has this id, so its bytes were only read", id), false);
      }
      if (entry.size === 0 && dat === "cell") {
        add(find("it is empty", id), false);
        continue;
      }
      tolerate((error) => fail(locate(error, { id }) as DatError), () => {
        const bytes = readRecord(dats, record);
        const { value, outcome } = rewrite(dats, record, bytes);
        report[outcome]++;
        retailCheck?.countValue(record, value, bytes);
      });
    }
    if (!hasIteration) add(find("it has no Iteration, so the client would not open it"), false);
    report.dats.push(summary);
  }
  return retailCheck ? { ...report, retail: retailCheck.finish() } : report;
}
