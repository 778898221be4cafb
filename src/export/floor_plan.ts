import { LIMITS } from "../base/limits.ts";
import { Quota } from "../base/quota.ts";
import { PlanCanvas } from "../landblock/plan_canvas.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { MapImage } from "./land_map.ts";
import type { MapMark } from "./map_marks.ts";
import { INK } from "../landblock/mark_kinds.ts";
import { paintMarks } from "./mark_painter.ts";
import { floorColor, type FloorPlanOptions, KNEE_HEIGHT, readPlan } from "./plan.ts";

/** A floor plan. `west` and `north` count from the landblock's south-west corner, as /loc does. */
export interface FloorPlan extends MapImage {
  /** The height of the lowest floor that shows, which is blue. */
  lowest: number;
  /** The height of the highest, which is sand-coloured. */
  highest: number;
}

/** A pixel along an edge takes about as long as this many inside a floor. */
const EDGE_COST = 16;

/** A floor that is this many metres above a thing is not the one that it stands on. */
const HEADROOM = 1.5;

function paint({ floor, ink }: PlanCanvas): Pick<FloorPlan, "pixels" | "lowest" | "highest"> {
  const pixels = new Uint8Array(4 * floor.length), view = new DataView(pixels.buffer);
  let [lowest, highest] = [Infinity, -Infinity];
  for (const z of floor) {
    if (z > -Infinity && z < lowest) lowest = z;
    if (z > highest) highest = z;
  }
  for (let at = 0; at < floor.length; at++) {
    if (!ink[at] && floor[at] === -Infinity) continue;
    view.setInt32(4 * at, (ink[at] ? INK : floorColor(floor[at], lowest, highest)) << 8 | 255);
  }
  return { pixels, lowest, highest };
}

function isHidden({ frame, floor }: PlanCanvas, { x, y, position }: MapMark): boolean {
  const [column, row] = [x - frame.west, frame.north - y].map((at) =>
    Math.floor(at / frame.metresPerPixel)
  );
  return floor[row * frame.width + column] > position.frame.origin.z + HEADROOM;
}

/**
 * The cells of a landblock from above: a dungeon, or the rooms of a town. Floors are coloured by
 * height, the higher hiding the lower, and walls and drops are dark lines. Throws a `DatError` if
 * the landblock has no floor to show, or is past a limit.
 */
export function drawFloorPlan(
  source: RecordSource,
  landblock: number,
  options: FloorPlanOptions = {},
): FloorPlan {
  const { cells, frame, below, floorArea, edgeLength, ...plan } = readPlan(
    source,
    landblock,
    options,
  );
  new Quota(LIMITS.planPixels, "the plan would paint", "pixels: choose a smaller size")
    .spend(floorArea / frame.metresPerPixel ** 2 + EDGE_COST * edgeLength / frame.metresPerPixel);
  const canvas = new PlanCanvas(frame);
  for (const { floors } of cells()) for (const floor of floors) canvas.drawFloor(floor, below);
  canvas.outlineDrops();
  for (const { walls } of cells()) for (const wall of walls) canvas.drawWall(wall, KNEE_HEIGHT);
  const marks = plan.marks.filter((mark) => !isHidden(canvas, mark));
  const image = { ...frame, ...paint(canvas), marks };
  paintMarks(image, marks);
  return image;
}
