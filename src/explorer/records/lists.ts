// What the middle column lists: the records of a type, the weenies, or what a search found.

import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import type { Content } from "../../content/content.ts";
import { findWeenies, weeniesNamed } from "../../content/names.ts";
import { weenieTypeName } from "../../content/property_names.ts";
import type { WeenieSummary } from "../../content/weenie.ts";
import { middleOf } from "../../space/landblocks.ts";
import { formatCoordinates } from "../../space/places.ts";
import { div, span } from "../dom.ts";
import { formatSize } from "../format.ts";
import { go, recordRoute, type RecordsRoute, weenieRoute } from "../route.ts";
import type { Link } from "../worker/links.ts";
import type { Match, TypeIndex } from "../worker/scans.ts";
import { excerpt, markHit } from "./hits.ts";
import { hasThumbnail, type Thumbnails } from "./thumbnails.ts";
import type { ListContent } from "./virtual_list.ts";

const ROW = { itemHeight: 30 };
const TILE = { itemHeight: 118, tileWidth: 104 };
const MATCH = { itemHeight: 54 };

/** What the list of weenies is called among the types. */
export const WEENIE_TYPE = "Weenie";

export interface Listing extends ListContent {
  caption: string;
  /** Where something is in it, or -1. Several items can lead to it, and then `selected` stays. */
  indexOf(shown: Link | WeenieSummary, selected: number): number;
}

/** Where a record of the cell dat is on the map. */
export function coordinatesOf(id: number): string {
  const { x, y } = middleOf(id >>> 16);
  return formatCoordinates(x, y);
}

export function typeListing({ dat, type, ids, sizes }: TypeIndex, thumbnails: Thumbnails): Listing {
  const hasPlace = dat === "cell" && type !== "Iteration";
  const row = (index: number): HTMLElement =>
    div(
      "item line",
      span("id", formatId(ids[index])),
      hasPlace && span("dim", coordinatesOf(ids[index])),
      span("dim size", formatSize(sizes[index])),
    );
  const tile = (index: number): HTMLElement =>
    div(
      "item tile",
      thumbnails.of({ dat, type, id: ids[index] }),
      span("id", formatId(ids[index])),
    );
  return {
    label: type,
    caption: formatCount(ids.length, "record"),
    count: ids.length,
    ...hasThumbnail(type) ? { ...TILE, render: tile } : { ...ROW, render: row },
    choose: (index, replace) => go(recordRoute({ dat, id: ids[index] }), { replace }),
    indexOf: (shown) => "id" in shown ? ids.indexOf(shown.id) : -1,
  };
}

/** Those that have exactly this wcid or name come first. */
export function searchWeenies(content: Content, text: string): readonly WeenieSummary[] {
  if (!text.trim()) return content.weenies();
  const named = weeniesNamed(content, text), wcids = new Set(named.map(({ wcid }) => wcid));
  return [...named, ...findWeenies(content, text).filter(({ wcid }) => !wcids.has(wcid))];
}

function weenieRow(weenie: WeenieSummary, query: string, thumbnails: Thumbnails): HTMLElement {
  const { wcid, name, className, type } = weenie;
  return div(
    "item match weenie",
    thumbnails.ofWeenie(wcid),
    div("", ...markHit(name, query.trim())),
    div("dim", `${weenieTypeName(type)} `, span("id", `${wcid}`), ` ${className}`),
  );
}

export function weenieListing(content: Content, filter: string, thumbnails: Thumbnails): Listing {
  const weenies = searchWeenies(content, filter);
  return {
    label: WEENIE_TYPE,
    caption: formatCount(weenies.length, "weenie"),
    count: weenies.length,
    ...MATCH,
    render: (index) => weenieRow(weenies[index], filter, thumbnails),
    choose: (index, replace) => go(weenieRoute(weenies[index].wcid), { replace }),
    indexOf: (shown) => "wcid" in shown ? weenies.findIndex(({ wcid }) => wcid === shown.wcid) : -1,
  };
}

function matchRow({ dat, type, id, text, field }: Match, q: string): HTMLElement {
  return div(
    "item match",
    div(
      "",
      ...text === undefined ? [`The record with this id in the ${dat} dat`] : excerpt(text, q),
    ),
    div("dim", `${type} `, span("id", formatId(id)), field && ` ${field}`),
  );
}

export function matchListing(
  q: string,
  matches: (Match | WeenieSummary)[],
  thumbnails: Thumbnails,
): Listing {
  const routeOf = (match: Link | WeenieSummary): RecordsRoute => (
    { ..."wcid" in match ? weenieRoute(match.wcid) : recordRoute(match), q }
  );
  return {
    label: `“${q}”`,
    caption: formatCount(matches.length, "result"),
    count: matches.length,
    ...MATCH,
    render(index): HTMLElement {
      const match = matches[index];
      return "wcid" in match ? weenieRow(match, q, thumbnails) : matchRow(match, q);
    },
    choose: (index, replace) => go(routeOf(matches[index]), { replace }),
    indexOf(shown, selected): number {
      const leadsThere = (match: Match | WeenieSummary): boolean =>
        "wcid" in match
          ? "wcid" in shown && match.wcid === shown.wcid
          : "id" in shown && match.id === shown.id && match.dat === shown.dat &&
            match.field === shown.field;
      const stays = selected >= 0 && leadsThere(matches[selected]);
      return stays ? selected : matches.findIndex(leadsThere);
    },
  };
}
