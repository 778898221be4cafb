import { MAX_SCALE } from "../animation/extent.ts";
import { Classifier, type Placed } from "../kernels/classify.ts";
import type { Heap } from "../kernels/heap.ts";
import { ANIMATED_INSTANCE } from "../kernels/instance.generated.ts";
import { poseOf } from "../kernels/pose.ts";
import { BLOCK_SIZE, blockX, blockY } from "../space/landblocks.ts";
import type { Drawable, Motion, Particles } from "../world/drawable.ts";
import { cellKeyOf, OUTDOORS_KEY, type VisibleSet } from "../world/visibility.ts";
import type { Frustum } from "./frustum.ts";
import type { SharedShape } from "./shapes.ts";

/** What drawing needs of an entity that changes with time. */
export interface AnimatedShapes {
  readonly entity: Drawable;
  readonly motion: Motion;
  /** Absent if only its particles move, since the body is then cached. */
  readonly body: SharedShape | undefined;
  /** In the order of `motion.behaviour.particleGfxObjIds`. */
  readonly particles: SharedShape[];
  readonly lighting: number;
}

interface Entry extends AnimatedShapes {
  /** In world metres: a sphere around all that it can show, and the square of how far that shows. */
  readonly sphere: Float64Array;
  readonly placed: Placed;
}

function entryOf(shapes: AnimatedShapes): Entry {
  const { entity: { landblock, frame, scale }, motion, body, particles } = shapes;
  const growth = Math.max(scale, motion.behaviour.largestScale);
  const reach = Math.max(1, scale) * motion.behaviour.reach;
  const farthest = Math.max(
    growth * (body?.farthest ?? 0),
    ...particles.map(({ farthest }) => MAX_SCALE * farthest),
  );
  const sphere = Float64Array.of(
    BLOCK_SIZE * blockX(landblock) + frame.origin.x,
    BLOCK_SIZE * blockY(landblock) + frame.origin.y,
    frame.origin.z,
    reach + growth * (body?.partRadius ?? 0),
    (reach + farthest) ** 2,
  );
  return { ...shapes, sphere, placed: { landblock, frame, scale, pose: poseOf(frame) } };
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

/** The entities that bypass the cache. Those in view are classified in every frame. */
export class AnimatedEntities {
  readonly classifier: Classifier;
  /** The bodies that were tested in this frame, and the rows that those in view gave. */
  bodiesSeen = 0;
  bodyRows = 0;
  /** Those in view, up to `inViewCount`. A frame never cuts the array, which would free its storage. */
  readonly inView: Drawable[] = [];
  inViewCount = 0;
  /** The entry of each of those. */
  readonly #shown: Entry[] = [];
  readonly #byCell = new Map<number, Entry[]>();

  constructor(heap: Heap) {
    this.classifier = new Classifier(heap);
  }

  add(shapes: AnimatedShapes): void {
    this.#byCell.getOrInsert(cellKeyOf(shapes.entity), []).push(entryOf(shapes));
  }

  remove(entity: Drawable): void {
    const cell = cellKeyOf(entity), entries = this.#byCell.get(cell)!;
    entries.splice(entries.findIndex((entry) => entry.entity === entity), 1);
    if (entries.length === 0) this.#byCell.delete(cell);
    this.#shown.length = this.inView.length = this.inViewCount = 0;
  }

  cull(frustum: Frustum, { outdoors, cells, cellCount }: VisibleSet): void {
    this.bodiesSeen = this.inViewCount = 0;
    if (outdoors) this.#cullIn(OUTDOORS_KEY, frustum);
    for (let index = 0; index < cellCount; index++) this.#cullIn(cells[index], frustum);
  }

  /** Tests each entity on its own, since it may reach out of its landblock. */
  #cullIn(cell: number, frustum: Frustum): void {
    const entries = this.#byCell.get(cell);
    for (let index = 0; entries && index < entries.length; index++) {
      const entry = entries[index];
      if (entry.body) this.bodiesSeen++;
      if (!frustum.shows(entry.sphere)) continue;
      this.#shown[this.inViewCount] = entry;
      this.inView[this.inViewCount++] = entry.entity;
    }
  }

  addBodies(): void {
    this.classifier.begin();
    for (let index = 0; index < this.inViewCount; index++) {
      const { placed, motion, body, lighting } = this.#shown[index];
      if (body && !motion.hidden) {
        this.classifier.add(placed, body.shape, this.nextInstance, lighting, motion);
      }
    }
  }

  /** After all the bodies, so that particles are not counted as entities. `eye` hides far ones. */
  addParticles(eye: Float64Array | undefined): void {
    const { classifier } = this;
    this.bodyRows = classifier.rowCount;
    for (let shown = 0; shown < this.inViewCount; shown++) {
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
    for (let at = 0, first = ANIMATED_INSTANCE; at < this.inViewCount; at++) {
      const { entity, body, motion } = this.#shown[at];
      const count = body && !motion.hidden ? body.shape.partCount : 0;
      if (entity.id === entityId) return [first, first + count];
      first += count;
    }
    return [0, 0];
  }

  /** The entity whose body had an instance of the last frame. */
  ownerOf(instance: number): Drawable | undefined {
    let end = ANIMATED_INSTANCE;
    return this.#shown.slice(0, this.inViewCount).find(({ body, motion }) =>
      body && !motion.hidden && instance < (end += body.shape.partCount)
    )?.entity;
  }
}
