// Turns the triangles of one rigid part into GfxObjs.

import { vec3n } from "wgpu-matrix";
import type { Dats } from "../../dat/dats.ts";
import { DegradeMode, GfxObj, GfxObjDegradeInfo } from "../../records/gfx_obj.ts";
import type { Setup } from "../../records/setup.ts";
import type { Point } from "../../space/frame.ts";
import type { FreeIds } from "../free_ids.ts";
import { type Collision, collisionOf } from "../geometry/physics_tree.ts";
import {
  areaVector,
  type Corner,
  Numbering,
  type PolygonMesh,
  sphereAround,
} from "../geometry/polygon_mesh.ts";
import { gfxObjOf, MOST_KEYS, withDegrades } from "../geometry/records.ts";
import { boxOf, cylinderOf, hullOf } from "../geometry/shapes.ts";
import type { Surfaces } from "./materials.ts";
import type { SourceModel, SourceNode, Triangle } from "./source_model.ts";

/** What others collide with. */
export type CollisionChoice = "mesh" | "hull" | "box" | "cylinder" | "none";

export const COLLISION_CHOICES: CollisionChoice[] = ["mesh", "hull", "box", "cylinder", "none"];

/** Gives a mesh with about that share of the polygons. */
export type Simplify = (mesh: PolygonMesh, share: number) => PolygonMesh;

/** What every step of an import uses. */
export interface Importer {
  dats: Dats;
  ids: FreeIds;
  surfaces: Surfaces;
  collision?: CollisionChoice;
  simplify?: Simplify;
  leaveOut(what: string): void;
}

/** The nodes that move as one. */
export interface Group {
  /** The one that moves them. There is none for those that stand still. */
  owner?: SourceNode;
  triangles: Triangle[];
  collision: Point[][];
}

/** A two-sided vertex is built twice, and drawing is very slow past 65,535 built ones. */
const MOST_VERTICES = MOST_KEYS;

/** A mesh with more triangles collides as its hull, unless it is asked to do otherwise. */
const MOST_COLLIDING = 2000;

const LEVEL_SHARES = [0.4, 0.12];

/** In radii of the part. The client adds 50 m to each. */
const LEVEL_REACHES = [10, 40];
const FLOAT_MAX = 3.4028234663852886e38;

const isCylinder = ({ name }: SourceNode): boolean => /collision.cylinder/i.test(name);
const isSphere = ({ name }: SourceNode): boolean => /collision.sphere/i.test(name);

/** Gathers each node under the nearest one above it, or itself, that `isOwner`. */
export function groupsOf({ nodes }: SourceModel, isOwner: (node: SourceNode) => boolean): Group[] {
  const owners = new Map<SourceNode | undefined, SourceNode | undefined>();
  for (const node of nodes) owners.set(node, isOwner(node) ? node : owners.get(node.parent));
  return Array.from(Map.groupBy(nodes, (node) => owners.get(node)), ([owner, members]) => ({
    owner,
    triangles: members.flatMap(({ triangles }) => triangles),
    collision: members.filter((node) => !isCylinder(node) && !isSphere(node)).flatMap((
      { collision },
    ) => collision),
  }));
}

/** What others collide with in a Setup whose parts have no trees. */
export function roundShapesOf(
  { nodes }: SourceModel,
  choice?: CollisionChoice,
): Pick<Setup, "cylSpheres" | "spheres"> {
  const pointsIn = (test: (node: SourceNode) => boolean): Point[][] =>
    nodes.filter(test).map(({ collision }) => collision.flat()).filter(({ length }) => length > 0);
  if (choice === undefined) {
    return {
      cylSpheres: pointsIn(isCylinder).map(cylinderOf),
      spheres: pointsIn(isSphere).map(sphereAround),
    };
  }
  if (choice !== "cylinder") return { cylSpheres: [], spheres: [] };
  const named = pointsIn(() => true).flat();
  return {
    cylSpheres: [cylinderOf(
      named.length > 0 ? named : nodes.flatMap(({ triangles }) => outlines(triangles).flat()),
    )],
    spheres: [],
  };
}

