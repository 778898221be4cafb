import { DatError } from "../base/errors.ts";
import { CharGen } from "../records/char_gen.ts";
import type { RecordSource } from "../records/record_type.ts";
import { FIRST_INDOOR_CELL, parsePlace, type Place, placeOf } from "../space/places.ts";

/** Where new characters start. These are the only places that the dats name. */
export interface Town {
  /** Such as `"Holtburg"`. */
  name: string;
  /** The first of its starting positions; or the town itself, if that is in its academy. */
  place: Place;
}

/** What {@link placeIn} reads, in words for a user. */
export const PLACE_HELP =
  'a landblock (A9B4), a cell id, coordinates ("42.1N, 33.6E"), a /loc or a starting town';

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

/**
 * Reads a place as the commands do: whatever `parsePlace` reads, or the name of a starting town in
 * any letter case. For other text it throws an `invalid` `DatError` that lists the towns.
 *
 * ```ts
 * import { openDats, placeIn, readLandblock } from "@acdat/acdat";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * const { entities } = readLandblock(dats, placeIn(dats, "Holtburg").landblock);
 * ```
 */
export function placeIn(source: RecordSource, text: string): Place {
  const place = parsePlace(text) ?? townNamed(townsIn(source), text)?.place;
  if (place) return place;
  const towns = townsIn(source).map(({ name }) => name).join(", ") || "these dats name none";
  const reason = `"${text}" is not a place on the map. Give ${PLACE_HELP} (${towns}).`;
  throw new DatError("invalid", reason);
}
