// The island's shape. Around the village it is composed: a cove in front, a headland to the east, a
// hill to the west and a wall of peaks behind. Farther out the seed has its way.
import { ease, polyline, times } from "../kit/curves.ts";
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
  [...MILL_HILL, 10, 70],
  [132, 84, 13, 70],
  [24, 150, 8, 60],
  [-190, 130, 12, 80],
  [264, 48, 20, 90],
];
const PEAKS = [
  [-168, 264, 34, 150],
  [-48, 264, 52, 130],
  [72, 264, 72, 140],
  [192, 264, 84, 150],
  [264, 192, 60, 110],
  [264, 120, 42, 100],
];

export interface Relief {
  /** Roughly the metres to the shore, negative at sea. */
  inland(x: number, y: number): number;
  /** Metres above the sea. */
  height(x: number, y: number): number;
}

export function shapeIsland(random: Random): Relief {
  const [shore, swell, ridges, ranges, crags] = [330, 120, 270, 520, 50]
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
    const rolling = 9 * (swell(x, y) + 0.5) * ease(60, 240, distance) * ease(0, 130, ashore);
    const hills = HILLS.reduce((sum, hill) => sum + hill[2] * ease(0, 1, nearness(hill)), 0);
    const wall = Math.max(...peaks.map((peak) => peak[2] * nearness(peak) ** 1.2));
    // They stay low, so that the opening view has sky above its peaks.
    const highland = ease(280, 700, distance) * ease(20, 380, ashore) *
      ease(-0.1, 0.9, 0.7 * ranges(x, y) + (y + 100) / 750);
    const mountains = Math.max(
      wall,
      highland * (8 + 78 * Math.max(0, 1 - Math.abs(ridges(x, y))) ** 3),
    );
    // Creases in the noise make spurs and gullies.
    const roughness = (0.3 - Math.abs(crags(x, y))) * 15 * ease(6, 36, mountains);
    return Math.max(0.3, plain + rolling + hills + mountains + roughness);
  };
  return { inland, height };
}
