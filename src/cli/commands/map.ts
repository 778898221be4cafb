import { type Command, Option } from "commander";
import { DatError } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { LIMITS } from "../../base/limits.ts";
import type { Content } from "../../content/content.ts";
import type { Dats } from "../../dat/dats.ts";
import type { MapImage } from "../../export/land_map.ts";
import type { MapMark } from "../../export/map_marks.ts";
import { MARK_KINDS, MARK_STYLES, type MarkKind } from "../../landblock/mark_kinds.ts";
import { PLACE_HELP } from "../../landblock/towns.ts";
import { writeFile } from "../../platform/atomic_files.ts";
import { extensionOf, joinPath } from "../../platform/files.ts";
import { BLOCKS_PER_SIDE } from "../../space/landblocks.ts";
import { FIRST_INDOOR_CELL, type Place } from "../../space/places.ts";
import { DEEPEST_ZOOM } from "../../wiki/tiles/tile_grid.ts";
import {
  numberWithin,
  oneOf,
  placeArgument,
  several,
  UsageError,
  userPath,
  wholeNumber,
} from "../arguments.ts";
import { CONTENT_VARIABLE, contentFor } from "../content_options.ts";
import { datCommand, type DatOptions, openFor } from "../dat_command.ts";
import { exitingOnInterrupt } from "../interrupts.ts";
import { note, print, progressBar, warn } from "../output.ts";

interface MapOptions extends DatOptions {
  output: string;
  size?: number;
  radius?: number;
  plan?: boolean;
  below?: number;
  mark?: MarkKind[];
  tiles?: boolean;
  zoom?: number;
  force?: boolean;
}

/** What the arguments come to, once the dats are open. */
interface Subject {
  dats: Dats;
  content: Content | undefined;
  place: Place | undefined;
}

const rounded = (metres: number): number => Number(metres.toFixed(4));

const asksForPlan = ({ plan, below, output }: MapOptions): boolean =>
  plan || below !== undefined || extensionOf(output) === "svg";

function checkUsage(place: string | undefined, options: MapOptions): void {
  const { output, tiles, zoom, force, radius } = options, isPicture = /\.(png|svg)$/i.test(output);
  if (tiles && isPicture) {
    throw new UsageError("--tiles writes a folder, so give -o the name of one.");
  }
  if (!tiles && !isPicture) {
    throw new UsageError("The output's name must end in .png or .svg, unless it is for --tiles.");
  }
  if (!tiles && (zoom !== undefined || force)) {
    throw new UsageError("--zoom and --force need --tiles.");
  }
  if (place === undefined && (asksForPlan(options) || radius !== undefined)) {
    throw new UsageError(
      "--radius, --plan and --below need a place, and so does an SVG, which is a floor plan.",
    );
  }
  if (asksForPlan(options) && radius !== undefined) {
    throw new UsageError("A floor plan is of one landblock, so it takes no --radius.");
  }
}

async function isIndoors(dats: Dats, { landblock, cell = 0 }: Place): Promise<boolean> {
  if (cell >= FIRST_INDOOR_CELL) return true;
  const { isDungeon } = await import("../../landblock/info.ts");
  return isDungeon(dats, landblock);
}

function countsOf(marks: MapMark[], hasLegend: boolean): string[] {
  return Array.from(
    Map.groupBy(marks.toReversed(), ({ kind }) => kind),
    ([kind, { length }]) =>
      formatCount(length, kind.slice(0, -1)) + (hasLegend ? "" : ` (${MARK_STYLES[kind].look})`),
  );
}

function floorsOf(plan: { lowest: number; highest: number }): string {
  const [lowest, highest] = [plan.lowest, plan.highest].map((z) => Number(z.toFixed(1)));
  return `floors ${
    lowest === highest ? `at ${lowest} m` : `from ${lowest} m (blue) to ${highest} m (sand)`
  }`;
}

