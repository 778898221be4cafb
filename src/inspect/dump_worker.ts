// Dumps on several threads.

import { type DatError, tolerate, type Warn } from "../base/errors.ts";
import { type Document, jsonLine, output } from "../binary/json_text.ts";
import { Dats, type DatsOrigin } from "../dat/dats.ts";
import { batchesOf, type RecordBatch, recordsIn } from "../dat/record_batches.ts";
import type { StoredRecord } from "../dat/stored_records.ts";
import { release } from "../platform/memory.ts";
import { type PackedError, packError, unpackError } from "../platform/worker_messages.ts";
import { defineWorker, type Transfer, transferring, WorkerPool } from "../platform/worker_pool.ts";
import { printRecord } from "./dump.ts";

interface Setup {
  origin: DatsOrigin;
  mayNameDat: boolean;
}

const dumpWorker = defineWorker("dump", import.meta.url, ({ origin, mayNameDat }: Setup) => {
  const dats = new Dats(origin);
  return {
    dump(batch: RecordBatch): Transfer<{ lines: Uint8Array; failures: PackedError[] }> {
      const failures: PackedError[] = [], fail: Warn = (error) => failures.push(packError(error));
      let length = 0;
      for (const record of recordsIn(batch)) {
        const append = (json: Document): number => jsonLine(json, 0, length).length;
        length = tolerate(fail, () => printRecord(dats, record, mayNameDat, append)) ?? length;
      }
      const lines = new Uint8Array(output.view.buffer.slice(0, length));
      return transferring({ lines, failures }, [lines.buffer]);
    },
  };
});

/** What `dumpRecords` gives, as bytes with their newlines. A piece lasts until the next one. */
export async function* dumpInWorkers(
  dats: Dats,
  records: Iterable<StoredRecord>,
  options: { mayNameDat: boolean; workers?: number; onBadRecord: Warn },
): AsyncGenerator<Uint8Array> {
  const { mayNameDat, workers: size, onBadRecord } = options;
  using pool = new WorkerPool(dumpWorker, { origin: dats.origin, mayNameDat }, { size });
  for await (const { lines, failures } of pool.map("dump", batchesOf(records))) {
    yield lines;
    release(lines);
    for (const failure of failures) onBadRecord(unpackError(failure) as DatError);
  }
}
