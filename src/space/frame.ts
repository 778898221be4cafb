/** A point or direction. +X is east, +Y north and +Z up, in metres. */
export interface Vec3 {
  /** East. */
  x: number;
  /** North. */
  y: number;
  /** Up. */
  z: number;
}

/** x, y and z as a list, which is the form that `wgpu-matrix` computes with. */
export type Point = number[];

/** A rotation, as a unit quaternion. */
export interface Quat {
  /** The scalar part. */
  w: number;
  /** The vector part, east. */
  x: number;
  /** The vector part, north. */
  y: number;
  /** The vector part, up. */
  z: number;
}

/** A place and a rotation. It maps a point p to `origin + rotate(orientation, p)`. */
export interface Frame {
  /** Where the local origin lies. */
  origin: Vec3;
  /** How the local axes are turned. */
  orientation: Quat;
}

/** A sphere. */
export interface Sphere {
  /** The centre. */
  origin: Vec3;
  /** The radius. */
  radius: number;
}

/** The points p with `normal · p + d = 0`. */
export interface Plane {
  /** Points to the positive side. */
  normal: Vec3;
  /** Minus the plane's distance from the origin, along the normal. */
  d: number;
}

export const UNIT_SCALE: Vec3 = Object.freeze({ x: 1, y: 1, z: 1 });

/** The level rotation that faces a compass heading: 0° is north, 90° east. */
export function turnTo(heading: number): Quat {
  const half = heading * Math.PI / 360;
  return { w: Math.cos(half), x: 0, y: 0, z: 0 - Math.sin(half) };
}

/** A level frame that faces a compass heading. */
export function frameAt(x: number, y: number, z: number, heading = 0): Frame {
  return { origin: { x, y, z }, orientation: turnTo(heading) };
}

/** The compass heading of a rotation's forward (+Y) axis, in degrees from 0 up to 360. */
export function headingOf({ w, x, y, z }: Quat): number {
  const degrees = Math.atan2(2 * (x * y - w * z), w * w - x * x + y * y - z * z) * 180 / Math.PI;
  return (degrees + 360) % 360;
}

export function isFiniteFrame({ origin, orientation }: Frame): boolean {
  const { w, x, y, z } = orientation;
  return Number.isFinite(origin.x + origin.y + origin.z + w + x + y + z);
}

/** Turns a point or direction. */
export function rotate({ w, x, y, z }: Quat, v: Vec3): Vec3 {
  const tx = 2 * (y * v.z - z * v.y);
  const ty = 2 * (z * v.x - x * v.z);
  const tz = 2 * (x * v.y - y * v.x);
  return {
    x: v.x + w * tx + y * tz - z * ty,
    y: v.y + w * ty + z * tx - x * tz,
    z: v.z + w * tz + x * ty - y * tx,
  };
}

/** The rotation that applies `first` and then `second`. */
export function rotateAfter(second: Quat, first: Quat): Quat {
  const { w, x, y, z } = second;
  return {
    w: w * first.w - x * first.x - y * first.y - z * first.z,
    x: w * first.x + x * first.w + y * first.z - z * first.y,
    y: w * first.y - x * first.z + y * first.w + z * first.x,
    z: w * first.z + x * first.y - y * first.x + z * first.w,
  };
}

/** Takes a point from a frame's own space into the space that the frame is in. */
export function placePoint({ origin, orientation }: Frame, point: Vec3): Vec3 {
  const turned = rotate(orientation, point);
  turned.x += origin.x;
  turned.y += origin.y;
  turned.z += origin.z;
  return turned;
}

/** The same for a frame. */
export function placeFrame(parent: Frame, { origin, orientation }: Frame): Frame {
  return {
    origin: placePoint(parent, origin),
    orientation: rotateAfter(parent.orientation, orientation),
  };
}

/** The frame that undoes another. */
export function inverseOf({ origin: { x, y, z }, orientation: q }: Frame): Frame {
  const orientation = { w: q.w, x: -q.x, y: -q.y, z: -q.z };
  return { origin: rotate(orientation, { x: -x, y: -y, z: -z }), orientation };
}

/** The same for a plane. */
export function placePlane({ origin, orientation }: Frame, plane: Plane): Plane {
  const normal = rotate(orientation, plane.normal);
  return { normal, d: plane.d - dot(normal, origin) };
}

/** Scales a point along each axis. */
export function scaledBy({ x, y, z }: Vec3, scale: Vec3): Vec3 {
  return { x: x * scale.x, y: y * scale.y, z: z * scale.z };
}

export function dot(a: Vec3, b: Vec3): number {
  return a.x * b.x + a.y * b.y + a.z * b.z;
}

export function lengthOf({ x, y, z }: Vec3): number {
  return Math.hypot(x, y, z);
}

export function distanceBetween(a: Vec3, b: Vec3): number {
  return Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2 + (a.z - b.z) ** 2);
}

export function isSameFrame(
  { origin: p, orientation: q }: Frame,
  { origin, orientation }: Frame,
): boolean {
  return p.x === origin.x && p.y === origin.y && p.z === origin.z && q.w === orientation.w &&
    q.x === orientation.x && q.y === orientation.y && q.z === orientation.z;
}
