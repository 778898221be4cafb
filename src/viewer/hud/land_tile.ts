import { clamp } from "../../base/math.ts";
import type { Canvas } from "../../compositor/canvas.ts";
import { terrainRoad, terrainType } from "../../records/land_block.ts";
import { TerrainType } from "../../records/region_terrain.ts";
import { CELL_SIZE, CELLS_PER_SIDE } from "../../space/landblocks.ts";
import { distanceToSegment } from "../../space/segment.ts";
import { CORNERS, cornersOf, type Ground, VERTICES_PER_SIDE } from "../../terrain/ground.ts";
import { reliefOf, riseAt } from "../../terrain/relief.ts";
import type { HudTerrain } from "./hud_state.ts";

/** A landblock's ground, then those to its west, east, south and north where they are loaded. */
export type Surroundings = readonly [Ground, ...(Ground | undefined)[]];

const UNKNOWN_TYPE = { red: 128, green: 128, blue: 128 };
const PLAIN_ROAD = { red: 216, green: 200, blue: 164 };
/** Half a road's width, in cells. */
const ROAD_REACH = 5 / CELL_SIZE;
/** How much brighter a slope is that faces the light. */
const SLOPE_GAIN = 0.55;

/** The brightness at each vertex, with the light in the north-west. */
function shadesOf([{ heights }, west, east, south, north]: Surroundings): Float32Array {
  const last = CELLS_PER_SIDE;
  const rise = (at: number, index: number, step: number, low?: Ground, high?: Ground): number => {
    const across = (last - 1) * step;
    const before = index > 0 ? heights[at - step] : low?.heights[at + across];
    const after = index < last ? heights[at + step] : high?.heights[at - across];
    return riseAt(before, heights[at], after);
  };
  return heights.map((_, at) =>
    1 + SLOPE_GAIN * reliefOf(
        rise(at, Math.floor(at / VERTICES_PER_SIDE), VERTICES_PER_SIDE, west, east),
        rise(at, at % VERTICES_PER_SIDE, 1, south, north),
      )
  );
}

/** The middle lines of a cell's roads, each as x0, y0, x1, y1. A lone corner is a road's end. */
function roadLines(isRoad: boolean[]): number[][] {
  return CORNERS.flatMap((from, corner) => {
    if (!isRoad[corner]) return [];
    const [next, opposite, previous] = [1, 2, 3].map((turn) => (corner + turn) % 4);
    const to = isRoad[next] ? next : isRoad[opposite] && !isRoad[previous] ? opposite : corner;
    return [[...from, ...CORNERS[to]]];
  });
}

function mix(corners: Float32Array, first: number, s: number, t: number): number {
  const southern = corners[first] + s * (corners[first + 1] - corners[first]);
  return southern +
    t * (corners[first + 3] + s * (corners[first + 2] - corners[first + 3]) - southern);
}

/** Keeps each kind of ground to the surroundings of its vertex, which a plain blend would smear. */
function sharpen(share: number): number {
  return clamp(2 * share - 0.5, 0, 1);
}

/** Paints a landblock from above, north up, with `cell` pixels along the side of each cell. */
export function paintLand(
  canvas: Canvas,
  cell: number,
  surroundings: Surroundings,
  colors: HudTerrain["colors"],
): void {
  const side = CELLS_PER_SIDE * cell;
  const { pixels } = canvas.reset(side, side, 0xFF000000);
  const [{ words }] = surroundings;
  const shades = shadesOf(surroundings);
  const { red, green, blue } = colors[TerrainType.RoadType] ?? PLAIN_ROAD;
  const roadColor = [red, green, blue];
  /** The four corners' reds, greens, blues and shades. */
  const values = new Float32Array(16);
  for (let index = 0; index < CELLS_PER_SIDE ** 2; index++) {
    const x = Math.floor(index / CELLS_PER_SIDE), y = index % CELLS_PER_SIDE;
    const vertices = cornersOf(x, y);
    for (let corner = 0; corner < 4; corner++) {
      const color = colors[terrainType(words[vertices[corner]])] ?? UNKNOWN_TYPE;
      values[corner] = color.red;
      values[4 + corner] = color.green;
      values[8 + corner] = color.blue;
      values[12 + corner] = shades[vertices[corner]];
    }
    const isRoad = vertices.map((vertex) => terrainRoad(words[vertex]) !== 0);
    const lines = isRoad.includes(true) ? roadLines(isRoad) : [];
    const isPaved = !isRoad.includes(false);
    for (let row = 0; row < cell; row++) {
      let at = 4 * ((side - 1 - y * cell - row) * side + x * cell);
      for (let column = 0; column < cell; column++, at += 4) {
        const s = (column + 0.5) / cell, t = (row + 0.5) / cell;
        let road = isPaved ? 1 : 0;
        for (const line of lines) {
          const distance = distanceToSegment(s, t, line[0], line[1], line[2], line[3]);
          road = Math.max(road, Math.min(1, 0.5 + (ROAD_REACH - distance) * cell));
        }
        const shade = mix(values, 12, s, t);
        for (let c = 0; c < 3; c++) {
          const land = mix(values, 4 * c, sharpen(s), sharpen(t));
          const paved = land + road * (roadColor[c] - land);
          pixels[at + c] = Math.min(255, paved * shade + 0.5);
        }
      }
    }
  }
}
