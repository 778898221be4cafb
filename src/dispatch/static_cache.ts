import { RangeAllocator } from "../base/range_allocator.ts";
import { Classifier } from "../kernels/classify.ts";
import { type Heap, HeapBuffer } from "../kernels/heap.ts";
import { INSTANCE_FLOATS } from "../kernels/instance.generated.ts";
import { ROW_WORDS } from "../kernels/layout.ts";
import type { Shape } from "../kernels/shape.ts";
import type { Drawable } from "../world/drawable.ts";
import { cellKey, cellKeyOf } from "../world/visibility.ts";

/** An entity that does not move, and whose assets have all come. */
export interface Static {
  readonly entity: Drawable;
  readonly shape: Shape;
  readonly lighting: number;
}

/** What classifying one static gave: an instance for each part, and a row for each level of each. */
export interface CacheEntry extends Static {
  readonly firstInstance: number;
  readonly chunk: Chunk;
  firstRow: number;
}

/** The rows of one landblock's outdoor statics, or of one cell's, side by side in the heap. */
export interface Chunk {
  readonly key: number;
  readonly landblock: number;
  readonly entries: Set<CacheEntry>;
  readonly rows: HeapBuffer;
  /** A box around all the entries that it has had: the least x, y and z, then the greatest. */
  readonly box: Float64Array;
  /** The square of the distance from the box past which no weenie of it shows, or `Infinity`. */
  farthest: number;
  rowCount: number;
  /** How many of its rows are of entries that have left, and have yet to be closed up. */
  gapCount: number;
}

/** Weenies do not show from far, so those outdoors have a chunk of their own, as if in this cell. */
const WEENIES = 2;

const SPARE_INSTANCES = 4096;

const ROW_BYTES = 4 * ROW_WORDS;

/** The statics' classifications. Their matrices change only when an entry comes. */
export class StaticCache {
  /** The chunks that any outdoor view may see. */
  readonly outdoors: Chunk[] = [];
  /** Every instance, as the GPU should have it. */
  instances: Float32Array<ArrayBuffer> = new Float32Array(0);
  /** The ranges of instances that have changed, as starts and ends. Whoever uploads them clears it. */
  readonly changed: number[] = [];
  /** The most picks of each sort that all the rows can give. */
  unsortedCount = 0;
  sortedCount = 0;
  readonly #entries = new Map<number, CacheEntry>();
  readonly #chunks = new Map<number, Chunk>();
  readonly #slots = new RangeAllocator();
  readonly #heap: Heap;
  readonly #classifier: Classifier;
  #instanceCount = 0;
  /** A run of instances whose entries have left one after another, to be freed as one. */
  #vacatedStart = 0;
  #vacatedEnd = 0;

  constructor(heap: Heap) {
    this.#heap = heap;
    this.#classifier = new Classifier(heap);
  }

  get size(): number {
    return this.#entries.size;
  }

  entryOf(entityId: number): CacheEntry | undefined {
    return this.#entries.get(entityId);
  }

  /** The chunk of an indoor cell, by its `cellKey`. */
  chunkOf(room: number): Chunk | undefined {
    return this.#chunks.get(room);
  }

