import { DatError, tolerate } from "../base/errors.ts";
import { foldText } from "../base/fold_text.ts";
import { formatId } from "../base/ids.ts";
import type { Content } from "../content/content.ts";
import { type NamedPlace, type PlaceName, placeNames, placesNamed } from "../content/names.ts";
import { CharGen } from "../records/char_gen.ts";
import { EnvCell } from "../records/env_cell.ts";
import { LandBlock } from "../records/land_block.ts";
import type { RecordSource } from "../records/record_type.ts";
import { frameAt, headingOf, placePoint, turnTo } from "../space/frame.ts";
import { cellId, formatLandblock, landBlockId } from "../space/landblocks.ts";
import {
  FIRST_INDOOR_CELL,
  formatLoc,
  parsePlace,
  type Place,
  placeOf,
  unquoted,
} from "../space/places.ts";
import { readInterior } from "./read_interior.ts";
import { cellAt } from "./interior.ts";

/** Where new characters start. These are the only places that the dats name. */
export interface Town {
  /** Such as `"Holtburg"`. */
  name: string;
  /** The first of its starting positions; or the town itself, if that is in its academy. */
  place: Place;
}

const NUMBERED_FORMS = 'a landblock (A9B4), a cell id, coordinates ("42.1N, 33.6E"), a /loc';

/** What {@link placeIn} reads, in words for a user. */
export const PLACE_HELP = `${NUMBERED_FORMS}, a starting town or a name in --content`;

/** {@link placesCalled} gives one more than this, to show that there are others. */
export const LISTED_PLACES = 20;

/** In metres. Much further, and a wall would often be in between. */
const VIEWING_DISTANCE = 2.5;

/** A place, with its name and kind if it was given by one. */
type Found = Pick<NamedPlace, "place"> & Partial<NamedPlace>;

/**
 * Retail starts every human in a training academy, a dungeon far from the town that it is named
 * for. Only a server knows where the academy's portal leads, which is here.
 */
const ARRIVALS = new Map([
  ["Holtburg", "0xA9B40019 [84 7.1 94] 0.996917 0 0 -0.078459"],
  ["Shoushi", "0xDA55001D [84.8 99 20] 1 0 0 0"],
  ["Yaraq", "0x7D64000D [31.9 104.6 11.9] 0.577145 0 0 -0.816642"],
  ["Sanamar", "0x33D90015 [59.1 100.3 52] 0 0 0 -1"],
]);

function townAt(name: string, start: Place): Town {
  const arrival = (start.cell ?? 0) >= FIRST_INDOOR_CELL && ARRIVALS.get(name);
  return { name, place: arrival ? parsePlace(arrival)! : start };
}

/** The starting towns that CharGen lists, if the dats have one. */
export function townsIn(source: RecordSource): Town[] {
  if (!source.has(CharGen, CharGen.firstId)) return [];
  return source.get(CharGen, CharGen.firstId).startingAreas
    .filter(({ locations }) => locations.length > 0)
    .map(({ name, locations }) => townAt(name, placeOf(locations[0])));
}

/** Letter case and spaces do not count. */
export function townNamed(towns: readonly Town[], text: string): Town | undefined {
  const fold = (name: string): string => name.replace(/\s/g, "").toLowerCase();
  return towns.find(({ name }) => fold(name) === fold(text));
}

/** The places that a name can mean: a starting town, or else the best matches in the content. */
export function placesCalled(
  towns: readonly Town[],
  text: string,
  content?: Content,
): NamedPlace[] {
  const town = townNamed(towns, unquoted(text));
  if (town) return [{ ...town, kind: "town" }];
  if (!content) return [];
  // A name can end in a bracket or a full stop of its own.
  const found = placesNamed(content, text, LISTED_PLACES + 1);
  return found.length > 0 ? found : placesNamed(content, unquoted(text), LISTED_PLACES + 1);
}

/**
 * Up to `most` names to offer for what has been typed so far: first those that begin with it, then
 * those with a word that does, then those that only have its words in them.
 */
export function completePlace(
  towns: readonly Town[],
  typed: string,
  content?: Content,
  most: number = 12,
): PlaceName[] {
  const start = foldText(typed).trimStart(), words = start.trim().split(" ");
  const names = [
    ...towns.map(({ name }) => ({ name, kind: "town" as const, key: foldText(name) })),
    ...content ? placeNames(content) : [],
  ].filter(({ key }) => words.every((word) => key.includes(word)));
  const rankOf = (key: string): number =>
    key === start ? 0 : key.startsWith(start) ? 1 : key.includes(` ${start}`) ? 2 : 3;
  const best = new Map<string, PlaceName>();
  for (const { name, kind, key } of names.sort((a, b) => rankOf(a.key) - rankOf(b.key))) {
    if (best.size < most && !best.has(key)) best.set(key, { name, kind });
  }
  return [...best.values()];
}

