import { CELL_SIZE } from "../../space/landblocks.ts";
import type { Model } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import type { Random } from "../kit/random.ts";
import type { Spot } from "../land/grid.ts";
import { HEADLAND, MILL_HILL } from "../land/relief.ts";
import { STREETS } from "../land/roads.ts";
import { JETTY_LENGTH } from "../models/harbour.ts";
import type { Models } from "../models/models.ts";
import type { Drapes } from "./drapes.ts";
import { headingTo, offset, type Site } from "./site.ts";

const SQUARE: Spot = [0, 2];
/** Houses may stand on the rim of the paving, but nothing may grow there. */
const SQUARE_RADIUS = 11, PAVING_RADIUS = 16;
const JETTY: Spot = [0, -28], INN: Spot = [-18, 14], CAMPFIRE: Spot = [-42, -24];

/** For a good look: where to be, which way to face, and how far off the ground. */
export const VILLAGE_VIEWS: Record<string, [Spot, number, number]> = {
  Harbour: [[-44, -88], 36, 17],
  Village: [[0.5, -17], 350, 0],
  Campfire: [[-36, -21.5], 236, 0],
  Windmill: [[-116, 46], 62, 15],
  Lighthouse: [[34, -40], 108, 7],
};

/** Calls `visit` every `step` metres along both sides of a road, with the heading away from it. */
function alongRoad(
  vertices: readonly Spot[],
  step: number,
  visit: (at: Spot, outward: number) => void,
): void {
  const spots = vertices.map(([i, j]): Spot => [i * CELL_SIZE, j * CELL_SIZE]);
  spots.slice(1).forEach((to, index) => {
    const from = spots[index], heading = headingTo(from, to);
    const length = Math.hypot(to[0] - from[0], to[1] - from[1]);
    for (let gone = step / 2; gone < length; gone += step) {
      for (const side of [-90, 90]) visit(offset(from, heading, gone), heading + side);
    }
  });
}

/** Sets houses along a road, facing it, dealing each from the top of the deck for its place. */
function lineWithHouses(
  site: Site,
  random: Random,
  road: readonly Spot[],
  choose: (at: Spot) => Model[],
): void {
  alongRoad(road, 3, (at, outward) => {
    const deck = choose(offset(at, outward, 8)), [house] = deck;
    const setBack = 3.4 + 0.8 * house.radius + random.range(0, 1.2);
    const stance = { heading: outward + random.spread(7), isBuilding: true };
    if (!site.fit(house, offset(at, outward, setBack), stance)) return;
    site.claim(offset(at, outward, 3), 1.5);
    deck.push(deck.shift()!);
  });
}

function placeHarbour(
  site: Site,
  random: Random,
  { harbour, rocks, props, lighthouse, lights, villagers }: Models,
): void {
  const { jetty, rowingBoats, sailingBoats } = harbour, end = JETTY[1] - JETTY_LENGTH;
  site.put(jetty, JETTY);
  site.put(lighthouse, HEADLAND, { heading: 60, isBuilding: true });
  site.claim(HEADLAND, 16);
  site.put({ id: lights.campfire, radius: 8, glow: 13, hugsGround: true }, CAMPFIRE, {
    heading: 350,
  });
  site.put(villagers[0], offset(CAMPFIRE, 300, 2), { heading: 120 });
  for (const x of [-3.6, 3.6]) site.put(props.lamp, [x, JETTY[1] + 2]);
  const moor = (boat: Model, at: Spot, heading: number): void =>
    site.put(boat, at, { heading: heading + random.spread(8) });
  moor(sailingBoats[0], [-3, end - 7.5], 275);
  moor(sailingBoats[1], [34, -58], 300);
  moor(sailingBoats[0], [-58, -58], 285);
  moor(sailingBoats[1], [-150, -28], 310);
  moor(rowingBoats[1], [18, -78], 50);
  moor(rowingBoats[0], [-3.6, -48], 0);
  moor(rowingBoats[1], [3.7, -53], 180);
  moor(rowingBoats[1], [-17, -33], 20);
  moor(rowingBoats[0], [-22, -32], 340);
  moor(rowingBoats[0], [24, -33], 35);
  const strew = (middle: Spot, count: number, nearest: number, farthest: number): unknown =>
    times(count, () => {
      const at = offset(middle, random.range(70, 270), random.range(nearest, farthest));
      site.put(random.chance(0.25) ? rocks.crags[0] : random.pick(rocks.boulders), at, {
        heading: random.range(0, 360),
      });
    });
  strew(HEADLAND, 30, 12, 42);
  strew([50, -82], 7, 2, 10);
  strew([-92, -26], 8, 4, 20);
}

