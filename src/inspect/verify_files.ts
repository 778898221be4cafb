import { tolerate } from "../base/errors.ts";
import { DatWriter } from "../dat/dat_writer.ts";
import { DAT_KINDS, type DatLocation, Dats, type DatsOrigin } from "../dat/dats.ts";
import type { RecordBatch } from "../dat/record_batches.ts";
import { openKinds } from "../dat/stored_records.ts";
import { MemorySink } from "../platform/bytes.ts";
import { WorkerPool } from "../platform/worker_pool.ts";
import type { DatKind } from "../records/record_type.ts";
import { verifyWorker } from "./round_trip.ts";
import { Verification, type VerifyOptions, type VerifyReport } from "./verify.ts";

function emptyDat(dat: DatKind): DatLocation {
  const sink = new MemorySink();
  new DatWriter(sink, dat).finish();
  return { name: dat, bytes: sink.bytes };
}

/** `verifyDats` on several threads, and for dats that may not even open. Each of those fails. */
export async function verifyFiles(
  origin: DatsOrigin,
  options: VerifyOptions & { workers?: number },
): Promise<VerifyReport> {
  const empty = { portal: emptyDat("portal"), cell: emptyDat("cell") };
  const sound: DatsOrigin = { ...empty, overlay: origin.overlay };
  const unopened = new Map<DatKind, string>();
  for (const dat of DAT_KINDS.filter((dat) => origin[dat])) {
    tolerate(({ reason }) => unopened.set(dat, reason), () => {
      new Dats({ ...empty, [dat]: origin[dat] })[Symbol.dispose]();
      sound[dat] = origin[dat]!;
    });
  }
  using dats = new Dats(sound);
  // The facts about retail would all fail for want of a dat.
  const retail = options.retail && unopened.size === 0;
  const verification = new Verification(dats, { ...options, retail });
  for (const [dat, reason] of unopened) verification.fail(dat, `it cannot be opened: ${reason}`);

  using pool = new WorkerPool(verifyWorker, sound, { size: options.workers });
  const kinds = openKinds(dats).filter((dat) => !unopened.has(dat));
  const containers = await Array.fromAsync(pool.map("container", kinds));
  for (const [index, dat] of kinds.entries()) {
    const sent: RecordBatch[] = [];
    const batches = verification.start(dat, containers[index])
      .map((batch) => (sent.push(batch), batch));
    for await (const outcomes of pool.map("records", batches)) {
      verification.add(sent.shift()!, outcomes);
    }
    verification.end(dat);
  }
  return verification.finish();
}
