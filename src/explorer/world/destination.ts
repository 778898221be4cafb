// From what was typed, or stands in an address, to a place; and from a view back to an address.

import { DatError } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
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
import { type Town, townNamed } from "../../landblock/towns.ts";
import type { WorldRoute } from "../route.ts";

export interface Destination {
  place: Place | SavedView;
  /** What to call it: a town, a cell, a landblock or coordinates. */
  name: string;
  /** The word that was typed, if it may have been meant as a name and only happens to be hex. */
  word?: string;
}

function nameOf({ landblock, cell = 0, point }: Place): string {
  if (cell >= FIRST_INDOOR_CELL) return `cell ${formatId(cellId(landblock, cell))}`;
  if (!point) return `landblock ${formatLandblock(landblock)}`;
  return formatCoordinates(
    BLOCK_SIZE * blockX(landblock) + point.x,
    BLOCK_SIZE * blockY(landblock) + point.y,
  );
}

export function destinationOf(typed: string, towns: Town[]): Destination {
  const text = unquoted(typed);
  const town = townNamed(towns, text);
  if (town) return town;
  const place = parsePlace(text);
  if (place) return { place, name: nameOf(place), word: /^[a-z]+$/i.exec(text)?.[0] };
  const forms = "coordinates (42.1N, 33.6E), a landblock (A9B4), a cell id or a /loc";
  const names = towns.map(({ name }) => name).join(", ");
  const reason = `“${text}” is not a place on the map. Give ${forms}${
    names && `, or one of ${names}`
  }.`;
  throw new DatError("invalid", reason);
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
