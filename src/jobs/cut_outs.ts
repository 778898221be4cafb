// A paletted image is cut out by its first indices, and only on Surfaces that are clip maps. Its
// PNG is opaque, so an edited one would lose its holes.

import { DatError, tolerate, type Warn } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import { type RenderSurface, Surface, SurfaceTexture, SurfaceType } from "../records/images.ts";
import { decodeWithPalette } from "../texture/read_image.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";

const clipMapsByDats = new WeakMap<Dats, Set<number>>();

/** A Surface that cannot be read is not this image's problem. */
const ignore: Warn = () => {};

function clipMapsOf(dats: Dats): Set<number> {
  return new Set(
    dats.all(Surface, ignore)
      .filter(([, { type }]) => type & SurfaceType.Base1ClipMap)
      .flatMap(([, { origTextureId }]) =>
        tolerate(ignore, () => dats.get(SurfaceTexture, origTextureId).textures) ?? []
      ),
  );
}

/** Makes the pixels of `edited` transparent that were cut out of `old` and are not painted over. */
export function keepCutOuts(dats: Dats, old: RenderSurface, edited: RgbaImage, warn: Warn): void {
  if (!clipMapsByDats.getOrInsertComputed(dats, clipMapsOf).has(old.id)) return;
  const { width, height, pixels } = edited;
  if (width !== old.width || height !== old.height) {
    if (pixels.some((byte, at) => at % 4 === 3 && byte < 255)) return;
    const reason = "it replaces a cut-out, but is opaque; make the holes transparent";
    return warn(new DatError("invalid", reason));
  }
  const [opaque, cut] = [false, true].map((clip) => decodeWithPalette(dats, old, { clip }).pixels);
  for (let at = 0; at < pixels.length; at += 4) {
    if (cut[at + 3] > 0) continue;
    const isUnchanged = [0, 1, 2].every((color) => pixels[at + color] === opaque[at + color]);
    if (isUnchanged) pixels.fill(0, at, at + 4);
  }
}
