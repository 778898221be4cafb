import type { Warn } from "../base/errors.ts";
import type { Mesh } from "../mesh/mesh.ts";
import type { Model } from "../mesh/model.ts";
import { WorkerPool } from "../platform/worker_pool.ts";
import type { Ground } from "../terrain/ground.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import { textureKey, type TextureRef } from "../texture/texture_ref.ts";
import type { Entity } from "./entity.ts";
import {
  type LoaderSetup,
  type LoaderTasks,
  loaderWorker,
  type PreparedLandblock,
  type PreparedTerrainTextures,
} from "./loader_worker.ts";
import { joinLeases, type Lease, SharedAssets } from "./shared_assets.ts";

/**
 * Whatever shows a world. An asset arrives after those that it names, and leaves before them. A
 * `null` asset is one that could not be read.
 */
export interface Stage {
  setTerrainTextures(textures: PreparedTerrainTextures): void;
  addTerrain(ground: Ground, patch: Uint32Array<ArrayBuffer>): void;
  addEntity(entity: Entity): void;
  /** Removes a landblock's terrain and all its entities. */
  removeLandblock(landblock: number): void;
  addTexture(texture: PreparedTexture): void;
  removeTexture(key: string): void;
  addMesh(id: number, mesh: Mesh | null): void;
  removeMesh(id: number): void;
  addModel(id: number, model: Model | null): void;
  removeModel(id: number): void;
}

/** The landblocks that are loaded, with their entities and assets. Workers do all the reading. */
export class World implements Disposable {
  readonly #stage: Stage;
  readonly #pool: WorkerPool<LoaderSetup, LoaderTasks>;
  readonly #textures: SharedAssets<TextureRef, PreparedTexture>;
  readonly #meshes: SharedAssets<number, Mesh | null>;
  readonly #models: SharedAssets<number, Model | null>;
  readonly #landblocks: SharedAssets<number, PreparedLandblock>;
  #terrainTextures: Promise<void> | undefined;
  #shown: Lease | undefined;
  #nextEntityId = 1;

  constructor(setup: LoaderSetup, stage: Stage, warn: Warn) {
    // More would gain little: the frame thread has to upload all that they make.
    const size = Math.min(4, navigator.hardwareConcurrency);
    const pool = this.#pool = new WorkerPool(loaderWorker, setup, { size, warn });
    this.#stage = stage;
    this.#textures = new SharedAssets({
      batchSize: 16,
      keyOf: textureKey,
      load: (refs) => pool.run("textures", refs),
      install(texture): () => void {
        const { key } = texture;
        stage.addTexture(texture);
        return () => stage.removeTexture(key);
      },
    });
    this.#meshes = new SharedAssets({
      batchSize: 64,
      keyOf: (id) => id,
      load: (ids) => pool.run("meshes", ids),
      install: (mesh, id) => {
        const refs = mesh?.batches.flatMap(({ material }) => material.texture ?? []) ?? [];
        return installAfter(
          refs.map((ref) => this.#textures.acquire(ref)),
          () => stage.addMesh(id, mesh),
          () => stage.removeMesh(id),
        );
      },
    });
    this.#models = new SharedAssets({
      batchSize: 64,
      keyOf: (id) => id,
      load: (ids) => pool.run("models", ids),
      install: (model, id) => {
        const ids = model?.parts.flatMap(({ levels }) => levels.map((level) => level.gfxObjId)) ??
          [];
        return installAfter(
          ids.map((mesh) => this.#meshes.acquire(mesh)),
          () => stage.addModel(id, model),
          () => stage.removeModel(id),
        );
      },
    });
    this.#landblocks = new SharedAssets({
      batchSize: 16,
      keyOf: (landblock) => landblock,
      load: (landblocks) => pool.run("landblocks", landblocks),
      install: (prepared) => this.#installLandblock(prepared),
    });
  }

  /**
   * Makes these the loaded landblocks, in this order of urgency, and frees what only others used.
   * It resolves when all of them can be drawn in full. Absent ones are left out.
   */
  async show(landblocks: readonly number[]): Promise<void> {
    this.#terrainTextures ??= this.#pool.run("terrainTextures", undefined as never)
      .then((textures) => this.#stage.setTerrainTextures(textures));
    const shown = joinLeases(landblocks.map((landblock) => this.#landblocks.acquire(landblock)));
    this.#shown?.release();
    this.#shown = shown;
    await Promise.all([this.#terrainTextures, shown.ready]);
  }

  [Symbol.dispose](): void {
    this.#pool[Symbol.dispose]();
  }

  #installLandblock({ landblock, terrain, placements }: PreparedLandblock): Promise<() => void> {
    if (terrain) this.#stage.addTerrain(terrain.ground, terrain.patch);
    for (const placement of placements) {
      this.#stage.addEntity({ ...placement, id: this.#nextEntityId++ });
    }
    const models = Array.from(
      new Set(placements.map(({ sourceId }) => sourceId)),
      (id) => this.#models.acquire(id),
    );
    return installAfter(models, () => {}, () => this.#stage.removeLandblock(landblock));
  }
}

/** Adds something once all that it needs is there, and gives the way to undo both. */
async function installAfter(
  needs: Lease[],
  add: () => void,
  remove: () => void,
): Promise<() => void> {
  const lease = joinLeases(needs);
  await lease.ready;
  add();
  return () => {
    remove();
    lease.release();
  };
}
