import { mat4 } from "wgpu-matrix";
import { type Frame, UNIT_SCALE, type Vec3 } from "./frame.ts";

/** A 4×4 matrix, column-major, for column vectors. */
export type Matrix = Float32Array;

/** The matrix that scales along the local axes and then applies a frame. */
export function matrixOf(
  { origin, orientation: { w, x, y, z } }: Frame,
  scale: Vec3 = UNIT_SCALE,
  out: Matrix = new Float32Array(16),
): Matrix {
  mat4.fromQuat([x, y, z, w], out);
  mat4.scale(out, [scale.x, scale.y, scale.z], out);
  return mat4.setTranslation(out, [origin.x, origin.y, origin.z], out);
}
