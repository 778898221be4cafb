import { formatId } from "../base/ids.ts";
import { Classifier } from "../kernels/classify.ts";
import type { Heap } from "../kernels/heap.ts";
import { INSTANCE_FLOATS } from "../kernels/instance.generated.ts";
import { ROW_WORDS } from "../kernels/layout.ts";
import { Shape } from "../kernels/shape.ts";
import { groupKeyOf, type GroupTable } from "./groups.ts";
import { type ResidentAssets, type Resolution, resolve } from "./shapes.ts";
import type { CacheEntry, StaticCache } from "./static_cache.ts";

const POSE_TOLERANCE = 1e-5;

/** Classifies a cached entity afresh, and says how the cache differs from that. */
export class CrossCheck {
  readonly #heap: Heap;
  readonly #assets: ResidentAssets;
  readonly #groups: GroupTable;
  readonly #cache: StaticCache;
  readonly #classifier: Classifier;

  constructor(heap: Heap, assets: ResidentAssets, groups: GroupTable, cache: StaticCache) {
    this.#heap = heap;
    this.#assets = assets;
    this.#groups = groups;
    this.#cache = cache;
    this.#classifier = new Classifier(heap);
  }

  differenceOf(entry: CacheEntry): string | undefined {
    const fresh = resolve(this.#assets, entry.entity.distantModel ?? entry.entity.model);
    const difference = fresh
      ? this.#batchDifference(entry, fresh) ?? this.#poseDifference(entry, fresh)
      : "it is cached, but its assets are not loaded";
    return difference &&
      `entity ${entry.entity.id} (${formatId(entry.entity.sourceId)}): ${difference}`;
  }

  /** The groups that a frame would really draw, read back from the rows. */
  #cachedGroups({ chunk, firstRow, shape }: CacheEntry): number[] {
    const { u32 } = this.#heap;
    return Array.from({ length: shape.rowCount }, (_, index) => {
      const rowEnd = (chunk.rows.address >> 2) + ROW_WORDS * (firstRow + index + 1);
      const first = u32[rowEnd - 2] >> 2;
      return [...u32.subarray(first, first + (u32[rowEnd - 1] & 0x7FFFFFFF))];
    }).flat();
  }

  #batchDifference(entry: CacheEntry, fresh: Resolution): string | undefined {
    const cached = this.#cachedGroups(entry).map((group) => this.#groups.get(group));
    const batches = fresh.pieces.flatMap((piece) => piece.batches);
    if (cached.length !== batches.length) {
      return `batch count ${cached.length} should be ${batches.length}`;
    }
    for (const [index, batch] of batches.entries()) {
      const { texture, layer, key } = cached[index];
      if (texture !== batch.texture || layer !== batch.layer) {
        return `batch ${index}: texture ${texture}/${layer} should be ${batch.texture}/${batch.layer}`;
      }
      if (key !== groupKeyOf(batch)) {
        return `batch ${index}: key ${key} should be ${groupKeyOf(batch)}`;
      }
    }
  }

  #poseDifference(
    { entity, firstInstance, shape: { partCount } }: CacheEntry,
    { parts }: Resolution,
  ): string | undefined {
    if (parts.length !== partCount) return `part count ${partCount} should be ${parts.length}`;
    const shape = new Shape(this.#heap, parts, []);
    this.#classifier.begin();
    this.#classifier.add(entity, shape, 0, this.#assets.lightingOf(entity));
    this.#classifier.run();
    shape.free();
    const cached = this.#cache.instances.subarray(INSTANCE_FLOATS * firstInstance);
    const fresh = this.#heap.f32.subarray(this.#classifier.instances.address >> 2);
    for (let index = 0; index < INSTANCE_FLOATS * partCount; index++) {
      const isClose = Math.abs(cached[index] - fresh[index]) <= POSE_TOLERANCE;
      if (!isClose && !Object.is(cached[index], fresh[index])) {
        return `part ${Math.floor(index / INSTANCE_FLOATS)}: the rest pose differs`;
      }
    }
  }
}
