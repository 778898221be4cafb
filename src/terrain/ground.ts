import { DatError } from "../base/errors.ts";
import { clamp } from "../base/math.ts";
import { LandBlock } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Region } from "../records/region.ts";
import type { Vec3 } from "../space/frame.ts";
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  CELL_SIZE,
  CELLS_PER_SIDE,
  formatLandblock,
  isWithinBlock,
  landBlockId,
  landblockOf,
} from "../space/landblocks.ts";

export const VERTICES_PER_SIDE: number = CELLS_PER_SIDE + 1;

/** The land of one landblock. Vertex (x, y), each from 0 to 8, is item `9 * x + y`. */
export interface Ground {
  /** The landblock, `0xXXYY`. */
  landblock: number;
  /** The 81 heights, in metres. */
  heights: Float32Array;
  /** The 81 terrain words. */
  words: Uint16Array;
}

/** A point on the ground. */
export interface GroundPoint {
  /** Its height, in metres. */
  z: number;
  /** The unit normal of its triangle. */
  normal: Vec3;
}

/** Gives a LandBlock's height bytes their metres. The table is not linear: mountains are steeper. */
export function groundOf(
  landblock: number,
  { height, terrain }: LandBlock,
  region: Region,
): Ground {
  const table = region.landDefs.landHeightTable;
  const heights = new Float32Array(height.length);
  for (let index = 0; index < height.length; index++) heights[index] = table[height[index]];
  return { landblock, heights, words: terrain };
}

/** The ground of a landblock, or `undefined` if the dat has none there. */
export function readGround(
  source: RecordSource,
  region: Region,
  named: number,
): Ground | undefined {
  const landblock = landblockOf(named), id = landBlockId(landblock);
  return source.has(LandBlock, id)
    ? groundOf(landblock, source.get(LandBlock, id), region)
    : undefined;
}

/**
 * Whether the diagonal of cell (x, y) of a landblock joins its SW and NE corners, and not SE and
 * NW. This is the client's hash, which servers must share for players to stand on the ground.
 */
export function splitsSwNe(landblock: number, x: number, y: number): boolean {
  const gx = CELLS_PER_SIDE * blockX(landblock) + x;
  const gy = CELLS_PER_SIDE * blockY(landblock) + y;
  const hash = Math.imul(0x0CCAC033, gx * gy) + Math.imul(0x6C1AC587, gy) -
    Math.imul(0x421BE3BD, gx) - 0x519B8F25;
  return hash >>> 31 === 1;
}

/** How far east and north of a cell's south-west corner each of its corners is, in cells. */
export const CORNERS: readonly (readonly number[])[] = [[0, 0], [1, 0], [1, 1], [0, 1]];

/** The indices of a cell's vertices: SW, SE, NE, NW, which is the order of corners everywhere. */
export function cornersOf(x: number, y: number): [number, number, number, number] {
  const sw = VERTICES_PER_SIDE * x + y;
  return [sw, sw + VERTICES_PER_SIDE, sw + VERTICES_PER_SIDE + 1, sw + 1];
}

const SW_NE_TRIANGLES = [[0, 1, 2], [0, 2, 3]] as const;
const SE_NW_TRIANGLES = [[0, 1, 3], [2, 3, 1]] as const;

/** A cell's southern and northern triangle, as corners, counter-clockwise from above. */
export function trianglesOf(swNe: boolean): readonly (readonly [number, number, number])[] {
  return swNe ? SW_NE_TRIANGLES : SE_NW_TRIANGLES;
}

/** How much the southern or northern triangle of a cell rises across it, eastward and northward. */
export function risesOf(
  heights: Float32Array,
  x: number,
  y: number,
  swNe: boolean,
  isNorthern: boolean,
): [number, number] {
  const [sw, se, ne, nw] = cornersOf(x, y);
  const east = isNorthern ? heights[ne] - heights[nw] : heights[se] - heights[sw];
  const north = isNorthern === swNe ? heights[nw] - heights[sw] : heights[ne] - heights[se];
  return [east, north];
}

export function faceNormal(eastRise: number, northRise: number): Vec3 {
  const length = Math.sqrt(eastRise ** 2 + northRise ** 2 + CELL_SIZE ** 2);
  return { x: -eastRise / length, y: -northRise / length, z: CELL_SIZE / length };
}

/**
 * The ground at a point, in metres from the landblock's south-west corner. A point outside the
 * landblock is a `DatError`, since its ground is that of another.
 */
export function groundAt(
  { landblock, heights }: Pick<Ground, "landblock" | "heights">,
  x: number,
  y: number,
): GroundPoint {
  if (!isWithinBlock(x, y)) {
    const reason = `(${x}, ${y}) is not in landblock ${formatLandblock(landblock)}: ` +
      `x and y are numbers from 0 to ${BLOCK_SIZE}, in metres from its south-west corner`;
    throw new DatError("invalid", reason);
  }
  const cellUnder = (metres: number): number =>
    clamp(Math.floor(metres / CELL_SIZE), 0, CELLS_PER_SIDE - 1);
  const [cellX, cellY] = [cellUnder(x), cellUnder(y)];
  const [s, t] = [x / CELL_SIZE - cellX, y / CELL_SIZE - cellY];
  const swNe = splitsSwNe(landblock, cellX, cellY);
  const isNorthern = swNe ? s < t : s + t > 1;
  const [east, north] = risesOf(heights, cellX, cellY, swNe, isNorthern);
  const [sw, , ne] = cornersOf(cellX, cellY);
  const z = isNorthern
    ? heights[ne] - (1 - s) * east - (1 - t) * north
    : heights[sw] + s * east + t * north;
  return { z, normal: faceNormal(east, north) };
}
