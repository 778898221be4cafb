import { Heap } from "../kernels/heap.ts";
import { ANIMATED_INSTANCE } from "../kernels/instance.generated.ts";
import { ROW_WORDS } from "../kernels/layout.ts";
import { Selector } from "../kernels/select.ts";
import { landblockOf, landblockUnder } from "../space/landblocks.ts";
import type { Drawable } from "../world/drawable.ts";
import { AnimatedEntities, type CulledView } from "./animated.ts";
import { CrossCheck } from "./cross_check.ts";
import type { FrameView } from "./frame_view.ts";
import type { Frustum } from "./frustum.ts";
import { GroupTable } from "./groups.ts";
import { type ResidentAssets, ShapeTable, type SharedShape } from "./shapes.ts";
import { SkyDraws } from "./sky_draws.ts";
import { type Chunk, type Static, StaticCache } from "./static_cache.ts";

/** What the last frame's dispatch did. */
export interface DispatchCounters {
  /** Entities in the landblocks and cells that were not culled. Outdoors, animated ones all count. */
  entitiesSeen: number;
  /** Those of them with something in view. */
  entitiesDrawn: number;
  /** Entities that wait for a mesh, and uses of models and meshes that could not be read. */
  meshesMissing: number;
  /** Distinct group keys among everything loaded. */
  groups: number;
  /** Batches drawn, over all draws. */
  instances: number;
  /** Instanced draws: one for each group in view, and more for those that are sorted. */
  draws: number;
  /** Statics that were seen and needed no work. */
  cacheHits: number;
  /** Statics that were classified since the frame before. In a steady frame it is 0. */
  classified: number;
}

interface EntityEntry {
  entity: Drawable;
  /** Those of its body, its distant model if it has one, and its particles. Absent while its assets are loading. */
  shapes: SharedShape[] | undefined;
}

/**
 * Turns entities into instanced draws. A static is classified once, and a frame only selects among
 * the results. An animated entity bypasses the cache, and is classified in every frame.
 */
export class Dispatcher {
  readonly counters: DispatchCounters = {
    entitiesSeen: 0,
    entitiesDrawn: 0,
    meshesMissing: 0,
    groups: 0,
    instances: 0,
    draws: 0,
    cacheHits: 0,
    classified: 0,
  };
  /** The memory that the addresses in `selector` and `animated` refer to. */
  readonly heap: Heap = new Heap();
  readonly groups: GroupTable = new GroupTable();
  readonly cache: StaticCache = new StaticCache(this.heap);
  /** After {@link dispatch}: the frame's draws and picks. */
  readonly selector: Selector = new Selector(this.heap);
  /** After {@link dispatch}: the frame's animated instances, those of the sky among them. */
  readonly animated: AnimatedEntities = new AnimatedEntities(this.heap);
  readonly sky: SkyDraws;

  readonly #assets: ResidentAssets;
  readonly #shapes: ShapeTable;
  readonly #crossCheck: ((chunk: Chunk) => void) | undefined;
  readonly #entries = new Map<number, EntityEntry>();
  readonly #entriesByLandblock = new Map<number, Set<EntityEntry>>();
  readonly #waiting = new Set<EntityEntry>();
  #missing = 0;
  #classified = 0;
  #admittedAtVersion = -1;
  #orderedAtVersion = -1;

  /** With `onDifference`, every cache hit is classified again and compared. That is slow. */
  constructor(assets: ResidentAssets, onDifference?: (difference: string) => void) {
    this.#assets = assets;
    this.#shapes = new ShapeTable(this.heap, assets, this.groups);
    this.sky = new SkyDraws(this.#shapes, this.animated);
    if (!onDifference) return;
    const check = new CrossCheck(this.heap, assets, this.groups, this.cache);
    this.#crossCheck = (chunk) => {
      for (const entry of chunk.entries) {
        const difference = check.differenceOf(entry);
        if (difference) onDifference(difference);
      }
    };
  }

  /** Adds an entity in place of any with its id. That is also how one starts or stops animating. */
  add(entity: Drawable): void {
    // Held meanwhile, so that an entity that only moves does not have its shapes made again.
    const held = this.#entries.get(entity.id)?.shapes ?? [];
    for (const shared of held) shared.users++;
    this.remove(entity.id);
    const entry = { entity, shapes: undefined };
    this.#entries.set(entity.id, entry);
    const neighbours = this.#entriesByLandblock.get(entity.landblock) ?? new Set();
    this.#entriesByLandblock.set(entity.landblock, neighbours.add(entry));
    this.#waiting.add(entry);
    this.#admittedAtVersion = -1;
    if (held.length > 0) this.admit();
    for (const shared of held) this.#shapes.release(shared);
  }

  /** An unknown id is harmless. */
  remove(entityId: number): void {
    const entry = this.#entries.get(entityId);
    if (!entry) return;
    const { entity, shapes } = entry;
    this.#entries.delete(entityId);
    const neighbours = this.#entriesByLandblock.get(entity.landblock)!;
    if (neighbours.delete(entry) && neighbours.size === 0) {
      this.#entriesByLandblock.delete(entity.landblock);
    }
    if (!shapes) return void this.#waiting.delete(entry);
    if (entity.motion) this.animated.remove(entity);
    this.cache.invalidate(entityId);
    for (const shared of shapes) {
      this.#missing -= shared.missing;
      this.#shapes.release(shared);
    }
  }

  /** Removes the entities of a landblock, which may be named by any id in it. */
  removeLandblock(id: number): void {
    // A model that is shown alone stands off the map, which `landblockOf` refuses.
    const landblock = id <= 0xFEFF ? id : landblockOf(id);
    for (const { entity } of this.#entriesByLandblock.get(landblock) ?? []) {
      this.remove(entity.id);
    }
  }

