import { type AnimationChoice, checkedAnimation } from "../animation/choice.ts";
import { type ModelRequest, modelRequestOf } from "../assets/requests.ts";
import { DatError } from "../base/errors.ts";
import { refuse } from "../base/json_fields.ts";
import type { Appearance } from "../mesh/appearance.ts";
import { checkedAppearance } from "../mesh/appearance_checks.ts";
import { type Place, placeFrom } from "../space/places.ts";
import type { Entities, SpawnOptions } from "./entities.ts";
import type { Entity } from "./entity.ts";
import type { EntityRegistry } from "./entity_registry.ts";
import { standingAt } from "./open_landblock.ts";
import { checkedSpawn } from "./spawn_checks.ts";

/** The {@link Entities} of a world. It checks what programs ask for, and tells the registry. */
export class Spawner implements Entities {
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

  constructor(registry: EntityRegistry) {
    this.#registry = registry;
  }

  spawn(options: SpawnOptions): number {
    const { at, ...model } = checkedSpawn(options, "");
    return this.spawnAt(structuredClone(placeFrom(at)), model, this.seconds).id;
  }

  /** It checks nothing, so the place may be off the map. */
  spawnAt(
    place: Place,
    { scale = 1, ...look }: Omit<SpawnOptions, "at">,
    startedAt: number,
  ): Entity {
    const request = modelRequestOf(look);
    const standing = standingAt(place, this.#registry.landblocks.get(place.landblock));
    const placement = { kind: "spawn" as const, sourceId: request.sourceId, scale, ...standing };
    return this.#registry.add({ placement, request: request as ModelRequest, place, startedAt });
  }

  move(id: number, at: Place | string): void {
    const place = structuredClone(placeFrom(at));
    this.#registry.move(this.#entity(id), place);
  }

  animate(id: number, choice: AnimationChoice | null | undefined): void {
    const next = checkedAnimation(choice), entity = this.#entity(id);
    const before = (entity.request as ModelRequest).animation;
    const staysInTable = next && (before === undefined || before?.id === next.id);
    const previous = staysInTable ? { stance: before?.stance, motion: before?.motion } : undefined;
    entity.startedAt = this.seconds;
    this.#registry.change(entity, { animation: next && { ...next, previous } });
  }

  dress(id: number, appearance: Appearance | undefined): void {
    const entity = this.#entity(id);
    this.#registry.change(entity, { appearance: checkedAppearance(appearance) });
    this.#registry.respawn(entity);
  }

  despawn(id: number): void {
    if (typeof (id ?? 0) !== "number") refuse(id, "id", "the id of an entity");
    this.#registry.remove(id);
  }

  #entity(id: number): Entity {
    const entity = this.#registry.get(id);
    if (!entity) throw new DatError("missing", `there is no entity ${id}`);
    if (entity.placement.kind !== "cell") return entity;
    throw new DatError("invalid", `entity ${id} is a cell, which cannot be changed`);
  }
}
