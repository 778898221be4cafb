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
    const around = NEIGHBOURS.map(([di, dj]) => heights.get(i + di, j + dj));
    if (height === 0) {
      if (around.some((beside) => beside > 0)) return GROUND.shallows;
      return relief.inland(x, y) > 14 * fray(x, y) - 75 ? GROUND.sea : GROUND.deep;
    }
    if (around.includes(0)) return GROUND.sand;
    if (i === 0 && j === 0) return GROUND.square;

    const distance = Math.hypot(x, y);
    const slope = Math.hypot(around[0] - around[2], around[1] - around[3]) / (2 * CELL_SIZE);
    // The peaks behind the village are low, to fit its view, so the snow comes lower there.
    const altitude = (height + 6 * fray(x, y)) / (1 + 0.7 * ease(330, 600, distance));
    if (altitude > 64) return GROUND.snow;
    if (altitude > 47 || slope > 0.62) return GROUND.rock;
    if (altitude > 37) return GROUND.heath;
    const wooded = woods(x, y) + 0.7 * ease(16, 26, altitude) - 1.8 * ease(170, 90, distance);
    if (wooded > 0.3) return GROUND.forest;
    return wooded > 0.05 || meadows(x, y) < -0.5
      ? GROUND.lush
      : meadows(x, y) > 0.2
      ? GROUND.meadow
      : GROUND.grass;
  };
  return new Grid((i, j) => kindAt(i, j).type);
}
