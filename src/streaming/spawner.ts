import type { PlayRequest } from "../animation/behaviour.ts";
import { type AnimationChoice, checkedAnimation } from "../animation/choice.ts";
import { prefabKeyOf } from "../assets/requests.ts";
import { DatError, type Warn } from "../base/errors.ts";
import { refuse } from "../base/json_fields.ts";
import { firstCellOf, floorOf } from "../landblock/cell_floor.ts";
import { cellAt, cellOf } from "../landblock/interior.ts";
import type { EntityPlacement } from "../landblock/placement.ts";
import type { Appearance } from "../mesh/appearance.ts";
import { checkedAppearance } from "../mesh/appearance_checks.ts";
import type { Frame } from "../space/frame.ts";
import { BLOCK_SIZE, cellId, isWithinBlock } from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL, type Place, placeFrom } from "../space/places.ts";
import { groundAt } from "../terrain/ground.ts";
import type { Entities, SpawnOptions } from "../world/entities.ts";
import type { EntityRegistry, Resident, Site, SiteWatcher } from "../world/entity_registry.ts";
import { checkedSpawn } from "../world/spawn_checks.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";
import type { Prefabs } from "./prefabs.ts";
import type { Lease } from "./shared_assets.ts";

/** An entity that was spawned or changed, and so has assets of its own. */
interface Guest {
  resident: Resident;
  place?: Place | undefined;
  appearance?: Appearance | undefined;
  animation?: PlayRequest | null | undefined;
  /** The claim on what it shows, and on what it will show when that has loaded. */
  shown?: Lease | undefined;
  coming?: Lease | undefined;
}

/** What a place leaves open is found from its site, once that is known. */
function standingAt(place: Place, site?: Site): { landblock: number; cell?: number; frame: Frame } {
  const { landblock, cell = 0, point, orientation: turn = { w: 1, x: 0, y: 0, z: 0 } } = place;
  const length = Math.hypot(turn.w, turn.x, turn.y, turn.z);
  const [w, x, y, z] = [turn.w, turn.x, turn.y, turn.z].map((term) => term / length);
  const interior = site?.interior;
  const named = interior ? cellOf(interior, cell) : undefined;
  const start = named ?? (interior?.isDungeon ? firstCellOf(interior) : undefined);
  const level = point ?? { x: BLOCK_SIZE / 2, y: BLOCK_SIZE / 2 };
  const ground = isWithinBlock(level.x, level.y) ? site?.ground : undefined;
  const height = point?.z ?? (ground ? groundAt(ground, level.x, level.y).z : 0);
  const origin = start && point?.z === undefined
    ? floorOf(start)
    : { x: level.x, y: level.y, z: height };
  // A /loc names its cell, but a program that moves something along will not keep that right.
  const room = interior && (cellAt(interior, { ...origin, z: origin.z + 0.1 }, cell) ?? start);
  return {
    landblock,
    cell: site ? room?.id : cell >= FIRST_INDOOR_CELL ? cell : undefined,
    frame: { origin, orientation: { w, x, y, z } },
  };
}

/** The {@link Entities} of a world. An entity has its assets only while its landblock is near. */
export class Spawner implements Entities, SiteWatcher {
  /** The time at which what is spawned or animated now begins. */
  seconds = 0;
  /** All that programs and plugins get of it. */
  readonly api: Entities = Object.freeze<Entities>({
    spawn: (options) => this.spawn(options),
    move: (id, at) => this.move(id, at),
    animate: (id, animation) => this.animate(id, animation),
    dress: (id, appearance) => this.dress(id, appearance),
    despawn: (id) => this.despawn(id),
  });
  readonly #registry: EntityRegistry;
  readonly #prefabs: Prefabs;
  readonly #tasks: FrameTaskQueue;
  readonly #warn: Warn;
  readonly #guests = new Map<number, Guest>();

  constructor(registry: EntityRegistry, prefabs: Prefabs, tasks: FrameTaskQueue, warn: Warn) {
    this.#registry = registry;
    this.#prefabs = prefabs;
    this.#tasks = tasks;
    this.#warn = warn;
    registry.watcher = this;
  }

  spawn(options: SpawnOptions): number {
    const { at, ...model } = checkedSpawn(options);
    return this.spawnAt(structuredClone(placeFrom(at)), model);
  }

