import { assertEquals } from "@std/assert";
import { Heap } from "../../src/kernels/heap.ts";

const GUARD = 0xA5, GUARD_BYTES = 64;

/** A heap whose buffers start full of junk, between guard bytes, and are never reused. */
export class GuardedHeap extends Heap {
  #guards = [];

  allocate(bytes) {
    const start = super.allocate(bytes + 2 * GUARD_BYTES), end = start + GUARD_BYTES + bytes;
    this.core.bytes.fill(GUARD, start, end + GUARD_BYTES);
    this.#guards.push(start, end);
    return start + GUARD_BYTES;
  }

  free() {}

  assertGuardsHold() {
    const isBroken = (at) =>
      this.core.bytes.subarray(at, at + GUARD_BYTES).some((b) => b !== GUARD);
    assertEquals(this.#guards.filter(isBroken), [], "a kernel wrote outside its buffers");
  }
}
