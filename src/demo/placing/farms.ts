import { CELL_SIZE } from "../../space/landblocks.ts";
import { GROUND } from "../art/ground.ts";
import { times } from "../kit/curves.ts";
import type { Random } from "../kit/random.ts";
import type { Spot } from "../land/grid.ts";
import type { Models } from "../models/models.ts";
import { FENCE_LENGTH } from "../models/props.ts";
import { cornersOfPatch, type Drapes, type Patch } from "./drapes.ts";
import { headingTo, offset, type Site } from "./site.ts";

const ARABLE = [GROUND.grass, GROUND.lush, GROUND.meadow].map(({ type }) => type);
const LIFT = 0.1;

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
  const corners = cornersOfPatch(field),
    heightAt = (at: Spot): number => site.land.groundAt(...at).z;
  corners.forEach((from, side) => {
    const heading = headingTo(from, corners[(side + 1) % 4]), isHedge = random.chance(0.35);
    times((side % 2 ? field.depth : field.width) / FENCE_LENGTH, (index) => {
      const at = offset(from, heading, index * FENCE_LENGTH);
      const rise = heightAt(offset(at, heading, FENCE_LENGTH)) - heightAt(at);
      if (isHedge) site.put(random.pick(undergrowth.bushes), at, { heading: random.range(0, 360) });
      else site.put(props.fence, at, { heading, pitch: Math.atan2(rise, FENCE_LENGTH) });
    });
  });
}

function farm(
  site: Site,
  drapes: Drapes,
  random: Random,
  models: Models,
  field: Patch,
  use: number,
): void {
  const { crops, props, trees } = models, crop = crops[use % (crops.length + 1)];
  enclose(site, random, models, field);
  if (crop) {
    drapes.add(crop.soil, field, LIFT);
    const { plant } = crop;
    if (plant) {
      spotsIn(field, 2 * plant.radius).forEach((at) =>
        site.put(plant, at, { heading: field.heading })
      );
    } else {spotsIn(field, 11).forEach((at) =>
        site.fit(props.haystack, offset(at, random.range(0, 360), 2))
      );}
  } else {
    for (const at of spotsIn(field, 7)) {
      site.put(random.pick(trees.orchard), at, { heading: random.range(0, 360) });
    }
  }
  for (const at of spotsIn(field, 4)) site.claim(at, 3);
}

/** Fields and orchards on the gentle ground around the village and the hamlets. */
export function placeFarms(site: Site, drapes: Drapes, random: Random, models: Models): void {
  const { land } = site;
  const suits = (at: Spot): boolean =>
    site.isFree(at, 2.5) && ARABLE.includes(land.cover.near(...at)) &&
    land.groundAt(...at).normal.z > 0.96;
  const surround = (middle: Spot, count: number, nearest: number, farthest: number): void => {
    const tries = 40 * count;
    for (let tried = 0, made = 0; tried < tries && made < count; tried++) {
      const field = {
        at: offset(middle, random.range(0, 360), nearest + (farthest - nearest) * tried / tries),
        heading: random.pick([0, 90]) + random.spread(12),
        width: FENCE_LENGTH * random.pick([6, 7, 8]),
        depth: FENCE_LENGTH * random.pick([8, 10, 12]),
      };
      if (spotsIn(field, 4).every(suits)) farm(site, drapes, random, models, field, made++);
    }
  };
  surround([0, 30], 13, 60, 170);
  for (const [[i, j]] of land.roads.routes) surround([CELL_SIZE * i, CELL_SIZE * j], 2, 30, 80);
}
