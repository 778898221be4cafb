import { mixBits } from "../../base/mix_bits.ts";
import type { LandBlock } from "../../records/land_block.ts";
import { TerrainType } from "../../records/region_terrain.ts";
import { Scene } from "../../records/scene.ts";
import {
  BLOCKS_PER_SIDE,
  blockX,
  blockY,
  CELLS_PER_SIDE,
  landblockAt,
  landBlockId,
} from "../../space/landblocks.ts";
import { VERTICES_PER_SIDE } from "../../terrain/ground.ts";
import { GROUND, type GroundKind } from "../art/ground.ts";
import type { Scenery } from "../art/region.ts";
import { ease, times } from "../kit/curves.ts";
import { type Noise, noiseField } from "../kit/noise.ts";

import { growing } from "../kit/scenes.ts";
import { HOME } from "../land/grid.ts";
import type { Census } from "./census.ts";

const DUNGEONS = 1718, SCENE_LISTS = 89, GROUND_SIDE = 512, SCENERY_VALUES = 32;
/** Around Holtburg there are 32,066 in 289 landblocks. Roads and buildings take a few of these. */
const PLANTS_PER_VERTEX = 1.8;
const ROAD_SPACING = 37;

/** The vertex in the middle of the town, around which the land is level. */
const TOWN = [blockX(HOME), blockY(HOME)].map((at) => CELLS_PER_SIDE * (at + 0.5));

const DRY_TYPES: number[] = Object.values(TerrainType)
  .filter((type) =>
    type < TerrainType.WaterRunning ||
    (type > TerrainType.WaterDeepSea && type < TerrainType.RoadType)
  );
const DRY_KINDS = [
  GROUND.grass,
  GROUND.lush,
  GROUND.forest,
  GROUND.meadow,
  GROUND.heath,
  GROUND.rock,
];

/** Retail has a texture for each of the 33 terrain types. */
export const EVERY_GROUND: GroundKind[] = Object.values(TerrainType).map((type) => {
  const kind = DRY_TYPES.includes(type) ? DRY_KINDS[type % DRY_KINDS.length] : GROUND.deep;
  return { ...type === TerrainType.RoadType ? GROUND.road : kind, type, tiling: 2 };
});

/** The side of those textures, so that their bytes keep in step with the rest. */
export function groundSize(scale: number): number {
  return 2 ** Math.round(Math.log2(GROUND_SIDE * Math.sqrt(scale)));
}

/** Scenes for every kind of dry ground. */
export function addScenery(census: Census, plants: number[]): Scenery {
  const { random } = census;
  const scenes = census.fillWith(Scene, (id) => {
    const count = random.pick([6, 7]), progress = (id - Scene.firstId) / plants.length;
    const objects = times(
      count,
      () =>
        growing(census.near(plants, progress, 10), [-12, -12], 24, PLANTS_PER_VERTEX / count, [
          1,
          4,
        ]),
    );
    return { id, objects };
  });
  return {
    sceneLists: times(
      SCENE_LISTS,
      (list) => times(2, (at) => scenes[(2 * list + at) % scenes.length]),
    ),
    listFor: (type, scenery) =>
      DRY_TYPES.includes(type) ? (type + 3 * scenery) % SCENE_LISTS : undefined,
  };
}

/** A square of the map around the town. Its western edge is sea, which is where dungeons are. */
export class Continent {
  readonly dungeons: number[];
  /** Every landblock that is no part of that sea. */
  readonly dry: number[] = [];
  readonly sea: number[] = [];
  readonly #coast: number;
  readonly #fields: Noise[];

  constructor(census: Census) {
    const side = Math.round(BLOCKS_PER_SIDE * Math.sqrt(census.scale));
    const [west, south] = [blockX(HOME), blockY(HOME)].map((at) =>
      Math.round(at * (1 - side / BLOCKS_PER_SIDE))
    );
    const dungeons = census.share(DUNGEONS), seaWidth = Math.ceil(dungeons / side);
    times(side ** 2, (at) => {
      const x = at % side, y = Math.floor(at / side);
      (x < seaWidth ? this.sea : this.dry).push(landblockAt(west + x, south + y));
    });
    this.dungeons = this.sea.slice(0, dungeons);
    this.#coast = (west + seaWidth) * CELLS_PER_SIDE;
    this.#fields = [[300, 2], [22, 2], [24, 3]]
      .map(([wavelength, octaves]) =>
        noiseField(census.random.fork(`${wavelength}`), wavelength, octaves)
      );
  }

  record(landblock: number, hasObjects: boolean): LandBlock {
    const [ranges, hills, cover] = this.#fields, count = VERTICES_PER_SIDE ** 2;
    const terrain = new Uint16Array(count), height = new Uint8Array(count);
    for (let at = 0; at < count; at++) {
      const x = CELLS_PER_SIDE * blockX(landblock) + Math.floor(at / VERTICES_PER_SIDE);
      const y = CELLS_PER_SIDE * blockY(landblock) + at % VERTICES_PER_SIDE;
      terrain[at] = TerrainType.WaterDeepSea << 2;
      if (x <= this.#coast) continue;
      const fromTown = Math.max(Math.abs(x - TOWN[0]), Math.abs(y - TOWN[1]));
      const relief = (55 * ranges(x, y) + 16 * hills(x, y)) * ease(10, 40, fromTown);
      height[at] = 1 + (110 + relief) * ease(0, 12, x - this.#coast);
      const patch = Math.floor(4 * (cover(x, y) + 2) + mixBits(x, y) / 2 ** 33 + height[at] / 16);
      const isRoad = (x - TOWN[0]) % ROAD_SPACING === 0 || (y - TOWN[1]) % ROAD_SPACING === 0;
      terrain[at] = patch % SCENERY_VALUES << 11 | DRY_TYPES[patch % DRY_TYPES.length] << 2 |
        Number(isRoad);
    }
    return { id: landBlockId(landblock), hasObjects, terrain, height };
  }
}
