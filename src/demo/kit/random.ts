/** Mixes two 32-bit words into one whose bits all depend on both. */
export function mixBits(a: number, b: number): number {
  let word = Math.imul(a ^ a >>> 15, 0x2C1B3C6D) + Math.imul(b, 0x9E3779B1) | 0;
  word = Math.imul(word ^ word >>> 16, 0x7FEB352D);
  word = Math.imul(word ^ word >>> 15, 0x846CA68B);
  return (word ^ word >>> 16) >>> 0;
}

/** A repeatable stream of chance. */
export class Random {
  readonly seed: number;
  #draws = 0;

  constructor(seed: number) {
    this.seed = seed;
  }

  /** A stream of its own, so that more draws for one thing never reshuffle another. */
  fork(name: string): Random {
    return new Random(
      [...name].reduce((seed, char) => mixBits(seed, char.charCodeAt(0)), this.seed),
    );
  }

  range(low = 0, high = 1): number {
    return low + (high - low) * mixBits(this.seed, ++this.#draws) / 2 ** 32;
  }

  /** From `-reach` to `reach`. */
  spread(reach: number): number {
    return this.range(-reach, reach);
  }

  chance(probability: number): boolean {
    return this.range() < probability;
  }

  shuffled<T>(items: readonly T[]): T[] {
    const left = [...items];
    return items.flatMap(() => left.splice(this.range(0, left.length), 1));
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.range(0, items.length))];
  }
}
