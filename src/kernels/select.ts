import { type Heap, HeapBuffer } from "./heap.ts";

/** A pick is an instance, as a row names it, and a group. */
export const PICK_WORDS = 2;
/** A draw is a group, its first pick and its number of picks. */
export const DRAW_WORDS = 3;
/**
 * A sorted pick adds its distance, and its reach: the last of the {@link TILES} that it may touch,
 * counted from the left, the right, the bottom and the top, in a byte each.
 */
export const SORTED_PICK_WORDS = 4;
/** Along each side of the screen. */
export const TILES = 64;

const VIEW_FLOATS = 20;
const RADIX_BYTES = 1024;

/** What a frame can see. */
export interface SelectionView {
  /** Four planes as (x, y, z, d) in world metres, with unit normals that point inwards. */
  readonly planes: ArrayLike<number>;
  readonly eye: ArrayLike<number>;
  /** Whether distance picks the levels. Otherwise every part shows its nearest. */
  readonly usesLevels: boolean;
}

interface Kernels {
  beginSelection(
    view: number,
    counts: number,
    groups: number,
    picks: number,
    capacity: number,
    sorted: number,
    sortedCapacity: number,
  ): void;
  selectRows(rows: number, count: number): number;
  finishSelection(order: number, before: number, selection: number, draws: number): number;
  firstSortedPick(): number;
  sortedPickCount(): number;
}

/** Culls classified rows and arranges what is left into draws, one for each group. */
export class Selector {
  /** After {@link finish}: the picks, in the order of the draws. */
  readonly picks: HeapBuffer;
  readonly draws: HeapBuffer;
  pickCount = 0;
  drawCount = 0;
  /** More about the picks from `firstSorted` on that are sorted. */
  readonly sorted: HeapBuffer;
  firstSorted = 0;
  sortedCount = 0;
  readonly #heap: Heap;
  readonly #kernels: Kernels;
  readonly #view: number;
  readonly #order: HeapBuffer;
  readonly #counts: HeapBuffer;
  readonly #unordered: HeapBuffer;
  #groupCount = 0;
  #groupsBeforeSorted = 0;

  constructor(heap: Heap) {
    this.#heap = heap;
    this.#kernels = heap.core.kernels<Kernels>();
    this.#view = heap.allocate(4 * VIEW_FLOATS);
    this.picks = new HeapBuffer(heap);
    this.draws = new HeapBuffer(heap);
    this.#order = new HeapBuffer(heap);
    this.#counts = new HeapBuffer(heap);
    this.#unordered = new HeapBuffer(heap);
    this.sorted = new HeapBuffer(heap);
  }

  /** Every group from 0 up, once, in drawing order. The sorted picks go after the first `before`. */
  setOrder(order: readonly number[], before: number): void {
    const count = order.length, isListed = new Uint8Array(count);
    for (let index = 0; index < count; index++) isListed[order[index]] = 1;
    if (isListed.includes(0) || !(before >= 0 && before <= count)) {
      throw new RangeError("The order must list every group exactly once");
    }
    this.#order.reserve(4 * count);
    this.#counts.reserve(4 * count);
    this.#heap.u32.set(order, this.#order.address >> 2);
    this.#groupCount = count;
    this.#groupsBeforeSorted = before;
  }

  /** Starts a frame with room for so many picks of each sort. Any more are dropped. */
  begin({ planes, eye, usesLevels }: SelectionView, unsorted: number, sortedBatches: number): void {
    this.picks.reserve(4 * PICK_WORDS * (unsorted + sortedBatches));
    this.draws.reserve(4 * DRAW_WORDS * (this.#groupCount + sortedBatches));
    this.#unordered.reserve(4 * PICK_WORDS * unsorted);
    this.sorted.reserve(8 * SORTED_PICK_WORDS * sortedBatches + RADIX_BYTES);

    const { f32 } = this.#heap;
    const at = this.#view >> 2;
    // Transposed, so that one SIMD sum tests a sphere against all four.
    for (let index = 0; index < 16; index++) {
      f32[at + index] = planes[4 * (index & 3) + (index >> 2)];
    }
    for (let axis = 0; axis < 3; axis++) f32[at + 16 + axis] = eye[axis];
    f32[at + 19] = usesLevels ? 1 : 0;
    this.#kernels.beginSelection(
      this.#view,
      this.#counts.address,
      this.#groupCount,
      this.#unordered.address,
      unsorted,
      this.sorted.address,
      sortedBatches,
    );
  }

  /** Culls rows that a `Classifier` wrote, and returns how many entities have something in view. */
  select(rows: number, count: number): number {
    return this.#kernels.selectRows(rows, count);
  }

  finish(): void {
    const { picks, draws } = this;
    this.drawCount = this.#kernels.finishSelection(
      this.#order.address,
      this.#groupsBeforeSorted,
      picks.address,
      draws.address,
    );
    this.firstSorted = this.#kernels.firstSortedPick();
    this.sortedCount = this.#kernels.sortedPickCount();
    const last = (draws.address >> 2) + DRAW_WORDS * (this.drawCount - 1);
    this.pickCount = this.drawCount > 0 ? this.#heap.u32[last + 1] + this.#heap.u32[last + 2] : 0;
  }
}
