import { type Warn, warnOnce } from "../base/errors.ts";
import { contentChanges } from "../content/changes.ts";
import type { Content } from "../content/content.ts";
import type { OverlayChange } from "../dat/overlay.ts";
import { CELL_SIZE, landblockUnder } from "../space/landblocks.ts";
import { VERTICES_PER_SIDE } from "../terrain/ground.ts";
import type { Drawable } from "../world/drawable.ts";
import type { NewPrefabHolder } from "../world/entity.ts";
import { EntityRegistry } from "../world/entity_registry.ts";
import type { RenderSink } from "../world/render_sink.ts";
import { Sky } from "../world/sky.ts";
import { Spawner } from "../world/spawner.ts";
import { Visibility } from "../world/visibility.ts";
import { AssetHolder, soleHolder } from "./asset_holder.ts";
import { FarTerrain } from "./far_terrain.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";
import { Loader } from "./loader.ts";
import type { LoaderSetup } from "./loader_worker.ts";
import { NearLandblock } from "./near_landblock.ts";
import { sharedPrefabs } from "./prefabs.ts";
import { Ring } from "./ring.ts";
import { Wireframes } from "./wireframes.ts";

/** The part of the world that is to be loaded. */
export type Focus =
  /** Objects within `radius` rings of landblocks around a centre, and terrain within `far`. */
  | { kind: "land"; centre: number; radius: number; far: number }
  /** One landblock's cells and objects, with no terrain. */
  | { kind: "dungeon"; centre: number }
  /** Nothing but what is spawned in one landblock, to show a model by itself. */
  | { kind: "model"; centre: number };

/** A landblock is kept this many rings longer, so that going to and fro loads nothing twice. */
const HYSTERESIS = 1;

/**
 * Streams the landblocks in focus to a render sink, with their entities, and reloads what a change
 * of the dats outdates. Workers do all the reading.
 */
export class World implements Disposable {
  readonly visibility: Visibility = new Visibility();
  readonly loader: Loader;
  readonly tasks: FrameTaskQueue;
  readonly wireframes: Wireframes;
  readonly registry: EntityRegistry;
  readonly spawner: Spawner;
  readonly sky: Sky;
  readonly terrain: FarTerrain;
  readonly #near: Ring;
  readonly #landblocks = new Map<number, NearLandblock>();
  readonly #sink: RenderSink;
  /** Passes on each problem once, and once more after each change of the dats. */
  #warn: Warn;
  readonly #warnAlways: Warn;
  #focus: Focus | undefined;
  #detailTextures: unknown;
  #changes: OverlayChange[] = [];
  #content: Content | undefined;
  #showsMarkers = false;

