// The files of the tile map's page. A page from a file: URL may load scripts, but may not fetch.

import type { Content } from "../../content/content.ts";
import type { MapMark } from "../../export/map_marks.ts";
import { cssColor, INK, MARK_KINDS, MARK_STYLES } from "../../landblock/mark_kinds.ts";
import { Whereabouts } from "../../landblock/whereabouts.ts";
import { leafletFiles } from "../../platform/leaflet.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { BLOCK_SIZE, CELL_SIZE } from "../../space/landblocks.ts";
import { formatLoc, MAP_ORIGIN_CELL, placeOf, worldPointOf } from "../../space/places.ts";
import type { PageData, PagePlace } from "./page_data.ts";
import { PAGE_SCRIPT } from "./page_script.generated.ts";
import { GRID_BLOCKS } from "./tile_grid.ts";

const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Map</title>
<link rel="icon" href="0/0/0.png">
<link rel="stylesheet" href="leaflet/leaflet.css">
<style>
html, body, #map { height: 100%; margin: 0; background: #10161f; font: 14px/1.4 system-ui, sans-serif; }
#panel, #where { position: absolute; z-index: 1000; left: 10px; color: #eee; background: #1c2430e8; border-radius: 6px; }
#panel { top: 10px; width: 250px; max-width: calc(100% - 90px); padding: 8px; }
#where { bottom: 10px; padding: 3px 8px; font-variant-numeric: tabular-nums; }
#where:empty { display: none; }
#search { box-sizing: border-box; width: 100%; padding: 5px; font: inherit; }
#layers label { display: flex; gap: 6px; align-items: center; margin-top: 4px; }
#results { max-height: 50vh; overflow: auto; overflow-wrap: anywhere; }
#results button { display: block; width: 100%; padding: 4px; border: 0; color: inherit; background: none; font: inherit; text-align: left; cursor: pointer; }
#results button:is(:hover, :focus) { background: #ffffff22; }
#results small { display: block; color: #aab; }
#results p { margin: 4px; color: #aab; }
.mark svg, #layers svg { display: block; overflow: visible; }
.mark span { position: absolute; top: 14px; left: 50%; translate: -50%; white-space: nowrap; color: #fff; text-shadow: 0 0 2px #000, 0 0 2px #000, 0 0 3px #000; }
.leaflet-popup-content { overflow-wrap: anywhere; }
.leaflet-popup-content > div > * { display: block; }
.leaflet-popup-content code { font-size: 11px; user-select: all; }
</style>
<div id="map"></div>
<div id="panel">
  <input id="search" type="search" placeholder="A name, or 42.1N, 33.6E" aria-label="Search" autocomplete="off">
  <div id="results"></div>
  <div id="layers"></div>
</div>
<output id="where"></output>
<script src="leaflet/leaflet.js"></script>
<script src="map.js"></script>
</html>
`;

const tenths = (metres: number): number => Math.round(10 * metres) / 10;

function pagePlace(
  { name, x, y, position, destination }: MapMark,
  whereabouts: Whereabouts,
): PagePlace {
  const place = { name, x: tenths(x), y: tenths(y), loc: formatLoc(position) };
  const leadsTo = destination && whereabouts.describe(destination);
  if (!leadsTo) return place;
  const end = whereabouts.isInDungeon(destination) ? undefined : worldPointOf(placeOf(destination));
  return { ...place, leadsTo, end: end && { x: tenths(end.x), y: tenths(end.y) } };
}

/** By their paths in the map's folder. */
export function pageFiles(
  source: RecordSource,
  content: Content | undefined,
  { areas, home }: Pick<PageData, "areas" | "home">,
  marks: readonly MapMark[],
): Record<string, Uint8Array> {
  const whereabouts = new Whereabouts(source, content), encoder = new TextEncoder();
  const data: PageData = {
    blockSize: BLOCK_SIZE,
    gridBlocks: GRID_BLOCKS,
    cellSize: CELL_SIZE,
    originCell: MAP_ORIGIN_CELL,
    ink: cssColor(INK),
    areas,
    home,
    layers: MARK_KINDS.toReversed().map((kind) => ({
      kind,
      color: cssColor(MARK_STYLES[kind].color),
      points: MARK_STYLES[kind].corners.map((value) => value.toFixed(2)).join(" "),
      places: marks.filter((mark) => mark.kind === kind).map((mark) =>
        pagePlace(mark, whereabouts)
      ),
    })).filter(({ places }) => places.length > 0),
  };
  // In ASCII and without a tag, it reads the same from any server, and if it is pasted into a page.
  const json = JSON.stringify(data)
    .replace(/[<\x7F-\uFFFF]/g, (sign) => `\\u${sign.charCodeAt(0).toString(16).padStart(4, "0")}`);
  return {
    ...Object.fromEntries(
      Object.entries(leafletFiles()).map(([name, bytes]) => [`leaflet/${name}`, bytes]),
    ),
    "map.js": encoder.encode(`${PAGE_SCRIPT}acdatMap.showMap(L, ${json});\n`),
    "index.html": encoder.encode(HTML),
  };
}
