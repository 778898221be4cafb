import { Classifier, type Placed, poseOf } from "../kernels/classify.ts";
import type { Heap } from "../kernels/heap.ts";
import { BLOCK_SIZE, blockX, blockY } from "../space/landblocks.ts";
import type { Entity, Motion, Particles } from "../world/entity.ts";
import { roomOf } from "../world/visibility.ts";
import type { Frustum } from "./frustum.ts";
import type { SharedShape } from "./shapes.ts";

/** Set in a pick's instance if that is one of this frame's animated instances. */
export const ANIMATED_INSTANCE = 0x08000000;

/** The client lets a particle grow no larger than this. */
const LARGEST_PARTICLE_SCALE = 10;

/** An entity that changes with time, with the shapes that it needs. */
export interface Mover {
  readonly entity: Entity;
  readonly motion: Motion;
  /** Absent if only its particles move, since the body is then cached. */
  readonly body: SharedShape | undefined;
  /** In the order of `motion.behaviour.particleGfxObjIds`. */
  readonly particles: SharedShape[];
  readonly lighting: number;
}

interface Tracked extends Mover {
  /** In world metres: a sphere around all that it can show, and the square of how far that shows. */
  readonly sphere: Float64Array;
  readonly placed: Placed;
}

function track(mover: Mover): Tracked {
  const { entity: { landblock, frame: { origin }, scale }, motion, body, particles } = mover;
  const growth = Math.max(scale, motion.behaviour.largestScale);
  const reach = Math.max(1, scale) * motion.behaviour.reach;
  const farthest = Math.max(
    growth * (body?.farthest ?? 0),
    ...particles.map(({ farthest }) => LARGEST_PARTICLE_SCALE * farthest),
  );
  const sphere = Float64Array.of(
    BLOCK_SIZE * blockX(landblock) + origin.x,
    BLOCK_SIZE * blockY(landblock) + origin.y,
    origin.z,
    reach + growth * (body?.partRadius ?? 0),
    (reach + farthest) ** 2,
  );
  const { frame } = mover.entity;
  return { ...mover, sphere, placed: { landblock, frame, scale, pose: poseOf(frame) } };
}

function isInRange(
  { origin, drawDistance }: Particles,
  landblock: number,
  eye: Float64Array,
): boolean {
  const east = BLOCK_SIZE * blockX(landblock) + origin[0] - eye[0];
  const north = BLOCK_SIZE * blockY(landblock) + origin[1] - eye[1];
  return Math.sqrt(east ** 2 + north ** 2 + (origin[2] - eye[2]) ** 2) <= drawDistance;
}

/** The entities that bypass the cache. Those in view are advanced and classified in every frame. */
export class AnimatedEntities {
  readonly classifier: Classifier;
  /** The bodies that were tested in this frame, and the rows that those in view gave. */
  bodiesSeen = 0;
  bodyRows = 0;
  readonly #byRoom = new Map<number, Tracked[]>();
  /** Those in view, up to `#shownCount`. The array is never cut, which would free its storage. */
  readonly #shown: Tracked[] = [];
  #shownCount = 0;

  constructor(heap: Heap) {
    this.classifier = new Classifier(heap);
  }

  add(mover: Mover): void {
    const room = roomOf(mover.entity);
    if (!this.#byRoom.has(room)) this.#byRoom.set(room, []);
    this.#byRoom.get(room)!.push(track(mover));
  }

  remove(entity: Entity): void {
    const room = roomOf(entity);
    const movers = this.#byRoom.get(room)!;
    movers.splice(movers.findIndex((mover) => mover.entity === entity), 1);
    if (movers.length === 0) this.#byRoom.delete(room);
    this.#shown.length = this.#shownCount = 0;
  }

  begin(): void {
    this.classifier.begin();
    this.bodiesSeen = this.#shownCount = 0;
  }

  /** Tests each entity of a room on its own, since it may reach out of its landblock. */
  addBodies(room: number, frustum: Frustum, clock: Readonly<{ seconds: number }>): void {
    const movers = this.#byRoom.get(room);
    for (let index = 0; movers && index < movers.length; index++) {
      const mover = movers[index];
      const { entity, motion, body, lighting } = mover;
      if (body) this.bodiesSeen++;
      if (!frustum.shows(mover.sphere)) continue;
      motion.advanceTo(clock.seconds - (entity.startedAt ?? 0));
      this.#shown[this.#shownCount++] = mover;
      if (body && !motion.hidden) {
        this.classifier.add(mover.placed, body.shape, this.nextInstance, lighting, motion);
      }
    }
  }

  /** After all the bodies, so that particles are not counted as entities. `eye` hides far ones. */
  addParticles(eye: Float64Array | undefined): void {
    const { classifier } = this;
    this.bodyRows = classifier.rowCount;
    for (let shown = 0; shown < this.#shownCount; shown++) {
      const { entity: { landblock }, motion, particles: shapes, lighting } = this.#shown[shown];
      for (let emitter = 0; emitter < motion.emitters.length; emitter++) {
        if (eye && !isInRange(motion.emitters[emitter], landblock, eye)) continue;
        const { gfxObjId, count, particles } = motion.emitters[emitter];
        const shape = shapes[motion.behaviour.particleGfxObjIds.indexOf(gfxObjId)]?.shape;
        for (let index = 0; shape && index < count; index++) {
          classifier.addParticle(landblock, shape, this.nextInstance, lighting, particles, index);
        }
      }
    }
  }

  get nextInstance(): number {
    return ANIMATED_INSTANCE + this.classifier.instanceCount;
  }

  /** The start and end of the instances that an entity's body had in the last frame. */
  instancesOf(entityId: number): number[] {
    for (let at = 0, first = ANIMATED_INSTANCE; at < this.#shownCount; at++) {
      const { entity, body, motion } = this.#shown[at];
      const count = body && !motion.hidden ? body.shape.partCount : 0;
      if (entity.id === entityId) return [first, first + count];
      first += count;
    }
    return [0, 0];
  }

  /** The entity whose body had an instance of the last frame. */
  ownerOf(instance: number): Entity | undefined {
    let end = ANIMATED_INSTANCE;
    return this.#shown.slice(0, this.#shownCount).find(({ body, motion }) =>
      body && !motion.hidden && instance < (end += body.shape.partCount)
    )?.entity;
  }
}