  /** The entity that has an instance. It searches, which is quick enough for a click. */
  ownerOf(instance: number): Drawable | undefined {
    return this.#entries.values().find(({ firstInstance, shape }) =>
      instance >= firstInstance && instance < firstInstance + shape.partCount
    )?.entity;
  }

  /** Classifies statics in one call to the core. An entry replaces any that its id had. */
  populate(statics: readonly Static[]): void {
    // One by one they fill gaps that are too small for them all.
    if (statics.length > 1 && this.#slots.end > 2 * this.#instanceCount + SPARE_INSTANCES) {
      return statics.forEach((one) => this.populate([one]));
    }
    const classifier = this.#classifier;
    for (const { entity } of statics) this.invalidate(entity.id);
    classifier.begin();
    this.#freeVacated();
    // Those that come together mostly leave together, and one range is one upload.
    let end = this.#slots.allocate(statics.reduce((sum, { shape }) => sum + shape.partCount, 0));
    const entries = statics.map(({ entity, shape, lighting }): CacheEntry => {
      const firstInstance = (end += shape.partCount) - shape.partCount;
      const chunk = this.#chunkFor(entity);
      const entry = { entity, shape, lighting, firstInstance, chunk, firstRow: 0 };
      // No frame closes the gaps of a chunk out of view, where an entity may be moved without end.
      if (2 * chunk.gapCount > chunk.rowCount) this.closeGaps(chunk);
      chunk.entries.add(entry);
      classifier.add(entity, shape, firstInstance, lighting);
      return entry;
    });
    classifier.run();
    this.#instanceCount += classifier.instanceCount;
    this.unsortedCount += classifier.unsortedCount;
    this.sortedCount += classifier.sortedCount;

    if (INSTANCE_FLOATS * this.#slots.end > this.instances.length) {
      this.instances = new Float32Array(
        this.instances.buffer.transfer(2 * 4 * INSTANCE_FLOATS * this.#slots.end),
      );
    }
    let rowsAt = classifier.rows.address >> 2;
    for (const entry of entries) {
      this.#entries.set(entry.entity.id, entry);
      this.#storeRows(entry, rowsAt);
      rowsAt += ROW_WORDS * entry.shape.rowCount;
    }
    if (classifier.instanceCount > 0) this.#storeInstances(end - classifier.instanceCount, end);
  }

  invalidate(entityId: number): void {
    const entry = this.#entries.get(entityId);
    if (!entry) return;
    const { chunk } = entry;
    this.#entries.delete(entityId);
    if (entry.firstInstance !== this.#vacatedEnd) this.#freeVacated(entry.firstInstance);
    this.#vacatedEnd += entry.shape.partCount;
    this.#instanceCount -= entry.shape.partCount;
    this.unsortedCount -= entry.shape.unsortedCount;
    this.sortedCount -= entry.shape.sortedCount;
    chunk.entries.delete(entry);
    chunk.gapCount += entry.shape.rowCount;
    if (chunk.entries.size > 0) return;
    chunk.rows.free();
    this.#chunks.delete(chunk.key);
    if (entry.entity.cell === undefined) this.outdoors.splice(this.outdoors.indexOf(chunk), 1);
  }

  /** Moves a chunk's rows together. It waits until they are needed, so that many leave at one cost. */
  closeGaps(chunk: Chunk): void {
    const start = chunk.rows.address >> 2;
    chunk.rowCount = 0;
    for (const entry of chunk.entries) {
      const from = start + ROW_WORDS * entry.firstRow;
      this.#heap.u32.copyWithin(
        start + ROW_WORDS * chunk.rowCount,
        from,
        from + ROW_WORDS * entry.shape.rowCount,
      );
      entry.firstRow = chunk.rowCount;
      chunk.rowCount += entry.shape.rowCount;
    }
    chunk.gapCount = 0;
  }

  #freeVacated(nextStart = 0): void {
    this.#slots.free(this.#vacatedStart, this.#vacatedEnd - this.#vacatedStart);
    this.#vacatedStart = this.#vacatedEnd = nextStart;
  }

  #chunkFor(entity: Drawable): Chunk {
    const { landblock, cell } = entity;
    const key = cell === undefined
      ? cellKey(landblock, entity.weenie ? WEENIES : 0)
      : cellKeyOf(entity);
    let chunk = this.#chunks.get(key);
    if (!chunk) {
      const box = new Float64Array(6).fill(Infinity, 0, 3).fill(-Infinity, 3);
      chunk = {
        key,
        landblock,
        entries: new Set(),
        rows: new HeapBuffer(this.#heap),
        box,
        farthest: entity.weenie ? 0 : Infinity,
        rowCount: 0,
        gapCount: 0,
      };
      this.#chunks.set(key, chunk);
      if (cell === undefined) this.outdoors.push(chunk);
    }
    return chunk;
  }

  #storeInstances(start: number, end: number): void {
    const from = this.#classifier.instances.address >> 2;
    this.instances.set(
      this.#heap.f32.subarray(from, from + INSTANCE_FLOATS * (end - start)),
      INSTANCE_FLOATS * start,
    );
    if (this.changed.at(-1) === start) this.changed[this.changed.length - 1] = end;
    else this.changed.push(start, end);
  }

  #storeRows(entry: CacheEntry, from: number): void {
    const { chunk, shape: { rowCount } } = entry;
    chunk.rows.reserve(ROW_BYTES * (chunk.rowCount + rowCount), ROW_BYTES * chunk.rowCount);
    const { u32, f32 } = this.#heap;
    const end = from + ROW_WORDS * rowCount;
    u32.copyWithin((chunk.rows.address >> 2) + ROW_WORDS * chunk.rowCount, from, end);
    entry.firstRow = chunk.rowCount;
    chunk.rowCount += rowCount;

    const { box } = chunk;
    for (let row = from; row < end; row += ROW_WORDS) {
      if (f32[row + 8] > chunk.farthest) chunk.farthest = f32[row + 8];
      for (let axis = 0; axis < 3; axis++) {
        const low = f32[row + axis] - f32[row + 3], high = f32[row + axis] + f32[row + 3];
        if (low < box[axis]) box[axis] = low;
        if (high > box[axis + 3]) box[axis + 3] = high;
      }
    }
  }
}
