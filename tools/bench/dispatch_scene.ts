// A crowded neighbourhood for the dispatch benchmark, with no dats behind it.
import { Random } from "../../src/demo/kit/random.ts";
import type { ResidentBatch } from "../../src/dispatch/groups.ts";
import type { ResidentAssets, ResidentMesh } from "../../src/dispatch/shapes.ts";
import { materialOf } from "../../src/mesh/material.ts";
import { SurfaceType } from "../../src/records/images.ts";
import { frameAt, UNIT_SCALE } from "../../src/space/frame.ts";
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  landblockAt,
  neighbourhood,
} from "../../src/space/landblocks.ts";
import { DEFAULT_LANDBLOCK } from "../../src/space/places.ts";
import type { Drawable, LoadedModel, Motion } from "../../src/world/drawable.ts";

const STATIC_COUNT = 10_000, ANIMATED_COUNT = 200, MODEL_COUNT = 120, TEXTURE_COUNT = 400;
/** Only the near landblocks have entities, so the far radius adds no work for any dispatcher. */
const NEAR_RADIUS = 4;
/** The shares of retail's Surfaces that are alpha-blended and additive. */
const ALPHA_SHARE = 0.05, ADDITIVE_SHARE = 0.033;
const CENTRE = { x: 0, y: 0, z: 0 };

export interface Scene {
  assets: ResidentAssets;
  models: LoadedModel[];
  entities: Drawable[];
  /** In the middle of the middle landblock. */
  eye: number[];
}

function assetsOf(random: Random): Pick<Scene, "assets" | "models"> {
  const meshes = new Map<number, ResidentMesh>();
  let indexCount = 0;
  const batch = (): ResidentBatch => {
    const roll = random.range(), texture = Math.floor(random.range(0, TEXTURE_COUNT));
    const blend = roll < ALPHA_SHARE
      ? SurfaceType.Alpha
      : roll < ALPHA_SHARE + ADDITIVE_SHARE
      ? SurfaceType.Additive
      : 0;
    const material = materialOf(0, {
      type: SurfaceType.Base1Image | blend,
      origTextureId: 0,
      origPaletteId: 0,
      colorValue: null,
      translucency: 0,
      luminosity: 0,
      diffuse: 1,
    }, null);
    const firstIndex = (indexCount += 60) - 60;
    return {
      firstIndex,
      indexCount: 60,
      baseVertex: 0,
      texture: texture >> 4,
      layer: texture & 15,
      material,
    };
  };
  const part = (): LoadedModel["parts"][0] => {
    const meshId = meshes.size;
    const batches = Array.from({ length: random.pick([1, 2, 3]) }, batch);
    meshes.set(meshId, { bounds: { origin: CENTRE, radius: 1 }, batches });
    const frame = frameAt(random.spread(1), random.spread(1), random.spread(1), random.spread(180));
    const levels = [{ meshId, near: 0, far: Infinity, mode: 1 }];
    return { frame, scale: UNIT_SCALE, sortCenter: CENTRE, levels };
  };
  const models = Array.from(
    { length: MODEL_COUNT },
    () => ({ parts: Array.from({ length: random.pick([2, 3, 4, 5, 6]) }, part) }),
  );
  return { models, assets: { meshes, version: 1, lightingOf: () => 0 } };
}

/** Its poses stand still, since working them out is no part of dispatch. */
function motionOf({ parts }: LoadedModel): Motion {
  const poses = parts.flatMap(({ frame: { origin, orientation: { w, x, y, z } } }) => {
    return [origin.x, origin.y, origin.z, w, x, y, z];
  });
  return {
    behaviour: { changesParts: true, reach: 2, largestScale: 1, particleGfxObjIds: [] },
    poses: new Float32Array(poses),
    looks: new Float32Array(4 * parts.length),
    scale: 1,
    hidden: false,
    emitters: [],
    advanceTo(): void {},
  };
}

function placed(random: Random, id: number, model: LoadedModel, landblock: number): Drawable {
  const across = (): number => random.range(0, BLOCK_SIZE);
  const frame = frameAt(across(), across(), random.range(0, 20), random.spread(180));
  return { id, kind: "static", sourceId: 0, landblock, frame, scale: 1, model, motion: undefined };
}

/** `count` more statics, as dense as the scene's own, in landblocks to the south of it. */
export function staticsToTheSouth({ models, entities }: Scene, count: number): Drawable[] {
  const random = new Random(2);
  const side = 2 * NEAR_RADIUS + 1, width = 3 * side;
  const west = blockX(DEFAULT_LANDBLOCK) - (width >> 1);
  const north = blockY(DEFAULT_LANDBLOCK) - NEAR_RADIUS - 1;
  return Array.from({ length: count }, (_, index) => {
    const block = Math.floor(index * side ** 2 / STATIC_COUNT);
    const landblock = landblockAt(west + block % width, north - Math.floor(block / width));
    return placed(random, entities.length + index, random.pick(models), landblock);
  });
}

/** Models have two to six parts, and parts one to three batches. */
export function crowdedScene(): Scene {
  const random = new Random(1);
  const { assets, models } = assetsOf(random);
  const landblocks = neighbourhood(DEFAULT_LANDBLOCK, NEAR_RADIUS);
  const total = STATIC_COUNT + ANIMATED_COUNT;
  const entities = Array.from({ length: total }, (_, id): Drawable => {
    const model = random.pick(models);
    const entity = placed(
      random,
      id,
      model,
      landblocks[Math.floor(id * landblocks.length / total)],
    );
    return id % (total / ANIMATED_COUNT) === 0 ? { ...entity, motion: motionOf(model) } : entity;
  });
  const middle = (block: number): number => (block + 0.5) * BLOCK_SIZE;
  const eye = [middle(blockX(DEFAULT_LANDBLOCK)), middle(blockY(DEFAULT_LANDBLOCK)), 30];
  return { assets, models, entities, eye };
}
