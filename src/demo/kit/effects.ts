import { toVec3 } from "../../authoring/geometry/polygon_mesh.ts";
import {
  EmitterType,
  ParticleEmitter,
  ParticleType,
  PhysicsScript,
} from "../../records/effects.ts";
import { HookType } from "../../records/hooks.ts";
import type { LightInfo } from "../../records/setup.ts";
import type { Point } from "../../space/frame.ts";
import type { Catalogue } from "./catalogue.ts";
import { toFrame } from "./mesh.ts";
import { type Rgb, toColor } from "./rgb.ts";

const STILL = toVec3([0, 0, 0]);
const WHOLE_OBJECT = 0xFFFFFFFF;

/** An endless stream of copies of a GfxObj that fade as they age. Returns its id. */
export function addEmitter(
  catalogue: Catalogue,
  particle: number,
  fields: Pick<ParticleEmitter, "birthrate" | "lifespan"> & Partial<ParticleEmitter>,
): number {
  return catalogue.add(ParticleEmitter, (id) => ({
    id,
    unknown: 0,
    emitterType: EmitterType.BirthratePerSec,
    particleType: ParticleType.ParabolicGVGA,
    gfxObjId: particle,
    hwGfxObjId: particle,
    maxParticles: Math.ceil(1.2 * fields.lifespan / fields.birthrate),
    initialParticles: 1,
    totalParticles: 0,
    totalSeconds: 0,
    lifespanRand: 0.15 * fields.lifespan,
    offsetDir: toVec3([0, 0, 1]),
    minOffset: 0,
    maxOffset: 0,
    a: STILL,
    minA: 0.8,
    maxA: 1.2,
    b: STILL,
    minB: 0.8,
    maxB: 1.2,
    c: STILL,
    minC: 0.8,
    maxC: 1.2,
    startScale: 1,
    finalScale: 1,
    scaleRand: 0,
    startTrans: 0,
    finalTrans: 1,
    transRand: 0,
    isParentLocal: false,
    ...fields,
  }));
}

/** A PhysicsScript that starts emitters, each at a point of its object. Returns its id. */
export function addScript(catalogue: Catalogue, emitters: [id: number, at: Point][]): number {
  const scriptData = emitters.map(([emitterInfoId, at]) => ({
    startTime: 0,
    hook: {
      hookType: HookType.CreateParticle,
      direction: 0,
      emitterInfoId,
      partIndex: WHOLE_OBJECT,
      offset: toFrame({ at }),
      emitterId: 0,
    },
  }));
  return catalogue.add(PhysicsScript, (id) => ({ id, scriptData }));
}

export function lightAt(at: Point, color: Rgb, intensity: number, falloff: number): LightInfo {
  return {
    viewSpaceLocation: toFrame({ at }),
    color: toColor(color),
    intensity,
    falloff,
    coneAngle: 0,
  };
}
