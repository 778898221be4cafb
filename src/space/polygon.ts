/**
 * Flat, convex polygons, as the x, y and z of each corner. The corners run counter-clockwise as
 * seen from the front.
 *
 * @module
 */
import { dot, type Frame, placePoint, type Plane, type Vec3 } from "./frame.ts";

/** A polygon of a room, in the room's own space. */
export interface CellPolygon {
  /** x, y and z of each corner. */
  corners: number[];
  /** Whether it fills a way out, and so is no wall or floor. */
  isOpening: boolean;
}

/** A floor whose normal points up by less is too steep to stand on. */
export const WALKABLE = 0.664;

/** The area, in square metres, below which a polygon has no direction. */
const LEAST_AREA = 1e-8;
/** How far outside a triangle a line may pass and still cross it, as a share of its sides. */
const ON_EDGE = 1e-4;

export function cornerOf(corners: ArrayLike<number>, index: number): Vec3 {
  return { x: corners[3 * index], y: corners[3 * index + 1], z: corners[3 * index + 2] };
}

export function placeCorners(frame: Frame, corners: readonly number[]): number[] {
  const placed: number[] = [];
  for (let index = 0; 3 * index < corners.length; index++) {
    const { x, y, z } = placePoint(frame, cornerOf(corners, index));
    placed.push(x, y, z);
  }
  return placed;
}

/** The mean of the corners. */
export function centreOf(corners: readonly number[]): Vec3 {
  const sums = [0, 0, 0];
  corners.forEach((value, at) => sums[at % 3] += 3 * value / corners.length);
  return cornerOf(sums, 0);
}

/** Its plane and area, unless it has none. All edges count, as three corners may be in line. */
export function planeOf(corners: readonly number[]): Plane & { area: number } | undefined {
  const count = corners.length / 3;
  let [x, y, z] = [0, 0, 0];
  for (let index = 0; index < count; index++) {
    const a = cornerOf(corners, index), b = cornerOf(corners, (index + 1) % count);
    x += (a.y - b.y) * (a.z + b.z);
    y += (a.z - b.z) * (a.x + b.x);
    z += (a.x - b.x) * (a.y + b.y);
  }
  const length = Math.hypot(x, y, z);
  if (length / 2 < LEAST_AREA) return undefined;
  const normal = { x: x / length, y: y / length, z: z / length };
  return { normal, d: -dot(normal, cornerOf(corners, 0)), area: length / 2 };
}

/** Where an upright line through a point crosses a room's polygons. A cast allocates nothing. */
export class VerticalRay {
  /** The distance down to the nearest polygon, or `Infinity`. */
  below = Infinity;
  /** The distance up to the nearest, or `Infinity`. */
  above = Infinity;
  /** Whether the room has only upright polygons, or none, so that no such line can cross any. */
  isUndecided = true;

  /** `frame` places the polygons in the point's space. */
  cast({ origin, orientation: q }: Frame, polygons: readonly CellPolygon[], point: Vec3): this {
    const east = point.x - origin.x, north = point.y - origin.y, up = point.z - origin.z;
    // The line in the room's own space: through p, along u.
    const ux = 2 * (q.x * q.z - q.w * q.y), uy = 2 * (q.y * q.z + q.w * q.x);
    const uz = 1 - 2 * (q.x * q.x + q.y * q.y);
    const px = (1 - 2 * (q.y * q.y + q.z * q.z)) * east + 2 * (q.x * q.y + q.w * q.z) * north +
      ux * up;
    const py = 2 * (q.x * q.y - q.w * q.z) * east + (1 - 2 * (q.x * q.x + q.z * q.z)) * north +
      uy * up;
    const pz = 2 * (q.x * q.z + q.w * q.y) * east + 2 * (q.y * q.z - q.w * q.x) * north + uz * up;
    this.below = this.above = Infinity;
    this.isUndecided = true;
    for (let index = 0; index < polygons.length; index++) {
      const c = polygons[index].corners;
      const sx = px - c[0], sy = py - c[1], sz = pz - c[2];
      // Möller and Trumbore's test, for each triangle of the fan.
      for (let at = 3; at + 3 < c.length; at += 3) {
        const ax = c[at] - c[0], ay = c[at + 1] - c[1], az = c[at + 2] - c[2];
        const bx = c[at + 3] - c[0], by = c[at + 4] - c[1], bz = c[at + 5] - c[2];
        const hx = uy * bz - uz * by, hy = uz * bx - ux * bz, hz = ux * by - uy * bx;
        const shadow = ax * hx + ay * hy + az * hz;
        if (Math.abs(shadow) < ON_EDGE) continue;
        this.isUndecided = false;
        const alongA = (sx * hx + sy * hy + sz * hz) / shadow;
        if (alongA < -ON_EDGE || alongA > 1 + ON_EDGE) continue;
        const kx = sy * az - sz * ay, ky = sz * ax - sx * az, kz = sx * ay - sy * ax;
        const alongB = (ux * kx + uy * ky + uz * kz) / shadow;
        if (alongB < -ON_EDGE || alongA + alongB > 1 + ON_EDGE) continue;
        const rise = (bx * kx + by * ky + bz * kz) / shadow;
        if (rise > ON_EDGE) this.above = Math.min(this.above, rise);
        else this.below = Math.min(this.below, -rise);
      }
    }
    return this;
  }
}
