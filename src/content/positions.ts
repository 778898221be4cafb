// Positions as a server stores them, made fit to use.

import { clamp } from "../base/math.ts";
import type { Frame, Quat } from "../space/frame.ts";
import { BLOCK_SIZE, CELL_SIZE } from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL, outdoorPosition, type Position } from "../space/places.ts";
import { PositionType } from "./property_numbers.ts";
import type { Encounter, Weenie } from "./weenie.ts";

/** Nothing is put nearer than this to the edge of its landblock. */
const MARGIN = 0.5;

export const inBlock = (metres: number): number => clamp(metres, MARGIN, BLOCK_SIZE - MARGIN);

export function encounterPoint({ cellX, cellY }: Encounter): { x: number; y: number } {
  return { x: inBlock(cellX * CELL_SIZE), y: inBlock(cellY * CELL_SIZE) };
}

export const isIndoors = ({ cellId }: Position): boolean => (cellId & 0xFFFF) >= FIRST_INDOOR_CELL;

/** Some stored rotations are not of unit length, and some are zero. */
export function unitRotation({ w, x, y, z }: Quat): Quat {
  const length = Math.hypot(w, x, y, z);
  if (Math.abs(length - 1) < 1e-5) return { w, x, y, z };
  return length > 0
    ? { w: w / length, x: x / length, y: y / length, z: z / length }
    : { w: 1, x: 0, y: 0, z: 0 };
}

/** With a unit rotation and, outdoors, the cell that its point is in. */
export function validPosition(position: Position, frame: Frame = position.frame): Position {
  const sound = { origin: frame.origin, orientation: unitRotation(frame.orientation) };
  return isIndoors(position)
    ? { cellId: position.cellId, frame: sound }
    : outdoorPosition(position.cellId >>> 16, sound);
}

/** Where a portal leads. One that leads to somewhere beside itself needs the place it stands `at`. */
export function destinationOf(
  { positions }: Pick<Weenie, "positions">,
  at?: Position,
): Position | undefined {
  const fixed = positions.get(PositionType.Destination);
  if (fixed) return fixed.cellId ? validPosition(fixed) : undefined;
  const offset = positions.get(PositionType.RelativeDestination)?.frame.origin;
  if (!offset || !at) return undefined;
  const { origin: { x, y, z }, orientation } = at.frame;
  return validPosition(at, {
    origin: { x: x + offset.x, y: y + offset.y, z: z + offset.z },
    orientation,
  });
}
