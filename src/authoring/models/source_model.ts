// A model as a file has it, in the game's axes, before it is cut into parts.

import { mat4n, quatn, vec3n } from "wgpu-matrix";
import { DatError } from "../../base/errors.ts";
import type { GltfLook } from "../../export/gltf/look.ts";
import type { Frame, Point } from "../../space/frame.ts";
import { decodePng, isPng } from "../../texture/decode_png.ts";
import { decodeJpeg } from "../../texture/jpeg.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { type Corner, toVec3, unit } from "../geometry/polygon_mesh.ts";

/** 16 numbers, column by column. */
export type Transform = number[];

export interface SourceMaterial extends GltfLook {
  name: string;
  /** Each is decoded when it is asked for. */
  image?: () => RgbaImage;
  emissiveImage?: () => RgbaImage;
  twoSided: boolean;
  wraps: boolean;
}

export interface Triangle {
  material: SourceMaterial;
  /** Counter-clockwise from the front. */
  corners: Corner[];
}

export interface SourceNode {
  name: string;
  parent?: SourceNode;
  /** From its own space to the model's, at rest. */
  rest: Transform;
  isJoint: boolean;
  isAnimated: boolean;
  /** Those that move with it, in the model's space, at rest. */
  triangles: Triangle[];
  /** The same for a mesh that is named as collision, which is not drawn. */
  collision: Point[][];
}

export interface SourceAnimation {
  name: string;
  /** The times of its keys, ascending, in seconds. */
  times: number[];
  /** Each node's transform to the model's space. */
  poseAt(seconds: number): (node: SourceNode) => Transform;
}

export interface SourceModel {
  /** Parents come before their children. */
  nodes: SourceNode[];
  animations: SourceAnimation[];
}

/** What a reader needs of its surroundings. */
export interface ModelContext {
  /** Reads a file that the model names, such as a texture. */
  readBeside(name: string): Uint8Array;
  /** Told of something that the game cannot have. */
  leaveOut(what: string): void;
  /** Multiplies all lengths. */
  scale: number;
}

/** Our own export's name for it, Unreal's prefix and Godot's suffix. */
const COLLISION_NAME = /(^|[^a-z])collision|^ucx_|[-_]col(only)?(\.\d+)?$/i;

export function isCollisionName(name: string = ""): boolean {
  return COLLISION_NAME.test(name);
}

export function plainMaterial(name: string): SourceMaterial {
  const look = { color: [1, 1, 1, 1], alphaCutoff: 0.5, emissive: [0, 0, 0] };
  return { name, ...look, alphaMode: "OPAQUE", twoSided: false, wraps: true };
}

/** Model files have y up, and the game has z up. */
export function toGameAxes([x, y, z]: ArrayLike<number> & Iterable<number>): Point {
  return [x, 0 - z, y];
}

export function decodePicture(file: Uint8Array): RgbaImage {
  if (isPng(file)) return decodePng(file);
  if (file[0] === 0xFF && file[1] === 0xD8) return decodeJpeg(file);
  throw new DatError("unsupported", "this is not a PNG or a JPEG file");
}

/** Gives the function that takes a corner through a transform. */
export function cornerTransform(transform: Transform): (corner: Corner) => Corner {
  const [x, y, z] = [0, 1, 2].map((axis) => mat4n.getAxis(transform, axis));
  // Cofactors turn a normal as the inverse's transpose does, and exist for any matrix.
  const sign = mat4n.determinant(transform) < 0 ? -1 : 1;
  const [a, b, c] = [vec3n.cross(y, z), vec3n.cross(z, x), vec3n.cross(x, y)];
  return ({ at, normal: [nx, ny, nz], uv }) => ({
    at: vec3n.transformMat4(at, transform),
    normal: unit([0, 1, 2].map((axis) => sign * (nx * a[axis] + ny * b[axis] + nz * c[axis]))),
    uv,
  });
}

/** A mirror turns the order of corners around, which this turns back. */
export function transformed(triangles: Triangle[], transform: Transform): Triangle[] {
  const move = cornerTransform(transform), isMirrored = mat4n.determinant(transform) < 0;
  const moved = new Map<Corner, Corner>();
  return triangles.map(({ material, corners }) => ({
    material,
    corners: (isMirrored ? corners.toReversed() : corners).map((corner) =>
      moved.getOrInsertComputed(corner, move)
    ),
  }));
}

export function transformedPolygons(polygons: Point[][], transform: Transform): Point[][] {
  const isMirrored = mat4n.determinant(transform) < 0;
  return polygons.map((points) =>
    (isMirrored ? points.toReversed() : points).map((at) => vec3n.transformMat4(at, transform))
  );
}

export function transformOf(
  { origin, orientation: { w, x, y, z } }: Frame,
  scale: Point = [1, 1, 1],
): Transform {
  const turned = mat4n.scale(mat4n.fromQuat(quatn.normalize([x, y, z, w])), scale);
  return mat4n.setTranslation(turned, [origin.x, origin.y, origin.z]);
}

/** A transform without its scale, shear and mirroring. */
export function frameOf(transform: Transform): Frame {
  const right = unit(mat4n.getAxis(transform, 0));
  const up = unit(vec3n.cross(right, mat4n.getAxis(transform, 1))), ahead = vec3n.cross(up, right);
  const turn = up.some(Boolean)
    ? [...right, 0, ...ahead, 0, ...up, 0, 0, 0, 0, 1]
    : mat4n.identity();
  const [x, y, z, w] = quatn.normalize(quatn.fromMat(turn));
  return { origin: toVec3(mat4n.getTranslation(transform)), orientation: { w, x, y, z } };
}

export function isNear(a: readonly number[], b: readonly number[], tolerance: number): boolean {
  return a.every((value, at) => Math.abs(value - b[at]) <= tolerance);
}
