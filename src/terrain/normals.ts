import { blockX, blockY, CELLS_PER_SIDE } from "../space/landblocks.ts";
import {
  faceNormal,
  type Ground,
  risesOf,
  splitsSwNe,
  trianglesOf,
  VERTICES_PER_SIDE,
} from "./ground.ts";

/** East and north of the SW corner, for each corner. */
const CORNER_X = [0, 1, 1, 0];
const CORNER_Y = [0, 0, 1, 1];

/** Adds the normals of `other`'s triangles to the vertices of `ground` that they touch. */
function addFaces(sums: Float32Array, ground: Ground, other: Ground): void {
  const shiftX = CELLS_PER_SIDE * (blockX(other.landblock) - blockX(ground.landblock));
  const shiftY = CELLS_PER_SIDE * (blockY(other.landblock) - blockY(ground.landblock));
  const touches = (cell: number): boolean => cell >= -1 && cell <= CELLS_PER_SIDE;
  for (let x = 0; x < CELLS_PER_SIDE; x++) {
    for (let y = 0; y < CELLS_PER_SIDE; y++) {
      if (!touches(x + shiftX) || !touches(y + shiftY)) continue;
      const swNe = splitsSwNe(other.landblock, x, y);
      trianglesOf(swNe).forEach((corners, half) => {
        const normal = faceNormal(...risesOf(other.heights, x, y, swNe, half === 1));
        for (const corner of corners) {
          const [i, j] = [x + shiftX + CORNER_X[corner], y + shiftY + CORNER_Y[corner]];
          if (Math.min(i, j) < 0 || Math.max(i, j) > CELLS_PER_SIDE) continue;
          const at = 3 * (VERTICES_PER_SIDE * i + j);
          sums[at] += normal.x;
          sums[at + 1] += normal.y;
          sums[at + 2] += normal.z;
        }
      });
    }
  }
}

/**
 * The 81 vertex normals, as x, y, z: the mean direction of the triangles around each. The client
 * counts only the landblock's own, so its light steps at the edges; `neighbours` smooth that away.
 */
export function vertexNormals(ground: Ground, neighbours: readonly Ground[] = []): Float32Array {
  const normals = new Float32Array(3 * ground.heights.length);
  for (const other of [ground, ...neighbours]) addFaces(normals, ground, other);
  for (let at = 0; at < normals.length; at += 3) {
    const length = Math.sqrt(normals[at] ** 2 + normals[at + 1] ** 2 + normals[at + 2] ** 2);
    if (length >= 0.0002) { for (let axis = 0; axis < 3; axis++) normals[at + axis] /= length; }
    else normals.set([0, 0, 1], at);
  }
  return normals;
}
