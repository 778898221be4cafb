// What a floor plan shows, before it is made a picture or an SVG.

import { vec3 } from "wgpu-matrix";
import { Preparer } from "../assets/preparer.ts";
import { DatError, ignore, type Warn, warnOnce } from "../base/errors.ts";
import { objectOf } from "../base/json_fields.ts";
import { LIMITS } from "../base/limits.ts";
import { clamp } from "../base/math.ts";
import { optionalFunction, optionalNumber } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import { VERTEX_FLOATS } from "../kernels/triangulate.ts";
import {
  isFloor,
  placedTriangle,
  type PlanFrame,
  type Triangle,
} from "../landblock/plan_canvas.ts";
import { readInterior } from "../landblock/read_interior.ts";
import { cellMeshKey } from "../mesh/cell_mesh.ts";
import type { Mesh } from "../mesh/mesh.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Point } from "../space/frame.ts";
import { formatLandblock, landblockOf } from "../space/landblocks.ts";
import { matrixOf } from "../space/matrix.ts";
import { type MapMark, MARK_FIELDS, type MarkOptions, planMarks } from "./map_marks.ts";

/** Options of {@link drawFloorPlan} and {@link drawFloorPlanSvg}. */
export interface FloorPlanOptions extends MarkOptions {
  /** Pixels along the longer side. By default 16 for each metre, up to 2,048. */
  size?: number;
  /** Leaves out floors above this height in metres, to show a level that they hide. */
  below?: number;
  /** Receives each cell that cannot be read, which is left out. */
  warn?: Warn;
}

export interface PlanCell {
  floors: Triangle[];
  walls: Triangle[];
}

export interface Plan {
  /** Gives them anew at each call, since a large dungeon's triangles would fill the memory. */
  cells(): Generator<PlanCell>;
  /** Around every floor, so that the plans of all levels line up. */
  frame: PlanFrame;
  /** What is above this height is left out. */
  below: number;
  marks: MapMark[];
  /** In square metres. */
  floorArea: number;
  /** Along the floors and the walls, in metres. */
  edgeLength: number;
}

/** Walls are drawn where they stand this far above the floor, which leaves doorways open. */
export const KNEE_HEIGHT = 0.5;

/** A face whose normal points up or down by less is a wall. */
const UPRIGHT = 0.2;
const MARGIN = 2;
const PIXELS_PER_METRE = 16;
const LARGEST_DEFAULT_SIZE = 2048;

/** From the lowest floor to the highest. */
const FLOOR_COLORS = [[84, 124, 188], [104, 180, 172], [176, 208, 140], [244, 228, 176]];

/** The colour of a floor at a height, as `0xRRGGBB`. */
export function floorColor(z: number, lowest: number, highest: number): number {
  // A step of a few centimetres is no level of its own.
  const range = Math.max(1, highest - lowest), last = FLOOR_COLORS.length - 1;
  const level = last * (1 - (highest - z) / range), step = clamp(Math.floor(level), 0, last - 1);
  const from = FLOOR_COLORS[step], to = FLOOR_COLORS[step + 1];
  let rgb = 0;
  for (let channel = 0; channel < 3; channel++) {
    rgb = rgb << 8 | from[channel] + (to[channel] - from[channel]) * (level - step) + 0.5;
  }
  return rgb;
}

/** As seen from above. */
export function areaOf({ corners: [[x, y], [bx, by], [cx, cy]] }: Triangle): number {
  return Math.abs((bx - x) * (cy - y) - (cx - x) * (by - y)) / 2;
}

const isWall = ({ normal }: Triangle): boolean => Math.abs(normal[2]) < UPRIGHT;

