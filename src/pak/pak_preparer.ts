import type { Attachment } from "../animation/attachments.ts";
import { type Behaviour, readBehaviour } from "../animation/behaviour.ts";
import type { Patches, PreparedLandblock } from "../assets/prepared.ts";
import { Preparer, showsBatch } from "../assets/preparer.ts";
import type { LandblockRequest, MeshRequest, ModelRequest } from "../assets/requests.ts";
import type { Warn } from "../base/errors.ts";
import { recordNumber, UNKNOWN_RECORDS } from "../dat/tracked_source.ts";
import { LIST_OF_KIND } from "../landblock/info.ts";
import { SceneryReader } from "../landblock/scenery.ts";
import type { EdgeLines } from "../mesh/edge_lines.ts";
import type { Mesh } from "../mesh/mesh.ts";
import type { Model } from "../mesh/model.ts";
import { ParticleEmitter } from "../records/effects.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import type { RecordSource, RecordType } from "../records/record_type.ts";
import { cellId, landBlockInfoId } from "../space/landblocks.ts";
import type { PlacedBy } from "../space/placed_by.ts";
import { PATCH_WORDS } from "../terrain/patch.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import type { TextureRef } from "../texture/texture_ref.ts";
import { patches, preparedLandblock } from "./baked_land.ts";
import { landblockName, meshName, patchName, terrainName, textureName } from "./names.ts";
import type { Pak } from "./pak.ts";
import { meshIn, type PreparedMesh } from "./prepared_mesh.ts";
import { preparedMesh, preparedTexture } from "./serializer.ts";
import type { Wire } from "./wire.ts";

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
 * Takes assets from a pak where that has them. A pak holds nothing that gave a warning, so the
 * warnings are the same as without one.
 */
export class PakPreparer extends Preparer {
  readonly #pak: Pak;
  #scenery: SceneryReader | undefined;

  constructor(records: RecordSource, warn: Warn, compressed: boolean, pak: Pak) {
    super(records, warn, compressed);
    this.#pak = pak;
  }

  override behaviour(request: ModelRequest, held?: Attachment[]): Behaviour | null {
    const { sourceId, animation } = request, baked = this.#model(request);
    if (!baked || held?.length) return super.behaviour(request, held);
    if (!baked.isAnimated && !animation) return null;
    return readBehaviour(withEmitters(this.source, baked.emitters), sourceId, this.warn, animation);
  }

  override wholeMesh(request: MeshRequest): Mesh | null {
    const baked = this.#mesh(request);
    return baked ? meshIn(baked) : super.wholeMesh(request);
  }

  override edgeLines(request: MeshRequest): EdgeLines {
    const baked = this.#mesh(request);
    if (!baked) return super.edgeLines(request);
    const { batches } = meshIn(baked);
    return baked.edgeLines.filter((_, batch) => showsBatch(request, batches[batch]));
  }

  override texture(ref: TextureRef): PreparedTexture {
    const baked = this.#pak.get(textureName(ref), preparedTexture);
    if (!baked || !this.compressed && baked.format !== "rgba8unorm") return super.texture(ref);
    // Its request names all its records, which spares decoding it to find them.
    const palettes = [ref, ...ref.recolors ?? []].map(({ paletteId }) => paletteId);
    for (const id of [ref.imageId, ...palettes]) this.source.note(recordNumber("portal", id));
    return baked;
  }

  override terrainLayer(request: { layer: number; side: number }): PreparedTexture | undefined {
    return this.#get(terrainName(request.layer), preparedTexture) ?? super.terrainLayer(request);
  }

  override patches(landblocks: number[]): Patches {
    if (!this.#pak.header.scope) return super.patches(landblocks);
    const pieces = landblocks.map((at) => this.#get(patchName(at), patches) ?? super.patches([at]))
      .filter(({ patches }) => patches.length === PATCH_WORDS);
    const joined = new Uint32Array(PATCH_WORDS * pieces.length);
    pieces.forEach(({ patches }, index) => joined.set(patches, PATCH_WORDS * index));
    return { patches: joined, layers: [...new Set(pieces.flatMap(({ layers }) => layers))] };
  }

  override landblock(request: LandblockRequest): PreparedLandblock {
    const baked = this.#get(landblockName(request), preparedLandblock);
    if (baked) this.#restorePlacedBy(baked);
    return baked ?? super.landblock(request);
  }

  protected override readModel(request: ModelRequest): Model {
    return this.#model(request) ?? super.readModel(request);
  }

  #get<T>(name: string, wire: Wire<T>): T | undefined {
    const baked = this.#pak.get(name, wire);
    if (baked) this.source.note(UNKNOWN_RECORDS);
    return baked;
  }

  #model({ sourceId, appearance }: ModelRequest): PreparedMesh | undefined {
    return appearance ? undefined : this.#get(meshName(sourceId), preparedMesh);
  }

  #mesh({ cell, gfxObjId, skin }: MeshRequest): PreparedMesh | undefined {
    if (cell) return this.#get(meshName(cell), preparedMesh)?.cellGeometry;
    // Bad data may name a Setup as a part's GfxObj.
    return skin || !GfxObj.owns(gfxObjId) ? undefined : this.#get(meshName(gfxObjId), preparedMesh);
  }

  /** A baked landblock lacks no entry of any list, so counting gives the indices. */
  #restorePlacedBy({ landblock, ground, entities }: PreparedLandblock): void {
    let last: PlacedBy | undefined;
    for (const placement of entities) {
      if (!(placement.kind in LIST_OF_KIND)) continue;
      const list = LIST_OF_KIND[placement.kind as keyof typeof LIST_OF_KIND];
      const id = placement.cell ? cellId(landblock, placement.cell) : landBlockInfoId(landblock);
      last = { id, list, index: last?.id === id && last.list === list ? last.index + 1 : 0 };
      Object.assign(placement, { placedBy: last });
    }
    const scenery = entities.filter(({ kind }) => kind === "scenery").reverse();
    if (scenery.length === 0) return;
    this.#scenery ??= new SceneryReader(this.source, this.region(), this.warn);
    this.#scenery.forEachCandidate(ground!, ({ object, placedBy, x, y }) => {
      const next = scenery.at(-1), origin = next?.frame.origin;
      if (next?.sourceId !== object.objectId || origin?.x !== x || origin.y !== y) return;
      Object.assign(scenery.pop()!, { placedBy });
    });
  }
}
