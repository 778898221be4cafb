// What each blob is called. A damaged one is reported by this name.

import type { LandblockRequest } from "../assets/requests.ts";
import { formatId } from "../base/ids.ts";
import { cellMeshKey, type CellShape } from "../mesh/cell_mesh.ts";
import { landBlockId } from "../space/landblocks.ts";
import { textureKey, type TextureRef } from "../texture/texture_ref.ts";

/** A GfxObj or Setup by its id, or a cell's shape. */
export type MeshSubject = number | CellShape;

export function meshName(subject: MeshSubject): string {
  return typeof subject === "number"
    ? `model ${formatId(subject)}`
    : `cell ${cellMeshKey(subject)}`;
}

export function textureName(ref: TextureRef): string {
  return `texture ${textureKey(ref)}`;
}

export function terrainName(layer: number): string {
  return `terrain layer ${layer}`;
}

/** Its terrain. */
export function patchName(landblock: number): string {
  return `ground ${formatId(landBlockId(landblock))}`;
}

/** What stands on it, or in its dungeon. */
export function landblockName({ landblock, dungeonOnly }: LandblockRequest): string {
  return `${dungeonOnly ? "dungeon" : "landblock"} ${formatId(landBlockId(landblock))}`;
}
