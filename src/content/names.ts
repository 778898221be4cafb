// Weenies and places by name. No table names a dungeon, so the portals that lead to it do.

import { foldText } from "../base/fold_text.ts";
import { type Place, placeOf } from "../space/places.ts";
import type { Content } from "./content.ts";
import { placesOf } from "./places.ts";
import { destinationOf, isIndoors } from "./positions.ts";
import { WeenieType } from "./property_numbers.ts";
import { once } from "./scans.ts";
import type { WeenieSummary } from "./weenie.ts";

/** A place that has a name. */
export interface NamedPlace {
  /** Text from the content. */
  name: string;
  /** A dungeon is indoors where a portal leads, and a destination outdoors. */
  kind: "town" | "point of interest" | "dungeon" | "destination" | "weenie";
  /** Where it is. */
  place: Place;
  /** The portal that leads there, or the weenie that stands there. A town has none. */
  wcid?: number;
}

/** Names that say nothing of where a portal leads. */
const VAGUE =
  /^((the )?(surface|exit|entrance|gateway|portal|destroyed|up|down)\b ?)*$|^(surface|exit)\b|\bexit$/;

const keyOf = (text: string): string => foldText(text).trim();

const weenieKeys = once((content) => content.weenies().map(({ name }) => keyOf(name)));

/**
 * The places that portals lead to, each named after its portal. Of a landblock's names the best
 * comes first: that of the most portals that stand elsewhere, and then that of the lowest wcid.
 */
export const portalPlaces: (content: Content) => readonly NamedPlace[] = once((content) => {
  const portals = content.weenies().filter(({ type }) => type === WeenieType.Portal);
  const routes = portals.flatMap((portal) => {
    const to = destinationOf({ positions: content.positions(portal.wcid) });
    if (!to) return [];
    const name = portal.name.trim().replace(/^portal to |,? portal$/gi, ""),
      landblock = to.cellId >>> 16;
    const entrances = content.landblocks(portal.wcid).filter((other) => other !== landblock).length;
    return { name, key: keyOf(name), wcid: portal.wcid, to, landblock, entrances };
  }).filter(({ key }) => !VAGUE.test(key)).sort((a, b) =>
    b.entrances - a.entrances || a.wcid - b.wcid
  );
  return Array.from(Map.groupBy(routes, ({ key, landblock }) => `${landblock} ${key}`).values())
    .map((same) => ({ ...same[0], entrances: same.reduce((sum, one) => sum + one.entrances, 0) }))
    .sort((a, b) => a.landblock - b.landblock || b.entrances - a.entrances || a.wcid - b.wcid)
    .map(({ name, to, wcid }) => (
      { name, kind: isIndoors(to) ? "dungeon" : "destination", place: placeOf(to), wcid }
    ));
});

/** What players call the dungeon in a landblock, and where its portal puts them. */
export function dungeonIn(content: Content, landblock: number): NamedPlace | undefined {
  return portalPlaces(content)
    .find(({ kind, place }) => kind === "dungeon" && place.landblock === landblock);
}

const pointsOfInterest = once((content) =>
  content.pointsOfInterest().flatMap(({ name, wcid }): NamedPlace[] => {
    const to = destinationOf({ positions: content.positions(wcid) });
    return to ? [{ name, kind: "point of interest", place: placeOf(to), wcid }] : [];
  })
);

/** Says whether a name has every word of `text` in it. */
function containing(text: string): (key: string) => boolean {
  const words = keyOf(text).split(" ");
  return (key) => words.every((word) => key.includes(word));
}

/** The weenies whose name or class name has every word of `text` in it, in any letter case. */
export function findWeenies(content: Content, text: string): WeenieSummary[] {
  const matches = containing(text), keys = weenieKeys(content);
  return content.weenies()
    .filter(({ className }, index) => matches(keys[index]) || matches(className.toLowerCase()));
}

/** The weenies that have exactly this wcid or class name, or else this name, in any letter case. */
export function weeniesNamed(content: Content, text: string): WeenieSummary[] {
  const key = keyOf(text), keys = weenieKeys(content);
  const numbered = /^(\d+|0x[\da-f]+)$/.test(key) && content.summary(Number(key));
  if (numbered) return [numbered];
  const ofClass = content.weenies().filter(({ className }) =>
    key && className.toLowerCase() === key
  );
  return ofClass.length > 0 ? ofClass : content.weenies().filter((_, index) => keys[index] === key);
}

/** The points of interest, dungeons and other destinations whose name has every word of `text`. */
export function findPlaces(content: Content, text: string): NamedPlace[] {
  const matches = containing(text);
  return [...pointsOfInterest(content), ...portalPlaces(content)]
    .filter(({ name }) => matches(keyOf(name)));
}

/** Generators count only if nothing of the name has an instance of its own. */
function standing(content: Content, weenies: WeenieSummary[], most: number): NamedPlace[] {
  const placed = weenies.filter(({ wcid }) => content.landblocks(wcid).length > 0);
  return Iterator.from(placed.length > 0 ? placed : weenies).flatMap(({ wcid, name }) => {
    return placesOf(content, wcid, placed.length === 0)
      .map(({ place }): NamedPlace => ({ name, kind: "weenie", place, wcid }));
  }).take(most).toArray();
}

/**
 * Up to `most` places that `text` can mean, in any letter case. A whole name comes before a part of
 * one, and a point of interest before a dungeon, and that before a weenie. Only the best sort is given.
 */
export function placesNamed(content: Content, text: string, most: number = 50): NamedPlace[] {
  const key = keyOf(text);
  const exactly = (places: readonly NamedPlace[]): NamedPlace[] =>
    places.filter(({ name }) => keyOf(name) === key);
  const sorts = [
    () => exactly(pointsOfInterest(content)),
    () => exactly(portalPlaces(content)),
    () =>
      standing(
        content,
        content.weenies().filter(({ className }, index) =>
          weenieKeys(content)[index] === key || className.toLowerCase() === key
        ),
        most,
      ),
    () => findPlaces(content, text),
    () => standing(content, findWeenies(content, text), most),
  ];
  for (const find of key ? sorts : []) {
    const found = find();
    if (found.length > 0) return found.slice(0, most);
  }
  return [];
}

/** A name that can be gone to. */
export type PlaceName = Pick<NamedPlace, "name" | "kind">;

/** Every name of a place or of a weenie that has a place of its own, with its key. */
export const placeNames: (content: Content) => readonly (PlaceName & { key: string })[] = once(
  (content) =>
    [
      ...pointsOfInterest(content),
      ...portalPlaces(content),
      ...content.weenies().filter(({ wcid }) => content.landblocks(wcid).length > 0)
        .map(({ name }) => ({ name, kind: "weenie" as const })),
    ].map(({ name, kind }) => ({ name, kind, key: keyOf(name) })),
);
