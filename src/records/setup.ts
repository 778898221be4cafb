import { bits, when } from "../binary/conditions.ts";
import type { Layout } from "../binary/layout.ts";
import { array, list } from "../binary/lists.ts";
import { f32, i32, idOf, u32 } from "../binary/numbers.ts";
import { countOf, struct } from "../binary/struct.ts";
import { dict } from "../binary/tables.ts";
import type { Frame, Sphere, Vec3 } from "../space/frame.ts";
import { type Color, color, frame, sphere, vec3 } from "./common.ts";
import { type AnimationHook, animationHook } from "./hooks.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The bits of {@link Setup.flags}. */
export const SetupFlags = {
  /** It has `parentIndex`. */
  HasParent: 0x1,
  /** It has `defaultScale`. */
  HasDefaultScale: 0x2,
  /** The object may face any way. */
  AllowFreeHeading: 0x4,
  /** A hint that some part has a collision tree. */
  HasPhysicsBSP: 0x8,
} as const;

/** The keys of {@link Setup.placementFrames} that pose an object standing on its own. */
export const Placement = {
  /** Every retail Setup has it. */
  Default: 0,
  /** Preferred where it exists. */
  Resting: 0x65,
} as const;

/** One pose of all the parts. */
export interface AnimationFrame {
  /** One for each part, relative to the object and never to a parent part. */
  frames: Frame[];
  /** What happens when play passes this pose. */
  hooks: AnimationHook[];
}

/** A place on a part where another object can be attached. */
export interface LocationType {
  /** The index of the part. */
  partId: number;
  /** Relative to that part. */
  frame: Frame;
}

/** A point light. */
export interface LightInfo {
  /** Relative to the object, despite the name. */
  viewSpaceLocation: Frame;
  /** Its colour. */
  color: Color;
  /** 20 to 100 in retail. */
  intensity: number;
  /** Its reach, in metres. */
  falloff: number;
  /** Junk in retail. */
  coneAngle: number;
}

/** An upright collision cylinder. */
export interface CylSphere {
  /** The middle of its base. */
  origin: Vec3;
  /** Its radius. */
  radius: number;
  /** Its height. */
  height: number;
}

/** A model of several parts, with its poses, collision shapes, lights and default behaviour. */
export interface Setup {
  /** The record's id. */
  id: number;
  /** {@link SetupFlags} bits. */
  flags: number;
  /** The GfxObj of each part. */
  parts: number[];
  /** Each part's parent, or 0xFFFFFFFF. It plays no part in posing. */
  parentIndex: number[];
  /** Scales each part's vertices, but not its position. */
  defaultScale: Vec3[];
  /** Where it holds things: 1 is the right hand, 2 the left, 3 a shield. */
  holdingLocations: Map<number, LocationType>;
  /** Empty in retail. */
  connectionPoints: Map<number, LocationType>;
  /** Still poses, by {@link Placement}. */
  placementFrames: Map<number, AnimationFrame>;
  /** Collision cylinders. */
  cylSpheres: CylSphere[];
  /** Collision spheres. */
  spheres: Sphere[];
  /** Its height. */
  height: number;
  /** Its radius. */
  radius: number;
  /** The highest step that it can climb. */
  stepUpHeight: number;
  /** The deepest step that it can descend. */
  stepDownHeight: number;
  /** Around the whole object. */
  sortingSphere: Sphere;
  /** What a click must hit. */
  selectionSphere: Sphere;
  /** Its lights, which shine only indoors. */
  lights: Map<number, LightInfo>;
  /** An Animation that loops, or 0. */
  defaultAnimation: number;
  /** A PhysicsScript that starts with the object, or 0. */
  defaultScript: number;
  /** A MotionTable, or 0. */
  defaultMotionTable: number;
  /** A SoundTable, or 0. */
  defaultSoundTable: number;
  /** A PhysicsScriptTable, or 0. */
  defaultScriptTable: number;
}

/** `partCount` names the field, in the record around it, that has the number of parts. */
export function animationFrame(partCount: string): Layout<AnimationFrame> {
  return struct<AnimationFrame>({ frames: array(frame, partCount), hooks: list(animationHook) });
}

const locations = dict(i32, struct<LocationType>({ partId: i32, frame }));

/** Models of several parts, 0x02000000 to 0x0200FFFF. */
export const Setup: RecordType<Setup> = recordType(
  "Setup",
  inPortal(0x02000000, 0x0200FFFF),
  struct<Setup>({
    id: u32,
    flags: u32,
    _numParts: countOf(u32, "parts"),
    parts: array(idOf("GfxObj"), "_numParts"),
    parentIndex: when(bits("flags", SetupFlags.HasParent), array(u32, "_numParts")),
    defaultScale: when(bits("flags", SetupFlags.HasDefaultScale), array(vec3, "_numParts")),
    holdingLocations: locations,
    connectionPoints: locations,
    placementFrames: dict(u32, animationFrame("_numParts")),
    cylSpheres: list(struct<CylSphere>({ origin: vec3, radius: f32, height: f32 })),
    spheres: list(sphere),
    height: f32,
    radius: f32,
    stepUpHeight: f32,
    stepDownHeight: f32,
    sortingSphere: sphere,
    selectionSphere: sphere,
    lights: dict(
      i32,
      struct<LightInfo>({
        viewSpaceLocation: frame,
        color,
        intensity: f32,
        falloff: f32,
        coneAngle: f32,
      }),
    ),
    defaultAnimation: idOf("Animation"),
    defaultScript: idOf("PhysicsScript"),
    defaultMotionTable: idOf("MotionTable"),
    defaultSoundTable: idOf("SoundTable"),
    defaultScriptTable: idOf("PhysicsScriptTable"),
  }),
);
