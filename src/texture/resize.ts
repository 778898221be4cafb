import { mipChain } from "./mipmaps.ts";
import { checkImageSize, pixelWords, type RgbaImage } from "./rgba_image.ts";

/** Selects two channels of a word, with room above each for an 8-bit weight. */
const ALTERNATE = 0x00ff00ff;

/** The two source pixels that a new one lies between, and the second's weight out of 256. */
interface Tap {
  first: number;
  second: number;
  weight: number;
}

function tapsAlong(from: number, to: number, wrap: boolean): Tap[] {
  const inside = (at: number): number =>
    wrap ? (at + from) % from : Math.min(Math.max(at, 0), from - 1);
  return Array.from({ length: to }, (_, index) => {
    const centre = (index + 0.5) * from / to - 0.5, before = Math.floor(centre);
    const weight = Math.round((centre - before) * 256);
    return { first: inside(before), second: inside(before + 1), weight };
  });
}

function mix(a: number, b: number, weight: number): number {
  const rest = 256 - weight;
  const redBlue = Math.imul(a & ALTERNATE, rest) + Math.imul(b & ALTERNATE, weight);
  const greenAlpha = Math.imul(a >> 8 & ALTERNATE, rest) + Math.imul(b >> 8 & ALTERNATE, weight);
  return (redBlue + 0x800080) >> 8 & ALTERNATE | (greenAlpha + 0x800080) & ~ALTERNATE;
}

/**
 * A copy at another size, filtered bilinearly, which suits enlarging. With `wrap` each edge blends
 * with the opposite one, so that a tiling texture still tiles.
 */
export function resizeImage(
  image: RgbaImage,
  width: number,
  height: number,
  { wrap = false }: { wrap?: boolean } = {},
): RgbaImage {
  checkImageSize(width, height);
  const words = pixelWords(image), out = new Int32Array(width * height);
  const columns = tapsAlong(image.width, width, wrap);
  const line = new Int32Array(image.width);
  tapsAlong(image.height, height, wrap).forEach((row, y) => {
    const above = row.first * line.length, below = row.second * line.length;
    for (let x = 0; x < line.length; x++) {
      line[x] = mix(words[above + x], words[below + x], row.weight);
    }
    for (let x = 0; x < width; x++) {
      const { first, second, weight } = columns[x];
      out[y * width + x] = mix(line[first], line[second], weight);
    }
  });
  return { width, height, pixels: new Uint8Array(out.buffer) };
}

/** The image at another size, larger or smaller, with every pixel counted. */
export function scaleImage(image: RgbaImage, width: number, height: number): RgbaImage {
  const isLargeEnough = (level: RgbaImage): boolean =>
    level.width >= width && level.height >= height;
  const nearest = mipChain(image, { clip: true }).findLast(isLargeEnough) ?? image;
  const isExact = nearest.width === width && nearest.height === height;
  return isExact ? nearest : resizeImage(nearest, width, height);
}

/** The items of a grid at another size, each the one nearest its place. No new value appears. */
export function sampleNearest(
  items: ArrayLike<number>,
  from: { width: number; height: number },
  { width, height }: { width: number; height: number },
): Int32Array {
  const sampled = new Int32Array(width * height);
  for (let y = 0, at = 0; y < height; y++) {
    const row = Math.floor((y + 0.5) * from.height / height) * from.width;
    for (let x = 0; x < width; x++) {
      sampled[at++] = items[row + Math.floor((x + 0.5) * from.width / width)];
    }
  }
  return sampled;
}
