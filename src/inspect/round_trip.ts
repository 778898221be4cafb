// The parts of verifying that take the time, which any thread can do.

import { DatError } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { checkContainer } from "../dat/check_container.ts";
import { Dats, type DatsOrigin, sourceAt } from "../dat/dats.ts";
import { type RecordBatch, recordsIn } from "../dat/record_batches.ts";
import { asDatError, ownIdOf, type StoredRecord, withRecord } from "../dat/stored_records.ts";
import { defineWorker, type WorkerDefinition } from "../platform/worker.ts";
import { codecOf, type DatKind } from "../records/record_type.ts";
import { firstDifference } from "./field_changes.ts";

/** What came of decoding a record and encoding it again. */
export type Outcome = "identical" | "stalePadding" | "empty" | { failure: string };

export interface ContainerReport {
  faults: { reason: string; id?: number }[];
  notes: string[];
}

export interface VerifyTasks {
  container(dat: DatKind): ContainerReport;
  /** By each record's index in the batch. Those that are identical are left out. */
  records(batch: RecordBatch): Map<number, Outcome>;
}

function roundTrip({ type, id }: StoredRecord, value: unknown, bytes: Uint8Array): Outcome {
  const ownId = ownIdOf(value) ?? id;
  if (ownId !== id) throw new DatError("corrupt", `its bytes give its id as ${formatId(ownId)}`);
  const encoded = codecOf(type).encode(value);
  if (firstDifference(bytes, encoded) < 0) return "identical";
  for (const at of codecOf(type).paddingOf(value)) encoded[at] = bytes[at];
  const at = firstDifference(bytes, encoded);
  if (at < 0) return "stalePadding";
  const around = (bytes: Uint8Array): string =>
    `${bytes.subarray(at, at + 8).toHex()} (${bytes.length} in all)`;
  return {
    failure: `it encodes differently from byte ${at}: ${around(bytes)} became ${around(encoded)}`,
  };
}

function outcomeOf(dats: Dats, record: StoredRecord): Outcome {
  const { dat, entry } = record;
  if (entry.size === 0 && dat === "cell") return "empty";
  try {
    return withRecord(dats, record, (value, bytes) => roundTrip(record, value, bytes));
  } catch (error) {
    return { failure: asDatError(error).reason };
  }
}

export function verifyTasks(dats: Dats): VerifyTasks {
  return {
    container(dat): ContainerReport {
      const source = sourceAt(dats.origin[dat]!), faults: ContainerReport["faults"] = [];
      try {
        const notes = checkContainer(source, ({ reason, location: { id } }) => {
          faults.push({ reason, id });
        });
        return { faults, notes };
      } finally {
        source.close();
      }
    },
    records(batch): Map<number, Outcome> {
      const outcomes = new Map<number, Outcome>();
      recordsIn(batch).forEach((record, index) => {
        const outcome = outcomeOf(dats, record);
        if (outcome !== "identical") outcomes.set(index, outcome);
      });
      return outcomes;
    },
  };
}

export const verifyWorker: WorkerDefinition<DatsOrigin, VerifyTasks> = defineWorker(
  "verify",
  import.meta.url,
  (origin) => verifyTasks(new Dats(origin)),
);
