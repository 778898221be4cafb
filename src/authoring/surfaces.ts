import type { Color } from "../records/common.ts";
import { type Surface, SurfaceTexture, SurfaceType } from "../records/images.ts";
import type { RecordType } from "../records/record_type.ts";

const TEXTURE_2D = 2;

/** Adds a record under an id of the caller's choice, and gives that. */
export type AddRecord = <T>(type: RecordType<T>, make: (id: number) => NoInfer<T>) => number;

export function addTexture(add: AddRecord, imageIds: number[]): number {
  return add(
    SurfaceTexture,
    (id) => ({ id, dataCategory: 0, type: TEXTURE_2D, textures: imageIds }),
  );
}

/** `look` is a SurfaceTexture, or a plain colour. */
export function surfaceOf(
  look: number | Color,
  { type = SurfaceType.Base1Image, translucency = 0, luminosity = 0 }: Partial<Surface>,
): Surface {
  const isPlain = typeof look !== "number";
  return {
    type: (isPlain ? SurfaceType.Base1Solid : type) |
      (translucency > 0 ? SurfaceType.Translucent : 0),
    origTextureId: isPlain ? 0 : look,
    origPaletteId: 0,
    colorValue: isPlain ? look : null,
    translucency,
    luminosity,
    diffuse: 1,
  };
}
