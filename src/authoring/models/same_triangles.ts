// Tells whether a file's triangles are still those of a mesh, after an editor has saved them anew.

import { vec3n } from "wgpu-matrix";
import { VERTEX_FLOATS } from "../../kernels/triangulate.ts";
import type { Mesh } from "../../mesh/mesh.ts";
import type { Point } from "../../space/frame.ts";
import { areaVector, type Corner, unit } from "../geometry/polygon_mesh.ts";
import { isNear } from "./source_model.ts";

/** One side of a triangle. */
export interface Face {
  /** Equal for faces that look alike. */
  look: unknown;
  corners: Corner[];
}

/** In metres, and in widths of a texture. */
const TOLERANCE = 0.001;
const NORMAL_TOLERANCE = 0.15;
const SQUARE = 16 * TOLERANCE;

export function facesOf({ vertices, indices, batches }: Mesh): Face[] {
  const cornerOf = (index: number): Corner => {
    const [x, y, z, nx, ny, nz, u, v] = vertices.subarray(VERTEX_FLOATS * index);
    return { at: [x, y, z], normal: unit([nx, ny, nz]), uv: [u, v] };
  };
  return batches.flatMap(({ firstIndex, indexCount, material }) =>
    Array.from({ length: indexCount / 3 }, (_, at) => ({
      look: material.surfaceId,
      corners: Array.from(indices.subarray(firstIndex + 3 * at, firstIndex + 3 * at + 3), cornerOf),
    }))
  );
}

/** The fan of each polygon, where only its place counts. */
export function bareFaces(polygons: Point[][]): Face[] {
  return polygons.flatMap((points) => {
    const [first, ...rest] = points.map((at) => ({ at, normal: [0, 0, 0], uv: [] }));
    return rest.slice(1).map((corner, at) => ({ look: 0, corners: [first, rest[at], corner] }));
  });
}

/** Export gives a normal to a corner that has none. */
function isSameCorner(a: Corner, b: Corner): boolean {
  const lacksNormal = !a.normal.some(Boolean) || !b.normal.some(Boolean);
  return isNear(a.at, b.at, TOLERANCE) && (a.uv.length === 0 || isNear(a.uv, b.uv, TOLERANCE)) &&
    (lacksNormal || isNear(a.normal, b.normal, NORMAL_TOLERANCE));
}

/** Gives the test of whether a face is among these. */
export function isAmong(faces: Face[]): (face: Face) => boolean {
  const sumOf = ({ corners }: Face): number =>
    corners.reduce((sum, { at: [x, y, z] }) => sum + x + 1.3 * y + 1.7 * z, 0);
  const squares = Map.groupBy(faces, (face) => Math.round(sumOf(face) / SQUARE));
  return (face) =>
    [0, -1, 1].some((step) =>
      squares.get(Math.round(sumOf(face) / SQUARE) + step)?.some(({ look, corners }) =>
        look === face.look &&
        [0, 1, 2].some((turn) =>
          corners.every((corner, at) => isSameCorner(corner, face.corners[(at + turn) % 3]))
        )
      )
    );
}

/** Editors drop triangles that have no area or come twice. */
export function areSame(some: Face[], others: Face[]): boolean {
  const hasArea = ({ corners }: Face): boolean =>
    vec3n.length(areaVector(corners.map(({ at }) => at))) > TOLERANCE ** 2;
  return some.filter(hasArea).every(isAmong(others)) && others.filter(hasArea).every(isAmong(some));
}
