import { Command } from "commander";
import { formatCount } from "../../base/format_count.ts";
import type { Content } from "../../content/content.ts";
import { DataId, Float, Int, PositionType } from "../../content/property_numbers.ts";
import type { Instance, Weenie } from "../../content/weenie.ts";
import type { Position } from "../../space/places.ts";
import { several, UsageError, userPath } from "../arguments.ts";
import { CONTENT_VARIABLE, contentFor } from "../content_options.ts";
import { print, write, writeJson } from "../output.ts";

const HELP = `
A path is a release's .sql or .sql.zip, a checkout of ACE's world database, a server's Content folder,
or a single SQL or JSON file. Later paths are applied over earlier ones. Without a path it takes
${CONTENT_VARIABLE}.`;

/** The shortest decimal that is the same 32-bit float, which is the one that was typed. */
function asTyped(float: number): number {
  for (let digits = 6; digits < 9 && !Number.isInteger(float); digits++) {
    const short = Number(float.toPrecision(digits));
    if (Math.fround(short) === float) return short;
  }
  return float;
}

function positionFields({ cellId, frame: { origin, orientation: turn } }: Position): object {
  return {
    cell: cellId,
    position: [origin.x, origin.y, origin.z].map(asTyped),
    rotation: [turn.w, turn.x, turn.y, turn.z].map(asTyped),
  };
}

function weenieFields(weenie: Weenie): object {
  const { wcid, className, name, type, dataIds, ints, floats, positions } = weenie;
  const destination = positions.get(PositionType.Destination);
  return {
    wcid,
    className: className || undefined,
    name,
    type,
    setup: dataIds.get(DataId.Setup),
    motionTable: dataIds.get(DataId.MotionTable),
    icon: dataIds.get(DataId.Icon),
    clothingBase: dataIds.get(DataId.ClothingBase),
    paletteTemplate: ints.get(Int.PaletteTemplate),
    shade: floats.get(Float.Shade),
    scale: floats.get(Float.DefaultScale),
    destination: destination && positionFields(destination),
  };
}

/** In order of guid, which is nearly but not quite that of the landblocks. */
function* instanceFields(content: Content): Generator<object> {
  const landblocks = content.landblocks(), keys = new Float64Array(content.counts.instances);
  let count = 0;
  for (const landblock of landblocks) {
    for (const { guid } of content.landblock(landblock).instances) {
      keys[count++] = guid * 2 ** 16 + landblock;
    }
  }
  const waiting = new Map<number, Instance[]>();
  for (const key of keys.sort()) {
    const landblock = key % 2 ** 16;
    const rest = waiting.get(landblock) ?? content.landblock(landblock).instances.reverse();
    const { guid, wcid, position, isLinkChild } = rest.pop()!;
    waiting.set(landblock, rest);
    yield { guid, wcid, ...positionFields(position), isLinkChild };
  }
}

/** One object, with a line for each item, which is never all in memory. */
function printLists(content: Content): void {
  const landblocks = (): IteratorObject<number> => content.landblocks().values();
  const lists: Record<string, Iterable<object>> = {
    weenies: content.weenies().values().map(({ wcid }) => weenieFields(content.weenie(wcid)!)),
    instances: instanceFields(content),
    links: landblocks().flatMap((landblock) => content.landblock(landblock).links),
    encounters: landblocks().flatMap((landblock) =>
      content.landblock(landblock).encounters.map((encounter) => ({ landblock, ...encounter }))
    ),
    pointsOfInterest: content.pointsOfInterest(),
  };
  Object.entries(lists).forEach(([name, items], index) => {
    write(`${index === 0 ? "{" : "],\n"}"${name}":[\n`);
    let last: string | undefined;
    for (const item of items) {
      if (last) writeJson(`${last},`);
      last = JSON.stringify(item);
    }
    if (last) writeJson(last);
  });
  write("]}\n");
}

function printCounts({ counts }: Content): void {
  const { weenies, instances, landblocks, links, encounters, pointsOfInterest: points } = counts;
  print(
    formatCount(weenies, "weenie"),
    `${formatCount(instances, "instance")} in ${formatCount(landblocks, "landblock")}`,
    formatCount(links, "link"),
    formatCount(encounters, "encounter"),
    `${formatCount(points, "point")} of interest`,
  );
}

export function content(): Command {
  return new Command("content")
    .description("Count a server's weenies and instances, or list them. It needs no dats.")
    .argument("[paths...]", "SQL or JSON files, zips or folders", several(userPath))
    .option("--content <path>", "the same as a path, applied ahead of those", several(userPath))
    .option("--json", "list the weenies, instances, links and encounters")
    .addHelpText("after", HELP)
    .action(async (paths: string[], options: { content?: string[]; json?: boolean }) => {
      const given = [...options.content ?? [], ...paths];
      const content = await contentFor({ content: given.length > 0 ? given : undefined });
      if (!content) {
        throw new UsageError(`Give the path of some content, or set ${CONTENT_VARIABLE}.`);
      }
      (options.json ? printLists : printCounts)(content);
    });
}
