/**
 * How far effects reach, and how long they take to settle.
 *
 * @module
 */
import { clamp } from "../base/math.ts";
import { ParticleType } from "../records/effects.ts";
import { HookType } from "../records/hooks.ts";
import { lengthOf, type Vec3 } from "../space/frame.ts";
import type { Effects, EmitterInfo, Script } from "./effects.ts";
import { LOOP_STEPS, MAX_SETTLING_STEPS, STEPS_PER_SECOND, stepsFor } from "./steps.ts";

/** The client keeps a particle's scale within these. */
export const MIN_SCALE = 0.1;
export const MAX_SCALE = 10;

/** No particle is shown older than this, in seconds, since effects loop. */
const MAX_AGE = (MAX_SETTLING_STEPS + LOOP_STEPS) / STEPS_PER_SECOND;

/** Not below 0. Unlike `Math.max(...values)`, it takes a list of any length. */
export function largest(values: Iterable<number>): number {
  let most = 0;
  for (const value of values) most = Math.max(most, value);
  return most;
}

const either = (min: number, max: number): number => Math.max(Math.abs(min), Math.abs(max));
const longestLife = (info: EmitterInfo): number =>
  clamp(info.lifespan + Math.abs(info.lifespanRand), 0, MAX_AGE);

function travelOf(info: EmitterInfo, offset: number): number {
  const t = longestLife(info);
  const a = lengthOf(info.a) * either(info.minA, info.maxA);
  const b = lengthOf(info.b) * either(info.minB, info.maxB);
  const c = lengthOf(info.c) * either(info.minC, info.maxC);
  switch (info.particleType) {
    case ParticleType.Still:
      return offset;
    case ParticleType.LocalVelocity:
    case ParticleType.GlobalVelocity:
      return offset + a * t;
    case ParticleType.Swarm:
      return offset + a * t + c;
    case ParticleType.Explode:
      return offset + Math.SQRT2 * a * t + b * t * t;
    case ParticleType.Implode:
      return 2 * offset * c + b * t * t;
    default:
      return offset + a * t + b * t * t / 2;
  }
}

/** How far from what it is attached to any vertex of an emitter's particles can lie. */
export function reachOf(info: EmitterInfo, hookOffset: Vec3): number {
  const scale = Math.max(info.startScale, info.finalScale) + Math.abs(info.scaleRand);
  return travelOf(info, lengthOf(hookOffset) + either(info.minOffset, info.maxOffset)) +
    info.particleRadius * clamp(scale, MIN_SCALE, MAX_SCALE);
}

function secondsToSettle(info: EmitterInfo): number {
  const life = longestLife(info);
  const interval = Math.max(0, info.birthrate) + 1 / STEPS_PER_SECOND;
  const toEmitAll = info.totalParticles * (interval + life / info.maxParticles);
  return Math.max(info.totalSeconds, toEmitAll, interval) + 2 * life;
}

function stepsToFinish({ hooks, length }: Script): number {
  return largest(hooks.map(({ step, hook }) => {
    const pause = hook.hookType === HookType.CallPES ? hook.pause : 0;
    return Math.max(length, step + stepsFor("time" in hook ? hook.time : pause)) + 1;
  }));
}

/** The steps within which every script can have run once, one after another. */
export function stepsOfScripts({ scripts }: Effects): number {
  return scripts.values().map(stepsToFinish).reduce((sum, steps) => sum + steps, 0);
}

/** The steps after which each emitter is either spent or in full flow. */
export function stepsOfEmitters({ emitters }: Effects): number {
  return stepsFor(largest(emitters.values().map(secondsToSettle)));
}
