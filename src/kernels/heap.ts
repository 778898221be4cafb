import { RangeAllocator } from "../base/range_allocator.ts";
import { alignUp, Core } from "./core.ts";

/** An instance of the core whose data stays between calls. */
export class Heap {
  readonly core: Core = new Core();
  /** All of the memory as words. {@link allocate} may replace both. */
  u32: Uint32Array<ArrayBuffer> = new Uint32Array(0);
  f32: Float32Array<ArrayBuffer> = new Float32Array(0);
  readonly #ranges = new RangeAllocator(this.core.heapBase);

  /** Returns an address. The bytes there are not cleared. */
  allocate(bytes: number): number {
    const address = this.#ranges.allocate(alignUp(bytes));
    this.core.reserve(this.#ranges.end);
    if (this.u32.buffer !== this.core.bytes.buffer) {
      this.u32 = new Uint32Array(this.core.bytes.buffer);
      this.f32 = new Float32Array(this.core.bytes.buffer);
    }
    return address;
  }

  free(address: number, bytes: number): void {
    this.#ranges.free(address, alignUp(bytes));
  }
}

/** A part of a {@link Heap} that moves when it has to grow. */
export class HeapBuffer {
  address = 0;
  #capacity = 0;

  constructor(readonly heap: Heap) {}

  /** Makes room for `bytes`, keeping the first `keptBytes`. */
  reserve(bytes: number, keptBytes = 0): void {
    if (bytes <= this.#capacity) return;
    const capacity = Math.max(bytes, 2 * this.#capacity);
    const address = this.heap.allocate(capacity);
    this.heap.core.bytes.copyWithin(address, this.address, this.address + keptBytes);
    this.free();
    this.address = address;
    this.#capacity = capacity;
  }

  free(): void {
    this.heap.free(this.address, this.#capacity);
    this.#capacity = 0;
  }
}
