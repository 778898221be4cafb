// A dye replaces ranges of indices, so an edited image has to keep to those of the original.

import { formatId } from "../base/ids.ts";
import { DatError } from "../base/errors.ts";
import { PixelFormat, type RenderSurface } from "../records/images.ts";
import { FIRST_OPAQUE_INDEX, swapRedAndBlue } from "../texture/encode_image.ts";
import { sampleNearest } from "../texture/resize.ts";
import { pixelWords, type RgbaImage } from "../texture/rgba_image.ts";

const RGB = 0xFFFFFF;

/** Colours that differ only in their two low bits share a search. */
const SEARCH_BITS = 0xFCFCFC;

/** The largest difference in one channel. */
function distance(a: number, b: number): number {
  const [red, green] = [(a & 255) - (b & 255), (a >> 8 & 255) - (b >> 8 & 255)];
  return Math.max(Math.abs(red), Math.abs(green), Math.abs((a >> 16 & 255) - (b >> 16 & 255)));
}

export function indicesOf({ format, sourceData }: RenderSurface): Uint8Array | Uint16Array {
  return format === PixelFormat.P8
    ? sourceData
    : new Uint16Array(sourceData.slice().buffer, 0, sourceData.length >> 1);
}

/** A picture in the indices of an original. */
export interface Quantized {
  sourceData: Uint8Array;
  /** The number of pixels whose colour changed. */
  changed: number;
}

/** A P8 or INDEX16 image, as the measure of the pictures that replace it. */
export class IndexedOriginal {
  readonly #image: RenderSurface;
  readonly #indices: Uint8Array | Uint16Array;
  readonly #colorOf: (index: number) => number;
  readonly #firstOpaque: number;
  /** The indices that it uses for each colour, holes aside. */
  readonly #opaque: Map<number, number[]>;
  readonly #holeColors: Set<number>;

  constructor(image: RenderSurface, palette: Uint32Array, isClipMap: boolean) {
    this.#image = image;
    this.#indices = indicesOf(image);
    this.#colorOf = (index) => swapRedAndBlue(palette[index] ?? 0) & RGB;
    this.#firstOpaque = isClipMap ? FIRST_OPAQUE_INDEX : 0;
    const used = [...new Set(this.#indices)];
    this.#opaque = Map.groupBy(used.filter((index) => index >= this.#firstOpaque), this.#colorOf);
    this.#holeColors = new Set(
      used.filter((index) => index < this.#firstOpaque).map(this.#colorOf),
    );
  }

  get hasHoles(): boolean {
    return this.#holeColors.size > 0;
  }

  /** An extracted picture is opaque. This makes the holes transparent that are not painted over. */
  withHoles(picture: RgbaImage): RgbaImage {
    if (!this.hasHoles) return picture;
    const before = sampleNearest(this.#indices, this.#image, picture);
    const words = pixelWords(picture).map((word, at) => {
      const color = word & RGB;
      const wasHole = before[at] < this.#firstOpaque && this.#colorOf(before[at]) === color;
      return wasHole || this.#holeColors.has(color) && !this.#opaque.has(color) ? 0 : word;
    });
    return { width: picture.width, height: picture.height, pixels: new Uint8Array(words.buffer) };
  }

  /**
   * A pixel keeps its index if it keeps its colour, and otherwise takes the nearest colour. It throws
   * if that is further than `tolerance` in any channel.
   */
  quantize(picture: RgbaImage, tolerance: number): Quantized {
    const words = pixelWords(picture), colors = [...this.#opaque.keys()];
    const indices = sampleNearest(this.#indices, this.#image, picture);
    const found = new Map<number, number>();
    const nearestTo = (color: number): number =>
      colors.reduce((a, b) => distance(b, color) < distance(a, color) ? b : a);
    let changed = 0;
    for (let at = 0; at < words.length; at++) {
      const color = words[at] & RGB, before = indices[at], wasHole = before < this.#firstOpaque;
      if (this.#firstOpaque > 0 && words[at] >= 0) {
        if (!wasHole) indices[at] = 0;
        continue;
      }
      if (!wasHole && this.#colorOf(before) === color) continue;
      let nearest = color;
      if (!this.#opaque.has(color)) {
        if (colors.length === 0) throw this.#misfit(color, at, picture);
        nearest = found.getOrInsertComputed(color & SEARCH_BITS, () => nearestTo(color));
        if (distance(nearest, color) > tolerance) throw this.#misfit(color, at, picture);
        changed++;
      }
      // Of equal colours, the one nearest the old index is the likeliest to take the same dye.
      indices[at] = this.#opaque.get(nearest)!
        .reduce((a, b) => Math.abs(b - before) < Math.abs(a - before) ? b : a);
    }
    const isNarrow = this.#image.format === PixelFormat.P8;
    const { buffer } = (isNarrow ? Uint8Array : Uint16Array).from(indices);
    return { sourceData: new Uint8Array(buffer), changed };
  }

  #misfit(color: number, at: number, { width }: RgbaImage): DatError {
    const { id, format } = this.#image, name = format === PixelFormat.P8 ? "P8" : "INDEX16";
    const hex = (swapRedAndBlue(color) & RGB).toString(16).padStart(6, "0");
    return new DatError(
      "invalid",
      `its colours do not fit the palette: the original has none like #${hex}, at ` +
        `(${at % width}, ${Math.floor(at / width)}). Paint with the original's colours, or name ` +
        `the file ${formatId(id)}.${name}.png to take the nearest of them, or ` +
        `${formatId(id)}.A8R8G8B8.png to keep yours in an image that cannot be dyed`,
    );
  }
}
