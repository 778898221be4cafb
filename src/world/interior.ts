/**
 * The rooms of a landblock, as plain data. All places are relative to its south-west corner.
 *
 * @module
 */
import { dot, type Frame, frameAt, type Plane, type Sphere, type Vec3 } from "../space/frame.ts";
import { cellId } from "../space/landblocks.ts";
import type { CellShape } from "../mesh/cell_mesh.ts";
import type { Position } from "../space/places.ts";
import type { EntityPlacement } from "./entity.ts";

/** The {@link Portal.to} of a way out. */
export const OUTDOORS = 0xFFFF;

/** A lamp. It shines only indoors, and through walls. */
export interface PointLight {
  /** Where it is. */
  position: Vec3;
  /** Red, green and blue, from 0 to 1. */
  color: [number, number, number];
  /** 20 to 100 in retail. */
  intensity: number;
  /** In metres. It lights walls to 1.3 times this, and objects to 1.5 times. */
  falloff: number;
  /** The static that carries it, once it has been placed. */
  owner?: EntityPlacement;
}

/** An opening, as seen from one side. */
export interface Portal {
  /** The cell behind it, which exists, or 0xFFFF for the outdoors. */
  to: number;
  /** x, y and z of each corner. */
  corners: number[];
  /** Its unit normal points to the side that it is seen from. */
  plane: Plane;
}

/** A door or window of a building, as seen from outdoors. */
export interface Opening extends Portal {
  /** The cells that may be seen through it. */
  visibleCells: number[];
}

export type { CellShape };

/** One convex room, or a piece of one. */
export interface Cell {
  /** The low half of its id. */
  id: number;
  /** Places its shape. */
  frame: Frame;
  /** What it looks like. */
  shape: CellShape;
  /** Around its walls. */
  bounds: Sphere;
  /** x, y and z of a normal n, then d, for each side. A point p inside has n·p + d ≥ 0. */
  planes: Float32Array;
  /** Whether the outdoors may be seen from it. */
  seenOutside: boolean;
  /** The other cells that may be seen from it. */
  visibleCells: number[];
  /** Its ways out. */
  portals: Portal[];
  /** Its furniture. */
  statics: EntityPlacement[];
  /** Every light of the landblock that reaches its bounds, strongest first. */
  lights: PointLight[];
}

/** The rooms of one landblock. */
export interface Interior {
  /** The landblock, `0xXXYY`. */
  landblock: number;
  /** Whether it is all rooms, with no land or buildings that are meant to be seen. */
  isDungeon: boolean;
  /** At least one, in order of id. */
  cells: Cell[];
  /** The ways in from outdoors. */
  openings: Opening[];
}

/** Planes are single precision, so two cells that touch can leave a crack. */
const ON_PLANE = 0.0002;
export const EYE_HEIGHT = 1.7;
const HEADROOM = 0.3;

/** The cell with this low half of an id. */
export function cellOf({ cells }: Interior, id: number): Cell | undefined {
  for (let low = 0, high = cells.length - 1; low <= high;) {
    const middle = low + high >> 1;
    if (cells[middle].id === id) return cells[middle];
    if (cells[middle].id < id) low = middle + 1;
    else high = middle - 1;
  }
  return undefined;
}

function holds({ bounds: { origin, radius }, planes }: Cell, { x, y, z }: Vec3): boolean {
  const squared = (x - origin.x) ** 2 + (y - origin.y) ** 2 + (z - origin.z) ** 2;
  if (!(squared <= (radius + ON_PLANE) ** 2)) return false;
  for (let at = 0; at < planes.length; at += 4) {
    if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -ON_PLANE) {
      return false;
    }
  }
  return true;
}

/**
 * The cell that holds a point, if any. `hint` is the id of the cell that it was last in: that one
 * and its neighbours are tried first, which also decides between cells that overlap.
 */
export function cellAt(interior: Interior, point: Vec3, hint?: number): Cell | undefined {
  const last = hint === undefined ? undefined : cellOf(interior, hint);
  if (last) {
    if (holds(last, point)) return last;
    for (let index = 0; index < last.portals.length; index++) {
      const next = cellOf(interior, last.portals[index].to);
      if (next && holds(next, point)) return next;
    }
  }
  const { cells } = interior;
  for (let index = 0; index < cells.length; index++) {
    if (holds(cells[index], point)) return cells[index];
  }
  return undefined;
}

function planesOf({ planes }: Cell): Plane[] {
  return Array.from({ length: planes.length / 4 }, (_, index) => {
    const [x, y, z, d] = planes.subarray(4 * index);
    return { normal: { x, y, z }, d };
  });
}

/** Over the middle of a cell's floor, by `height` if the ceiling allows. */
function overFloor(cell: Cell, height: number): Vec3 {
  const planes = planesOf(cell);
  const eye = { ...cell.bounds.origin };
  // The middle of a wedge's bounds lies in its sloping side.
  for (const { normal, d } of planes) {
    const clearance = dot(normal, eye) + d;
    if (clearance > 0.01) continue;
    for (const axis of ["x", "y", "z"] as const) eye[axis] += normal[axis] * (HEADROOM - clearance);
  }
  const heights = (sign: number): number[] =>
    planes.filter(({ normal }) => sign * normal.z > 0.01)
      .map(({ normal, d }) => eye.z - (dot(normal, eye) + d) / normal.z);
  const floor = heights(1).reduce((a, b) => Math.max(a, b), -Infinity);
  const ceiling = heights(-1).reduce((a, b) => Math.min(a, b), Infinity);
  if (floor === -Infinity) return eye;
  const headroom = Math.min(HEADROOM, (ceiling - floor) / 2);
  return { ...eye, z: Math.min(floor + height, ceiling - headroom) };
}

/** The middle of a cell's floor. */
export function floorOf(cell: Cell): Vec3 {
  return overFloor(cell, 0);
}

/**
 * Where to put a camera: at eye height over the middle of a cell's floor, facing a doorway. The
 * cell is the first, unless `id` names another that exists. Real entrances are not in the dats.
 */
export function startOf(interior: Interior, id?: number): Position {
  const cell = cellOf(interior, id ?? 0) ?? interior.cells[0];
  const { x, y, z } = overFloor(cell, EYE_HEIGHT);
  const doorways = cell.portals.filter(({ plane }) => Math.abs(plane.normal.z) < 0.7);
  const { corners = [] } = doorways.find(({ to }) => to !== OUTDOORS) ?? doorways[0] ?? {};
  let [east, north] = [0, 0];
  for (let at = 0; at < corners.length; at += 3) {
    east += corners[at] - x;
    north += corners[at + 1] - y;
  }
  return {
    cellId: cellId(interior.landblock, cell.id),
    frame: frameAt(x, y, z, Math.atan2(east, north) * 180 / Math.PI),
  };
}