function trianglesOf(mesh: Mesh | null): Float32Array[][] {
  if (!mesh) return [];
  const { vertices, indices, batches } = mesh;
  const pointAt = (at: number): Float32Array =>
    vertices.subarray(VERTEX_FLOATS * indices[at], VERTEX_FLOATS * indices[at] + 3);
  return batches.flatMap(({ firstIndex, indexCount }) =>
    Array.from(
      { length: indexCount / 3 },
      (_, triangle) => [0, 1, 2].map((corner) => pointAt(firstIndex + 3 * triangle + corner)),
    )
  );
}

function cellReader(source: RecordSource, landblock: number, warn: Warn): Plan["cells"] {
  const shapes = new Map<string, Float32Array[][]>(), preparer = new Preparer(source, warn);
  const cells = readInterior(source, landblock, warn)?.cells ?? [];
  return function* (): Generator<PlanCell> {
    for (const { shape, frame } of cells) {
      const matrix = matrixOf(frame);
      const triangles = shapes.getOrInsertComputed(
        cellMeshKey(shape),
        () => trianglesOf(preparer.mesh({ gfxObjId: 0, cell: shape })),
      ).flatMap((local) => placedTriangle(local, matrix) ?? []);
      yield { floors: triangles.filter(isFloor), walls: triangles.filter(isWall) };
    }
  };
}

/** `low` and `high` are the least and the greatest x, y and z of the floors. */
function extentOf(
  cells: Iterable<PlanCell>,
): Pick<Plan, "floorArea" | "edgeLength"> & { low: Point; high: Point } {
  const low: Point = [Infinity, Infinity, Infinity],
    high: Point = [-Infinity, -Infinity, -Infinity];
  let [floorArea, edgeLength] = [0, 0];
  for (const { floors, walls } of cells) {
    for (const { corners: [[x, y], [bx, by], [cx, cy]] } of [...floors, ...walls]) {
      edgeLength += Math.hypot(bx - x, by - y) + Math.hypot(cx - x, cy - y);
    }
    for (const floor of floors) {
      floorArea += areaOf(floor);
      for (const point of floor.corners) {
        vec3.min(low, point, low);
        vec3.max(high, point, high);
      }
    }
  }
  return { low, high, floorArea, edgeLength };
}

function frameAround(low: Point, high: Point, size: number | undefined): PlanFrame {
  const [west, north] = [low[0] - MARGIN, high[1] + MARGIN];
  const sides = [high[0] + MARGIN - west, north - (low[1] - MARGIN)], longer = Math.max(...sides);
  const metresPerPixel = longer /
    (size ?? Math.min(LARGEST_DEFAULT_SIZE, Math.round(PIXELS_PER_METRE * longer)));
  const [width, height] = sides.map((metres) => Math.max(1, Math.round(metres / metresPerPixel)));
  return { width, height, west, north, metresPerPixel };
}

const readOptions = objectOf<FloorPlanOptions>({
  ...MARK_FIELDS,
  size: optionalNumber,
  below: optionalNumber,
  warn: optionalFunction,
});

/** Throws a `DatError` if the landblock has no floor to show. */
export function readPlan(source: RecordSource, id: number, options: FloorPlanOptions): Plan {
  const { size, below = Infinity, warn = ignore, ...marking } = readOptions(options, "options");
  if (size !== undefined) checkWhole("size", size, 1, LIMITS.imageSide);
  const landblock = landblockOf(id), cells = cellReader(source, landblock, warnOnce(warn));
  const { low, high, ...work } = extentOf(cells()), lowest = low[2];
  if (lowest === Infinity || lowest > below) {
    const lack = lowest < Infinity ? `no floor below ${below} m` : "no indoor floors";
    throw new DatError("missing", `landblock ${formatLandblock(landblock)} has ${lack}`);
  }
  const marks = planMarks(source, landblock, marking, warn).filter(({ x, y, position }) =>
    Math.max(low[0] - x, x - high[0], low[1] - y, y - high[1]) < MARGIN &&
    position.frame.origin.z <= below + KNEE_HEIGHT
  );
  return { cells, frame: frameAround(low, high, size), below, marks, ...work };
}
