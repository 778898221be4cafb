// Gives one GfxObj a file's triangles, and keeps what the file does not speak of.

import { vec3n } from "wgpu-matrix";
import { DatError } from "../../base/errors.ts";
import { buildMesh } from "../../mesh/mesh.ts";
import type { DrawingNode } from "../../records/bsp.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import type { Point } from "../../space/frame.ts";
import type { Collision } from "../geometry/physics_tree.ts";
import { normalOf, type PolygonMesh } from "../geometry/polygon_mesh.ts";
import { gfxObjOf, polygonPoints } from "../geometry/records.ts";
import { nodesOf } from "../geometry/trees.ts";
import { cornerCount, type Importer, meshesOf, outlines, partCollision, putPart } from "./parts.ts";
import { areSame, bareFaces, type Face, facesOf, isAmong } from "./same_triangles.ts";
import type { Triangle } from "./source_model.ts";

/** What a file says of a part, in the part's own space. */
export interface PartEdit {
  triangles: Triangle[];
  /** Its share of the meshes that are named as collision, if the file has any. */
  named?: Point[][];
}

/** A part as it is stored. */
export interface StoredPart {
  gfxObj?: GfxObj;
  /** What is drawn for it from close by, which an export has. */
  shown?: GfxObj;
  degradeMode?: number;
}

function physicsOf({ vertexArray, physicsPolygons }: GfxObj): Point[][] {
  const polygons = polygonPoints(vertexArray.vertices, physicsPolygons);
  if (polygons.every((points) => !points.includes(undefined!))) return polygons;
  throw new DatError(
    "corrupt",
    "its collision names a vertex that does not exist; give --collision",
  );
}

export function drawsSame(
  { dats, surfaces }: Importer,
  { shown }: StoredPart,
  triangles: Triangle[],
): boolean {
  const faces = triangles.flatMap(({ material, corners }): Face[] => {
    const look = surfaces.originalOf(material);
    const back = corners.map((corner) => ({ ...corner, normal: vec3n.negate(corner.normal) }))
      .reverse();
    return (material.twoSided ? [corners, back] : [corners]).map((corners) => ({ look, corners }));
  });
  return areSame(faces, shown ? facesOf(buildMesh(dats, shown)) : []);
}

export function collidesSame(
  { collision }: Importer,
  { gfxObj }: StoredPart,
  named?: Point[][],
): boolean {
  if (collision === "none" || collision === "cylinder") return !gfxObj?.physicsBSP;
  return !collision &&
    (!named || areSame(bareFaces(named), bareFaces(gfxObj ? physicsOf(gfxObj) : [])));
}

/** The tree names polygons by key, and they are stored anew by position. */
function keptCollision(gfxObj?: GfxObj): Collision | undefined {
  if (!gfxObj?.physicsBSP) return undefined;
  const tree = structuredClone(gfxObj.physicsBSP),
    positions = new Map(Array.from(gfxObj.physicsPolygons.key, (key, at) => [key, at]));
  for (const node of nodesOf(tree.root)) {
    node.polygons = node.polygons.flatMap((key) => positions.get(key) ?? []);
  }
  return { polygons: physicsOf(gfxObj), tree };
}

/** A building's doorways, by the keys that its tree has for them. */
function openingsOf(gfxObj?: GfxObj): Map<number, { points: Point[]; surface: number }> {
  const keys = nodesOf(gfxObj?.drawingBSP?.root).flatMap(({ portals }) => portals).map((
    { polyId },
  ) => polyId);
  if (!gfxObj || keys.length === 0) return new Map();
  const { vertexArray, polygons, surfaces } = gfxObj,
    all = polygonPoints(vertexArray.vertices, polygons);
  return new Map(keys.flatMap((key) => {
    const at = polygons.key.indexOf(key);
    return at < 0 ? [] : [[key, { points: all[at], surface: surfaces[polygons.posSurface[at]] }]];
  }));
}

/** A shell keeps its tree, whose portals and number of leaves its buildings rely on. */
function shellOf(id: number, mesh: PolygonMesh, original: GfxObj, collision?: Collision): GfxObj {
  const walls = [...mesh.polygons.keys()], newKeys = new Map<number, number>();
  for (const [key, { points, surface }] of openingsOf(original)) {
    const vertexIds = points.map((at) =>
      mesh.vertices.push({ at, normal: normalOf(points), uv: [0, 0] }) - 1
    );
    newKeys.set(key, mesh.polygons.push({ surface, wraps: false, twoSided: false, vertexIds }) - 1);
  }
  mesh.portals = [...newKeys.values()];
  const gfxObj = gfxObjOf(id, mesh, collision), { boundingSphere } = gfxObj.drawingBSP!.root;
  const rebuilt = (node: DrawingNode | null): DrawingNode | null =>
    node && {
      ...node,
      posNode: rebuilt(node.posNode),
      negNode: rebuilt(node.negNode),
      polygons: node.polygons.flatMap((key) => newKeys.get(key) ?? []),
      portals: node.portals.map((portal) => ({ ...portal, polyId: newKeys.get(portal.polyId)! })),
    };
  const root = rebuilt(original.drawingBSP!.root)!;
  return {
    ...gfxObj,
    drawingBSP: { root: { ...root, boundingSphere, polygons: [...root.polygons, ...walls] } },
  };
}

/** Puts the GfxObj `id`. The others that it gives hold what is past the limits of one. */
export function replacePart(
  importer: Importer,
  id: number,
  part: StoredPart,
  { triangles, named }: PartEdit,
): GfxObj[] {
  const openings = [...openingsOf(part.gfxObj).values()].map(({ points }) => points);
  const isOpening = isAmong(bareFaces(openings));
  const walls = triangles.filter((triangle) => !isOpening(bareFaces(outlines([triangle]))[0]));
  const collision = collidesSame(importer, part, named)
    ? keptCollision(part.gfxObj)
    : partCollision(importer, walls, named);
  return meshesOf(importer, walls, cornerCount(collision) + openings.flat().length).map(
    (mesh, at) => {
      const gfxObj = at > 0
        ? gfxObjOf(importer.ids.next(GfxObj), mesh)
        : openings.length > 0
        ? shellOf(id, mesh, part.gfxObj!, collision)
        : gfxObjOf(id, mesh, collision);
      return putPart(importer, gfxObj, mesh, part.degradeMode);
    },
  );
}
