/**
 * How assets are asked for, and the keys under which equal requests share one.
 *
 * @module
 */
import type { PlayRequest } from "../animation/behaviour.ts";
import type { AnimationChoice } from "../animation/choice.ts";
import type { HeldItem, Look, Visibility } from "../content/look/look.ts";
import { cellOf, type Interior } from "../landblock/interior.ts";
import { type EntityPlacement, isShell } from "../landblock/placement.ts";
import { type Appearance, type Skin, skinKey } from "../mesh/appearance.ts";
import { cellMeshKey, type CellShape } from "../mesh/cell_mesh.ts";

/** The record's id for an asset that is as the dats have it, and text for any other. */
export type AssetKey = number | string;

/** A GfxObj or Setup as it is to look and move, the walls of a cell, or a hidden weenie's diamond. */
export type PrefabRequest = ModelRequest | { cell: CellShape } | { marker: MarkerKind };

export type MarkerKind = Exclude<Visibility, "shown">;

export interface ModelRequest {
  sourceId: number;
  appearance?: Appearance | undefined;
  /** By default it plays what its Setup names. `null` holds it still. */
  animation?: PlayRequest | null | undefined;
  /** Whether it is a building's shell. */
  isShell?: boolean;
  translucency?: number | undefined;
  /** Whether its lights are wanted. Those of a cell's statics come with the cell. */
  lightsOn?: boolean | undefined;
  held?: HeldRequest[] | undefined;
  /** Whether it may hold still, and then vanish, where it is too far away for that to show. */
  isSparedFarAway?: boolean;
}

export type HeldRequest =
  & ModelRequest
  & Pick<Look, "scale">
  & Pick<HeldItem, "partIndex" | "frame" | "placement">;

/** What a part says of its meshes, besides their GfxObjs. */
export interface MeshStyle {
  skin?: Skin;
  isShell?: boolean;
  /** A cell is shown as a model of one part, whose mesh is that of this shape. */
  cell?: CellShape;
  /** Likewise. */
  marker?: MarkerKind;
  translucency?: number;
}

export type MeshRequest = MeshStyle & { gfxObjId: number };

export interface LandblockRequest {
  landblock: number;
  /** Whether it is a dungeon that is shown by itself, with no land around it. */
  dungeonOnly: boolean;
}

export interface NearRequest extends LandblockRequest {
  /** Whether it has the weenies that players do not see. */
  markers: boolean;
}

/** Leaves out what does not change the picture, so that all who look alike share a prefab. */
export function modelRequestOf(
  look: Omit<ModelRequest, "held" | "animation"> & {
    held?: HeldItem[];
    animation?: AnimationChoice | null;
  },
): ModelRequest {
  const { sourceId, appearance, translucency, lightsOn = true, held } = look;
  // Checking a choice has turned its names into numbers.
  const animation = look.animation as ModelRequest["animation"];
  return {
    ...{ sourceId, appearance, animation, translucency: translucency || undefined, lightsOn },
    held: held?.length
      ? held.map(({ look, partIndex, frame, placement }) => (
        { ...modelRequestOf(look), scale: look.scale ?? 1, partIndex, frame, placement }
      ))
      : undefined,
  };
}

/** The prefab that shows a placement of a landblock with this interior. */
export function prefabRequestOf(
  placement: EntityPlacement,
  interior: Interior | null,
): Exclude<PrefabRequest, { marker: MarkerKind }> {
  const { kind, cell, sourceId } = placement;
  if (kind === "cell") return { cell: cellOf(interior!, cell!)!.shape };
  return isShell(kind) ? { sourceId, isShell: true } : { sourceId };
}

export function prefabKeyOf(request: PrefabRequest): AssetKey {
  if ("cell" in request) return cellMeshKey(request.cell);
  for (const field in request) {
    const isGiven = request[field as keyof PrefabRequest] !== undefined;
    if (isGiven && field !== "sourceId") return JSON.stringify(request);
  }
  return (request as ModelRequest).sourceId;
}

export function meshRequestOf(style: MeshStyle, gfxObjId: number): MeshRequest {
  const { skin, isShell, cell, marker, translucency } = style;
  return { gfxObjId, skin, isShell, cell, marker, translucency };
}

export function meshKeyOf(request: MeshRequest): AssetKey {
  const { gfxObjId, skin, isShell, cell, marker, translucency } = request;
  if (cell) return cellMeshKey(cell);
  const isPlain = !skin && !isShell && !translucency;
  return marker ?? (isPlain ? gfxObjId : `${gfxObjId} ${isShell} ${translucency} ${skinKey(skin)}`);
}
