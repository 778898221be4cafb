import type { Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { landMap, type MapImage } from "../../export/land_map.ts";
import { LandBlock } from "../../records/land_block.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { Reporter } from "./scans.ts";

export interface WorldMap extends MapImage {
  /** The pixels that hold land, which in a small world are few. */
  land: { left: number; top: number; right: number; bottom: number };
}

function landIn({ width, height, pixels }: MapImage): WorldMap["land"] {
  const land = { left: width, top: height, right: 0, bottom: 0 };
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      if (pixels[4 * (y * width + x) + 3] === 0) continue;
      land.left = Math.min(land.left, x);
      land.top = Math.min(land.top, y);
      land.right = Math.max(land.right, x + 1);
      land.bottom = y + 1;
    }
  }
  return land;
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
  const map = landMap(watched, { warn });
  return { ...map, land: landIn(map) };
}
