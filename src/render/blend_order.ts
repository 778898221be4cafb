// Blended batches are drawn far to near, and nearly each would need another texture array than the
// last. But their order matters only where they overlap on the screen. So each joins the earliest
// run of its own state that comes after all that it overlaps, and the picture stays the same.

import { TILES } from "../kernels/select.ts";

export const END = -1;

/** Puts picks, given far to near, in runs that each have one state. */
export class BlendOrder {
  runCount = 0;
  /** By run, its first pick; and by pick, the next of its run or {@link END}. */
  firsts: Int32Array = new Int32Array(0);
  nexts: Int32Array = new Int32Array(0);
  #lasts = new Int32Array(0);
  #states = new Int32Array(0);
  /** For each tile of the screen, the last run that draws there. */
  readonly #tiles = new Int32Array(TILES * TILES);

  start(pickCount: number): void {
    if (pickCount > this.firsts.length) {
      [this.firsts, this.nexts, this.#lasts, this.#states] = [0, 1, 2, 3]
        .map(() => new Int32Array(2 * pickCount));
    }
    this.runCount = 0;
    this.#tiles.fill(0);
  }

  /** `reach` is as the selector gives it. */
  add(pick: number, state: number, reach: number): void {
    const tiles = this.#tiles, states = this.#states;
    const right = reach & 255, left = TILES - 1 - (reach >> 8 & 255);
    const top = reach >> 16 & 255, bottom = TILES - 1 - (reach >>> 24);
    // Looking back no further keeps the work in step with the number of picks.
    let run = Math.max(0, this.runCount - 256);
    for (let row = TILES * bottom; row <= TILES * top; row += TILES) {
      for (let at = row + left; at <= row + right; at++) if (tiles[at] > run) run = tiles[at];
    }
    while (run < this.runCount && states[run] !== state) run++;
    if (run < this.runCount) this.nexts[this.#lasts[run]] = pick;
    else {
      this.firsts[this.runCount++] = pick;
      states[run] = state;
    }
    this.#lasts[run] = pick;
    this.nexts[pick] = END;
    for (let row = TILES * bottom; row <= TILES * top; row += TILES) {
      for (let at = row + left; at <= row + right; at++) tiles[at] = run;
    }
  }
}
