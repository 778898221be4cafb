import { tolerate, type Warn } from "../../base/errors.ts";
import { buildCellMesh } from "../../mesh/cell_mesh.ts";
import { buildMesh, type Mesh } from "../../mesh/mesh.ts";
import { readModel } from "../../mesh/model.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import type { RecordSource } from "../../records/record_type.ts";
import {
  missingTexture,
  type PreparedTexture,
  prepareTexture,
} from "../../texture/prepare_texture.ts";
import { textureKey, type TextureRef } from "../../texture/texture_ref.ts";
import { readBehaviour } from "../actors/behaviour.ts";
import { type MeshRequest, modelKeyOf, modelOfCell, type ModelRequest } from "../asset_requests.ts";
import type { Cast, CastRequest, KeyedModel } from "./casts.ts";

/** Makes assets from records. What cannot be made is reported, and is `null` or magenta. */
export class Preparer {
  readonly #source: RecordSource;
  readonly #compressed: boolean;
  readonly #warn: Warn;

  /** `compressed` is whether the GPU takes BCn textures as they are. */
  constructor(source: RecordSource, compressed: boolean, warn: Warn) {
    this.#source = source;
    this.#compressed = compressed;
    this.#warn = warn;
  }

  cast(request: CastRequest): Cast {
    const body = this.#model(request);
    const behaviour = body.model && "sourceId" in request
      ? readBehaviour(this.#source, request.sourceId, this.#warn, request.animation)
      : null;
    const particles = behaviour?.particleGfxObjIds.map((sourceId) => this.#model({ sourceId }));
    return { body, behaviour, particles: particles ?? [] };
  }

  mesh(request: MeshRequest): Mesh | null {
    const source = this.#source, warn = this.#warn;
    return tolerate(
      warn,
      () =>
        "cell" in request
          ? buildCellMesh(source, request.cell, warn)
          : buildMesh(source, source.get(GfxObj, request.gfxObjId), warn, request.skin),
    ) ?? null;
  }

  texture(ref: TextureRef): PreparedTexture {
    const options = { compressed: this.#compressed };
    return tolerate(this.#warn, () => prepareTexture(this.#source, ref, options)) ??
      missingTexture(textureKey(ref));
  }

  #model(request: ModelRequest): KeyedModel {
    const model = "cell" in request ? modelOfCell(request.cell) : tolerate(
      this.#warn,
      () => readModel(this.#source, request.sourceId, this.#warn, request.appearance),
    );
    return { key: modelKeyOf(request), model: model ?? null };
  }
}
