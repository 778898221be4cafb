import { patchesMadeFrom } from "../assets/preparer.ts";
import type { OverlayChange } from "../dat/overlay.ts";
import type { Color } from "../records/common.ts";
import { LandBlock } from "../records/land_block.ts";
import { REGION_ID } from "../records/region.ts";
import type { TerrainArray } from "../terrain/layers.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import type { RenderSink } from "../world/render_sink.ts";
import { type AssetHolder, soleHolder } from "./asset_holder.ts";
import type { Loader, RequestOf, ValueOf } from "./loader.ts";
import { Ring } from "./ring.ts";

type LayerHolder = AssetHolder<RequestOf<"terrainLayer">, ValueOf<"terrainLayer">>;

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
  readonly #loader: Loader;
  readonly #sink: RenderSink;
  readonly #layers = new Map<number, LayerHolder>();
  #arrayReady: Promise<void> | undefined;
  #array: TerrainArray | undefined;

  constructor(loader: Loader, sink: RenderSink) {
    this.#loader = loader;
    this.#sink = sink;
    this.ring = new Ring(loader.tasks, {
      batchSize: (waiting) => batchSize(this.ring.loaded, waiting),
      batchesAtOnce: 2 * loader.pool.size,
      load: (landblocks) => this.#load(landblocks),
      unload: (landblock) => sink.removeTerrain(landblock),
    });
  }

  /** Patches are too many to keep the sources of each, which are the Region and nine LandBlocks. */
  applyChanges(changes: readonly OverlayChange[]): void {
    this.ring.reload(changes.flatMap(({ dat, id }) => {
      if (dat === "cell") return LandBlock.owns(id) ? patchesMadeFrom(id >>> 16) : [];
      return id === REGION_ID ? [...this.ring.held] : [];
    }));
  }

  async #load(landblocks: number[]): Promise<void> {
    const loader = this.#loader, sink = this.#sink;
    this.#arrayReady ??=
      soleHolder(loader, "terrainArray", (array) => this.#setArray(array)).hold(undefined).ready;
    const [{ value, provenance }] = await Promise.all([
      loader.load("patches", landblocks),
      this.#arrayReady,
    ]);
    if (!value) return;
    const { patches, layers } = value;
    await Promise.all(layers.map((layer) => this.#layerReady(layer)));
    await loader.tasks.step(() => {
      for (const landblock of landblocks) sink.removeTerrain(landblock);
      sink.addTerrain(patches);
      for (const landblock of landblocks) {
        if (!this.ring.held.has(landblock)) sink.removeTerrain(landblock);
      }
      // The whole map's would wait long for a collection.
      patches.buffer.transfer(0);
      if (loader.isOutdated(provenance)) this.ring.reload(landblocks);
    });
  }

  /** Any of its images outdates it, though few changes of one alter its size. */
  #setArray(array: TerrainArray): void {
    if (JSON.stringify(array) === JSON.stringify(this.#array)) return;
    this.#sink.setTerrainArray(this.#array = array);
    this.colors = array.types.map(() => ({ red: 128, green: 128, blue: 128 }));
    for (const [layer, holder] of this.#layers) holder.hold({ layer, side: array.side });
  }

  #layerReady(layer: number): Promise<void> | undefined {
    const newHolder = (): LayerHolder =>
      soleHolder(this.#loader, "terrainLayer", (texture) => {
        this.#loader.tasks.steps(this.#setLayer(layer, texture));
      }).hold({ layer, side: this.#array?.side ?? 1 });
    return this.#layers.getOrInsertComputed(layer, newHolder).ready;
  }

  *#setLayer(layer: number, texture: PreparedTexture): Generator<void> {
    const array = this.#array;
    // The array may have changed while it loaded, and then another is on its way.
    if (texture.width !== array?.side || layer >= array.layerCount) return;
    const [red, green, blue] = texture.levels.at(-1)!;
    for (const _ of this.#sink.setTerrainLayer(layer, texture)) {
      yield;
      if (array !== this.#array) return;
    }
    this.colors = array.types.map((type, at) =>
      type.layer === layer ? { red, green, blue } : this.colors[at]
    );
    this.version++;
  }
}
