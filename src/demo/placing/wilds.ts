// Open country is scenery, which the client grows from Scenes. That cannot keep clear of fields
// and houses, so among those the same plants are statics.
import { Scene } from "../../records/scene.ts";
import { blockX, blockY, CELL_SIZE, CELLS_PER_SIDE } from "../../space/landblocks.ts";
import { chanceAt, Draw, offsetAt, scaleAt, sceneIndexAt } from "../../landblock/scenery_rules.ts";
import { GROUND } from "../art/ground.ts";
import type { Scenery } from "../art/region.ts";
import type { Catalogue, Model } from "../kit/catalogue.ts";
import { times } from "../kit/curves.ts";
import type { Random } from "../kit/random.ts";
import { growing } from "../kit/scenes.ts";
import { Grid, HOME, REACH, type Spot } from "../land/grid.ts";
import { distanceToRoad } from "../land/roads.ts";
import type { Models } from "../models/models.ts";
import type { Site } from "./site.ts";

/** Pines take over from broadleaves at about this height. */
const PINE_LINE = 24;
/** The scenery values of the terrain. At 0 nothing grows. */
const LOWLAND = 1, UPLAND = 2;

const SCENES_PER_HABITAT = 4;
/** Each entry of a Scene has one of the plots around its vertex, so no two grow into each other. */
const PLOTS_PER_SIDE = 4, PLOT = CELL_SIZE / PLOTS_PER_SIDE;
/** The client grows nothing this near to the middle of a road. */
const VERGE = 5;

/** What grows on a terrain type, and how many of each stand around a vertex on average. */
interface Habitat {
  type: number;
  level: number;
  growth: [Model[], number][];
}

function habitatsAt({ trees, undergrowth, rocks }: Models, level: number): Habitat[] {
  const { bushes, flowers } = undergrowth,
    { pines, poplars, turning } = trees,
    { boulders, crags } = rocks;
  const isHigh = level === UPLAND, timber = isHigh ? pines : trees.broadleaves;
  const on = ({ type }: { type: number }, ...growth: Habitat["growth"]): Habitat => ({
    type,
    level,
    growth,
  });
  return [
    on(GROUND.forest, [timber, isHigh ? 6 : 4], [turning, isHigh ? 0.1 : 0.5], [pines, 0.6], [
      bushes,
      1,
    ]),
    on(GROUND.lush, [timber, 1.2], [turning, 0.08], [poplars, 0.15], [bushes, 1.2], [flowers, 1]),
    on(GROUND.grass, [timber, 0.4], [poplars, 0.06], [bushes, 0.7], [boulders, 0.2], [flowers, 2]),
    on(GROUND.meadow, [timber, 0.2], [bushes, 0.3], [flowers, 5]),
    on(GROUND.heath, [crags, 0.15], [pines, 2.2], [boulders, 0.8], [bushes, 0.6]),
    on(GROUND.rock, [crags, 0.5], [pines, 0.2], [boulders, 0.8]),
    on(GROUND.sand, [boulders, 0.3]),
  ];
}

function makeScene(id: number, random: Random, { growth }: Habitat): Scene {
  const corner = (plot: number): number => (plot % PLOTS_PER_SIDE + 0.1) * PLOT - CELL_SIZE / 2;
  const plots = random.shuffled(
    times(PLOTS_PER_SIDE ** 2, (at) => [corner(at), corner(Math.floor(at / PLOTS_PER_SIDE))]),
  );
  const objects = growth.flatMap(([choices, density]) => {
    const count = Math.ceil(1.5 * density);
    return times(
      count,
      () =>
        growing(random.pick(choices).id, plots.pop()!, 0.8 * PLOT, density / count, [0.85, 1.15]),
    );
  });
  return { id, objects };
}

/** Trees, bushes, flowers and rocks, on whatever ground is left. */
export function placeWilds(
  site: Site,
  catalogue: Catalogue,
  random: Random,
  models: Models,
): Scenery {
  const { land } = site, habitats = [LOWLAND, UPLAND].flatMap((level) => habitatsAt(models, level));
  const listFor = (type: number, level: number): number | undefined => {
    const index = habitats.findIndex((habitat) => habitat.type === type && habitat.level === level);
    return index < 0 ? undefined : index;
  };
  const scenes = habitats.map((habitat) =>
    times(SCENES_PER_HABITAT, () => {
      const scene = makeScene(0, random, habitat);
      return { ...scene, id: catalogue.add(Scene, (id) => ({ ...scene, id })) };
    })
  );
  const byId = new Map(
    habitats.flatMap(({ growth }) => growth.flatMap(([choices]) => choices)).map((
      model,
    ) => [model.id, model]),
  );

  /** Works out what the client will grow at a vertex, so that it can be given shade. */
  const foresee = (i: number, j: number, choices: Scene[]): void => {
    const gx = CELLS_PER_SIDE * (blockX(HOME) + 0.5) + i,
      gy = CELLS_PER_SIDE * (blockY(HOME) + 0.5) + j;
    choices[sceneIndexAt(gx, gy, choices.length)].objects.forEach((object, index) => {
      if (chanceAt(gx, gy, index, Draw.Frequency) >= object.frequency) return;
      const [east, north] = offsetAt(gx, gy, index, object),
        at: Spot = [i * CELL_SIZE + east, j * CELL_SIZE + north];
      if (distanceToRoad(land.roads, ...at) < VERGE) return;
      site.grown.push({
        model: byId.get(object.objectId)!,
        at,
        scale: scaleAt(gx, gy, index, object),
      });
    });
  };
  const plant = (i: number, j: number, { growth }: Habitat): void => {
    for (const [choices, density] of growth) {
      for (let left = density; random.chance(left); left--) {
        const at: Spot = [
          (i + random.spread(0.5)) * CELL_SIZE,
          (j + random.spread(0.5)) * CELL_SIZE,
        ];
        site.fit(random.pick(choices), at, { heading: random.range(0, 360) });
      }
    }
  };

  const isOpen = new Grid((i, j) =>
    Number(!site.isClaimed([i * CELL_SIZE, j * CELL_SIZE], 0.8 * CELL_SIZE))
  );
  for (let i = -REACH + 1; i < REACH; i++) {
    for (let j = -REACH + 1; j < REACH; j++) {
      const level = land.heights.get(i, j) + random.spread(6) > PINE_LINE ? UPLAND : LOWLAND;
      const list = listFor(land.cover.get(i, j), level);
      if (list === undefined) continue;
      if (isOpen.get(i, j)) {
        land.scenery.set(i, j, level);
        foresee(i, j, scenes[list]);
      } else plant(i, j, habitats[list]);
    }
  }
  return { sceneLists: scenes.map((list) => list.map(({ id }) => id)), listFor };
}
