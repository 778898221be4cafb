import { clamp } from "../base/math.ts";

/** The side of a landblock, in metres. */
export const BLOCK_SIZE = 192;
/** The side of an outdoor cell, in metres. */
export const CELL_SIZE = 24;
/** Cells along the side of a landblock. There is one vertex more. */
export const CELLS_PER_SIDE = 8;
/** Landblocks along the side of the map. */
export const BLOCKS_PER_SIDE = 255;

/**
 * The landblock `0xXXYY`, given itself or a full id in it such as `0xA9B4FFFF` or `0xA9B40000`. The
 * cells of landblock 0x0000 look like landblocks, so for a cell's id use `id >>> 16`.
 */
export function landblockOf(id: number): number {
  return id >>> 8 >= BLOCKS_PER_SIDE ? id >>> 16 : id;
}

/** The landblock in column `x` (east) and row `y` (north). */
export function landblockAt(x: number, y: number): number {
  return x << 8 | y;
}

/** A landblock's column, from the west. */
export function blockX(landblock: number): number {
  return landblock >> 8;
}

/** A landblock's row, from the south. */
export function blockY(landblock: number): number {
  return landblock & 0xFF;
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
  return `0x${landblock.toString(16).toUpperCase().padStart(4, "0")}`;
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
