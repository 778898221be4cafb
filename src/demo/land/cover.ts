import { CELL_SIZE } from "../../space/landblocks.ts";
import { GROUND, type GroundKind } from "../art/ground.ts";
import { ease } from "../kit/curves.ts";
import { noiseField } from "../kit/noise.ts";
import type { Random } from "../kit/random.ts";
import { Grid, NEIGHBOURS } from "./grid.ts";
import type { Relief } from "./relief.ts";

/** The terrain type of each vertex. */
export function coverLand(relief: Relief, heights: Grid, random: Random): Grid {
  const [woods, meadows, fray] = [190, 90, 50]
    .map((wavelength) => noiseField(random.fork(`${wavelength}`), wavelength, 2));

  const kindAt = (i: number, j: number): GroundKind => {
    const x = i * CELL_SIZE, y = j * CELL_SIZE, height = heights.get(i, j);
    const besides = NEIGHBOURS.slice(0, 4).map(([di, dj]) => heights.get(i + di, j + dj));
    if (height === 0) {
      if (NEIGHBOURS.some(([di, dj]) => heights.get(i + di, j + dj) > 0)) return GROUND.shallows;
      return relief.inland(x, y) > 14 * fray(x, y) - 75 ? GROUND.sea : GROUND.deep;
    }
    if (besides.includes(0)) return GROUND.sand;

    const distance = Math.hypot(x, y);
    const [east, north, west, south] = besides;
    const slope = Math.hypot(east - west, north - south) / (2 * CELL_SIZE);
    // The ground rises inland, and the snow line with it.
    const altitude = (height + 6 * fray(x, y)) / (1 + 0.3 * ease(330, 600, distance));
    if (altitude > 66 && slope < 1.2) return GROUND.snow;
    if (altitude > 48 || slope > 0.85) return GROUND.rock;
    if (altitude > 39) return GROUND.heath;
    // Whatever the seed, woods clothe the foothills and leave the village its fields.
    const foothills = ease(17, 27, altitude) * ease(520, 300, distance);
    const wooded = woods(x, y) * (1 - 0.5 * foothills) + 0.5 * foothills -
      1.8 * ease(170, 90, distance);
    if (wooded > 0.3) return GROUND.forest;
    return wooded > 0.05 || meadows(x, y) < -0.5
      ? GROUND.lush
      : meadows(x, y) > 0.2
      ? GROUND.meadow
      : GROUND.grass;
  };
  return new Grid((i, j) => kindAt(i, j).type);
}
