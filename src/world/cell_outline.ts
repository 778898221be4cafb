import type { CellNode } from "../records/bsp.ts";
import type { CellStruct } from "../records/env_cell.ts";
import { distanceBetween, dot, type Plane, type Sphere, type Vec3 } from "../space/frame.ts";

/** A flat polygon. It is counter-clockwise from its plane's positive side. */
export interface Face {
  corners: Vec3[];
  plane: Plane;
}

/** Twice the area, in square metres, below which a polygon has no direction. */
const LEAST_AREA = 1e-8;

function boundsOf(points: Vec3[]): Sphere {
  if (points.length === 0) return { origin: { x: 0, y: 0, z: 0 }, radius: 0 };
  const middle = (axis: keyof Vec3): number =>
    (points.reduce((least, point) => Math.min(least, point[axis]), Infinity) +
      points.reduce((most, point) => Math.max(most, point[axis]), -Infinity)) / 2;
  const origin = { x: middle("x"), y: middle("y"), z: middle("z") };
  const radius = points.reduce((most, point) => Math.max(most, distanceBetween(point, origin)), 0);
  return { origin, radius };
}

/** Sums over all the edges, since the first three corners may be in line. */
function faceOf(corners: Vec3[]): Face | undefined {
  let [x, y, z] = [0, 0, 0];
  corners.forEach((a, index) => {
    const b = corners[(index + 1) % corners.length];
    x += (a.y - b.y) * (a.z + b.z);
    y += (a.z - b.z) * (a.x + b.x);
    z += (a.x - b.x) * (a.y + b.y);
  });
  const length = Math.hypot(x, y, z);
  if (length < LEAST_AREA) return undefined;
  const normal = { x: x / length, y: y / length, z: z / length };
  return { corners, plane: { normal, d: -dot(normal, corners[0]) } };
}

/** What a CellStruct says about the space that it takes up, in its own coordinates. */
export class CellOutline {
  readonly bounds: Sphere;
  /** The sides, with unit normals that point inward. */
  readonly planes: Plane[] = [];
  readonly #polygons: CellStruct["polygons"];
  readonly #vertices = new Map<number, Vec3>();
  readonly #faces = new Map<number, Face | undefined>();

  /** `report` is told of each kind of thing that is left out. */
  constructor({ vertexArray, polygons, cellBSP }: CellStruct, report: (fault: string) => void) {
    const { key, origin } = vertexArray.vertices;
    let hasBadVertex = false;
    key.forEach((id, index) => {
      const [x, y, z] = [origin[3 * index], origin[3 * index + 1], origin[3 * index + 2]];
      if (Number.isFinite(x + y + z)) this.#vertices.set(id, { x, y, z });
      else hasBadVertex = true;
    });
    if (hasBadVertex) report("has a vertex that is not a number");
    this.#polygons = polygons;
    this.bounds = boundsOf([...this.#vertices.values()]);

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

  /** The polygon with this key, unless it is missing or has no area. */
  face(key: number): Face | undefined {
    if (!this.#faces.has(key)) this.#faces.set(key, this.#readFace(key));
    return this.#faces.get(key);
  }

  #readFace(key: number): Face | undefined {
    const { vertexIds, vertexIdsStart } = this.#polygons;
    const index = this.#polygons.key.indexOf(key);
    if (index < 0) return undefined;
    const ids = vertexIds.subarray(vertexIdsStart[index], vertexIdsStart[index + 1]);
    return faceOf([...ids].flatMap((id) => this.#vertices.get(id & 0xFFFF) ?? []));
  }
}
