// Simple shapes that stand in for a mesh in collisions.

import { vec3n } from "wgpu-matrix";
import type { CylSphere } from "../../records/setup.ts";
import type { Point } from "../../space/frame.ts";
import {
  areaVector,
  boxAround,
  heightOver,
  planeOf,
  toVec3,
  weldedPoints,
} from "./polygon_mesh.ts";

/** A hull keeps at most about this many corners. */
const HULL_CORNERS = 256;

/** In metres. A flat model still gets a shape with an inside. */
const LEAST_THICKNESS = 0.01;
const ON_HULL = 1e-5;

export function boxOf(points: Point[]): Point[][] {
  const { low, high } = boxAround(points);
  const far = vec3n.max(high, low.map((value) => value + LEAST_THICKNESS));
  const corner = (bits: number): Point =>
    [0, 1, 2].map((axis) => (bits >> axis & 1 ? far : low)[axis]);
  return [[0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3], [0, 4, 6, 2], [1, 3, 7, 5]]
    .map((face) => face.map(corner));
}

function furthest(points: Point[], measure: (point: Point) => number): Point {
  let [best, most] = [points[0], -Infinity];
  for (const point of points) {
    const value = measure(point);
    if (value > most) [best, most] = [point, value];
  }
  return best;
}

/** The points that reach furthest in directions that are spread evenly, on a golden spiral. */
function outermost(points: Point[]): Point[] {
  const found = Array.from({ length: HULL_CORNERS }, (_, at) => {
    const z = 1 - (2 * at + 1) / HULL_CORNERS, angle = at * Math.PI * (3 - Math.sqrt(5));
    const way = [Math.cos(angle) * Math.sqrt(1 - z * z), Math.sin(angle) * Math.sqrt(1 - z * z), z];
    return furthest(points, (point) => vec3n.dot(point, way));
  });
  return [...new Set(found)];
}

/** The triangles of the convex hull. It grows from one triangle with two sides, a point at a time. */
export function hullOf(given: Point[]): Point[][] {
  const welded = weldedPoints();
  for (const point of given) welded.of(point);
  const points = welded.values.length > HULL_CORNERS ? outermost(welded.values) : welded.values;
  const a = furthest(points, ([x]) => x), b = furthest(points, (at) => vec3n.distance(at, a));
  const c = furthest(points, (at) => vec3n.length(areaVector([a, b, at])));
  let faces = [[a, b, c], [c, b, a]].map((corners) => ({ corners, plane: planeOf(corners) }));
  const heightOf = (point: Point): number =>
    faces.reduce((most, { plane }) => Math.max(most, heightOver(plane, point)), 0);
  if (heightOf(furthest(points, heightOf)) < LEAST_THICKNESS / 2) return boxOf(given);
  // Taking the furthest first leaves out the points that lie in a face.
  for (let left = points; left.length > 0; left = left.filter((at) => heightOf(at) > ON_HULL)) {
    const point = furthest(left, heightOf);
    const seen = new Set(faces.filter(({ plane }) => heightOver(plane, point) > ON_HULL / 1000));
    const edges = [...seen].flatMap(({ corners }) =>
      corners.map((at, i) => [at, corners[(i + 1) % 3]])
    );
    const rim = edges.filter(([from, to]) =>
      !edges.some((edge) => edge[0] === to && edge[1] === from)
    );
    faces = faces.filter((face) => !seen.has(face))
      .concat(rim.map((edge) => ({ corners: [...edge, point], plane: planeOf([...edge, point]) })));
  }
  return faces.map(({ corners }) => corners);
}

export function cylinderOf(points: Point[]): CylSphere {
  const { low, high } = boxAround(points), [x, y] = vec3n.midpoint(low, high);
  const radius = points.reduce((most, at) => Math.max(most, Math.hypot(at[0] - x, at[1] - y)), 0);
  return { origin: toVec3([x, y, low[2]]), radius, height: high[2] - low[2] };
}
