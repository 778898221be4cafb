import type { Command } from "commander";
import { LIMITS } from "../../base/limits.ts";
import type { Dats } from "../../dat/dats.ts";
import type { MapImage } from "../../export/land_map.ts";
import { writeFile } from "../../platform/atomic_files.ts";
import { BLOCKS_PER_SIDE } from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL, type Place } from "../../space/places.ts";
import { PLACE_HELP } from "../../landblock/towns.ts";
import { numberWithin, outputFile, UsageError, wholeNumber } from "../arguments.ts";
import { placeFor } from "../content_options.ts";
import { datCommand, type DatOptions, openFor } from "../dat_command.ts";
import { print, warn } from "../output.ts";

interface MapOptions extends DatOptions {
  output: string;
  size?: number;
  radius?: number;
  plan?: boolean;
  below?: number;
}

const rounded = (metres: number): number => Number(metres.toFixed(4));

async function isIndoors(dats: Dats, { landblock, cell = 0 }: Place): Promise<boolean> {
  if (cell >= FIRST_INDOOR_CELL) return true;
  const { isDungeon } = await import("../../landblock/info.ts");
  return isDungeon(dats, landblock);
}

async function draw(
  dats: Dats,
  place: Place | undefined,
  options: MapOptions,
): Promise<[MapImage, ...string[]]> {
  const { size, radius, below } = options;
  const asksForPlan = options.plan || below !== undefined;
  if (!place && (asksForPlan || radius !== undefined)) {
    throw new UsageError("--radius, --plan and --below need a place.");
  }
  if (asksForPlan && radius !== undefined) {
    throw new UsageError("A floor plan is of one landblock, so it takes no --radius.");
  }
  if (place && radius === undefined && (asksForPlan || await isIndoors(dats, place))) {
    const { drawFloorPlan } = await import("../../export/floor_plan.ts");
    const plan = drawFloorPlan(dats, place.landblock, { size, below, warn });
    const [lowest, highest] = [plan.lowest, plan.highest].map((z) => Number(z.toFixed(1)));
    const span = `from ${lowest} m (blue) to ${highest} m (sand)`;
    return [plan, `floors ${lowest === highest ? `at ${lowest} m` : span}`];
  }
  const { drawLandMap } = await import("../../export/land_map.ts");
  return [drawLandMap(dats, { landblock: place?.landblock, radius, size, warn })];
}

export function map(): Command {
  return datCommand("map", "Draw the world from above, or a dungeon's floor plan, with no GPU.")
    .argument("[place]", `${PLACE_HELP}; by default, the whole world`)
    .requiredOption("-o, --output <file.png>", "the file to write", outputFile(".png"))
    .option("--size <pixels>", "along the longer side", wholeNumber(1, LIMITS.imageSide))
    .option(
      "--radius <n>",
      "rings of landblocks around the place (default: 4)",
      wholeNumber(0, BLOCKS_PER_SIDE),
    )
    .option("--plan", "a floor plan even if the place is outdoors, as of a town's rooms")
    .option(
      "--below <metres>",
      "a floor plan without the floors above this height",
      numberWithin(-1e4, 1e4),
    )
    .action(async (datdir: string, place: string | undefined, options: MapOptions) => {
      const { toPng } = await import("../../export/png.ts");
      using dats = await openFor(datdir, options);
      const [image, ...legend] = await draw(
        dats,
        place === undefined ? undefined : await placeFor(dats, place, options),
        options,
      );
      writeFile(options.output, toPng(image));
      print([
        `${options.output}: ${image.width}x${image.height}`,
        `${rounded(image.metresPerPixel)} m a pixel`,
        `top left at x ${rounded(image.west)} y ${rounded(image.north)}`,
        ...legend,
      ].join(", "));
    });
}
