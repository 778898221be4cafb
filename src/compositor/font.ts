import { distanceToSegment } from "../space/segment.ts";
import { GLYPHS, MISSING_GLYPH } from "./glyphs.ts";

/** Across and down, in pixels. */
type Pixel = readonly [x: number, y: number];

/** Units of a glyph's paths across it, and from its top to the baseline. */
const GRID = 8;
const DESCENDER = 11;
const CURVE_STEPS = 6;

function between([x0, y0]: Pixel, [x1, y1]: Pixel, share: number): Pixel {
  return [x0 + (x1 - x0) * share, y0 + (y1 - y0) * share];
}

/** The built-in monospaced font at one size. Its strokes are fitted to whole pixels. */
export class Font {
  static readonly #sizes = new Map<number, Font>();

  /** The height of a capital, in pixels. */
  readonly size: number;
  /** The width of every character's box. */
  readonly advance: number;
  /** The height of the box, descenders included. */
  readonly height: number;
  /** From one line's top to the next. */
  readonly lineHeight: number;
  readonly #pen: number;
  readonly #wholePen: number;
  /** Between the middles of the two stems of an "H". It is even, so that an "I" stands midway. */
  readonly #span: number;
  readonly #coverage = new Map<string, Uint8Array>();

  static ofSize(size: number): Font {
    if (!Font.#sizes.has(size)) Font.#sizes.set(size, new Font(size));
    return Font.#sizes.get(size)!;
  }

  private constructor(size: number) {
    this.size = size;
    this.#wholePen = Math.round(size / 8.5);
    this.#pen = Math.max(size / 8.5, this.#wholePen - 0.2, 1.1);
    this.#span = 2 * Math.max(2, Math.round(size / 4));
    this.advance = this.#span + this.#wholePen + Math.round(size / 5.5);
    this.height = this.#snap(0, DESCENDER)[1] + this.#wholePen / 2;
    this.lineHeight = Math.round(size * 1.62);
  }

  widthOf(text: string): number {
    return [...text].length * this.advance;
  }

  /** How much ink each pixel of a character's box has, from 0 to 255, top row first. */
  coverageOf(character: string): Uint8Array {
    const paths = GLYPHS[character] ?? MISSING_GLYPH;
    if (!this.#coverage.has(paths)) this.#coverage.set(paths, this.#rasterize(paths));
    return this.#coverage.get(paths)!;
  }

  #snap(x: number, y: number): Pixel {
    const bearing = this.advance - this.#span - this.#wholePen >> 1;
    return [
      bearing + Math.round(x * this.#span / GRID) + this.#wholePen / 2,
      Math.round(y * (this.size - this.#wholePen) / GRID) + this.#wholePen / 2,
    ];
  }

  /** A stroke as straight pieces. */
  #flatten(stroke: string): Pixel[] {
    const corners = Array.from(stroke.matchAll(/(~?)(\w)(\w)/g), ([, round, x, y]) => ({
      point: this.#snap(parseInt(x, 16), parseInt(y, 16)),
      isRound: round !== "",
    }));
    return corners.flatMap(({ point, isRound }, index) => {
      if (!isRound) return [point];
      const [from, to] = [corners[index - 1], corners[index + 1]].map((other) => {
        const length = Math.hypot(other.point[0] - point[0], other.point[1] - point[1]);
        const share = Math.min(other.isRound ? 0.5 : 1, 0.6 * this.#span / length);
        return between(point, other.point, share);
      });
      return Array.from({ length: CURVE_STEPS + 1 }, (_, step) => {
        const share = step / CURVE_STEPS;
        return between(between(from, point, share), between(point, to, share), share);
      });
    });
  }

  #rasterize(paths: string): Uint8Array {
    const coverage = new Uint8Array(this.advance * this.height);
    for (const points of paths.split(" ").map((stroke) => this.#flatten(stroke))) {
      // A dot of the pen's own width would be lost beside the letters.
      const reach = this.#pen * (points.length === 1 ? 0.7 : 0.5) + 0.5;
      points.forEach(([x1, y1], index) => {
        const [x0, y0] = points[Math.max(0, index - 1)];
        for (let y = 0, at = 0; y < this.height; y++) {
          for (let x = 0; x < this.advance; x++, at++) {
            const ink = reach - distanceToSegment(x + 0.5, y + 0.5, x0, y0, x1, y1);
            coverage[at] = Math.max(coverage[at], 255 * Math.min(1, ink));
          }
        }
      });
    }
    return coverage;
  }
}
