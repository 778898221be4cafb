import { clamp } from "../../base/math.ts";
import { LOOK_FLOATS } from "../../kernels/layout.ts";
import type { Ramp } from "../../records/hooks.ts";
import { Ramps } from "./ramps.ts";
import { STEPS_PER_SECOND } from "../../animation/steps.ts";

/** Where these lie in a part's look. */
export const TRANSLUCENCY = 0;
export const LUMINOSITY = 1;
const UV = 2;

/** A hook that names no part is for all of them. */
type ForParts = { hookType: number; partIndex?: number };

/** What hooks have done to the surfaces of each part. */
export class PartSurfaces {
  readonly #partCount: number;
  readonly #ramps: Ramps;
  readonly #speeds: Float64Array;
  #isTouched = false;

  constructor(partCount: number) {
    this.#partCount = partCount;
    this.#ramps = new Ramps(2 * partCount);
    this.#speeds = new Float64Array(2 * partCount);
  }

  reset(): void {
    this.#ramps.clear();
    this.#speeds.fill(0);
  }

  ramp(channel: number, hook: ForParts & Ramp, step: number): void {
    for (let part = hook.partIndex ?? 0; part < this.#endOf(hook); part++) {
      this.#ramps.begin(2 * part + channel, hook, step);
    }
    this.#isTouched = true;
  }

  scroll(hook: ForParts & { uSpeed: number; vSpeed: number }): void {
    for (let part = hook.partIndex ?? 0; part < this.#endOf(hook); part++) {
      this.#speeds[2 * part] = hook.uSpeed;
      this.#speeds[2 * part + 1] = hook.vSpeed;
    }
    this.#isTouched = true;
  }

  /** Textures scroll by the true step, so that objects of one kind keep in phase. */
  write(step: number, trueStep: number, out: Float32Array): void {
    if (!this.#isTouched) return;
    for (let part = 0; part < this.#partCount; part++) {
      for (let i = 0; i < 2; i++) {
        const at = part * LOOK_FLOATS + i;
        this.#ramps.write(2 * part + i, step, out, at);
        out[at] = clamp(out[at], 0, 1);
        const travel = this.#speeds[2 * part + i] * trueStep / STEPS_PER_SECOND;
        out[at + UV] = travel - Math.floor(travel);
      }
    }
  }

  #endOf({ partIndex }: ForParts): number {
    return partIndex === undefined ? this.#partCount : Math.min(this.#partCount, partIndex + 1);
  }
}
