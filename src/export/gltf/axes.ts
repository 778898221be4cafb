// The game is Z-up and glTF is Y-up. The change is a rotation, so triangles keep their winding.

import type { Frame, Quat, Vec3 } from "../../space/frame.ts";

export function vectorOf({ x, y, z }: Vec3): number[] {
  return [x, z, 0 - y];
}

export function scaleOf({ x, y, z }: Vec3): number[] {
  return [x, z, y];
}

export function uniform(scale: number): Vec3 {
  return { x: scale, y: scale, z: scale };
}

/** glTF demands a unit quaternion, which the dats do not promise. */
export function rotationOf({ w, x, y, z }: Quat): number[] {
  const length = Math.sqrt(w * w + x * x + y * y + z * z);
  return length > 0 ? [x / length, z / length, 0 - y / length, w / length] : [0, 0, 0, 1];
}

/** The same for a frame that is to be combined with others. */
export function unitFrame({ origin, orientation }: Frame): Frame {
  const [x, z, south, w] = rotationOf(orientation);
  return { origin, orientation: { w, x, y: 0 - south, z } };
}

/** A node's transform, without what is the default. */
export function transformOf(
  { frame, scale }: { frame?: Frame; scale?: Vec3 },
): { translation?: number[]; rotation?: number[]; scale?: number[] } {
  const unlessAll = (usual: number, values?: number[]): number[] | undefined =>
    values?.some((value, at) => at < 3 && value !== usual) ? values : undefined;
  return {
    translation: unlessAll(0, frame && vectorOf(frame.origin)),
    rotation: unlessAll(0, frame && rotationOf(frame.orientation)),
    scale: unlessAll(1, scale && scaleOf(scale)),
  };
}
