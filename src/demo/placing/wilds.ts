import { CELL_SIZE, CELLS_PER_SIDE } from "../../space/landblocks.ts";
import { GROUND } from "../art/ground.ts";
import type { Model } from "../kit/catalogue.ts";
import type { Random } from "../kit/random.ts";
import { REACH } from "../land/grid.ts";
import type { Models } from "../models/models.ts";
import type { Site } from "./site.ts";

/** Pines take over from broadleaves at about this height. */
const PINE_LINE = 24;

/** Small things grow only within this many vertices of the village, which keeps the dats small. */
const DETAIL_REACH = 2.5 * CELLS_PER_SIDE;

/** What grows on each terrain type, and how many stand on a cell on average. */
function habitats(
  { trees, undergrowth, rocks }: Models,
  isHigh: boolean,
): Map<number, [Model[], number][]> {
  const { bushes, flowers } = undergrowth, { pines, poplars, turning } = trees;
  const timber = isHigh ? pines : trees.broadleaves;
  return new Map([
    [GROUND.forest.type, [[timber, isHigh ? 7 : 4.5], [turning, isHigh ? 0.1 : 0.5], [pines, 0.6], [
      bushes,
      1,
    ]]],
    [GROUND.lush.type, [[timber, 1.2], [turning, 0.08], [poplars, 0.15], [bushes, 1.2], [
      flowers,
      1,
    ]]],
    [GROUND.grass.type, [[timber, 0.4], [poplars, 0.06], [bushes, 0.7], [rocks.boulders, 0.2], [
      flowers,
      2,
    ]]],
    [GROUND.meadow.type, [[timber, 0.2], [bushes, 0.3], [flowers, 7]]],
    [GROUND.heath.type, [[rocks.crags, 0.2], [pines, 2.2], [rocks.boulders, 1], [bushes, 0.6]]],
    [GROUND.rock.type, [[rocks.crags, 0.7], [pines, 0.2], [rocks.boulders, 1]]],

    [GROUND.sand.type, [[rocks.boulders, 0.6]]],
  ]);
}

/** Trees, bushes, flowers and rocks, on whatever ground is left. */
export function placeWilds(site: Site, random: Random, models: Models): void {
  const { land } = site, low = habitats(models, false), high = habitats(models, true);
  const small = new Set([
    ...models.undergrowth.bushes,
    ...models.undergrowth.flowers,
    ...models.rocks.boulders,
  ]);
  for (let i = -REACH + 1; i < REACH; i++) {
    for (let j = -REACH + 1; j < REACH; j++) {
      const x = i * CELL_SIZE,
        y = j * CELL_SIZE,
        isFar = Math.max(Math.abs(i), Math.abs(j)) > DETAIL_REACH;
      const habitat = land.groundAt(x, y).z + random.spread(6) > PINE_LINE ? high : low;
      for (const [choices, density] of habitat.get(land.cover.get(i, j)) ?? []) {
        if (isFar && small.has(choices[0])) continue;
        for (let left = density * (isFar ? 0.7 : 1); random.chance(left); left--) {
          const at = [x + random.spread(CELL_SIZE / 2), y + random.spread(CELL_SIZE / 2)] as const;
          site.fit(random.pick(choices), at, { heading: random.range(0, 360) });
        }
      }
    }
  }
}
