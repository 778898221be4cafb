// The game culls the backs of faces. A ray tracer, such as Blender's Cycles, does not: two faces that
// lie back to back shadow each other, and both show black. So the two copies of a two-sided polygon
// become one with a double-sided material, and other such faces are moved apart.

import { VERTEX_FLOATS } from "../../kernels/triangulate.ts";

/** In metres. An import takes a vertex that has moved by less than 1 mm for untouched. */
const LIFT = 0.0004;

/** In square metres. */
const LEAST_AREA = 1e-12;

/** What a back copy's numbers are multiplied by: position, normal, UV. */
const BACK_SIGNS = [1, 1, 1, -1, -1, -1, 1, 1];

/**
 * Splits triangles into those with one side, and the first of each pair of twins. Those with no area
 * are left out: Blender spoils the normals of their corners.
 */
export function pairTwins(
  vertices: Float32Array,
  indices: Uint32Array,
): { oneSided: number[]; twoSided: number[] } {
  const startOf = (corner: number): number => VERTEX_FLOATS * indices[corner];
  const isBackOf = (a: number, b: number): boolean =>
    BACK_SIGNS.every((sign, at) => vertices[startOf(a) + at] === sign * vertices[startOf(b) + at]);
  const hashOf = (corner: number): number => {
    const at = startOf(corner);
    return vertices[at] + Math.PI * vertices[at + 1] + Math.LN2 * vertices[at + 2];
  };
  const sides = new Uint8Array(indices.length / 3).fill(1);
  const latest = new Map<number, number>();
  for (let at = 0; at < indices.length; at += 3) {
    // A twin has the first and last corner exchanged, which leaves this as it is.
    const hash = hashOf(at) + hashOf(at + 2) + Math.E * hashOf(at + 1);
    const front = latest.get(hash);
    if (
      front !== undefined && [0, 1, 2].every((corner) => isBackOf(front + corner, at + 2 - corner))
    ) {
      sides[front / 3] = 2;
      sides[at / 3] = 0;
      latest.delete(hash);
    } else latest.set(hash, at);
  }
  const oneSided: number[] = [], twoSided: number[] = [], normal = [0, 0, 0];
  for (let at = 0; at < indices.length; at += 3) {
    if (sides[at / 3] === 0 || !faceNormal(vertices, indices, at, normal).some(Boolean)) continue;
    (sides[at / 3] === 1 ? oneSided : twoSided).push(indices[at], indices[at + 1], indices[at + 2]);
  }
  return { oneSided, twoSided };
}

/** Writes the unit normal of the triangle at `indices[at]` into `out`, or zeros if it has no area. */
export function faceNormal(
  vertices: ArrayLike<number>,
  indices: ArrayLike<number>,
  at: number,
  out: number[],
): number[] {
  const a = VERTEX_FLOATS * indices[at];
  const b = VERTEX_FLOATS * indices[at + 1], c = VERTEX_FLOATS * indices[at + 2];
  const ux = vertices[b] - vertices[a], vx = vertices[c] - vertices[a];
  const uy = vertices[b + 1] - vertices[a + 1], vy = vertices[c + 1] - vertices[a + 1];
  const uz = vertices[b + 2] - vertices[a + 2], vz = vertices[c + 2] - vertices[a + 2];
  const x = uy * vz - uz * vy, y = uz * vx - ux * vz, z = ux * vy - uy * vx;
  const twiceArea = Math.sqrt(x * x + y * y + z * z),
    length = twiceArea > LEAST_AREA ? twiceArea : Infinity;
  out[0] = x / length;
  out[1] = y / length;
  out[2] = z / length;
  return out;
}

/** A number for a triangle's plane, to 2 mm. The same plane seen from behind has its negative. */
function planeKey(vertices: Float32Array, corner: number, [x, y, z]: number[]): number {
  const at = VERTEX_FLOATS * corner;
  const offset = x * vertices[at] + y * vertices[at + 1] + z * vertices[at + 2];
  return Math.round(200 * x) + 401 * (Math.round(200 * y) + 401 * (Math.round(200 * z) +
            401 * Math.round(500 * offset)));
}

/**
 * Moves forward the triangles whose plane has others that face the opposite way. They get vertices
 * of their own: it renumbers `lists` for that, and gives all the vertices.
 */
export function partBackToBack(vertices: Float32Array, lists: number[][]): Float32Array {
  const normal = [0, 0, 0], planes = new Set<number>();
  const keys = lists.map((indices) => {
    const found: number[] = [];
    for (let at = 0; at < indices.length; at += 3) {
      found.push(planeKey(vertices, indices[at], faceNormal(vertices, indices, at, normal)));
      planes.add(found[at / 3]);
    }
    return found;
  });
  const added: number[] = [], copies = new Map<string, number>();
  lists.forEach((indices, list) => {
    for (let at = 0; at < indices.length; at += 3) {
      const key = keys[list][at / 3];
      if (key === 0 || !planes.has(-key)) continue;
      faceNormal(vertices, indices, at, normal);
      for (let corner = at; corner < at + 3; corner++) {
        const from = VERTEX_FLOATS * indices[corner];
        indices[corner] = copies.getOrInsertComputed(`${key} ${from}`, () => {
          for (let offset = 0; offset < VERTEX_FLOATS; offset++) {
            added.push(vertices[from + offset] + (offset < 3 ? LIFT * normal[offset] : 0));
          }
          return (vertices.length + added.length) / VERTEX_FLOATS - 1;
        });
      }
    }
  });
  if (added.length === 0) return vertices;
  const all = new Float32Array(vertices.length + added.length);
  all.set(vertices);
  all.set(added, vertices.length);
  return all;
}

/**
 * A room's wall may lie against that of the next room, or of its building. This moves all its faces
 * forward, in place. Corners that are in one place move together, so no cracks open.
 */
export function drawWallsIn(vertices: Float32Array, lists: number[][]): void {
  const placeOf = (vertex: number): string =>
    vertices.subarray(VERTEX_FLOATS * vertex, VERTEX_FLOATS * vertex + 3).join();
  const places = Array.from({ length: vertices.length / VERTEX_FLOATS }, (_, at) => placeOf(at));
  // For each place, the least and the most that its faces' normals have along each axis.
  const ranges = new Map<string, number[]>(), normal = [0, 0, 0];
  for (const indices of lists) {
    for (let at = 0; at < indices.length; at++) {
      if (at % 3 === 0) faceNormal(vertices, indices, at, normal);
      const range = ranges.getOrInsertComputed(places[indices[at]], () => Array(6).fill(0));
      normal.forEach((value, axis) => {
        range[axis] = Math.min(range[axis], value);
        range[axis + 3] = Math.max(range[axis + 3], value);
      });
    }
  }
  places.forEach((place, vertex) => {
    ranges.get(place)?.forEach((value, at) => {
      vertices[VERTEX_FLOATS * vertex + at % 3] += LIFT * value;
    });
  });
}
