/**
 * Where to stand in a cell, and in which cell, when a place does not say.
 *
 * @module
 */
import { distanceBetween, dot, frameAt, placePoint, rotate, type Vec3 } from "../space/frame.ts";
import { cellId } from "../space/landblocks.ts";
import type { Position } from "../space/places.ts";
import { centreOf, planeOf, VerticalRay, WALKABLE } from "../space/polygon.ts";
import { cellGroups } from "./cell_groups.ts";
import { type Cell, cellOf, type Interior, OUTDOORS } from "./interior.ts";

export const EYE_HEIGHT = 1.7;
const HEADROOM = 0.3;
/** Floor polygons within this share of the largest one's area count as equally large. */
const SAME_AREA = 0.99;

/** The middle of the largest polygon that can be stood on. Of equal tiles, the most central. */
function middleOfFloor({ frame, polygons, bounds }: Cell): Vec3 | undefined {
  const floors = polygons.flatMap(({ corners, isOpening }) => {
    const plane = isOpening ? undefined : planeOf(corners);
    if (!plane || rotate(frame.orientation, plane.normal).z < WALKABLE) return [];
    const middle = placePoint(frame, centreOf(corners));
    return { middle, area: plane.area, offCentre: distanceBetween(middle, bounds.origin) };
  });
  const largest = floors.reduce((most, { area }) => Math.max(most, area), 0);
  return floors.filter(({ area }) => area >= SAME_AREA * largest)
    .sort((a, b) => a.offCentre - b.offCentre)[0]?.middle;
}

/** A point well inside a cell. The middle of a wedge's bounds lies in its sloping side. */
function middleOfSpace({ bounds, planes }: Cell): Vec3 {
  const point = { ...bounds.origin };
  for (let at = 0; at < planes.length; at += 4) {
    const [x, y, z, d] = planes.subarray(at), normal = { x, y, z };
    const clearance = dot(normal, point) + d;
    if (clearance > 0.01) continue;
    for (const axis of ["x", "y", "z"] as const) {
      point[axis] += normal[axis] * (HEADROOM - clearance);
    }
  }
  return point;
}

/** The middle of a cell's floor, or of the cell if it has none. */
export function floorOf(cell: Cell): Vec3 {
  return middleOfFloor(cell) ?? middleOfSpace(cell);
}

/** Over a cell's floor, at the height of eyes if the ceiling allows. */
function eyeIn(cell: Cell): Vec3 {
  const floor = middleOfFloor(cell);
  if (!floor) return middleOfSpace(cell);
  const { above } = new VerticalRay().cast(cell.frame, cell.polygons, floor);
  return { ...floor, z: floor.z + Math.min(EYE_HEIGHT, Math.max(above / 2, above - HEADROOM)) };
}

/**
 * Real entrances are not in the dats, and the first cell may be sealed off or have nothing to draw.
 * This is the first cell with a floor in the largest group that portals join.
 */
export function firstCellOf(interior: Interior): Cell {
  const cells = cellGroups(interior).flat();
  return cells.find(middleOfFloor) ?? cells[0];
}

/** Where to put a camera, facing a doorway: in the cell `id`, or else in {@link firstCellOf}. */
export function startOf(interior: Interior, id?: number): Position {
  const cell = cellOf(interior, id ?? 0) ?? firstCellOf(interior);
  const { x, y, z } = eyeIn(cell);
  const doorways = cell.portals.filter(({ plane }) => Math.abs(plane.normal.z) < WALKABLE);
  const doorway = doorways.find(({ to }) => to !== OUTDOORS) ?? doorways[0];
  const ahead = doorway ? centreOf(doorway.corners) : { x, y };
  return {
    cellId: cellId(interior.landblock, cell.id),
    frame: frameAt(x, y, z, Math.atan2(ahead.x - x, ahead.y - y) * 180 / Math.PI),
  };
}
