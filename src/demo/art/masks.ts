// A mask is black where its layer shows. Its outline wanders inside the cell but is true at the
// cell's edges, where it has to meet a neighbour's mask that may be turned or inverted.
import type { TexMerge } from "../../records/region_terrain.ts";
import type { Catalogue } from "../kit/catalogue.ts";
import { ease, times } from "../kit/curves.ts";
import { noiseTile } from "../kit/noise.ts";
import { Painter } from "../kit/painter.ts";
import type { Random } from "../kit/random.ts";

const SIZE = 128;
const NORTH_WEST = 8, WEST_SIDE = 9, DIAGONAL = 10;

/** Half a road's width, as a share of a cell. */
export const ROAD_REACH = 0.12;

/** How far a point of the image is outside the layer. */
export type Outline = (u: number, v: number) => number;

/** Between a circle and a diamond, so that a staircase of cells reads as a curve. */
export const fromCorner: Outline = (u, v) => 0.7 * Math.sqrt(u * u + v * v) + 0.3 * (u + v);

function paintMask(random: Random, outline: Outline, wander: number, softness: number): Painter {
  const broad = noiseTile(random, SIZE, 3), fine = noiseTile(random, SIZE, 16);
  return new Painter(SIZE, random, 0x000000).glaze(0xFFFFFF, (u, v) => {
    const at = Math.floor(v * SIZE) * SIZE + Math.floor(u * SIZE);
    const margin = Math.min(u, 1 - u, v, 1 - v);
    const drift = wander * broad[at] * ease(0, 0.25, margin) +
      0.35 * softness * fine[at] * ease(0, 0.03, margin);
    return ease(-softness, softness, outline(u, v) + drift);
  });
}

/** Masks with the codes that the retail Region has. */
export function addMasks(
  catalogue: Catalogue,
  random: Random,
): Pick<TexMerge, "cornerTerrainMaps" | "sideTerrainMaps" | "roadMaps"> {
  const add = (outline: Outline, wander: number, softness: number): number =>
    catalogue.texture(paintMask(random, outline, wander, softness), "CUSTOM_LSCAPE_ALPHA");
  const terrain = (tCode: number, distance: Outline): TexMerge["sideTerrainMaps"][0] => (
    { tCode, textureId: add((u, v) => distance(u, v) - 0.5, 0.1, 0.17) }
  );
  const road = (rCode: number, distance: Outline): TexMerge["roadMaps"][0] => (
    { rCode, textureId: add((u, v) => distance(u, v) - ROAD_REACH, 0.025, 0.035) }
  );
  return {
    cornerTerrainMaps: times(4, () => terrain(NORTH_WEST, fromCorner)),
    sideTerrainMaps: times(3, () => terrain(WEST_SIDE, (u) => u)),
    roadMaps: [
      road(WEST_SIDE, (u) => u),
      road(DIAGONAL, (u, v) => Math.abs(u - v)),
      road(NORTH_WEST, (u, v) => u + v),
    ],
  };
}
