/**
 * One particle: what is drawn by lot at its birth, and where that puts it at an age.
 *
 * @module
 */
import { MAX_SCALE, MIN_SCALE } from "../../animation/extent.ts";
import {
  copy,
  fromRotationVector,
  normalize,
  rotate,
  ROTATION,
  turn,
} from "../../animation/poses.ts";
import { STEPS_PER_SECOND, stepsFor } from "../../animation/steps.ts";
import { clamp } from "../../base/math.ts";
import { POSE_FLOATS } from "../../kernels/layout.ts";
import { type ParticleEmitter, ParticleType } from "../../records/effects.ts";
import type { Vec3 } from "../../space/frame.ts";
import { roll } from "./random.ts";

// A particle's traits start with the pose of its emitter at birth.
const OFFSET = POSE_FLOATS;
const A = OFFSET + 3;
const B = A + 3;
const C = B + 3;
const SCALES = C + 3;
const TRANSLUCENCIES = SCALES + 2;
const LIFE = TRANSLUCENCIES + 2;
export const TRAITS_SIZE = LIFE + 1;

/** By particle type, how many of A, B and C are in the emitter's axes. */
const LOCAL_VECTORS = [0, 0, 1, 1, 1, 1, 0, 0, 2, 3, 0, 0, 0];

/** A lot for each trait, at the trait's index less OFFSET. Those of A, B and C have some to spare. */
const lots = new Float64Array(TRAITS_SIZE - OFFSET);
const [DISTANCE_LOT, AZIMUTH_LOT, ELEVATION_LOT] = [A + 1 - OFFSET, C + 1 - OFFSET, C + 2 - OFFSET];
const life = new Float64Array(1);
const axis = new Float64Array(3);
const spin = new Float64Array(4);

function drawLife(info: ParticleEmitter, key: number): void {
  roll(key ^ 1, life);
  life[0] = Math.max(0, info.lifespan + (2 * life[0] - 1) * info.lifespanRand);
}

/** The steps for which the particle with this key lives. */
export function lifeInSteps(info: ParticleEmitter, key: number): number {
  drawLife(info, key);
  return stepsFor(life[0]);
}

function put({ x, y, z }: Vec3, out: Float64Array, at: number): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}

/** A particle's traits are drawn here, and then copied to their place. */
const born = new Float64Array(TRAITS_SIZE);

function drawOffset(info: ParticleEmitter, hookOffset: Vec3): void {
  put(info.offsetDir, axis, 0);
  let along = 0;
  for (let i = 0; i < 3; i++) along += axis[i] * (born[OFFSET + i] = 2 * lots[i] - 1);
  for (let i = 0; i < 3; i++) born[OFFSET + i] -= along * axis[i];
  normalize(born, OFFSET);
  const distance = info.minOffset + lots[DISTANCE_LOT] * (info.maxOffset - info.minOffset);
  put(hookOffset, axis, 0);
  for (let i = 0; i < 3; i++) born[OFFSET + i] = axis[i] + born[OFFSET + i] * distance;
  rotate(born, ROTATION, born, OFFSET);
}

function drawVectors(info: ParticleEmitter): void {
  put(info.a, born, A);
  put(info.b, born, B);
  put(info.c, born, C);
  for (let i = 0; i < 3; i++) {
    born[A + i] *= info.minA + lots[A - OFFSET] * (info.maxA - info.minA);
    born[B + i] *= info.minB + lots[B - OFFSET] * (info.maxB - info.minB);
    born[C + i] *= info.minC + lots[C - OFFSET] * (info.maxC - info.minC);
  }
  for (let i = 0; i < LOCAL_VECTORS[info.particleType]; i++) {
    rotate(born, ROTATION, born, A + 3 * i);
  }
  if (info.particleType === ParticleType.Explode) {
    const azimuth = (2 * lots[AZIMUTH_LOT] - 1) * Math.PI;
    const elevation = (2 * lots[ELEVATION_LOT] - 1) * Math.PI;
    born[C] *= Math.cos(azimuth) * Math.cos(elevation);
    born[C + 1] *= Math.sin(azimuth) * Math.cos(elevation);
    born[C + 2] *= Math.sin(elevation);
    normalize(born, C);
  } else if (info.particleType === ParticleType.Implode) {
    for (let i = 0; i < 3; i++) born[C + i] = born[OFFSET + i] *= born[C + i];
  }
}

function drawLooks(info: ParticleEmitter): void {
  for (let i = 0; i < 2; i++) {
    const scale = (i === 0 ? info.startScale : info.finalScale) +
      (2 * lots[SCALES + i - OFFSET] - 1) * info.scaleRand;
    const translucency = (i === 0 ? info.startTrans : info.finalTrans) +
      (2 * lots[TRANSLUCENCIES + i - OFFSET] - 1) * info.transRand;
    born[SCALES + i] = clamp(scale, MIN_SCALE, MAX_SCALE);
    born[TRANSLUCENCIES + i] = clamp(translucency, 0, 1);
  }
}

/** Writes the traits of the particle with this key, born to an emitter in this pose. */
export function drawTraits(
  info: ParticleEmitter,
  hookOffset: Vec3,
  key: number,
  pose: Float64Array,
  traits: Float32Array,
  at: number,
): void {
  roll(key, lots);
  born.set(pose);
  drawOffset(info, hookOffset);
  drawVectors(info);
  drawLooks(info);
  drawLife(info, key);
  born[LIFE] = life[0];
  traits.set(born, at);
}

/** Writes how a particle shows at an age in steps. `livePose` is its emitter's, if it follows that. */
export function showParticle(
  type: number,
  traits: Float32Array,
  at: number,
  age: number,
  livePose: Float64Array | undefined,
  out: Float32Array,
  to: number,
): void {
  const t = age / STEPS_PER_SECOND;
  for (let i = 0; i < 3; i++) {
    const a = traits[at + A + i], b = traits[at + B + i], c = traits[at + C + i];
    let travel = 0;
    if (type === ParticleType.LocalVelocity || type === ParticleType.GlobalVelocity) travel = a * t;
    else if (type === ParticleType.Swarm) {
      travel = a * t + c * (i === 1 ? Math.sin(b * t) : Math.cos(b * t));
    } else if (type === ParticleType.Explode) {
      travel = (c * traits[at + A] + b * t + (i === 2 ? a : 0)) * t;
    } else if (type === ParticleType.Implode) travel = c * Math.cos(traits[at + A] * t) + b * t * t;
    else if (type !== ParticleType.Still) travel = a * t + b * t * t / 2;
    out[to + i] = (livePose ? livePose[i] : traits[at + i]) + traits[at + OFFSET + i] + travel;
  }
  if (
    type === ParticleType.ParabolicLVGAGR || type === ParticleType.ParabolicLVLALR ||
    type === ParticleType.ParabolicGVGAGR
  ) {
    copy(livePose ?? traits, (livePose ? 0 : at) + ROTATION, out, to + ROTATION, 4);
    for (let i = 0; i < 3; i++) spin[i + 1] = traits[at + C + i] * t;
    // It turns about its own axes, even where C has been turned once already.
    rotate(out, to + ROTATION, spin, 1);
    fromRotationVector(spin);
    turn(spin, 0, out, to + ROTATION);
  } else {
    for (let i = 0; i < 4; i++) out[to + ROTATION + i] = i === 0 ? 1 : 0;
  }
  const share = t / traits[at + LIFE];
  for (let i = 0; i < 2; i++) {
    const ends = at + SCALES + 2 * i;
    out[to + POSE_FLOATS + i] = traits[ends] + share * (traits[ends + 1] - traits[ends]);
  }
}
