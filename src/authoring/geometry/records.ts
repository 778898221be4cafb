// Packs geometry into GfxObjs, Setups and the shapes of cells.

import { DatError } from "../../base/errors.ts";
import type { CellStruct } from "../../records/env_cell.ts";
import { type GfxObj, GfxObjFlags } from "../../records/gfx_obj.ts";
import {
  type PolygonTable,
  SidesType,
  Stippling,
  type VertexTable,
} from "../../records/polygons.ts";
import { Placement, type Setup, SetupFlags } from "../../records/setup.ts";
import { type Frame, placePoint, type Point, UNIT_SCALE, type Vec3 } from "../../space/frame.ts";
import { type Collision, collisionOf } from "./physics_tree.ts";
import {
  boxAround,
  type Corner,
  type MeshPolygon,
  normalOf,
  Numbering,
  type PolygonMesh,
  sphereAround,
  toPoint,
} from "./polygon_mesh.ts";
import { cellTreeOf, drawingTreeOf, LEAF } from "./trees.ts";

/** The most vertices or polygons in a list. The client reads their keys as signed. */
export const MOST_KEYS = 0x7FFF;

const countTo = (count: number): Uint32Array => new Uint32Array(count).map((_, index) => index);

function keysFor(items: unknown[], what: string): Uint16Array {
  if (items.length <= MOST_KEYS) return new Uint16Array(countTo(items.length));
  throw new DatError(
    "limit",
    `${items.length} ${what} are past the client's limit of ${MOST_KEYS}`,
  );
}

function vertexTableOf(vertices: Corner[]): VertexTable {
  const count = vertices.length, uvs = new Float32Array(2 * count);
  const origin = new Float32Array(3 * count), normal = new Float32Array(3 * count);
  vertices.forEach((vertex, index) => {
    origin.set(vertex.at, 3 * index);
    normal.set(vertex.normal, 3 * index);
    uvs.set(vertex.uv, 2 * index);
  });
  return { key: keysFor(vertices, "vertices"), origin, normal, uvs, uvsStart: countTo(count + 1) };
}

/** Polygons that are only collided with have no `surfaces`. */
function polygonTableOf(polygons: MeshPolygon[], surfaces?: number[]): PolygonTable {
  const count = polygons.length, corners: number[] = [], none = new Uint32Array(count + 1);
  const starts = new Uint32Array([
    0,
    ...polygons.map(({ vertexIds }) => corners.push(...vertexIds)),
  ]);
  return {
    key: keysFor(polygons, "polygons"),
    stippling: Uint8Array.from(polygons, ({ wraps }) => {
      return !surfaces ? Stippling.NoPos : wraps ? Stippling.Positive : 0;
    }),
    sidesType: Int32Array.from(polygons, ({ twoSided }) => {
      return twoSided ? SidesType.TwoSided : SidesType.OneSided;
    }),
    posSurface: Int16Array.from(polygons, ({ surface }) => surfaces?.indexOf(surface) ?? -1),
    negSurface: new Int16Array(count).fill(-1),
    vertexIds: new Int16Array(corners),
    vertexIdsStart: starts,
    posUVIndices: new Uint8Array(surfaces ? corners.length : 0),
    posUVIndicesStart: surfaces ? starts : none,
    negUVIndices: new Uint8Array(),
    negUVIndicesStart: none,
  };
}

/** The two lists of polygons share their vertices, so a collision adds only those that it needs. */
function tablesOf(
  mesh: PolygonMesh,
  surfaces: number[],
  collision: Point[][] = [],
): Pick<CellStruct, "vertexArray" | "polygons" | "physicsPolygons"> {
  const vertices = [...mesh.vertices],
    places = new Numbering((at: Point) => at.map(Math.fround).join());
  const idOfPlace: number[] = [];
  if (collision.length > 0) vertices.forEach(({ at }, id) => idOfPlace[places.of(at)] ??= id);
  const physics = collision.map((points): MeshPolygon => ({
    ...{ surface: -1, wraps: false, twoSided: false },
    vertexIds: points.map((at) =>
      idOfPlace[places.of(at)] ??= vertices.push({ at, normal: normalOf(points), uv: [0, 0] }) - 1
    ),
  }));
  return {
    vertexArray: { vertexType: 1, vertices: vertexTableOf(vertices) },
    polygons: polygonTableOf(mesh.polygons, surfaces),
    physicsPolygons: polygonTableOf(physics),
  };
}

