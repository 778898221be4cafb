import type { Prefab } from "../assets/requests.ts";
import type { Warn } from "../base/errors.ts";
import type { Interior } from "../landblock/interior.ts";
import type { EntityKind, EntityPlacement } from "../landblock/placement.ts";
import { BLOCK_SIZE, blockX, blockY, cellId } from "../space/landblocks.ts";
import { outdoorPosition } from "../space/places.ts";
import type { Ground } from "../terrain/ground.ts";
import { Animator } from "./animator/animator.ts";
import { DrawBudget } from "./draw_budget.ts";
import type { EntityListener, EntitySnapshot } from "./entities.ts";
import type { Entity } from "./entity.ts";
import type { RenderSink } from "./render_sink.ts";

/** A landblock that is near, so that entities can show in it. */
export interface Site {
  landblock: number;
  ground: Ground | undefined;
  interior: Interior | null;
}

/** A prefab that is on the sink. */
export interface LoadedPrefab extends Prefab {
  /** What one entity of it counts for against the limits on drawing. */
  pieces: number;
}

/** A living entity, whether or not it shows. */
export interface Resident {
  readonly id: number;
  placement: EntityPlacement;
  /** Present while it can show. */
  prefab?: LoadedPrefab | undefined;
  animator?: Animator | undefined;
  /** The time at which its behaviour began. */
  startedAt: number;
}

/** Hears when landblocks become near and cease to be. */
export interface SiteWatcher {
  opened(site: Site): void;
  closed(landblock: number): void;
  left(resident: Resident): void;
}

export function snapshotOf({ id, placement }: Pick<Resident, "id" | "placement">): EntitySnapshot {
  const { kind, sourceId, landblock, cell, scale } = placement;
  const origin = Object.freeze({ ...placement.frame.origin });
  const rotation = Object.freeze({ ...placement.frame.orientation });
  const frame = Object.freeze({ origin, orientation: rotation });
  const position = Object.freeze({
    x: BLOCK_SIZE * blockX(landblock) + origin.x,
    y: BLOCK_SIZE * blockY(landblock) + origin.y,
    z: origin.z,
  });
  const location = Object.freeze(
    cell === undefined
      ? outdoorPosition(landblock, frame)
      : { cellId: cellId(landblock, cell), frame },
  );
  return Object.freeze({ id, sourceId, kind, position, rotation, scale, location });
}

/** From where it stands and not from its id, which depends on the order of loading. */
function seedOf({ landblock, frame: { origin: { x, y, z } } }: EntityPlacement): number {
  return [x, y, z].reduce((seed, part) => Math.imul(seed, 0x01000193) ^ 1024 * part, landblock);
}

/** Every living entity. It gives them their ids, and keeps the sink and the listeners in step. */
export class EntityRegistry {
  readonly sites: Map<number, Site> = new Map();
  watcher: SiteWatcher | undefined;
  /** How many entities there have been, which a change of appearance adds to. */
  spawnedCount = 0;
  /** Goes up whenever `sites` changes. */
  sitesVersion = 0;
  readonly #sink: RenderSink;
  readonly #budget: DrawBudget;
  readonly #listeners: EntityListener[] = [];
  readonly #residents = new Map<number, Resident>();
  /** Those that the dats placed in each site, which go when it does. */
  readonly #natives = new Map<number, Resident[]>();
  readonly #renewing = new Set<Resident>();
  #hiddenKinds: ReadonlySet<EntityKind> = new Set();
  #nextId = 1;

  constructor(sink: RenderSink, warn: Warn) {
    this.#budget = new DrawBudget(warn);
    this.#sink = sink;
  }

  /** It hears first of all that are alive. */
  listen(listener: EntityListener): void {
    const living = this.snapshots();
    this.#listeners.push(listener);
    for (const snapshot of living) listener.spawned(snapshot);
  }

  get(id: number): Resident | undefined {
    return this.#residents.get(id);
  }

