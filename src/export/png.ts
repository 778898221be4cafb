// fast-png can only deflate in JavaScript, which would be most of an extraction's time.

import { DatError } from "../base/errors.ts";
import { crc32, quickZlib } from "../platform/codecs.ts";
import { release } from "../platform/memory.ts";
import { PNG_SIGNATURE } from "../texture/decode_png.ts";
import { pixelWords, type RgbaImage } from "../texture/rgba_image.ts";

const [BIT_DEPTH, RGB, RGBA] = [8, 2, 6];

/** A chunk's length, name and checksum. */
const CHUNK_OVERHEAD = 12;

function fileOf(chunks: Record<string, Uint8Array>): Uint8Array {
  const size = Object.values(chunks).reduce((sum, { length }) => sum + CHUNK_OVERHEAD + length, 0);
  const file = new Uint8Array(PNG_SIGNATURE.length + size);
  const view = new DataView(file.buffer);
  file.set(PNG_SIGNATURE);
  let at = PNG_SIGNATURE.length;
  for (const [name, data] of Object.entries(chunks)) {
    const end = at + 8 + data.length;
    view.setUint32(at, data.length);
    file.set(Array.from(name, (letter) => letter.charCodeAt(0)), at + 4);
    file.set(data, at + 8);
    view.setUint32(end, crc32(file.subarray(at + 4, end)));
    at += CHUNK_OVERHEAD + data.length;
  }
  return file;
}

function isOpaque(words: Int32Array): boolean {
  for (let at = 0; at < words.length; at++) if (words[at] >>> 24 !== 255) return false;
  return true;
}

/** Each row starts with a 0, for no filter. */
function rowsOf(words: Int32Array, width: number, channels: number): Uint8Array {
  const size = words.length / width + words.length * channels;
  // A pixel is stored as four bytes, and without alpha the next byte overwrites the fourth.
  const rows = new DataView(new ArrayBuffer(size + 1));
  for (let from = 0, to = 0; from < words.length;) {
    rows.setUint8(to++, 0);
    for (let x = 0; x < width; x++, to += channels) rows.setInt32(to, words[from++], true);
  }
  return new Uint8Array(rows.buffer, 0, size);
}

/** An image as a PNG file. One that is opaque throughout is stored without an alpha channel. */
export function toPng(image: RgbaImage): Uint8Array {
  const { width, height } = image, words = pixelWords(image);
  if (words.length === 0) throw new DatError("invalid", `a PNG cannot be ${width}x${height}`);
  const [colorType, channels] = isOpaque(words) ? [RGB, 3] : [RGBA, 4];
  const header = new DataView(new ArrayBuffer(13));
  header.setUint32(0, width);
  header.setUint32(4, height);
  header.setUint8(8, BIT_DEPTH);
  header.setUint8(9, colorType);
  const rows = rowsOf(words, width, channels), stream = quickZlib(rows);
  release(rows);
  return fileOf({ IHDR: new Uint8Array(header.buffer), IDAT: stream, IEND: new Uint8Array(0) });
}

/** {@link toPng} for an image that is then of no more use, and whose pixels it frees. */
export function intoPng(image: RgbaImage): Uint8Array {
  const png = toPng(image);
  release(image.pixels);
  return png;
}
