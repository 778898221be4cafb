import type { Warn } from "../../base/errors.ts";
import { LIMITS } from "../../base/limits.ts";
import { Quota } from "../../base/quota.ts";
import { bytesOf } from "../../mesh/mesh.ts";
import type { Behaviour, PlayRequest } from "../actors/behaviour.ts";
import {
  type AssetKey,
  meshKeyOf,
  type MeshRequest,
  meshRequestOf,
  modelKeyOf,
  type ModelRequest,
  type ShownModel,
  type ShownPart,
} from "../asset_requests.ts";
import { LEAST_PART_PIECES, piecesOfMesh, piecesOfParticles } from "../draw_budget.ts";
import type { Stage } from "../stage.ts";
import type { Chores } from "./chores.ts";
import type { Loader } from "./loader_worker.ts";
import type { LoadedMesh } from "./preparer.ts";
import { type Lease, SharedAssets } from "./shared_assets.ts";
import { sharedTextures } from "./shared_textures.ts";
import { Wireframes } from "./wireframes.ts";

/** A model and what it is to play. Without `animation`, that is what its Setup names. */
export type CastRequest = ModelRequest & { animation?: PlayRequest | null };

/** A model under its key, or `null` if it could not be read. */
export interface KeyedModel {
  key: AssetKey;
  model: ShownModel | null;
}

/** All that an entity needs in order to appear. */
export interface Cast {
  body: KeyedModel;
  behaviour: Behaviour | null;
  particles: KeyedModel[];
}

/** A cast that is on the stage. */
export interface LoadedCast extends Cast {
  /** What one entity of it counts for against the limits on drawing. */
  pieces: number;
}

export function castKeyOf(request: CastRequest): AssetKey {
  const key = modelKeyOf(request);
  return request.animation === undefined ? key : `${key} ${JSON.stringify(request.animation)}`;
}

/** Keeps casts on a stage, with their models, meshes and textures, while something uses them. */
export class Casts {
  readonly wireframes: Wireframes;
  readonly #loaded = new Map<AssetKey, LoadedCast>();
  readonly #meshPieces = new Map<AssetKey, number>();
  readonly #casts: SharedAssets<CastRequest, Cast>;

  constructor(chores: Chores, loader: Loader, stage: Stage, warn: Warn) {
    const wireframes = this.wireframes = new Wireframes(chores, loader, stage);
    const textures = sharedTextures(chores, loader, stage, warn);
    const quota = new Quota(
      LIMITS.meshBytes,
      "the meshes in view have",
      "bytes, so some are not drawn",
    );
    const meshes = new SharedAssets<MeshRequest, LoadedMesh | null>(chores, {
      batchSize: 32,
      keyOf: meshKeyOf,
      load: async (requests) =>
        (await loader.run("meshes", requests))
          .map((mesh) => mesh && quota.trySpend(bytesOf(mesh), warn) ? mesh : null),
      needs: (mesh) => mesh?.textures.map((texture) => textures.acquire(texture)) ?? [],
      install: (mesh, key, request) => {
        const spent = mesh ? bytesOf(mesh) : 0;
        stage.addMesh(key, mesh);
        wireframes.addMesh(key, request);
        this.#meshPieces.set(key, mesh ? piecesOfMesh(mesh) : 0);
        return () => {
          this.#meshPieces.delete(key);
          wireframes.removeMesh(key);
          stage.removeMesh(key);
          quota.refund(spent);
        };
      },
    });
    const models = new SharedAssets<KeyedModel, KeyedModel>(chores, {
      batchSize: Infinity,
      keyOf: ({ key }) => key,
      // They come with their casts.
      load: (models) => Promise.resolve(models),
      needs: ({ model }) =>
        (model?.parts ?? []).flatMap((part) =>
          part.levels.map((level) => meshes.acquire(meshRequestOf(part, level)))
        ),
      install({ model }, key): () => void {
        stage.addModel(key, model);
        return () => stage.removeModel(key);
      },
    });
    this.#casts = new SharedAssets<CastRequest, Cast>(chores, {
      batchSize: 32,
      keyOf: castKeyOf,
      load: (requests) => loader.run("casts", requests),
      needs: ({ body, particles }) => [body, ...particles].map((model) => models.acquire(model)),
      install: (cast, key) => {
        this.#loaded.set(key, { ...cast, pieces: this.#piecesOf(cast) });
        return () => this.#loaded.delete(key);
      },
    });
  }

  acquire(request: CastRequest): Lease {
    return this.#casts.acquire(request);
  }

  /** A cast by its {@link castKeyOf}, once its lease is ready. */
  get(key: AssetKey): LoadedCast | undefined {
    return this.#loaded.get(key);
  }

  /** Every level counts, since all are kept ready. */
  #piecesOf({ body, behaviour, particles }: Cast): number {
    const ofPart = (part: ShownPart): number =>
      part.levels.reduce(
        (sum, level) => sum + this.#meshPieces.get(meshKeyOf(meshRequestOf(part, level)))!,
        0,
      );
    const ofModel = ({ model }: KeyedModel): number =>
      model?.parts.reduce((sum, part) => sum + Math.max(LEAST_PART_PIECES, ofPart(part)), 0) ?? 0;
    const ofParticle = (id: number): number => ofModel(particles.find(({ key }) => key === id)!);
    return ofModel(body) + (behaviour ? piecesOfParticles(behaviour, ofParticle) : 0);
  }
}
