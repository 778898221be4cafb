// A two-sided polygon is two copies back to back. A ray tracer, such as Blender's Cycles, lets each
// shadow the other and shows both black, so glTF gets one copy with a double-sided material.

import { VERTEX_FLOATS } from "../../kernels/triangulate.ts";

/** What a back copy's numbers are multiplied by: position, normal, UV. */
const BACK_SIGNS = [1, 1, 1, -1, -1, -1, 1, 1];

/** Splits triangles into those with one side, and the first of each pair of twins. */
export function pairTwins(
  vertices: Float32Array,
  indices: Uint32Array,
): { oneSided: Uint32Array; twoSided: Uint32Array } {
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
  const having = (count: number): Uint32Array =>
    indices.filter((_, at) => sides[Math.floor(at / 3)] === count);
  return { oneSided: having(1), twoSided: having(2) };
}
