import { tolerate, type Warn } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import { batchesOf, type RecordBatch, recordsIn } from "../dat/record_batches.ts";
import {
  asDatError,
  countRecords,
  keyOf,
  listRecords,
  type OnProgress,
  openKinds,
  readRecord,
  Unknown,
} from "../dat/stored_records.ts";
import { ITERATION_ID } from "../records/iteration.ts";
import type { DatKind } from "../records/record_type.ts";
import { iterationOf } from "./describe.ts";
import type { Finding } from "./finding.ts";
import { RetailCheck } from "./retail/check.ts";
import { type ContainerReport, type Outcome, verifyTasks } from "./round_trip.ts";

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

/** The container check reports a bad node, and the scan a bad Iteration. */
const reportedElsewhere: Warn = () => {};

/** Adds up a report. For each dat in turn: `start`, `add` for each of its batches, then `end`. */
export class Verification {
  readonly #dats: Dats;
  readonly #failures = new Findings();
  readonly #notes = new Findings();
  readonly #summaries: VerifyReport["dats"] = [];
  readonly #totals = { records: 0, identical: 0, stalePadding: 0 };
  readonly #retail: RetailCheck | undefined;
  readonly #progress: (done: number) => void;

  constructor(dats: Dats, { retail, onProgress }: VerifyOptions) {
    this.#dats = dats;
    this.#retail = retail
      ? new RetailCheck(dats, (found, fails) => (fails ? this.#failures : this.#notes).add(found))
      : undefined;
    const total = onProgress ? countRecords(dats) : 0;
    this.#progress = (done) => onProgress?.(done, total);
  }

  fail(dat: DatKind, reason: string, id?: number): void {
    this.#failures.add(findingOf(dat, reason, id));
  }

  /** Gives the dat's records. */
  start(dat: DatKind, { faults, notes }: ContainerReport): Generator<RecordBatch> {
    for (const { reason, id } of faults) this.fail(dat, reason, id);
    for (const note of notes) this.#note(dat, note);
    const iteration = tolerate(reportedElsewhere, () => iterationOf(this.#dats, dat));
    this.#summaries.push({ dat, iteration, records: 0, types: {} });
    return batchesOf(listRecords(this.#dats, { dat }, reportedElsewhere));
  }

  add(batch: RecordBatch, outcomes: Map<number, Outcome>): void {
    const summary = this.#summaries.at(-1)!;
    recordsIn(batch).forEach((record, index) => {
      const { dat, id, type } = record, outcome = outcomes.get(index) ?? "identical";
      const ofType = summary.types[type.name] ??= { records: 0, stalePadding: 0, failed: 0 };
      ofType.records++;
      summary.records++;
      this.#progress(++this.#totals.records);
      this.#retail?.countEntry(record);
      if (type === Unknown) this.#note(dat, "no type has this id, so its bytes were only read", id);
      if (outcome === "empty") return this.#note(dat, "it is empty", id);
      if (typeof outcome === "object") return this.fail(dat, outcome.failure, id);
      this.#totals[outcome]++;
      if (outcome === "stalePadding") ofType.stalePadding++;
      if (!this.#retail) return;
      try {
        const bytes = readRecord(this.#dats, record);
        this.#retail.countValue(record, type.decode(bytes, this.#dats.context), bytes);
      } catch (error) {
        this.fail(dat, asDatError(error).reason, id);
      }
    });
  }

  end(dat: DatKind): void {
    if (tolerate(reportedElsewhere, () => !this.#dats.file(dat)!.entry(ITERATION_ID))) {
      this.#note(dat, "it has no Iteration, so the client would not open it");
    }
  }

  finish(): VerifyReport {
    const score = this.#retail && { retail: this.#retail.finish() }, failures = this.#failures;
    for (const { dat, types } of this.#summaries) {
      for (const name in types) types[name].failed = failures.countOf(dat, name);
    }
    return {
      dats: this.#summaries,
      ...this.#totals,
      failed: failures.total,
      failures: failures.listed,
      notes: this.#notes.listed,
      ...score,
    };
  }

  #note(dat: DatKind, reason: string, id?: number): void {
    this.#notes.add(findingOf(dat, reason, id));
  }
}

function findingOf(dat: DatKind, reason: string, id?: number): Finding {
  return id === undefined ? { dat, reason } : { dat, id, type: keyOf(dat, id).type.name, reason };
}

/**
 * Checks each container, then decodes every record, encodes it again and compares the bytes. It
 * reports bad data and never throws for it. With an overlay, the records are those that show.
 */
export function verifyDats(dats: Dats, options: VerifyOptions = {}): VerifyReport {
  const verification = new Verification(dats, options), tasks = verifyTasks(dats);
  for (const dat of openKinds(dats)) {
    for (const batch of verification.start(dat, tasks.container(dat))) {
      verification.add(batch, tasks.records(batch));
    }
    verification.end(dat);
  }
  return verification.finish();
}
