// The PNG libraries that run here inflate without a limit, or misread some legal forms.

import { DatError } from "../base/errors.ts";
import { crc32, zlib } from "../platform/codecs.ts";
import { checkImageSize, type RgbaImage } from "./rgba_image.ts";

export const PNG_SIGNATURE: readonly number[] = [0x89, 0x50, 0x4E, 0x47, 0x0D, 0x0A, 0x1A, 0x0A];

const INDEXED = 3;

/** By colour type. */
const COLOR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [INDEXED]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

type Pass = [left: number, top: number, stepX: number, stepY: number];

/** By interlace method: none, and Adam7. */
const PASSES: Pass[][] = [[[0, 0, 1, 1]], [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
]];

const damaged = (reason: string): DatError =>
  new DatError("corrupt", `the PNG is damaged: ${reason}`);

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

function* chunksOf(file: Uint8Array): Generator<[name: string, data: Uint8Array]> {
  const view = viewOf(file);
  for (let at = PNG_SIGNATURE.length;;) {
    const end = at + 8 + (at + 4 <= file.length ? view.getUint32(at) : 0);
    if (end + 4 > file.length) throw damaged("it is cut short");
    const name = String.fromCharCode(...file.subarray(at + 4, at + 8));
    const data = file.subarray(at + 8, end);
    if (name === "IEND") return;
    // Its size is checked first, so that a picture that is too large is called that.
    if (name === "IHDR" && data.length === 13) {
      checkImageSize(view.getUint32(at + 8), view.getUint32(at + 12));
    }
    if (["IHDR", "PLTE", "tRNS", "IDAT"].includes(name)) {
      const isValid = crc32(file.subarray(at + 4, end)) === view.getUint32(end);
      if (!isValid) throw damaged(`its ${name} chunk fails its checksum`);
      yield [name, data];
    }
    at = end + 4;
  }
}

function inflated(stream: Uint8Array, size: number): Uint8Array {
  let rows;
  try {
    rows = zlib().inflateSync(stream, { maxOutputLength: size });
  } catch (error) {
    throw damaged(
      error instanceof RangeError ? "it holds more pixels than it says" : (error as Error).message,
    );
  }
  if (rows.length < size) throw damaged("it holds fewer pixels than it says");
  return rows;
}

function paeth(left: number, above: number, corner: number): number {
  const fromLeft = Math.abs(above - corner), fromAbove = Math.abs(left - corner);
  const fromCorner = Math.abs(left + above - 2 * corner);
  if (fromLeft <= fromAbove && fromLeft <= fromCorner) return left;
  return fromAbove <= fromCorner ? above : corner;
}

/** `step` is the bytes in a pixel, or 1 if that is less. */
function unfilter(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  if (filter > 4) throw damaged(`a row has the unknown filter ${filter}`);
  for (let at = 0; filter > 0 && at < row.length; at++) {
    const left = at < step ? 0 : row[at - step];
    if (filter === 1) row[at] += left;
    else if (filter === 2) row[at] += above[at];
    else if (filter === 3) row[at] += left + above[at] >> 1;
    else row[at] += paeth(left, above[at], at < step ? 0 : above[at - step]);
  }
}

/** Gives the function that reads pixel `x` of a row as 0xAABBGGRR. */
function pixelReader(
  colorType: number,
  depth: number,
  palette: Uint8Array = new Uint8Array(),
  transparency?: Uint8Array,
): (row: Uint8Array, x: number) => number {
  const { channels } = COLOR_TYPES[colorType]!, max = 2 ** depth - 1;
  const sample = (row: Uint8Array, index: number): number =>
    depth === 16
      ? row[2 * index] << 8 | row[2 * index + 1]
      : row[index * depth >> 3] >> 8 - depth - index * depth % 8 & max;
  if (colorType === INDEXED) {
    return (row, x) => {
      const index = sample(row, x), at = 3 * index;
      if (at + 3 > palette.length) throw damaged("it uses a colour that its palette lacks");
      const alpha = transparency?.[index] ?? 255;
      return palette[at] | palette[at + 1] << 8 | palette[at + 2] << 16 | alpha << 24;
    };
  }
  const colors = channels > 2 ? 3 : 1, byte = (value: number): number => value * 255 / max + 0.5;
  const key = transparency?.length === 2 * colors
    ? [0, 1, 2].map((color) => viewOf(transparency).getUint16(2 * (color % colors)) & max)
    : [];
  return (row, x) => {
    const first = x * channels, red = sample(row, first);
    const green = colors > 1 ? sample(row, first + 1) : red;
    const blue = colors > 1 ? sample(row, first + 2) : red;
    const isKeyed = red === key[0] && green === key[1] && blue === key[2];
    const alpha = channels > colors ? sample(row, first + colors) : isKeyed ? 0 : max;
    return byte(red) | byte(green) << 8 | byte(blue) << 16 | byte(alpha) << 24;
  };
}

export function isPng(file: Uint8Array): boolean {
  return PNG_SIGNATURE.every((byte, at) => file[at] === byte);
}

/** Reads a PNG of any colour type, depth and interlacing. */
export function decodePng(file: Uint8Array): RgbaImage {
  if (!isPng(file)) throw new DatError("invalid", "this is not a PNG file");
  const chunks: Record<string, Uint8Array | undefined> = {}, stream = new Uint8Array(file.length);
  let streamSize = 0;
  for (const [name, data] of chunksOf(file)) {
    chunks[name] = data;
    if (name === "IDAT") stream.set(data, (streamSize += data.length) - data.length);
  }
  const { IHDR: header, PLTE: palette, tRNS: transparency } = chunks;
  const [depth, colorType, , , interlace] = header?.subarray(8) ?? [];
  if (header?.length !== 13 || !COLOR_TYPES[colorType]?.depths.includes(depth) || interlace > 1) {
    throw damaged("its header is not valid");
  }
  const [width, height] = [0, 4].map((at) => viewOf(header).getUint32(at));
  const bits = COLOR_TYPES[colorType]!.channels * depth;
  const passes = PASSES[interlace].map(([left, top, stepX, stepY]) => {
    const columns = Math.ceil((width - left) / stepX), rowSize = Math.ceil(columns * bits / 8);
    const rows = columns > 0 ? Math.ceil((height - top) / stepY) : 0;
    return { left, top, stepX, stepY, columns, rows, rowSize };
  });
  const size = passes.reduce((sum, { rows, rowSize }) => sum + rows * (1 + rowSize), 0);
  const data = inflated(stream.subarray(0, streamSize), size);
  const words = new Int32Array(width * height);
  const pixelAt = pixelReader(colorType, depth, palette, transparency);
  let at = 0;
  for (const { left, top, stepX, stepY, columns, rows, rowSize } of passes) {
    let above: Uint8Array = new Uint8Array(Math.max(rowSize, 0));
    for (let y = 0; y < rows; y++) {
      const filter = data[at++], row = data.subarray(at, at += rowSize);
      unfilter(filter, row, above, Math.ceil(bits / 8));
      const start = (top + y * stepY) * width + left;
      for (let x = 0; x < columns; x++) words[start + x * stepX] = pixelAt(row, x);
      above = row;
    }
  }
  return { width, height, pixels: new Uint8Array(words.buffer) };
}
