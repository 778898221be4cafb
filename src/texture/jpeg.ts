import { DatError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { jpegJs } from "../platform/codecs.ts";
import { checkImageSize, type RgbaImage } from "./rgba_image.ts";

/** The markers that start a baseline, an extended and a progressive frame. */
const FRAME_MARKERS = [0xc0, 0xc1, 0xc2];

/** The size that a file states, or undefined if its segments lead to no frame. */
export function jpegSizeOf(file: Uint8Array): { width: number; height: number } | undefined {
  const word = (at: number): number => file[at] << 8 | file[at + 1];
  for (let at = 2; file[at] === 0xff; at += file[at + 1] === 0xff ? 1 : 2 + word(at + 2)) {
    if (FRAME_MARKERS.includes(file[at + 1])) return { width: word(at + 7), height: word(at + 5) };
  }
}

function decodeFile(file: Uint8Array): RgbaImage {
  const jpeg = jpegJs();
  try {
    const maxResolutionInMP = LIMITS.imageSide ** 2 / 1e6;
    const { width, height, data } = jpeg.decode(file, { useTArray: true, maxResolutionInMP });
    return { width, height, pixels: data };
  } catch (error) {
    throw new DatError("corrupt", `its JPEG cannot be decoded: ${(error as Error).message}`);
  }
}

/** Decodes a baseline or progressive JPEG file. */
export function decodeJpeg(file: Uint8Array): RgbaImage {
  // The decoder allocates as it parses, so the frame's size is checked before it runs.
  const stated = jpegSizeOf(file);
  if (stated) checkImageSize(stated.width, stated.height);
  const image = decodeFile(file);
  // The decoder also finds a frame that lies behind a malformed segment.
  checkImageSize(image.width, image.height);
  return image;
}
