// Where weenies are put.

import { frameAt } from "../space/frame.ts";
import { outdoorPosition, type Place, placeOf } from "../space/places.ts";
import type { Content } from "./content.ts";
import { encounterPoint, validPosition } from "./positions.ts";
import { usersIn } from "./scans.ts";

/** Somewhere that a weenie is put. */
export interface WeeniePlace {
  /** For an encounter, it has no height. */
  place: Place;
  /** That of the instance which stands there. An encounter has none. */
  guid?: number;
  /** If what stands there is a generator that can make the weenie, the wcid of that. */
  generator?: number;
}

function* ownPlaces(content: Content, wcid: number): Generator<WeeniePlace> {
  for (const landblock of content.landblocks(wcid)) {
    const { instances, encounters } = content.landblock(landblock);
    for (const { guid, position } of instances.filter((instance) => instance.wcid === wcid)) {
      yield { place: placeOf(validPosition(position)), guid };
    }
    for (const encounter of encounters.filter((encounter) => encounter.wcid === wcid)) {
      const point = encounterPoint(encounter);
      const { cellId } = outdoorPosition(landblock, frameAt(point.x, point.y, 0));
      yield { place: { landblock, cell: cellId & 0xFFFF, point } };
    }
  }
}

/** Where a weenie is put: its own instances and encounters, and then the generators that can make it. */
export function* placesOf(
  content: Content,
  wcid: number,
  withGenerators: boolean = true,
): Generator<WeeniePlace> {
  yield* ownPlaces(content, wcid);
  if (!withGenerators) return;
  const makers = new Set([wcid]);
  for (const made of makers) {
    for (const { wcid: generator, as } of usersIn(content).get(made) ?? []) {
      if (as !== "generator" || makers.has(generator)) continue;
      makers.add(generator);
      for (const place of ownPlaces(content, generator)) yield { ...place, generator };
    }
  }
}
