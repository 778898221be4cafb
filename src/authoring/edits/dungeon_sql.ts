// The server's part of a copied dungeon, in the form of ACE's own files.

import { DatError, type Warn } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Content } from "../../content/content.ts";
import { destinationOf } from "../../content/positions.ts";
import { cellId, formatLandblock } from "../../space/landblocks.ts";
import type { DungeonCopy } from "./dungeons.ts";

const [FIRST_GUID, GUIDS_PER_LANDBLOCK] = [0x70000000, 0x1000];

const INSTANCE_COLUMNS = [
  "guid",
  "weenie_Class_Id",
  "obj_Cell_Id",
  "origin_X",
  "origin_Y",
  "origin_Z",
  "angles_W",
  "angles_X",
  "angles_Y",
  "angles_Z",
  "is_Link_Child",
];

function insert(table: string, columns: string[], rows: unknown[][]): string[] {
  const names = columns.map((name) => `\`${name}\``).join(", "),
    values = rows.map((row) => `(${row.join(", ")})`);
  return rows.length > 0
    ? [`INSERT INTO \`${table}\` (${names})\nVALUES ${values.join("\n     , ")};\n`]
    : [];
}

/** The shortest decimal that is stored as the same 32-bit float. */
function shortFloat(value: number): number {
  const digits = [6, 7, 8].find((digits) =>
    Math.fround(Number(value.toPrecision(digits))) === value
  );
  return Number(value.toPrecision(digits ?? 9));
}

/**
 * SQL that gives the copy of a dungeon the original's doors, portals and monsters, with their links.
 * It holds only numbers, deletes nothing but its own rows, and can be run again.
 */
export function dungeonSql(
  content: Content,
  { from, to, cells }: DungeonCopy,
  { warn }: { warn?: Warn } = {},
): string {
  const { instances, links } = content.landblock(from),
    first = FIRST_GUID + GUIDS_PER_LANDBLOCK * to;
  const taken = new Set(content.landblock(to).instances.map(({ guid }) => guid));
  const free = Array.from({ length: GUIDS_PER_LANDBLOCK }, (_, at) => first + at).filter((guid) =>
    !taken.has(guid)
  );
  const copied = instances.filter(({ position }) => cells.has(position.cellId & 0xFFFF));
  if (copied.length > free.length) {
    throw new DatError(
      "limit",
      `landblock ${formatLandblock(to)} has too few free guids for ${copied.length} instances`,
    );
  }
  for (const wcid of new Set(copied.map(({ wcid }) => wcid))) {
    const weenie = content.weenie(wcid);
    const targets = weenie
      ? [destinationOf(weenie), ...weenie.generatorRows.map(({ position }) => position)]
      : [];
    if (!targets.some((target) => target && target.cellId >>> 16 === from && target.cellId > 0)) {
      continue;
    }
    const reason = `weenie ${wcid} ${
      JSON.stringify(weenie!.name)
    } still leads to, or spawns in, the original; give the copy a weenie of its own`;
    warn?.(new DatError("invalid", reason));
  }
  const guids = new Map(copied.map(({ guid }, at) => [guid, formatId(free[at])]));
  const rows = copied.map(({ guid, wcid, position, isLinkChild }) => {
    const { origin: { x, y, z }, orientation: q } = position.frame,
      cell = formatId(cellId(to, cells.get(position.cellId & 0xFFFF)!));
    return [
      guids.get(guid),
      wcid,
      cell,
      ...[x, y, z, q.w, q.x, q.y, q.z].map(shortFloat),
      isLinkChild ? "True" : "False",
    ];
  });
  const pairs = links.map(({ parent, child }) => [guids.get(parent), guids.get(child)]).filter((
    pair,
  ) => pair.every(Boolean));
  return [
    `/* The instances of landblock ${formatLandblock(from)}, copied to ${
      formatLandblock(to)
    }. */\n`,
    ...Array.from(
      guids.values(),
      (guid) => `DELETE FROM \`landblock_instance\` WHERE \`guid\` = ${guid};`,
    ),
    "",
    ...insert("landblock_instance", INSTANCE_COLUMNS, rows),
    ...insert("landblock_instance_link", ["parent_GUID", "child_GUID"], pairs),
  ].join("\n");
}
