/**
 * Prepares the world off the frame thread. Its tasks keep no assets, so any worker can take any
 * task; the frame thread knows what is already loaded.
 *
 * @module
 */
import { tolerate, type Warn } from "../base/errors.ts";
import { Dats, type DatsOrigin } from "../dat/dats.ts";
import { buildMesh, type Mesh } from "../mesh/mesh.ts";
import { type Model, readModel } from "../mesh/model.ts";
import {
  defineWorker,
  type Transfer,
  transferring,
  type WorkerDefinition,
} from "../platform/worker.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { neighbourhood } from "../space/landblocks.ts";
import { type Ground, readGround } from "../terrain/ground.ts";
import { readTerrainImages, type TerrainLayers } from "../terrain/layers.ts";
import { PatchPacker } from "../terrain/patch.ts";
import { mipChain } from "../texture/mipmaps.ts";
import {
  missingTexture,
  type PreparedTexture,
  prepareTexture,
} from "../texture/prepare_texture.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { textureKey, type TextureRef } from "../texture/texture_ref.ts";
import type { EntityPlacement } from "./entity.ts";
import { readPlacements } from "./landblock.ts";

export interface LoaderSetup {
  origin: DatsOrigin;
  /** Whether the GPU takes BCn textures as they are. */
  compressed: boolean;
}

export interface PreparedLandblock {
  landblock: number;
  /** `null` if the dat has no good LandBlock there. */
  terrain: { ground: Ground; patch: Uint32Array<ArrayBuffer> } | null;
  placements: EntityPlacement[];
}

export interface PreparedTerrainTextures {
  types: TerrainLayers["types"];
  /** The mipmaps of each layer. */
  layers: RgbaImage[][];
}

/** What cannot be prepared is reported, and is `null` or magenta. */
export interface LoaderTasks {
  terrainTextures(): Transfer<PreparedTerrainTextures>;
  landblocks(landblocks: number[]): PreparedLandblock[];
  models(ids: number[]): (Model | null)[];
  meshes(ids: number[]): Transfer<(Mesh | null)[]>;
  textures(refs: TextureRef[]): Transfer<PreparedTexture[]>;
}

function start({ origin, compressed }: LoaderSetup, warn: Warn): LoaderTasks {
  const dats = new Dats(origin);
  const region = dats.get(Region, REGION_ID);
  const packer = new PatchPacker(region.terrainInfo.landSurfaces.texMerge);

  function prepareLandblock(landblock: number): PreparedLandblock {
    const ground = tolerate(warn, () => readGround(dats, region, landblock));
    // A bad neighbour is reported when its own turn comes.
    const neighbours = neighbourhood(landblock, 1).slice(1)
      .flatMap((other) => tolerate(() => {}, () => readGround(dats, region, other)) ?? []);
    return {
      landblock,
      terrain: ground ? { ground, patch: packer.pack(ground, neighbours) } : null,
      placements: readPlacements(dats, landblock, warn),
    };
  }

  return {
    terrainTextures(): Transfer<PreparedTerrainTextures> {
      const layers = readTerrainImages(dats, packer.layers, warn).map((image) => mipChain(image));
      return transferring(
        { types: packer.layers.types, layers },
        layers.flat().map(({ pixels }) => pixels.buffer),
      );
    },
    landblocks: (landblocks) => landblocks.map(prepareLandblock),
    models: (ids) => ids.map((id) => tolerate(warn, () => readModel(dats, id, warn)) ?? null),
    meshes(ids): Transfer<(Mesh | null)[]> {
      const meshes = ids.map((id) =>
        tolerate(warn, () => buildMesh(dats, dats.get(GfxObj, id), warn)) ?? null
      );
      return transferring(
        meshes,
        meshes.flatMap((mesh) => mesh ? [mesh.vertices.buffer, mesh.indices.buffer] : []),
      );
    },
    textures(refs): Transfer<PreparedTexture[]> {
      const textures = refs.map((ref) =>
        tolerate(warn, () => prepareTexture(dats, ref, { compressed })) ??
          missingTexture(textureKey(ref))
      );
      return transferring(
        textures,
        textures.flatMap(({ levels }) => levels.map(({ buffer }) => buffer)),
      );
    },
  };
}

export const loaderWorker: WorkerDefinition<LoaderSetup, LoaderTasks> = defineWorker(
  "loader",
  import.meta.url,
  start,
);
