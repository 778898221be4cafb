import { jpegJs } from "../platform/codecs.ts";
import { PixelFormat } from "../records/images.ts";
import { BC_KINDS } from "./decode_image.ts";
import { encodeBc } from "./encode_bc.ts";
import { packedLayoutOf, packPixels } from "./packed_pixels.ts";
import { pixelWords, type RgbaImage } from "./rgba_image.ts";
import { PALETTE_SIZE } from "./texture_ref.ts";

/** The name of a {@link PixelFormat}. */
export type FormatName = keyof typeof PixelFormat;

/** A clip map shows nothing for the indices below this. */
export const FIRST_OPAQUE_INDEX = 8;

const JPEG_QUALITY = 92;

/** The `sourceData` of a picture in any format but those with a palette. */
export function encodePixels(image: RgbaImage, format: number): Uint8Array {
  const { width, height, pixels: data } = image, kind = BC_KINDS[format];
  if (kind) return encodeBc(image, kind, { refine: true });
  if (format !== PixelFormat.CUSTOM_RAW_JPEG) return packPixels(packedLayoutOf(format), data);
  return new Uint8Array(jpegJs().encode({ width, height, data }, JPEG_QUALITY).data);
}

/** Turns 0xAARRGGBB, as in a Palette, into 0xAABBGGRR, as in a picture, and back. */
export function swapRedAndBlue(word: number): number {
  return word & 0xFF00FF00 | (word & 255) << 16 | word >> 16 & 255;
}

/**
 * A picture as INDEX16, with a new palette. Pixels with alpha below 128 get index 0. Colours that
 * differ only in their `lostBits` low bits share an entry, and more bits go until all fit.
 */
export function encodeIndexed(
  image: RgbaImage,
  lostBits: number = 2,
): { sourceData: Uint8Array; colors: Uint32Array } {
  const words = pixelWords(image), indices = new Uint16Array(words.length);
  const colors = new Uint32Array(PALETTE_SIZE), entries = new Map<number, number>();
  const keptBits = (255 >> lostBits << lostBits) * 0x010101;
  for (let at = 0; at < words.length; at++) {
    if (words[at] >>> 24 < 128) continue;
    const key = words[at] & keptBits;
    if (!entries.has(key)) {
      const index = FIRST_OPAQUE_INDEX + entries.size;
      if (index === PALETTE_SIZE) return encodeIndexed(image, lostBits + 1);
      entries.set(key, index);
      colors[index] = swapRedAndBlue(words[at]) | 0xFF000000;
    }
    indices[at] = entries.get(key)!;
  }
  return { sourceData: new Uint8Array(indices.buffer), colors };
}
