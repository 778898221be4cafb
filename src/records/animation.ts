import { bits, when } from "../binary/conditions.ts";
import { array } from "../binary/lists.ts";
import { f32, i32, idOf, u32, u8 } from "../binary/numbers.ts";
import { align, countOf, struct } from "../binary/struct.ts";
import { dict } from "../binary/tables.ts";
import type { Frame, Vec3 } from "../space/frame.ts";
import { frame, vec3 } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";
import { type AnimationFrame, animationFrame } from "./setup.ts";

/** The bits of {@link Animation.flags}. */
export const AnimationFlags = {
  /** It has `posFrames`. */
  PosFrames: 0x1,
  /** A hint that some frame has a hook. */
  HasHooks: 0x2,
} as const;

/** A series of poses. It has no rate of its own: a MotionTable gives that. */
export interface Animation {
  /** The record's id. */
  id: number;
  /** {@link AnimationFlags} bits. */
  flags: number;
  /** The number of parts in every pose. */
  numParts: number;
  /** How the whole object moves at each frame. */
  posFrames: Frame[];
  /** The poses. */
  partFrames: AnimationFrame[];
}

/** Animations, 0x03000000 to 0x0300FFFF. */
export const Animation: RecordType<Animation> = recordType(
  "Animation",
  inPortal(0x03000000, 0x0300FFFF),
  struct<Animation>({
    id: u32,
    flags: u32,
    numParts: u32,
    _numFrames: countOf(u32, "partFrames"),
    posFrames: when(bits("flags", AnimationFlags.PosFrames), array(frame, "_numFrames")),
    partFrames: array(animationFrame("numParts"), "_numFrames"),
  }),
);

/** A stretch of an Animation. */
export interface AnimData {
  /** The Animation. */
  animId: number;
  /** The first frame. */
  lowFrame: number;
  /** The last frame; -1 is the Animation's last. It may lie past the end. */
  highFrame: number;
  /** Frames a second. A negative rate plays backwards. */
  framerate: number;
}

/** The bits of {@link MotionData.flags}. */
export const MotionDataFlags = {
  /** It has `velocity`. */
  HasVelocity: 0x1,
  /** It has `omega`. */
  HasOmega: 0x2,
} as const;

/** What plays for one motion. */
export interface MotionData {
  /** 0x1: starting it clears the modifiers. 0x2: it may start only from the style's idle motion. */
  bitfield: number;
  /** {@link MotionDataFlags} bits. */
  flags: number;
  /** Played one after another. There may be none. */
  anims: AnimData[];
  /** In metres a second. */
  velocity: Vec3;
  /** In radians a second, about each axis. */
  omega: Vec3;
}

/** Which animations a creature or object plays for each command. */
export interface MotionTable {
  /** The record's id. */
  id: number;
  /** The stance in which it starts, such as 0x8000003D, NonCombat. */
  defaultStyle: number;
  /** From a stance to its idle motion. */
  styleDefaults: Map<number, number>;
  /** Loops, by {@link motionKey}. */
  cycles: Map<number, MotionData>;
  /** Motions that add to a loop, by {@link motionKey} or by the motion alone. */
  modifiers: Map<number, MotionData>;
  /** Transitions: from the {@link motionKey} of a state, to the whole command of the next. */
  links: Map<number, { motionData: Map<number, MotionData> }>;
}

/** The key under which a MotionTable keeps a motion in a stance. */
export function motionKey(style: number, motion: number): number {
  return (style << 16 | motion & 0xFFFFFF) >>> 0;
}

const motions = dict(
  u32,
  struct<MotionData>({
    _numAnims: countOf(u8, "anims"),
    bitfield: u8,
    flags: u8,
    _padding: align,
    anims: array(
      struct<AnimData>({
        animId: idOf("Animation"),
        lowFrame: i32,
        highFrame: i32,
        framerate: f32,
      }),
      "_numAnims",
    ),
    velocity: when(bits("flags", MotionDataFlags.HasVelocity), vec3),
    omega: when(bits("flags", MotionDataFlags.HasOmega), vec3),
  }),
);

/** Motion tables, 0x09000000 to 0x0900FFFF. */
export const MotionTable: RecordType<MotionTable> = recordType(
  "MotionTable",
  inPortal(0x09000000, 0x0900FFFF),
  struct<MotionTable>({
    id: u32,
    defaultStyle: u32,
    styleDefaults: dict(u32, u32),
    cycles: motions,
    modifiers: motions,
    links: dict(u32, struct({ motionData: motions })),
  }),
);