function placeSquare(site: Site, drapes: Drapes, models: Models): void {
  const { props, hall, inn, paving, villagers } = models;
  drapes.add(
    paving,
    { at: SQUARE, heading: 0, width: 2 * PAVING_RADIUS, depth: 2 * PAVING_RADIUS },
    0.08,
  );
  site.put(hall, [15, 22], { heading: 20, isBuilding: true });
  site.put(inn, INN, { heading: 352, isBuilding: true });
  // The way to its door stays open.
  site.claim(offset(INN, 352, -8), 4);
  site.put(props.well, SQUARE, { heading: 20 });
  props.stalls.forEach((stall, index) => {
    const heading = 45 + 90 * index;
    site.put(stall, offset(SQUARE, heading, 9), { heading });
    site.put(villagers[index + 1], offset(SQUARE, heading + 8, 6.6), { heading });
    site.put(props.lamp, offset(SQUARE, heading + 27, 12));
  });
  site.claim(SQUARE, SQUARE_RADIUS);
  // The square stays open to the sea.
  site.claim([0, -17], 9);
}

/** Barrels, flowers, bushes and trees against and between the houses. */
function placeYards(site: Site, random: Random, { props, undergrowth, trees }: Models): void {
  const { bushes, flowers } = undergrowth;
  const wishes = [
    [trees.broadleaves, 3.5],
    [[...trees.orchard, ...trees.poplars], 3],
    [props.clutter, 1.5],
    [bushes, 1.5],
    [flowers, 1],
    [flowers, 1],
    [props.clutter, 1],
  ] as const;
  for (const { model, at } of site.placed.filter(({ isBuilding }) => isBuilding)) {
    for (const [choices, gap] of wishes) {
      const heading = random.range(0, 360), thing = random.pick(choices);
      const spot = offset(at, heading, model.radius + Math.max(gap, thing.radius + 0.1));
      if (site.land.groundAt(...spot).z > 0.8 || choices === props.clutter) {
        site.fit(thing, spot, { heading });
      }
    }
  }
}

/** The village with its harbour and mill, and a hamlet at the end of each road. */
export function placeSettlements(site: Site, drapes: Drapes, random: Random, models: Models): void {
  placeHarbour(site, random, models);
  placeSquare(site, drapes, models);
  site.put(models.windmill, MILL_HILL, { heading: 350, isBuilding: true });
  site.claim(MILL_HILL, 13);
  const [cottages, townHouses] = [models.houses.cottages, models.houses.townHouses]
    .map((houses) => random.shuffled(houses));
  for (const street of STREETS) {
    // Low houses on the waterfront leave the taller ones behind in view.
    lineWithHouses(
      site,
      random,
      street,
      ([x, y]) => Math.hypot(x, y - 20) < 48 && y > -3 ? townHouses : cottages,
    );
  }
  for (const route of site.land.roads.routes) {
    lineWithHouses(site, random, route.slice(0, 3), () => cottages);
  }
  for (const street of STREETS) {
    alongRoad(
      street,
      CELL_SIZE,
      (at, outward) => site.fit(models.props.lamp, offset(at, outward, 3.3, 5)),
    );
  }
  site.claim(SQUARE, PAVING_RADIUS);
  for (const [at, heading] of Object.values(VILLAGE_VIEWS)) {
    for (const ahead of [0, 8, 16]) site.claim(offset(at, heading, ahead), 6);
  }
  placeYards(site, random, models);
}
