import { ignore, tolerate, type Warn } from "../base/errors.ts";
import { objectOf } from "../base/json_fields.ts";
import { LIMITS } from "../base/limits.ts";
import { asGiven, optionalFunction, optionalNumber } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import type { RecordSource } from "../records/record_type.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { CELL_SIZE, CELLS_PER_SIDE } from "../space/landblocks.ts";
import { terrainTexOf } from "../terrain/blend.ts";
import { readImage } from "../texture/read_image.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { rescale } from "./ground_painter.ts";
import { areaAround, gainAt, type LandGrid, NO_LAND, noLand, readGrid } from "./land_grid.ts";
import { landMarks, type MapMark, MARK_FIELDS, type MarkOptions } from "./map_marks.ts";
import { paintMarks } from "./mark_painter.ts";

/** A picture from above, north up. It is transparent where there is nothing. */
export interface MapImage extends RgbaImage {
  /** The x of its left edge, in metres. */
  west: number;
  /** The y of its top edge, in metres. */
  north: number;
  /** The side of a pixel. */
  metresPerPixel: number;
  /** What is marked on it. */
  marks: MapMark[];
}

/** Options of {@link drawLandMap}. */
export interface LandMapOptions extends MarkOptions {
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
  ...MARK_FIELDS,
  landblock: asGiven,
  radius: optionalNumber,
  size: optionalNumber,
  warn: optionalFunction,
});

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

function shade(
  grid: LandGrid,
  metres: ArrayLike<number>,
  colorOfType: (type: number) => number[],
): RgbaImage {
  const { columns, rows, types } = grid, pixels = new Uint8Array(4 * columns * rows);
  const colors: number[][] = [];
  for (let row = 0, at = 0; row < rows; row++) {
    for (let column = 0; column < columns; column++, at++) {
      if (types[at] === NO_LAND) continue;
      const color = colors[types[at]] ??= colorOfType(types[at]);
      const gain = gainAt(grid, metres, column, row);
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
  const { landblock, radius, size, warn = ignore, ...marking } = readOptions(options, "options");
  if (size !== undefined) checkWhole("size", size, 1, LIMITS.imageSide);
  const area = areaAround(landblock, radius), region = source.get(Region, REGION_ID);
  const grid = readGrid(source, area, warn);
  if (grid.types.every((type) => type === NO_LAND)) throw noLand(landblock);
  const image = shade(
    grid,
    region.landDefs.landHeightTable,
    (type) => colorOf(source, region, type, warn),
  );
  const zoom = size ? size / Math.max(grid.columns, grid.rows) : 1;
  const zoomed = (pixels: number): number => Math.max(1, Math.round(pixels * zoom));
  const map = {
    ...zoom === 1 ? image : rescale(image, zoomed(grid.columns), zoomed(grid.rows)),
    // A vertex lies in the middle of its pixel.
    west: CELL_SIZE * (CELLS_PER_SIDE * area.west - 0.5),
    north: CELL_SIZE * (CELLS_PER_SIDE * (area.north + 1) + 0.5),
    metresPerPixel: CELL_SIZE / zoom,
  };
  const marks = marking.content || marking.marks ? landMarks(source, area, marking, warn) : [];
  paintMarks(map, marks);
  return { ...map, marks };
}
