// V8 lets each thread hoard over 100 MB of garbage, and a running program cannot lower that limit.

import { builtin } from "./builtin.ts";

/** How far a thread may grow from one collection to the next. */
const ALLOWED_GROWTH = 28 << 20;

let collect: (() => void) | undefined;
let nextAt = 0;

function bytesHeld(): number {
  const heap = builtin("node:v8").getHeapStatistics();
  return heap.total_physical_size + heap.external_memory;
}

/** Collects this thread's garbage if much has gathered. A long job calls it between two pieces. */
export function limitGarbage(): void {
  const held = bytesHeld();
  if (held <= (nextAt ||= held + ALLOWED_GROWTH)) return;
  if (!collect) {
    builtin("node:v8").setFlagsFromString("--expose-gc");
    collect = builtin("node:vm").runInNewContext("gc") as () => void;
  }
  collect();
  nextAt = bytesHeld() + ALLOWED_GROWTH;
}
