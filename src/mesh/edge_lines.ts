import { VERTEX_FLOATS } from "../kernels/triangulate.ts";
import type { Mesh } from "./mesh.ts";

/** For each batch of a mesh, in order: two vertex indices for each edge of its triangles. */
export type EdgeLines = Uint32Array<ArrayBuffer>[];

/** An edge that triangles of one batch share is listed once. */
export function edgeLinesOf({ vertices, indices, batches }: Mesh): EdgeLines {
  const vertexCount = vertices.length / VERTEX_FLOATS;
  return batches.map(({ firstIndex, indexCount }) => {
    const seen = new Set<number>();
    const lines: number[] = [];
    for (let corner = 0; corner < indexCount; corner++) {
      const from = indices[firstIndex + corner];
      const to = indices[firstIndex + corner + (corner % 3 === 2 ? -2 : 1)];
      const edge = Math.min(from, to) * vertexCount + Math.max(from, to);
      if (from === to || seen.has(edge)) continue;
      seen.add(edge);
      lines.push(from, to);
    }
    return Uint32Array.from(lines);
  });
}
