import { lerp } from "../../base/math.ts";
import { mixBits } from "../../base/mix_bits.ts";
import { ease } from "./curves.ts";
import type { Random } from "./random.ts";

/** A smooth field over the plane, mostly within -1 to 1. */
export type Noise = (x: number, y: number) => number;

/** Value noise whose largest features are `wavelength` across. */
export function noiseField({ seed }: Random, wavelength: number, octaves = 3): Noise {
  const lattice = (i: number, j: number): number => mixBits(seed + i | 0, j) / 2 ** 31 - 1;
  return (x, y) => {
    let sum = 0;
    x /= wavelength, y /= wavelength;
    for (let octave = 0, weight = 1; octave < octaves; octave++, weight /= 2) {
      // Each octave is turned and doubled, which hides the lattice's axes.
      const turned = 1.6 * x - 1.2 * y + 17.3;
      const i = Math.floor(x), j = Math.floor(y), s = ease(0, 1, x - i), t = ease(0, 1, y - j);
      const south = lerp(lattice(i, j), lattice(i + 1, j), s);
      sum += weight * lerp(south, lerp(lattice(i, j + 1), lattice(i + 1, j + 1), s), t);
      y = 1.2 * x + 1.6 * y + 5.7, x = turned;
    }
    return sum;
  };
}

/** A square of noise that joins up with itself, with features `across` by `down` to the side. */
export function noiseTile(
  random: Random,
  size: number,
  across: number,
  down = across,
): Float32Array {
  const tile = new Float32Array(size * size);
  for (const scale of [1, 2, 4]) {
    addOctave(
      tile,
      size,
      smoothRows(random, size, across * scale, down * scale),
      random.range(),
      1 / scale,
    );
  }
  return tile;
}

/** Eases from each of the `rows` to the next, all the way down the tile and round to its top. */
function addOctave(
  tile: Float32Array,
  size: number,
  rows: Float32Array,
  shift: number,
  weight: number,
): void {
  const count = rows.length / size | 0;
  for (let y = 0; y < size; y++) {
    const at = (y / size + shift) * count, row = at | 0, t = ease(0, 1, at - row);
    const above = row % count * size, below = (row + 1) % count * size;
    for (let x = 0; x < size; x++) {
      tile[y * size + x] += weight * lerp(rows[above + x], rows[below + x], t);
    }
  }
}

/** `count` looping curves of `size` samples, each through `knots` random values. */
function smoothRows(random: Random, size: number, knots: number, count: number): Float32Array {
  const rows = new Float32Array(count * size), values = new Float32Array(knots);
  for (let row = 0; row < count; row++) {
    for (let knot = 0; knot < knots; knot++) values[knot] = random.spread(1);
    const shift = random.range(0, knots);
    for (let x = 0; x < size; x++) {
      const at = x * knots / size + shift, knot = at | 0;
      const t = ease(0, 1, at - knot);
      rows[row * size + x] = lerp(values[knot % knots], values[(knot + 1) % knots], t);
    }
  }
  return rows;
}
