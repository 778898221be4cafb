import type { Frame, Sphere, Vec3 } from "../space/frame.ts";
import type { Heap } from "./heap.ts";
import { PART_WORDS, PIECE_WORDS, SHAPE_HEADER_WORDS } from "./layout.ts";

/** Set on a group whose instances must be drawn far to near. */
export const SORTED = 0x80000000;

/** One level of one part. */
export interface Piece {
  part: number;
  bounds: Sphere;
  sortCenter: Vec3;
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
    parts: readonly { frame: Frame; scale: Vec3 }[],
    pieces: readonly Piece[],
  ) {
    const isValid = ({ part, groups, fadedGroups = groups }: Piece): boolean =>
      part in parts && fadedGroups.length === groups.length;
    if (!pieces.every(isValid)) throw new RangeError("A piece names no part, or its lists differ");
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
    const xyz = ({ x, y, z }: Vec3): number[] => [x, y, z];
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