  constructor(setup: LoaderSetup, sink: RenderSink, warnAlways: Warn) {
    this.#sink = sink;
    this.#warn = warnOnce(this.#warnAlways = warnAlways);
    const warn: Warn = (problem) => this.#warn(problem);
    const loader = this.loader = new Loader(setup, warn);
    this.tasks = loader.tasks;
    this.wireframes = new Wireframes(loader, sink);
    const prefabs = sharedPrefabs(loader, sink, this.wireframes, warn);
    const newHolder: NewPrefabHolder = (use) => new AssetHolder(prefabs, use);
    const registry = this.registry = new EntityRegistry(sink, newHolder, warn);
    this.sky = new Sky(sink, newHolder);
    this.spawner = new Spawner(registry);
    this.terrain = new FarTerrain(loader, sink);

    const parts = { loader, sink, prefabs, registry, visibility: this.visibility };
    const landblocks = this.#landblocks;
    this.#near = new Ring(loader.tasks, {
      batchSize: () => 1,
      batchesAtOnce: 9,
      load: ([landblock]) => {
        const near = new NearLandblock(parts, {
          landblock,
          dungeonOnly: this.#focus?.kind === "dungeon",
          markers: this.#showsMarkers,
        });
        landblocks.set(landblock, near);
        return near.ready;
      },
      unload(landblock): void {
        landblocks.get(landblock)!.release();
        landblocks.delete(landblock);
      },
    });
  }

  get focus(): Focus | undefined {
    return this.#focus;
  }

  set focus(focus: Focus) {
    const before = this.#focus;
    this.#focus = focus;
    // A landblock holds other things under another kind of focus.
    if (focus.kind !== before?.kind) {
      this.#near.clear();
      this.terrain.ring.clear();
      if (before?.kind === "model") this.registry.close(before.centre);
      if (focus.kind === "model") {
        this.registry.open({ landblock: focus.centre, ground: undefined, interior: null });
      }
    }
    this.#stream(HYSTERESIS);
    // A model can be shown from dats that have no Region.
    if (focus.kind === "model") return;
    this.#detailTextures ??= soleHolder(
      this.loader,
      "detailTextures",
      (textures) => this.#sink.setDetailTextures(textures),
    ).hold(undefined);
  }

  /** A server's content, whose weenies stream with their landblocks. */
  get content(): Content | undefined {
    return this.#content;
  }

  set content(content: Content | undefined) {
    const before = this.#content;
    if (content === before) return;
    this.#content = content;
    this.#warn = warnOnce(this.#warnAlways);
    const changes = before && content && contentChanges(before, content);
    this.loader.setContent(content?.bytes, changes?.landblocks);
  }

  /** Whether the weenies that players do not see are there too, as diamonds. */
  set showsMarkers(areShown: boolean) {
    if (areShown === this.#showsMarkers) return;
    this.#showsMarkers = areShown;
    for (const near of this.#landblocks.values()) near.showMarkers(areShown);
  }

  /** How much of what is in focus has loaded, from 0 to 1. */
  get progress(): number {
    if (!this.#focus) return 0;
    if (this.tasks.isIdle) return 1;
    const rings = [this.#near, this.terrain.ring].filter((ring) => ring.loaded + ring.pending > 0);
    const sum = rings.reduce((sum, { loaded, pending }) => sum + loaded / (loaded + pending), 0);
    return Math.min(0.99, sum / rings.length || 0);
  }

  /** Gives the sky one of the Region's day groups. It throws if there is no such group. */
  async loadSky(dayGroup: number): Promise<void> {
    await this.loader.pool.run("checkDayGroup", dayGroup);
    await soleHolder(this.loader, "dayGroups", (groups) => this.sky.dayGroup = groups[dayGroup])
      .hold(undefined).ready;
  }

  /** Follows changes of the dats. Those that are made in one go are loaded together. */
  applyChanges(changes: readonly OverlayChange[]): void {
    const isFirst = this.#changes.length === 0;
    for (const change of changes) this.#changes.push(change);
    if (!isFirst) return;
    this.tasks.track(
      Promise.resolve().then(() => {
        const changes = this.#changes.splice(0);
        this.#warn = warnOnce(this.#warnAlways);
        this.loader.applyChanges(changes);
        this.terrain.applyChanges(changes);
      }),
    );
  }

  /** Brings to a time the sky, the lamps, and the first `count` of the animated entities in view. */
  advance(seconds: number, inView: readonly Drawable[], count: number): void {
    this.spawner.seconds = seconds;
    for (let index = 0; index < count; index++) {
      inView[index].motion!.advanceTo(seconds - (inView[index].startedAt ?? 0));
    }
    this.registry.lighting.advance(seconds);
    if (this.visibility.outdoors) this.sky.advance(seconds);
  }

  /** Whether a point in world metres is lower than all four corners of its cell of loaded land. */
  isBuried(point: Float64Array): boolean {
    const heights = this.registry.landblocks.get(landblockUnder(point[0], point[1]))?.ground
      ?.heights;
    if (!heights) return false;
    const sw = VERTICES_PER_SIDE * (point[0] / CELL_SIZE & 7) + (point[1] / CELL_SIZE & 7);
    const se = sw + VERTICES_PER_SIDE;
    return point[2] < Math.min(heights[sw], heights[sw + 1], heights[se], heights[se + 1]);
  }

  /** Resolves when exactly what is in focus has loaded, whatever was loaded before. */
  settle(): Promise<void> {
    this.#stream(0);
    return this.tasks.idle();
  }

  [Symbol.dispose](): void {
    this.loader[Symbol.dispose]();
  }

  #stream(slack: number): void {
    const focus = this.#focus;
    if (focus?.kind === "land") {
      this.terrain.ring.surround(focus.centre, Math.max(focus.far, focus.radius), slack);
      this.#near.surround(focus.centre, focus.radius, slack);
    } else if (focus?.kind === "dungeon") this.#near.surround(focus.centre, 0, 0);
  }
}
