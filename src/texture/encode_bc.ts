// A range-fit encoder: a block's endpoints are opposite corners of the box around its colours.
// That is quick enough to make mip levels while the world loads. Art that is stored is refined.
import { clamp } from "../base/math.ts";
import { bcByteLength, type BcKind } from "../kernels/bc.ts";
import { pixelWords, type RgbaImage } from "./rgba_image.ts";

/** The index of each step from the first endpoint to the second, four bits a step. */
const FOUR_COLOR_INDICES = 0x1320, THREE_COLOR_INDICES = 0x120, ALPHA_INDICES = 0x17654320;
const TRANSPARENT_INDEX = 3;

/** The pixels of the block being encoded, as 0xAABBGGRR. A word is negative from alpha 128 up. */
const block = new Int32Array(16);

/** Past the image's edge the last row and column repeat. */
function gatherBlock(words: Int32Array, { width, height }: RgbaImage, x: number, y: number): void {
  const last = width - 1;
  const x1 = Math.min(x + 1, last), x2 = Math.min(x + 2, last), x3 = Math.min(x + 3, last);
  for (let row = 0; row < 4; row++) {
    const at = Math.min(y + row, height - 1) * width;
    block[row * 4] = words[at + x];
    block[row * 4 + 1] = words[at + x1];
    block[row * 4 + 2] = words[at + x2];
    block[row * 4 + 3] = words[at + x3];
  }
}

// Without branches, which noisy pixels would mispredict.
const lesser = (a: number, b: number): number => b + ((a - b) & (a - b) >> 31);
const greater = (a: number, b: number): number => a - ((a - b) & (a - b) >> 31);

const pack565 = (red: number, green: number, blue: number): number =>
  (red * 31 + 127) / 255 << 11 | (green * 63 + 127) / 255 << 5 | (blue * 31 + 127) / 255;
const redOf = (color: number): number => (color >> 11) * 33 >> 2;
const greenOf = (color: number): number => (color >> 5 & 63) * 65 >> 4;
const blueOf = (color: number): number => (color & 31) * 33 >> 2;

/** Both 5:6:5 endpoints in one word, in the order that selects the right mode. */
function fitEndpoints(cutOut: boolean): number {
  let r0 = 255, g0 = 255, b0 = 255, r1 = 0, g1 = 0, b1 = 0;
  let count = 0, reds = 0, greens = 0, blues = 0, redGreen = 0, redBlue = 0, greenBlue = 0;
  for (let i = 0; i < 16; i++) {
    const word = block[i];
    if (cutOut && word >= 0) continue;
    const red = word & 255, green = word >> 8 & 255, blue = word >> 16 & 255;
    r0 = lesser(r0, red), g0 = lesser(g0, green), b0 = lesser(b0, blue);
    r1 = greater(r1, red), g1 = greater(g1, green), b1 = greater(b1, blue);
    count++, reds += red, greens += green, blues += blue;
    redGreen += red * green, redBlue += red * blue, greenBlue += green * blue;
  }
  if (count === 0) return 0;

  // The diagonal to take: a channel runs backwards if it falls as the widest one rises.
  const redOpposesGreen = redGreen * count < reds * greens;
  const redOpposesBlue = redBlue * count < reds * blues;
  const greenOpposesBlue = greenBlue * count < greens * blues;
  const widest = Math.max(r1 - r0, g1 - g0, b1 - b0);
  const backwards = widest === g1 - g0
    ? (redOpposesGreen ? 0xf800 : 0) | (greenOpposesBlue ? 0x001f : 0)
    : widest === r1 - r0
    ? (redOpposesGreen ? 0x07e0 : 0) | (redOpposesBlue ? 0x001f : 0)
    : (redOpposesBlue ? 0xf800 : 0) | (greenOpposesBlue ? 0x07e0 : 0);
  const low = pack565(r0, g0, b0), high = pack565(r1, g1, b1);
  const swap = (low ^ high) & backwards;
  const smaller = lesser(low ^ swap, high ^ swap), larger = greater(low ^ swap, high ^ swap);
  return cutOut ? smaller | larger << 16 : larger | smaller << 16;
}

/** How far each pixel of the block lies from the first endpoint to the second, in steps. */
const steps = new Int32Array(16);

