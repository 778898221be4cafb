// The viewer discards the ground within holes pixel by pixel. A file needs it cut to shape.

import type { Quota } from "../../base/quota.ts";
import { CELLS_PER_SIDE } from "../../space/landblocks.ts";
import { clip } from "../../terrain/holes.ts";

/** Corners, each x, y and whatever else changes evenly between them. */
type Polygon = number[][];

/** In square metres. */
const LEAST_AREA = 1e-6;

function hasArea(polygon: Polygon): boolean {
  const twice = polygon.reduce((sum, [x, y], at) => {
    const [nextX, nextY] = polygon[(at + 1) % polygon.length];
    return sum + x * nextY - nextX * y;
  }, 0);
  return twice > 2 * LEAST_AREA;
}

/** The convex pieces of a convex polygon that lie outside some of the sides. */
function without(polygon: Polygon, sides: number[][]): Polygon[] {
  const pieces: Polygon[] = [];
  let inside = polygon;
  for (const side of sides) {
    pieces.push(clip(inside, side.map((value) => -value)));
    inside = clip(inside, side);
    if (!hasArea(inside)) return [polygon];
  }
  return pieces.filter(hasArea);
}

/** What `holes`, as `holesIn` gives them, leave of some polygons of the terrain cell (x, y). */
export function outsideHoles(
  holes: Float32Array,
  x: number,
  y: number,
  polygons: Polygon[],
  cuts: Quota,
): Polygon[] {
  const [first, end] = holes.subarray(4 * (CELLS_PER_SIDE * x + y));
  let sides: number[][] = [];
  for (let row = first; row < end; row++) {
    const [a, b, c, isLast] = holes.subarray(4 * row);
    sides.push([a, b, 0, c]);
    if (!isLast) continue;
    cuts.spend(polygons.length * sides.length);
    polygons = polygons.flatMap((polygon) => without(polygon, sides));
    sides = [];
  }
  return polygons;
}
