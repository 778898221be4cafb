import { mixBits } from "../../base/mix_bits.ts";

/** Keys keep to 30 bits, which V8 passes between functions without allocating. */
export function keyOf(a: number, b: number): number {
  return mixBits(a, b) >>> 2;
}

/** Fills `out` with numbers from 0 up to 1 that depend on the key alone. */
export function fillRandom(key: number, out: Float64Array): void {
  for (let i = 0; i < out.length; i++) out[i] = keyOf(key, i) / 2 ** 30;
}
