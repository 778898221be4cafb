import { DatError } from "../../../src/base/errors.ts";
import { defineWorker, transferring } from "../../../src/platform/worker_pool.ts";

export const sampleWorker = defineWorker("sample", import.meta.url, ({ factor, bytes }, warn) => {
  if (!factor) throw new DatError("missing", "no such folder", { file: "dats" });
  const identity = crypto.randomUUID();
  let sent;
  return {
    scale: (value) => value * factor,
    identify: () => identity,
    wait: (ms) => new Promise((resolve) => setTimeout(resolve, ms, ms)),
    bytes() {
      sent = new Uint8Array([1, 2, 3]);
      return transferring({ all: sent, tail: sent.subarray(1) }, [sent.buffer, sent.buffer]);
    },
    bytesKept: () => sent.length,
    lastOfSetup: () => [bytes.length, bytes.at(-1)],
    badRecord(id) {
      warn(new DatError("missing", "no model", { id }));
      throw new DatError("corrupt", "ends early", { file: "portal.dat", type: "Setup", id });
    },
    bug: () => null.field,
    uncloneable: () => () => {},
    crash: () => new Promise(() => setTimeout(() => null.outsideAnyTask)),
  };
});
