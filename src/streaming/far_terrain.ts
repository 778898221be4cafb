import type { Color } from "../records/common.ts";
import type { TerrainArray } from "../terrain/layers.ts";
import { PATCH_WORDS } from "../terrain/patch.ts";
import type { RenderSink } from "../world/render_sink.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";
import type { Loader } from "./loader_worker.ts";
import { Ring } from "./ring.ts";

/** The first batch is small, so that the ground under the camera shows soon. */
function batchSize(loaded: number, waiting: number): number {
  return loaded === 0 ? 9 : waiting > 4096 ? 256 : 64;
}

/** Streams terrain to a sink. A layer of its texture array is read when some land first shows it. */
export class FarTerrain {
  readonly ring: Ring;
  /** The mean colour of each terrain type, which is grey until it has loaded. */
  colors: Omit<Color, "alpha">[] = [];
  /** Goes up whenever `colors` changes. */
  version = 0;
  readonly #tasks: FrameTaskQueue;
  readonly #loader: Loader;
  readonly #sink: RenderSink;
  readonly #layers = new Map<number, Promise<void>>();
  #array: Promise<TerrainArray> | undefined;

  constructor(tasks: FrameTaskQueue, loader: Loader, sink: RenderSink) {
    this.#tasks = tasks;
    this.#loader = loader;
    this.#sink = sink;
    this.ring = new Ring(tasks, {
      batchSize: (waiting) => batchSize(this.ring.loaded, waiting),
      batchesAtOnce: 2 * loader.size,
      load: (landblocks) => this.#load(landblocks),
      unload: (landblock) => sink.removeTerrain(landblock),
    });
  }

  async #load(landblocks: number[]): Promise<void> {
    this.#array ??= this.#loader.run("terrainArray", null).then((array) => {
      this.#sink.setTerrainArray(array);
      this.colors = array.types.map(() => ({ red: 128, green: 128, blue: 128 }));
      return array;
    });
    const [array, { patches, layers }] = await Promise.all([
      this.#array,
      this.#loader.run("patches", landblocks),
    ]);
    for (const layer of layers) {
      if (!this.#layers.has(layer)) this.#layers.set(layer, this.#loadLayer(array, layer));
    }
    await Promise.all(layers.map((layer) => this.#layers.get(layer)));
    await this.#tasks.step(() => {
      this.#sink.addTerrain(patches);
      for (let at = 0; at < patches.length; at += PATCH_WORDS) {
        if (!this.ring.held.has(patches[at])) this.#sink.removeTerrain(patches[at]);
      }
      // The whole map's would wait long for a collection.
      patches.buffer.transfer(0);
    });
  }

  async #loadLayer({ types }: TerrainArray, layer: number): Promise<void> {
    const texture = await this.#loader.run("terrainLayer", layer);
    const [red, green, blue] = texture.levels.at(-1)!;
    await this.#tasks.step(() => this.#sink.setTerrainLayer(layer, texture));
    this.colors = types.map((type, at) =>
      type.layer === layer ? { red, green, blue } : this.colors[at]
    );
    this.version++;
  }
}
