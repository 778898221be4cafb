import type { Command } from "commander";
import { tolerate } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import type { PlacedWeenie } from "../../content/look/population.ts";
import { dungeonIn } from "../../content/names.ts";
import { type Frame, headingOf } from "../../space/frame.ts";
import { formatLandblock, middleOf } from "../../space/landblocks.ts";
import { formatCoordinates, formatLoc } from "../../space/places.ts";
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

function toJson(block: Landblock, weenies: PlacedWeenie[], name?: string): unknown {
  const { landblock, heights, splits, entities } = block;
  return {
    id: formatLandblock(landblock),
    name,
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

function describe(block: Landblock, weenies: PlacedWeenie[], dungeon?: string): string[] {
  const { landblock, heights, entities, interior } = block, middle = middleOf(landblock);
  const name = `Landblock ${formatLandblock(landblock)}${
    dungeon ? `, ${JSON.stringify(dungeon)}` : ""
  }`;
  const range = `${Math.min(...heights).toFixed(2)} to ${Math.max(...heights).toFixed(2)} m`;
  return [
    interior?.isDungeon
      ? `${name}, a dungeon of ${formatCount(interior.cells.length, "cell")}`
      : `${name} at ${formatCoordinates(middle.x, middle.y)}, from ${range} high`,
    ...entities.map(({ kind, sourceId, frame }) => lineOf(kind, sourceId, frame)),
    ...weenies.map(({ wcid, name, look, position, visibility }) =>
      `${lineOf("weenie", look.sourceId, position.frame)}: ${wcid} ${JSON.stringify(name)}` +
      (visibility === "shown" ? "" : " (hidden)")
    ),
  ];
}

export function landblock(): Command {
  return datCommand("landblock", "Print a landblock's heights and what stands on it.")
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
      const { landblock } = placeArgument(dats, place, content);
      const block = readLandblock(dats, landblock, warn);
      const models = block.entities.filter(({ kind }) => kind !== "cell");
      for (const id of new Set(models.map(({ sourceId }) => sourceId))) {
        tolerate(warn, () => readModel(dats, id, warn));
      }
      const weenies = content ? populate(dats, content, landblock, { hidden, warn }) : [];
      const name = content && block.interior?.isDungeon
        ? dungeonIn(content, landblock)?.name
        : undefined;
      if (options.json) printJson(toJson(block, weenies, name));
      else for (const line of describe(block, weenies, name)) print(line);
    });
}
