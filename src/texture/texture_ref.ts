import { DatError } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { RenderSurface, SurfaceTexture } from "../records/images.ts";
import type { RecordSource } from "../records/record_type.ts";
import { readDefaultPaletteId } from "./image_facts.ts";

/** The colours in a full Palette. */
export const PALETTE_SIZE = 2048;

/** A range of colours taken from another palette, at the same indices. */
export interface Recolor {
  /** The Palette to take them from. */
  paletteId: number;
  /** The first colour's index. */
  offset: number;
  /** How many single colours. What lies past either palette's end is left out. */
  count: number;
}

/** All that decides a texture's pixels. */
export interface TextureRef {
  /** The RenderSurface. */
  imageId: number;
  /** The Palette, or 0 if the image has no indices. */
  paletteId: number;
  /** Whether it is used as a clip map. */
  clip: boolean;
  /** Applied in order to a copy of the palette. */
  recolors?: Recolor[];
}

/** Text that is equal for equal references, such as `0x0600203C 0x04000001 clip`. */
export function textureKey({ imageId, paletteId, clip, recolors = [] }: TextureRef): string {
  const parts = [formatId(imageId)];
  if (paletteId) parts.push(formatId(paletteId));
  if (clip) parts.push("clip");
  for (const range of recolors) {
    parts.push(`${formatId(range.paletteId)}@${range.offset}+${range.count}`);
  }
  return parts.join(" ");
}

/** The first of a SurfaceTexture's images that exists: the largest may need the highres dat. */
export function resolveImageId(source: RecordSource, surfaceTextureId: number): number {
  const { textures } = source.get(SurfaceTexture, surfaceTextureId);
  const imageId = textures.find((id) => source.has(RenderSurface, id));
  if (imageId !== undefined) return imageId;
  const reason = textures.length === 0
    ? "it lists no image"
    : `none of its images exists: ${textures.map(formatId).join(", ")}`;
  throw new DatError("missing", reason, { type: SurfaceTexture.name, id: surfaceTextureId });
}

/** The texture that a SurfaceTexture stands for, with its image's default palette. */
export function textureRefOf(
  source: RecordSource,
  surfaceTextureId: number,
  clip: boolean,
): TextureRef {
  const imageId = resolveImageId(source, surfaceTextureId);
  return { imageId, paletteId: readDefaultPaletteId(source, imageId), clip };
}
