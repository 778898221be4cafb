import { DatError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";

/** A decoded picture. */
export interface RgbaImage {
  /** Pixels across. */
  width: number;
  /** Pixels down. */
  height: number;
  /** R, G, B and A bytes, top row first. Colour is not premultiplied by alpha. */
  pixels: Uint8Array;
}

/** Refuses a size that is no picture, or one past the limit. */
export function checkImageSize(width: number, height: number): void {
  if (![width, height].every((side) => Number.isInteger(side) && side > 0)) {
    throw new DatError("corrupt", `an image cannot be ${width}x${height}`);
  }
  if (Math.max(width, height) > LIMITS.imageSide) {
    const reason = `a ${width}x${height} image is past the limit of ${LIMITS.imageSide} a side`;
    throw new DatError("limit", reason);
  }
}

/** An image's pixels as 0xAABBGGRR words, for reading. */
export function pixelWords({ width, height, pixels }: RgbaImage): Int32Array {
  if (pixels.length !== width * height * 4) {
    throw new DatError("invalid", `${pixels.length} bytes are no ${width}x${height} RGBA image`);
  }
  const aligned = pixels.byteOffset % 4 === 0 ? pixels : new Uint8Array(pixels);
  return new Int32Array(aligned.buffer, aligned.byteOffset, width * height);
}
