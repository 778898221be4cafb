import type { Frame } from "../space/frame.ts";
import { POSE_FLOATS } from "./layout.ts";

export function writePose(
  { origin, orientation }: Frame,
  out: Float32Array | Float64Array,
  at: number,
): void {
  out[at] = origin.x;
  out[at + 1] = origin.y;
  out[at + 2] = origin.z;
  out[at + 3] = orientation.w;
  out[at + 4] = orientation.x;
  out[at + 5] = orientation.y;
  out[at + 6] = orientation.z;
}

export function poseOf(
  frame: Frame,
  pose: Float32Array = new Float32Array(POSE_FLOATS),
): Float32Array {
  writePose(frame, pose, 0);
  return pose;
}
