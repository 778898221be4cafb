/** A point or direction. +X is east, +Y north and +Z up, in metres. */
export interface Vec3 {
  /** East. */
  x: number;
  /** North. */
  y: number;
  /** Up. */
  z: number;
}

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

/** A level frame that faces a compass heading: 0° is north, 90° east. */
export function frameAt(x: number, y: number, z: number, heading = 0): Frame {
  const half = heading * Math.PI / 360;
  return {
    origin: { x, y, z },
    orientation: { w: Math.cos(half), x: 0, y: 0, z: 0 - Math.sin(half) },
  };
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
