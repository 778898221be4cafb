import type { Prefab, SizedMesh, SizedTexture } from "../assets/prepared.ts";
import {
  meshKeyOf,
  type MeshRequest,
  meshRequestOf,
  prefabKeyOf,
  type PrefabRequest,
} from "../assets/requests.ts";
import type { Warn } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { Quota } from "../base/quota.ts";
import { recordNumber } from "../dat/tracked_source.ts";
import { bytesOf } from "../mesh/mesh.ts";
import { lengthOf } from "../space/frame.ts";
import { missingTexture, type PreparedTexture } from "../texture/prepare_texture.ts";
import { textureKey } from "../texture/texture_ref.ts";
import { LEAST_PART_PIECES, piecesOfMesh, piecesOfParticles } from "../world/draw_budget.ts";
import type { LoadedPrefab } from "../world/entity.ts";
import type { RenderSink } from "../world/render_sink.ts";
import { forDistance } from "./distant_models.ts";
import type { Loaded, Loader } from "./loader.ts";
import { type Installed, SharedAssets } from "./shared_assets.ts";
import type { Wireframes } from "./wireframes.ts";

const LARGE_PIXELS = 256 ** 2;

interface LoadedMesh {
  id: number;
  pieces: number;
  /** About its origin. */
  radius: number;
}

let lastId = 0;

/** Textures, as their ids in the sink. One that would take the view past its limit is magenta. */
function sharedTextures(
  loader: Loader,
  sink: RenderSink,
  warn: Warn,
): SharedAssets<SizedTexture, number> {
  const quota = new Quota(
    LIMITS.texturePixels,
    "the textures in view have",
    "pixels, so some are magenta",
  );
  return new SharedAssets(loader, {
    keyOf: ({ ref }) => textureKey(ref),
    load({ ref, pixels }): Promise<Loaded<PreparedTexture | undefined>> {
      if (quota.trySpend(pixels, warn)) return loader.load("texture", ref, pixels > LARGE_PIXELS);
      const provenance = loader.provenanceOf("texture", [recordNumber("portal", ref.imageId)]);
      return Promise.resolve({ value: undefined, provenance });
    },
    install(texture: PreparedTexture | undefined, _, { ref, pixels }): Installed<number> {
      const id = ++lastId, spent = texture ? pixels : 0;
      // These steps come ahead of any that uses the texture or removes it.
      loader.tasks.steps(sink.addTexture(id, texture ?? missingTexture(textureKey(ref))));
      return { value: id, remove: () => (sink.removeTexture(id), quota.refund(spent)) };
    },
  });
}

function sharedMeshes(
  loader: Loader,
  sink: RenderSink,
  wireframes: Wireframes,
  warn: Warn,
): SharedAssets<MeshRequest, LoadedMesh> {
  const textures = sharedTextures(loader, sink, warn);
  const quota = new Quota(
    LIMITS.meshBytes,
    "the meshes in view have",
    "bytes, so some are not drawn",
  );
  return new SharedAssets(loader, {
    keyOf: meshKeyOf,
    async load(request): Promise<Loaded<SizedMesh | null>> {
      const { value, provenance } = await loader.load("sizedMesh", request);
      return { value: value && quota.trySpend(bytesOf(value), warn) ? value : null, provenance };
    },
    needs: (mesh: SizedMesh | null, user) =>
      mesh?.textures.map((texture) => textures.acquire(texture, user)) ?? [],
    install(mesh: SizedMesh | null, textureIds: number[], request): Installed<LoadedMesh> {
      // `remove` must not name the mesh, which would keep its bytes alive after their upload.
      const id = ++lastId, spent = mesh ? bytesOf(mesh) : 0;
      sink.addMesh(id, mesh, textureIds);
      wireframes.addMesh(id, request);
      function remove(): void {
        wireframes.removeMesh(id);
        sink.removeMesh(id);
        quota.refund(spent);
      }
      const radius = mesh ? lengthOf(mesh.bounds.origin) + mesh.bounds.radius : 0;
      return { value: { id, pieces: mesh ? piecesOfMesh(mesh) : 0, radius }, remove };
    },
  });
}

/** One for each level of each part of each model. */
function meshRequestsOf({ model, particles }: Prefab): MeshRequest[] {
  return [model, ...particles].flatMap((model) => model?.parts ?? [])
    .flatMap((part) => part.levels.map(({ gfxObjId }) => meshRequestOf(part, gfxObjId)));
}

/** `meshes` are in the order of {@link meshRequestsOf}. Every level counts, as all are kept ready. */
function withMeshes(prefab: Prefab, meshes: LoadedMesh[], request: PrefabRequest): LoadedPrefab {
  const { model, behaviour, particles, lights } = prefab;
  let next = 0;
  const [body, ...others] = [model, ...particles].map((model) => {
    let pieces = 0;
    const radii: number[] = [];
    const parts = model?.parts.map((part) => {
      const own = meshes.slice(next, next += part.levels.length);
      pieces += Math.max(LEAST_PART_PIECES, own.reduce((sum, { pieces }) => sum + pieces, 0));
      radii.push((own[0]?.radius ?? 0) * Math.max(...Object.values(part.scale).map(Math.abs)));
      return {
        ...part,
        levels: part.levels.map((level, at) => ({ ...level, meshId: own[at].id })),
      };
    });
    return { model: parts ? { parts } : null, pieces, radii };
  });
  const piecesOf = (id: number): number => others[behaviour!.particleGfxObjIds.indexOf(id)].pieces;
  const isSpared = "sourceId" in request && request.isSparedFarAway;
  return {
    ...isSpared && body.model
      ? forDistance(body.model, body.radii, behaviour)
      : { model: body.model },
    behaviour,
    lights,
    particles: others.map(({ model }) => model),
    pieces: body.pieces + (behaviour ? piecesOfParticles(behaviour, piecesOf) : 0),
  };
}

/** Prefabs, whose meshes and textures are in the sink while something uses them. */
export function sharedPrefabs(
  loader: Loader,
  sink: RenderSink,
  wireframes: Wireframes,
  warn: Warn,
): SharedAssets<PrefabRequest, LoadedPrefab> {
  const meshes = sharedMeshes(loader, sink, wireframes, warn);
  return new SharedAssets(loader, {
    keyOf: prefabKeyOf,
    load: (request) => loader.load("prefab", request),
    needs: (prefab: Prefab, user) =>
      meshRequestsOf(prefab).map((request) => meshes.acquire(request, user)),
    install: (prefab: Prefab, meshes: LoadedMesh[], request) => ({
      value: withMeshes(prefab, meshes, request),
    }),
  });
}
