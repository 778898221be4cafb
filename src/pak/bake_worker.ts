import { Preparer } from "../assets/preparer.ts";
import type { LandblockRequest } from "../assets/requests.ts";
import { tolerate, type Warn } from "../base/errors.ts";
import { Dats, type DatsOrigin } from "../dat/dats.ts";
import { cellMeshKey, type CellShape } from "../mesh/cell_mesh.ts";
import {
  defineWorker,
  type Transfer,
  transferring,
  type WorkerDefinition,
} from "../platform/worker.ts";
import { EnvCell } from "../records/env_cell.ts";
import type { TextureRef } from "../texture/texture_ref.ts";
import { bakeMesh } from "./bake_mesh.ts";
import { patches, preparedLandblock } from "./baked_land.ts";
import { packBlob, type PackedBlob } from "./blob.ts";
import {
  landblockName,
  meshName,
  type MeshSubject,
  patchName,
  terrainName,
  textureName,
} from "./names.ts";
import type { PreparedMesh } from "./prepared_mesh.ts";
import { preparedMesh, preparedTexture } from "./serializer.ts";
import { release } from "../platform/memory.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";

/** A texture to bake, and about how large it is. */
export interface WantedTexture {
  ref: TextureRef;
  pixels: number;
}

export interface Baked {
  blobs: PackedBlob[];
  /** How many gave a warning, and so have no blob. */
  leftOut: number;
  /** What these lead to. */
  meshes: MeshSubject[];
  textures: WantedTexture[];
}

export interface BakeTasks {
  /** What stands in some landblocks. */
  placedIn(requests: LandblockRequest[]): MeshSubject[];
  /** The shapes of all the cells of the landblocks with one x. */
  cellShapes(column: number): CellShape[];
  meshes(subjects: MeshSubject[]): Transfer<Baked>;
  textures(wanted: WantedTexture[]): Transfer<Baked>;
  terrain(nothing: null): Transfer<Baked>;
  landblocks(requests: LandblockRequest[]): Transfer<Baked>;
  patches(landblocks: number[]): Transfer<Baked>;
}

function distinctShapes(shapes: Iterable<CellShape>): CellShape[] {
  const byKey = new Map<string, CellShape>();
  for (const { environmentId, cellStructure, surfaces } of shapes) {
    const shape = { environmentId, cellStructure, surfaces };
    byKey.set(cellMeshKey(shape), shape);
  }
  return [...byKey.values()];
}

function follow(mesh: PreparedMesh, into: Baked): void {
  for (const { levels } of mesh.parts) into.meshes.push(...levels.map(({ gfxObjId }) => gfxObjId));
  for (const { hwGfxObjId } of mesh.emitters) into.meshes.push(hwGfxObjId);
  for (const { width, height, batches } of (mesh.cellGeometry ?? mesh).groups) {
    for (const { material: { texture } } of batches) {
      if (texture) into.textures.push({ ref: texture, pixels: width * height });
    }
  }
}

function packTexture(name: string, texture: PreparedTexture): PackedBlob {
  const blob = packBlob(name, preparedTexture, texture);
  texture.levels.forEach(release);
  return blob;
}

function start(origin: DatsOrigin, warn: Warn): BakeTasks {
  const dats = new Dats(origin), finder = new Preparer(dats, warn);

  /**
   * Whatever gives a warning is left out. The viewer then prepares it from the dats, with the same
   * warning, and no stand-in is ever stored as if it were the real thing.
   */
  function bakeEach<Item>(
    items: Item[],
    pack: (item: Item, preparer: Preparer, baked: Baked) => PackedBlob[],
  ): Transfer<Baked> {
    const baked: Baked = { blobs: [], leftOut: 0, meshes: [], textures: [] };
    for (const item of items) {
      let isClean = true;
      const note: Warn = (problem) => (isClean = false, warn(problem));
      // A preparer warns once and then remembers, so each item gets a new one.
      const blobs = tolerate(note, () => pack(item, new Preparer(dats, note, true), baked));
      if (isClean) baked.blobs.push(...blobs!);
      else baked.leftOut++;
    }
    return transferring(baked, baked.blobs.map(({ bytes }) => bytes.buffer));
  }

  function* cellsOf(column: number): Generator<EnvCell> {
    const file = dats.file("cell")!, firstId = column * 2 ** 24;
    for (const entry of file.entries(firstId, firstId + 2 ** 24 - 1, warn)) {
      const cell = EnvCell.owns(entry.id) && tolerate(warn, () => file.decode(EnvCell, entry));
      if (cell) yield cell;
    }
  }

  return {
    placedIn: (requests) =>
      requests.flatMap((request) => {
        const { entities = [], interior } = tolerate(warn, () => finder.contents(request)) ?? {};
        const models = entities.filter(({ kind }) => kind !== "cell");
        return [
          ...new Set(models.map(({ sourceId }) => sourceId)),
          ...distinctShapes(interior?.cells.map(({ shape }) => shape) ?? []),
        ];
      }),
    cellShapes: (column) => distinctShapes(cellsOf(column)),
    meshes: (subjects) =>
      bakeEach(subjects, (subject, preparer, baked) => {
        const mesh = bakeMesh(preparer, subject);
        follow(mesh, baked);
        return [packBlob(meshName(subject), preparedMesh, mesh)];
      }),
    textures: (wanted) =>
      bakeEach(
        wanted,
        ({ ref }, preparer) => [packTexture(textureName(ref), preparer.texture(ref))],
      ),
    landblocks: (requests) =>
      bakeEach(
        requests,
        (
          request,
          preparer,
        ) => [packBlob(landblockName(request), preparedLandblock, preparer.landblock(request))],
      ),
    patches: (landblocks) =>
      bakeEach(
        [landblocks],
        (batch, preparer) =>
          batch.filter((at) => preparer.ground(at)).map((at) =>
            packBlob(patchName(at), patches, preparer.patches([at]))
          ),
      ),
    terrain: () =>
      bakeEach([null], (_, preparer) => {
        const { layerCount, side } = preparer.terrainArray();
        return Array.from({ length: layerCount }, (_, layer) =>
          packTexture(terrainName(layer), preparer.terrainLayer({ layer, side })!));
      }),
  };
}

export const bakeWorker: WorkerDefinition<DatsOrigin, BakeTasks> = defineWorker(
  "bake",
  import.meta.url,
  start,
);
