import { DatError } from "../base/errors.ts";
import { EYE_HEIGHT, firstCellOf, startOf } from "../landblock/cell_floor.ts";
import { isDungeon } from "../landblock/info.ts";
import { type Cell, cellAt, cellOf, type Interior } from "../landblock/interior.ts";
import { EnvCell } from "../records/env_cell.ts";
import { LandBlock } from "../records/land_block.ts";
import { headingOf, type Quat, type Sphere } from "../space/frame.ts";
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  cellId,
  landBlockId,
  neighbourhood,
} from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL, type Place, placeAt } from "../space/places.ts";
import { groundAt } from "../terrain/ground.ts";
import type { Preparer } from "./preparer.ts";

/** How a camera first sees a place. Points are in world metres, and angles in radians. */
export interface Arrival {
  eye: number[];
  heading: number;
  pitch: number;
  /** How far ahead the point to orbit is. */
  distance: number;
  /** The full id of the cell that the eye is in, if it is indoors. */
  cellId?: number;
  /** Only for a dungeon, which is shown alone: around its cells, seen from above. */
  dungeon?: Sphere;
}

const OVERVIEW = { distance: 150, heading: 0.35, elevation: 0.33 };
const STEEPEST_OVERVIEW = 1.5;
const OVERVIEW_CLEARANCE = 15;

const PIVOT_OUTDOORS = 20;
const PIVOT_INDOORS = 2;

export function worldPoint(landblock: number, x: number, y: number, z: number): number[] {
  return [BLOCK_SIZE * blockX(landblock) + x, BLOCK_SIZE * blockY(landblock) + y, z];
}

export function facing(q: Quat = { w: 1, x: 0, y: 0, z: 0 }): Pick<Arrival, "heading" | "pitch"> {
  const rise = 2 * (q.y * q.z + q.w * q.x) / (q.w ** 2 + q.x ** 2 + q.y ** 2 + q.z ** 2 || 1);
  return {
    heading: headingOf(q) * Math.PI / 180,
    pitch: Math.asin(Math.max(-1, Math.min(1, rise))),
  };
}

function heightAt(land: Preparer, [x, y]: number[]): number {
  const under = placeAt(x, y);
  const ground = under && land.ground(under.landblock);
  return ground ? groundAt(ground, under.point.x, under.point.y).z : 0;
}

/** From high enough to clear the hills. */
function overviewOf(land: Preparer, target: number[]): Arrival {
  const { distance, heading } = OVERVIEW;
  for (let elevation = OVERVIEW.elevation;; elevation += 0.1) {
    const back = distance * Math.cos(elevation);
    const eye = [
      target[0] - back * Math.sin(heading),
      target[1] - back * Math.cos(heading),
      heightAt(land, target) + distance * Math.sin(elevation),
    ];
    if (eye[2] > heightAt(land, eye) + OVERVIEW_CLEARANCE || elevation + 0.1 > STEEPEST_OVERVIEW) {
      return { eye, heading, pitch: -elevation, distance };
    }
  }
}

/** A point on a cell's floor is raised to the height of eyes, and any other stays. */
function eyeHeightIn(interior: Interior, cell: Cell, point: Required<Place>["point"]): number {
  const { x, y, z = 0 } = point;
  const isInside = (height: number): boolean => !!cellAt(interior, { x, y, z: height }, cell.id);
  const isOnFloor = !isInside(z - 0.25);
  return [EYE_HEIGHT, 1, 0.5].map((rise) => z + rise).find((eye) => isOnFloor && isInside(eye)) ??
    z;
}

function indoors(interior: Interior, { landblock, cell: id, point, orientation }: Place): Arrival {
  const cell = id !== undefined && id >= FIRST_INDOOR_CELL
    ? cellOf(interior, id)
    : firstCellOf(interior);
  if (!cell) {
    const location = { type: EnvCell.name, id: cellId(landblock, id!) };
    throw new DatError("missing", "there is no such cell to start in", location);
  }
  const start = startOf(interior, cell.id).frame;
  const isGiven = point?.z !== undefined;
  const { x, y, z } = isGiven ? { ...point, z: eyeHeightIn(interior, cell, point) } : start.origin;
  return {
    eye: worldPoint(landblock, x, y, z),
    ...facing(isGiven ? orientation : start.orientation),
    distance: PIVOT_INDOORS,
    cellId: cellId(landblock, cell.id),
  };
}

function planOf({ landblock, cells }: Interior): Sphere {
  const [[west, east], [south, north]] = (["x", "y"] as const).map((axis) =>
    cells.reduce(([low, high], { bounds: { origin, radius } }) => [
      Math.min(low, origin[axis] - radius),
      Math.max(high, origin[axis] + radius),
    ], [Infinity, -Infinity])
  );
  const [x, y, z] = worldPoint(landblock, (west + east) / 2, (south + north) / 2, 0);
  return { origin: { x, y, z }, radius: Math.max(east - west, north - south) / 2 };
}

/**
 * PartSurfaces down on a place; or with a /loc, a cell or a dungeon, stands there. It throws if there is
 * no such cell, or no land within `radius`.
 */
export function arrivalAt(land: Preparer, place: Place, radius: number): Arrival {
  const { landblock, cell = 0, point = { x: BLOCK_SIZE / 2, y: BLOCK_SIZE / 2 } } = place;
  const dungeonOnly = isDungeon(land.source, landblock);
  if (dungeonOnly || cell >= FIRST_INDOOR_CELL) {
    const { interior } = land.contents({ landblock, dungeonOnly });
    if (interior) {
      return { ...indoors(interior, place), dungeon: dungeonOnly ? planOf(interior) : undefined };
    }
    const location = {
      type: EnvCell.name,
      id: cellId(landblock, Math.max(cell, FIRST_INDOOR_CELL)),
    };
    throw new DatError("missing", "there is no such cell to start in", location);
  }
  if (!land.ground(landblock) && !neighbourhood(landblock, radius).some((at) => land.ground(at))) {
    const location = { type: LandBlock.name, id: landBlockId(landblock) };
    throw new DatError(
      "missing",
      `there is no land here or within a radius of ${radius}`,
      location,
    );
  }
  const eye = worldPoint(landblock, point.x, point.y, point.z ?? 0);
  if (point.z === undefined) return overviewOf(land, eye);
  const ground = heightAt(land, eye);
  if (point.z < ground + 0.25) eye[2] = ground + EYE_HEIGHT;
  return { eye, ...facing(place.orientation), distance: PIVOT_OUTDOORS };
}
