import type { Behaviour } from "../../animation/behaviour.ts";
import {
  copy,
  type Floats,
  fromRotationVector,
  packPoses,
  rotate,
  ROTATION,
  turn,
} from "../../animation/poses.ts";
import { framesPassed, trackAt } from "../../animation/tracks.ts";
import { POSE_FLOATS } from "../../kernels/layout.ts";
import { writePose } from "../../kernels/pose.ts";
import type { Ramp } from "../../records/hooks.ts";
import type { Frame, Vec3 } from "../../space/frame.ts";
import { Ramps } from "./ramps.ts";

/** Where an object stands, relative to its landblock, and how large it is. */
export interface AnimatorPlacement {
  frame: Frame;
  scale: number;
}

/** The parts of a model, at rest. */
export interface Parts {
  readonly parts: readonly { readonly frame: Frame }[];
}

const SCALE = POSE_FLOATS;

const placed = new Float64Array(POSE_FLOATS + 1);
const spin = new Float64Array(4);
const spinSince = new Float64Array(4);
const turned = new Float64Array(4);
const scale = new Float64Array(1);
const scaling: Ramp = { start: 0.5, end: 0.5, time: 0.5 };

/**
 * Where an object's parts are at a step. Effects loop, so their step leaves out whole loops. The
 * animation and the spin add those back, and so never jump.
 */
export class PartPoses {
  /** The steps that the effects have left out, right after the behaviour's prelude. */
  skipped = 0;
  readonly #behaviour: Behaviour;
  readonly #rest: Float32Array;
  readonly #place = new Float64Array(POSE_FLOATS + 1);
  readonly #scale = new Ramps(1);
  #isScaled = false;
  /** Radians a step about the world's axes, and the true step from which that holds. */
  readonly #omega = new Float64Array(4);
  readonly #earlierSpin = Float64Array.of(1, 0, 0, 0);
  #spins = false;

  constructor(behaviour: Behaviour, model: Parts) {
    this.#behaviour = behaviour;
    this.#rest = packPoses(model.parts.map(({ frame }) => frame));
  }

  reset(): void {
    this.#isScaled = this.#spins = false;
    this.#omega.fill(0);
    this.#earlierSpin.fill(0)[0] = 1;
  }

  /** Takes a copy of the placement, and tells whether it has changed. */
  place(placement: AnimatorPlacement): boolean {
    writePose(placement.frame, placed, 0);
    placed[SCALE] = placement.scale;
    let changed = false;
    for (let i = 0; i < placed.length; i++) changed ||= placed[i] !== this.#place[i];
    if (changed) this.#place.set(placed);
    return changed;
  }

  trueStep(step: number): number {
    return step > this.#behaviour.prelude ? step + this.skipped : step;
  }

  scaleTo(hook: Omit<Ramp, "start">, step: number): void {
    this.writeScale(step, scale, 0);
    scaling.start = scale[0];
    scaling.end = hook.end;
    scaling.time = hook.time;
    this.#scale.begin(0, scaling, step);
    this.#isScaled = true;
  }

  spinAt(axis: Vec3, step: number): void {
    const omega = this.#omega;
    // Animations set the same spin on every pass.
    if (axis.x === omega[0] && axis.y === omega[1] && axis.z === omega[2]) return;
    this.#findSpin(step);
    this.#earlierSpin.set(spin);
    omega[0] = axis.x;
    omega[1] = axis.y;
    omega[2] = axis.z;
    omega[3] = this.trueStep(step);
    this.#spins = true;
  }

  writeScale(step: number, out: Floats, at: number): void {
    if (this.#isScaled) this.#scale.write(0, step, out, at);
    else out[at] = this.#place[SCALE];
  }

  /** Every part's pose, relative to the placement and before any scale. */
  writePoses(step: number, out: Float32Array): void {
    out.set(this.#rest);
    this.#animate(step, 0, out.length / POSE_FLOATS, out);
    if (!this.#spins) return;
    this.#findSpin(step);
    // The spin is about the world's axes, so its axis is taken into the object's.
    copy(this.#place, ROTATION, turned, 0, 4);
    turned[0] = -turned[0];
    rotate(turned, 0, spin, 1);
    for (let at = 0; at < out.length; at += POSE_FLOATS) {
      rotate(spin, 0, out, at);
      turn(spin, 0, out, at + ROTATION);
    }
  }

  /** The pose of a part in the landblock, or that of the object if it has no such part. */
  writeWorldPose(part: number, step: number, out: Float64Array): void {
    if (part * POSE_FLOATS < this.#rest.length) {
      copy(this.#rest, part * POSE_FLOATS, out, 0, POSE_FLOATS);
      this.#animate(step, part, part + 1, out);
    } else out.fill(0)[ROTATION] = 1;
    copy(this.#place, ROTATION, turned, 0, 4);
    if (this.#spins) {
      this.#findSpin(step);
      turn(spin, 0, turned, 0);
    }
    rotate(turned, 0, out, 0);
    turn(turned, 0, out, ROTATION);
    this.writeScale(step, scale, 0);
    for (let i = 0; i < 3; i++) out[i] = this.#place[i] + scale[0] * out[i];
  }

  #animate(step: number, firstPart: number, endPart: number, out: Floats): void {
    const { tracks } = this.#behaviour;
    if (tracks.length === 0) return;
    const now = this.trueStep(step);
    const track = tracks[trackAt(tracks, now)];
    const frame = framesPassed(track, now) % track.frameCount | 0;
    const count = Math.min(endPart, track.partCount) - firstPart;
    copy(
      track.poses,
      (frame * track.partCount + firstPart) * POSE_FLOATS,
      out,
      0,
      count * POSE_FLOATS,
    );
  }

  #findSpin(step: number): void {
    const steps = this.trueStep(step) - this.#omega[3];
    for (let i = 0; i < 3; i++) spinSince[i + 1] = this.#omega[i] * steps;
    fromRotationVector(spinSince);
    spin.set(this.#earlierSpin);
    turn(spinSince, 0, spin, 0);
  }
}
