// What a server makes of a physics tree, beside what it should make of it.

import { vec3n } from "wgpu-matrix";
import { BspNodeType, type PhysicsNode } from "../../records/bsp.ts";
import type { Point, Sphere } from "../../space/frame.ts";
import { heightOver, normalOf, toPoint } from "./polygon_mesh.ts";

/** The game's tolerance, in metres. */
const EPSILON = 0.0002;

export function distanceToPolygon(point: Point, corners: Point[]): number {
  const normal = normalOf(corners);
  let [isOver, nearest] = [true, Infinity];
  corners.forEach((from, at) => {
    const edge = vec3n.sub(corners[(at + 1) % corners.length], from), way = vec3n.sub(point, from);
    isOver &&= vec3n.dot(vec3n.cross(edge, way), normal) > 0;
    const share = Math.min(Math.max(vec3n.dot(way, edge) / (vec3n.dot(edge, edge) || 1), 0), 1);
    nearest = Math.min(nearest, vec3n.distance(way, vec3n.scale(edge, share)));
  });
  return isOver ? Math.abs(vec3n.dot(vec3n.sub(point, corners[0]), normal)) : nearest;
}

/** Whether the tree finds that a sphere touches a polygon, or lies in solid space. */
export function isBlocked(
  node: PhysicsNode,
  polygonOf: (key: number) => Point[],
  centre: Point,
  radius: number,
  holdsCentre: boolean = true,
): boolean {
  const meets = (sphere: Sphere): boolean =>
    vec3n.distance(toPoint(sphere.origin), centre) < sphere.radius + radius;
  const reach = radius - EPSILON;
  if (node.type === BspNodeType.LEAF) {
    if (node.polygons.length > 0 && holdsCentre && node.solid) return true;
    return meets(node.boundingSphere) &&
      node.polygons.some((key) => distanceToPolygon(centre, polygonOf(key)) < reach);
  }
  if (!meets(node.boundingSphere)) return false;
  const height = heightOver(node.splittingPlane, centre);
  return height > -reach &&
      isBlocked(node.posNode!, polygonOf, centre, radius, holdsCentre && height >= 0) ||
    height < reach &&
      isBlocked(node.negNode!, polygonOf, centre, radius, holdsCentre && height < 0);
}
