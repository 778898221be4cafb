import { swapRedAndBlue } from "../../texture/encode_image.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { ease, saturate } from "./curves.ts";
import { noiseTile } from "./noise.ts";
import type { Random } from "./random.ts";
import type { Rgb } from "./rgb.ts";

/** Selects two channels of a word, so that both are blended at once. */
const ALTERNATE = 0x00FF00FF;

/** An oval brush mark. `length` and `width` are radii; `angle` is clockwise from the u axis. */
export interface Brush {
  length: number;
  width?: number;
  angle?: number;
  opacity?: number;
  /** The share of the radius over which the edge fades. By default it is one pixel. */
  softness?: number;
}

/**
 * A square canvas whose side is a power of two. Positions run from 0 to 1, u rightwards and v
 * downwards. Paint that leaves one edge comes back at the other, so every picture tiles.
 */
export class Painter {
  readonly size: number;
  readonly random: Random;
  /** Each is 0xAARRGGBB. */
  readonly words: Int32Array<ArrayBuffer>;

  /** With an `opacity` of 0 it starts clear, and `ground` only tints the edges of what is painted. */
  constructor(size: number, random: Random, ground: Rgb, opacity = 1) {
    this.size = size;
    this.random = random;
    this.words = new Int32Array(size * size).fill(255 * opacity << 24 | ground);
  }

  get image(): RgbaImage {
    const pixels = new Uint8Array(this.words.map(swapRedAndBlue).buffer);
    return { width: this.size, height: this.size, pixels };
  }

  /** Covers the canvas with a colour whose opacity varies. */
  glaze(color: Rgb, opacityAt: (u: number, v: number) => number): this {
    const { size } = this;
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        this.#cover(x, y, color, saturate(opacityAt((x + 0.5) / size, (y + 0.5) / size)));
      }
    }
    return this;
  }

  /** Cloudy patches, about `across` by `down` of them. */
  wash(color: Rgb, opacity: number, across: number, down = across): this {
    const { size } = this, noise = noiseTile(this.random, size, across, down);
    for (let y = 0; y < size; y++) {
      for (let x = 0; x < size; x++) {
        this.#cover(x, y, color, opacity * ease(-0.2, 0.7, noise[y * size + x]));
      }
    }
    return this;
  }

  dab(u: number, v: number, color: Rgb, brush: Brush): this {
    const { size } = this, { angle = 0, opacity = 1, softness } = brush;
    const length = brush.length * size, width = (brush.width ?? brush.length) * size;
    const cos = Math.cos(angle), sin = Math.sin(angle);
    const hardness = softness ? 0.5 / softness : Math.min(length, width) / 2;
    const bleed = softness ? 0 : 0.5;
    const reachX = Math.abs(cos) * length + Math.abs(sin) * width + 1;
    const reachY = Math.abs(sin) * length + Math.abs(cos) * width + 1;
    const middleX = u * size - 0.5, middleY = v * size - 0.5;
    for (let y = Math.ceil(middleY - reachY); y <= middleY + reachY; y++) {
      for (let x = Math.ceil(middleX - reachX); x <= middleX + reachX; x++) {
        const a = ((x - middleX) * cos + (y - middleY) * sin) / length;
        const b = ((y - middleY) * cos - (x - middleX) * sin) / width;
        this.#cover(x, y, color, opacity * saturate((1 - a * a - b * b) * hardness + bleed));
      }
    }
    return this;
  }

  /** Calls `paint` at `count` random places. */
  scatter(count: number, paint: (u: number, v: number) => void): this {
    for (let i = 0; i < count; i++) paint(this.random.range(), this.random.range());
    return this;
  }

  /** Dabs all over, in any of `colors`, varying in size and by up to `sway` in angle. */
  stipple(count: number, colors: readonly Rgb[], brush: Brush, sway = 0.4): this {
    const { random } = this, { length, width = length, angle = 0, opacity } = brush;
    return this.scatter(count, (u, v) => {
      const scale = random.range(0.6, 1.3);
      this.dab(u, v, random.pick(colors), {
        length: length * scale,
        width: width * scale,
        angle: angle + random.spread(sway),
        opacity,
      });
    });
  }

  /** A rectangle, with its corners rounded by `round`. */
  block(u: number, v: number, width: number, height: number, color: Rgb, round = 0): this {
    const { size } = this;
    for (let y = Math.floor(v * size); y < (v + height) * size; y++) {
      const dy = Math.max(0, Math.abs((y + 0.5) / size - v - height / 2) - height / 2 + round);
      for (let x = Math.floor(u * size); x < (u + width) * size; x++) {
        const dx = Math.max(0, Math.abs((x + 0.5) / size - u - width / 2) - width / 2 + round);
        this.#cover(x, y, color, saturate((round - Math.sqrt(dx * dx + dy * dy)) * size + 1));
      }
    }
    return this;
  }

  /** A straight line. */
  line(u0: number, v0: number, u1: number, v1: number, width: number, color: Rgb): this {
    const steps = Math.ceil(Math.hypot(u1 - u0, v1 - v0) / width * 4);
    for (let step = 0; step <= steps; step++) {
      const t = step / steps;
      this.dab(u0 + (u1 - u0) * t, v0 + (v1 - v0) * t, color, { length: width / 2 });
    }
    return this;
  }

  #cover(x: number, y: number, color: Rgb, opacity: number): void {
    const share = 256 * opacity | 0, kept = 256 - share;
    if (share === 0) return;
    const last = this.size - 1, at = (y & last) * this.size + (x & last), under = this.words[at];
    const mix = (old: number, paint: number): number =>
      Math.imul(old & ALTERNATE, kept) + Math.imul(paint & ALTERNATE, share) + 0x800080 &
      ~ALTERNATE;
    this.words[at] = mix(under, color) >>> 8 | mix(under >> 8, color >> 8 | 0xFF0000);
  }
}
