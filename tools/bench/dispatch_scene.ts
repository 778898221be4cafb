// A crowded neighbourhood for the dispatch benchmark, with no dats behind it.
import { Random } from "../../src/demo/kit/random.ts";
import type { ResidentBatch } from "../../src/dispatch/groups.ts";
import type { ResidentAssets, ResidentMesh } from "../../src/dispatch/shapes.ts";
import { materialOf } from "../../src/mesh/material.ts";
import type { Model, ModelPart } from "../../src/mesh/model.ts";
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
import type { Entity, Motion } from "../../src/world/entity.ts";

const STATIC_COUNT = 10_000, ANIMATED_COUNT = 200, MODEL_COUNT = 120, TEXTURE_COUNT = 400;
/** Only the near landblocks have entities, so the far radius adds no work for any dispatcher. */
const NEAR_RADIUS = 4;
/** The shares of retail's Surfaces that are alpha-blended and additive. */
const ALPHA_SHARE = 0.05, ADDITIVE_SHARE = 0.033;
const CENTRE = { x: 0, y: 0, z: 0 };

export interface Scene {
  assets: ResidentAssets;
  entities: Entity[];
  /** In the middle of the middle landblock. */
  eye: number[];
}

function assetsOf(random: Random): ResidentAssets {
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
  const part = (): ModelPart => {
    const gfxObjId = 0x01000000 + meshes.size;
    const batches = Array.from({ length: random.pick([1, 2, 3]) }, batch);
    meshes.set(gfxObjId, { bounds: { origin: CENTRE, radius: 1 }, batches });
    const frame = frameAt(random.spread(1), random.spread(1), random.spread(1), random.spread(180));
    const levels = [{ gfxObjId, near: 0, far: Infinity, mode: 1 }];
    return { gfxObjId, frame, scale: UNIT_SCALE, sortCenter: CENTRE, levels };
  };
  const models = new Map(Array.from({ length: MODEL_COUNT }, (_, index): [number, Model] => {
    const id = 0x02000000 + index;
    return [id, { id, parts: Array.from({ length: random.pick([2, 3, 4, 5, 6]) }, part) }];
  }));
  return { models, meshes, version: 1, lightingOf: () => 0 };
}

/** Its poses stand still, since working them out is no part of dispatch. */
function motionOf({ parts }: Model): Motion {
  const poses = parts.flatMap(({ frame: { origin, orientation: { w, x, y, z } } }) => {
    return [origin.x, origin.y, origin.z, w, x, y, z];
  });
  return {
    behaviour: { changesParts: true, reach: 2, largestScale: 1, particleGfxObjIds: [] },
    poses: new Float32Array(poses),
    looks: new Float32Array(4 * parts.length),
    scale: 1,
    hidden: false,
    lightsOn: true,
    emitters: [],
    advanceTo(): void {},
  };
}

function placed(random: Random, id: number, model: Model, landblock: number): Entity {
  const across = (): number => random.range(0, BLOCK_SIZE);
  const frame = frameAt(across(), across(), random.range(0, 20), random.spread(180));
  return { id, kind: "static", sourceId: model.id, landblock, frame, scale: 1, motion: undefined };
}

/** `count` more statics, as dense as the scene's own, in landblocks to the south of it. */
export function staticsToTheSouth({ assets, entities }: Scene, count: number): Entity[] {
  const random = new Random(2), models = [...assets.models.values()] as Model[];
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
  const assets = assetsOf(random);
  const models = [...assets.models.values()] as Model[];
  const landblocks = neighbourhood(DEFAULT_LANDBLOCK, NEAR_RADIUS);
  const total = STATIC_COUNT + ANIMATED_COUNT;
  const entities = Array.from({ length: total }, (_, id): Entity => {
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
  return { assets, entities, eye };
}
