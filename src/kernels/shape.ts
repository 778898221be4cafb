import type { Heap } from "./heap.ts";

/** Set on a group whose instances must be drawn far to near. */
export const SORTED = 0x80000000;

/** A part is its rest pose, seven numbers, and its three scales. */
export const PART_WORDS = 10;
/** The numbers of parts and of pieces come first. */
export const SHAPE_HEADER_WORDS = 2;
const PIECE_WORDS = 14;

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
  /** The same while the part is translucent, if it can become so. */
  fadedGroups?: number[];
}

/** All that the entities of one model have in common, stored in the heap. */
export class Shape {
  readonly address: number;
  readonly partCount: number;
  readonly rowCount: number;
  /** The most picks of each sort that one entity can give. */
  readonly unsortedCount: number;
  readonly sortedCount: number;
  readonly #heap: Heap;
  readonly #bytes: number;

  constructor(
    heap: Heap,
    parts: readonly { frame: Placing; scale: Triple }[],
    pieces: readonly Piece[],
  ) {
    const isSound = ({ part, groups, fadedGroups = groups }: Piece): boolean =>
      part in parts && fadedGroups.length === groups.length;
    if (!pieces.every(isSound)) throw new RangeError("A piece names no part, or its lists differ");
    const groups = pieces.flatMap(({ groups, fadedGroups = [] }) => [...groups, ...fadedGroups]);
    this.partCount = parts.length;
    this.rowCount = pieces.length;
    this.sortedCount = groups.filter((group) => group >= SORTED).length;
    this.unsortedCount = groups.length - this.sortedCount;
    let groupsAt = SHAPE_HEADER_WORDS + PART_WORDS * parts.length + PIECE_WORDS * pieces.length;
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
    for (const { part, bounds, sortCenter, near, far, mode, groups, fadedGroups } of pieces) {
      const fadedAt = groupsAt + (fadedGroups?.length ?? 0);
      append(f32, [...xyz(bounds.origin), bounds.radius, ...xyz(sortCenter), near, far]);
      append(u32, [part, mode & 7, 4 * groupsAt, groups.length, 4 * fadedAt]);
      groupsAt = fadedAt + groups.length;
    }
    append(u32, groups);
  }

  free(): void {
    this.#heap.free(this.address, this.#bytes);
  }
}
