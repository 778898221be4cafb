import { list } from "../binary/lists.ts";
import { bool32, f32, f64, i32, idOf, u32 } from "../binary/numbers.ts";
import { struct } from "../binary/struct.ts";
import { dict } from "../binary/tables.ts";
import type { Vec3 } from "../space/frame.ts";
import { vec3 } from "./common.ts";
import { type AnimationHook, animationHook } from "./hooks.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The values of {@link ParticleEmitter.emitterType}. */
export const EmitterType = {
  /** It emits as time passes. */
  BirthratePerSec: 1,
  /** It emits as it moves. */
  BirthratePerMeter: 2,
} as const;

/**
 * The values of {@link ParticleEmitter.particleType}. In the names, V is velocity, A acceleration
 * and R rotation, each either local (L) to the emitter or global (G).
 */
export const ParticleType = {
  /** It stays where it was born. */
  Still: 1,
  /** It moves at `a`, in the emitter's axes. */
  LocalVelocity: 2,
  /** Local velocity `a`, global acceleration `b`. */
  ParabolicLVGA: 3,
  /** The same, with global spin `c`. */
  ParabolicLVGAGR: 4,
  /** It circles as it drifts. */
  Swarm: 5,
  /** It flies outward. */
  Explode: 6,
  /** It falls inward. */
  Implode: 7,
  /** Local velocity `a`, local acceleration `b`. */
  ParabolicLVLA: 8,
  /** The same, with local spin `c`. */
  ParabolicLVLALR: 9,
  /** Global velocity `a`, global acceleration `b`. */
  ParabolicGVGA: 10,
  /** The same, with global spin `c`. */
  ParabolicGVGAGR: 11,
  /** It moves at `a`, in the world's axes. */
  GlobalVelocity: 12,
} as const;

/** A source of particles, each of which is a GfxObj. */
export interface ParticleEmitter {
  /** The record's id. */
  id: number;
  /** Unused by the client. */
  unknown: number;
  /** An {@link EmitterType}. */
  emitterType: number;
  /** A {@link ParticleType}, which gives `a`, `b` and `c` their meaning. */
  particleType: number;
  /** The particle for software drawing. */
  gfxObjId: number;
  /** The particle for 3D hardware. */
  hwGfxObjId: number;
  /** The seconds, or metres, between births. */
  birthrate: number;
  /** The most that live at once. */
  maxParticles: number;
  /** How many are born at the start. */
  initialParticles: number;
  /** It stops after this many; 0 is never. */
  totalParticles: number;
  /** It stops after this long; 0 is never. */
  totalSeconds: number;
  /** A particle's life, in seconds. */
  lifespan: number;
  /** The most by which that varies. */
  lifespanRand: number;
  /** Particles are born off the emitter, at right angles to this. */
  offsetDir: Vec3;
  /** The least distance off. */
  minOffset: number;
  /** The greatest. */
  maxOffset: number;
  /** Usually the velocity. */
  a: Vec3;
  /** The least factor of `a`. */
  minA: number;
  /** The greatest. */
  maxA: number;
  /** Usually the acceleration. */
  b: Vec3;
  /** The least factor of `b`. */
  minB: number;
  /** The greatest. */
  maxB: number;
  /** Usually the spin. */
  c: Vec3;
  /** The least factor of `c`. */
  minC: number;
  /** The greatest. */
  maxC: number;
  /** The scale at birth. */
  startScale: number;
  /** The scale at death. */
  finalScale: number;
  /** The most by which each varies. */
  scaleRand: number;
  /** The translucency at birth. */
  startTrans: number;
  /** The translucency at death. */
  finalTrans: number;
  /** The most by which each varies. */
  transRand: number;
  /** Whether living particles move along with the emitter. */
  isParentLocal: boolean;
}

/** Particle emitters, 0x32000000 to 0x3200FFFF. */
export const ParticleEmitter: RecordType<ParticleEmitter> = recordType(
  "ParticleEmitter",
  inPortal(0x32000000, 0x3200FFFF),
  struct<ParticleEmitter>({
    id: u32,
    unknown: u32,
    emitterType: i32,
    particleType: i32,
    gfxObjId: idOf("GfxObj"),
    hwGfxObjId: idOf("GfxObj"),
    birthrate: f64,
    maxParticles: i32,
    initialParticles: i32,
    totalParticles: i32,
    totalSeconds: f64,
    lifespan: f64,
    lifespanRand: f64,
    offsetDir: vec3,
    minOffset: f32,
    maxOffset: f32,
    a: vec3,
    minA: f32,
    maxA: f32,
    b: vec3,
    minB: f32,
    maxB: f32,
    c: vec3,
    minC: f32,
    maxC: f32,
    startScale: f32,
    finalScale: f32,
    scaleRand: f32,
    startTrans: f32,
    finalTrans: f32,
    transRand: f32,
    isParentLocal: bool32,
  }),
);

/** An effect: hooks that fire at set times. */
export interface PhysicsScript {
  /** The record's id. */
  id: number;
  /** `startTime` is in seconds. They need not be in order; the client sorts them. */
  scriptData: { startTime: number; hook: AnimationHook }[];
}

/** Effects, 0x33000000 to 0x3300FFFF. */
export const PhysicsScript: RecordType<PhysicsScript> = recordType(
  "PhysicsScript",
  inPortal(0x33000000, 0x3300FFFF),
  struct<PhysicsScript>({
    id: u32,
    scriptData: list(struct({ startTime: f64, hook: animationHook })),
  }),
);

/** The effects that an object shows for each event. */
export interface PhysicsScriptTable {
  /** The record's id. */
  id: number;
  /** By event. The first PhysicsScript whose `mod` is at least the event's intensity plays. */
  scriptTable: Map<number, { scripts: { mod: number; scriptId: number }[] }>;
}

/** Effect tables, 0x34000000 to 0x3400FFFF. */
export const PhysicsScriptTable: RecordType<PhysicsScriptTable> = recordType(
  "PhysicsScriptTable",
  inPortal(0x34000000, 0x3400FFFF),
  struct<PhysicsScriptTable>({
    id: u32,
    scriptTable: dict(
      u32,
      struct({ scripts: list(struct({ mod: f32, scriptId: idOf("PhysicsScript") })) }),
    ),
  }),
);
