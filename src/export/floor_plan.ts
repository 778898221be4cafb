import { vec3 } from "wgpu-matrix";
import { Preparer } from "../assets/preparer.ts";
import { DatError, type Warn, warnOnce } from "../base/errors.ts";
import { objectOf } from "../base/json_fields.ts";
import { LIMITS } from "../base/limits.ts";
import { clamp } from "../base/math.ts";
import { optionalFunction, optionalNumber } from "../base/option_fields.ts";
import { Quota } from "../base/quota.ts";
import { checkWhole } from "../base/whole_number.ts";
import { VERTEX_FLOATS } from "../kernels/triangulate.ts";
import { isFloor, placedTriangle, PlanCanvas, type Triangle } from "../landblock/plan_canvas.ts";
import { readInterior } from "../landblock/read_interior.ts";
import { cellMeshKey } from "../mesh/cell_mesh.ts";
import type { Mesh } from "../mesh/mesh.ts";
import type { RecordSource } from "../records/record_type.ts";
import type { Point } from "../space/frame.ts";
import { formatLandblock, landblockOf } from "../space/landblocks.ts";
import { matrixOf } from "../space/matrix.ts";
import type { MapImage } from "./land_map.ts";

/** Options of {@link drawFloorPlan}. */
export interface FloorPlanOptions {
  /** Pixels along the longer side. By default 16 for each metre, up to 2,048. */
  size?: number;
  /** Leaves out floors above this height in metres, to show a level that they hide. */
  below?: number;
  /** Receives each cell that cannot be read, which is left out. */
  warn?: Warn;
}

/** A floor plan. `west` and `north` count from the landblock's south-west corner, as /loc does. */
export interface FloorPlan extends MapImage {
  /** The height of the lowest floor that shows, which is blue. */
  lowest: number;
  /** The height of the highest, which is sand-coloured. */
  highest: number;
}

/** A face whose normal points up or down by less is a wall. */
const UPRIGHT = 0.2;
/** Walls are drawn where they stand this far above the floor, which leaves doorways open. */
const KNEE_HEIGHT = 0.5;
const MARGIN = 2;
/** A pixel along an edge takes about as long as this many inside a floor. */
const EDGE_COST = 16;
const PIXELS_PER_METRE = 16;
const LARGEST_DEFAULT_SIZE = 2048;

const INK = [36, 32, 40];
/** From the lowest floor to the highest. */
const FLOOR_COLORS = [[84, 124, 188], [104, 180, 172], [176, 208, 140], [244, 228, 176]];

function trianglesOf(mesh: Mesh | null): Float32Array[][] {
  if (!mesh) return [];
  const { vertices, indices, batches } = mesh;
  const pointAt = (at: number): Float32Array =>
    vertices.subarray(VERTEX_FLOATS * indices[at], VERTEX_FLOATS * indices[at] + 3);
  return batches.flatMap((
    { firstIndex, indexCount },
  ) =>
    Array.from(
      { length: indexCount / 3 },
      (_, triangle) => [0, 1, 2].map((corner) => pointAt(firstIndex + 3 * triangle + corner)),
    )
  );
}

/** Gives the triangles anew at each call, since a large dungeon's would fill the memory. */
function triangleReader(
  source: RecordSource,
  landblock: number,
  warn: Warn,
): () => Generator<Triangle> {
  const shapes = new Map<string, Float32Array[][]>(), preparer = new Preparer(source, warn);
  const cells = readInterior(source, landblock, warn)?.cells ?? [];
  return function* (): Generator<Triangle> {
    for (const { shape, frame } of cells) {
      const matrix = matrixOf(frame);
      const triangles = shapes.getOrInsertComputed(
        cellMeshKey(shape),
        () => trianglesOf(preparer.mesh({ gfxObjId: 0, cell: shape })),
      );
      for (const local of triangles) {
        const triangle = placedTriangle(local, matrix);
        if (triangle) yield triangle;
      }
    }
  };
}

const readOptions = objectOf<FloorPlanOptions>({
  size: optionalNumber,
  below: optionalNumber,
  warn: optionalFunction,
});

const isWall = ({ normal }: Triangle): boolean => Math.abs(normal[2]) < UPRIGHT;

