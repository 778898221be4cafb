import { lightsReaching, lightsSeenFrom, placeLight } from "../landblock/cell_lights.ts";
import type { PointLight } from "../landblock/interior.ts";
import { formatPlacedBy } from "../space/placed_by.ts";
import type { Entity } from "./entity.ts";
import type { OpenLandblock } from "./open_landblock.ts";
import type { RenderSink } from "./render_sink.ts";

/** A weenie or a spawn that shines in a cell. */
interface Lamp {
  landblock: number;
  cell: number;
  lights: PointLight[];
}

/**
 * Keeps the render sink's lists of lights in step with the cells, which come with those of their
 * statics, and with lamps that come, move, switch and go.
 */
export class CellLighting {
  readonly #sink: RenderSink;
  readonly #landblocks: ReadonlyMap<number, OpenLandblock>;
  /** The entities that have SetLight hooks, and whether each is lit. */
  readonly #switches = new Map<Entity, boolean>();
  readonly #lamps = new Map<Entity, Lamp>();
  /** By landblock, the cells in which a light has changed since the last frame. */
  readonly #changed = new Map<number, Set<number>>();

  constructor(sink: RenderSink, landblocks: ReadonlyMap<number, OpenLandblock>) {
    this.#sink = sink;
    this.#landblocks = landblocks;
  }

  /** Call it whenever an entity's prefab or place has changed, or whether it shows. */
  follow(entity: Entity, isShown: boolean): void {
    const { placement, placement: { kind, landblock, cell }, prefab, animator } = entity;
    if (this.#lamps.has(entity)) this.#noteChangeOf(entity);
    this.#lamps.delete(entity);
    if (isShown && cell !== undefined && prefab!.lights.length > 0) {
      const lights = prefab!.lights.map((light) => placeLight(placement, light));
      this.#lamps.set(entity, { landblock, cell, lights });
      this.#noteChangeOf(entity);
    }
    if (animator?.behaviour.switchesLights && (kind === "cellStatic" || this.#lamps.has(entity))) {
      return void this.#switches.getOrInsert(entity, true);
    }
    if (this.#switches.get(entity) === false) this.#noteChangeOf(entity);
    this.#switches.delete(entity);
  }

  /** Lamps are never culled, since their light shows where they do not. */
  advance(seconds: number): void {
    if (this.#switches.size + this.#changed.size === 0) return;
    for (const [entity, wasOn] of this.#switches) {
      const animator = entity.animator!;
      animator.advanceTo(seconds - entity.startedAt);
      if (animator.lightsOn === wasOn) continue;
      this.#switches.set(entity, animator.lightsOn);
      this.#noteChangeOf(entity);
    }
    for (const [landblock, cells] of this.#changed) this.relight(landblock, cells);
    this.#changed.clear();
  }

  /** Sends the lists of a landblock's cells, or only of those that the cells `changed` can light. */
  relight(landblock: number, changed?: ReadonlySet<number>): void {
    const off = new Set<string>(), added = new Map<number, PointLight[]>();
    for (const [{ placement: { placedBy } }, isOn] of this.#switches) {
      if (!isOn && placedBy) off.add(formatPlacedBy(placedBy));
    }
    for (const [entity, lamp] of this.#lamps) {
      if (lamp.landblock !== landblock || this.#switches.get(entity) === false) continue;
      added.getOrInsert(lamp.cell, []).push(...lamp.lights);
    }
    const asNow = (light: PointLight): PointLight =>
      off.has(formatPlacedBy(light.owner!.placedBy!)) ? { ...light, intensity: 0 } : light;
    for (const cell of this.#landblocks.get(landblock)?.interior?.cells ?? []) {
      const { id, visibleCells } = cell;
      if (changed && !changed.has(id) && !visibleCells.some((seen) => changed.has(seen))) continue;
      const own = off.size > 0 ? cell.lights.map(asNow) : cell.lights;
      const more = added.size > 0 ? lightsSeenFrom(cell, (seen) => added.get(seen) ?? []) : [];
      const lights = more.length > 0 ? lightsReaching(cell, [...own, ...more]) : own;
      this.#sink.setCellLights(landblock, id, lights);
    }
  }

  #noteChangeOf(entity: Entity): void {
    const lamp = this.#lamps.get(entity), home = entity.placement.placedBy?.id ?? 0;
    // A static's light stays in the cell that places it.
    this.#changed.getOrInsert(lamp?.landblock ?? home >>> 16, new Set()).add(
      lamp?.cell ?? home & 0xFFFF,
    );
  }
}
