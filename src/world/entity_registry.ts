import type { ModelRequest } from "../assets/requests.ts";
import { DatError, type Warn } from "../base/errors.ts";
import { cellOf } from "../landblock/interior.ts";
import type { EntityKind, EntityPlacement } from "../landblock/placement.ts";
import { isSameFrame } from "../space/frame.ts";
import { cellId } from "../space/landblocks.ts";
import type { PlacedBy } from "../space/placed_by.ts";
import { FIRST_INDOOR_CELL, type Place } from "../space/places.ts";
import { Animator } from "./animator/animator.ts";
import { CellLighting } from "./cell_lighting.ts";
import { DrawBudget } from "./draw_budget.ts";
import type { EntityListener, EntitySnapshot } from "./entities.ts";
import { type Entity, type NewPrefabHolder, snapshotOf } from "./entity.ts";
import { type OpenLandblock, standingAt } from "./open_landblock.ts";
import type { RenderSink } from "./render_sink.ts";

/** From where it stands and not from its id, which depends on the order of loading. */
function seedOf({ landblock, frame: { origin: { x, y, z } } }: EntityPlacement): number {
  return [x, y, z].reduce((seed, part) => Math.imul(seed, 0x01000193) ^ 1024 * part, landblock);
}

/**
 * Every living entity. It gives them their ids, has their prefabs loaded while their landblock is
 * open, and keeps the render sink and the listeners in step.
 */
export class EntityRegistry {
  readonly landblocks: Map<number, OpenLandblock> = new Map();
  /** Goes up whenever `landblocks` changes. */
  landblocksVersion = 0;
  /** How many entities there have been, which a change of appearance adds to. */
  spawnedCount = 0;
  readonly weenies: Set<Entity> = new Set();
  readonly lighting: CellLighting;
  readonly #sink: RenderSink;
  readonly #newHolder: NewPrefabHolder;
  readonly #warn: Warn;
  readonly #budget: DrawBudget;
  readonly #listeners: EntityListener[] = [];
  readonly #entities = new Map<number, Entity>();
  readonly #byLandblock = new Map<number, Set<Entity>>();
  readonly #respawning = new Set<Entity>();
  #hiddenKinds: ReadonlySet<EntityKind> = new Set();
  #nextId = 1;

  constructor(sink: RenderSink, newHolder: NewPrefabHolder, warn: Warn) {
    this.lighting = new CellLighting(sink, this.landblocks);
    this.#budget = new DrawBudget(warn);
    this.#sink = sink;
    this.#newHolder = newHolder;
    this.#warn = warn;
  }

  /** It hears first of all that are alive. */
  listen(listener: EntityListener): void {
    const living = this.snapshots();
    this.#listeners.push(listener);
    for (const snapshot of living) listener.spawned(snapshot);
  }

  get(id: number): Entity | undefined {
    return this.#entities.get(id);
  }

