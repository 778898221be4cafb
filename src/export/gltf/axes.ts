// The game is Z-up and glTF is Y-up. The change is a rotation, so triangles keep their winding.

import type { Node, vec3, vec4 } from "@gltf-transform/core";
import { vec3 as vectors } from "wgpu-matrix";
import type { Frame, Quat, Vec3 } from "../../space/frame.ts";

export function vectorOf({ x, y, z }: Vec3): vec3 {
  return [x, z, 0 - y];
}

export function scaleOf({ x, y, z }: Vec3): vec3 {
  return [x, z, y];
}

/** glTF demands a unit quaternion, which the dats do not promise. */
export function rotationOf({ w, x, y, z }: Quat): vec4 {
  const length = Math.hypot(w, x, y, z);
  return length > 0 ? [x / length, z / length, 0 - y / length, w / length] : [0, 0, 0, 1];
}

export function placeNode(node: Node, { origin, orientation }: Frame): Node {
  return node.setTranslation(vectorOf(origin)).setRotation(rotationOf(orientation));
}

/** Undoes a frame, so that children which are placed beside it come out relative to it. */
export function unplaceNode(node: Node, { origin, orientation }: Frame): Node {
  const [x, y, z, w] = rotationOf(orientation);
  const inverse: vec4 = [-x, -y, -z, w];
  const back = vectorOf({ x: -origin.x, y: -origin.y, z: -origin.z });
  return node.setRotation(inverse).setTranslation(vectors.transformQuat(back, inverse, back));
}
