import {
  type AssetKey,
  type KeyedModel,
  meshKeyOf,
  type MeshRequest,
  meshRequestOf,
  type Prefab,
  prefabKeyOf,
  type PrefabRequest,
  type ShownPart,
} from "../assets/requests.ts";
import type { Warn } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { Quota } from "../base/quota.ts";
import { bytesOf } from "../mesh/mesh.ts";
import type { LoadedMesh } from "../pak/preparer.ts";
import { LEAST_PART_PIECES, piecesOfMesh, piecesOfParticles } from "../world/draw_budget.ts";
import type { LoadedPrefab } from "../world/entity_registry.ts";
import type { RenderSink } from "../world/render_sink.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";
import type { Loader } from "./loader_worker.ts";
import { type Lease, SharedAssets } from "./shared_assets.ts";
import { sharedTextures } from "./shared_textures.ts";
import { Wireframes } from "./wireframes.ts";

/** Keeps prefabs on a sink, with their models, meshes and textures, while something uses them. */
export class Prefabs {
  readonly wireframes: Wireframes;
  readonly #loaded = new Map<AssetKey, LoadedPrefab>();
  readonly #meshPieces = new Map<AssetKey, number>();
  readonly #prefabs: SharedAssets<PrefabRequest, Prefab>;

  constructor(tasks: FrameTaskQueue, loader: Loader, sink: RenderSink, warn: Warn) {
    const wireframes = this.wireframes = new Wireframes(tasks, loader, sink);
    const textures = sharedTextures(tasks, loader, sink, warn);
    const quota = new Quota(
      LIMITS.meshBytes,
      "the meshes in view have",
      "bytes, so some are not drawn",
    );
    const meshes = new SharedAssets<MeshRequest, LoadedMesh | null>(tasks, {
      batchSize: 32,
      keyOf: meshKeyOf,
      load: async (requests) =>
        (await loader.run("meshes", requests))
          .map((mesh) => mesh && quota.trySpend(bytesOf(mesh), warn) ? mesh : null),
      needs: (mesh) => mesh?.textures.map((texture) => textures.acquire(texture)) ?? [],
      install: (mesh, key, request) => {
        const spent = mesh ? bytesOf(mesh) : 0;
        sink.addMesh(key, mesh);
        wireframes.addMesh(key, request);
        this.#meshPieces.set(key, mesh ? piecesOfMesh(mesh) : 0);
        return () => {
          this.#meshPieces.delete(key);
          wireframes.removeMesh(key);
          sink.removeMesh(key);
          quota.refund(spent);
        };
      },
    });
    const models = new SharedAssets<KeyedModel, KeyedModel>(tasks, {
      batchSize: Infinity,
      keyOf: ({ key }) => key,
      // They come with their prefabs.
      load: (models) => Promise.resolve(models),
      needs: ({ model }) =>
        (model?.parts ?? []).flatMap((part) =>
          part.levels.map((level) => meshes.acquire(meshRequestOf(part, level)))
        ),
      install({ model }, key): () => void {
        sink.addModel(key, model);
        return () => sink.removeModel(key);
      },
    });
    this.#prefabs = new SharedAssets<PrefabRequest, Prefab>(tasks, {
      batchSize: 32,
      keyOf: prefabKeyOf,
      load: (requests) => loader.run("prefabs", requests),
      needs: ({ body, particles }) => [body, ...particles].map((model) => models.acquire(model)),
      install: (prefab, key) => {
        this.#loaded.set(key, { ...prefab, pieces: this.#piecesOf(prefab) });
        return () => this.#loaded.delete(key);
      },
    });
  }

  acquire(request: PrefabRequest): Lease {
    return this.#prefabs.acquire(request);
  }

  /** A prefab by its {@link prefabKeyOf}, once its lease is ready. */
  get(key: AssetKey): LoadedPrefab | undefined {
    return this.#loaded.get(key);
  }

  /** Every level counts, since all are kept ready. */
  #piecesOf({ body, behaviour, particles }: Prefab): number {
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
