import { MeshoptSimplifier } from "meshoptimizer/simplifier";
import { type Corner, Numbering, type PolygonMesh } from "../geometry/polygon_mesh.ts";
import type { Simplify } from "./parts.ts";

/** As a share of the mesh's size. */
const LARGEST_ERROR = 0.05;

/** How much a change of the normal and of the UV counts, beside one of shape. */
const WEIGHTS = [0.1, 0.1, 0.1, 0.5, 0.5];

/** Each material is simplified by itself, with its border locked so that no gap opens. */
function simplify({ vertices, polygons }: PolygonMesh, share: number): PolygonMesh {
  const positions = new Float32Array(vertices.flatMap(({ at }) => at));
  const attributes = new Float32Array(vertices.flatMap(({ normal, uv }) => [...normal, ...uv]));
  const kept = new Numbering<Corner>((corner) => corner);
  const groups = Map.groupBy(
    polygons,
    ({ surface, wraps, twoSided }) => `${surface} ${wraps} ${twoSided}`,
  );
  const simpler = [...groups.values()].flatMap((group) => {
    const [indices] = MeshoptSimplifier.simplifyWithAttributes(
      new Uint32Array(group.flatMap(({ vertexIds }) => vertexIds)),
      positions,
      3,
      attributes,
      WEIGHTS.length,
      WEIGHTS,
      null,
      3 * Math.floor(share * group.length),
      LARGEST_ERROR,
      ["LockBorder", "Permissive"],
    );
    return Array.from({ length: indices.length / 3 }, (_, at) => ({
      ...group[0],
      vertexIds: Array.from(indices.subarray(3 * at, 3 * at + 3), (id) => kept.of(vertices[id])),
    }));
  });
  return { vertices: kept.values, polygons: simpler, portals: [] };
}

export async function loadSimplifier(): Promise<Simplify> {
  await MeshoptSimplifier.ready;
  return simplify;
}
