/**
 * Prepares the world off the frame thread, which never reads the dats: in a browser it cannot. Any
 * worker can take any task, since only the frame thread knows what is already loaded.
 *
 * @module
 */
import { readClips } from "../animation/clips.ts";
import type { MeshRequest, Prefab, PrefabRequest } from "../assets/requests.ts";
import { locate, tolerate, type Warn } from "../base/errors.ts";
import { Dats, type DatsOrigin } from "../dat/dats.ts";
import type { EdgeLines } from "../mesh/edge_lines.ts";
import { readModel } from "../mesh/model.ts";
import { nearFrom, patchesFrom } from "../pak/baked_land.ts";
import type { Identity } from "../pak/identity.ts";
import { LandReader, type NearLandblock, type Patches } from "../pak/land_reader.ts";
import { openPak } from "../pak/pak.ts";
import { type LoadedMesh, Preparer } from "../pak/preparer.ts";
import {
  defineWorker,
  type Transfer,
  transferring,
  type WorkerDefinition,
} from "../platform/worker.ts";
import type { WorkerPool } from "../platform/worker_pool.ts";
import type { DayGroup } from "../records/region_sky.ts";
import type { Place } from "../space/places.ts";
import { type DetailTexture, readDetailTextures } from "../terrain/detail_textures.ts";
import type { Ground } from "../terrain/ground.ts";
import type { TerrainArray } from "../terrain/layers.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import { readImage } from "../texture/read_image.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import type { TextureRef } from "../texture/texture_ref.ts";
import type { SpawnOptions } from "../world/entities.ts";
import { type Arrival, arrivalAt } from "./arrival.ts";

export interface LoaderSetup {
  origin: DatsOrigin;
  /** Whether the GPU takes BCn textures as they are. */
  compressed: boolean;
  /** A pak, and the identity of `origin`, which it was found to fit. */
  pak?: { path: string; identity: Identity };
}

export interface LoaderTasks {
  arrival(request: { place: Place; radius: number }): Arrival;
  /** Throws if the model, its clothing or its animation cannot be read. */
  checkModel(request: Omit<SpawnOptions, "at">): void;
  dayGroups(nothing: null): DayGroup[];
  ground(landblock: number): Ground | undefined;
  detailTextures(nothing: null): (DetailTexture | undefined)[];
  terrainArray(nothing: null): TerrainArray;
  terrainLayer(layer: number): Transfer<PreparedTexture>;
  patches(landblocks: number[]): Transfer<Patches>;
  landblocks(requests: { landblock: number; dungeonOnly: boolean }[]): NearLandblock[];
  prefabs(requests: PrefabRequest[]): Prefab[];
  meshes(requests: MeshRequest[]): Transfer<(LoadedMesh | null)[]>;
  edgeLines(requests: MeshRequest[]): EdgeLines[];
  textures(refs: TextureRef[]): Transfer<PreparedTexture[]>;
  image(id: number): RgbaImage | undefined;
}

export type Loader = WorkerPool<LoaderSetup, LoaderTasks>;

function start({ origin, compressed, pak: baked }: LoaderSetup, warn: Warn): LoaderTasks {
  const dats = new Dats(origin);
  const pak = baked && tolerate(warn, () => openPak(baked.path, baked.identity, warn));
  const preparer = new Preparer(dats, compressed, warn, pak);
  // A model can be shown from dats that have no Region.
  let landReader: LandReader | undefined;
  const land = (): LandReader => landReader ??= new LandReader(dats, warn);

  return {
    arrival({ place, radius }): Arrival {
      try {
        return arrivalAt(land(), place, radius);
      } catch (error) {
        throw locate(error, { file: dats.file("cell")?.name });
      }
    },
    checkModel({ sourceId, appearance, animation }): void {
      readModel(dats, sourceId, warn, appearance);
      if (animation) readClips(dats, animation.id, animation);
    },
    dayGroups: () => land().region.skyInfo?.dayGroups ?? [],
    ground: (landblock) => land().ground(landblock),
    detailTextures: () => readDetailTextures(dats, land().region, warn),
    terrainArray: () => land().terrainArray,
    terrainLayer(layer): Transfer<PreparedTexture> {
      const texture = land().terrainLayer(layer, pak);
      return transferring(texture, texture.levels.map(({ buffer }) => buffer));
    },
    patches(landblocks): Transfer<Patches> {
      const packed = patchesFrom(pak, land(), landblocks);
      return transferring(packed, [packed.patches.buffer]);
    },
    landblocks: (requests) =>
      requests.map(({ landblock, dungeonOnly }) => nearFrom(pak, land(), landblock, dungeonOnly)),
    prefabs: (requests) => requests.map((request) => preparer.prefab(request)),
    meshes(requests): Transfer<(LoadedMesh | null)[]> {
      const meshes = requests.map((request) => preparer.withTextures(preparer.mesh(request)));
      return transferring(
        meshes,
        meshes.flatMap((mesh) => mesh ? [mesh.vertices.buffer, mesh.indices.buffer] : []),
      );
    },
    edgeLines: (requests) => requests.map((request) => preparer.edgeLines(request)),
    textures(refs): Transfer<PreparedTexture[]> {
      const textures = refs.map((ref) => preparer.texture(ref));
      return transferring(
        textures,
        textures.flatMap(({ levels }) => levels.map(({ buffer }) => buffer)),
      );
    },
    image: (id) => tolerate(warn, () => readImage(dats, id)),
  };
}

export const loaderWorker: WorkerDefinition<LoaderSetup, LoaderTasks> = defineWorker(
  "loader",
  import.meta.url,
  start,
);