/** The bytes of the file, what it shows, and more to say of it. */
async function draw(
  { dats, content, place }: Subject,
  options: MapOptions,
): Promise<[Uint8Array, Omit<MapImage, "pixels">, ...string[]]> {
  const { size, radius, below, output } = options,
    shared = { size, content, marks: options.mark, warn };
  if (extensionOf(output) === "svg") {
    const { drawFloorPlanSvg } = await import("../../export/plan_svg.ts");
    const plan = drawFloorPlanSvg(dats, place!.landblock, { ...shared, below });
    const said = [
      floorsOf(plan),
      formatCount(plan.levels.length, "level"),
      ...countsOf(plan.marks, true),
    ];
    return [new TextEncoder().encode(plan.svg), plan, ...said];
  }
  const { toPng } = await import("../../export/png.ts");
  if (place && radius === undefined && (asksForPlan(options) || await isIndoors(dats, place))) {
    const { drawFloorPlan } = await import("../../export/floor_plan.ts");
    const plan = drawFloorPlan(dats, place.landblock, { ...shared, below });
    return [toPng(plan), plan, floorsOf(plan), ...countsOf(plan.marks, false)];
  }
  const { drawLandMap } = await import("../../export/land_map.ts");
  const map = drawLandMap(dats, { ...shared, landblock: place?.landblock, radius });
  return [toPng(map), map, ...countsOf(map.marks, false)];
}

async function writePicture(subject: Subject, options: MapOptions): Promise<void> {
  const [bytes, image, ...legend] = await draw(subject, options);
  writeFile(options.output, bytes);
  print([
    `${options.output}: ${image.width}x${image.height}`,
    `${rounded(image.metresPerPixel)} m a pixel`,
    `top left at x ${rounded(image.west)} y ${rounded(image.north)}`,
    ...legend,
  ].join(", "));
}

async function writeTiles({ dats, content, place }: Subject, options: MapOptions): Promise<void> {
  const { writeMapTiles } = await import("../../wiki/tiles/map_tiles.ts");
  const { output, radius, force, mark } = options, start = performance.now();
  const { isDungeon } = await import("../../landblock/info.ts");
  if (place && radius === undefined && isDungeon(dats, place.landblock)) {
    throw new UsageError(
      "Tiles show land, and this is a dungeon. For its floor plan, give -o plan.svg.",
    );
  }
  const { drawn, bytes, reused, zoom, noGpu, marks, kept } = await exitingOnInterrupt(() =>
    writeMapTiles(dats, output, {
      ...{
        landblock: place?.landblock,
        radius,
        zoom: options.zoom,
        force,
        content,
        marks: mark,
        warn,
      },
      onProgress: progressBar("tiles"),
    })
  );
  const seconds = ((performance.now() - start) / 1000).toFixed(1);
  print([
    `${joinPath(output, "index.html")}: levels 0 to ${zoom}`,
    `${formatCount(drawn, "tile")} of ${formatCount(bytes, "byte")} in ${seconds} s`,
    ...reused > 0 ? [`${formatCount(reused)} from before`] : [],
    ...countsOf(marks, true),
  ].join(", "));
  if (noGpu) {
    note(`warning: the tiles stop at level ${zoom}, without buildings and trees: ${noGpu}`);
  }
  for (const file of kept) note(`error: ${file}: it was edited, and is kept`);
  if (kept.length === 0) return;
  throw new DatError(
    "invalid",
    `${formatCount(kept.length, "file")} kept; --force replaces what was edited`,
  );
}

export function map(): Command {
  return datCommand(
    "map",
    "Draw the world from above, as a picture or as tiles, or a dungeon's floor plan.",
  )
    .argument("[place]", `${PLACE_HELP}; by default, the whole world`)
    .requiredOption(
      "-o, --output <path>",
      "a .png file, a .svg file for a floor plan, or the folder of --tiles",
      userPath,
    )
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
    .option(
      "--mark <kinds>",
      `of the content, mark only these: ${MARK_KINDS.toReversed().join(", ")}`,
      several((text) => text.split(",").map(oneOf(MARK_KINDS))),
    )
    .addOption(
      new Option("--tiles", "z/x/y tiles and a page that shows them; run it again to resume")
        .conflicts(["size", "plan", "below"]),
    )
    .option(
      "--zoom <level>",
      "the deepest level of tiles (default: 7 to 10, by the area)",
      wholeNumber(0, DEEPEST_ZOOM),
    )
    .option("--force", "delete tiles that are of other dats, and replace an edited page")
    .action(async (datdir: string, text: string | undefined, options: MapOptions) => {
      checkUsage(text, options);
      using dats = await openFor(datdir, options);
      const content = await contentFor(options);
      if (!content && options.mark?.some((kind) => kind !== "towns")) {
        throw new UsageError(`All marks but towns need --content, or ${CONTENT_VARIABLE}.`);
      }
      const place = text === undefined ? undefined : placeArgument(dats, text, content);
      await (options.tiles ? writeTiles : writePicture)({ dats, content, place }, options);
    });
}