  snapshots(): EntitySnapshot[] {
    return Array.from(this.#entities.values(), snapshotOf);
  }

  /** Opens a landblock, or replaces the ground and cells of one that is open. */
  open(open: OpenLandblock): void {
    this.landblocks.set(open.landblock, open);
    this.landblocksVersion++;
    this.lighting.relight(open.landblock);
    for (const entity of [...this.#byLandblock.get(open.landblock) ?? []]) {
      // A listener may have removed it meanwhile.
      if (entity.place && this.#entities.has(entity.id)) this.move(entity, entity.place);
    }
  }

  /** Its entities live on, without their prefabs. */
  close(landblock: number): void {
    this.landblocks.delete(landblock);
    this.landblocksVersion++;
    this.#sink.removeLandblock(landblock);
    for (const entity of this.#byLandblock.get(landblock) ?? []) this.#unload(entity);
    this.#budget.close(landblock);
  }

  /** Brings an entity to life. Listeners may have changed or removed it by the time this returns. */
  add(fields: Pick<Entity, "placement" | "request" | "place" | "startedAt">): Entity {
    const { placement, request, place, startedAt } = fields;
    // With every field from the start it is one small object, which the collector must copy twice.
    const entity: Entity = {
      id: this.#nextId++,
      placement,
      request,
      place,
      startedAt,
      holder: undefined,
      prefab: undefined,
      animator: undefined,
    };
    this.#entities.set(entity.id, entity);
    if (entity.placement.weenie) this.weenies.add(entity);
    this.#neighboursOf(entity).add(entity);
    if (entity.place) this.#checkCell(entity.place);
    this.#load(entity);
    this.#announce(entity);
    return entity;
  }

  /** An unknown id is harmless. */
  remove(id: number): void {
    const entity = this.#entities.get(id);
    if (!entity) return;
    this.#entities.delete(id);
    this.weenies.delete(entity);
    this.#leaveLandblock(entity);
    this.#unload(entity);
    for (const listener of this.#listeners) listener.despawned(id);
  }

  move(entity: Entity, place: Place): void {
    const before = entity.placement, open = this.landblocks.get(place.landblock);
    this.#checkCell(entity.place = place);
    if (place.landblock !== before.landblock) {
      this.#leaveLandblock(entity);
      // Its particles are placed within a landblock.
      entity.animator = undefined;
    }
    const now = entity.placement = {
      ...before,
      outdoorShare: undefined,
      ...standingAt(place, open),
    };
    this.#neighboursOf(entity).add(entity);
    if (!open) this.#unload(entity);
    else if (entity.holder) this.#show(entity);
    else this.#load(entity);
    const hasStayed = now.landblock === before.landblock && now.cell === before.cell &&
      isSameFrame(now.frame, before.frame);
    if (!hasStayed) this.#tell("moved", entity);
  }

  /** Changes how an entity looks or moves. It shows as it was until the new prefab has loaded. */
  change(entity: Entity, changes: Partial<ModelRequest>): void {
    entity.request = { ...entity.request, ...changes };
    this.#load(entity);
  }

  /** Listeners see it despawn, and spawn again under the same id. */
  respawn(entity: Entity): void {
    // A listener may change it again in between. The spawn that is owed then stands for both.
    if (this.#respawning.has(entity)) return;
    this.#respawning.add(entity);
    for (const listener of this.#listeners) listener.despawned(entity.id);
    this.#respawning.delete(entity);
    if (this.#entities.has(entity.id)) this.#announce(entity);
  }

  /** Notes that the entry which places an entity is now another. Listeners hear of it as a move. */
  renumber(entity: Entity, placedBy: PlacedBy): void {
    const before = entity.placement.placedBy;
    if (before?.id === placedBy.id && before.index === placedBy.index) return;
    entity.placement = { ...entity.placement, placedBy };
    if (this.#entities.has(entity.id)) this.#tell("moved", entity);
  }

  #tell(event: "spawned" | "moved", entity: Entity): void {
    if (this.#listeners.length === 0) return;
    const snapshot = snapshotOf(entity);
    for (const listener of this.#listeners) listener[event](snapshot);
  }

  /** Entities of these kinds live on, but do not show. */
  hide(kinds: ReadonlySet<EntityKind>): void {
    const changed = kinds.symmetricDifference(this.#hiddenKinds);
    this.#hiddenKinds = kinds;
    for (const entity of this.#entities.values()) {
      if (changed.has(entity.placement.kind)) this.#show(entity);
    }
  }

  #announce(entity: Entity): void {
    this.spawnedCount++;
    this.#tell("spawned", entity);
  }

  #neighboursOf({ placement }: Entity): Set<Entity> {
    return this.#byLandblock.getOrInsertComputed(placement.landblock, () => new Set());
  }

  #leaveLandblock(entity: Entity): void {
    const neighbours = this.#neighboursOf(entity);
    neighbours.delete(entity);
    if (neighbours.size === 0) this.#byLandblock.delete(entity.placement.landblock);
  }

  #checkCell({ landblock, cell = 0 }: Place): void {
    const open = this.landblocks.get(landblock);
    if (!open || cell < FIRST_INDOOR_CELL || open.interior && cellOf(open.interior, cell)) return;
    const location = { type: "EnvCell", id: cellId(landblock, cell) };
    this.#warn(
      new DatError("missing", "an entity is put there, but there is no such cell", location),
    );
  }

  #load(entity: Entity): void {
    if (!this.landblocks.has(entity.placement.landblock)) return;
    entity.holder ??= this.#newHolder((prefab) => {
      entity.prefab = prefab;
      entity.animator = undefined;
      this.#show(entity);
    });
    entity.holder.hold(entity.request);
  }

  #unload(entity: Entity): void {
    entity.holder?.release();
    entity.holder = entity.prefab = entity.animator = undefined;
    this.#show(entity);
  }

  /** Has the sink show an entity as it now is, or not at all. */
  #show(entity: Entity): void {
    const { id, placement, prefab, startedAt } = entity;
    this.#budget.release(id);
    const isShown = prefab && !this.#hiddenKinds.has(placement.kind) &&
      this.#budget.charge(id, placement.landblock, prefab.pieces);
    if (isShown) {
      const { model, distantModel, behaviour, particles } = prefab;
      if (behaviour && model) {
        entity.animator ??= new Animator(behaviour, model, placement, seedOf(placement));
      }
      if (entity.animator) entity.animator.placement = placement;
      const { kind, sourceId, landblock, cell, outdoorShare, frame, scale, placedBy, weenie } =
        placement;
      this.#sink.addEntity({
        kind,
        sourceId,
        landblock,
        cell,
        outdoorShare,
        frame,
        scale,
        placedBy,
        weenie,
        id,
        model,
        distantModel,
        motion: entity.animator,
        particles,
        startedAt,
      });
    } else this.#sink.removeEntity(id);
    this.lighting.follow(entity, Boolean(isShown));
  }
}
