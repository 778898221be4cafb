import { tolerate, type Warn } from "../base/errors.ts";
import { cellsJoinedToOutdoors } from "../landblock/cell_groups.ts";
import { readInfo } from "../landblock/info.ts";
import type { Interior } from "../landblock/interior.ts";
import { type LandblockContents, LandblockReader } from "../landblock/landblock.ts";
import { isDungeon } from "../landblock/read_interior.ts";
import { EnvCell } from "../records/env_cell.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Region } from "../records/region.ts";
import { cellId, neighbourhood } from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL } from "../space/places.ts";
import { type Ground, readGround } from "../terrain/ground.ts";
import { holesIn } from "../terrain/holes.ts";
import { readTerrainLayer, type TerrainArray, terrainSide } from "../terrain/layers.ts";
import { PATCH_WORDS, PatchPacker } from "../terrain/patch.ts";
import { mipChain } from "../texture/mipmaps.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import { terrainName } from "./names.ts";
import type { Pak } from "./pak.ts";
import { preparedTexture } from "./serializer.ts";

/** What a landblock adds to its terrain while it is near. */
export interface NearLandblock extends LandblockContents {
  landblock: number;
  ground: Ground | undefined;
  /** Where its rooms cut the terrain. */
  holes: Float32Array<ArrayBuffer> | null;
}

export interface Patches {
  /** End to end. */
  patches: Uint32Array<ArrayBuffer>;
  /** The layers of the texture array that they show. */
  layers: number[];
}

/** Each patch needs nine grounds. This many span a ring around the whole map, three deep. */
const MOST_KEPT_GROUNDS = 4096;

/** Prepares landblocks for the stage. One that is absent is left out, and a bad one reported. */
export class LandReader {
  readonly region: Region;
  readonly #source: RecordSource;
  readonly #warn: Warn;
  readonly #reader: LandblockReader;
  readonly #packer: PatchPacker;
  readonly #grounds = new Map<number, Ground | undefined>();
  #terrainArray: TerrainArray | undefined;

  constructor(source: RecordSource, warn: Warn) {
    this.#source = source;
    this.#warn = warn;
    this.#reader = new LandblockReader(source, warn);
    this.region = this.#reader.region;
    this.#packer = new PatchPacker(this.region.terrainInfo.landSurfaces.texMerge);
  }

  ground(landblock: number): Ground | undefined {
    if (!this.#grounds.has(landblock)) {
      if (this.#grounds.size === MOST_KEPT_GROUNDS) this.#grounds.clear();
      const ground = tolerate(this.#warn, () => readGround(this.#source, this.region, landblock));
      this.#grounds.set(landblock, ground);
    }
    return this.#grounds.get(landblock);
  }

  get terrainArray(): TerrainArray {
    const { layers } = this.#packer;
    return this.#terrainArray ??= {
      types: layers.types,
      layerCount: layers.sources.length,
      side: terrainSide(this.#source, layers),
    };
  }

  /** One layer of the terrain's texture array, with its mipmaps. */
  terrainLayer(layer: number, pak?: Pak): PreparedTexture {
    const key = terrainName(layer);
    const baked = pak?.get(key, preparedTexture);
    if (baked) return baked;
    const { side } = this.terrainArray;
    const image = readTerrainLayer(
      this.#source,
      this.#packer.layers.sources[layer],
      side,
      this.#warn,
    );
    const levels = mipChain(image).map(({ pixels }) => pixels as Uint8Array<ArrayBuffer>);
    return { key, width: side, height: side, format: "rgba8unorm", levels };
  }

  patches(landblocks: number[]): Patches {
    const grounds = landblocks.flatMap((landblock) => this.ground(landblock) ?? []);
    const patches = new Uint32Array(PATCH_WORDS * grounds.length);
    grounds.forEach((ground, index) => {
      const neighbours = neighbourhood(ground.landblock, 1).slice(1)
        .flatMap((other) => this.ground(other) ?? []);
      patches.set(this.#packer.pack(ground, neighbours), PATCH_WORDS * index);
    });
    return { patches, layers: this.#packer.takeLayersUsed() };
  }

  isDungeon(landblock: number): boolean {
    const info = readInfo(this.#source, landblock, this.#warn);
    if (!info || !isDungeon(this.#source, landblock, info)) return false;
    const first = cellId(landblock, FIRST_INDOOR_CELL);
    return info.numCells > 0 || !!tolerate(this.#warn, () => this.#source.has(EnvCell, first));
  }

  /** Unlike {@link near}, it throws if the landblock is past a limit. */
  interior(landblock: number): Interior | null {
    return this.#reader.contents(landblock).interior;
  }

  /** Dungeons overlap each other and the sea, so their rooms are read only to be shown `dungeonOnly`. */
  near(landblock: number, dungeonOnly: boolean): NearLandblock {
    const ground = dungeonOnly ? undefined : this.ground(landblock);
    const contents = dungeonOnly || !this.isDungeon(landblock)
      ? tolerate(this.#warn, () => this.#reader.contents(landblock, ground))
      : undefined;
    const { entities = [], interior = null } = contents ?? {};
    const holes = ground && interior && holesIn(ground, cellsJoinedToOutdoors(interior));
    return { landblock, ground, entities, interior, holes: holes ?? null };
  }
}
