/**
 * The triangles of distant landblocks, as indices among their 81 vertices. Every level keeps all
 * the vertices of the edge, so that neighbours meet without cracks whatever their levels are.
 *
 * @module
 */
import { CELLS_PER_SIDE } from "../space/landblocks.ts";
import { cornersOf, trianglesOf, VERTICES_PER_SIDE } from "./ground.ts";

/** Two triangles for each cell. */
export function gridIndices(): number[] {
  return Array.from({ length: CELLS_PER_SIDE ** 2 }, (_, cell) => {
    const corners = cornersOf(cell >> 3, cell & 7);
    return trianglesOf(true).flat().map((corner) => corners[corner]);
  }).flat();
}

/** One triangle from the middle to each step of the edge. */
export function fanIndices(): number[] {
  const middle = (VERTICES_PER_SIDE ** 2 - 1) / 2;
  const indices: number[] = [];
  let vertex = 0;
  for (const step of [VERTICES_PER_SIDE, 1, -VERTICES_PER_SIDE, -1]) {
    for (let cell = 0; cell < CELLS_PER_SIDE; cell++) indices.push(middle, vertex, vertex += step);
  }
  return indices;
}
