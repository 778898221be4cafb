import { mixBits } from "../../base/mix_bits.ts";
import type { Quota } from "../../base/quota.ts";

/** Rolls that depend on a seed alone, so that a place always looks the same. */
export class Dice {
  readonly #seed: number;
  readonly #quota: Quota | undefined;
  #rolls = 0;

  constructor(seed: number, quota?: Quota) {
    this.#seed = seed;
    this.#quota = quota;
  }

  /** Dice of their own for one purpose, so that more rolls for it never change another. */
  fork(purpose: number): Dice {
    return new Dice(mixBits(~this.#seed, purpose), this.#quota);
  }

  /** From 0 up to 1. */
  roll(): number {
    return mixBits(this.#seed, ++this.#rolls) / 2 ** 32;
  }

  /** A whole number from 0 up to `count`. */
  below(count: number): number {
    return Math.floor(this.roll() * count);
  }

  pick<Item>(items: readonly Item[]): Item | undefined {
    return items[this.below(items.length)];
  }

  /** Counts rows that are about to be looked at. Small files can multiply them without end. */
  spend(rows: number): void {
    this.#quota?.spend(rows);
  }
}