  /** Classifies the entities whose assets have come. The next frame does so if nobody has. */
  admit(): void {
    if (this.#admittedAtVersion === this.#assets.version) return;
    const statics: Static[] = [];
    for (const entry of this.#waiting) {
      const { entity, entity: { motion } } = entry;
      entry.shapes = this.#acquireShapes(entity);
      if (!entry.shapes) continue;
      this.#waiting.delete(entry);
      const { shapes } = entry, body = shapes[0];
      const lighting = this.#assets.lightingOf(entity);
      const isPosed = motion?.behaviour.changesParts;
      const cached = entity.distantModel ? shapes[1] : isPosed ? undefined : body;
      if (cached) statics.push({ entity, shape: cached.shape, lighting });
      if (motion) {
        this.animated.add({
          entity,
          motion,
          body: isPosed ? body : undefined,
          particles: shapes.slice(entity.distantModel ? 2 : 1),
          lighting,
        });
      }
    }
    this.cache.populate(statics);
    this.#classified += statics.length;
    this.#admittedAtVersion = this.#assets.version;
  }

  /** Starts a frame by finding the animated entities in view. Advance those, then {@link dispatch}. */
  cull(frustum: Frustum, view: CulledView): void {
    this.admit();
    this.animated.cull(frustum, view);
  }

  /** Makes a frame's draws. */
  dispatch(frustum: Frustum, view: FrameView): void {
    const { counters, selector, cache, animated: { classifier } } = this;
    if (this.#orderedAtVersion !== this.groups.version) {
      selector.setOrder(...this.groups.drawingOrder());
      this.#orderedAtVersion = this.groups.version;
    }
    const skyRow = this.#classifyAnimated(frustum, view);

    counters.entitiesSeen = counters.entitiesDrawn = 0;
    selector.begin(
      frustum,
      cache.unsortedCount + classifier.unsortedCount,
      cache.sortedCount + classifier.sortedCount,
    );
    const home = landblockUnder(frustum.eye[0], frustum.eye[1]);
    for (let index = 0; view.outdoors && index < cache.outdoors.length; index++) {
      const chunk = cache.outdoors[index];
      const isSeen = frustum.touches(chunk.box) && frustum.isWithin(chunk.farthest, chunk.box);
      if (isSeen || chunk.landblock === home) this.#select(chunk);
    }
    for (let index = 0; index < view.cellCount; index++) {
      const chunk = cache.chunkOf(view.cells[index]);
      if (chunk) this.#select(chunk);
    }
    const { bodyRows, bodiesSeen } = this.animated;
    counters.cacheHits = counters.entitiesSeen;
    counters.entitiesSeen += bodiesSeen;
    counters.entitiesDrawn += selector.select(classifier.rows.address, bodyRows);
    selector.select(classifier.rows.address + 4 * ROW_WORDS * bodyRows, skyRow - bodyRows);
    selector.finish();

    counters.meshesMissing = this.#waiting.size + this.#missing;
    counters.groups = this.groups.size;
    counters.instances = selector.pickCount;
    counters.draws = selector.drawCount;
    counters.classified = this.#classified;
    this.#classified = 0;
  }

  /** The entity behind an instance of the last frame's picks. */
  ownerOf(instance: number): Drawable | undefined {
    return instance < ANIMATED_INSTANCE
      ? this.cache.ownerOf(instance)
      : this.animated.ownerOf(instance);
  }

  /** The start and end of the instances that an entity's body had in the last frame. */
  instancesOf(entityId: number): number[] {
    const entry = this.cache.entryOf(entityId), posed = this.animated.instancesOf(entityId);
    if (!entry || posed[0] < posed[1]) return posed;
    return [entry.firstInstance, entry.firstInstance + entry.shape.partCount];
  }

  /** All or none, since an entity that was classified in part would stay so. */
  #acquireShapes(entity: Drawable): SharedShape[] | undefined {
    const { model, distantModel, motion, particles = [] } = entity;
    // Nearly all are such, and thousands come each second of a flight.
    if (!motion && !distantModel && particles.length === 0) {
      const body = this.#shapes.acquire(model, false);
      this.#missing += body?.missing ?? 0;
      return body && [body];
    }
    const shapes = [
      this.#shapes.acquire(model, motion?.behaviour.changesParts ?? false),
      ...distantModel ? [this.#shapes.acquire(distantModel, false)] : [],
      ...particles.map((model) => this.#shapes.acquire(model, true)),
    ];
    const ready = shapes.filter((shared) => shared !== undefined);
    if (ready.length < shapes.length) return void ready.forEach((s) => this.#shapes.release(s));
    for (const { missing } of ready) this.#missing += missing;
    return ready;
  }

  /** Returns the first row of the sky, which is drawn in its own order and never culled. */
  #classifyAnimated(frustum: Frustum, view: FrameView): number {
    const { animated } = this;
    animated.addBodies();
    animated.addParticles(frustum.usesLevels && !view.showsFarEmitters ? frustum.eye : undefined);
    const skyRow = animated.classifier.rowCount;
    this.sky.classify(view, frustum.eye);
    animated.classifier.run();
    return skyRow;
  }

  #select(chunk: Chunk): void {
    if (chunk.gapCount > 0) this.cache.closeGaps(chunk);
    this.#crossCheck?.(chunk);
    this.counters.entitiesSeen += chunk.entries.size;
    this.counters.entitiesDrawn += this.selector.select(chunk.rows.address, chunk.rowCount);
  }
}
