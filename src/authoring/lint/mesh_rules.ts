// The rules for GfxObjs, the shapes of cells, and Setups.

import { vec3n } from "wgpu-matrix";
import { tolerate } from "../../base/errors.ts";
import { formatId } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import { BspNodeType, type PhysicsNode } from "../../records/bsp.ts";
import type { CellStruct, Environment } from "../../records/env_cell.ts";
import { type GfxObj, GfxObjDegradeInfo } from "../../records/gfx_obj.ts";
import { type PolygonTable, SidesType } from "../../records/polygons.ts";
import { Placement, type Setup } from "../../records/setup.ts";
import type { Point } from "../../space/frame.ts";
import { LEAST_AREA } from "../geometry/physics_tree.ts";
import { areaVector, middleOf, normalOf, toPoint } from "../geometry/polygon_mesh.ts";
import { MOST_KEYS, polygonPoints } from "../geometry/records.ts";
import { Solid } from "../geometry/solid.ts";
import { distanceToPolygon, isBlocked } from "../geometry/sphere_queries.ts";
import { nodesOf } from "../geometry/trees.ts";
import type { Report } from "./rules.ts";

type Shape = GfxObj | CellStruct;

/** In metres. */
const TOLERANCE = 0.002;
const PROBE_RADIUS = 0.01;

/** The most polygons whose surroundings are probed. */
const PROBED = 200;

export function highestSlot({ posSurface, negSurface, sidesType }: PolygonTable): number {
  return sidesType.reduce((most, sides, at) => {
    // The client reads a slot as unsigned, so -1 is the highest.
    const back = sides === SidesType.TwoSurfaces ? negSurface[at] & 0xFFFF : 0;
    return Math.max(most, posSurface[at] & 0xFFFF, back);
  }, -1);
}

function isFlatAndConvex(points: Point[]): boolean {
  if (vec3n.length(areaVector(points)) / 2 < LEAST_AREA / 2) return false;
  const normal = normalOf(points);
  return points.length === 3 || points.every((point, at) => {
    const [next, last] = [1, 2].map((step) => points[(at + step) % points.length]);
    const turn = vec3n.dot(areaVector([point, next, last]), normal);
    return Math.abs(vec3n.dot(vec3n.sub(point, points[0]), normal)) < TOLERANCE &&
      turn > -TOLERANCE * vec3n.distance(point, last);
  });
}

/** Small spheres on a polygon must touch, and those beside it be solid only within a closed shell. */
function probe(
  root: PhysicsNode,
  keys: Uint16Array,
  polygons: Point[][],
  isRoom: boolean,
): string | undefined {
  const byKey = new Map(polygons.map((points, at) => [keys[at], points])),
    solid = new Solid(polygons);
  const blocks = (centre: Point, radius: number, isSolid: boolean): boolean =>
    isBlocked(root, (key) => byKey.get(key)!, centre, radius, isSolid);
  for (let at = 0; at < polygons.length; at += Math.ceil(polygons.length / PROBED)) {
    const points = polygons[at], middle = middleOf(points);
    const spots = [middle, ...points.map((corner) => vec3n.lerp(corner, middle, 0.1))];
    if (!spots.every((spot) => blocks(spot, PROBE_RADIUS, false))) {
      return `misses polygon ${keys[at]}`;
    }
    for (const side of isRoom || !solid.isClosed[at] ? [] : [1, -1]) {
      const centre = vec3n.addScaled(middle, normalOf(points), 2 * side * PROBE_RADIUS);
      const [is, should] = [blocks(centre, TOLERANCE, true), solid.holds(centre)];
      // A shell with a crack that has no width can still enclose something.
      if (is === should || is && solid.isClosed.includes(false)) continue;
      if (polygons.some((other) => distanceToPolygon(centre, other) < PROBE_RADIUS)) continue;
      return `is wrong about what is solid beside polygon ${keys[at]}`;
    }
  }
}

