import { firstCellOf, floorOf } from "../landblock/cell_floor.ts";
import { cellHolding, cellOf, type Interior } from "../landblock/interior.ts";
import type { EntityPlacement } from "../landblock/placement.ts";
import { BLOCK_SIZE, isWithinBlock } from "../space/landblocks.ts";
import { FIRST_INDOOR_CELL, type Place } from "../space/places.ts";
import { type Ground, groundAt } from "../terrain/ground.ts";

/** A landblock that is near, so that entities can show in it. */
export interface OpenLandblock {
  landblock: number;
  ground: Ground | undefined;
  interior: Interior | null;
}

/** Where something stands that is put at a place. What that leaves open is found from the landblock. */
export function standingAt(
  place: Place,
  open?: OpenLandblock,
): Pick<EntityPlacement, "landblock" | "cell" | "frame"> {
  const { landblock, cell = 0, point, orientation: turn = { w: 1, x: 0, y: 0, z: 0 } } = place;
  const length = Math.hypot(turn.w, turn.x, turn.y, turn.z);
  const [w, x, y, z] = [turn.w, turn.x, turn.y, turn.z].map((term) => term / length);
  const interior = open?.interior;
  const named = interior ? cellOf(interior, cell) : undefined;
  const start = named ?? (interior?.isDungeon ? firstCellOf(interior) : undefined);
  const level = point ?? { x: BLOCK_SIZE / 2, y: BLOCK_SIZE / 2 };
  const ground = isWithinBlock(level.x, level.y) ? open?.ground : undefined;
  const height = point?.z ?? (ground ? groundAt(ground, level.x, level.y).z : 0);
  const origin = start && point?.z === undefined
    ? floorOf(start)
    : { x: level.x, y: level.y, z: height };
  // A /loc names its cell, but a program that moves something along will not keep that right.
  const within = interior && (cellHolding(interior, origin, cell) ?? start);
  return {
    landblock,
    cell: open ? within?.id : cell >= FIRST_INDOOR_CELL ? cell : undefined,
    frame: { origin, orientation: { w, x, y, z } },
  };
}
