import { LOOK_FLOATS, POSE_FLOATS } from "../../kernels/motion_layout.ts";
import type { Model } from "../../mesh/model.ts";
import type { Particles } from "../entity.ts";
import type { Behaviour } from "./behaviour.ts";
import { type ActorPlacement, Body } from "./body.ts";
import { Director } from "./director.ts";
import { Emitters } from "./emitters.ts";
import { Looks } from "./looks.ts";
import { LOOP_STEPS, stepAt } from "./steps.ts";

/**
 * One object as it changes over time. While it stays put, its state depends on the seed and the
 * time alone, however the calls to `advanceTo` were spaced, and it may go back as well as forward.
 * Its arrays are reused.
 */
export class Actor {
  readonly behaviour: Behaviour;
  /** For each part x, y, z, qw, qx, qy, qz, relative to the placement's frame, before `scale`. */
  readonly poses: Float32Array;
  /** For each part: translucency, luminosity, u offset, v offset. All are 0 until a hook sets them. */
  readonly looks: Float32Array;
  /** The emitters that live. */
  readonly emitters: readonly Particles[];
  /** Whether the parts are hidden. Particles show either way. */
  hidden = false;
  /** Whether the Setup's lights shine. */
  lightsOn = true;
  readonly #placement: ActorPlacement;
  readonly #body: Body;
  readonly #looks: Looks;
  readonly #emitters: Emitters;
  readonly #director: Director;
  readonly #scale = new Float64Array(1);
  #step = -1;

  /** Starts at time 0. `placement` is read anew at each advance. */
  constructor(behaviour: Behaviour, model: Model, placement: ActorPlacement, seed: number) {
    const partCount = model.parts.length;
    this.behaviour = behaviour;
    this.poses = new Float32Array(partCount * POSE_FLOATS);
    this.looks = new Float32Array(partCount * LOOK_FLOATS);
    this.#placement = placement;
    this.#body = new Body(behaviour, model);
    this.#looks = new Looks(partCount);
    this.#emitters = new Emitters(this.#body);
    this.emitters = this.#emitters.live;
    this.#director = new Director(behaviour, seed, this.#body, this.#looks, this.#emitters);
    this.#director.reset();
    this.advanceTo(0);
  }

  /** The object's whole scale: the placement's, until a hook sets another. */
  get scale(): number {
    return this.#scale[0];
  }

  /**
   * Goes to a time, in seconds since the behaviour began. Returns false if there was nothing to do,
   * as it is in the same step and place as before.
   */
  advanceTo(seconds: number): boolean {
    const now = seconds > 0 && seconds < Infinity ? stepAt(seconds) : 0;
    const body = this.#body, director = this.#director, { settled } = this.behaviour;
    const step = (now < settled ? now : settled + (now - settled) % LOOP_STEPS) | 0;
    const hasMoved = body.place(this.#placement);
    const isSameLoop = now - step === body.skipped;
    if (isSameLoop && step === this.#step && !hasMoved) return false;
    if (!isSameLoop || step < this.#step) {
      body.skipped = now - step;
      director.reset();
    }
    this.#step = step;
    director.runTo(step);
    this.hidden = director.hidden;
    this.lightsOn = director.lightsOn;
    body.writeScale(step, this.#scale, 0);
    body.writePoses(step, this.poses);
    this.#looks.write(step, now, this.looks);
    this.#emitters.show(step);
    return true;
  }
}
