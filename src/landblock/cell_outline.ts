import type { CellNode } from "../records/bsp.ts";
import type { CellStruct } from "../records/env_cell.ts";
import { distanceBetween, type Plane, type Sphere, type Vec3 } from "../space/frame.ts";
import type { CellPolygon } from "../space/polygon.ts";

function boundsOf(points: Vec3[]): Sphere {
  if (points.length === 0) return { origin: { x: 0, y: 0, z: 0 }, radius: 0 };
  const middle = (axis: keyof Vec3): number =>
    (points.reduce((least, point) => Math.min(least, point[axis]), Infinity) +
      points.reduce((most, point) => Math.max(most, point[axis]), -Infinity)) / 2;
  const origin = { x: middle("x"), y: middle("y"), z: middle("z") };
  const radius = points.reduce((most, point) => Math.max(most, distanceBetween(point, origin)), 0);
  return { origin, radius };
}

/** What a CellStruct says about the space that it takes up, in its own coordinates. */
export class CellOutline {
  readonly bounds: Sphere;
  /** The sides, with unit normals that point inward. */
  readonly planes: Plane[] = [];
  /** Those with three corners or more. */
  readonly polygons: CellPolygon[] = [];
  readonly triangleCount: number = 0;
  readonly #byKey = new Map<number, CellPolygon>();

  /** `report` is told of each kind of thing that is left out. */
  constructor(
    { vertexArray, polygons, portals, cellBSP }: CellStruct,
    report: (fault: string) => void,
  ) {
    const { key, origin } = vertexArray.vertices;
    const vertices = new Map<number, Vec3>();
    let hasBadVertex = false;
    key.forEach((id, index) => {
      const [x, y, z] = [origin[3 * index], origin[3 * index + 1], origin[3 * index + 2]];
      if (Number.isFinite(x + y + z)) vertices.set(id, { x, y, z });
      else hasBadVertex = true;
    });
    if (hasBadVertex) report("has a vertex that is not a number");
    this.bounds = boundsOf([...vertices.values()]);

    const { vertexIds, vertexIdsStart } = polygons, openings = new Set(portals);
    for (const [index, key] of polygons.key.entries()) {
      const corners: number[] = [];
      for (let at = vertexIdsStart[index]; at < vertexIdsStart[index + 1]; at++) {
        const vertex = vertices.get(vertexIds[at] & 0xFFFF);
        if (vertex) corners.push(vertex.x, vertex.y, vertex.z);
      }
      if (corners.length < 9) continue;
      this.polygons.push({ corners, isOpening: openings.has(key) });
      this.#byKey.set(key, this.polygons.at(-1)!);
      this.triangleCount += corners.length / 3 - 2;
    }

    let hasBadSide = false;
    // The plane of a node without children means nothing.
    let node: CellNode | null = cellBSP.root;
    for (; node && (node.posNode || node.negNode); node = node.posNode) {
      const { normal: { x, y, z }, d } = node.splittingPlane;
      const length = Math.hypot(x, y, z);
      if (length > 0 && Number.isFinite(length + d)) {
        const normal = { x: x / length, y: y / length, z: z / length };
        this.planes.push({ normal, d: d / length });
      } else hasBadSide = true;
    }
    if (hasBadSide) report("has a side whose normal is zero or not a number");
  }

  polygon(key: number): CellPolygon | undefined {
    return this.#byKey.get(key);
  }
}
