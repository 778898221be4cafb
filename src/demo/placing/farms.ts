import { CELL_SIZE } from "../../space/landblocks.ts";
import { GROUND } from "../art/ground.ts";
import type { Model } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import type { Random } from "../kit/random.ts";
import type { Spot } from "../land/grid.ts";
import type { Crop } from "../models/crops.ts";
import type { Models } from "../models/models.ts";
import { FENCE_LENGTH } from "../models/props.ts";
import { cornersOfPatch, type Drapes, type Patch } from "./drapes.ts";
import { headingTo, offset, type Site } from "./site.ts";

const ARABLE = [GROUND.grass, GROUND.lush, GROUND.meadow].map(({ type }) => type);
const LIFT = 0.1;

/** What the fields are used for, in turn. */
const ROTATION = ["wheat", "pasture", "greens", "orchard", "hay", "lavender", "wheat"] as const;

/** Places about `step` apart that cover a patch. */
function spotsIn({ at, heading, width, depth }: Patch, step: number): Spot[] {
  const spaced = (side: number): number[] => {
    const count = Math.round(side / step);
    return times(count, (index) => side * ((index + 0.5) / count - 0.5));
  };
  return spaced(depth).flatMap((ahead) =>
    spaced(width).map((aside) => offset(at, heading, ahead, aside))
  );
}

/** Fences two or three sides of a field and hedges the rest. */
function enclose(site: Site, random: Random, { props, undergrowth }: Models, field: Patch): void {
  const corners = cornersOfPatch(field);
  corners.forEach((from, side) => {
    const heading = headingTo(from, corners[(side + 1) % 4]), isHedge = random.chance(0.35);
    times((side % 2 ? field.depth : field.width) / FENCE_LENGTH, (index) => {
      const at = offset(from, heading, index * FENCE_LENGTH);

      if (isHedge) site.put(random.pick(undergrowth.bushes), at, { heading: random.range(0, 360) });
      else site.put(props.fence, at, { heading });
    });
  });
}

function farm(
  site: Site,
  drapes: Drapes,
  random: Random,
  models: Models,
  field: Patch,
  use: (typeof ROTATION)[number],
): void {
  const { crops, props, trees, sheep } = models;
  const dot = (choices: Model[], step: number, stray: number): void => {
    for (const at of spotsIn(field, step)) {
      const heading = random.range(0, 360);
      site.fit(random.pick(choices), offset(at, random.range(0, 360), stray), { heading });
    }
  };
  const sow = ({ soil, plant }: Crop): void => {
    drapes.add(soil, field, LIFT);
    if (!plant) return dot([props.haystack], 11, 2);
    for (const at of spotsIn(field, 2 * plant.radius)) {
      site.put(plant, at, { heading: field.heading });
    }
  };
  enclose(site, random, models, field);
  if (use === "orchard") dot(trees.orchard, 6.5, 0.4);
  else if (use === "pasture") dot(sheep, 8, 2.8);
  else sow(crops[use]);
  for (const at of spotsIn(field, 4)) site.claim(at, 3);
}

/** Fields and orchards on the gentle ground around the village and the hamlets. */
export function placeFarms(site: Site, drapes: Drapes, random: Random, models: Models): void {
  const { land } = site;
  const suits = (at: Spot): boolean =>
    site.isFree(at, 2.5) && ARABLE.includes(land.cover.near(...at)) &&
    land.groundAt(...at).normal.z > 0.93;
  const surround = (middle: Spot, count: number, nearest: number, farthest: number): void => {
    const tries = 90 * count;
    for (let tried = 0, made = 0; tried < tries && made < count; tried++) {
      const field = {
        at: offset(middle, random.range(0, 360), nearest + (farthest - nearest) * tried / tries),
        heading: random.pick([0, 90]) + random.spread(12),
        width: FENCE_LENGTH * random.pick([6, 7]),
        depth: FENCE_LENGTH * random.pick([8, 9, 11]),
      };
      if (spotsIn(field, 4).every(suits)) {
        farm(site, drapes, random, models, field, ROTATION[made++ % ROTATION.length]);
      }
    }
  };
  surround([0, 20], 15, 60, 180);
  for (const [[i, j]] of land.roads.routes) surround([CELL_SIZE * i, CELL_SIZE * j], 2, 30, 80);
}