  snapshots(): EntitySnapshot[] {
    return Array.from(this.#residents.values(), snapshotOf);
  }

  open(site: Site): void {
    this.sites.set(site.landblock, site);
    this.sitesVersion++;
    this.#natives.set(site.landblock, []);
    this.watcher?.opened(site);
  }

  close(landblock: number): void {
    const natives = this.#natives.get(landblock)!;
    this.sites.delete(landblock);
    this.sitesVersion++;
    this.#natives.delete(landblock);
    this.watcher?.closed(landblock);
    this.#budget.close(landblock);
    for (const { id } of natives) this.remove(id);
  }

  /** Adds entities that the dats place in an open site. */
  settle(natives: { placement: EntityPlacement; prefab: LoadedPrefab }[]): void {
    const residents = natives.map((native) => ({ ...native, id: this.#nextId++, startedAt: 0 }));
    for (const resident of residents) {
      this.#natives.get(resident.placement.landblock)!.push(resident);
    }
    this.show(residents);
    for (const resident of residents) this.announce(resident);
  }

  /** A resident that is not yet alive. */
  create(placement: EntityPlacement, startedAt: number): Resident {
    return { id: this.#nextId++, placement, startedAt };
  }

  /** Makes it a living entity. */
  announce(resident: Resident): void {
    this.#residents.set(resident.id, resident);
    this.spawnedCount++;
    this.tell("spawned", resident);
  }

  /** Listeners see it despawn, and spawn again under the same id. */
  renew(resident: Resident): void {
    // A listener may change it again in between. The spawn that is owed then stands for both.
    if (this.#renewing.has(resident)) return;
    this.#renewing.add(resident);
    for (const listener of this.#listeners) listener.despawned(resident.id);
    this.#renewing.delete(resident);
    if (this.#residents.has(resident.id)) this.announce(resident);
  }

  tell(event: "spawned" | "moved", resident: Resident): void {
    if (this.#listeners.length === 0) return;
    const snapshot = snapshotOf(resident);
    for (const listener of this.#listeners) listener[event](snapshot);
  }

  /** An unknown id is harmless. */
  remove(id: number): void {
    const resident = this.#residents.get(id);
    if (!resident) return;
    this.#residents.delete(id);
    this.#budget.release(id);
    this.#sink.removeEntity(id);
    this.watcher?.left(resident);
    for (const listener of this.#listeners) listener.despawned(id);
  }

  /** Has the sink show residents as they now are. */
  show(residents: Resident[]): void {
    this.#sink.addEntities(residents.flatMap((resident) => {
      const { id, placement: { kind, landblock }, prefab } = resident;
      const isWanted = prefab && this.sites.has(landblock) && !this.#hiddenKinds.has(kind);
      if (isWanted && this.#budget.charge(id, landblock, prefab.pieces)) {
        return this.#entityOf(resident, prefab);
      }
      this.#budget.release(id);
      this.#sink.removeEntity(id);
      return [];
    }));
  }

  /** Entities of these kinds live on, but do not show. */
  hide(kinds: ReadonlySet<EntityKind>): void {
    const before = this.#hiddenKinds;
    this.#hiddenKinds = kinds;
    this.show(
      [...this.#residents.values()].filter(({ placement: { kind } }) =>
        before.has(kind) !== kinds.has(kind)
      ),
    );
  }

  #entityOf(resident: Resident, { body: { key, model }, behaviour }: Prefab): Entity {
    const { id, placement, startedAt } = resident;
    if (!behaviour || !model) return { ...placement, id, modelKey: key };
    const place = {
      get frame(): EntityPlacement["frame"] {
        return resident.placement.frame;
      },
      scale: placement.scale,
    };
    resident.animator ??= new Animator(behaviour, model, place, seedOf(placement));
    return { ...placement, id, modelKey: key, motion: resident.animator, startedAt };
  }
}
