import { mixBits } from "../../base/mix_bits.ts";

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
    const deck = [...items];
    for (let at = deck.length - 1; at > 0; at--) {
      const other = Math.floor(this.range(0, at + 1));
      [deck[at], deck[other]] = [deck[other], deck[at]];
    }
    return deck;
  }

  pick<T>(items: readonly T[]): T {
    return items[Math.floor(this.range(0, items.length))];
  }
}
