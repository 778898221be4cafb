import { clamp } from "../base/math.ts";
import { distanceToSegment } from "../space/segment.ts";
import { blendPixel } from "./cpu_host.ts";
import type { Font } from "./font.ts";
import type { LiveImage } from "./host.ts";

/** How far a point is outside a polygon of x, y pairs. Inside, it is negative. */
function distanceToPolygon(points: ArrayLike<number>, x: number, y: number): number {
  let nearest = Infinity;
  let sign = 1;
  for (let to = 0, from = points.length - 2; to < points.length; from = to, to += 2) {
    const x0 = points[from], y0 = points[from + 1], x1 = points[to], y1 = points[to + 1];
    nearest = Math.min(nearest, distanceToSegment(x, y, x0, y0, x1, y1));
    if (y0 > y !== y1 > y && x < x0 + (x1 - x0) * (y - y0) / (y1 - y0)) sign = -sign;
  }
  return sign * nearest;
}

/** An image to paint on. Colours are `0xAARRGGBB`, and what falls outside is dropped. */
export class Canvas implements LiveImage {
  width = 0;
  height = 0;
  pixels: Uint8Array = new Uint8Array();
  version = 0;

  /** Starts a new picture of one colour, with corners rounded to `radius`. */
  reset(width: number, height: number, color = 0, radius = 0): this {
    if (this.pixels.length !== 4 * width * height) this.pixels = new Uint8Array(4 * width * height);
    this.width = width;
    this.height = height;
    this.version++;
    const red = color >> 16 & 255, blue = color & 255;
    new Int32Array(this.pixels.buffer).fill(color & 0xFF00FF00 | blue << 16 | red);
    for (let y = 0; y < radius; y++) {
      for (let x = 0; x < radius; x++) {
        const inside = radius + 0.5 - Math.sqrt((radius - x - 0.5) ** 2 + (radius - y - 0.5) ** 2);
        const alpha = (color >>> 24) * clamp(inside, 0, 1);
        for (const row of [y, height - 1 - y]) {
          this.pixels[4 * (row * width + x) + 3] = alpha;
          this.pixels[4 * (row * width + width - 1 - x) + 3] = alpha;
        }
      }
    }
    return this;
  }

  /** Lays `color` over one pixel, of which it covers a share. */
  plot(x: number, y: number, color: number, coverage = 1): void {
    if (!(coverage > 0) || x < 0 || y < 0 || x >= this.width || y >= this.height) return;
    const alpha = Math.round((color >>> 24) * Math.min(1, coverage));
    blendPixel(this.pixels, 4 * (y * this.width + x), color & 0xFFFFFF, alpha);
  }

  rectangle(left: number, top: number, width: number, height: number, color: number): void {
    for (let y = top; y < top + height; y++) {
      for (let x = left; x < left + width; x++) this.plot(x, y, color);
    }
  }

  /** Fills a polygon of x, y pairs, with an outline of `thickness` that straddles its edge. */
  polygon(points: readonly number[], fill: number, outline: number, thickness: number): void {
    const half = thickness / 2;
    const range = (axis: number, size: number): number[] => {
      const values = points.filter((_, index) => index % 2 === axis);
      const [least, most] = [Math.min(...values) - half, Math.max(...values) + half];
      return [Math.max(0, Math.floor(least)), Math.min(size, Math.ceil(most))];
    };
    const [left, right] = range(0, this.width);
    const [top, bottom] = range(1, this.height);
    for (let y = top; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        const distance = distanceToPolygon(points, x + 0.5, y + 0.5);
        this.plot(x, y, fill, 0.5 - distance);
        this.plot(x, y, outline, half + 0.5 - Math.abs(distance));
      }
    }
  }

  /** Writes one line, with the top of its capitals at `top`. */
  text(font: Font, text: string, left: number, top: number, color: number): void {
    const { advance, height } = font;
    for (const character of text) {
      const coverage = font.coverageOf(character);
      for (let y = 0, at = 0; y < height; y++) {
        for (let x = 0; x < advance; x++, at++) {
          if (coverage[at] > 0) this.plot(left + x, top + y, color, coverage[at] / 255);
        }
      }
      left += advance;
    }
  }
}
