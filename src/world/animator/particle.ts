/**
 * One particle: the constants that it gets at random when it is born, and where they put it at an age.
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
import { fillRandom } from "./random.ts";

// A particle's constants start with the pose of its emitter at birth.
const OFFSET = POSE_FLOATS;
const A = OFFSET + 3;
const B = A + 3;
const C = B + 3;
const SCALES = C + 3;
const TRANSLUCENCIES = SCALES + 2;
const LIFE = TRANSLUCENCIES + 2;
export const CONSTANTS_SIZE = LIFE + 1;

/** By particle type, how many of A, B and C are in the emitter's axes. */
const LOCAL_VECTORS = [0, 0, 1, 1, 1, 1, 0, 0, 2, 3, 0, 0, 0];

/** A random number for each constant, at that one's index less OFFSET. Those of A, B and C have some to spare. */
const randoms = new Float64Array(CONSTANTS_SIZE - OFFSET);
const [DISTANCE_RANDOM, AZIMUTH_RANDOM, ELEVATION_RANDOM] = [
  A + 1 - OFFSET,
  C + 1 - OFFSET,
  C + 2 - OFFSET,
];
const life = new Float64Array(1);
const axis = new Float64Array(3);
const spin = new Float64Array(4);

function randomizeLife(info: ParticleEmitter, key: number): void {
  fillRandom(key ^ 1, life);
  life[0] = Math.max(0, info.lifespan + (2 * life[0] - 1) * info.lifespanRand);
}

/** The steps for which the particle with this key lives. */
export function lifeInSteps(info: ParticleEmitter, key: number): number {
  randomizeLife(info, key);
  return stepsFor(life[0]);
}

function put({ x, y, z }: Vec3, out: Float64Array, at: number): void {
  out[at] = x;
  out[at + 1] = y;
  out[at + 2] = z;
}

/** A particle's constants are worked out here, and then copied to their place. */
const born = new Float64Array(CONSTANTS_SIZE);

function randomizeOffset(info: ParticleEmitter, hookOffset: Vec3): void {
  put(info.offsetDir, axis, 0);
  let along = 0;
  for (let i = 0; i < 3; i++) along += axis[i] * (born[OFFSET + i] = 2 * randoms[i] - 1);
  for (let i = 0; i < 3; i++) born[OFFSET + i] -= along * axis[i];
  normalize(born, OFFSET);
  const distance = info.minOffset + randoms[DISTANCE_RANDOM] * (info.maxOffset - info.minOffset);
  put(hookOffset, axis, 0);
  for (let i = 0; i < 3; i++) born[OFFSET + i] = axis[i] + born[OFFSET + i] * distance;
  rotate(born, ROTATION, born, OFFSET);
}

function randomizeVectors(info: ParticleEmitter): void {
  put(info.a, born, A);
  put(info.b, born, B);
  put(info.c, born, C);
  for (let i = 0; i < 3; i++) {
    born[A + i] *= info.minA + randoms[A - OFFSET] * (info.maxA - info.minA);
    born[B + i] *= info.minB + randoms[B - OFFSET] * (info.maxB - info.minB);
    born[C + i] *= info.minC + randoms[C - OFFSET] * (info.maxC - info.minC);
  }
  for (let i = 0; i < LOCAL_VECTORS[info.particleType]; i++) {
    rotate(born, ROTATION, born, A + 3 * i);
  }
  if (info.particleType === ParticleType.Explode) {
    const azimuth = (2 * randoms[AZIMUTH_RANDOM] - 1) * Math.PI;
    const elevation = (2 * randoms[ELEVATION_RANDOM] - 1) * Math.PI;
    born[C] *= Math.cos(azimuth) * Math.cos(elevation);
    born[C + 1] *= Math.sin(azimuth) * Math.cos(elevation);
    born[C + 2] *= Math.sin(elevation);
    normalize(born, C);
  } else if (info.particleType === ParticleType.Implode) {
    for (let i = 0; i < 3; i++) born[C + i] = born[OFFSET + i] *= born[C + i];
  }
}

function randomizeLook(info: ParticleEmitter): void {
  for (let i = 0; i < 2; i++) {
    const scale = (i === 0 ? info.startScale : info.finalScale) +
      (2 * randoms[SCALES + i - OFFSET] - 1) * info.scaleRand;
    const translucency = (i === 0 ? info.startTrans : info.finalTrans) +
      (2 * randoms[TRANSLUCENCIES + i - OFFSET] - 1) * info.transRand;
    born[SCALES + i] = clamp(scale, MIN_SCALE, MAX_SCALE);
    born[TRANSLUCENCIES + i] = clamp(translucency, 0, 1);
  }
}

/** Writes the constants of the particle with this key, born to an emitter in this pose. */
export function randomizeParticle(
  info: ParticleEmitter,
  hookOffset: Vec3,
  key: number,
  pose: Float64Array,
  constants: Float32Array,
  at: number,
): void {
  fillRandom(key, randoms);
  born.set(pose);
  randomizeOffset(info, hookOffset);
  randomizeVectors(info);
  randomizeLook(info);
  randomizeLife(info, key);
  born[LIFE] = life[0];
  constants.set(born, at);
}

/** Writes how a particle shows at an age in steps. `livePose` is its emitter's, if it follows that. */
export function showParticle(
  type: number,
  constants: Float32Array,
  at: number,
  age: number,
  livePose: Float64Array | undefined,
  out: Float32Array,
  to: number,
): void {
  const t = age / STEPS_PER_SECOND;
  for (let i = 0; i < 3; i++) {
    const a = constants[at + A + i], b = constants[at + B + i], c = constants[at + C + i];
    let travel = 0;
    if (type === ParticleType.LocalVelocity || type === ParticleType.GlobalVelocity) travel = a * t;
    else if (type === ParticleType.Swarm) {
      travel = a * t + c * (i === 1 ? Math.sin(b * t) : Math.cos(b * t));
    } else if (type === ParticleType.Explode) {
      travel = (c * constants[at + A] + b * t + (i === 2 ? a : 0)) * t;
    } else if (type === ParticleType.Implode) {
      travel = c * Math.cos(constants[at + A] * t) + b * t * t;
    } else if (type !== ParticleType.Still) travel = a * t + b * t * t / 2;
    out[to + i] = (livePose ? livePose[i] : constants[at + i]) + constants[at + OFFSET + i] +
      travel;
  }
  if (
    type === ParticleType.ParabolicLVGAGR || type === ParticleType.ParabolicLVLALR ||
    type === ParticleType.ParabolicGVGAGR
  ) {
    copy(livePose ?? constants, (livePose ? 0 : at) + ROTATION, out, to + ROTATION, 4);
    for (let i = 0; i < 3; i++) spin[i + 1] = constants[at + C + i] * t;
    // It turns about its own axes, even where C has been turned once already.
    rotate(out, to + ROTATION, spin, 1);
    fromRotationVector(spin);
    turn(spin, 0, out, to + ROTATION);
  } else {
    for (let i = 0; i < 4; i++) out[to + ROTATION + i] = i === 0 ? 1 : 0;
  }
  const share = t / constants[at + LIFE];
  for (let i = 0; i < 2; i++) {
    const ends = at + SCALES + 2 * i;
    out[to + POSE_FLOATS + i] = constants[ends] + share * (constants[ends + 1] - constants[ends]);
  }
}
