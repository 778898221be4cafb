/**
 * Which frames of which Animations an object plays. The client does not interpolate between frames.
 *
 * @module
 */
import { DatError } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { clamp } from "../base/math.ts";
import type { MotionChoice } from "./choice.ts";
import {
  Animation,
  type AnimData,
  type MotionData,
  motionKey,
  MotionTable,
} from "../records/animation.ts";
import type { AnimationHook } from "../records/hooks.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Setup } from "../records/setup.ts";
import type { Frame } from "../space/frame.ts";

/** An Animation stores no rate. This is the one at which it plays without a MotionTable. */
export const DEFAULT_FRAMERATE = 30;

/** Over two minutes at the usual rate. */
const MOST_JOINED_FRAMES = 4096;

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

/** A cycle of a MotionTable, or a link, which plays once. */
export interface TableMotion {
  stance: number;
  /** For a link, the motion that it leaves, or 0 if that may be any. */
  from?: number;
  motion: number;
  data: MotionData;
}

/** Keys keep only a command's low half, so that half is enough to name it. */
export const isSameCommand = (a: number, b: number): boolean => a << 16 === b << 16;

export function idleOf(table: MotionTable, stance: number): number | undefined {
  return [...table.styleDefaults].find(([style]) => isSameCommand(style, stance))?.[1];
}

function resolve(
  table: MotionTable,
  { stance = table.defaultStyle, motion = idleOf(table, stance) }: MotionChoice<number>,
): { stance: number; motion?: number } {
  return { stance, motion };
}

/** What a MotionTable plays once on the way from one motion, or stance, to another. */
export function linkOf(
  table: MotionTable,
  from: MotionChoice<number>,
  to: MotionChoice<number>,
): AnimData[] {
  const [old, next] = [resolve(table, from), resolve(table, to)];
  const command = isSameCommand(old.stance, next.stance) ? next.motion : next.stance;
  if (old.motion === undefined || command === undefined) return [];
  const links = table.links.get(motionKey(old.stance, old.motion))?.motionData ?? [];
  return [...links].find(([key]) => isSameCommand(key, command))?.[1].anims ?? [];
}

/** The cycles, and then the links. */
export function motionsIn({ cycles, links }: MotionTable): TableMotion[] {
  const stanceIn = (key: number): number => 0x80000000 + (key >>> 16);
  return [
    ...Array.from(cycles, ([key, data]) => ({ stance: stanceIn(key), motion: key & 0xFFFF, data })),
    ...[...links].flatMap(([key, { motionData }]) =>
      Array.from(motionData, ([motion, data]) => (
        { stance: stanceIn(key), from: key & 0xFFFF, motion, data }
      ))
    ),
  ];
}

/**
 * What a choice leaves open is filled in by preference: the table's own stance before the others,
 * and a cycle before a link from the idle motion, and that before any other link.
 */
export function findMotion(
  table: MotionTable,
  choice: MotionChoice<number>,
): TableMotion | undefined {
  const { stance, motion } = resolve(table, choice);
  if (motion === undefined) return undefined;
  const data = choice.from === undefined && table.cycles.get(motionKey(stance, motion));
  if (data) return { stance, motion, data };
  if (choice.motion === undefined) return undefined;
  const fits = (found: TableMotion): boolean =>
    (["stance", "from", "motion"] as const).every((field) =>
      choice[field] === undefined || isSameCommand(choice[field], found[field] ?? -1)
    );
  const rankOf = ({ stance: its, from }: TableMotion): number =>
    (isSameCommand(its, stance) ? 0 : 3) +
    (from === undefined ? 0 : isSameCommand(from, idleOf(table, its) ?? -1) ? 1 : 2);
  return motionsIn(table).filter(fits).sort((a, b) => rankOf(a) - rankOf(b))[0];
}

/** The MotionTable or else the Animation that a Setup plays on its own, or 0. */
export function defaultAnimationId(setup: Setup): number {
  return setup.defaultMotionTable || setup.defaultAnimation;
}

/** An AnimData for all of an Animation. */
export function wholeAnimation(animId: number): AnimData {
  return { animId, lowFrame: 0, highFrame: -1, framerate: DEFAULT_FRAMERATE };
}

/** One clip for several, so that they loop together. A slower one repeats its frames. */
function joined(clips: Clip[]): Clip[] {
  if (clips.length < 2) return clips;
  const framerate = Math.max(...clips.map((clip) => Math.abs(clip.framerate)));
  const poses: Frame[][] = [], hooks: AnimationHook[][] = [];
  for (const clip of clips) {
    const count = Math.round(durationOf(clip) * framerate), way = Math.sign(clip.framerate);
    for (let step = 0, last = -1; step < count && poses.length < MOST_JOINED_FRAMES; step++) {
      const frame = frameAfter(clip, Math.floor(step * (clip.high - clip.low + 1) / count));
      const firing = frame === last
        ? []
        : clip.hooks[frame].filter((hook) => hook.direction !== -way);
      poses.push(clip.poses[last = frame]);
      hooks.push(firing.map((hook) => ({ ...hook, direction: 0 })));
    }
  }
  const whole = { ...clips[0], low: 0, high: poses.length - 1, framerate, poses, hooks };
  return poses.length > 0 ? [whole] : clips;
}

/**
 * The clips of a whole Animation, or of one motion of a MotionTable. The last of them is the one
 * that loops, so a link comes as one.
 */
export function readClips(
  source: RecordSource,
  id: number,
  choice: MotionChoice<number> = {},
): Clip[] {
  if (Animation.owns(id)) return clipsOf(source, [wholeAnimation(id)]);
  if (!MotionTable.owns(id)) {
    throw new DatError("invalid", "it is neither an Animation nor a MotionTable", { id });
  }
  const table = source.get(MotionTable, id), found = findMotion(table, choice);
  if (!found) {
    const { stance, motion } = resolve(table, choice);
    const what = motion === undefined ? "idle motion" : `motion ${formatId(motion)}`;
    const reason = `it has no ${what} in stance ${formatId(stance)}`;
    throw new DatError("missing", reason, { type: MotionTable.name, id });
  }
  const clips = clipsOf(source, found.data.anims);
  return found.from === undefined ? clips : joined(clips);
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
