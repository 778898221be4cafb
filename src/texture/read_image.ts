import { checkId } from "../base/checks.ts";
import { DatError } from "../base/errors.ts";
import {
  isPaletted,
  Palette,
  RenderSurface,
  Surface,
  SurfaceTexture,
  SurfaceType,
  TEXTURED,
} from "../records/images.ts";
import type { RecordSource } from "../records/record_type.ts";
import { decodeImage } from "./decode_image.ts";
import type { RgbaImage } from "./rgba_image.ts";
import { resolveImageId, type TextureRef } from "./texture_ref.ts";

/** Decodes an image that is already read. With no `paletteId` it takes its default palette. */
export function decodeWithPalette(
  source: RecordSource,
  image: RenderSurface,
  { paletteId, clip, recolors = [] }: Partial<TextureRef>,
): RgbaImage {
  if (!isPaletted(image.format)) return decodeImage(image);
  // A source may share one decoded palette among all who ask for it.
  const colors = source.get(Palette, paletteId || image.defaultPaletteId).colors.slice();
  for (const { paletteId, offset, count } of recolors) {
    const range = source.get(Palette, paletteId).colors.subarray(offset, offset + count);
    const target = colors.subarray(offset, offset + count);
    target.set(range.subarray(0, target.length));
  }
  return decodeImage(image, { palette: { colors }, clip });
}

/** The pixels of a texture. Throws a `DatError` if a record is missing or bad. */
export function decodeTexture(source: RecordSource, ref: TextureRef): RgbaImage {
  return decodeWithPalette(source, source.get(RenderSurface, ref.imageId), ref);
}

/**
 * The picture behind the id of a RenderSurface, a SurfaceTexture or a textured Surface, in its
 * default palette. A clip-map Surface gives it with its cut-outs transparent.
 */
export function readImage(source: RecordSource, id: number): RgbaImage {
  const read = (imageId: number, clip: boolean = false): RgbaImage =>
    decodeTexture(source, { imageId, paletteId: 0, clip });
  if (RenderSurface.owns(id = checkId(id))) return read(id);
  if (SurfaceTexture.owns(id)) return read(resolveImageId(source, id));
  if (!Surface.owns(id)) {
    throw new DatError("invalid", "it is no RenderSurface, SurfaceTexture or Surface", { id });
  }
  const { type, origTextureId } = source.get(Surface, id);
  if (!(type & TEXTURED)) {
    throw new DatError("invalid", "it is a plain colour, with no image", {
      type: Surface.name,
      id,
    });
  }
  return read(resolveImageId(source, origTextureId), (type & SurfaceType.Base1ClipMap) !== 0);
}
