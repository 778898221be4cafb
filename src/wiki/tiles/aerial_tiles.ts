// Cuts the GPU's pictures into tiles. It loads a few landblocks at a time, so memory stays flat.

import type { Area } from "../../export/land_grid.ts";
import { release } from "../../platform/memory.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import type { AerialCamera } from "./aerial_camera.ts";
import {
  areaOfTile,
  blocksPerTile,
  LAST_CPU_ZOOM,
  overlapOf,
  rectangleOf,
  type Tile,
  TILE_SIDE,
  tilesOver,
} from "./tile_grid.ts";
import type { WorldLand } from "./world_land.ts";

/** What is loaded at a time is a tile of this level: four landblocks a side. */
const LOADED_ZOOM = LAST_CPU_ZOOM;

/** One picture holds the tiles within a tile that is so many levels up: 4 by 4. */
const LEVELS_IN_PICTURE = 2;

/** What is to be drawn, and where it goes. */
export interface TileJob {
  land: WorldLand;
  /** Whether a tile is still to be drawn. It is asked once for each. */
  needs(tile: Tile): boolean;
  write(tile: Tile, image: RgbaImage): void;
}

/** The part of the picture of `whole` that is a tile. It is transparent where there is no land. */
function cut({ width, pixels }: RgbaImage, whole: Tile, tile: Tile, land: WorldLand): RgbaImage {
  const across = width / TILE_SIDE, { west, north } = areaOfTile(tile);
  const left = TILE_SIDE * (tile.x - whole.x * across),
    top = TILE_SIDE * (tile.y - whole.y * across);
  const blockSide = Math.min(TILE_SIDE, TILE_SIDE / blocksPerTile(tile.z));
  const part = new Uint8Array(4 * TILE_SIDE ** 2);
  for (let row = 0; row < TILE_SIDE; row++) {
    for (let column = 0; column < TILE_SIDE; column += blockSide) {
      if (!land.has(west + column / blockSide, north - Math.floor(row / blockSide))) continue;
      const from = 4 * ((top + row) * width + left + column);
      part.set(pixels.subarray(from, from + 4 * blockSide), 4 * (row * TILE_SIDE + column));
    }
  }
  return { width: TILE_SIDE, height: TILE_SIDE, pixels: part };
}

/** A tile is always cut from the same picture, so it does not depend on which others are needed. */
function picturesOf(tiles: Tile[]): { whole: Tile; tiles: Tile[] }[] {
  const pictures = new Map<string, { whole: Tile; tiles: Tile[] }>();
  for (const tile of tiles) {
    const levels = Math.min(LEVELS_IN_PICTURE, tile.z - LOADED_ZOOM);
    const whole = { z: tile.z - levels, x: tile.x >> levels, y: tile.y >> levels };
    pictures.getOrInsert(`${tile.z} ${whole.x} ${whole.y}`, { whole, tiles: [] }).tiles.push(tile);
  }
  return [...pictures.values()];
}

/** Draws the levels from the first that needs a GPU down to `zoom`. It opens a camera only if need be. */
export async function drawAerialTiles(
  job: TileJob,
  area: Area,
  zoom: number,
  camera: () => Promise<AerialCamera>,
): Promise<void> {
  const levels = Array.from(
    { length: zoom - LAST_CPU_ZOOM },
    (_, index) => LAST_CPU_ZOOM + 1 + index,
  );
  for (const square of tilesOver(area, LOADED_ZOOM).map(areaOfTile)) {
    const tiles = levels.flatMap((
      z,
    ) => [...tilesOver(overlapOf(area, square), z).filter(job.needs)]);
    if (tiles.length === 0) continue;
    const aerial = await camera();
    await aerial.load(square);
    for (const { whole, tiles: parts } of picturesOf(tiles)) {
      const picture = await aerial.draw(
        rectangleOf(whole),
        TILE_SIDE * 2 ** (parts[0].z - whole.z),
      );
      for (const tile of parts) job.write(tile, cut(picture, whole, tile, job.land));
      release(picture.pixels);
    }
  }
}
