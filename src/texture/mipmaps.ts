import { pixelWords, type RgbaImage } from "./rgba_image.ts";

/** Selects two channels of a word, with room above each to add several up. */
const ALTERNATE = 0x00ff00ff;

/** The mean of a rectangle of pixels, which starts at `at` in an image `stride` pixels wide. */
function boxMean(
  words: Int32Array,
  at: number,
  stride: number,
  columns: number,
  rows: number,
  weightByAlpha: boolean,
): number {
  let red = 0, green = 0, blue = 0, alpha = 0, total = 0;
  for (let y = 0; y < rows; y++, at += stride) {
    for (let x = 0; x < columns; x++) {
      const word = words[at + x], weight = weightByAlpha ? word >>> 24 : 1;
      red += (word & 255) * weight;
      green += (word >> 8 & 255) * weight;
      blue += (word >> 16 & 255) * weight;
      alpha += word >>> 24;
      total += weight;
    }
  }
  if (total === 0) return boxMean(words, at - rows * stride, stride, columns, rows, false);
  return (red / total + 0.5) | (green / total + 0.5) << 8 | (blue / total + 0.5) << 16 |
    (alpha / (columns * rows) + 0.5) << 24;
}

/** Fills `out` from `to` on with the means of `count` 2×2 squares, two channels at a time. */
function halveRow(
  words: Int32Array,
  at: number,
  stride: number,
  out: Int32Array,
  to: number,
  count: number,
  weightByAlpha: boolean,
): void {
  for (const end = to + count; to < end; to++, at += 2) {
    const a = words[at], b = words[at + 1], c = words[at + stride], d = words[at + stride + 1];
    if (weightByAlpha && ((a ^ b) | (a ^ c) | (a ^ d)) >>> 24 !== 0) {
      out[to] = boxMean(words, at, stride, 2, 2, true);
      continue;
    }
    const redBlue = (a & ALTERNATE) + (b & ALTERNATE) + (c & ALTERNATE) + (d & ALTERNATE);
    const greenAlpha = (a >> 8 & ALTERNATE) + (b >> 8 & ALTERNATE) + (c >> 8 & ALTERNATE) +
      (d >> 8 & ALTERNATE);
    out[to] = (redBlue + 0x20002) >> 2 & ALTERNATE | (greenAlpha + 0x20002) << 6 & ~ALTERNATE;
  }
}

/** The next mip level. Along an odd side the last box is three pixels, so that none is dropped. */
function halve(image: RgbaImage, weightByAlpha: boolean): RgbaImage {
  const words = pixelWords(image), stride = image.width;
  const width = Math.max(image.width >> 1, 1), height = Math.max(image.height >> 1, 1);
  const out = new Int32Array(width * height);
  for (let y = 0; y < height; y++) {
    const rows = y < height - 1 ? 2 : image.height - 2 * y;
    const squares = rows === 2 ? width - (image.width & 1) : 0;
    halveRow(words, 2 * y * stride, stride, out, y * width, squares, weightByAlpha);
    for (let x = squares; x < width; x++) {
      const columns = x < width - 1 ? 2 : image.width - 2 * x;
      out[y * width + x] = boxMean(
        words,
        2 * (y * stride + x),
        stride,
        columns,
        rows,
        weightByAlpha,
      );
    }
  }
  return { width, height, pixels: new Uint8Array(out.buffer) };
}

/**
 * The image itself, then box-filtered copies of half the size (rounded down) to 1×1.
 *
 * With `clip`, colour is weighted by alpha, so that a cut-out gets no dark fringe.
 */
export function mipChain(image: RgbaImage, { clip = false }: { clip?: boolean } = {}): RgbaImage[] {
  const levels = [image];
  while (image.width > 1 || image.height > 1) levels.push(image = halve(image, clip));
  return levels;
}
