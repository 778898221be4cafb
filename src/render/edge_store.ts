import { RangeAllocator } from "../base/range_allocator.ts";
import type { ResidentBatch } from "../dispatch/groups.ts";
import type { EdgeLines } from "../mesh/edge_lines.ts";
import { GrowingBuffer } from "./growing_buffer.ts";

/** Where the edge lines of one batch are. */
export interface EdgeRange {
  first: number;
  count: number;
}

/** The meshes' edge lines on the GPU, as indices of the same vertices that their triangles use. */
export class EdgeStore {
  readonly indices: GrowingBuffer;
  readonly #allocator = new RangeAllocator();
  /** By the index at which a batch's triangles start. */
  readonly #ranges = new Map<number, EdgeRange>();

  constructor(device: GPUDevice) {
    this.indices = new GrowingBuffer(device, "edge lines", GPUBufferUsage.INDEX);
  }

  /** Replaces the lines of a mesh's batches, or with `null` removes them. */
  set(batches: readonly ResidentBatch[], edgeLines: EdgeLines | null): void {
    batches.forEach(({ firstIndex }, batch) => {
      const old = this.#ranges.get(firstIndex), lines = edgeLines?.[batch];
      if (old) this.#allocator.free(old.first, old.count);
      if (!lines) return void this.#ranges.delete(firstIndex);
      const first = this.#allocator.allocate(lines.length);
      this.indices.write(first, lines);
      this.#ranges.set(firstIndex, { first, count: lines.length });
    });
  }

  /** The lines of the batch whose triangles start at `firstIndex`, if they have loaded. */
  rangeOf(firstIndex: number): EdgeRange | undefined {
    return this.#ranges.get(firstIndex);
  }
}
