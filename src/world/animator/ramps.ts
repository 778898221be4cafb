import type { Ramp } from "../../records/hooks.ts";
import type { Floats } from "../../animation/poses.ts";
import { STEPS_PER_SECOND } from "../../animation/steps.ts";

/** A ramp shorter than this, in seconds, is at its end at once. */
const INSTANT = 0.0002;

const [START, END, SINCE, STEPS, SIZE] = [0, 1, 2, 3, 4];

/** Values that go linearly from one number to another and then stay. Each is 0 at first. */
export class Ramps {
  readonly #values: Float64Array;

  constructor(count: number) {
    this.#values = new Float64Array(count * SIZE);
  }

  clear(): void {
    this.#values.fill(0);
  }

  begin(index: number, { start, end, time }: Ramp, step: number): void {
    const values = this.#values, at = index * SIZE;
    values[at + START] = start;
    values[at + END] = end;
    values[at + SINCE] = step;
    values[at + STEPS] = time < INSTANT ? 0 : time * STEPS_PER_SECOND;
  }

  write(index: number, step: number, out: Floats, to: number): void {
    const values = this.#values, at = index * SIZE;
    const elapsed = step - values[at + SINCE];
    const share = elapsed < values[at + STEPS] ? elapsed / values[at + STEPS] : 1;
    out[to] = values[at + START] * (1 - share) + values[at + END] * share;
  }
}
