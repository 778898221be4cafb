import type { Warn } from "../../base/errors.ts";
import { type Area, gainAt, type LandGrid, readGrid, WORLD_AREA } from "../../export/land_grid.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { Region, REGION_ID } from "../../records/region.ts";
import { blockX, blockY, landblockAt } from "../../space/landblocks.ts";
import { VERTICES_PER_SIDE } from "../../terrain/ground.ts";
import { GRID_BLOCKS } from "./tile_grid.ts";

const BLOCK_VERTICES = VERTICES_PER_SIDE ** 2;

const emptyArea = (): Area => ({ west: GRID_BLOCKS, south: GRID_BLOCKS, east: -1, north: -1 });

function include(area: Area, landblock: number): void {
  area.west = Math.min(area.west, blockX(landblock));
  area.south = Math.min(area.south, blockY(landblock));
  area.east = Math.max(area.east, blockX(landblock));
  area.north = Math.max(area.north, blockY(landblock));
}

/** All the land at once, in 20 MB, so that a tile looks the same whichever others are drawn. */
export class WorldLand {
  readonly region: Region;
  /** Around every landblock that there is. */
  readonly extent: Area = emptyArea();
  /** Around those that rise from the sea, which that of a dungeon does not. */
  readonly dryExtent: Area = emptyArea();
  readonly #grid: LandGrid;
  readonly #words = new Uint16Array(GRID_BLOCKS ** 2 * BLOCK_VERTICES);
  readonly #exists = new Uint8Array(GRID_BLOCKS ** 2);

  constructor(source: RecordSource, warn: Warn) {
    this.region = source.get(Region, REGION_ID);
    this.#grid = readGrid(source, WORLD_AREA, warn, (landblock, { terrain, height }) => {
      this.#words.set(terrain, landblock * BLOCK_VERTICES);
      this.#exists[landblock] = 1;
      include(this.extent, landblock);
      if (height.some((index) => index > 0)) include(this.dryExtent, landblock);
    });
  }

  has(x: number, y: number): boolean {
    return this.#exists[x * GRID_BLOCKS + y] === 1;
  }

  hasAny({ west, south, east, north }: Area): boolean {
    for (let x = west; x <= east; x++) {
      for (let y = south; y <= north; y++) if (this.has(x, y)) return true;
    }
    return false;
  }

  /** The terrain words of a landblock that exists. */
  wordsOf(x: number, y: number): Uint16Array {
    const start = landblockAt(x, y) * BLOCK_VERTICES;
    return this.#words.subarray(start, start + BLOCK_VERTICES);
  }

  /** How brightly a vertex is lit. It is so many cells east and north of the world's corner. */
  gainAt(x: number, y: number): number {
    return gainAt(this.#grid, this.region.landDefs.landHeightTable, x, this.#grid.rows - 1 - y);
  }
}