function checkPhysics(shape: Shape, polygons: Point[][], report: Report): void {
  const root = shape.physicsBSP?.root, { key } = shape.physicsPolygons;
  if (!root || polygons.length === 0) return;
  const bad = polygons.findIndex((points) => points.length < 3 || !isFlatAndConvex(points));
  if (bad >= 0) report("polygon", `physics polygon ${key[bad]} is concave, bent or has no area`);
  const isLeaf = ({ type }: PhysicsNode): boolean => type === BspNodeType.LEAF;
  if (isLeaf(root)) return report("physics-nodes", "the root of its physics tree is a leaf");
  if (nodesOf(root).some((node) => !isLeaf(node) && !(node.posNode && node.negNode))) {
    return report("physics-nodes", "a node of its physics tree lacks a child");
  }
  const fault = bad < 0 && probe(root, key, polygons, "cellBSP" in shape);
  if (fault) report("physics-tree", `its physics tree ${fault}`);
}

function checkShape(shape: Shape, report: Report): void {
  const { vertexArray: { vertices }, polygons, physicsPolygons, drawingBSP, physicsBSP } = shape;
  for (const [name, { key }] of Object.entries({ vertices, polygons, physicsPolygons })) {
    if (key.length > MOST_KEYS || key.some((key, at) => key !== at)) {
      report("keys", `the keys of its ${name} are not 0, 1, 2 and so on, or are too many`);
    }
  }
  const [drawn, solid] = [polygons, physicsPolygons].map((table) => polygonPoints(vertices, table));
  if ([...drawn, ...solid].some((points) => points.includes(undefined!))) {
    return report("index-range", "a polygon names a vertex that does not exist");
  }
  const drawing = nodesOf(drawingBSP?.root), physics = nodesOf(physicsBSP?.root);
  const strayIn = (keys: number[], table: PolygonTable): boolean =>
    new Set(keys).difference(new Set(table.key)).size > 0;
  const drawnKeys = drawing.flatMap((
    node,
  ) => [...node.polygons, ...node.portals.map(({ polyId }) => polyId)]);
  if (
    strayIn(drawnKeys, polygons) ||
    strayIn(physics.flatMap((node) => node.polygons), physicsPolygons)
  ) {
    return report("index-range", "a tree names a polygon that does not exist");
  }
  if (drawn.some(({ length }) => length < 3)) report("polygon", "a polygon has under 3 corners");
  const sphere = drawingBSP?.root.boundingSphere;
  const isOutside = (point: Point): boolean =>
    vec3n.distance(point, toPoint(sphere!.origin)) > 1.001 * sphere!.radius + TOLERANCE;
  if (sphere && drawn.some((points) => points.some(isOutside))) {
    report("drawing-sphere", "the sphere at the root of its drawing tree does not hold the mesh");
  }
  checkPhysics(shape, solid, report);
}

export function checkGfxObj(gfxObj: GfxObj, report: Report): void {
  checkShape(gfxObj, report);
  const slot = highestSlot(gfxObj.polygons), { length } = gfxObj.surfaces;
  if (slot >= length) {
    report("surface-slot", `a polygon uses slot ${slot << 16 >> 16} of its ${length} surfaces`);
  }
}

/** What is drawn for a GfxObj with a table is the table's first level. */
export function checkShown(dats: Dats, { id, didDegrade }: GfxObj, report: Report): void {
  const [first] =
    didDegrade && tolerate(() => {}, () => dats.get(GfxObjDegradeInfo, didDegrade).degrades) || [];
  if (first && first.id !== id) {
    report("degrade-level", `${formatId(first.id)} is drawn in its place`);
  }
}

export function checkEnvironment({ cells }: Environment, report: Report): void {
  if ([...cells.keys()].some((key, at) => key !== at)) {
    report("keys", "the keys of its shapes are not 0, 1, 2 and so on");
  }
  for (const [key, shape] of cells) {
    checkShape(shape, (rule, problem) => report(rule, `in shape ${key}, ${problem}`));
  }
}

export function checkSetup({ placementFrames }: Setup, report: Report): void {
  if (!placementFrames.has(Placement.Default)) report("placement", "it has no placement 0");
}
