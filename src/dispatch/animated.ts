import { largest, MAX_SCALE } from "../animation/extent.ts";
import { Classifier, type Placed } from "../kernels/classify.ts";
import type { Heap } from "../kernels/heap.ts";
import { ANIMATED_INSTANCE } from "../kernels/instance.generated.ts";
import { poseOf } from "../kernels/pose.ts";
import { BLOCK_SIZE, blockX, blockY } from "../space/landblocks.ts";
import type { Drawable, Motion, Particles } from "../world/drawable.ts";
import { cellKey, cellKeyOf, type VisibleSet } from "../world/visibility.ts";
import type { FrameView } from "./frame_view.ts";
import type { Frustum } from "./frustum.ts";
import type { SharedShape } from "./shapes.ts";

export type CulledView = VisibleSet & Partial<Pick<FrameView, "showsFarEmitters">>;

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
  /** Whether the cache has nothing of it, and so does not count it. */
  readonly isUncached: boolean;
  /** How many animated instances the last frame had, up to its last particle. */
  particlesEnd: number;
}

/** The entities of one cell, or those outdoors in one landblock. */
interface Neighbours {
  readonly entries: Entry[];
  /** As an entry's, around all the entries that it has had. */
  readonly sphere: Float64Array;
  uncachedCount: number;
}

/** The key that a landblock's outdoors would have as a cell. */
function keyOf(entity: Drawable): number {
  return entity.cell === undefined ? cellKey(entity.landblock, 0) : cellKeyOf(entity);
}

function entryOf(shapes: AnimatedShapes): Entry {
  const { entity: { landblock, frame, scale }, motion, body, particles } = shapes;
  const growth = Math.max(scale, motion.behaviour.largestScale);
  const reach = Math.max(1, scale) * motion.behaviour.reach;
  const farthestParticle = Math.min(
    largest(particles.map(({ farthest }) => MAX_SCALE * farthest)),
    largest(motion.behaviour.emitters?.values().map((info) => info.drawDistance) ?? [Infinity]),
  );
  const farthest = Math.max(growth * (body?.farthest ?? 0), farthestParticle);
  const sphere = Float64Array.of(
    BLOCK_SIZE * blockX(landblock) + frame.origin.x,
    BLOCK_SIZE * blockY(landblock) + frame.origin.y,
    frame.origin.z,
    reach + growth * (body?.partRadius ?? 0),
    (reach + farthest) ** 2,
  );
  const placed = { landblock, frame, scale, pose: poseOf(frame) };
  const isUncached = body !== undefined && !shapes.entity.distantModel;
  return { ...shapes, sphere, placed, isUncached, particlesEnd: 0 };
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
  readonly #byKey = new Map<number, Neighbours>();
  readonly #outdoors: Neighbours[] = [];

  constructor(heap: Heap) {
    this.classifier = new Classifier(heap);
  }

  add(shapes: AnimatedShapes): void {
    const entry = entryOf(shapes), own = entry.sphere;
    const neighbours = this.#byKey.getOrInsertComputed(keyOf(entry.entity), () => {
      const fresh = { entries: [], sphere: own.slice(), uncachedCount: 0 };
      if (entry.entity.cell === undefined) this.#outdoors.push(fresh);
      return fresh;
    });
    const { sphere } = neighbours;
    const apart = Math.hypot(own[0] - sphere[0], own[1] - sphere[1], own[2] - sphere[2]);
    sphere[3] = Math.max(sphere[3], apart + own[3]);
    sphere[4] = Math.max(sphere[4], (apart + Math.sqrt(own[4])) ** 2);
    neighbours.entries.push(entry);
    neighbours.uncachedCount += Number(entry.isUncached);
  }

  remove(entity: Drawable): void {
    const neighbours = this.#byKey.get(keyOf(entity))!, { entries } = neighbours;
    const [entry] = entries.splice(entries.findIndex((entry) => entry.entity === entity), 1);
    neighbours.uncachedCount -= Number(entry.isUncached);
    this.#shown.length = this.inView.length = this.inViewCount = 0;
    if (entries.length > 0) return;
    this.#byKey.delete(keyOf(entity));
    if (entity.cell === undefined) this.#outdoors.splice(this.#outdoors.indexOf(neighbours), 1);
  }

  /** A view that `showsFarEmitters` is of one model, and culls nothing. */
  cull(frustum: Frustum, { outdoors, cells, cellCount, showsFarEmitters }: CulledView): void {
    const within = showsFarEmitters ? undefined : frustum;
    this.bodiesSeen = this.inViewCount = 0;
    for (let index = 0; outdoors && index < this.#outdoors.length; index++) {
      this.#cullAmong(this.#outdoors[index], within);
    }
    for (let index = 0; index < cellCount; index++) {
      const neighbours = this.#byKey.get(cells[index]);
      if (neighbours) this.#cullAmong(neighbours, within);
    }
  }

  #cullAmong({ entries, sphere, uncachedCount }: Neighbours, frustum: Frustum | undefined): void {
    this.bodiesSeen += uncachedCount;
    if (frustum && !frustum.shows(sphere)) return;
    for (let index = 0; index < entries.length; index++) {
      const entry = entries[index];
      if (frustum && !frustum.shows(entry.sphere)) continue;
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
      this.#shown[shown].particlesEnd = classifier.instanceCount;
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

  /** The entity whose body or particle had an instance of the last frame. */
  ownerOf(instance: number): Drawable | undefined {
    const shown = this.#shown.slice(0, this.inViewCount);
    let end = ANIMATED_INSTANCE;
    const owner = shown.find(({ body, motion }) =>
      body && !motion.hidden && instance < (end += body.shape.partCount)
    );
    return (owner ?? shown.find(({ particlesEnd }) => instance < ANIMATED_INSTANCE + particlesEnd))
      ?.entity;
  }
}
