import { DatError, locate } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { bcByteLength, type BcKind, decodeBc } from "../kernels/bc.ts";
import { decodePalette } from "../kernels/palette.ts";
import { pixelsWithin } from "../kernels/pixel_buffers.ts";
import { isPaletted, type Palette, PixelFormat, RenderSurface } from "../records/images.ts";
import { decodeJpeg } from "./jpeg.ts";
import { packedLayoutOf, unpackPixels } from "./packed_pixels.ts";
import { checkImageSize, type RgbaImage } from "./rgba_image.ts";

/** How {@link decodeImage} decodes. */
export interface DecodeImageOptions {
  /** The colours of a P8 or INDEX16 image, which cannot be decoded without them. */
  palette?: Pick<Palette, "colors">;
  /** Makes palette indices 0 to 7 transparent, as on a clip-map Surface. */
  clip?: boolean;
  /** A buffer to reuse, of at least 4 bytes a pixel. The image's `pixels` view its start. */
  into?: Uint8Array;
}

/** The block compression of each format that has one. */
export const BC_KINDS: Readonly<Record<number, BcKind | undefined>> = {
  [PixelFormat.DXT1]: "bc1",
  [PixelFormat.DXT3]: "bc2",
  [PixelFormat.DXT5]: "bc3",
};

/** A format whose size the record states. */
interface Raster {
  byteLength: number;
  decode(into: Uint8Array): void;
}

function rasterOf(surface: RenderSurface, { palette, clip = false }: DecodeImageOptions): Raster {
  const { width, height, format, sourceData } = surface;
  const kind = BC_KINDS[format];
  if (kind) {
    return {
      byteLength: bcByteLength(kind, width, height),
      decode: (into) => decodeBc(kind, sourceData, width, height, into),
    };
  }
  if (isPaletted(format)) {
    if (!palette) {
      const paletteId = formatId(surface.defaultPaletteId);
      throw new DatError("invalid", `it needs a palette, such as its default, ${paletteId}`);
    }
    const indexBytes = format === PixelFormat.P8 ? 1 : 2;
    return {
      byteLength: width * height * indexBytes,
      decode: (into) => decodePalette(sourceData, indexBytes, palette.colors, clip, into),
    };
  }
  const layout = packedLayoutOf(format);
  return {
    byteLength: width * height * layout.bytes,
    decode: (into) => unpackPixels(layout, sourceData, into),
  };
}

function decodeRaster(surface: RenderSurface, options: DecodeImageOptions): RgbaImage {
  const { width, height, sourceData } = surface;
  const { byteLength, decode } = rasterOf(surface, options);
  checkImageSize(width, height);
  if (sourceData.length !== byteLength) {
    const reason = `${width}x${height} pixels take ${byteLength} bytes, but it has`;
    throw new DatError("corrupt", `${reason} ${sourceData.length}`);
  }
  const size = width * height * 4;
  const pixels = options.into ? pixelsWithin(options.into, size) : new Uint8Array(size);
  decode(pixels);
  return { width, height, pixels };
}

function movedInto(into: Uint8Array | undefined, image: RgbaImage): RgbaImage {
  if (!into) return image;
  const pixels = pixelsWithin(into, image.pixels.length);
  pixels.set(image.pixels);
  return { ...image, pixels };
}

/**
 * Decodes an image in any of the game's pixel formats. One with a single channel gives opaque grey.
 * Throws a `DatError` for an unknown format, data of the wrong length or a size past the limit.
 */
export function decodeImage(surface: RenderSurface, options: DecodeImageOptions = {}): RgbaImage {
  try {
    return surface.format === PixelFormat.CUSTOM_RAW_JPEG
      ? movedInto(options.into, decodeJpeg(surface.sourceData))
      : decodeRaster(surface, options);
  } catch (error) {
    throw locate(error, { type: RenderSurface.name, id: surface.id });
  }
}
