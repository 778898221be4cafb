/**
 * Which frames of which Animations an object plays. The client does not interpolate between frames.
 *
 * @module
 */
import { DatError } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { clamp } from "../base/math.ts";
import type { MotionChoice } from "./choice.ts";
import { Animation, type AnimData, motionKey, MotionTable } from "../records/animation.ts";
import type { AnimationHook } from "../records/hooks.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Setup } from "../records/setup.ts";
import type { Frame } from "../space/frame.ts";

/** An Animation stores no rate. This is the one at which it plays without a MotionTable. */
export const DEFAULT_FRAMERATE = 30;

/** The frames that an AnimData plays. */
export interface FrameRange {
  /** The first. */
  low: number;
  /** The last, which is never below `low`. */
  high: number;
  /** Frames a second. A negative rate plays from `high` down, and 0 holds `low`. */
  framerate: number;
}

/** A stretch of an Animation, ready to play. */
export interface Clip extends FrameRange {
  /** The Animation. */
  animationId: number;
  /** For each of its frames, the frame of each part. A part past the end keeps its resting pose. */
  poses: Frame[][];
  /** For each of its frames, the hooks that fire when play moves past it. */
  hooks: AnimationHook[][];
}

/** Brings an AnimData's ends within an Animation of `frameCount` frames. */
function frameRangeOf(
  { lowFrame, highFrame, framerate }: Omit<AnimData, "animId">,
  frameCount: number,
): FrameRange {
  const last = frameCount - 1;
  const low = clamp(lowFrame, 0, last);
  const high = Math.max(low, highFrame < 0 ? last : Math.min(highFrame, last));
  return { low, high, framerate: Number.isFinite(framerate) ? framerate : 0 };
}

/** The frame that shows after a range has advanced `steps` times, looping. */
export function frameAfter({ low, high, framerate }: FrameRange, steps: number): number {
  const offset = steps % (high - low + 1);
  return framerate < 0 ? high - offset : low + offset;
}

/** How long one pass takes, in seconds. A range that holds one frame takes none. */
export function durationOf({ low, high, framerate }: FrameRange): number {
  return framerate === 0 ? 0 : (high - low + 1) / Math.abs(framerate);
}

function resolve(table: MotionTable, choice: MotionChoice): { stance: number; motion?: number } {
  const stance = choice.stance ?? table.defaultStyle;
  // Keys keep only a stance's low half, so that half is enough to name it.
  const idle = [...table.styleDefaults].find(([style]) => style << 16 === stance << 16)?.[1];
  return { stance, motion: choice.motion ?? idle };
}

/** What a MotionTable plays once on the way from one motion, or stance, to another. */
export function linkOf(table: MotionTable, from: MotionChoice, to: MotionChoice): AnimData[] {
  const [old, next] = [resolve(table, from), resolve(table, to)];
  const command = old.stance << 16 === next.stance << 16 ? next.motion : next.stance;
  if (old.motion === undefined || command === undefined) return [];
  const links = table.links.get(motionKey(old.stance, old.motion))?.motionData ?? [];
  return [...links].find(([key]) => key << 8 === command << 8)?.[1].anims ?? [];
}

/** What a MotionTable plays for a motion. Throws a `DatError` if it has no such cycle. */
function cycleOf(table: MotionTable, choice: MotionChoice = {}): AnimData[] {
  const { stance, motion } = resolve(table, choice);
  const cycle = motion === undefined ? undefined : table.cycles.get(motionKey(stance, motion));
  if (cycle) return cycle.anims;
  const what = motion === undefined ? "idle motion" : `cycle for motion ${formatId(motion)}`;
  const reason = `it has no ${what} in stance ${formatId(stance)}`;
  throw new DatError("missing", reason, { type: MotionTable.name, id: table.id });
}

/** The MotionTable or else the Animation that a Setup plays on its own, or 0. */
export function defaultAnimationId(setup: Setup): number {
  return setup.defaultMotionTable || setup.defaultAnimation;
}

/** The clips of a whole Animation, or of one cycle of a MotionTable. One with no frames is left out. */
export function readClips(source: RecordSource, id: number, choice?: MotionChoice): Clip[] {
  if (!Animation.owns(id) && !MotionTable.owns(id)) {
    throw new DatError("invalid", "it is neither an Animation nor a MotionTable", { id });
  }
  const anims = MotionTable.owns(id)
    ? cycleOf(source.get(MotionTable, id), choice)
    : [{ animId: id, lowFrame: 0, highFrame: -1, framerate: DEFAULT_FRAMERATE }];
  return clipsOf(source, anims);
}

/** The clips that AnimDatas name. One with no frames is left out. */
export function clipsOf(source: RecordSource, anims: readonly AnimData[]): Clip[] {
  return anims.flatMap((anim) => {
    const { partFrames } = source.get(Animation, anim.animId);
    if (partFrames.length === 0) return [];
    return [{
      ...frameRangeOf(anim, partFrames.length),
      animationId: anim.animId,
      poses: partFrames.map(({ frames }) => frames),
      hooks: partFrames.map(({ hooks }) => hooks),
    }];
  });
}
