import { type DatError, tolerate, type Warn } from "../base/errors.ts";
import { Dats, type DatsOrigin } from "../dat/dats.ts";
import { cellMeshKey, type CellShape } from "../mesh/cell_mesh.ts";
import { packBlob, type PackedBlob } from "./blob.ts";
import { landblockName, meshName, type MeshSubject, patchName, textureName } from "./names.ts";
import type { PreparedMesh } from "./prepared_mesh.ts";
import { preparedMesh, preparedTexture } from "./serializer.ts";
import { limitGarbage } from "../platform/memory.ts";
import {
  defineWorker,
  type Transfer,
  transferring,
  type WorkerDefinition,
} from "../platform/worker.ts";
import { EnvCell } from "../records/env_cell.ts";
import { RenderSurface } from "../records/images.ts";
import type { RecordSource, RecordType } from "../records/record_type.ts";
import { prepareTexture } from "../texture/prepare_texture.ts";
import type { TextureRef } from "../texture/texture_ref.ts";
import { nearLandblock, patches } from "./baked_land.ts";
import { LandReader } from "./land_reader.ts";
import { prepareMesh } from "./prepare_mesh.ts";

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
  /** What stands in some landblocks. A dungeon's rooms count only if it is the `centre`. */
  placedIn(request: { landblocks: number[]; centre: number }): MeshSubject[];
  /** The shapes of all the cells of the landblocks with one x. */
  cellShapes(column: number): CellShape[];
  meshes(subjects: MeshSubject[]): Transfer<Baked>;
  textures(wanted: WantedTexture[]): Transfer<Baked>;
  terrain(nothing: null): Transfer<Baked>;
  landblocks(request: { landblocks: number[]; centre: number }): Transfer<Baked>;
  patches(landblocks: number[]): Transfer<Baked>;
}

const MOST_KEPT_IMAGES = 1 << 14;

/** Meshes need an image's size, format and palette again and again, and never its pixels. */
function withoutPixels(dats: Dats): RecordSource {
  const images = new Map<number, RenderSurface>();
  const sourceData = new Uint8Array(0);
  return {
    has: (type, id) => dats.has(type, id),
    get<T>(type: RecordType<T>, id: number): T {
      if (type !== RenderSurface) return dats.get(type, id);
      if (images.size > MOST_KEPT_IMAGES) images.clear();
      if (!images.has(id)) images.set(id, { ...dats.get(RenderSurface, id), sourceData });
      return images.get(id) as T;
    },
  };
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

/**
 * Whatever gives a warning is left out. The viewer then prepares it from the dats, with the same
 * warning, and no stand-in is ever stored as if it were the real thing.
 */
function bakeEach<Item>(
  items: Item[],
  warn: Warn,
  pack: (item: Item, warn: Warn, baked: Baked) => PackedBlob[],
): Transfer<Baked> {
  const baked: Baked = { blobs: [], leftOut: 0, meshes: [], textures: [] };
  for (const item of items) {
    const problems: DatError[] = [];
    const note: Warn = (problem) => problems.push(problem);
    const blobs = tolerate(note, () => pack(item, note, baked));
    problems.forEach((problem) => warn(problem));
    if (problems.length > 0) baked.leftOut++;
    else baked.blobs.push(...blobs!);
  }
  limitGarbage();
  return transferring(baked, baked.blobs.map(({ bytes }) => bytes.buffer));
}

function start(origin: DatsOrigin, warn: Warn): BakeTasks {
  const dats = new Dats(origin), forMeshes = withoutPixels(dats);
  let land: LandReader | undefined;

  function* cellsOf(column: number): Generator<EnvCell> {
    const file = dats.file("cell")!, firstId = column * 2 ** 24;
    for (const entry of file.entries(firstId, firstId + 2 ** 24 - 1, warn)) {
      const cell = EnvCell.owns(entry.id) && tolerate(warn, () => file.decode(EnvCell, entry));
      if (cell) yield cell;
    }
    limitGarbage();
  }

  return {
    placedIn: ({ landblocks, centre }) =>
      landblocks.flatMap((landblock) => {
        land ??= tolerate(warn, () => new LandReader(dats, warn));
        if (!land) return [];
        const { entities, interior } = land.near(
          landblock,
          landblock === centre && land.isDungeon(centre),
        );
        const models = entities.filter(({ kind }) => kind !== "cell").map(({ sourceId }) =>
          sourceId
        );
        return [
          ...new Set(models),
          ...distinctShapes(interior?.cells.map(({ shape }) => shape) ?? []),
        ];
      }),
    cellShapes: (column) => distinctShapes(cellsOf(column)),
    meshes: (subjects) =>
      bakeEach(subjects, warn, (subject, warn, baked) => {
        const mesh = prepareMesh(forMeshes, subject, warn);
        follow(mesh, baked);
        return [packBlob(meshName(subject), preparedMesh, mesh)];
      }),
    textures: (wanted) =>
      bakeEach(wanted, warn, ({ ref }) => [
        packBlob(
          textureName(ref),
          preparedTexture,
          prepareTexture(dats, ref, { compressed: true }),
        ),
      ]),
    // A reader warns once and then remembers, so each thing that can be left out gets a new one.
    landblocks: ({ landblocks, centre }) =>
      bakeEach(landblocks, warn, (at, warn) => {
        const land = new LandReader(dats, warn), dungeonOnly = at === centre && land.isDungeon(at);
        return [
          packBlob(landblockName(at, dungeonOnly), nearLandblock, land.near(at, dungeonOnly)),
        ];
      }),
    patches: (landblocks) =>
      bakeEach([landblocks], warn, (batch, warn) => {
        const land = new LandReader(dats, warn);
        return batch.filter((at) => land.ground(at)).map((at) =>
          packBlob(patchName(at), patches, land.patches([at]))
        );
      }),
    terrain: () =>
      bakeEach(
        [null],
        warn,
        (_, warn) => {
          const land = new LandReader(dats, warn);
          return Array.from({ length: land.terrainArray.layerCount }, (_, layer) => {
            const texture = land.terrainLayer(layer);
            return packBlob(texture.key, preparedTexture, texture);
          });
        },
      ),
  };
}

export const bakeWorker: WorkerDefinition<DatsOrigin, BakeTasks> = defineWorker(
  "bake",
  import.meta.url,
  start,
);