/** What is to be painted, in metres. */
interface Extent {
  /** The least and the greatest x, y and z of the floors. */
  low: Point;
  high: Point;
  floorArea: number;
  /** Along the floors and the walls. */
  edgeLength: number;
}

function extentOf(triangles: Iterable<Triangle>): Extent {
  const low: Point = [Infinity, Infinity, Infinity],
    high: Point = [-Infinity, -Infinity, -Infinity];
  let [floorArea, edgeLength] = [0, 0];
  for (const triangle of triangles) {
    const [[x, y], [bx, by], [cx, cy]] = triangle.corners;
    edgeLength += Math.hypot(bx - x, by - y) + Math.hypot(cx - x, cy - y);
    if (!isFloor(triangle)) continue;
    floorArea += Math.abs((bx - x) * (cy - y) - (cx - x) * (by - y)) / 2;
    for (const point of triangle.corners) {
      vec3.min(low, point, low);
      vec3.max(high, point, high);
    }
  }
  return { low, high, floorArea, edgeLength };
}

function canvasAround({ low, high, floorArea, edgeLength }: Extent, size?: number): PlanCanvas {
  const [west, south, east, north] = [
    low[0] - MARGIN,
    low[1] - MARGIN,
    high[0] + MARGIN,
    high[1] + MARGIN,
  ];
  const longer = Math.max(east - west, north - south);
  const metresPerPixel = longer /
    (size ?? Math.min(LARGEST_DEFAULT_SIZE, Math.round(PIXELS_PER_METRE * longer)));
  new Quota(LIMITS.planPixels, "the plan would paint", "pixels: choose a smaller size")
    .spend(floorArea / metresPerPixel ** 2 + EDGE_COST * edgeLength / metresPerPixel);
  const [width, height] = [east - west, north - south]
    .map((metres) => Math.max(1, Math.round(metres / metresPerPixel)));
  return new PlanCanvas({ width, height, west, north, metresPerPixel });
}

function paint(canvas: PlanCanvas): Pick<FloorPlan, "pixels" | "lowest" | "highest"> {
  const { floor, ink } = canvas;
  const pixels = new Uint8Array(4 * floor.length);
  let [lowest, highest] = [Infinity, -Infinity];
  for (const z of floor) {
    if (z > -Infinity && z < lowest) lowest = z;
    if (z > highest) highest = z;
  }
  // A step of a few centimetres is no level of its own.
  const range = Math.max(1, highest - lowest), last = FLOOR_COLORS.length - 1;
  for (let at = 0; at < floor.length; at++) {
    if (!ink[at] && floor[at] === -Infinity) continue;
    const level = ink[at] ? 0 : last * (1 - (highest - floor[at]) / range);
    const step = clamp(Math.floor(level), 0, last - 1);
    const from = ink[at] ? INK : FLOOR_COLORS[step], to = FLOOR_COLORS[step + 1];
    for (let channel = 0; channel < 3; channel++) {
      pixels[4 * at + channel] = from[channel] + (to[channel] - from[channel]) * (level - step) +
        0.5;
    }
    pixels[4 * at + 3] = 255;
  }
  return { pixels, lowest, highest };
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
  const { size, below = Infinity, warn = () => {} } = readOptions(options, "options");
  if (size !== undefined) checkWhole("size", size, 1, LIMITS.imageSide);
  const triangles = triangleReader(source, landblock, warnOnce(warn));
  const extent = extentOf(triangles()), lowest = extent.low[2];
  if (lowest === Infinity || lowest > below) {
    const lack = lowest < Infinity ? `no floor below ${below} m` : "no indoor floors";
    throw new DatError(
      "missing",
      `landblock ${formatLandblock(landblockOf(landblock))} has ${lack}`,
    );
  }
  // Framed around every floor, so that the plans of all levels line up.
  const canvas = canvasAround(extent, size);
  for (const triangle of triangles()) if (isFloor(triangle)) canvas.drawFloor(triangle, below);
  canvas.outlineDrops();
  for (const triangle of triangles()) if (isWall(triangle)) canvas.drawWall(triangle, KNEE_HEIGHT);
  return { ...canvas.frame, ...paint(canvas) };
}