  /** It checks nothing, so the place may be off the map. */
  spawnAt(place: Place, model: Omit<SpawnOptions, "at">): number {
    const { sourceId, scale = 1, appearance, animation } = model;
    this.#checkCell(place);
    const standing = standingAt(place, this.#registry.sites.get(place.landblock));
    const placement: EntityPlacement = { kind: "spawn", sourceId, scale, ...standing };
    const resident = this.#registry.create(placement, this.seconds);
    const guest = { resident, place, appearance, animation };
    this.#guests.set(resident.id, guest);
    this.#load(guest);
    this.#registry.announce(resident);
    return resident.id;
  }

  move(id: number, at: Place | string): void {
    const place = structuredClone(placeFrom(at));
    const guest = this.#guest(id);
    guest.place = place;
    this.#stand(guest);
  }

  animate(id: number, choice: AnimationChoice | null | undefined): void {
    const animation = checkedAnimation(choice);
    const guest = this.#guest(id);
    const before = guest.animation;
    const staysInTable = animation && (before === undefined || before?.id === animation.id);
    const previous = staysInTable ? { stance: before?.stance, motion: before?.motion } : undefined;
    guest.animation = animation && { ...animation, previous };
    this.#load(guest, this.seconds);
  }

  dress(id: number, appearance: Appearance | undefined): void {
    const guest = this.#guest(id);
    guest.appearance = checkedAppearance(appearance);
    this.#load(guest);
    this.#registry.renew(guest.resident);
  }

  despawn(id: number): void {
    if (typeof (id ?? 0) !== "number") refuse(id, "id", "the id of an entity");
    this.#registry.remove(id);
  }

  opened({ landblock }: Site): void {
    for (const guest of this.#guestsIn(landblock)) {
      if (this.#guests.has(guest.resident.id)) this.#stand(guest);
    }
  }

  closed(landblock: number): void {
    for (const guest of this.#guestsIn(landblock)) this.#unload(guest);
  }

  left({ id }: Resident): void {
    const guest = this.#guests.get(id);
    if (guest) this.#unload(guest);
    this.#guests.delete(id);
  }

  #guestsIn(landblock: number): Guest[] {
    return [...this.#guests.values()].filter(({ resident }) =>
      resident.placement.landblock === landblock
    );
  }

  #guest(id: number): Guest {
    const resident = this.#registry.get(id);
    if (!resident) throw new DatError("missing", `there is no entity ${id}`);
    if (resident.placement.kind === "cell") {
      throw new DatError("invalid", `entity ${id} is a cell, which cannot be changed`);
    }
    if (!this.#guests.has(id)) this.#guests.set(id, { resident });
    return this.#guests.get(id)!;
  }

  #checkCell({ landblock, cell = 0 }: Place): void {
    const site = this.#registry.sites.get(landblock);
    if (!site || cell < FIRST_INDOOR_CELL || site.interior && cellOf(site.interior, cell)) return;
    const location = { type: "EnvCell", id: cellId(landblock, cell) };
    this.#warn(
      new DatError("missing", "an entity is put there, but there is no such cell", location),
    );
  }

  #stand(guest: Guest): void {
    const { resident, place } = guest;
    const before = resident.placement;
    const site = this.#registry.sites.get((place ?? before).landblock);
    if (place) {
      this.#checkCell(place);
      resident.placement = { ...before, outdoorShare: undefined, ...standingAt(place, site) };
    }
    // Its particles are placed within a landblock.
    if (resident.placement.landblock !== before.landblock) resident.animator = undefined;
    if (!site) this.#unload(guest);
    else if (!resident.prefab && !guest.coming) this.#load(guest);
    this.#registry.show([resident]);
    if (JSON.stringify(before) !== JSON.stringify(resident.placement)) {
      this.#registry.tell("moved", resident);
    }
  }

  /** It goes on showing what it has until the new assets are there. */
  #load(guest: Guest, startsAt?: number): void {
    const { resident, appearance, animation } = guest;
    resident.startedAt = startsAt ?? resident.startedAt;
    if (!this.#registry.sites.has(resident.placement.landblock)) return;
    const request = { sourceId: resident.placement.sourceId, appearance, animation };
    const lease = this.#prefabs.acquire(request);
    guest.coming?.release();
    guest.coming = lease;
    this.#tasks.track(lease.ready.then(() => {
      if (guest.coming !== lease) return;
      resident.prefab = this.#prefabs.get(prefabKeyOf(request));
      resident.animator = undefined;
      this.#registry.show([resident]);
      guest.shown?.release();
      [guest.shown, guest.coming] = [lease, undefined];
    }));
  }

  #unload(guest: Guest): void {
    guest.shown?.release();
    guest.coming?.release();
    guest.shown =
      guest.coming =
      guest.resident.prefab =
      guest.resident.animator =
        undefined;
  }
}
