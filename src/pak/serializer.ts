// The order of fields and of listed values here is the order in a pak. Changing it, or anything
// about what is prepared, calls for a new RECIPE_VERSION.

import { DatError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import type { Skin, TextureSwap } from "../mesh/appearance.ts";
import type { Material } from "../mesh/material.ts";
import type { MeshBatch } from "../mesh/mesh.ts";
import type { DetailLevel, ModelPart } from "../mesh/model.ts";
import type { ParticleEmitter } from "../records/effects.ts";
import type { Frame, Quat, Sphere, Vec3 } from "../space/frame.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import type { Recolor, TextureRef } from "../texture/texture_ref.ts";
import { type PreparedMesh, sortedGroups, type TextureGroup } from "./prepared_mesh.ts";
import {
  bool,
  bytes,
  converted,
  f64,
  floats,
  i32,
  list,
  nullable,
  oneOf,
  optional,
  struct,
  text,
  u32,
  type Wire,
  words,
} from "./wire.ts";

export const vec3: Wire<Vec3> = struct<Vec3>({ x: f64, y: f64, z: f64 });
export const sphere: Wire<Sphere> = struct<Sphere>({ origin: vec3, radius: f64 });
export const frame: Wire<Frame> = struct<Frame>({
  origin: vec3,
  orientation: struct<Quat>({ w: f64, x: f64, y: f64, z: f64 }),
});

const recolors = list(struct<Recolor>({ paletteId: u32, offset: u32, count: u32 }));

const material = struct<Material>({
  surfaceId: u32,
  surfaceType: u32,
  texture: nullable(
    struct<TextureRef>({ imageId: u32, paletteId: u32, clip: bool, recolors: optional(recolors) }),
  ),
  color: list(f64) as Wire<Material["color"]>,
  luminosity: f64,
  blend: oneOf([
    "opaque",
    "alpha",
    "inverseAlpha",
    "additive",
    "alphaAdditive",
    "inverseAlphaAdditive",
  ]),
  cutout: bool,
  isPlaceholder: bool,
});

const batch = struct<MeshBatch>({
  slot: u32,
  firstIndex: u32,
  indexCount: u32,
  wraps: bool,
  material,
  cellShell: optional(struct({ mask: u32, surfaceType: u32 })),
});

const group = struct<TextureGroup>({ width: i32, height: i32, format: u32, batches: list(batch) });

const part = struct<ModelPart>({
  gfxObjId: u32,
  frame,
  scale: vec3,
  sortCenter: vec3,
  levels: list(struct<DetailLevel>({ gfxObjId: u32, near: f64, far: f64, mode: u32 })),
  skin: optional(struct<Skin>({
    textures: list(struct<TextureSwap>({ oldTexture: u32, newTexture: u32 })),
    recolors,
    paletteId: u32,
  })),
});

const emitter = struct<ParticleEmitter>({
  id: u32,
  unknown: u32,
  emitterType: i32,
  particleType: i32,
  gfxObjId: u32,
  hwGfxObjId: u32,
  birthrate: f64,
  maxParticles: i32,
  initialParticles: i32,
  totalParticles: i32,
  totalSeconds: f64,
  lifespan: f64,
  lifespanRand: f64,
  offsetDir: vec3,
  minOffset: f64,
  maxOffset: f64,
  a: vec3,
  minA: f64,
  maxA: f64,
  b: vec3,
  minB: f64,
  maxB: f64,
  c: vec3,
  minC: f64,
  maxC: f64,
  startScale: f64,
  finalScale: f64,
  scaleRand: f64,
  startTrans: f64,
  finalTrans: f64,
  transRand: f64,
  isParentLocal: bool,
});

function tooDeep(): never {
  throw new DatError("limit", `it nests deeper than the limit of ${LIMITS.meshNesting} levels`);
}

function meshAt(depth: number): Wire<PreparedMesh> {
  if (depth > LIMITS.meshNesting) return { write: tooDeep, read: tooDeep };
  return struct<PreparedMesh>({
    id: u32,
    vertices: floats,
    indices: words,
    groups: converted(list(group), sortedGroups, (groups) => groups),
    edgeLines: list(words),
    parts: list(part),
    isAnimated: bool,
    emitters: list(emitter),
    bounds: sphere,
    sortCenter: vec3,
    degradeId: u32,
    selectionSphere: optional(sphere),
    cellGeometry: optional(meshAt(depth + 1)),
  });
}

export const preparedMesh: Wire<PreparedMesh> = meshAt(0);

export const preparedTexture: Wire<PreparedTexture> = struct<PreparedTexture>({
  key: text,
  width: u32,
  height: u32,
  format: oneOf(["rgba8unorm", "bc1-rgba-unorm", "bc2-rgba-unorm", "bc3-rgba-unorm"]),
  levels: list(bytes),
});
