import type { Command } from "commander";
import { tolerate } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import type { PlacedWeenie } from "../../content/look/population.ts";
import { dungeonIn } from "../../content/names.ts";
import { type Frame, headingOf, turnTo } from "../../space/frame.ts";
import { formatLandblock, middleOf } from "../../space/landblocks.ts";
import {
  formatCoordinates,
  formatLoc,
  outdoorPosition,
  type Place,
  placeAt,
  worldPointOf,
} from "../../space/places.ts";
import { groundAt, readGround } from "../../terrain/ground.ts";
import type { Dats } from "../../dat/dats.ts";
import { readRegion } from "../../landblock/region.ts";
import type { Landblock } from "../../landblock/landblock.ts";
import { PLACE_HELP } from "../../landblock/towns.ts";
import { placeArgument } from "../arguments.ts";
import { contentFor } from "../content_options.ts";
import { datCommand, type DatOptions, openFor } from "../dat_command.ts";
import { print, printJson, warn } from "../output.ts";

interface LandblockOptions extends DatOptions {
  json?: boolean;
  hidden?: boolean;
}

function weenieFields(weenie: PlacedWeenie): unknown {
  const { wcid, guid, name, look, position: { cellId, frame }, visibility, destination } = weenie;
  return {
    kind: "weenie",
    sourceId: look.sourceId,
    position: frame.origin,
    rotation: frame.orientation,
    scale: look.scale,
    ...{ wcid, guid, name, cell: cellId, generator: weenie.generator },
    hidden: visibility !== "shown" || undefined,
    destination: destination && formatLoc(destination),
  };
}

/** The ground at the point that was asked for. */
interface Spot {
  coordinates: string;
  height: number;
  loc: string;
}

/** A /loc's point can lie in another landblock, whose ground then counts. A dungeon has none. */
function spotAt(dats: Dats, block: Landblock, place: Place): Spot | undefined {
  const { x, y } = worldPointOf(place), under = placeAt(x, y);
  if (!place.point || !under || block.interior?.isDungeon) return undefined;
  const ground = readGround(dats, readRegion(dats, warn), under.landblock);
  if (!ground) return undefined;
  const origin = { ...under.point, z: groundAt(ground, under.point.x, under.point.y).z };
  const frame = { origin, orientation: place.orientation ?? turnTo(0) };
  const loc = formatLoc(outdoorPosition(under.landblock, frame));
  return { coordinates: formatCoordinates(x, y), height: origin.z, loc };
}

function toJson(block: Landblock, weenies: PlacedWeenie[], name?: string, spot?: Spot): unknown {
  const { landblock, heights, splits, entities } = block;
  return {
    id: formatLandblock(landblock),
    name,
    ground: spot,
    heights: [...heights],
    splits,
    entities: [
      ...entities.map(({ kind, sourceId, frame, scale }) => ({
        kind,
        sourceId,
        position: frame.origin,
        rotation: frame.orientation,
        scale,
      })),
      ...weenies.map(weenieFields),
    ],
  };
}

function lineOf(kind: string, id: number, { origin: { x, y, z }, orientation }: Frame): string {
  const point = [x, y, z].map((metres) => metres.toFixed(2).padStart(7)).join(" ");
  return `${kind.padEnd(10)} ${formatId(id)} at ${point}, heading ${
    headingOf(orientation).toFixed(0)
  }`;
}

function describe(
  block: Landblock,
  weenies: PlacedWeenie[],
  dungeon?: string,
  spot?: Spot,
): string[] {
  const { landblock, heights, entities, interior } = block, middle = middleOf(landblock);
  const name = `Landblock ${formatLandblock(landblock)}${
    dungeon ? `, ${JSON.stringify(dungeon)}` : ""
  }`;
  const range = `${Math.min(...heights).toFixed(2)} to ${Math.max(...heights).toFixed(2)} m`;
  return [
    interior?.isDungeon
      ? `${name}, a dungeon of ${formatCount(interior.cells.length, "cell")}`
      : `${name} at ${formatCoordinates(middle.x, middle.y)}, from ${range} high`,
    ...spot
      ? [`At ${spot.coordinates} the ground is ${spot.height.toFixed(2)} m high: ${spot.loc}`]
      : [],
    ...entities.map(({ kind, sourceId, frame }) => lineOf(kind, sourceId, frame)),
    ...weenies.map(({ wcid, name, look, position, visibility }) =>
      `${lineOf("weenie", look.sourceId, position.frame)}: ${wcid} ${JSON.stringify(name)}` +
      (visibility === "shown" ? "" : " (hidden)")
    ),
  ];
}

export function landblock(): Command {
  return datCommand(
    "landblock",
    "Print a landblock's heights, the ground at a point, and what stands there.",
  )
    .argument("[place]", PLACE_HELP, "A9B4")
    .option("--json", "as JSON, with every height and diagonal")
    .option("--hidden", "also the weenies that players do not see, such as generators")
    .action(async (datdir: string, place: string, options: LandblockOptions) => {
      const [{ readLandblock }, { readModel }, { populate }] = await Promise.all([
        import("../../landblock/landblock.ts"),
        import("../../mesh/model.ts"),
        import("../../content/look/population.ts"),
      ]);
      using dats = await openFor(datdir, options);
      const content = await contentFor(options), { hidden } = options;
      const at = placeArgument(dats, place, content), { landblock } = at;
      const block = readLandblock(dats, landblock, warn);
      const models = block.entities.filter(({ kind }) => kind !== "cell");
      for (const id of new Set(models.map(({ sourceId }) => sourceId))) {
        tolerate(warn, () => readModel(dats, id, warn));
      }
      const weenies = content ? populate(dats, content, landblock, { hidden, warn }) : [];
      const name = content && block.interior?.isDungeon
        ? dungeonIn(content, landblock)?.name
        : undefined;
      const spot = spotAt(dats, block, at);
      if (options.json) printJson(toJson(block, weenies, name, spot));
      else for (const line of describe(block, weenies, name, spot)) print(line);
    });
}
