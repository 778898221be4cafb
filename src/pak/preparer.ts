import { type Behaviour, readBehaviour } from "../animation/behaviour.ts";
import {
  type KeyedModel,
  type MeshRequest,
  modelKeyOf,
  modelOfCell,
  type ModelRequest,
  type Prefab,
  type PrefabRequest,
} from "../assets/requests.ts";
import { tolerate, type Warn } from "../base/errors.ts";
import { buildCellMesh } from "../mesh/cell_mesh.ts";
import { type EdgeLines, edgeLinesOf } from "../mesh/edge_lines.ts";
import { buildMesh, type Mesh } from "../mesh/mesh.ts";
import { readModel } from "../mesh/model.ts";
import { pixelCountOf } from "../mesh/texture_size.ts";
import { ParticleEmitter } from "../records/effects.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import type { RecordSource, RecordType } from "../records/record_type.ts";
import {
  missingTexture,
  type PreparedTexture,
  prepareTexture,
} from "../texture/prepare_texture.ts";
import { textureKey, type TextureRef } from "../texture/texture_ref.ts";
import { meshName, textureName } from "./names.ts";
import type { Pak } from "./pak.ts";
import { meshIn, type PreparedMesh } from "./prepared_mesh.ts";
import { preparedMesh, preparedTexture } from "./serializer.ts";

/** A texture, and how large it will be. That is known before the work of preparing it. */
export interface SizedTexture {
  ref: TextureRef;
  pixels: number;
}

export interface LoadedMesh extends Mesh {
  textures: SizedTexture[];
}

function withEmitters(source: RecordSource, emitters: ParticleEmitter[]): RecordSource {
  return {
    has: (type, id) => source.has(type, id),
    get<T>(type: RecordType<T>, id: number): T {
      const baked = type === ParticleEmitter && emitters.find((emitter) => emitter.id === id);
      return baked ? baked as T : source.get(type, id);
    },
  };
}

/**
 * Takes assets from a pak, or makes them from records. What cannot be made is reported, and is
 * `null` or magenta. A pak has nothing that gave a warning, so the warnings are the same with one.
 */
export class Preparer {
  readonly #source: RecordSource;
  readonly #compressed: boolean;
  readonly #warn: Warn;
  readonly #pak: Pak | undefined;
  readonly #pixels = new Map<number, number>();

  /** `compressed` is whether the GPU takes BCn textures as they are. */
  constructor(source: RecordSource, compressed: boolean, warn: Warn, pak?: Pak) {
    this.#source = source;
    this.#compressed = compressed;
    this.#warn = warn;
    this.#pak = pak;
  }

  prefab(request: PrefabRequest): Prefab {
    const baked = this.#bakedModel(request);
    const body = this.#model(request, baked);
    const behaviour = body.model && this.#behaviour(request, baked);
    const particles = (behaviour?.particleGfxObjIds ?? [])
      .map((sourceId) => this.#model({ sourceId }, this.#bakedModel({ sourceId })));
    return { body, behaviour, particles };
  }

  mesh(request: MeshRequest): Mesh | null {
    const baked = this.#bakedMesh(request);
    return baked ? meshIn(baked) : this.#build(request);
  }

  withTextures(mesh: Mesh | null): LoadedMesh | null {
    const refs = mesh?.batches.flatMap(({ material }) => material.texture ?? []) ?? [];
    return mesh && { ...mesh, textures: refs.map((ref) => ({ ref, pixels: this.#pixelsOf(ref) })) };
  }

  edgeLines(request: MeshRequest): EdgeLines {
    const baked = this.#bakedMesh(request);
    if (baked) return baked.edgeLines;
    const mesh = this.#build(request);
    return mesh ? edgeLinesOf(mesh) : [];
  }

  texture(ref: TextureRef): PreparedTexture {
    const baked = this.#pak?.get(textureName(ref), preparedTexture);
    if (baked && (this.#compressed || baked.format === "rgba8unorm")) return baked;
    const options = { compressed: this.#compressed };
    return tolerate(this.#warn, () => prepareTexture(this.#source, ref, options)) ??
      missingTexture(textureKey(ref));
  }

  #pixelsOf({ imageId }: TextureRef): number {
    if (!this.#pixels.has(imageId)) this.#pixels.set(imageId, pixelCountOf(this.#source, imageId));
    return this.#pixels.get(imageId)!;
  }

  #bakedModel(request: ModelRequest): PreparedMesh | undefined {
    if ("cell" in request || request.appearance) return undefined;
    return this.#pak?.get(meshName(request.sourceId), preparedMesh);
  }

  #bakedMesh(request: MeshRequest): PreparedMesh | undefined {
    if ("cell" in request) {
      return this.#pak?.get(meshName(request.cell), preparedMesh)?.cellGeometry;
    }
    // Bad data may name a Setup as a part's GfxObj.
    if (request.skin || !GfxObj.owns(request.gfxObjId)) return undefined;
    return this.#pak?.get(meshName(request.gfxObjId), preparedMesh);
  }

  #model(request: ModelRequest, baked: PreparedMesh | undefined): KeyedModel {
    const key = modelKeyOf(request);
    if (baked) return { key, model: { id: baked.id, parts: baked.parts } };
    const model = "cell" in request ? modelOfCell(request.cell) : tolerate(
      this.#warn,
      () => readModel(this.#source, request.sourceId, this.#warn, request.appearance),
    );
    return { key, model: model ?? null };
  }

  #behaviour(request: PrefabRequest, baked: PreparedMesh | undefined): Behaviour | null {
    if ("cell" in request || baked && !baked.isAnimated && !request.animation) return null;
    const source = baked ? withEmitters(this.#source, baked.emitters) : this.#source;
    return readBehaviour(source, request.sourceId, this.#warn, request.animation);
  }

  #build(request: MeshRequest): Mesh | null {
    const source = this.#source, warn = this.#warn;
    return tolerate(
      warn,
      () =>
        "cell" in request
          ? buildCellMesh(source, request.cell, warn)
          : buildMesh(source, source.get(GfxObj, request.gfxObjId), warn, request.skin),
    ) ?? null;
  }
}
