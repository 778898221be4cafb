/**
 * Frames and vectors inside typed arrays, so that a step allocates nothing. A pose is x, y, z, qw,
 * qx, qy, qz.
 *
 * @module
 */
import { POSE_FLOATS } from "../kernels/layout.ts";
import { writePose } from "../kernels/pose.ts";
import type { Frame } from "../space/frame.ts";

export type Floats = Float32Array | Float64Array;

/** Where a pose's quaternion starts. */
export const ROTATION = 3;

export function packPoses(frames: readonly Frame[]): Float32Array {
  const poses = new Float32Array(frames.length * POSE_FLOATS);
  frames.forEach((frame, index) => writePose(frame, poses, index * POSE_FLOATS));
  return poses;
}

export function frameIn(poses: Float32Array, index: number): Frame {
  const [x, y, z, w, i, j, k] = poses.subarray(POSE_FLOATS * index);
  return { origin: { x, y, z }, orientation: { w, x: i, y: j, z: k } };
}

/** `set(subarray())` would allocate a view. */
export function copy(from: Floats, start: number, to: Floats, at: number, count: number): void {
  for (let i = 0; i < count; i++) to[at + i] = from[start + i];
}

/** Turns a vector in place by a quaternion. */
export function rotate(by: Floats, q: number, vector: Floats, at: number): void {
  const w = by[q], x = by[q + 1], y = by[q + 2], z = by[q + 3];
  const vx = vector[at], vy = vector[at + 1], vz = vector[at + 2];
  const tx = 2 * (y * vz - z * vy), ty = 2 * (z * vx - x * vz), tz = 2 * (x * vy - y * vx);
  vector[at] = vx + w * tx + y * tz - z * ty;
  vector[at + 1] = vy + w * ty + z * tx - x * tz;
  vector[at + 2] = vz + w * tz + x * ty - y * tx;
}

/** Follows a rotation, in place, with another. */
export function turn(by: Floats, q: number, rotation: Floats, at: number): void {
  const w = by[q], x = by[q + 1], y = by[q + 2], z = by[q + 3];
  const rw = rotation[at], rx = rotation[at + 1], ry = rotation[at + 2], rz = rotation[at + 3];
  rotation[at] = w * rw - x * rx - y * ry - z * rz;
  rotation[at + 1] = w * rx + x * rw + y * rz - z * ry;
  rotation[at + 2] = w * ry - x * rz + y * rw + z * rx;
  rotation[at + 3] = w * rz + x * ry - y * rx + z * rw;
}

/** Turns a rotation vector, in `q[1]` to `q[3]`, into its quaternion. */
export function fromRotationVector(q: Float64Array): void {
  const angle = Math.sqrt(q[1] * q[1] + q[2] * q[2] + q[3] * q[3]);
  const factor = angle > 0 ? Math.sin(angle / 2) / angle : 0;
  q[0] = Math.cos(angle / 2);
  for (let i = 1; i < 4; i++) q[i] *= factor;
}

/** Makes a vector's length 1, or 0 if it is too short to have a direction. */
export function normalize(vector: Floats, at: number): void {
  const x = vector[at], y = vector[at + 1], z = vector[at + 2];
  const length = Math.sqrt(x * x + y * y + z * z);
  for (let i = at; i < at + 3; i++) vector[i] = length < 0.0002 ? 0 : vector[i] / length;
}
