import type { PointLight } from "../landblock/interior.ts";
import { formatPlacedBy } from "../space/placed_by.ts";
import type { Entity } from "./entity.ts";
import type { OpenLandblock } from "./open_landblock.ts";
import type { RenderSink } from "./render_sink.ts";

/** Keeps the render sink's lists of lights in step with the cells, and with lamps that switch. */
export class CellLighting {
  readonly #sink: RenderSink;
  readonly #landblocks: ReadonlyMap<number, OpenLandblock>;
  /** The statics of cells that have SetLight hooks, and whether each is lit. */
  readonly #switches = new Map<Entity, boolean>();

  constructor(sink: RenderSink, landblocks: ReadonlyMap<number, OpenLandblock>) {
    this.#sink = sink;
    this.#landblocks = landblocks;
  }

  /** Call it whenever an entity's prefab or place has changed. */
  follow(entity: Entity): void {
    if (entity.placement.kind !== "cellStatic") return;
    if (entity.animator?.behaviour.switchesLights) {
      return void this.#switches.getOrInsert(entity, true);
    }
    const wasOff = this.#switches.get(entity) === false;
    this.#switches.delete(entity);
    if (wasOff) this.#relightAround(entity);
  }

  /** Lamps are never culled, since their light shows where they do not. */
  advance(seconds: number): void {
    if (this.#switches.size === 0) return;
    for (const [entity, wasOn] of this.#switches) {
      const animator = entity.animator!;
      animator.advanceTo(seconds - entity.startedAt);
      if (animator.lightsOn === wasOn) continue;
      this.#switches.set(entity, animator.lightsOn);
      this.#relightAround(entity);
    }
  }

  /** Sends the lists of a landblock's cells, or only of those that the cell `seen` can light. */
  relight(landblock: number, seen?: number): void {
    const off = new Set<string>();
    for (const [{ placement }, isOn] of this.#switches) {
      if (!isOn) off.add(formatPlacedBy(placement.placedBy!));
    }
    const asNow = (light: PointLight): PointLight =>
      off.has(formatPlacedBy(light.owner!.placedBy!)) ? { ...light, intensity: 0 } : light;
    for (
      const { id, visibleCells, lights } of this.#landblocks.get(landblock)?.interior?.cells ?? []
    ) {
      if (seen !== undefined && id !== seen && !visibleCells.includes(seen)) continue;
      this.#sink.setCellLights(landblock, id, off.size > 0 ? lights.map(asNow) : lights);
    }
  }

  #relightAround({ placement: { placedBy } }: Entity): void {
    this.relight(placedBy!.id >>> 16, placedBy!.id & 0xFFFF);
  }
}
