/**
 * Classification turns an entity into what a frame needs, in 32-bit words:
 *
 * - an **instance** for each part: a column-major matrix into its landblock's space, whose last
 *   number is the landblock;
 * - a **row** for each level of each part: its sphere and sort centre in world metres, the squares
 *   of its near and far distance, its instance (with the level's mode in bits 28 to 30), and the
 *   address and number of its batches' groups.
 *
 * @module
 */
import { type Heap, HeapBuffer } from "./heap.ts";

export const INSTANCE_FLOATS = 16;
export const ROW_WORDS = 12;
/** A pose is an origin and a quaternion: x, y, z, then w, x, y, z. */
export const POSE_FLOATS = 7;

/** Set on a group whose instances must be drawn far to near. */
export const SORTED = 0x80000000;

const JOB_WORDS = 12;
const PART_WORDS = 10;
const PIECE_WORDS = 13;

type Triple = { x: number; y: number; z: number };

/** Where an entity or a part stands. */
export interface Placing {
  origin: Triple;
  orientation: Triple & { w: number };
}

/** One level of one part. */
export interface Piece {
  part: number;
  bounds: { origin: Triple; radius: number };
  sortCenter: Triple;
  near: number;
  far: number;
  /** From 0 to 7. The kernels only pass it on. */
  mode: number;
  /** The group of each batch. */
  groups: number[];
}

/** All that the entities of one model have in common, stored in the heap. */
export class Shape {
  readonly address: number;
  readonly partCount: number;
  readonly rowCount: number;
  readonly batchCount: number;
  readonly sortedCount: number;
  readonly #heap: Heap;
  readonly #bytes: number;

  constructor(
    heap: Heap,
    parts: readonly { frame: Placing; scale: Triple }[],
    pieces: readonly Piece[],
  ) {
    if (pieces.some(({ part }) => !(part in parts))) throw new RangeError("A piece names no part");
    const groups = pieces.flatMap((piece) => piece.groups);
    this.partCount = parts.length;
    this.rowCount = pieces.length;
    this.batchCount = groups.length;
    this.sortedCount = groups.filter((group) => group >= SORTED).length;
    let groupsAt = 2 + PART_WORDS * parts.length + PIECE_WORDS * pieces.length;
    this.#heap = heap;
    this.#bytes = 4 * (groupsAt + groups.length);
    this.address = heap.allocate(this.#bytes);

    const { u32, f32 } = heap;
    let at = this.address >> 2;
    const append = (words: Uint32Array | Float32Array, values: number[]): void => {
      words.set(values, at);
      at += values.length;
    };
    const xyz = ({ x, y, z }: Triple): number[] => [x, y, z];
    append(u32, [parts.length, pieces.length]);
    for (const { frame: { origin, orientation }, scale } of parts) {
      append(f32, [...xyz(origin), orientation.w, ...xyz(orientation), ...xyz(scale)]);
    }
    for (const { part, bounds, sortCenter, near, far, mode, groups } of pieces) {
      append(f32, [...xyz(bounds.origin), bounds.radius, ...xyz(sortCenter), near, far]);
      append(u32, [part, mode & 7, 4 * groupsAt, groups.length]);
      groupsAt += groups.length;
    }
    append(u32, groups);
  }

  free(): void {
    this.#heap.free(this.address, this.#bytes);
  }
}

/** The fields of an entity that classification reads. */
export interface Placed {
  readonly landblock: number;
  readonly frame: Placing;
  readonly scale: number;
  /** {@link POSE_FLOATS} for each part, in place of the rest pose. Parts past its end rest. */
  readonly poses?: Float32Array | undefined;
}

interface Kernels {
  classify(jobs: number, count: number, instances: number, rows: number): void;
}

/** Classifies any number of entities in one call. The results lie in the heap until the next. */
export class Classifier {
  readonly instances: HeapBuffer;
  readonly rows: HeapBuffer;
  instanceCount = 0;
  rowCount = 0;
  readonly #heap: Heap;
  readonly #jobs: HeapBuffer;
  readonly #poses: HeapBuffer;
  #jobCount = 0;

  constructor(heap: Heap) {
    this.#heap = heap;
    this.instances = new HeapBuffer(heap);
    this.rows = new HeapBuffer(heap);
    this.#jobs = new HeapBuffer(heap);
    this.#poses = new HeapBuffer(heap);
  }

  /** Starts a batch of at most `entities`, which have at most `parts` in all. */
  begin(entities: number, parts: number): void {
    this.#jobs.reserve(4 * JOB_WORDS * entities);
    this.#poses.reserve(4 * POSE_FLOATS * parts);
    this.#jobCount = this.instanceCount = this.rowCount = 0;
  }

  /** Its rows will name its instances by numbers that count up from `firstInstance`. */
  add(
    { landblock, frame: { origin, orientation }, scale, poses }: Placed,
    shape: Shape,
    firstInstance: number,
  ): void {
    const { u32, f32 } = this.#heap;
    const at = (this.#jobs.address >> 2) + JOB_WORDS * this.#jobCount++;
    f32[at] = origin.x;
    f32[at + 1] = origin.y;
    f32[at + 2] = origin.z;
    f32[at + 3] = scale;
    f32[at + 4] = orientation.w;
    f32[at + 5] = orientation.x;
    f32[at + 6] = orientation.y;
    f32[at + 7] = orientation.z;
    u32[at + 8] = shape.address;
    u32[at + 9] = poses ? this.#addPoses(poses, shape) : 0;
    u32[at + 10] = landblock;
    u32[at + 11] = firstInstance;
    this.instanceCount += shape.partCount;
    this.rowCount += shape.rowCount;
  }

  run(): void {
    this.instances.reserve(4 * INSTANCE_FLOATS * this.instanceCount);
    this.rows.reserve(4 * ROW_WORDS * this.rowCount);
    this.#heap.core.kernels<Kernels>()
      .classify(this.#jobs.address, this.#jobCount, this.instances.address, this.rows.address);
  }

  #addPoses(poses: Float32Array, { address, partCount }: Shape): number {
    const { f32 } = this.#heap;
    const start = (this.#poses.address >> 2) + POSE_FLOATS * this.instanceCount;
    const posed = Math.min(partCount, Math.floor(poses.length / POSE_FLOATS));
    for (let index = 0; index < POSE_FLOATS * posed; index++) f32[start + index] = poses[index];
    for (let part = posed; part < partCount; part++) {
      const rest = (address >> 2) + 2 + PART_WORDS * part;
      f32.copyWithin(start + POSE_FLOATS * part, rest, rest + POSE_FLOATS);
    }
    return 4 * start;
  }
}
