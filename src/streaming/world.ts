import type { Warn } from "../base/errors.ts";
import { WorkerPool } from "../platform/worker_pool.ts";
import { CELL_SIZE, landblockUnder } from "../space/landblocks.ts";
import { VERTICES_PER_SIDE } from "../terrain/ground.ts";
import { Sky } from "./sky.ts";
import { EntityRegistry } from "../world/entity_registry.ts";
import { Spawner } from "./spawner.ts";
import type { RenderSink } from "../world/render_sink.ts";
import { Prefabs } from "./prefabs.ts";
import { FrameTaskQueue } from "./frame_task_queue.ts";
import { FarTerrain } from "./far_terrain.ts";
import { type Loader, type LoaderSetup, loaderWorker } from "./loader_worker.ts";
import { nearLandblocks } from "./near_landblocks.ts";
import { Ring } from "./ring.ts";
import type { Lease } from "./shared_assets.ts";
import { Visibility } from "../world/visibility.ts";

/** The part of the world that is to be loaded. */
export type Focus =
  /** Objects within `radius` rings of landblocks around a centre, and terrain within `far`. */
  | { kind: "land"; centre: number; radius: number; far: number }
  /** One landblock's rooms and objects, with no terrain. */
  | { kind: "dungeon"; centre: number }
  /** Nothing but what is spawned in one landblock. */
  | { kind: "studio"; centre: number };

/** A landblock is kept this many rings longer, so that going to and fro loads nothing twice. */
const HYSTERESIS = 1;
/** More would gain little: the frame thread has to upload all that they make. */
const MOST_WORKERS = 4;

/** Streams the landblocks in focus to a sink, with their entities. Workers do all the reading. */
export class World implements Disposable {
  readonly tasks: FrameTaskQueue = new FrameTaskQueue();
  readonly visibility: Visibility = new Visibility();
  readonly loader: Loader;
  readonly prefabs: Prefabs;
  readonly registry: EntityRegistry;
  readonly spawner: Spawner;
  readonly sky: Sky;
  readonly terrain: FarTerrain;
  readonly #near: Ring;
  readonly #sink: RenderSink;
  #details: Promise<void> | undefined;
  #focus: Focus | undefined;
  /** The kind and, unless that is land, the centre of what is loaded. */
  #scene = "";
  #clearing: Promise<void> | undefined;
  #studio: number | undefined;

  constructor(setup: LoaderSetup, sink: RenderSink, warn: Warn) {
    const { tasks, visibility } = this;
    this.#sink = sink;
    // With a pak the frame thread has the most to do, so it keeps a core.
    const cores = Math.max(1, navigator.hardwareConcurrency - (setup.pak ? 1 : 0));
    const size = Math.min(MOST_WORKERS, cores);
    const loader = this.loader = new WorkerPool(loaderWorker, setup, { size, warn });
    const prefabs = this.prefabs = new Prefabs(tasks, loader, sink, warn);
    const registry = this.registry = new EntityRegistry(sink, warn);
    this.sky = new Sky(sink, prefabs, tasks);
    this.spawner = new Spawner(registry, prefabs, tasks, warn);

    const landblocks = nearLandblocks({ tasks, loader, sink, prefabs, registry, visibility });
    const leases = new Map<number, Lease>();
    this.#near = new Ring(tasks, {
      batchSize: () => 1,
      batchesAtOnce: 9,
      load: ([landblock]) => {
        const lease = landblocks.acquire({
          landblock,
          dungeonOnly: this.#focus?.kind === "dungeon",
        });
        leases.set(landblock, lease);
        return lease.ready;
      },
      unload(landblock): void {
        leases.get(landblock)!.release();
        leases.delete(landblock);
      },
    });
    this.terrain = new FarTerrain(tasks, loader, sink);
  }

  get focus(): Focus | undefined {
    return this.#focus;
  }

  set focus(focus: Focus) {
    this.#focus = focus;
    const scene = focus.kind === "land" ? focus.kind : `${focus.kind} ${focus.centre}`;
    if (scene !== this.#scene) this.#leaveScene();
    this.#scene = scene;
    this.#stream(HYSTERESIS);
    // A model can be shown from dats that have no Region.
    if (focus.kind !== "studio") this.#details ??= this.tasks.track(this.#loadDetailTextures());
  }

  /** How much of what is in focus has loaded, from 0 to 1. */
  get progress(): number {
    const near = this.#near, far = this.terrain.ring;
    if (!this.#focus || this.#clearing) return 0;
    if (this.tasks.isIdle) return 1;
    const shareOf = (ring: Ring): number => ring.loaded / (ring.loaded + ring.pending) || 0;
    return Math.min(0.99, (shareOf(near) + (far.held.size > 0 ? shareOf(far) : shareOf(near))) / 2);
  }

  /** Whether a point in world metres is lower than all four corners of its cell of loaded land. */
  isBuried(point: Float64Array): boolean {
    const heights = this.registry.sites.get(landblockUnder(point[0], point[1]))?.ground?.heights;
    if (!heights) return false;
    const sw = VERTICES_PER_SIDE * (point[0] / CELL_SIZE & 7) + (point[1] / CELL_SIZE & 7);
    const se = sw + VERTICES_PER_SIDE;
    return point[2] < Math.min(heights[sw], heights[sw + 1], heights[se], heights[se + 1]);
  }

  /** Resolves when exactly what is in focus has loaded, whatever was loaded before. */
  async settle(): Promise<void> {
    do {
      await this.#clearing;
      this.#stream(0);
      await this.tasks.idle();
    } while (this.#clearing);
  }

  [Symbol.dispose](): void {
    this.loader[Symbol.dispose]();
  }

  async #loadDetailTextures(): Promise<void> {
    const textures = await this.loader.run("detailTextures", null);
    await this.tasks.step(() => this.#sink.setDetailTextures(textures));
  }

  #leaveScene(): void {
    this.#near.clear();
    this.terrain.ring.clear();
    if (this.#studio !== undefined) this.registry.close(this.#studio);
    this.#studio = undefined;
    // A landblock holds other things in another scene, so the old must be gone first.
    const streamAfresh = (): void => {
      this.#clearing = undefined;
      this.#stream(HYSTERESIS);
    };
    this.#clearing ??= this.tasks.idle().then(streamAfresh, streamAfresh);
  }

  #stream(slack: number): void {
    const focus = this.#focus;
    if (!focus || this.#clearing) return;
    if (focus.kind === "land") {
      this.terrain.ring.surround(focus.centre, Math.max(focus.far, focus.radius), slack);
      this.#near.surround(focus.centre, focus.radius, slack);
    } else if (focus.kind === "dungeon") this.#near.surround(focus.centre, 0, 0);
    else if (this.#studio === undefined) {
      this.registry.open({
        landblock: this.#studio = focus.centre,
        ground: undefined,
        interior: null,
      });
    }
  }
}
