/**
 * How assets are asked for, and the keys under which equal requests share one.
 *
 * @module
 */
import type { PlayRequest } from "../animation/behaviour.ts";
import { cellOf, type Interior } from "../landblock/interior.ts";
import { type EntityPlacement, isShell } from "../landblock/placement.ts";
import { type Appearance, type Skin, skinKey } from "../mesh/appearance.ts";
import { cellMeshKey, type CellShape } from "../mesh/cell_mesh.ts";

/** The record's id for an asset that is as the dats have it, and text for any other. */
export type AssetKey = number | string;

/** A GfxObj or Setup as it is to look and move, or the walls of a cell. */
export type PrefabRequest = ModelRequest | { cell: CellShape };

export interface ModelRequest {
  sourceId: number;
  appearance?: Appearance | undefined;
  /** By default it plays what its Setup names. `null` holds it still. */
  animation?: PlayRequest | null | undefined;
  /** Whether it is a building's shell. */
  isShell?: boolean;
}

/** What a part says of its meshes, besides their GfxObjs. */
export interface MeshStyle {
  skin?: Skin;
  isShell?: boolean;
  /** A cell is shown as a model of one part, whose mesh is that of this shape. */
  cell?: CellShape;
}

export type MeshRequest = MeshStyle & { gfxObjId: number };

export interface LandblockRequest {
  landblock: number;
  /** Whether it is a dungeon that is shown by itself, with no land around it. */
  dungeonOnly: boolean;
}

/** The prefab that shows a placement of a landblock with this interior. */
export function prefabRequestOf(
  placement: EntityPlacement,
  interior: Interior | null,
): PrefabRequest {
  const { kind, cell, sourceId } = placement;
  if (kind === "cell") return { cell: cellOf(interior!, cell!)!.shape };
  return isShell(kind) ? { sourceId, isShell: true } : { sourceId };
}

export function prefabKeyOf(request: PrefabRequest): AssetKey {
  if ("cell" in request) return cellMeshKey(request.cell);
  const isPlain = Object.values(request).filter((value) => value !== undefined).length === 1;
  return isPlain ? request.sourceId : JSON.stringify(request);
}

export function meshRequestOf({ skin, isShell, cell }: MeshStyle, gfxObjId: number): MeshRequest {
  return { gfxObjId, skin, isShell, cell };
}

export function meshKeyOf({ gfxObjId, skin, isShell, cell }: MeshRequest): AssetKey {
  if (cell) return cellMeshKey(cell);
  return skin || isShell ? `${gfxObjId} ${isShell} ${skinKey(skin)}` : gfxObjId;
}
