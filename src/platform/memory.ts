// V8 lets each thread keep over 100 MB of garbage, and a running program cannot lower that limit.

import { builtin } from "./builtin.ts";

let heldBefore = 0;

function bytesHeld(): number {
  const heap = builtin("node:v8").getHeapStatistics();
  return heap.total_physical_size + heap.external_memory;
}

/** V8 offers `gc` only behind a flag, but it collects before it refuses a buffer that cannot fit. */
export function collectGarbage(): void {
  try {
    new ArrayBuffer(2 ** 52);
  } catch {
    // It always fails.
  }
}

/** Frees the whole buffer behind `bytes` now, without a collection. Nothing may use it after. */
export function release({ buffer }: Uint8Array): void {
  (buffer as ArrayBuffer).transfer(0);
}

/**
 * Collects this thread's garbage if it has grown by `megabytes` since the last time. A long job
 * calls it between two pieces. A collection takes some 30 ms and drops compiled code, so prefer
 * {@link release} for large buffers.
 */
export function limitGarbage(megabytes: number = 24): void {
  const held = bytesHeld();
  if (held <= (heldBefore ||= held) + megabytes * 2 ** 20) return;
  collectGarbage();
  heldBefore = bytesHeld();
}
