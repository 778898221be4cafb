import type { Behaviour } from "../../animation/behaviour.ts";
import { LOOP_STEPS, stepAt } from "../../animation/steps.ts";
import { LOOK_FLOATS, POSE_FLOATS } from "../../kernels/layout.ts";
import type { Particles } from "../drawable.ts";
import { Emitters } from "./emitters.ts";
import { HookRunner } from "./hook_runner.ts";
import { type AnimatorPlacement, PartPoses, type Parts } from "./part_poses.ts";
import { PartSurfaces } from "./part_surfaces.ts";

/**
 * The state of one entity's animation, scripts and particles. While it stays put, its state depends on the seed and the
 * time alone, however the calls to `advanceTo` were spaced, and it may go back as well as forward.
 * Its arrays are reused.
 */
export class Animator {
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
  /** It is read anew at each advance. */
  placement: AnimatorPlacement;
  readonly #parts: PartPoses;
  readonly #looks: PartSurfaces;
  readonly #emitters: Emitters;
  readonly #hookRunner: HookRunner;
  readonly #scale = new Float64Array(1);
  #step = -1;

  /** Starts at time 0. */
  constructor(behaviour: Behaviour, model: Parts, placement: AnimatorPlacement, seed: number) {
    const partCount = model.parts.length;
    this.behaviour = behaviour;
    this.poses = new Float32Array(partCount * POSE_FLOATS);
    this.looks = new Float32Array(partCount * LOOK_FLOATS);
    this.placement = placement;
    this.#parts = new PartPoses(behaviour, model);
    this.#looks = new PartSurfaces(partCount);
    this.#emitters = new Emitters(this.#parts);
    this.emitters = this.#emitters.live;
    this.#hookRunner = new HookRunner(behaviour, seed, this.#parts, this.#looks, this.#emitters);
    this.#hookRunner.reset();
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
    const parts = this.#parts, hookRunner = this.#hookRunner, { settled } = this.behaviour;
    const step = (now < settled ? now : settled + (now - settled) % LOOP_STEPS) | 0;
    const hasMoved = parts.place(this.placement);
    const isSameLoop = now - step === parts.skipped;
    if (isSameLoop && step === this.#step && !hasMoved) return false;
    if (!isSameLoop || step < this.#step) {
      parts.skipped = now - step;
      hookRunner.reset();
    }
    this.#step = step;
    hookRunner.runTo(step);
    this.hidden = hookRunner.hidden;
    this.lightsOn = hookRunner.lightsOn;
    parts.writeScale(step, this.#scale, 0);
    parts.writePoses(step, this.poses);
    this.#looks.write(step, now, this.looks);
    this.#emitters.show(step);
    return true;
  }
}
