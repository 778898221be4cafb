import { RangeAllocator } from "../base/range_allocator.ts";
import type { ResidentAssets } from "../dispatch/shapes.ts";
import type { EdgeLines } from "../mesh/edge_lines.ts";
import type { AssetKey } from "../assets/requests.ts";
import { GrowingBuffer } from "./growing_buffer.ts";

/** Where the edge lines of one batch are. */
export interface EdgeRange {
  first: number;
  count: number;
}

/** The meshes' edge lines on the GPU, as indices of the same vertices that their triangles use. */
export class EdgeStore {
  readonly indices: GrowingBuffer;
  readonly #assets: ResidentAssets;
  readonly #allocator = new RangeAllocator();
  readonly #byMesh = new Map<AssetKey, EdgeRange[]>();
  readonly #byBatch = new Map<number, EdgeRange>();
  #indexedVersion = -1;

  constructor(device: GPUDevice, assets: ResidentAssets) {
    this.indices = new GrowingBuffer(device, "edge lines", GPUBufferUsage.INDEX);
    this.#assets = assets;
  }

  add(key: AssetKey, edgeLines: EdgeLines): void {
    const ranges = edgeLines.map((lines) => {
      const first = this.#allocator.allocate(lines.length);
      this.indices.write(first, lines);
      return { first, count: lines.length };
    });
    this.#byMesh.set(key, ranges);
    this.#indexedVersion = -1;
  }

  remove(key: AssetKey): void {
    for (const { first, count } of this.#byMesh.get(key)!) this.#allocator.free(first, count);
    this.#byMesh.delete(key);
    this.#indexedVersion = -1;
  }

  /** The lines of the batch whose triangles start at `firstIndex`, if they have loaded. */
  rangeOf(firstIndex: number): EdgeRange | undefined {
    if (this.#indexedVersion !== this.#assets.version) this.#index();
    return this.#byBatch.get(firstIndex);
  }

  /** A mesh can leave, and come back at another place, while its lines stay. */
  #index(): void {
    this.#indexedVersion = this.#assets.version;
    this.#byBatch.clear();
    for (const [key, ranges] of this.#byMesh) {
      this.#assets.meshes.get(key)?.batches.forEach(({ firstIndex }, batch) =>
        this.#byBatch.set(firstIndex, ranges[batch])
      );
    }
  }
}
