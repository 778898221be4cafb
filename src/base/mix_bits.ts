/** Mixes two 32-bit words into one whose bits all depend on both. */
export function mixBits(a: number, b: number): number {
  let word = Math.imul(a ^ a >>> 15, 0x2C1B3C6D) + Math.imul(b, 0x9E3779B1) | 0;
  word = Math.imul(word ^ word >>> 16, 0x7FEB352D);
  word = Math.imul(word ^ word >>> 15, 0x846CA68B);
  return (word ^ word >>> 16) >>> 0;
}
