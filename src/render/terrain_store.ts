import { RangeAllocator } from "../base/range_allocator.ts";
import { heightRangeOf, PATCH_WORDS } from "../terrain/patch.ts";
import { GrowingBuffer } from "./growing_buffer.ts";

const HOLE_ROW_FLOATS = 4;
const LANDBLOCK_IDS = 0x10000;
/** Past this many, room is made for the whole map at once, which doubling would overshoot by half. */
const MOST_SLOTS_BY_DOUBLING = 10_000;

/** In place of a landblock or a slot. */
export const NONE = -1;

/** The terrain on the GPU. Its tables are typed arrays, since they may hold the whole map. */
export class TerrainStore {
  readonly patches: GrowingBuffer;
  readonly holes: GrowingBuffer;
  /** By slot: its landblock, and its least and greatest height. */
  readonly landblocks: Int32Array = new Int32Array(LANDBLOCK_IDS).fill(NONE);
  readonly lows: Float32Array = new Float32Array(LANDBLOCK_IDS);
  readonly highs: Float32Array = new Float32Array(LANDBLOCK_IDS);
  /** By landblock: the first row of its holes, or 0 if it has none. */
  readonly firstHoleRows: Uint32Array = new Uint32Array(LANDBLOCK_IDS);
  size = 0;
  readonly #slotOfLandblock = new Int32Array(LANDBLOCK_IDS).fill(NONE);
  readonly #freeSlots: number[] = [];
  readonly #holeRanges = new RangeAllocator(1);
  readonly #holeRowCounts = new Map<number, number>();

  constructor(device: GPUDevice) {
    this.patches = new GrowingBuffer(device, "terrain patches", GPUBufferUsage.STORAGE);
    this.holes = new GrowingBuffer(device, "terrain holes", GPUBufferUsage.STORAGE);
  }

  /** No slot from this one on has been used. */
  get slotCount(): number {
    return this.size + this.#freeSlots.length;
  }

  /** Takes any number of patches, end to end. */
  add(patches: Uint32Array<ArrayBuffer>): void {
    if (this.size > MOST_SLOTS_BY_DOUBLING) this.patches.reserve(PATCH_WORDS * LANDBLOCK_IDS);
    const floats = new Float32Array(patches.buffer, patches.byteOffset, patches.length);
    // A write costs far more than a patch's bytes, so those in neighbouring slots share one.
    let runStart = 0, runSlot = 0;
    const writeUpTo = (end: number): void =>
      this.patches.write(PATCH_WORDS * runSlot, patches, runStart, end - runStart);
    for (let at = 0; at < patches.length; at += PATCH_WORDS) {
      const landblock = patches[at];
      this.remove(landblock);
      const slot = this.#slotOfLandblock[landblock] = this.#freeSlots.pop() ?? this.size;
      this.size++;
      this.landblocks[slot] = landblock;
      [this.lows[slot], this.highs[slot]] = heightRangeOf(floats, at);
      if (PATCH_WORDS * (slot - runSlot) === at - runStart) continue;
      writeUpTo(at);
      [runStart, runSlot] = [at, slot];
    }
    writeUpTo(patches.length);
  }

  remove(landblock: number): void {
    const slot = this.#slotOfLandblock[landblock];
    if (slot === NONE) return;
    this.#slotOfLandblock[landblock] = this.landblocks[slot] = NONE;
    this.#freeSlots.push(slot);
    this.size--;
  }

  setHoles(landblock: number, holes: Float32Array<ArrayBuffer> | null): void {
    this.#holeRanges.free(this.firstHoleRows[landblock], this.#holeRowCounts.get(landblock) ?? 0);
    this.#holeRowCounts.delete(landblock);
    this.firstHoleRows[landblock] = 0;
    if (!holes) return;
    const rowCount = holes.length / HOLE_ROW_FLOATS;
    const firstRow = this.firstHoleRows[landblock] = this.#holeRanges.allocate(rowCount);
    this.#holeRowCounts.set(landblock, rowCount);
    this.holes.write(HOLE_ROW_FLOATS * firstRow, holes);
  }
}
