import { checkId } from "../base/checks.ts";
import { DatError } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { clamp } from "../base/math.ts";
import { checkWhole } from "../base/whole_number.ts";

/** The side of a landblock, in metres. */
export const BLOCK_SIZE = 192;
/** The side of an outdoor cell, in metres. */
export const CELL_SIZE = 24;
/** Cells along the side of a landblock. There is one vertex more. */
export const CELLS_PER_SIDE = 8;
/** Landblocks along the side of the map. */
export const BLOCKS_PER_SIDE = 255;

export function isOnMap(landblock: number): boolean {
  return landblock === (landblock & 0xFFFF) && landblock >> 8 < BLOCKS_PER_SIDE &&
    (landblock & 0xFF) < BLOCKS_PER_SIDE;
}

/**
 * The landblock `0xXXYY`, given itself or a full id in it such as `0xA9B4FFFF` or `0xA9B40000`. The
 * cells of landblock 0x0000 look like landblocks, so for a cell's id use `id >>> 16`. Text, or a
 * number that names no landblock of the map, is a `DatError`.
 */
export function landblockOf(id: number): number {
  if (typeof id !== "number") {
    const advice = "write it as 0xA9B4, or take the landblock of what parsePlace gives";
    throw new DatError("invalid", `a landblock is a number, not ${JSON.stringify(id)}: ${advice}`);
  }
  const landblock = checkId(id) >= landBlockInfoId(0) ? id >>> 16 : id;
  if (isOnMap(landblock)) return landblock;
  throw new DatError("invalid", `${formatId(id)} is off the map, whose landblocks end at 0xFEFE`);
}

/** Lets a full id stand for its landblock. Unlike {@link landblockOf}, it is quick and allows 0xFF. */
function shortened(id: number): number {
  return typeof id === "number" && id === (id & 0xFFFF) ? id : landblockOf(id);
}

/** The landblock in column `x` (east) and row `y` (north), each from 0 to 254. */
export function landblockAt(x: number, y: number): number {
  const last = BLOCKS_PER_SIDE - 1;
  return checkWhole("a landblock's column", x, 0, last) << 8 | checkWhole("its row", y, 0, last);
}

/** A landblock's column, from the west. */
export function blockX(landblock: number): number {
  return shortened(landblock) >> 8;
}

/** A landblock's row, from the south. */
export function blockY(landblock: number): number {
  return shortened(landblock) & 0xFF;
}

/** The full id of a cell, or with 0xFFFF and 0xFFFE, of a landblock's two records. */
export function cellId(landblock: number, cell: number): number {
  return (landblock << 16 | cell) >>> 0;
}

export function landBlockId(landblock: number): number {
  return cellId(landblock, 0xFFFF);
}

export function landBlockInfoId(landblock: number): number {
  return cellId(landblock, 0xFFFE);
}

/** A landblock as acdat prints it: `0xA9B4`. */
export function formatLandblock(landblock: number): string {
  return `0x${shortened(landblock).toString(16).toUpperCase().padStart(4, "0")}`;
}

/** A point that was computed to lie on an edge may miss it by this many metres. */
const ROUNDING = 1e-3;

/** Whether a point, in metres from a landblock's south-west corner, is in it or on its edge. */
export function isWithinBlock(x: number, y: number): boolean {
  return Number.isFinite(x) && Number.isFinite(y) && Math.min(x, y) >= -ROUNDING &&
    Math.max(x, y) <= BLOCK_SIZE + ROUNDING;
}

/** A point of the map, in world metres. */
export interface MapPoint {
  x: number;
  y: number;
}

export function middleOf(landblock: number): MapPoint {
  return { x: BLOCK_SIZE * (blockX(landblock) + 0.5), y: BLOCK_SIZE * (blockY(landblock) + 0.5) };
}

/** How many rings of landblocks lie between two: the larger of the two distances along the axes. */
export function ringDistance(a: number, b: number): number {
  return Math.max(Math.abs(blockX(a) - blockX(b)), Math.abs(blockY(a) - blockY(b)));
}

/** The landblocks within `radius` rings of `centre`, nearest first. It stops at the map's edge. */
export function neighbourhood(centre: number, radius: number): number[] {
  const [cx, cy] = [blockX(centre), blockY(centre)];
  const last = BLOCKS_PER_SIDE - 1;
  const blocks: number[] = [];
  for (let x = Math.max(0, cx - radius); x <= Math.min(last, cx + radius); x++) {
    for (let y = Math.max(0, cy - radius); y <= Math.min(last, cy + radius); y++) {
      blocks.push(landblockAt(x, y));
    }
  }
  const distance = (block: number): number => (blockX(block) - cx) ** 2 + (blockY(block) - cy) ** 2;
  return blocks.sort((a, b) => distance(a) - distance(b));
}

function blockIndexUnder(metres: number): number {
  return clamp(Math.floor(metres / BLOCK_SIZE), 0, BLOCKS_PER_SIDE - 1);
}

/** The landblock under a point in world metres, or the nearest one if that is off the map. */
export function landblockUnder(x: number, y: number): number {
  return landblockAt(blockIndexUnder(x), blockIndexUnder(y));
}
