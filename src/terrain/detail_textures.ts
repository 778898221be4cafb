import { tolerate, type Warn } from "../base/errors.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Region } from "../records/region.ts";
import { type PreparedTexture, prepareTexture } from "../texture/prepare_texture.ts";
import { textureRefOf } from "../texture/texture_ref.ts";

/** A fine grain that is laid over other textures, and shows from within a few metres. */
export interface DetailTexture {
  texture: PreparedTexture;
  /** How often it repeats across the texture under it. */
  tiling: number;
}

/** The ground's, the buildings' and the cells'. */
export const DETAIL_KINDS = 3;

/**
 * The detail texture of each kind, if it has one. The Region keeps them in its first terrain
 * entries, whatever the terrain types of those are.
 */
export function readDetailTextures(
  source: RecordSource,
  region: Region,
  warn: Warn,
): (DetailTexture | undefined)[] {
  const { terrainDesc } = region.terrainInfo.landSurfaces.texMerge;
  return terrainDesc.slice(0, DETAIL_KINDS).map(({ terrainTex }) => {
    const { detailTextureId: id, detailTexTiling: tiling } = terrainTex;
    if (id === 0 || tiling === 0) return undefined;
    return tolerate(warn, () => {
      const ref = textureRefOf(source, id, false);
      return { texture: prepareTexture(source, ref, { compressed: false }), tiling };
    });
  });
}
