import { decode, type DecodedPng, hasPngSignature } from "fast-png";
import { DatError } from "../base/errors.ts";
import { checkImageSize, type RgbaImage } from "../texture/rgba_image.ts";

/** Offsets in a PNG's first chunk, which is always its header. */
const [WIDTH, HEIGHT, DEPTH, COLOR_TYPE, INTERLACE] = [16, 20, 24, 25, 28];
const INDEXED = 3;

function decodeChecked(file: Uint8Array): DecodedPng {
  if (!hasPngSignature(file) || file.length <= INTERLACE) {
    throw new DatError("invalid", "this is not a PNG file");
  }
  const view = new DataView(file.buffer, file.byteOffset);
  checkImageSize(view.getUint32(WIDTH), view.getUint32(HEIGHT));
  // fast-png would scramble its pixels without a word.
  if (file[INTERLACE] && file[DEPTH] < 8) {
    const reason = "an interlaced PNG of under 8 bits is not read; save it without interlacing";
    throw new DatError("unsupported", reason);
  }
  try {
    return decode(file, { checkCrc: true });
  } catch (error) {
    throw new DatError("corrupt", `the PNG is damaged: ${(error as Error).message}`);
  }
}

/** Reads a PNG of any colour type and depth. */
export function readPng(file: Uint8Array): RgbaImage {
  const { width, height, depth, channels, data, palette, transparency } = decodeChecked(file);
  const max = 2 ** depth - 1;
  const rowLength = depth < 8 ? Math.ceil(width * depth / 8) : width * channels;
  const sampleAt = (y: number, index: number): number =>
    depth < 8
      ? data[y * rowLength + (index * depth >> 3)] >> 8 - depth - index * depth % 8 & max
      : data[y * rowLength + index];
  const colors = channels > 2 ? 3 : 1;
  const pixels = new Uint8Array(width * height * 4);
  for (let y = 0, at = 0; y < height; y++) {
    for (let first = 0; first < width * channels; first += channels, at += 4) {
      if (file[COLOR_TYPE] === INDEXED) {
        const color = palette?.[sampleAt(y, first)];
        if (!color) throw new DatError("corrupt", "the PNG uses a colour that its palette lacks");
        pixels[at + 3] = 255;
        pixels.set(color, at);
        continue;
      }
      let isKeyed = transparency !== undefined;
      for (let color = 0; color < 3; color++) {
        const sample = sampleAt(y, first + color % colors);
        isKeyed &&= sample === transparency![color % colors];
        pixels[at + color] = Math.round(sample * 255 / max);
      }
      const alpha = channels > colors ? sampleAt(y, first + colors) : isKeyed ? 0 : max;
      pixels[at + 3] = Math.round(alpha * 255 / max);
    }
  }
  return { width, height, pixels };
}
