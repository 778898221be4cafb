import type { Command } from "commander";
import { tolerate } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import { headingOf } from "../../space/frame.ts";
import { formatLandblock, middleOf } from "../../space/landblocks.ts";
import { formatCoordinates } from "../../space/places.ts";
import type { Landblock } from "../../world/landblock.ts";
import { PLACE_HELP } from "../../world/towns.ts";
import { placeArgument } from "../arguments.ts";
import { datCommand, type DatOptions, openFor } from "../dat_command.ts";
import { print, printJson, warn } from "../output.ts";

function toJson({ landblock, heights, splits, entities }: Landblock): unknown {
  return {
    id: formatLandblock(landblock),
    heights: [...heights],
    splits,
    entities: entities.map(({ kind, sourceId, frame, scale }) => ({
      kind,
      sourceId,
      position: frame.origin,
      rotation: frame.orientation,
      scale,
    })),
  };
}

function describe({ landblock, heights, entities, interior }: Landblock): string[] {
  const middle = middleOf(landblock);
  const name = `Landblock ${formatLandblock(landblock)}`;
  const metres = (value: number): string => value.toFixed(2).padStart(7);
  const range = `${Math.min(...heights).toFixed(2)} to ${Math.max(...heights).toFixed(2)} m`;
  return [
    interior?.isDungeon
      ? `${name}, a dungeon of ${formatCount(interior.cells.length, "cell")}`
      : `${name} at ${formatCoordinates(middle.x, middle.y)}, from ${range} high`,
    ...entities.map(({ kind, sourceId, frame: { origin: { x, y, z }, orientation } }) =>
      `${kind.padEnd(10)} ${formatId(sourceId)} at ${[x, y, z].map(metres).join(" ")}, heading ${
        headingOf(orientation).toFixed(0)
      }`
    ),
  ];
}

export function landblock(): Command {
  return datCommand("landblock", "Print a landblock's heights and what stands on it.")
    .argument("[place]", PLACE_HELP, "A9B4")
    .option("--json", "as JSON, with every height and diagonal")
    .action(async (datdir: string, place: string, options: DatOptions & { json?: boolean }) => {
      const [{ readLandblock }, { readModel }] = await Promise.all([
        import("../../world/landblock.ts"),
        import("../../mesh/model.ts"),
      ]);
      using dats = await openFor(datdir, options);
      const block = readLandblock(dats, placeArgument(dats, place).landblock, warn);
      const models = block.entities.filter(({ kind }) => kind !== "cell");
      for (const id of new Set(models.map(({ sourceId }) => sourceId))) {
        tolerate(warn, () => readModel(dats, id, warn));
      }
      if (options.json) printJson(toJson(block));
      else print(...describe(block));
    });
}
