/**
 * The cells of a landblock, as plain data. All places are relative to its south-west corner.
 *
 * @module
 */
import type { CellShape } from "../mesh/cell_mesh.ts";
import type { Frame, Plane, Sphere, Vec3 } from "../space/frame.ts";
import { type CellPolygon, VerticalRay } from "../space/polygon.ts";
import type { EntityPlacement } from "./placement.ts";

/** The {@link Portal.to} of a way out. */
export const OUTDOORS = 0xFFFF;

/** A lamp. It shines only indoors, and casts no shadows. */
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

/** The distances from a point at which something is drawn. */
export interface DistanceRange {
  /** The point whose distance from the eye counts. */
  from: Vec3;
  /** From this many metres on. */
  near: number;
  /** Up to this many, which may be `Infinity`. */
  far: number;
}

/** A door or window of a building, as seen from outdoors. */
export interface Opening extends Portal {
  /** The cells that may be seen through it. */
  visibleCells: number[];
  /** One for each level of detail of the building's shell that has this opening. */
  ranges: DistanceRange[];
}

/** One room, or a piece of one. */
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
  /** Its walls, floors and openings, in its own space. They tell an L-shaped cell from the corner that it wraps. */
  polygons: CellPolygon[];
  /** Whether the outdoors may be seen from it. */
  seenOutside: boolean;
  /** The other cells that may be seen from it. */
  visibleCells: number[];
  /** Its ways out. */
  portals: Portal[];
  /** Its furniture. */
  statics: EntityPlacement[];
  /** The lights of this cell and of its `visibleCells` that reach it: the strongest, first. */
  lights: PointLight[];
}

/** The cells of one landblock. */
export interface Interior {
  /** The landblock, `0xXXYY`. */
  landblock: number;
  /** Whether it is all cells, with no land or buildings that are meant to be seen. */
  isDungeon: boolean;
  /** At least one, in order of id. */
  cells: Cell[];
  /** The ways in from outdoors. */
  openings: Opening[];
}

/** Planes are single precision, so two cells that touch can leave a crack. */
const ON_PLANE = 0.0002;

const ray = new VerticalRay();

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

function isWithinPlanes({ bounds: { origin, radius }, planes }: Cell, { x, y, z }: Vec3): boolean {
  const squared = (x - origin.x) ** 2 + (y - origin.y) ** 2 + (z - origin.z) ** 2;
  if (!(squared <= (radius + ON_PLANE) ** 2)) return false;
  for (let at = 0; at < planes.length; at += 4) {
    if (planes[at] * x + planes[at + 1] * y + planes[at + 2] * z + planes[at + 3] < -ON_PLANE) {
      return false;
    }
  }
  return true;
}

/** Whether a point is within a cell's planes, with one of its polygons below and one above. */
function encloses(cell: Cell, point: Vec3): boolean {
  if (!isWithinPlanes(cell, point)) return false;
  ray.cast(cell.frame, cell.polygons, point);
  return ray.below < Infinity && ray.above < Infinity;
}

/** A looser test than `encloses`, for a point that is expected to be in the cell. It also suits a cell with no floor or roof. */
export function mayHold(cell: Cell, point: Vec3): boolean {
  if (!isWithinPlanes(cell, point)) return false;
  ray.cast(cell.frame, cell.polygons, point);
  return ray.isUndecided || ray.below < Infinity || ray.above < Infinity;
}

/**
 * The cell that holds a point, if any. `hint` is the id of the cell that it was last in: that one
 * and its neighbours are tried first, which also decides between cells that overlap.
 */
export function cellAt(interior: Interior, point: Vec3, hint?: number): Cell | undefined {
  const last = hint === undefined ? undefined : cellOf(interior, hint);
  if (last) {
    if (mayHold(last, point)) return last;
    for (let index = 0; index < last.portals.length; index++) {
      const next = cellOf(interior, last.portals[index].to);
      if (next && mayHold(next, point)) return next;
    }
  }
  const { cells } = interior;
  for (let index = 0; index < cells.length; index++) {
    if (encloses(cells[index], point)) return cells[index];
  }
  return undefined;
}

/** The cell of something that stands at a point, and so may be a little under the floor. */
export function cellHolding(interior: Interior, point: Vec3, hint?: number): Cell | undefined {
  return cellAt(interior, { ...point, z: point.z + 0.1 }, hint);
}