/** Text that gives the place back: a /loc, or as much of one as is known. */
export function formatPlace({ landblock, cell, point, orientation }: Place): string {
  if (cell === undefined) return formatLandblock(landblock);
  if (point?.z === undefined) return formatId(cellId(landblock, cell));
  const frame = { origin: { ...point, z: point.z }, orientation: orientation ?? turnTo(0) };
  return formatLoc({ cellId: cellId(landblock, cell), frame });
}

/** A name that several places have. */
export class AmbiguousPlace extends DatError {
  /** The message again, as an opening and a line for each place. */
  readonly lines: string[];

  constructor(text: string, places: NamedPlace[]) {
    const opening = `"${text}" can mean several places; give the /loc of one:`;
    const list = places.slice(0, LISTED_PLACES)
      .map(({ name, kind, place }) =>
        `${JSON.stringify(name)}, a ${kind} at ${formatPlace(place)}`
      );
    if (places.length > LISTED_PLACES) list.push("and more");
    super("invalid", `${opening} ${list.join("; ")}`);
    this.lines = [opening, ...list];
  }
}

function isInDats(source: RecordSource, { landblock, cell = 0 }: Place): boolean {
  return cell >= FIRST_INDOOR_CELL
    ? source.has(EnvCell, cellId(landblock, cell))
    : source.has(LandBlock, landBlockId(landblock));
}

/** Up to eight digits can be hexadecimal, or decimal as in a server's database. What exists decides. */
function numberedPlace(source: RecordSource, text: string): Place | undefined {
  const hexadecimal = parsePlace(text);
  const [, digits, rest] = /^([1-9]\d{4,7})((?:[\s,[].*)?)$/s.exec(unquoted(text)) ?? [];
  const decimal = digits && parsePlace(`0x${Number(digits).toString(16)}${rest}`);
  if (!decimal || !isInDats(source, decimal)) return hexadecimal;
  // Any other low half names no cell, and is taken for its landblock only as a last resort.
  const low = parseInt(digits, 16) & 0xFFFF;
  if (!hexadecimal || low > 0 && !hexadecimal.cell || !isInDats(source, hexadecimal)) {
    return decimal;
  }
  const both = `0x${digits} in hexadecimal and ${formatId(Number(digits))} in decimal`;
  throw new DatError("invalid", `${digits} names ${both}; give one of these two`);
}

function find(source: RecordSource, text: string, content?: Content): Found {
  const numbered = numberedPlace(source, text);
  if (numbered) return { place: numbered };
  const towns = townsIn(source), found = placesCalled(towns, text, content);
  if (found.length === 1) return found[0];
  if (found.length > 1) throw new AmbiguousPlace(text, found);
  const names = towns.map(({ name }) => name).join(", ") || "these dats name none";
  const others = content
    ? "Nothing in the content stands under that name."
    : "Other names need content.";
  const forms = `${NUMBERED_FORMS} or a starting town (${names})`;
  throw new DatError("invalid", `"${text}" is not a place on the map. Give ${forms}. ${others}`);
}

/**
 * Reads a place as the commands do: whatever `parsePlace` reads, a cell's id in decimal, or a name
 * in any letter case. That is a starting town's or, with `content`, that of a point of interest, a
 * dungeon or a weenie. For other text, or a name of several places, it throws an `invalid` `DatError`.
 *
 * ```ts
 * import { openDats, placeIn, readLandblock } from "@acdat/acdat";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * const { entities } = readLandblock(dats, placeIn(dats, "Holtburg").landblock);
 * ```
 */
export function placeIn(source: RecordSource, text: string, content?: Content): Place {
  return find(source, text, content).place;
}

/** Where to put the camera for a named place. For a weenie that is facing it, from within a room. */
export function viewpointOf(source: RecordSource, { place, kind }: Found): Place {
  const { landblock, cell = 0, point, orientation } = place;
  if (kind !== "weenie" || point?.z === undefined || !orientation) return place;
  const interior = cell >= FIRST_INDOOR_CELL &&
    tolerate(() => {}, () => readInterior(source, landblock));
  for (const turn of [0, 180, 90, 270]) {
    const heading = headingOf(orientation) + turn,
      frame = frameAt(point.x, point.y, point.z, heading);
    const origin = placePoint(frame, { x: 0, y: VIEWING_DISTANCE, z: 0 });
    const room = interior ? cellAt(interior, { ...origin, z: origin.z + 1 }, cell)?.id : cell;
    if (room) return { landblock, cell: room, point: origin, orientation: turnTo(heading + 180) };
  }
  return place;
}

/** The same for text, which it reads as {@link placeIn} does. */
export function viewpointIn(source: RecordSource, text: string, content?: Content): Place {
  return viewpointOf(source, find(source, text, content));
}
