// From what was typed, or stands in an address, to a place; and from a view back to an address.

import { DatError } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Content } from "../../content/content.ts";
import { dungeonIn, type NamedPlace } from "../../content/names.ts";
import { EnvCell } from "../../records/env_cell.ts";
import { LandBlock } from "../../records/land_block.ts";
import { BLOCK_SIZE, blockX, blockY, cellId, formatLandblock } from "../../space/landblocks.ts";
import {
  FIRST_INDOOR_CELL,
  formatCoordinates,
  parsePlace,
  type Place,
  unquoted,
} from "../../space/places.ts";
import type { SavedView } from "../../viewer/navigator.ts";
import { formatPlace, placesCalled, type Town, townNamed } from "../../landblock/towns.ts";
import type { WorldRoute } from "../route.ts";
import type { Session } from "../session.ts";

export interface Destination {
  place: Place | SavedView;
  /** What to call it: its name, or its cell, landblock or coordinates. */
  name: string;
  /** The word that was typed, if it may have been meant as a name and only happens to be hex. */
  word?: string;
}

/** Before a place, this word asks to stand in front of what is there. */
const FACING = /^facing\s+/i;

/** A name that several places have. */
export class SeveralPlaces extends DatError {
  constructor(text: string, readonly places: NamedPlace[]) {
    super("invalid", `“${text}” can mean several places. Choose one under Go to.`);
  }
}

function coordinatesOf({ landblock, point }: Place): string {
  const { x, y } = point ?? { x: BLOCK_SIZE / 2, y: BLOCK_SIZE / 2 };
  return formatCoordinates(BLOCK_SIZE * blockX(landblock) + x, BLOCK_SIZE * blockY(landblock) + y);
}

function nameOf(place: Place): string {
  const { landblock, cell = 0, point } = place;
  if (cell >= FIRST_INDOOR_CELL) return `cell ${formatId(cellId(landblock, cell))}`;
  return point ? coordinatesOf(place) : `landblock ${formatLandblock(landblock)}`;
}

/** A place as players would say it: by its coordinates, or by the name of its dungeon. */
export function whereIs(place: Place, content: Content | undefined): string {
  const { landblock, cell = 0 } = place;
  if (cell < FIRST_INDOOR_CELL) return coordinatesOf(place);
  return (content && dungeonIn(content, landblock)?.name) ??
    `Indoors in ${formatLandblock(landblock)}`;
}

/** What to give Go to for a look at what stands at a place. */
export function facingText(place: Place): string {
  return `facing ${formatPlace(place)}`;
}

/** Throws {@link SeveralPlaces} for a name that more than one has. */
export async function destinationOf(
  typed: string,
  towns: Town[],
  { content, reader }: Session,
): Promise<Destination> {
  const text = unquoted(typed), town = townNamed(towns, text);
  if (town) return town;
  const place = parsePlace(text);
  if (place) return { place, name: nameOf(place), word: /^[a-z]+$/i.exec(text)?.[0] };
  const faced = parsePlace(text.replace(FACING, ""));
  if (faced) return { place: await reader.run("facing", faced), name: nameOf(faced) };
  const found = placesCalled(towns, typed, content);
  if (found.length > 1) throw new SeveralPlaces(text, found);
  if (found.length === 1) {
    const [{ name, kind, place }] = found;
    return { name, place: kind === "weenie" ? await reader.run("facing", place) : place };
  }
  const forms = "coordinates (42.1N, 33.6E), a landblock (A9B4), a cell id or a /loc";
  const names = [...towns.map(({ name }) => name), ...content ? ["the content's names"] : []];
  const others = names.length > 0 ? `, or one of ${names.join(", ")}` : "";
  throw new DatError("invalid", `“${text}” is not a place on the map. Give ${forms}${others}.`);
}

/** For a place that is not there, the viewer's error names a record. This one names the place. */
export function inPlainWords(error: unknown, { name, word }: Destination): unknown {
  if (!(error instanceof DatError) || error.code !== "missing") return error;
  const lack =
    { [LandBlock.name]: `no land at ${name}`, [EnvCell.name]: `no ${name}` }[error.location.type!];
  if (!lack) return error;
  const reason = word
    ? `No town is called “${word}”, and these dats have ${lack}.`
    : `These dats have ${lack}.`;
  return new DatError("missing", reason);
}

/** `at` is a /loc without brackets or trailing zeros. Both are exact to a millimetre. */
export function addressOf(
  { landblock, cell, point, orientation, distance }: SavedView,
): Pick<WorldRoute, "at" | "orbit"> {
  const rounded = (digits: number, ...values: number[]): number[] =>
    values.map((value) => Number(value.toFixed(digits)));
  const { w, x, y, z } = orientation!;
  const numbers = [...rounded(3, point!.x, point!.y, point!.z!), ...rounded(5, w, x, y, z)];
  return {
    at: `${formatId(cellId(landblock, cell!))} ${numbers.join(" ")}`,
    orbit: `${rounded(3, distance)}`,
  };
}
