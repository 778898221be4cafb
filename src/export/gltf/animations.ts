import { type Clip, clipsOf, durationOf, frameAfter } from "../../animation/clips.ts";
import { DatError } from "../../base/errors.ts";
import { memoized } from "../../dat/tracked_source.ts";
import { Animation, type AnimData, type MotionData } from "../../records/animation.ts";
import type { RecordSource } from "../../records/record_type.ts";
import {
  type Frame,
  frameAt,
  inverseOf,
  isFiniteFrame,
  lengthOf,
  placeFrame,
  scaledBy,
} from "../../space/frame.ts";
import { rotationOf, uniform, unitFrame, vectorOf } from "./axes.ts";
import type { Channel, GlbFile, Node } from "./glb_file.ts";

/** What becomes one glTF animation. */
export interface Take extends Partial<Pick<MotionData, "velocity" | "omega">> {
  name: string;
  /** Played one after another. */
  anims: AnimData[];
}

export interface Key {
  time: number;
  /** The frame of each part that the Animation knows, relative to the object. */
  pose: Frame[];
  /** How far the whole object has gone. */
  travelled: Frame;
}

/** The accessors that move one node. */
export type Track = Record<Channel["path"], { input: number; output: number }>;

export const STILL: Frame = frameAt(0, 0, 0);

const MOST_KEPT_ANIMATIONS = 64;

/** Many motions of a table are stretches of one Animation. */
function animationsOf(file: GlbFile): RecordSource {
  return file.once("animations", () => {
    const { source } = file;
    const read = memoized(source, (id: number) => source.get(Animation, id), MOST_KEPT_ANIMATIONS);
    return { has: source.has.bind(source), get: <T>(_: unknown, id: number): T => read(id) as T };
  });
}

/** The whole object's move in passing a frame: the Animation's own, then the motion's speeds. */
function strideOf(file: GlbFile, take: Take, clip: Clip, frame: number): Frame {
  const { velocity = STILL.origin, omega = STILL.origin } = take;
  const stored = animationsOf(file).get(Animation, clip.animationId).posFrames?.[frame];
  const own = unitFrame(stored ?? STILL), seconds = 1 / Math.abs(clip.framerate);
  const speed = lengthOf(omega), half = speed * seconds / 2;
  return placeFrame(clip.framerate < 0 ? inverseOf(own) : own, {
    origin: scaledBy(velocity, uniform(seconds)),
    orientation: {
      w: Math.cos(half),
      ...scaledBy(omega, uniform(speed && Math.sin(half) / speed)),
    },
  });
}

/**
 * A key for each frame, and one more at the end so that the last frame has its time. It throws if
 * an Animation cannot be read.
 */
export function keysOf(file: GlbFile, take: Take, travels: boolean = false): Key[] {
  const keys: Key[] = [];
  let start = 0, travelled = STILL;
  for (const clip of clipsOf(animationsOf(file), take.anims)) {
    const duration = durationOf(clip), count = duration > 0 ? clip.high - clip.low + 1 : 1;
    file.poses.spend(count);
    for (let step = 0; step <= count; step++) {
      const time = Math.fround(start + duration * step / count);
      const frame = frameAfter(clip, Math.min(step, count - 1));
      if (time === keys.at(-1)?.time) keys.pop();
      if (time < Infinity) keys.push({ time, pose: clip.poses[frame], travelled });
      if (travels && duration > 0 && step < count) {
        travelled = placeFrame(travelled, strideOf(file, take, clip, frame));
      }
    }
    start += duration;
  }
  return keys;
}

/** Where a part is at a key. One that the Animation does not know stays at rest. */
export function poseAt(file: GlbFile, take: Take, { pose }: Key, part: number, rest: Frame): Frame {
  if (part >= pose.length) return rest;
  if (isFiniteFrame(pose[part])) return pose[part];
  const location = { type: Animation.name, id: take.anims[0].animId };
  file.warn(new DatError("corrupt", `a pose of part ${part} is not a number`, location));
  return rest;
}

/** Sums of huge numbers from bad records can be past what 32 bits hold. */
export function finiteFloats(values: ArrayLike<number>): Float32Array {
  return new Float32Array(values).map((value) => Number.isFinite(value) ? value : 0);
}

/** Adds a node's frame at each key. If it is to be `lean`, what never changes gets only two keys. */
export function trackOf(
  file: GlbFile,
  keys: readonly Key[],
  frames: readonly Frame[],
  lean: boolean = false,
): Track {
  const timesOf = (times: number[]): number =>
    file.once(
      `times ${times}`,
      () => file.accessor("SCALAR", new Float32Array(times), { bounds: true }),
    );
  const sampler = (type: "VEC3" | "VEC4", values: number[][]): Track["rotation"] => {
    const output = (all: number[][]): number => file.accessor(type, finiteFloats(all.flat()));
    const [first] = values,
      isLikeFirst = (value: number[]): boolean =>
        value.every((part, at) => Math.abs(part - first[at]) < 1e-6);
    if (!lean || !values.every(isLikeFirst)) {
      return { input: timesOf(keys.map(({ time }) => time)), output: output(values) };
    }
    const ends = [...new Set([keys[0].time, keys.at(-1)!.time])];
    return {
      input: timesOf(ends),
      output: file.once(`values ${ends.length} ${first}`, () => output(ends.map(() => first))),
    };
  };
  return {
    translation: sampler("VEC3", frames.map(({ origin }) => vectorOf(origin))),
    rotation: sampler("VEC4", frames.map(({ orientation }) => rotationOf(orientation))),
  };
}

/** Adds a node to the glTF animation of that name. The game steps from one frame to the next. */
export function animate(
  file: GlbFile,
  name: string,
  node: Node,
  track: Track,
  interpolation: "STEP" | "LINEAR" = "STEP",
): void {
  file.nodes.spend(2);
  const { animation, samplers } = file.once(`animation ${name}`, () => {
    const animation = { name, samplers: [] as Track["rotation"][], channels: [] as Channel[] };
    file.add("animations", animation);
    return { animation, samplers: new Map<object, number>() };
  });
  for (const path of ["translation", "rotation"] as const) {
    const made = { ...track[path], interpolation };
    const sampler = samplers.getOrInsertComputed(
      track[path],
      () => animation.samplers.push(made) - 1,
    );
    animation.channels.push({ node, path, sampler });
  }
}
