import type { Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { drawLandMap, type MapImage } from "../../export/land_map.ts";
import { LandBlock } from "../../records/land_block.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { pixelWords } from "../../texture/rgba_image.ts";
import { Reporter } from "./reporter.ts";

export interface WorldMap extends MapImage {
  /** The pixels worth showing first: open sea, empty space and a few stray landblocks are not. */
  land: { left: number; top: number; right: number; bottom: number };
}

const STRAY_SHARE = 0.04;

/** The range that holds nearly all of the counts, with a margin. */
function bulkOf(counts: Uint32Array): [number, number] {
  const total = counts.reduce((sum, count) => sum + count);
  if (total === 0) return [0, counts.length];
  const [first, last] = [STRAY_SHARE, 1 - STRAY_SHARE].map((share) => {
    let sum = 0;
    return counts.findIndex((count) => (sum += count) > share * total);
  });
  const margin = 4 + (last - first) / 4;
  return [Math.max(0, first - margin), Math.min(counts.length, last + margin)];
}

function landIn(map: MapImage): WorldMap["land"] {
  const { width, height } = map, words = pixelWords(map);
  const [columns, rows] = [new Uint32Array(width), new Uint32Array(height)];
  for (let y = 0; y < height; y++) {
    for (let x = 1, at = y * width + 1; x < width; x++, at++) {
      if (words[at] === words[at - 1] || words[at] === 0 || words[at - 1] === 0) continue;
      columns[x]++;
      rows[y]++;
    }
  }
  const [[left, right], [top, bottom]] = [columns, rows].map(bulkOf);
  return { left, top, right, bottom };
}

export function worldMap(dats: Dats, channel: string, warn: Warn): WorldMap {
  using reporter = new Reporter(channel);
  const watched: RecordSource = {
    get: (type, id) => dats.get(type, id),
    has(type, id): boolean {
      if (type === LandBlock) reporter.reach({ dat: "cell", type, id });
      return dats.has(type, id);
    },
  };
  const map = drawLandMap(watched, { warn });
  return { ...map, land: landIn(map) };
}
