import type { DatsOrigin } from "../../dat/dats.ts";
import { DAT_FILE_NAMES } from "../../dat/open.ts";
import { buildDemo } from "../../demo/demo.ts";
import { MemorySink } from "../../platform/bytes.ts";
import { defineWorker, type WorkerDefinition } from "../../platform/worker.ts";

/** The files are given as blobs, which every worker can read without a copy of its own. */
function build(_: undefined): { origin: DatsOrigin; content: Blob } {
  const sinks = { portal: new MemorySink(), cell: new MemorySink(), content: new MemorySink() };
  buildDemo(sinks);
  const [portal, cell] = (["portal", "cell"] as const)
    .map((kind) => ({ name: DAT_FILE_NAMES[kind], blob: new Blob([sinks[kind].bytes]) }));
  return { origin: { portal, cell }, content: new Blob([sinks.content.bytes]) };
}

export const demoWorker: WorkerDefinition<undefined, { build: typeof build }> = defineWorker(
  "explorer-demo",
  import.meta.url,
  () => ({ build }),
);
