// A dispatcher with made-up assets and no GPU. Entities are placed relative to the middle of HOME,
// where the eye stands and looks north unless a frame says otherwise.
import { FlyCamera } from "../../src/camera/fly_camera.ts";
import { Dispatcher } from "../../src/dispatch/dispatcher.ts";
import { Frustum } from "../../src/dispatch/frustum.ts";
import {
  ANIMATED_INSTANCE,
  INSTANCE_FLOATS,
  MODE_SHIFT,
} from "../../src/kernels/instance.generated.ts";
import { frameAt, UNIT_SCALE } from "../../src/space/frame.ts";
import { BLOCK_SIZE, blockX, blockY } from "../../src/space/landblocks.ts";
import { drawsIn } from "../support/draws.js";

export const HOME = 0xA9B4, NORTH = 0xA9B5, SOUTH = 0xA9B3;

const MIDDLE = BLOCK_SIZE / 2, ORIGIN = { x: 0, y: 0, z: 0 };

/** Tests name a batch by its first index. */
export function batch(
  firstIndex,
  { blend = "opaque", cutout = false, ...key } = {},
) {
  const material = { blend, cutout };
  return { firstIndex, indexCount: 3, baseVertex: 0, texture: 0, layer: 0, material, ...key };
}

/** A level is a mesh's id, or `{ meshId, near, far, mode }`. */
export function part(levels, x = 0) {
  const shown = [levels].flat().map((level) => (
    { near: 0, far: Infinity, mode: 1, ...typeof level === "number" ? { meshId: level } : level }
  ));
  return { frame: frameAt(x, 0, 0), scale: UNIT_SCALE, sortCenter: ORIGIN, levels: shown };
}

export function entity(id, sourceId, { x = 0, y = 20, ...rest } = {}) {
  const frame = frameAt(MIDDLE + x, MIDDLE + y, 0);
  return { id, kind: "static", sourceId, landblock: HOME, frame, scale: 1, ...rest };
}

/** Tests change its fields. */
export function motion(behaviour = {}) {
  return {
    behaviour: {
      changesParts: true,
      reach: 5,
      largestScale: 1,
      particleGfxObjIds: [],
      ...behaviour,
    },
    poses: new Float32Array(0),
    looks: new Float32Array(0),
    scale: 1,
    hidden: false,
    emitters: [],
  };
}

export class Rig {
  models = new Map();
  assets = {
    meshes: new Map(),
    version: 0,
    lightingOf: ({ cell }) => cell ?? 0,
  };

  constructor(onDifference) {
    this.dispatcher = new Dispatcher(this.assets, onDifference);
  }

  /** Its bounds are a metre around its origin. */
  mesh(id, ...batches) {
    return this.arrive(id, { bounds: { origin: ORIGIN, radius: 1 }, batches });
  }

  model(id, ...parts) {
    this.models.set(id, { parts });
    return this;
  }

  /** A model of one part and one batch, with `id` for all three. */
  prop(id, options) {
    return this.mesh(id, batch(id, options)).model(id, part(id));
  }

  arrive(id, mesh) {
    this.assets.meshes.set(id, mesh);
    this.assets.version++;
    return this;
  }

  add(...entities) {
    for (const entity of entities) {
      const particles = entity.motion?.behaviour.particleGfxObjIds.map((id) => this.models.get(id));
      this.dispatcher.add({
        ...entity,
        model: this.models.get(entity.sourceId) ?? null,
        particles,
      });
    }
    return this;
  }

  /** Dispatches, and gives each draw's group and picks. */
  frame({ x = 0, y = 0, heading = 0, cells = [], outdoors = true, seconds = 0, camera } = {}) {
    const { dispatcher } = this, frustum = new Frustum(), fly = new FlyCamera();
    const middleOf = (block) => BLOCK_SIZE * block + MIDDLE;
    fly.place([middleOf(blockX(HOME)) + x, middleOf(blockY(HOME)) + y, 0], heading, 0);
    frustum.update(camera?.(fly) ?? fly);
    const view = { outdoors, cells, cellCount: cells.length, seconds };
    dispatcher.cull(frustum, view);
    dispatcher.dispatch(frustum, view);
    return drawsIn(dispatcher.heap, dispatcher.selector).map(({ group, instances }) => ({
      group: dispatcher.groups.get(group),
      picks: instances.map((word) => this.pickOf(word)),
    }));
  }

  /** Dispatches, and gives each draw as its batch's name and then the id of each pick's entity. */
  drawn(view) {
    return this.frame(view).map((
      { group, picks },
    ) => [group.firstIndex, ...picks.map(({ id }) => id)]);
  }

  /** What the GPU would make of an instance word. */
  pickOf(word) {
    const { cache, heap, animated } = this.dispatcher, instance = word % 2 ** MODE_SHIFT;
    const matrix = instance < ANIMATED_INSTANCE
      ? cache.instances.subarray(INSTANCE_FLOATS * instance)
      : heap.f32.subarray(
        (animated.classifier.instances.address >> 2) +
          INSTANCE_FLOATS * (instance - ANIMATED_INSTANCE),
      );
    const pair = (at) =>
      [matrix[at] >> 12, matrix[at] & 4095].map((n) => Math.round(n / 40.95) / 100);
    return {
      id: this.dispatcher.ownerOf(instance)?.id,
      mode: word >>> MODE_SHIFT,
      x: matrix[12] - MIDDLE,
      y: matrix[13] - MIDDLE,
      scale: matrix[10],
      lighting: matrix[3],
      look: [...pair(7), ...pair(11)],
    };
  }
}
