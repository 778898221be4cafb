import { tolerate, type Warn } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import { Surface, SurfaceTexture, SurfaceType } from "../records/images.ts";
import { Region } from "../records/region.ts";

/** What the client does with an image, which decides what may replace it. */
export interface ImageUse {
  /** An image that no SurfaceTexture names is part of the interface. */
  kind: "interface" | "model" | "ground" | "mask";
  /** Whether some Surface cuts it out. */
  isClipMap: boolean;
  /** The other image of each SurfaceTexture that has two: the same picture at another size. */
  partners: number[];
}

export type ImageUses = (id: number) => ImageUse;

/** A record that cannot be read is not an image's problem. */
const ignore: Warn = () => {};

const unused = (): ImageUse => ({ kind: "interface", isClipMap: false, partners: [] });

function findUses(dats: Dats): Map<number, ImageUse> {
  const uses = new Map<number, ImageUse>();
  const usesOf = (textureId: number): ImageUse[] =>
    tolerate(
      ignore,
      () => dats.get(SurfaceTexture, textureId).textures.map((id) => uses.get(id)!),
    ) ??
      [];
  for (const [, { textures }] of dats.all(SurfaceTexture, ignore)) {
    for (const id of textures) {
      const use = uses.getOrInsertComputed(id, unused);
      use.kind = "model";
      if (textures.length === 2) use.partners.push(...textures.filter((other) => other !== id));
    }
  }
  for (const [, { type, origTextureId }] of dats.all(Surface, ignore)) {
    if (type & SurfaceType.Base1ClipMap) {
      usesOf(origTextureId).forEach((use) => use.isClipMap = true);
    }
  }
  for (const [, { terrainInfo: { landSurfaces: { texMerge } } }] of dats.all(Region, ignore)) {
    const { terrainDesc, cornerTerrainMaps, sideTerrainMaps, roadMaps } = texMerge;
    for (const { terrainTex } of terrainDesc) {
      usesOf(terrainTex.textureId).forEach((use) => use.kind = "ground");
    }
    for (const { textureId } of [...cornerTerrainMaps, ...sideTerrainMaps, ...roadMaps]) {
      usesOf(textureId).forEach((use) => use.kind = "mask");
    }
  }
  return uses;
}

/** It reads every SurfaceTexture and Surface when it is first asked. */
export function imageUsesIn(dats: Dats): ImageUses {
  let uses: Map<number, ImageUse> | undefined;
  return (id) => (uses ??= findUses(dats)).get(id) ?? unused();
}
