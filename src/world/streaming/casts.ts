import type { Mesh } from "../../mesh/mesh.ts";
import type { PreparedTexture } from "../../texture/prepare_texture.ts";
import { textureKey, type TextureRef } from "../../texture/texture_ref.ts";
import type { Behaviour, PlayRequest } from "../actors/behaviour.ts";
import {
  type AssetKey,
  meshKeyOf,
  type MeshRequest,
  meshRequestOf,
  modelKeyOf,
  type ModelRequest,
  type ShownModel,
} from "../asset_requests.ts";
import type { Stage } from "../stage.ts";
import type { Chores } from "./chores.ts";
import type { Loader } from "./loader_worker.ts";
import { type Lease, SharedAssets } from "./shared_assets.ts";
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

export function castKeyOf(request: CastRequest): AssetKey {
  const key = modelKeyOf(request);
  return request.animation === undefined ? key : `${key} ${JSON.stringify(request.animation)}`;
}

/** Keeps casts on a stage, with their models, meshes and textures, while something uses them. */
export class Casts {
  readonly wireframes: Wireframes;
  readonly #loaded = new Map<AssetKey, Cast>();
  readonly #casts: SharedAssets<CastRequest, Cast>;

  constructor(chores: Chores, loader: Loader, stage: Stage) {
    const wireframes = this.wireframes = new Wireframes(chores, loader, stage);
    const textures = new SharedAssets<TextureRef, PreparedTexture>(chores, {
      batchSize: 16,
      keyOf: textureKey,
      load: (refs) => loader.run("textures", refs),
      install(texture, key): () => void {
        stage.addTexture(texture);
        return () => stage.removeTexture(key as string);
      },
    });
    const meshes = new SharedAssets<MeshRequest, Mesh | null>(chores, {
      batchSize: 32,
      keyOf: meshKeyOf,
      load: (requests) => loader.run("meshes", requests),
      needs: (mesh) =>
        (mesh?.batches ?? []).flatMap(({ material }) =>
          material.texture ? textures.acquire(material.texture) : []
        ),
      install(mesh, key, request): () => void {
        stage.addMesh(key, mesh);
        wireframes.addMesh(key, request);
        return () => {
          wireframes.removeMesh(key);
          stage.removeMesh(key);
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
        this.#loaded.set(key, cast);
        return () => this.#loaded.delete(key);
      },
    });
  }

  acquire(request: CastRequest): Lease {
    return this.#casts.acquire(request);
  }

  /** A cast by its {@link castKeyOf}, once its lease is ready. */
  get(key: AssetKey): Cast | undefined {
    return this.#loaded.get(key);
  }
}
