import { Classifier, type Shape } from "../kernels/classify.ts";
import { Heap } from "../kernels/heap.ts";
import { Selector } from "../kernels/select.ts";
import { cellId, landblockOf, landblockUnder } from "../space/landblocks.ts";
import type { Entity } from "../world/entity.ts";
import { CrossCheck } from "./cross_check.ts";
import type { Frustum } from "./frustum.ts";
import { GroupTable } from "./groups.ts";
import { type ResidentAssets, ShapeTable, type SharedShape } from "./shapes.ts";
import { type Chunk, StaticCache } from "./static_cache.ts";

/** Set in a pick's instance if that is one of this frame's animated instances. */
export const ANIMATED_INSTANCE = 0x08000000;

/** What the last frame's dispatch did. */
export interface DispatchCounters {
  /** Entities in the landblocks and cells that were not culled, and all animated ones. */
  entitiesSeen: number;
  /** Those of them with something in view. */
  entitiesDrawn: number;
  /** Entities that wait for a mesh, and uses of models and meshes that could not be read. */
  meshesMissing: number;
  /** Distinct group keys among everything loaded. */
  groups: number;
  /** Batches drawn, over all draws. */
  instances: number;
  /** Draw calls for objects. */
  draws: number;
  /** Statics that were seen and needed no work. */
  cacheHits: number;
  /** Statics that were classified. In a steady frame it is 0. */
  classified: number;
}

interface Member {
  entity: Entity;
  /** Absent while its assets are loading. */
  shared?: SharedShape;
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
  /** After {@link dispatch}: the frame's animated instances. */
  readonly animated: Classifier = new Classifier(this.heap);

  readonly #assets: ResidentAssets;
  readonly #shapes: ShapeTable;
  readonly #crossCheck: ((chunk: Chunk) => void) | undefined;
  readonly #members = new Map<number, Member>();
  readonly #membersByLandblock = new Map<number, Set<Member>>();
  readonly #waiting = new Set<Member>();
  readonly #moving: Required<Member>[] = [];
  readonly #totals = { batches: 0, sortedBatches: 0, missing: 0, animatedParts: 0 };
  #admittedAtVersion = -1;
  #orderedAtVersion = -1;

  /** With `onDifference`, every cache hit is classified again and compared. That is slow. */
  constructor(assets: ResidentAssets, onDifference?: (difference: string) => void) {
    this.#assets = assets;
    this.#shapes = new ShapeTable(this.heap, assets, this.groups);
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
  add(entity: Entity): void {
    this.remove(entity.id);
    const member = { entity };
    this.#members.set(entity.id, member);
    const neighbours = this.#membersByLandblock.get(entity.landblock) ?? new Set();
    this.#membersByLandblock.set(entity.landblock, neighbours.add(member));
    this.#waiting.add(member);
    this.#admittedAtVersion = -1;
  }

  /** An unknown id is harmless. */
  remove(entityId: number): void {
    const member = this.#members.get(entityId);
    if (!member) return;
    const { entity, shared } = member;
    this.#members.delete(entityId);
    const neighbours = this.#membersByLandblock.get(entity.landblock)!;
    if (neighbours.delete(member) && neighbours.size === 0) {
      this.#membersByLandblock.delete(entity.landblock);
    }
    if (!shared) return void this.#waiting.delete(member);
    if (entity.poses) this.#moving.splice(this.#moving.indexOf(member as Required<Member>), 1);
    else this.cache.invalidate(entityId);
    this.#tally(entity, shared, -1);
    this.#shapes.release(shared);
  }

  /** Removes the entities of a landblock, which may be named by any id in it. */
  removeLandblock(id: number): void {
    for (const { entity } of this.#membersByLandblock.get(landblockOf(id)) ?? []) {
      this.remove(entity.id);
    }
  }

  /** Makes a frame's draws. An indoor entity counts only if `visibleCells` has its cell's full id. */
  dispatch(frustum: Frustum, visibleCells?: readonly number[]): void {
    const { counters, selector, cache } = this;
    counters.classified = counters.entitiesSeen = counters.entitiesDrawn = 0;
    if (this.#admittedAtVersion !== this.#assets.version) this.#admitWaiting();
    if (this.#orderedAtVersion !== this.groups.version) {
      selector.setOrder(...this.groups.drawingOrder());
      this.#orderedAtVersion = this.groups.version;
    }
    const animatedSeen = this.#classifyAnimated(visibleCells);

    selector.begin(frustum, this.#totals.batches, this.#totals.sortedBatches);
    const home = landblockUnder(frustum.eye[0], frustum.eye[1]);
    for (let index = 0; index < cache.outdoors.length; index++) {
      const chunk = cache.outdoors[index];
      if (chunk.landblock === home || frustum.touches(chunk.box)) this.#select(chunk);
    }
    for (let index = 0; visibleCells && index < visibleCells.length; index++) {
      const chunk = cache.chunkOf(visibleCells[index]);
      if (chunk) this.#select(chunk);
    }
    counters.cacheHits = counters.entitiesSeen;
    counters.entitiesSeen += animatedSeen;
    counters.entitiesDrawn += selector.select(this.animated.rows.address, this.animated.rowCount);
    selector.finish();

    counters.meshesMissing = this.#waiting.size + this.#totals.missing;
    counters.groups = this.groups.size;
    counters.instances = selector.pickCount;
    counters.draws = selector.drawCount;
  }

  #admitWaiting(): void {
    const statics: { entity: Entity; shape: Shape }[] = [];
    for (const member of this.#waiting) {
      const { entity } = member;
      const shared = member.shared = this.#shapes.acquire(entity);
      if (!shared) continue;
      this.#waiting.delete(member);
      this.#tally(entity, shared, 1);
      if (entity.poses) this.#moving.push(member as Required<Member>);
      else statics.push({ entity, shape: shared.shape });
    }
    this.cache.populate(statics);
    this.counters.classified = statics.length;
    this.#admittedAtVersion = this.#assets.version;
  }

  #tally(entity: Entity, { shape, missing }: SharedShape, sign: number): void {
    this.#totals.batches += sign * shape.batchCount;
    this.#totals.sortedBatches += sign * shape.sortedCount;
    this.#totals.missing += sign * missing;
    if (entity.poses) this.#totals.animatedParts += sign * shape.partCount;
  }

  /** Returns how many there were to classify. */
  #classifyAnimated(visibleCells: readonly number[] | undefined): number {
    const { animated } = this;
    let seen = 0;
    animated.begin(this.#moving.length, this.#totals.animatedParts);
    for (let index = 0; index < this.#moving.length; index++) {
      const { entity, shared } = this.#moving[index];
      if (
        entity.cell !== undefined && !visibleCells?.includes(cellId(entity.landblock, entity.cell))
      ) continue;
      animated.add(entity, shared.shape, ANIMATED_INSTANCE + animated.instanceCount);
      seen++;
    }
    animated.run();
    return seen;
  }

  #select(chunk: Chunk): void {
    if (chunk.hasGaps) this.cache.closeGaps(chunk);
    this.#crossCheck?.(chunk);
    this.counters.entitiesSeen += chunk.entries.size;
    this.counters.entitiesDrawn += this.selector.select(chunk.rows.address, chunk.rowCount);
  }
}
