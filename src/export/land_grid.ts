// The vertices of many landblocks as one grid, and how a map lights them.

import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { checkWhole } from "../base/whole_number.ts";
import { LandBlock, terrainRoad, terrainType } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { TerrainType } from "../records/region_terrain.ts";
import {
  BLOCKS_PER_SIDE,
  blockX,
  blockY,
  CELLS_PER_SIDE,
  formatLandblock,
  landblockAt,
  landBlockId,
  landblockOf,
} from "../space/landblocks.ts";
import { VERTICES_PER_SIDE } from "../terrain/ground.ts";
import { reliefOf, riseAt } from "../terrain/relief.ts";

/** A rectangle of landblocks, by its outermost columns and rows. */
export type Area = Record<"west" | "south" | "east" | "north", number>;

const LAST_BLOCK = BLOCKS_PER_SIDE - 1;

export const WORLD_AREA: Area = { west: 0, south: 0, east: LAST_BLOCK, north: LAST_BLOCK };

const DEFAULT_RADIUS = 4;

/** With no landblock, it is the whole world. */
export function areaAround(landblock: number | undefined, radius?: number): Area {
  if (landblock === undefined) {
    if (radius === undefined) return WORLD_AREA;
    throw new DatError("invalid", "a radius needs a landblock to be around");
  }
  const centre = landblockOf(landblock), [x, y] = [blockX(centre), blockY(centre)];
  const reach = checkWhole("radius", radius ?? DEFAULT_RADIUS, 0, BLOCKS_PER_SIDE);
  const [west, south] = [x, y].map((at) => Math.max(0, at - reach));
  const [east, north] = [x, y].map((at) => Math.min(LAST_BLOCK, at + reach));
  return { west, south, east, north };
}

export function isInArea({ west, south, east, north }: Area, landblock: number): boolean {
  const [x, y] = [blockX(landblock), blockY(landblock)];
  return x >= west && x <= east && y >= south && y <= north;
}

export function noLand(around: number | undefined): DatError {
  const where = around === undefined
    ? "in these dats"
    : `around ${formatLandblock(landblockOf(around))}`;
  return new DatError("missing", `there is no land ${where}`);
}

/** The terrain's vertices, in rows from the north. */
export interface LandGrid {
  columns: number;
  rows: number;
  /** Indices into the Region's table. */
  heights: Uint8Array;
  /** Terrain types, with `RoadType` for a road and {@link NO_LAND} for a hole. */
  types: Uint8Array;
}

export const NO_LAND = 255;

/** How bright level ground is, and how much a slope that faces the light can add. */
export const FLAT_GAIN = 0.9625;
const SLOPE_GAIN = 0.4725;

/** A landblock that cannot be read goes to `warn`, and leaves a hole. `visit` sees each of the others. */
export function readGrid(
  source: RecordSource,
  { west, south, east, north }: Area,
  warn: Warn,
  visit?: (landblock: number, block: LandBlock) => void,
): LandGrid {
  const columns = CELLS_PER_SIDE * (east - west + 1) + 1;
  const rows = CELLS_PER_SIDE * (north - south + 1) + 1;
  const heights = new Uint8Array(columns * rows);
  const types = new Uint8Array(columns * rows).fill(NO_LAND);
  for (let x = west; x <= east; x++) {
    for (let y = south; y <= north; y++) {
      const id = landBlockId(landblockAt(x, y));
      const block = tolerate(warn, () => source.has(LandBlock, id) && source.get(LandBlock, id));
      if (!block) continue;
      visit?.(landblockAt(x, y), block);
      const corner = CELLS_PER_SIDE * ((north - y + 1) * columns + x - west);
      for (let i = 0, vertex = 0; i < VERTICES_PER_SIDE; i++) {
        for (let j = 0; j < VERTICES_PER_SIDE; j++, vertex++) {
          const at = corner + i - j * columns, word = block.terrain[vertex];
          heights[at] = block.height[vertex];
          types[at] = terrainRoad(word) ? TerrainType.RoadType : terrainType(word);
        }
      }
    }
  }
  return { columns, rows, heights, types };
}

function heightAt(
  { columns, rows, heights, types }: LandGrid,
  metres: ArrayLike<number>,
  column: number,
  row: number,
): number | undefined {
  const at = row * columns + column,
    isInGrid = column >= 0 && column < columns && row >= 0 && row < rows;
  return isInGrid && types[at] !== NO_LAND ? metres[heights[at]] : undefined;
}

/** What the colour of a vertex is multiplied by. `metres` is the Region's table of heights. */
export function gainAt(
  grid: LandGrid,
  metres: ArrayLike<number>,
  column: number,
  row: number,
): number {
  const here = metres[grid.heights[row * grid.columns + column]];
  return FLAT_GAIN + SLOPE_GAIN * reliefOf(
        riseAt(
          heightAt(grid, metres, column - 1, row),
          here,
          heightAt(grid, metres, column + 1, row),
        ),
        riseAt(
          heightAt(grid, metres, column, row + 1),
          here,
          heightAt(grid, metres, column, row - 1),
        ),
      );
}
