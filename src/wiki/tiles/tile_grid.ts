// Level 0 is one tile of 256 landblocks a side, and each level halves that. Rows count from the north.

import type { WorldRectangle } from "../../camera/top_down_camera.ts";
import type { Area } from "../../export/land_grid.ts";
import { BLOCK_SIZE } from "../../space/landblocks.ts";

/** In pixels. */
export const TILE_SIDE = 256;

/** One more than the world has, so that tiles and landblocks share their edges. */
export const GRID_BLOCKS = 256;

/** The processor draws the levels up to this one, where a pixel is 3 m. */
export const LAST_CPU_ZOOM = 6;

/** A pixel is 9 cm. */
export const DEEPEST_ZOOM = 11;

export interface Tile {
  z: number;
  x: number;
  y: number;
}

export const blocksPerTile = (z: number): number => GRID_BLOCKS / 2 ** z;

/** The tiles of a level that cover some of an area, column by column. */
export function* tilesOver({ west, south, east, north }: Area, z: number): Generator<Tile> {
  const blocks = blocksPerTile(z);
  for (let x = Math.floor(west / blocks); x * blocks < east + 1; x++) {
    for (
      let y = Math.floor((GRID_BLOCKS - 1 - north) / blocks);
      y * blocks < GRID_BLOCKS - south;
      y++
    ) {
      yield { z, x, y };
    }
  }
}

/** The landblocks that a tile shows, whole or in part. The last column and row are off the map. */
export function areaOfTile({ z, x, y }: Tile): Area {
  const blocks = blocksPerTile(z), more = Math.max(0, blocks - 1);
  const west = Math.floor(x * blocks), north = GRID_BLOCKS - 1 - Math.floor(y * blocks);
  return { west, south: north - more, east: west + more, north };
}

export function rectangleOf({ z, x, y }: Tile): WorldRectangle {
  const side = BLOCK_SIZE * blocksPerTile(z), north = BLOCK_SIZE * GRID_BLOCKS - y * side;
  return { west: x * side, south: north - side, east: (x + 1) * side, north };
}

/** What two areas share. If nothing, its west is past its east or its south past its north. */
export function overlapOf(a: Area, b: Area): Area {
  return {
    west: Math.max(a.west, b.west),
    south: Math.max(a.south, b.south),
    east: Math.min(a.east, b.east),
    north: Math.min(a.north, b.north),
  };
}
