/**
 * How models and meshes are asked for, and the keys under which they are shared.
 *
 * @module
 */
import type { Behaviour, PlayRequest } from "../animation/behaviour.ts";
import { type Appearance, type Skin, skinKey } from "../mesh/appearance.ts";
import { cellMeshKey, type CellShape } from "../mesh/cell_mesh.ts";
import type { DetailLevel, Model, ModelPart } from "../mesh/model.ts";
import { DegradeMode } from "../records/gfx_obj.ts";
import { frameAt, UNIT_SCALE } from "../space/frame.ts";

/** The record's id for an asset that is as the dats have it, and text for any other. */
export type AssetKey = number | string;

export type ModelRequest = { sourceId: number; appearance?: Appearance } | { cell: CellShape };
export type MeshRequest = { gfxObjId: number; skin?: Skin } | { cell: CellShape };

/** A cell is shown as a model of one part, whose mesh is the cell's. */
export type ShownPart = ModelPart & { cell?: CellShape };

export interface ShownModel extends Model {
  parts: ShownPart[];
}

export function modelKeyOf(request: ModelRequest): AssetKey {
  if ("cell" in request) return cellMeshKey(request.cell);
  const { sourceId, appearance } = request;
  return appearance ? `${sourceId} ${JSON.stringify(appearance)}` : sourceId;
}

export function meshKeyOf(request: MeshRequest): AssetKey {
  if ("cell" in request) return cellMeshKey(request.cell);
  const { gfxObjId, skin } = request;
  return skin ? `${gfxObjId} ${skinKey(skin)}` : gfxObjId;
}

export function meshRequestOf({ cell, skin }: ShownPart, { gfxObjId }: DetailLevel): MeshRequest {
  return cell ? { cell } : { gfxObjId, skin };
}

export function modelOfCell(cell: CellShape): ShownModel {
  const frame = frameAt(0, 0, 0);
  const levels = [{ gfxObjId: 0, near: 0, far: Infinity, mode: DegradeMode.Posed }];
  return {
    id: 0,
    parts: [{ gfxObjId: 0, frame, scale: UNIT_SCALE, sortCenter: frame.origin, levels, cell }],
  };
}

/** A model and what it is to play. Without `animation`, that is what its Setup names. */
export type PrefabRequest = ModelRequest & { animation?: PlayRequest | null };

/** A model under its key, or `null` if it could not be read. */
export interface KeyedModel {
  key: AssetKey;
  model: ShownModel | null;
}

/** All that an entity needs in order to appear. */
export interface Prefab {
  body: KeyedModel;
  behaviour: Behaviour | null;
  particles: KeyedModel[];
}

export function prefabKeyOf(request: PrefabRequest): AssetKey {
  const key = modelKeyOf(request);
  return request.animation === undefined ? key : `${key} ${JSON.stringify(request.animation)}`;
}
