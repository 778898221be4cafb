// The shapes that others collide with, under the names by which an import knows them.

import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import { VERTEX_FLOATS } from "../../kernels/triangulate.ts";
import { type CellShape, readCellStruct } from "../../mesh/cell_mesh.ts";
import { checkTriangleCount } from "../../mesh/mesh.ts";
import { cellEnvironmentId } from "../../records/env_cell.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import type { Setup } from "../../records/setup.ts";
import { lengthOf, type Vec3 } from "../../space/frame.ts";
import { STILL } from "./animations.ts";
import { uniform } from "./axes.ts";
import type { GlbFile, Node } from "./glb_file.ts";
import { matte } from "./materials.ts";
import { addMesh } from "./meshes.ts";

type Polygon = number[][];
type Physics = Pick<GfxObj, "vertexArray" | "physicsPolygons">;

const SEGMENTS = 16;

/** Each polygon has vertices of its own, so that it is lit flat. */
function polygonMesh(file: GlbFile, name: string, polygons: Polygon[]): number | undefined {
  const corners = polygons.flat(), indices: number[] = [];
  file.meshBytes.spend(4 * VERTEX_FLOATS * corners.length);
  const vertices = new Float32Array(VERTEX_FLOATS * corners.length);
  corners.forEach((corner, at) => vertices.set(corner, VERTEX_FLOATS * at));
  let first = 0;
  for (const { length } of polygons) {
    for (let at = first + 2; at < first + length; at++) indices.push(first, at - 1, at);
    first += length;
  }
  if (indices.length === 0) return undefined;
  const material = file.once("collision material", () =>
    file.add("materials", {
      name: "collision",
      ...matte({ baseColorFactor: [0, 1, 0.2, 0.25] }),
      alphaMode: "BLEND",
    }));
  return addMesh(file, name, { vertices, pieces: [{ indices, material }] });
}

/** A polygon with a corner that is missing or no number is left out. */
function polygonsOf({ vertexArray: { vertices }, physicsPolygons }: Physics): Polygon[] {
  checkTriangleCount(physicsPolygons);
  const { vertexIds, vertexIdsStart: starts, key } = physicsPolygons;
  const points = new Map(
    Array.from(vertices.key, (id, at) => [id, [...vertices.origin.subarray(3 * at, 3 * at + 3)]]),
  );
  return Array.from(
    key,
    (_, at) => Array.from(vertexIds.subarray(starts[at], starts[at + 1]), (id) => points.get(id)!),
  ).filter((polygon) => polygon.every((point) => point?.every(Number.isFinite)));
}

function physicsNodes(file: GlbFile, owner: string, read: () => Physics): Node[] {
  const name = `collision ${owner}`;
  const mesh = file.once(
    name,
    () => polygonMesh(file, name, tolerate(file.warn, () => polygonsOf(read())) ?? []),
  );
  return mesh === undefined ? [] : [{ name: "collision", mesh }];
}

export function partCollision(file: GlbFile, id: number): Node[] {
  return physicsNodes(file, formatId(id), () => file.source.get(GfxObj, id));
}

export function cellCollision(file: GlbFile, cell: CellShape): Node[] {
  const owner = `${formatId(cellEnvironmentId(cell))} ${cell.cellStructure}`;
  return physicsNodes(file, owner, () => readCellStruct(file.source, cell));
}

/** Turns an outline, of radii and heights from the bottom up, about the z axis. */
function lathe(outline: number[][]): Polygon[] {
  const pointAt = (level: number, step: number): number[] => {
    const [radius, z] = outline[level], angle = 2 * Math.PI * step / SEGMENTS;
    return [radius * Math.cos(angle), radius * Math.sin(angle), z];
  };
  return outline.slice(1).flatMap(([upper], level) =>
    Array.from({ length: SEGMENTS }, (_, step) => [
      pointAt(level, step),
      ...outline[level][0] > 0 ? [pointAt(level, step + 1)] : [],
      ...upper > 0 ? [pointAt(level + 1, step + 1)] : [],
      pointAt(level + 1, step),
    ])
  );
}

const CYLINDER = [[0, 0], [1, 0], [1, 1], [0, 1]];
const SPHERE = [-4, -3, -2, -1, 0, 1, 2, 3, 4].map((eighths) => {
  const z = Math.sin(eighths * Math.PI / 8);
  return [Math.sqrt(1 - z * z), z];
});

/** A Setup's cylinders and spheres. Each is a shape of size 1 that its node scales. */
export function roundCollision(file: GlbFile, { cylSpheres, spheres }: Setup): Node[] {
  const nodeOf = (name: string, outline: number[][], origin: Vec3, scale: Vec3): Node[] => {
    if (!Number.isFinite(lengthOf(origin) + lengthOf(scale))) return [];
    const mesh = file.once(name, () => polygonMesh(file, name, lathe(outline)));
    return [{ name, mesh, frame: { ...STILL, origin }, scale }];
  };
  return [
    ...cylSpheres.flatMap(({ origin, radius, height }) =>
      nodeOf("collision cylinder", CYLINDER, origin, { x: radius, y: radius, z: height })
    ),
    ...spheres.flatMap(({ origin, radius }) =>
      nodeOf("collision sphere", SPHERE, origin, uniform(radius))
    ),
  ];
}
