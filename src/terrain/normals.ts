import { blockX, blockY, CELL_SIZE, CELLS_PER_SIDE } from "../space/landblocks.ts";
import { type Ground, splitsSwNe, VERTICES_PER_SIDE } from "./ground.ts";

/** The sums have a border of one vertex, so that a neighbour's triangles need no test. */
const SIDE = VERTICES_PER_SIDE + 2;
const [NORTH, EAST] = [3, 3 * SIDE];
const sums = new Float32Array(3 * SIDE ** 2);

const sumAt = (x: number, y: number): number => EAST * (x + 1) + NORTH * (y + 1);

function add(at: number, x: number, y: number, z: number): void {
  sums[at] += x;
  sums[at + 1] += y;
  sums[at + 2] += z;
}

/** Takes how much the triangle rises across its cell, and where the sums of its corners are. */
function addTriangle(east: number, north: number, a: number, b: number, c: number): void {
  const scale = 1 / Math.sqrt(east * east + north * north + CELL_SIZE ** 2);
  const x = -east * scale, y = -north * scale, z = CELL_SIZE * scale;
  add(a, x, y, z);
  add(b, x, y, z);
  add(c, x, y, z);
}

/**
 * Adds the normals of `other`'s triangles to the vertices of `ground` that they touch. The whole map
 * has 13 million such triangles, so it makes no objects.
 */
function addFaces(ground: Ground, { landblock, heights }: Ground): void {
  const shiftX = CELLS_PER_SIDE * (blockX(landblock) - blockX(ground.landblock));
  const shiftY = CELLS_PER_SIDE * (blockY(landblock) - blockY(ground.landblock));
  const endX = Math.min(CELLS_PER_SIDE, VERTICES_PER_SIDE - shiftX);
  const endY = Math.min(CELLS_PER_SIDE, VERTICES_PER_SIDE - shiftY);
  for (let x = Math.max(0, -1 - shiftX); x < endX; x++) {
    for (let y = Math.max(0, -1 - shiftY); y < endY; y++) {
      const first = VERTICES_PER_SIDE * x + y, at = sumAt(x + shiftX, y + shiftY);
      const sw = heights[first], se = heights[first + VERTICES_PER_SIDE];
      const nw = heights[first + 1], ne = heights[first + VERTICES_PER_SIDE + 1];
      const swNe = splitsSwNe(landblock, x, y), far = at + EAST + NORTH;
      addTriangle(se - sw, swNe ? ne - se : nw - sw, at, at + EAST, swNe ? far : at + NORTH);
      addTriangle(ne - nw, swNe ? nw - sw : ne - se, at + NORTH, far, swNe ? at : at + EAST);
    }
  }
}

/**
 * The 81 vertex normals, as x, y, z: the mean direction of the triangles around each. The client
 * counts only the landblock's own, so its light steps at the edges; `neighbours` smooth that away.
 */
export function vertexNormals(
  ground: Ground,
  neighbours: readonly Ground[] = [],
  normals: Float32Array = new Float32Array(3 * VERTICES_PER_SIDE ** 2),
): Float32Array {
  sums.fill(0);
  addFaces(ground, ground);
  for (const other of neighbours) addFaces(ground, other);
  for (let x = 0, to = 0; x < VERTICES_PER_SIDE; x++) {
    for (let y = 0; y < VERTICES_PER_SIDE; y++, to += 3) {
      const at = sumAt(x, y);
      const length = Math.sqrt(sums[at] ** 2 + sums[at + 1] ** 2 + sums[at + 2] ** 2);
      if (length >= 0.0002) {
        for (let axis = 0; axis < 3; axis++) normals[to + axis] = sums[at + axis] / length;
      } else normals.set([0, 0, 1], to);
    }
  }
  return normals;
}
