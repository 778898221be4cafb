import type { Layout } from "../binary/layout.ts";
import { bool32, f32, i32, idOf, u32, u8 } from "../binary/numbers.ts";
import { packedId } from "../binary/packed_id.ts";
import { align, struct } from "../binary/struct.ts";
import { peek, variants } from "../binary/variants.ts";
import type { Frame, Vec3 } from "../space/frame.ts";
import { frame, vec3 } from "./common.ts";

/** The values of an {@link AnimationHook}'s `hookType`. */
export const HookType = {
  /** Does nothing. */
  NoOp: 0,
  /** Plays a Wave. */
  Sound: 1,
  /** Plays a sound of the object's SoundTable. */
  SoundTable: 2,
  /** Strikes within a cone. */
  Attack: 3,
  /** Marks the end of an animation. */
  AnimationDone: 4,
  /** Meant to swap a part; the final client ignores it. */
  ReplaceObject: 5,
  /** Lets others pass through the object, or not. */
  Ethereal: 6,
  /** Ramps one part's translucency. */
  TransparentPart: 7,
  /** Ramps the luminosity. */
  Luminous: 8,
  /** Ramps one part's luminosity. */
  LuminousPart: 9,
  /** Ramps the diffuse factor. */
  Diffuse: 10,
  /** Ramps one part's diffuse factor. */
  DiffusePart: 11,
  /** Ramps the scale. */
  Scale: 12,
  /** Starts an emitter, in place of a running one with the same id. */
  CreateParticle: 13,
  /** Removes an emitter and its particles. */
  DestroyParticle: 14,
  /** Stops an emitter. */
  StopParticle: 15,
  /** Hides or shows the object. */
  NoDraw: 16,
  /** Runs the default script. */
  DefaultScript: 17,
  /** Runs the default script of what one part holds. */
  DefaultScriptPart: 18,
  /** Runs a PhysicsScript. */
  CallPES: 19,
  /** Ramps the translucency. */
  Transparent: 20,
  /** Plays a Wave, by chance. */
  SoundTweaked: 21,
  /** Spins the object. */
  SetOmega: 22,
  /** Scrolls the textures. */
  TextureVelocity: 23,
  /** Scrolls one part's textures. */
  TextureVelocityPart: 24,
  /** Switches the lights. */
  SetLight: 25,
  /** Starts an emitter, unless one with the same id is running. */
  CreateBlockingParticle: 26,
} as const;

/** A hook of the given types, with the fields that those carry. */
export type Hook<Type extends number, Payload = unknown> = {
  /** A {@link HookType}. */
  hookType: Type;
  /** The direction of play in which it fires: 1 forward, -1 backward, 0 both. */
  direction: number;
} & Payload;

/** A value that goes linearly from `start` to `end`. */
export interface Ramp {
  /** The first value. */
  start: number;
  /** The last value. */
  end: number;
  /** In seconds. */
  time: number;
}

/** The reach of a strike. */
export interface AttackCone {
  /** The part that strikes. */
  partIndex: number;
  /** The left edge's direction. */
  leftX: number;
  /** The left edge's direction. */
  leftY: number;
  /** The right edge's direction. */
  rightX: number;
  /** The right edge's direction. */
  rightY: number;
  /** How far it reaches. */
  radius: number;
  /** How high it strikes. */
  height: number;
}

/** Something that happens at a frame of an animation or a moment of a script. */
export type AnimationHook =
  | Hook<0 | 4 | 17>
  | Hook<1, { id: number }>
  | Hook<2, { soundType: number }>
  | Hook<3, { attackCone: AttackCone }>
  | Hook<5, { partIndex: number; partId: number }>
  | Hook<6, { ethereal: boolean }>
  | Hook<7 | 9 | 11, { partIndex: number } & Ramp>
  | Hook<8 | 10 | 20, Ramp>
  | Hook<12, { end: number; time: number }>
  | Hook<13 | 26, { emitterInfoId: number; partIndex: number; offset: Frame; emitterId: number }>
  | Hook<14 | 15, { emitterId: number }>
  | Hook<16, { noDraw: boolean }>
  | Hook<18, { partIndex: number }>
  | Hook<19, { pes: number; pause: number }>
  | Hook<21, { soundId: number; probability: number; priority: number; volume: number }>
  | Hook<22, { axis: Vec3 }>
  | Hook<23, { uSpeed: number; vSpeed: number }>
  | Hook<24, { partIndex: number; uSpeed: number; vSpeed: number }>
  | Hook<25, { lightsOn: boolean }>;

const ramp = { start: f32, end: f32, time: f32 };
const partRamp = { partIndex: u32, ...ramp };
const particle = {
  emitterInfoId: idOf("ParticleEmitter"),
  partIndex: u32,
  offset: frame,
  emitterId: u32,
};

const PAYLOADS: Record<keyof typeof HookType, Record<string, Layout<unknown>>> = {
  NoOp: {},
  Sound: { id: idOf("Wave") },
  SoundTable: { soundType: u32 },
  Attack: {
    attackCone: struct<AttackCone>({
      partIndex: u32,
      leftX: f32,
      leftY: f32,
      rightX: f32,
      rightY: f32,
      radius: f32,
      height: f32,
    }),
  },
  AnimationDone: {},
  // The .NET libraries read a 16-bit index here, which swallows the id's low byte.
  ReplaceObject: { partIndex: u8, partId: packedId("GfxObj", 0x01000000) },
  Ethereal: { ethereal: bool32 },
  TransparentPart: partRamp,
  Luminous: ramp,
  LuminousPart: partRamp,
  Diffuse: ramp,
  DiffusePart: partRamp,
  Scale: { end: f32, time: f32 },
  CreateParticle: particle,
  DestroyParticle: { emitterId: u32 },
  StopParticle: { emitterId: u32 },
  NoDraw: { noDraw: bool32 },
  DefaultScript: {},
  DefaultScriptPart: { partIndex: u32 },
  CallPES: { pes: idOf("PhysicsScript"), pause: f32 },
  Transparent: ramp,
  SoundTweaked: { soundId: idOf("Wave"), probability: f32, priority: f32, volume: f32 },
  SetOmega: { axis: vec3 },
  TextureVelocity: { uSpeed: f32, vSpeed: f32 },
  TextureVelocityPart: { partIndex: u32, uSpeed: f32, vSpeed: f32 },
  SetLight: { lightsOn: bool32 },
  CreateBlockingParticle: particle,
};

export const animationHook: Layout<AnimationHook> = variants(
  "hookType",
  peek(u32),
  HookType,
  (name) => ({ hookType: u32, direction: i32, ...PAYLOADS[name], _padding: align }),
);
