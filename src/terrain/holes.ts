/**
 * Terrain has no holes in the dats: it runs through cellars and cave mouths, and the client hides
 * that only by drawing through portals. Cutting the rooms out of it does the same from every side.
 *
 * The holes of a landblock are rows of four numbers. The first 64 give each terrain cell's first
 * row and its end. The others are edges (a, b, c), with `a·x + b·y + c ≥ 0` inside, and a fourth
 * number that is 1 on the last edge of each convex hole.
 *
 * @module
 */
import type { Frame, Point, Sphere } from "../space/frame.ts";
import { CELL_SIZE, CELLS_PER_SIDE } from "../space/landblocks.ts";
import { type CellPolygon, placeCorners, planeOf } from "../space/polygon.ts";
import { cornersOf, type Ground, splitsSwNe, trianglesOf, VERTICES_PER_SIDE } from "./ground.ts";

/** A room in its landblock's space. */
export interface Room {
  /** Places its polygons. */
  frame: Frame;
  polygons: readonly CellPolygon[];
  bounds: Sphere;
  /** For each side x, y, z and d, with `n·p + d ≥ 0` inside. */
  planes: Float32Array;
}

/** A hole ends within the walls, so that its edge never shows. */
const INTO_WALLS = 0.05;
/** Ground that is level with a floor stays, since the terrain is drawn a little lower than that. */
const ABOVE_FLOORS = 0.005;
const LEAST_FLOOR_RISE = 0.5;
/** Neighbouring holes overlap by this much, and no shorter edge has a direction to trust. */
const SEAM = 0.002;
/** A polygon whose normal points up or down by less covers no ground. */
const UPRIGHT = 0.01;

export function clip(polygon: Point[], [nx, ny, nz, d]: number[]): Point[] {
  const depths = polygon.map(([x, y, z]) => nx * x + ny * y + nz * z + d);
  return polygon.flatMap((from, index) => {
    const next = (index + 1) % polygon.length;
    const kept = depths[index] >= 0 ? [from] : [];
    if (depths[index] >= 0 === depths[next] >= 0) return kept;
    const share = depths[index] / (depths[index] - depths[next]);
    return [...kept, from.map((value, axis) => value + (polygon[next][axis] - value) * share)];
  });
}

/** With a box around its bounds, since nothing in the dats makes its planes close. */
function sidesOf({ planes, bounds: { origin: { x, y }, radius } }: Room): number[][] {
  const sides = [
    [1, 0, 0, radius - x],
    [-1, 0, 0, radius + x],
    [0, 1, 0, radius - y],
    [0, -1, 0, radius + y],
  ];
  for (let at = 0; at < planes.length; at += 4) {
    const [nx, ny, nz, d] = planes.subarray(at, at + 4);
    sides.push([nx, ny, nz, d + (nz > LEAST_FLOOR_RISE ? -ABOVE_FLOORS : INTO_WALLS)]);
  }
  return sides;
}

/** The upright sides around a floor or a ceiling. Its box keeps a sharp corner from growing long. */
function prismOf(corners: number[], turn: number): number[][] {
  const [xs, ys] = [0, 1].map((axis) => corners.filter((_, at) => at % 3 === axis));
  const edges = xs.flatMap((x, index) => {
    const next = (index + 1) % xs.length, y = ys[index];
    const length = turn * Math.hypot(xs[next] - x, ys[next] - y);
    const [a, b] = [(y - ys[next]) / length, (xs[next] - x) / length];
    return Math.abs(length) > SEAM ? [[a, b, 0, -a * x - b * y]] : [];
  });
  const box = [
    [1, 0, 0, -Math.min(...xs)],
    [-1, 0, 0, Math.max(...xs)],
    [0, 1, 0, -Math.min(...ys)],
    [0, -1, 0, Math.max(...ys)],
  ];
  return [...edges, ...box].map(([a, b, c, d]) => [a, b, c, d + INTO_WALLS]);
}

/**
 * More sides for each convex piece of a room. The planes of an L-shaped room also hold its yard, so
 * a room with a wall that is not on its planes is cut out only over and under its own polygons.
 */
function piecesOf({ frame, polygons, planes }: Room): number[][][] {
  const placed = polygons.map(({ corners }) => placeCorners(frame, corners));
  const isOnPlane = (corners: number[], at: number): boolean =>
    corners.every((x, index) =>
      index % 3 !== 0 || Math.abs(
          planes[at] * x + planes[at + 1] * corners[index + 1] +
            planes[at + 2] * corners[index + 2] + planes[at + 3],
        ) < INTO_WALLS
    );
  const isOutermost = (corners: number[]): boolean =>
    planes.some((_, at) => at % 4 === 0 && isOnPlane(corners, at));
  if (placed.every(isOutermost)) return [[]];
  const prisms = placed.flatMap((corners) => {
    const rise = planeOf(corners)?.normal.z ?? 0;
    return Math.abs(rise) < UPRIGHT ? [] : [prismOf(corners, Math.sign(rise))];
  });
  return prisms.length > 0 ? prisms : [[]];
}

function edgesOf(polygon: Point[]): number[][] {
  const edges = polygon.flatMap(([x, y], index) => {
    const [toX, toY] = polygon[(index + 1) % polygon.length];
    const length = Math.hypot(toX - x, toY - y);
    const [a, b] = [(y - toY) / length, (toX - x) / length];
    return length > SEAM ? [[a, b, SEAM - a * x - b * y, 0]] : [];
  });
  if (edges.length < 3) return [];
  edges.at(-1)![3] = 1;
  return edges;
}

function trianglesIn({ landblock, heights }: Ground, x: number, y: number): Point[][] {
  const points = cornersOf(x, y).map((vertex) => [
    CELL_SIZE * Math.floor(vertex / VERTICES_PER_SIDE),
    CELL_SIZE * (vertex % VERTICES_PER_SIDE),
    heights[vertex],
  ]);
  return trianglesOf(splitsSwNe(landblock, x, y)).map((corners) => corners.map((at) => points[at]));
}

/** Where the ground passes through the rooms, or `null` if it never does. */
export function holesIn(ground: Ground, rooms: readonly Room[]): Float32Array<ArrayBuffer> | null {
  const byCell = Array.from({ length: CELLS_PER_SIDE ** 2 }, (): number[][] => []);
  const [lowest, highest] = [Math.min(...ground.heights), Math.max(...ground.heights)];
  for (const room of rooms) {
    const { origin, radius } = room.bounds;
    if (room.planes.length === 0 || origin.z + radius < lowest || origin.z - radius > highest) {
      continue;
    }
    const sides = sidesOf(room);
    let pieces: number[][][] | undefined;
    const first = (middle: number): number =>
      Math.max(0, Math.floor((middle - radius) / CELL_SIZE));
    const end = (middle: number): number => Math.min(CELLS_PER_SIDE, (middle + radius) / CELL_SIZE);
    for (let x = first(origin.x); x < end(origin.x); x++) {
      for (let y = first(origin.y); y < end(origin.y); y++) {
        for (const triangle of trianglesIn(ground, x, y)) {
          const hole = sides.reduce(clip, triangle);
          for (const piece of hole.length > 0 ? pieces ??= piecesOf(room) : []) {
            byCell[CELLS_PER_SIDE * x + y].push(...edgesOf(piece.reduce(clip, hole)));
          }
        }
      }
    }
  }
  let row = byCell.length;
  const spans = byCell.map((edges) => [row, row += edges.length, 0, 0]);
  return row > byCell.length ? new Float32Array([spans, ...byCell].flat(2)) : null;
}
