// What the page shows is in its address, so that links, bookmarks and history all work.

import { formatId } from "../base/ids.ts";
import type { DatKind } from "../records/record_type.ts";

/** The members of a route are text, as a user may have typed it. */
export interface WorldRoute {
  view: "world";
  /** A place, as Go to takes it. */
  at?: string;
  /** With a /loc: how far ahead the point is that the camera circles. */
  orbit?: string;
  time?: string;
  radius?: string;
  far?: string;
  /** The switches that differ from their defaults, separated by spaces or commas. */
  hide?: string;
  show?: string;
}

export interface RecordsRoute {
  view: "records";
  /** With `q`, the list is what a search finds. Otherwise it is the records of `type` in `dat`. */
  q?: string;
  dat?: string;
  type?: string;
  id?: string;
  /** The path of a field to show. */
  field?: string;
  /** In place of an `id`: a wcid, a class name or a name. */
  weenie?: string;
  /** For CharGen's preview, as `--character` takes it, and a list of what `--wear` takes. */
  character?: string;
  wear?: string;
}

export type Route = WorldRoute | RecordsRoute;

/** Hears that a member of the address, or a `part` of its value, was left out, and why. */
export type Ignore = (member: string, why: string, part?: string) => void;

export const MEMBERS: Record<Route["view"], string[]> = {
  world: ["view", "at", "orbit", "time", "radius", "far", "hide", "show"],
  records: ["view", "q", "dat", "type", "id", "field", "weenie", "character", "wear"],
};

export function hashOf({ view, ...members }: Route): string {
  const query = new URLSearchParams(Object.entries(members).filter(([, value]) => value));
  return `#${view}${query.size > 0 ? "?" : ""}${query}`;
}

export function routeOf(hash: string): Route | undefined {
  const [, view, query] = /^#(world|records)(?:\?(.*))?$/is.exec(hash) ?? [];
  if (!view) return undefined;
  return { ...Object.fromEntries(new URLSearchParams(query)), view: view.toLowerCase() } as Route;
}

export function recordRoute(
  { dat, id, field }: { dat: DatKind; id: number; field?: string },
): RecordsRoute {
  return { view: "records", dat, id: formatId(id), field };
}

export function weenieRoute(wcid: number): RecordsRoute {
  return { view: "records", weenie: `${wcid}` };
}

/** Shows a route, as a new step of the history or in place of the current one. */
export function go(route: Route, { replace = false }: { replace?: boolean } = {}): void {
  location[replace ? "replace" : "assign"](hashOf(route));
}
