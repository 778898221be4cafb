import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { objectOf } from "../base/json_fields.ts";
import { LIMITS } from "../base/limits.ts";
import { asGiven, optionalFunction, optionalNumber } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import { LandBlock, terrainRoad, terrainType } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { TerrainType } from "../records/region_terrain.ts";
import {
  BLOCKS_PER_SIDE,
  blockX,
  blockY,
  CELL_SIZE,
  CELLS_PER_SIDE,
  formatLandblock,
  landblockAt,
  landBlockId,
  landblockOf,
} from "../space/landblocks.ts";
import { terrainTexOf } from "../terrain/blend.ts";
import { VERTICES_PER_SIDE } from "../terrain/ground.ts";
import { reliefOf, riseAt } from "../terrain/relief.ts";
import { readImage } from "../texture/read_image.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { rescale } from "./ground_painter.ts";

/** A picture from above, north up. It is transparent where there is nothing. */
export interface MapImage extends RgbaImage {
  /** The x of its left edge, in metres. */
  west: number;
  /** The y of its top edge, in metres. */
  north: number;
  /** The side of a pixel. */
  metresPerPixel: number;
}

/** Options of {@link drawLandMap}. */
export interface LandMapOptions {
  /** Only the land around this landblock. By default, the whole world. */
  landblock?: number;
  /** Rings of landblocks around `landblock`. By default, 4. */
  radius?: number;
  /** Pixels along the longer side. By default there is one for each terrain vertex. */
  size?: number;
  /** Receives each bad landblock, which leaves a hole, and each texture that cannot be read. */
  warn?: Warn;
}

const readOptions = objectOf<LandMapOptions>({
  landblock: asGiven,
  radius: optionalNumber,
  size: optionalNumber,
  warn: optionalFunction,
});

/** The terrain's vertices, in rows from the north. */
interface Grid {
  columns: number;
  rows: number;
  /** Indices into the Region's table. */
  heights: Uint8Array;
  /** Terrain types, with `RoadType` for a road and {@link NO_LAND} for a hole. */
  types: Uint8Array;
}

const NO_LAND = 255;
const FLAT_GAIN = 0.9625;
const SLOPE_GAIN = 0.4725;

/** The mean colour of a terrain type's texture, or failing that the one that the Region names. */
function colorOf(
  source: RecordSource,
  { terrainInfo }: Region,
  type: number,
  warn: Warn,
): number[] {
  const texture = terrainTexOf(terrainInfo.landSurfaces.texMerge, type);
  const pixels = texture && tolerate(warn, () => readImage(source, texture.textureId))?.pixels;
  if (!pixels) {
    const { red = 255, green = 255, blue = 255 } = terrainInfo.terrainTypes[type]?.terrainColor ??
      {};
    return [red, green, blue];
  }
  return [0, 1, 2].map((channel) => {
    let sum = 0;
    for (let at = channel; at < pixels.length; at += 4) sum += pixels[at];
    return 4 * sum / pixels.length;
  });
}

function readGrid(
  source: RecordSource,
  [west, east]: number[],
  [south, north]: number[],
  warn: Warn,
): Grid {
  const columns = CELLS_PER_SIDE * (east - west + 1) + 1;
  const rows = CELLS_PER_SIDE * (north - south + 1) + 1;
  const heights = new Uint8Array(columns * rows);
  const types = new Uint8Array(columns * rows).fill(NO_LAND);
  for (let x = west; x <= east; x++) {
    for (let y = south; y <= north; y++) {
      const id = landBlockId(landblockAt(x, y));
      const block = tolerate(warn, () => source.has(LandBlock, id) && source.get(LandBlock, id));
      if (!block) continue;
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

function shade(
  { columns, rows, heights, types }: Grid,
  metres: ArrayLike<number>,
  colorOfType: (type: number) => number[],
): RgbaImage {
  const pixels = new Uint8Array(4 * columns * rows);
  const colors: number[][] = [];
  const heightAt = (at: number, isInGrid: boolean): number | undefined =>
    isInGrid && types[at] !== NO_LAND ? metres[heights[at]] : undefined;
  const rise = (at: number, step: number, hasBefore: boolean, hasAfter: boolean): number =>
    riseAt(heightAt(at - step, hasBefore), metres[heights[at]], heightAt(at + step, hasAfter));
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      if (types[at] === NO_LAND) continue;
      const color = colors[types[at]] ??= colorOfType(types[at]);
      const gain = FLAT_GAIN + SLOPE_GAIN * reliefOf(
            rise(at, 1, column > 0, column < columns - 1),
            rise(at, -columns, row < rows - 1, row > 0),
          );
      for (let channel = 0; channel < 3; channel++) {
        pixels[4 * at + channel] = Math.min(255, color[channel] * gain);
      }
      pixels[4 * at + 3] = 255;
    }
  }
  return { width: columns, height: rows, pixels };
}

/**
 * The land from above, in the mean colours of its textures and lit from the north-west. The whole
 * world is 2,041 pixels square. `west` and `north` count from the world's south-west corner. Throws
 * a `DatError` if the Region is missing, or if there is no land to show.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { drawLandMap, toPng } from "@acdat/acdat/export";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * await Deno.writeFile("dereth.png", toPng(drawLandMap(dats)));
 * ```
 */
export function drawLandMap(
  source: RecordSource,
  options: LandMapOptions = {},
): MapImage {
  const { landblock, radius, size, warn = () => {} } = readOptions(options, "options");
  if (radius !== undefined && landblock === undefined) {
    throw new DatError("invalid", "a radius needs a landblock to be around");
  }
  if (size !== undefined) checkWhole("size", size, 1, LIMITS.imageSide);
  const centre = landblockOf(landblock ?? 0);
  const reach = landblock === undefined
    ? BLOCKS_PER_SIDE
    : checkWhole("radius", radius ?? 4, 0, BLOCKS_PER_SIDE);
  const [xs, ys] = [blockX(centre), blockY(centre)]
    .map((at) => [Math.max(0, at - reach), Math.min(BLOCKS_PER_SIDE - 1, at + reach)]);
  const region = source.get(Region, REGION_ID);
  const grid = readGrid(source, xs, ys, warn);
  if (grid.types.every((type) => type === NO_LAND)) {
    const where = landblock === undefined ? "in these dats" : `around ${formatLandblock(centre)}`;
    throw new DatError("missing", `there is no land ${where}`);
  }
  const image = shade(
    grid,
    region.landDefs.landHeightTable,
    (type) => colorOf(source, region, type, warn),
  );
  const zoom = size ? size / Math.max(grid.columns, grid.rows) : 1;
  const zoomed = (pixels: number): number => Math.max(1, Math.round(pixels * zoom));
  return {
    ...zoom === 1 ? image : rescale(image, zoomed(grid.columns), zoomed(grid.rows)),
    // A vertex lies in the middle of its pixel.
    west: CELL_SIZE * (CELLS_PER_SIDE * xs[0] - 0.5),
    north: CELL_SIZE * (CELLS_PER_SIDE * (ys[1] + 1) + 0.5),
    metresPerPixel: CELL_SIZE / zoom,
  };
}
