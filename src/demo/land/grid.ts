// Places in the demo are metres east and north of the village square, which is the middle of the
// home landblock. Vertices are counted from there too.
import { clamp } from "../../base/math.ts";
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  CELL_SIZE,
  CELLS_PER_SIDE,
  landblockAt,
} from "../../space/landblocks.ts";

/** The landblock of the demo's village. */
export const HOME = 0xA9B4;

/** Rings of landblocks around it. The outer two are open sea. */
export const RINGS = 8;

/** Vertices from the square to the edge of the world. */
export const REACH: number = (RINGS + 0.5) * CELLS_PER_SIDE;
const SIDE = 2 * REACH + 1;

/** x and y. */
export type Spot = readonly [number, number];

export const NEIGHBOURS: readonly Spot[] = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [-1, 1], [
  -1,
  -1,
], [1, -1]];

/** A number for each vertex. Past the edge it repeats the outermost. */
export class Grid {
  readonly #values = new Float32Array(SIDE * SIDE);

  constructor(valueAt?: (i: number, j: number) => number) {
    if (!valueAt) return;
    for (let i = -REACH; i <= REACH; i++) {
      for (let j = -REACH; j <= REACH; j++) this.set(i, j, valueAt(i, j));
    }
  }

  get(i: number, j: number): number {
    return this.#values[indexOf(i, j)];
  }

  set(i: number, j: number, value: number): void {
    this.#values[indexOf(i, j)] = value;
  }

  /** The value at the vertex nearest to a place. */
  near(x: number, y: number): number {
    return this.get(Math.round(x / CELL_SIZE), Math.round(y / CELL_SIZE));
  }
}

function clampToWorld(vertex: number): number {
  return clamp(vertex + REACH | 0, 0, SIDE - 1);
}

function indexOf(i: number, j: number): number {
  return clampToWorld(i) * SIDE + clampToWorld(j);
}

export function landblockOver(x: number, y: number): number {
  const rings = (metres: number): number => Math.floor(metres / BLOCK_SIZE + 0.5);
  return landblockAt(blockX(HOME) + rings(x), blockY(HOME) + rings(y));
}

/** The place of a landblock's south-west corner. */
export function cornerOf(landblock: number): Spot {
  const metres = (rings: number): number => (rings - 0.5) * BLOCK_SIZE;
  return [metres(blockX(landblock) - blockX(HOME)), metres(blockY(landblock) - blockY(HOME))];
}
