import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { checkContainer } from "../dat/check_container.ts";
import { DatWriter } from "../dat/dat_writer.ts";
import { DAT_KINDS, type DatLocation, Dats, type DatsOrigin, sourceAt } from "../dat/dats.ts";
import { MemorySink } from "../platform/bytes.ts";
import { ITERATION_ID } from "../records/iteration.ts";
import { codecOf, type DatKind } from "../records/record_type.ts";
import { iterationOf } from "./describe.ts";
import { firstDifference } from "./field_changes.ts";
import {
  asDatError,
  countRecords,
  keyOf,
  listRecords,
  type OnProgress,
  openKinds,
  ownIdOf,
  readRecord,
  type StoredRecord,
  Unknown,
} from "../dat/stored_records.ts";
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

/** How the records of one type in one dat fared. */
export interface TypeOutcome {
  /** Their number. */
  records: number;
  /** How many differ from their encoding only in stale padding. */
  stalePadding: number;
  /** The number of failures about them, listed or not. */
  failed: number;
}

/** What {@link verifyDats} found. Each list stops at 1,000 items for any one type of a dat. */
export interface VerifyReport {
  /** The dats, each with its patch level, its number of records and its types by name. */
  dats: { dat: DatKind; iteration?: number; records: number; types: Record<string, TypeOutcome> }[];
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

/** By type, so that a fault in reading one type cannot crowd out what else was found. */
const MAX_LISTED = 1000;

class Findings {
  readonly listed: Finding[] = [];
  total = 0;
  readonly #counts = new Map<string, number>();

  countOf(dat: DatKind, type?: string): number {
    return this.#counts.get(`${dat} ${type}`) ?? 0;
  }

  add(finding: Finding): void {
    const earlier = this.countOf(finding.dat, finding.type);
    this.#counts.set(`${finding.dat} ${finding.type}`, earlier + 1);
    this.total++;
    if (earlier < MAX_LISTED) this.listed.push(finding);
  }
}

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
export function verifyDats(dats: Dats, options: VerifyOptions = {}): VerifyReport {
  return verify(dats, [], options);
}

function emptyDat(dat: DatKind): DatLocation {
  const sink = new MemorySink();
  new DatWriter(sink, dat).finish();
  return { name: dat, bytes: sink.bytes };
}

/** {@link verifyDats} for dats of which some may not even open. Each of those is a failure. */
export function verifyFiles(origin: DatsOrigin, options: VerifyOptions): VerifyReport {
  const unopened: Finding[] = [], empty = { portal: emptyDat("portal"), cell: emptyDat("cell") };
  const sound: DatsOrigin = { ...empty };
  for (const dat of DAT_KINDS.filter((dat) => origin[dat])) {
    tolerate(
      ({ reason }) => unopened.push({ dat, reason: `it cannot be opened: ${reason}` }),
      () => {
        new Dats({ ...empty, [dat]: origin[dat] })[Symbol.dispose]();
        sound[dat] = origin[dat]!;
      },
    );
  }
  using dats = new Dats(sound);
  // The facts about retail would all fail for want of that dat.
  return verify(dats, unopened, { ...options, retail: options.retail && unopened.length === 0 });
}

function verify(
  dats: Dats,
  unopened: Finding[],
  { retail, onProgress }: VerifyOptions,
): VerifyReport {
  const [failures, notes] = [new Findings(), new Findings()];
  const summaries: VerifyReport["dats"] = [];
  const totals = { records: 0, identical: 0, stalePadding: 0 };
  const add = (finding: Finding, isFailure: boolean): void =>
    (isFailure ? failures : notes).add(finding);
  const retailCheck = retail ? new RetailCheck(dats, add) : undefined;
  const total = onProgress ? countRecords(dats) : 0;
  // The container check reports a bad node, and the scan a bad Iteration.
  const reportedElsewhere: Warn = () => {};

  for (const finding of unopened) add(finding, true);
  for (const dat of openKinds(dats)) {
    if (unopened.some((finding) => finding.dat === dat)) continue;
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
    const summary: VerifyReport["dats"][0] = { dat, iteration, records: 0, types: {} };
    for (const record of listRecords(dats, { dat }, reportedElsewhere)) {
      const { id, type, entry } = record;
      const ofType = summary.types[type.name] ??= { records: 0, stalePadding: 0, failed: 0 };
      ofType.records++;
      summary.records++;
      totals.records++;
      onProgress?.(totals.records, total);
      retailCheck?.countEntry(record);
      if (type === Unknown) {
        add(find("no type has this id, so its bytes were only read", id), false);
      }
      if (entry.size === 0 && dat === "cell") {
        add(find("it is empty", id), false);
        continue;
      }
      try {
        const bytes = readRecord(dats, record);
        const { value, outcome } = rewrite(dats, record, bytes);
        totals[outcome]++;
        if (outcome === "stalePadding") ofType.stalePadding++;
        retailCheck?.countValue(record, value, bytes);
      } catch (error) {
        add(find(asDatError(error).reason, id), true);
      }
    }
    if (tolerate(reportedElsewhere, () => !dats.file(dat)!.entry(ITERATION_ID))) {
      add(find("it has no Iteration, so the client would not open it"), false);
    }
    summaries.push(summary);
  }

  const score = retailCheck && { retail: retailCheck.finish() };
  for (const { dat, types } of summaries) {
    for (const name in types) types[name].failed = failures.countOf(dat, name);
  }
  return {
    dats: summaries,
    ...totals,
    failed: failures.total,
    failures: failures.listed,
    notes: notes.listed,
    ...score,
  };
}
