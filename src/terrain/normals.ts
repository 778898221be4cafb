import { blockX, blockY, CELL_SIZE, CELLS_PER_SIDE } from "../space/landblocks.ts";
import { type Ground, splitsSwNe, VERTICES_PER_SIDE } from "./ground.ts";

/** The corners of a cell, a bit each, as twice their step east plus their step north. */
const [SW, NW, SE, NE] = [1, 2, 4, 8];

/**
 * Adds the normals of `other`'s triangles to the vertices of `ground` that they touch. The whole map
 * has 13 million such triangles, so it makes no objects.
 */
function addFaces(sums: Float32Array, ground: Ground, { landblock, heights }: Ground): void {
  const shiftX = CELLS_PER_SIDE * (blockX(landblock) - blockX(ground.landblock));
  const shiftY = CELLS_PER_SIDE * (blockY(landblock) - blockY(ground.landblock));
  const end = (shift: number): number => Math.min(CELLS_PER_SIDE, VERTICES_PER_SIDE - shift);
  for (let x = Math.max(0, -1 - shiftX); x < end(shiftX); x++) {
    for (let y = Math.max(0, -1 - shiftY); y < end(shiftY); y++) {
      const swNe = splitsSwNe(landblock, x, y);
      const sw = VERTICES_PER_SIDE * x + y, se = sw + VERTICES_PER_SIDE;
      for (let northern = 0; northern < 2; northern++) {
        const side = Boolean(northern) === swNe ? sw : se;
        const east = heights[se + northern] - heights[sw + northern];
        const north = heights[side + 1] - heights[side];
        const scale = 1 / Math.sqrt(east * east + north * north + CELL_SIZE ** 2);
        const corners = northern ? NW | NE | (swNe ? SW : SE) : SW | SE | (swNe ? NE : NW);
        for (let corner = 0; corner < 4; corner++) {
          const i = x + shiftX + (corner >> 1), j = y + shiftY + (corner & 1);
          if (!(corners >> corner & 1) || Math.min(i, j) < 0 || Math.max(i, j) > CELLS_PER_SIDE) {
            continue;
          }
          const at = 3 * (VERTICES_PER_SIDE * i + j);
          sums[at] -= east * scale;
          sums[at + 1] -= north * scale;
          sums[at + 2] += CELL_SIZE * scale;
        }
      }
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
