// Finds what a map marks: towns, and the weenies that the viewer would show there.

import { ignore, tolerate, type Warn } from "../base/errors.ts";
import { foldText } from "../base/fold_text.ts";
import { listOf, optional, type Read, refuse } from "../base/json_fields.ts";
import type { Content } from "../content/content.ts";
import { CREATURE_TYPES } from "../content/look/look.ts";
import { type PlacedWeenie, populate } from "../content/look/population.ts";
import { findPlaces } from "../content/names.ts";
import { optionalContent } from "../content/option.ts";
import { isIndoors } from "../content/positions.ts";
import { WeenieType } from "../content/property_numbers.ts";
import { usersIn } from "../content/scans.ts";
import { townsIn } from "../landblock/towns.ts";
import { Whereabouts } from "../landblock/whereabouts.ts";
import type { RecordSource } from "../records/record_type.ts";
import { turnTo } from "../space/frame.ts";
import { cellId } from "../space/landblocks.ts";
import { type Place, placeOf, type Position, worldPointOf } from "../space/places.ts";
import { type Area, isInArea } from "./land_grid.ts";
import { MARK_KINDS, type MarkKind } from "../landblock/mark_kinds.ts";

/** Something that is marked on a map. */
export interface MapMark {
  /** What it is one of. */
  kind: MarkKind;
  /** Text from the dats or the content. */
  name: string;
  /** Metres east, counted as the map's `west` is. */
  x: number;
  /** Metres north, counted as the map's `north` is. */
  y: number;
  /** Where it stands. */
  position: Position;
  /** Where it leads, if it is a portal. */
  destination?: Position | undefined;
}

/** What to mark on a map. */
export interface MarkOptions {
  /** A server's weenies, and the names of its towns. */
  content?: Content | undefined;
  /** Only these. By default, all but doors and creatures on land, and all but towns on a plan. */
  marks?: readonly MarkKind[] | undefined;
}

export const MARK_FIELDS: { [Key in keyof MarkOptions]-?: Read<MarkOptions[Key]> } = {
  content: optionalContent,
  marks: optional(
    listOf((given, path) =>
      MARK_KINDS.find((kind) => kind === given) ??
        refuse(given, path, `one of ${MARK_KINDS.join(", ")}`)
    ),
  ),
};

const ON_LAND: readonly MarkKind[] = ["towns", "portals", "lifestones", "vendors"];

function kindOf(type: number): MarkKind | undefined {
  if (type === WeenieType.Portal) return "portals";
  if (type === WeenieType.LifeStone) return "lifestones";
  if (type === WeenieType.Vendor) return "vendors";
  if (type === WeenieType.Door) return "doors";
  return CREATURE_TYPES.includes(type) ? "creatures" : undefined;
}

type Unplaced = Omit<MapMark, "x" | "y">;

function marksOf(weenies: PlacedWeenie[], kinds: readonly MarkKind[]): Unplaced[] {
  return weenies.flatMap(({ type, name, position, destination }) => {
    const kind = kindOf(type);
    return kind && kinds.includes(kind) ? { kind, name, position, destination } : [];
  });
}

/** In the order in which they are drawn. */
function placed(
  marks: Unplaced[],
  pointOf: (position: Position) => { x: number; y: number },
): MapMark[] {
  return marks.map((mark) => {
    const { x, y } = pointOf(mark.position);
    return { ...mark, x, y };
  }).filter(({ x, y }) => Number.isFinite(x + y))
    .sort((a, b) => MARK_KINDS.indexOf(a.kind) - MARK_KINDS.indexOf(b.kind));
}

function positionOf({ landblock, cell = 0, point, orientation = turnTo(0) }: Place): Position {
  return {
    cellId: cellId(landblock, cell),
    frame: { origin: { x: 0, y: 0, z: 0, ...point }, orientation },
  };
}

/** Servers give a town several names, such as "TN" and "Town Network". The longest is kept. */
function townMarks(source: RecordSource, content: Content | undefined, warn: Warn): Unplaced[] {
  const points = content
    ? findPlaces(content, "").filter(({ kind }) => kind === "point of interest")
    : [];
  const towns = [...points, ...tolerate(warn, () => townsIn(source)) ?? []],
    taken = new Set<unknown>();
  return towns.sort((a, b) => b.name.length - a.name.length).flatMap(({ name, place }) => {
    const position = positionOf(place),
      keys = [position.cellId, foldText(name).replace(/\W/g, "") || name];
    if (keys.some((key) => taken.has(key))) return [];
    for (const key of keys) taken.add(key);
    return { kind: "towns", name, position };
  });
}

/** Populating the whole world would take long, and most landblocks can have nothing of these kinds. */
function landblocksWith(content: Content, kinds: readonly MarkKind[]): number[] {
  const wcids = new Set(
    content.weenies().filter(({ type }) => kinds.includes(kindOf(type)!)).map(({ wcid }) => wcid),
  );
  for (const made of wcids) {
    for (const { wcid, as } of usersIn(content).get(made) ?? []) {
      if (as === "generator") wcids.add(wcid);
    }
  }
  return [...new Set(wcids.values().flatMap((wcid) => content.landblocks(wcid)))].sort((a, b) =>
    a - b
  )
    .filter((landblock) =>
      content.landblock(landblock).instances.some(({ wcid }) => wcids.has(wcid))
    );
}

/** What encounters make is left to chance anew on a server, so no map can say where it is. */
function settledIn(
  source: RecordSource,
  content: Content,
  landblock: number,
  warn: Warn,
): PlacedWeenie[] {
  // A mark needs no model, so what the dats lack does not matter.
  const all =
    tolerate(warn, () => populate(source, content, landblock, { hidden: true, warn: ignore })) ??
      [];
  const settled = new Set(content.landblock(landblock).instances.map(({ guid }) => guid));
  // A generator comes before what it makes.
  for (const { guid, generator } of all) if (settled.has(generator!)) settled.add(guid);
  return all.filter(({ guid, visibility }) => visibility === "shown" && settled.has(guid));
}

/** What is marked in an area of the land: outdoors and in buildings, but not in dungeons. */
export function landMarks(
  source: RecordSource,
  area: Area,
  { content, marks: kinds = ON_LAND }: MarkOptions,
  warn: Warn,
): MapMark[] {
  const whereabouts = new Whereabouts(source, content);
  const isWanted = (landblock: number): boolean => isInArea(area, landblock);
  const isShown = ({ position }: Unplaced): boolean =>
    isWanted(position.cellId >>> 16) && !whereabouts.isInDungeon(position);
  const marks = [
    ...kinds.includes("towns") ? townMarks(source, content, warn).filter(isShown) : [],
    ...(content ? landblocksWith(content, kinds) : []).filter(isWanted)
      .flatMap((landblock) =>
        marksOf(settledIn(source, content!, landblock, warn), kinds).filter(isShown)
      ),
  ];
  return placed(marks, (position) => worldPointOf(placeOf(position)));
}

/** What is marked on the plan of a landblock's rooms. A building's own doors count as outdoors. */
export function planMarks(
  source: RecordSource,
  landblock: number,
  { content, marks: kinds = MARK_KINDS }: MarkOptions,
  warn: Warn,
): MapMark[] {
  const weenies = content ? settledIn(source, content, landblock, warn) : [];
  const marks = marksOf(weenies, kinds).filter(({ kind, position }) =>
    kind === "doors" || isIndoors(position)
  );
  return placed(marks, ({ frame }) => frame.origin);
}
