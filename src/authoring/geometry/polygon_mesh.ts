// Geometry in the making, before it is packed into a record.

import { vec3n } from "wgpu-matrix";
import type { Plane, Point, Sphere, Vec3 } from "../../space/frame.ts";

export interface Corner {
  at: Point;
  normal: Point;
  uv: readonly number[];
}

export interface MeshPolygon {
  /** A Surface; in a cell's shape, a slot. */
  surface: number;
  /** Whether its texture repeats. */
  wraps: boolean;
  twoSided: boolean;
  /** Convex, and counter-clockwise from the front. */
  vertexIds: number[];
}

export interface PolygonMesh {
  vertices: Corner[];
  polygons: MeshPolygon[];
  /** The indices of the polygons that fill doorways and windows. */
  portals: number[];
}

export function toVec3([x, y, z]: Point): Vec3 {
  return { x, y, z };
}

export function toPoint({ x, y, z }: Vec3): Point {
  return [x, y, z];
}

/** It points to a polygon's front, and its length is twice the area. */
export function areaVector(points: readonly Point[]): Point {
  const [[ox, oy, oz]] = points, sum = [0, 0, 0];
  for (let at = 2; at < points.length; at++) {
    const a = points[at - 1], b = points[at];
    const ax = a[0] - ox, ay = a[1] - oy, az = a[2] - oz;
    const bx = b[0] - ox, by = b[1] - oy, bz = b[2] - oz;
    sum[0] += ay * bz - az * by;
    sum[1] += az * bx - ax * bz;
    sum[2] += ax * by - ay * bx;
  }
  return sum;
}

/** `vec3n.normalize` takes anything under 0.00001 for zero, which the area of a triangle can be. */
export function unit([x, y, z]: Point): Point {
  const length = Math.hypot(x, y, z) || 1;
  return [x / length, y / length, z / length];
}

export function normalOf(points: readonly Point[]): Point {
  return unit(areaVector(points));
}

/** The plane of a polygon, facing its front. */
export function planeOf(points: readonly Point[]): Plane {
  const normal = normalOf(points);
  return { normal: toVec3(normal), d: -vec3n.dot(normal, points[0]) };
}

export function middleOf(points: readonly Point[]): Point {
  return vec3n.scale(points.reduce((sum, point) => vec3n.add(sum, point)), 1 / points.length);
}

export function heightOver({ normal, d }: Plane, point: Point): number {
  return normal.x * point[0] + normal.y * point[1] + normal.z * point[2] + d;
}

export function pointsOf({ vertices, polygons }: PolygonMesh, polygon: number): Point[] {
  return polygons[polygon].vertexIds.map((id) => vertices[id].at);
}

export function boxAround(points: readonly Point[]): { low: Point; high: Point } {
  const [low, high] = [[...points[0] ?? [0, 0, 0]], [...points[0] ?? [0, 0, 0]]];
  for (const point of points) {
    vec3n.min(low, point, low);
    vec3n.max(high, point, high);
  }
  return { low, high };
}

/** It still holds the points when all are rounded to 32 bits. */
export function sphereAround(points: readonly Point[]): Sphere {
  const { low, high } = boxAround(points), middle = vec3n.midpoint(low, high);
  const radius = points.reduce((most, point) => Math.max(most, vec3n.distance(point, middle)), 0);
  return { origin: toVec3(middle), radius: radius + 1e-6 * (radius + vec3n.length(middle)) };
}

/** Numbers values in the order in which they first come. */
export class Numbering<T> {
  readonly values: T[] = [];
  readonly #numbers = new Map<unknown, number>();

  constructor(readonly keyOf: (value: T) => unknown) {}

  of(value: T): number {
    const key = this.keyOf(value);
    if (!this.#numbers.has(key)) this.#numbers.set(key, this.values.push(value) - 1);
    return this.#numbers.get(key)!;
  }
}

/** Points that lie within a hundredth of a millimetre, as those of a seam do, count as one. */
export function weldedPoints(): Numbering<Point> {
  return new Numbering((point) => point.map((value) => Math.round(value * 1e5)).join());
}
