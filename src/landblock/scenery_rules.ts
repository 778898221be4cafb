/**
 * The client's arithmetic for scenery. (gx, gy) is a terrain vertex, counted from the south-west
 * corner of the map. Products pass 2⁵³, so each goes through `Math.imul`.
 *
 * @module
 */
import { terrainRoad } from "../records/land_block.ts";
import type { ObjectDesc } from "../records/scene.ts";
import { type Quat, rotate, rotateAfter, turnTo, type Vec3 } from "../space/frame.ts";
import { CELL_SIZE } from "../space/landblocks.ts";
import { cornersOf } from "../terrain/ground.ts";

/** What each of an object's random numbers decides. */
export const Draw = { Frequency: 23399, X: 45773, Y: 72719, Heading: 63127, Scale: 32593 } as const;

/** The client has this built in, and ignores the Region's `roadWidth`. */
const ROAD_HALF_WIDTH = 5;

function hashed(gx: number, gy: number, term: number): number {
  return (Math.imul(1813693831, gy) - Math.imul(1109124029, gx) + term >>> 0) / 2 ** 32;
}

/** Which of `count` Scenes grows at a vertex. */
export function sceneIndexAt(gx: number, gy: number, count: number): number {
  return Math.floor(count * hashed(gx, gy, Math.imul(712977289, gx * gy) + 2139937281));
}

/** A number from 0 up to 1 for one {@link Draw} of the object at `index` in its Scene. */
export function chanceAt(gx: number, gy: number, index: number, draw: number): number {
  return hashed(gx, gy, -Math.imul(draw + index, Math.imul(1360117743, gx * gy) + 1888038839));
}

/** How far east and north of its vertex an object stands. */
export function offsetAt(
  gx: number,
  gy: number,
  index: number,
  { baseLoc: { origin }, displaceX, displaceY }: ObjectDesc,
): [number, number] {
  const a = origin.x + (displaceX > 0 ? chanceAt(gx, gy, index, Draw.X) * displaceX : 0);
  const b = origin.y + (displaceY > 0 ? chanceAt(gx, gy, index, Draw.Y) * displaceY : 0);
  const quadrant = Math.floor(4 * hashed(gx, gy, Math.imul(-1870387557, gx * gy) - 402451965));
  return quadrant === 0 ? [a, b] : quadrant === 1 ? [-b, a] : quadrant === 2 ? [-a, -b] : [b, -a];
}

/** An object's scale. Between the two limits it grows by ratio, not by difference. */
export function scaleAt(
  gx: number,
  gy: number,
  index: number,
  { minScale, maxScale }: ObjectDesc,
): number {
  if (minScale === maxScale) return maxScale;
  return minScale * (maxScale / minScale) ** chanceAt(gx, gy, index, Draw.Scale);
}

/** Replaces a rotation's compass heading, and keeps roughly its pitch. */
export function withHeading(base: Quat, degrees: number): Quat {
  const half = Math.atan(rotate(base, { x: 0, y: 1, z: 0 }).z) / 2;
  return rotateAfter(turnTo(degrees), { w: Math.cos(half), x: Math.sin(half), y: 0, z: 0 });
}

/** Which way an object faces on ground with this normal. It is never tilted to the slope. */
export function orientationAt(
  gx: number,
  gy: number,
  index: number,
  { align, maxRotation, baseLoc: { orientation } }: ObjectDesc,
  normal: Vec3,
): Quat {
  if (align) {
    const isFlat = Math.hypot(normal.x, normal.y) < 0.0002;
    return withHeading(orientation, isFlat ? 0 : Math.atan2(-normal.x, -normal.y) * 180 / Math.PI);
  }
  return maxRotation > 0
    ? withHeading(orientation, chanceAt(gx, gy, index, Draw.Heading) * maxRotation)
    : { ...orientation };
}

/** Whether a point within a landblock is on a road, given the landblock's terrain words. */
export function isOnRoad(words: Uint16Array, x: number, y: number): boolean {
  const cellX = Math.floor(x / CELL_SIZE);
  const cellY = Math.floor(y / CELL_SIZE);
  const corners = cornersOf(cellX, cellY)
    .reduce((code, vertex, corner) => terrainRoad(words[vertex]) ? code | 1 << corner : code, 0);
  if (corners === 0) return false;
  const [west, south] = [x - cellX * CELL_SIZE, y - cellY * CELL_SIZE];
  const [east, north] = [CELL_SIZE - west, CELL_SIZE - south];
  // How far the point is from the road, for each sum of SW 1, SE 2, NE 4 and NW 8.
  const distances = [
    Infinity,
    west + south,
    east + south,
    south,
    east + north,
    Math.abs(west - south),
    east,
    Math.min(south, east),
    west + north,
    west,
    Math.abs(west - north),
    Math.min(west, south),
    north,
    Math.min(west, north),
    Math.min(east, north),
    0,
  ];
  return distances[corners] < ROAD_HALF_WIDTH;
}
