// What the middle column lists: the records of a type, or what a search found.

import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import { middleOf } from "../../space/landblocks.ts";
import { formatCoordinates } from "../../space/places.ts";
import { div, span } from "../dom.ts";
import { formatSize } from "../format.ts";
import { go, recordRoute, type RecordsRoute } from "../route.ts";
import type { Link } from "../worker/links.ts";
import type { Match, TypeIndex } from "../worker/scans.ts";
import { excerpt } from "./hits.ts";
import { hasThumbnail, type Thumbnails } from "./thumbnails.ts";
import type { ListContent } from "./virtual_list.ts";

const ROW = { itemHeight: 30 };
const TILE = { itemHeight: 118, tileWidth: 104 };
const MATCH = { itemHeight: 54 };

export interface Listing extends ListContent {
  caption: string;
  /** Where a record is in it, or -1. Several items can lead to it, and then `selected` stays. */
  indexOf(record: Link, selected: number): number;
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
    indexOf: ({ id }) => ids.indexOf(id),
  };
}

export function matchListing(q: string, matches: Match[]): Listing {
  const routeOf = (match: Match): RecordsRoute => ({ ...recordRoute(match), q });
  return {
    label: `“${q}”`,
    caption: formatCount(matches.length, "result"),
    count: matches.length,
    ...MATCH,
    render(index): HTMLElement {
      const { dat, type, id, text, field } = matches[index];
      return div(
        "item match",
        div(
          "",
          ...text === undefined ? [`The record with this id in the ${dat} dat`] : excerpt(text, q),
        ),
        div("dim", `${type} `, span("id", formatId(id)), field && ` ${field}`),
      );
    },
    choose: (index, replace) => go(routeOf(matches[index]), { replace }),
    indexOf({ dat, id, field }, selected): number {
      const leadsThere = (match?: Match): boolean =>
        match?.id === id && match.dat === dat && match.field === field;
      return leadsThere(matches[selected]) ? selected : matches.findIndex(leadsThere);
    },
  };
}
