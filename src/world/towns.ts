import { CharGen } from "../records/char_gen.ts";
import type { RecordSource } from "../records/record_type.ts";
import { type Place, placeOf } from "../space/places.ts";

/** Where new characters start. These are the only places that the dats name. */
export interface Town {
  name: string;
  place: Place;
}

export function townsIn(source: RecordSource): Town[] {
  if (!source.has(CharGen, CharGen.firstId)) return [];
  return source.get(CharGen, CharGen.firstId).startingAreas
    .filter(({ locations }) => locations.length > 0)
    .map(({ name, locations }) => ({ name, place: placeOf(locations[0]) }));
}

/** Letter case and spaces do not count. */
export function townNamed(towns: readonly Town[], text: string): Town | undefined {
  const fold = (name: string): string => name.replace(/\s/g, "").toLowerCase();
  return towns.find(({ name }) => fold(name) === fold(text));
}
