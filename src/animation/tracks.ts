import { DatError, type Warn } from "../base/errors.ts";
import { Animation } from "../records/animation.ts";
import type { AnimationHook } from "../records/hooks.ts";
import { type Frame, isFiniteFrame } from "../space/frame.ts";
import { type Clip, durationOf } from "./clips.ts";
import { isVisible } from "./hooks.ts";
import { packPoses } from "./poses.ts";
import { SLACK, STEPS_PER_SECOND } from "./steps.ts";

/** A clip with its frames in the order of play. Tracks play one after another, and the last loops. */
export interface Track {
  /** The step at which it begins, which need not be whole. */
  start: number;
  /** Frames a step. */
  speed: number;
  frameCount: number;
  /** Parts from this one on keep their resting pose. */
  partCount: number;
  /** Frame after frame, the pose of each part. */
  poses: Float32Array;
  /** For each frame, what fires when play moves past it. Empty if no frame has anything. */
  hooks: AnimationHook[][];
}

/** Far past what can be seen. It keeps counts of frames exact. */
const MAX_SPEED = 1024;

function trackOf(clip: Clip, start: number, rest: readonly Frame[], warn: Warn): Track {
  const { low, high, framerate, animationId } = clip;
  const where = { type: Animation.name, id: animationId };
  const frames = Array.from(
    { length: framerate === 0 ? 1 : high - low + 1 },
    (_, index) => framerate < 0 ? high - index : low + index,
  );
  const partCount = Math.min(rest.length, clip.poses[low].length);
  const poses = frames.flatMap((frame) =>
    clip.poses[frame].slice(0, partCount).map((pose, part) => {
      if (isFiniteFrame(pose)) return pose;
      warn(new DatError("corrupt", `a pose of part ${part} is not a number`, where));
      return rest[part];
    })
  );
  const fires = (hook: AnimationHook): boolean =>
    framerate !== 0 && (hook.direction === 0 || hook.direction === Math.sign(framerate)) &&
    isVisible(hook, where, warn);
  // The client jumps from a clip's last frame without moving past it, so its hooks never fire.
  const hooks = frames.map((frame, index) =>
    index < frames.length - 1 ? clip.hooks[frame].filter(fires) : []
  );
  return {
    start,
    speed: Math.min(MAX_SPEED, Math.abs(framerate) / STEPS_PER_SECOND),
    frameCount: frames.length,
    partCount,
    poses: packPoses(poses),
    hooks: hooks.some((list) => list.length > 0) ? hooks : [],
  };
}

export function tracksOf(clips: readonly Clip[], rest: readonly Frame[], warn: Warn): Track[] {
  let end = 0;
  return clips.map((clip) => {
    const start = end;
    end += durationOf(clip) * STEPS_PER_SECOND;
    return trackOf(clip, start, rest, warn);
  });
}

/** The index of the track that plays at a step, or -1 if there are none. */
export function trackAt(tracks: readonly Track[], step: number): number {
  let index = tracks.length - 1;
  while (index > 0 && tracks[index].start > step + SLACK) index--;
  return index;
}

/** How many frames a track has moved past by a step, if it loops. */
export function framesPassed({ start, speed }: Track, step: number): number {
  return Math.max(0, Math.floor((step - start + SLACK) * speed));
}

/** The step by which every frame has played once. */
export function endOfFirstPass(tracks: readonly Track[]): number {
  const last = tracks.at(-1);
  return last ? Math.ceil(last.start + (last.speed && last.frameCount / last.speed)) : 0;
}