/** With `cutOut` it uses BC1's three-colour mode, in which one index is transparent. */
function indicesFor(endpoints: number, cutOut: boolean): number {
  const first = endpoints & 0xffff, second = endpoints >>> 16;
  const dr = redOf(second) - redOf(first), dg = greenOf(second) - greenOf(first);
  const db = blueOf(second) - blueOf(first);
  const origin = redOf(first) * dr + greenOf(first) * dg + blueOf(first) * db;
  const last = cutOut ? 2 : 3, stepIndices = cutOut ? THREE_COLOR_INDICES : FOUR_COLOR_INDICES;
  const scale = last / (dr * dr + dg * dg + db * db || 1);
  let indices = 0;
  for (let i = 0; i < 16; i++) {
    const word = block[i];
    const along = (word & 255) * dr + (word >> 8 & 255) * dg + (word >> 16 & 255) * db - origin;
    const step = steps[i] = lesser(greater(along * scale + 0.5 | 0, 0), last);
    indices |= (cutOut && word >= 0 ? TRANSPARENT_INDEX : stepIndices >> step * 4 & 3) << i * 2;
  }
  return indices;
}

/** The endpoints that fit a four-colour block best, by least squares, for its present `steps`. */
function refined(endpoints: number): number {
  let aa = 0, ab = 0, bb = 0;
  for (const step of steps) aa += (3 - step) ** 2, ab += (3 - step) * step, bb += step ** 2;
  const determinant = aa * bb - ab * ab;
  if (determinant === 0) return endpoints;
  const [red, green, blue] = [0, 8, 16].map((shift) => {
    let ax = 0, bx = 0;
    for (let i = 0; i < 16; i++) {
      const value = 3 * (block[i] >> shift & 255);
      ax += (3 - steps[i]) * value, bx += steps[i] * value;
    }
    return [ax * bb - bx * ab, bx * aa - ax * ab]
      .map((sum) => clamp(Math.round(sum / determinant), 0, 255));
  });
  const first = pack565(red[0], green[0], blue[0]), second = pack565(red[1], green[1], blue[1]);
  return greater(first, second) | lesser(first, second) << 16;
}

function writeColors(out: Int32Array, at: number, cutOut: boolean, refinements: number): void {
  out[at] = fitEndpoints(cutOut);
  out[at + 1] = indicesFor(out[at], cutOut);
  for (; refinements > 0 && !cutOut; refinements--) {
    out[at] = refined(out[at]);
    out[at + 1] = indicesFor(out[at], cutOut);
  }
}

function writeExplicitAlphas(out: Int32Array, at: number): void {
  for (let i = 0; i < 16; i++) out[at + (i >> 3)] |= ((block[i] >>> 24) + 8) / 17 << (i & 7) * 4;
}

function writeInterpolatedAlphas(out: Int32Array, at: number): void {
  let low = 255, high = 0;
  for (let i = 0; i < 16; i++) {
    low = lesser(low, block[i] >>> 24);
    high = greater(high, block[i] >>> 24);
  }
  const scale = 7 / (high - low || 1);
  let upper = 0, lower = 0;
  for (let i = 0; i < 16; i++) {
    const step = (high - (block[i] >>> 24)) * scale + 0.5 | 0;
    const index = ALPHA_INDICES >> step * 4 & 7;
    if (i < 8) upper |= index << i * 3;
    else lower |= index << (i - 8) * 3;
  }
  out[at] = high | low << 8 | upper << 16;
  out[at + 1] = upper >> 16 | lower << 8;
}

function hasTransparency(): boolean {
  let common = -1;
  for (let i = 0; i < 16; i++) common &= block[i];
  return common >= 0;
}

/** Compresses an image of any size. In BC1 a pixel with alpha below 128 becomes transparent. */
export function encodeBc(
  image: RgbaImage,
  kind: BcKind,
  { refine = false }: { refine?: boolean } = {},
): Uint8Array<ArrayBuffer> {
  const words = pixelWords(image);
  const out = new Int32Array(bcByteLength(kind, image.width, image.height) / 4);
  for (let y = 0, at = 0; y < image.height; y += 4) {
    for (let x = 0; x < image.width; x += 4, at += 2) {
      gatherBlock(words, image, x, y);
      if (kind === "bc2") writeExplicitAlphas(out, at);
      if (kind === "bc3") writeInterpolatedAlphas(out, at);
      if (kind !== "bc1") at += 2;
      writeColors(out, at, kind === "bc1" && hasTransparency(), refine ? 2 : 0);
    }
  }
  return new Uint8Array(out.buffer);
}