export function gfxObjOf(id: number, mesh: PolygonMesh, collision?: Collision): GfxObj {
  const surfaces = [...new Set(mesh.polygons.map(({ surface }) => surface))];
  const drawingBSP = drawingTreeOf(mesh);
  return {
    id,
    flags: GfxObjFlags.HasDrawing | (collision ? GfxObjFlags.HasPhysics : 0),
    surfaces,
    ...tablesOf(mesh, surfaces, collision?.polygons),
    physicsBSP: collision?.tree ?? null,
    sortCenter: drawingBSP.root.boundingSphere.origin,
    drawingBSP,
    didDegrade: 0,
  };
}

export function withDegrades(gfxObj: GfxObj, didDegrade: number): GfxObj {
  const flags = gfxObj.flags & ~GfxObjFlags.HasDIDDegrade;
  return { ...gfxObj, flags: flags | (didDegrade && GfxObjFlags.HasDIDDegrade), didDegrade };
}

/** The shape of a convex room. `walls` are its whole sides, and `solid` the parts that block. */
export function cellStructOf(
  mesh: PolygonMesh,
  slotCount: number,
  walls: Point[][],
  solid: Point[][],
): CellStruct {
  const collision = collisionOf(solid);
  return {
    ...tablesOf(mesh, [...countTo(slotCount)], collision?.polygons),
    portals: mesh.portals,
    cellBSP: cellTreeOf(walls),
    physicsBSP: collision?.tree ?? { root: LEAF },
    drawingBSP: drawingTreeOf(mesh),
  };
}

/** The corners of each polygon of a table. A corner that names no vertex is `undefined`. */
export function polygonPoints({ key, origin }: VertexTable, polygons: PolygonTable): Point[][] {
  const indices = new Map(Array.from(key, (key, index) => [key, index]));
  const pointAt = (index?: number): Point =>
    index === undefined ? undefined! : Array.from(origin.subarray(3 * index, 3 * index + 3));
  const { vertexIds, vertexIdsStart: starts } = polygons;
  return Array.from(polygons.key, (_, at) => {
    return Array.from(
      vertexIds.subarray(starts[at], starts[at + 1]),
      (id) => pointAt(indices.get(id)),
    );
  });
}

export interface SetupPart {
  gfxObj: GfxObj;
  frame: Frame;
  scale?: Vec3;
}

/** Every vertex of some posed parts. */
export function posedPoints(parts: SetupPart[]): Point[] {
  return parts.flatMap(({ gfxObj, frame, scale = UNIT_SCALE }) => {
    const { key, origin } = gfxObj.vertexArray.vertices;
    return Array.from(key, (_, index) => {
      const [x, y, z] = origin.subarray(3 * index);
      return toPoint(placePoint(frame, { x: x * scale.x, y: y * scale.y, z: z * scale.z }));
    });
  });
}

/** A Setup whose origin is at its feet, and that collides as its parts do. */
export function setupOf(id: number, parts: SetupPart[]): Setup {
  const points = posedPoints(parts), sphere = sphereAround(points);
  const isScaled = parts.some(({ scale }) => scale);
  const hasPhysics = parts.some(({ gfxObj }) => gfxObj.physicsBSP);
  return {
    id,
    flags: SetupFlags.AllowFreeHeading | (isScaled ? SetupFlags.HasDefaultScale : 0) |
      (hasPhysics ? SetupFlags.HasPhysicsBSP : 0),
    parts: parts.map(({ gfxObj }) => gfxObj.id),
    parentIndex: [],
    defaultScale: isScaled ? parts.map(({ scale = UNIT_SCALE }) => scale) : [],
    holdingLocations: new Map(),
    connectionPoints: new Map(),
    placementFrames: new Map([
      [Placement.Default, { frames: parts.map(({ frame }) => frame), hooks: [] }],
    ]),
    cylSpheres: [],
    spheres: [],
    height: Math.max(boxAround(points).high[2], 0),
    radius: points.reduce((most, [x, y]) => Math.max(most, Math.hypot(x, y)), 0),
    stepUpHeight: 0,
    stepDownHeight: 0,
    sortingSphere: sphere,
    selectionSphere: sphere,
    lights: new Map(),
    defaultAnimation: 0,
    defaultScript: 0,
    defaultMotionTable: 0,
    defaultSoundTable: 0,
    defaultScriptTable: 0,
  };
}