export const outlines = (triangles: Triangle[]): Point[][] =>
  triangles.map(({ corners }) => corners.map(({ at }) => at));

/** `named` is the part's share of the meshes that are named as collision, if the model has any. */
export function partCollision(
  { collision: asked, leaveOut }: Importer,
  triangles: Triangle[],
  named?: Point[][],
): Collision | undefined {
  const polygons = named ?? outlines(triangles);
  const choice = asked ?? (named || polygons.length <= MOST_COLLIDING ? "mesh" : "hull");
  if (polygons.length === 0 || choice === "none" || choice === "cylinder") return undefined;
  if (!asked && choice === "hull") {
    leaveOut(`the hollows of its collision, which is a hull; --collision mesh keeps them`);
  }
  return collisionOf(
    choice === "mesh" ? polygons : (choice === "box" ? boxOf : hullOf)(polygons.flat()),
  );
}

/** At least one mesh, each within the client's limits. The first leaves room for `reserved` vertices. */
export function meshesOf(
  { surfaces }: Importer,
  triangles: Triangle[],
  reserved: number,
): PolygonMesh[] {
  const keys = new Map<Corner, string>();
  const keyOf = (corner: Corner): string =>
    keys.getOrInsertComputed(
      corner,
      ({ at, normal, uv }) => [...at, ...normal, ...uv].map(Math.fround).join(),
    );
  let vertices = new Numbering(keyOf);
  const meshes: PolygonMesh[] = [{ vertices: vertices.values, polygons: [], portals: [] }];
  for (const { material, corners } of triangles) {
    if (vec3n.length(areaVector(corners.map(({ at }) => at))) === 0) continue;
    const room = MOST_VERTICES - (meshes.length === 1 ? reserved : 0);
    if (vertices.values.length + 3 > room || meshes.at(-1)!.polygons.length === MOST_KEYS) {
      vertices = new Numbering(keyOf);
      meshes.push({ vertices: vertices.values, polygons: [], portals: [] });
    }
    const { wraps, twoSided } = material, vertexIds = corners.map((corner) => vertices.of(corner));
    meshes.at(-1)!.polygons.push({ surface: surfaces.idOf(material), wraps, twoSided, vertexIds });
  }
  return meshes;
}

export const cornerCount = (collision?: Collision): number =>
  new Set(collision?.polygons.flat()).size;

/** Puts a GfxObj, with levels of detail if they are asked for, or if it has to turn toward the eye. */
export function putPart(
  { dats, ids, simplify }: Importer,
  gfxObj: GfxObj,
  mesh: PolygonMesh,
  degradeMode: number = DegradeMode.Posed,
): GfxObj {
  const levels = [gfxObj.id], { radius } = gfxObj.drawingBSP!.root.boundingSphere;
  let count = mesh.polygons.length;
  for (const share of simplify && mesh.portals.length === 0 ? LEVEL_SHARES : []) {
    const simpler = simplify!(mesh, share), { length } = simpler.polygons;
    if (length === 0 || length > 0.8 * count) continue;
    levels.push(ids.add(GfxObj, (id) => gfxObjOf(id, simpler)));
    count = length;
  }
  const degrades = levels.map((id, level) => {
    const maxDist = level === levels.length - 1 ? FLOAT_MAX : LEVEL_REACHES[level] * radius;
    return { id, degradeMode, minDist: maxDist / 4, idealDist: maxDist / 2, maxDist };
  });
  const needsTable = levels.length > 1 || degradeMode !== DegradeMode.Posed;
  const part = withDegrades(
    gfxObj,
    needsTable ? ids.add(GfxObjDegradeInfo, (id) => ({ id, degrades })) : 0,
  );
  dats.put(GfxObj, part.id, part);
  return part;
}

/** New GfxObjs for triangles in a part's own space. */
export function addParts(
  importer: Importer,
  triangles: Triangle[],
  collision?: Collision,
): GfxObj[] {
  return meshesOf(importer, triangles, cornerCount(collision)).map((mesh, at) => {
    return putPart(
      importer,
      gfxObjOf(importer.ids.next(GfxObj), mesh, at === 0 ? collision : undefined),
      mesh,
    );
  });
}
