// The island's shape. Around the village it is composed: a cove in front, a headland to the east, a
// hill to the west and a wall of peaks behind. Farther out the seed has its way.
import { ease, lerp, polyline, times } from "../kit/curves.ts";
import { noiseField } from "../kit/noise.ts";
import type { Random } from "../kit/random.ts";
import type { Spot } from "./grid.ts";

/** Steps of 15 cm at the sea, which is at 0, growing to 2 m on the peaks. */
export const HEIGHT_TABLE: Float32Array = new Float32Array(
  times(256, (step) => 0.15 * step + 0.0036 * step * step),
);

export const HEADLAND: Spot = [96, -48];
export const MILL_HILL: Spot = [-84, 84];

/** The y of the south coast for each x. */
const COAST: Spot[] = [
  [-900, -800],
  [-480, -330],
  [-330, -40],
  [-220, 34],
  [-140, 12],
  [-84, -34],
  [54, -36],
  [72, -78],
  [120, -84],
  [150, -40],
  [230, -26],
  [330, -130],
  [480, -420],
  [900, -800],
];

/** x, y, height and radius. */
const HILLS = [
  [...HEADLAND, 6, 44],
  [...MILL_HILL, 9, 75],
  [150, 90, 9, 90],
];
const PEAKS = [
  [-168, 264, 34, 150],
  [-48, 264, 52, 130],
  [72, 264, 68, 140],
  [192, 240, 76, 140],
  [264, 144, 52, 120],
];

export interface Relief {
  /** Roughly the metres to the shore, negative at sea. */
  inland(x: number, y: number): number;
  /** Metres above the sea. */
  height(x: number, y: number): number;
}

export function shapeIsland(random: Random): Relief {
  const [shore, swell, ridges, ranges, crags] = [330, 170, 420, 800, 60]
    .map((wavelength) => noiseField(random.fork(`${wavelength}`), wavelength));
  const peaks = PEAKS.map((
    [x, y, height, radius],
  ) => [x + random.spread(12), y, height + random.spread(4), radius]);

  const inland = (x: number, y: number): number => {
    const distance = Math.hypot(x, y), wander = shore(x, y) * 90 * ease(150, 600, distance);
    const slant = (polyline(COAST, x + 30) - polyline(COAST, x - 30)) / 60;
    return Math.min((y - polyline(COAST, x)) / Math.hypot(1, slant), 1040 - distance) + wander;
  };

  const height = (x: number, y: number): number => {
    const ashore = inland(x, y), distance = Math.hypot(x, y);
    const nearness = ([atX, atY, , radius]: number[]): number =>
      Math.max(0, 1 - Math.hypot(x - atX, y - atY) / radius);
    const plain = 11 * ease(0, 190, ashore) + 0.012 * ashore;
    const rolling = 10 * (swell(x, y) + 0.5) * ease(60, 240, distance) * ease(0, 130, ashore);
    const hills = HILLS.reduce((sum, hill) => sum + hill[2] * ease(0, 1, nearness(hill)), 0);
    const wall = Math.max(...peaks.map((peak) => peak[2] * nearness(peak) ** 1.2));
    const highland = ease(330, 620, distance) * ease(40, 420, ashore) *
      ease(-0.7, 0.4, ranges(x, y) + y / 700);
    const mountains = Math.max(wall, 170 * highland * Math.max(0, 1 - Math.abs(ridges(x, y))) ** 2);
    const roughness = crags(x, y) * lerp(0, 6, ease(8, 50, mountains));
    return Math.max(0.3, plain + rolling + hills + mountains + roughness);
  };
  return { inland, height };
}
