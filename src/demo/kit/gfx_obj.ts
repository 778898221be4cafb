import { vec3n } from "wgpu-matrix";
import {
  BspNodeType,
  type BspTree,
  type DrawingNode,
  type PhysicsNode,
} from "../../records/bsp.ts";
import { type GfxObj, GfxObjFlags } from "../../records/gfx_obj.ts";
import { PolygonTable, SidesType, Stippling, type VertexTable } from "../../records/polygons.ts";
import type { Plane, Sphere } from "../../space/frame.ts";
import { type Mesh, normalOf, toVec3 } from "./mesh.ts";

/** A sphere around a mesh, centred on its z axis. */
function boundsOf({ vertices }: Mesh): Sphere {
  let bottom = Infinity, top = -Infinity, reach = 0;
  for (const { at: [x, y, z] } of vertices) {
    bottom = Math.min(bottom, z), top = Math.max(top, z), reach = Math.max(reach, x * x + y * y);
  }
  const radius = Math.sqrt(reach + (top - bottom) ** 2 / 4);
  return { origin: { x: 0, y: 0, z: (bottom + top) / 2 }, radius };
}

const countTo = (count: number): Uint32Array => new Uint32Array(count).map((_, index) => index);

export function vertexTable({ vertices }: Mesh): VertexTable {
  const count = vertices.length, uvs = new Float32Array(2 * count);
  const origin = new Float32Array(3 * count), normal = new Float32Array(3 * count);
  vertices.forEach((vertex, index) => {
    origin.set(vertex.at, 3 * index);
    normal.set(vertex.normal, 3 * index);
    uvs.set(vertex.uv, 2 * index);
  });
  return {
    key: new Uint16Array(countTo(count)),
    origin,
    normal,
    uvs,
    uvsStart: countTo(count + 1),
  };
}

export function polygonTable({ polygons }: Mesh, surfaces: number[]): PolygonTable {
  const count = polygons.length, materials = polygons.map(({ material }) => material);
  const corners: number[] = [];
  const starts = new Uint32Array([
    0,
    ...polygons.map(({ vertexIds }) => corners.push(...vertexIds)),
  ]);
  return {
    key: new Uint16Array(countTo(count)),
    stippling: new Uint8Array(materials.map(({ repeat }) => repeat ? Stippling.Positive : 0)),
    sidesType: new Int32Array(
      materials.map(({ twoSided }) => twoSided ? SidesType.TwoSided : SidesType.OneSided),
    ),
    posSurface: new Int16Array(materials.map(({ id }) => surfaces.indexOf(id))),
    negSurface: new Int16Array(count).fill(-1),
    vertexIds: new Int16Array(corners),
    vertexIdsStart: starts,
    posUVIndices: new Uint8Array(corners.length),
    posUVIndicesStart: starts,
    negUVIndices: new Uint8Array(),
    negUVIndicesStart: new Uint32Array(count + 1),
  };
}

/** The plane of a polygon, facing its front. */
export function planeOf({ vertices, polygons }: Mesh, polygon: number): Plane {
  const points = polygons[polygon].vertexIds.map((id) => vertices[id].at);
  const normal = normalOf(points);
  return { normal: toVec3(normal), d: -vec3n.dot(normal, points[0]) };
}

const ORIGIN = toVec3([0, 0, 0]);

/** It has the fields of all three kinds of tree, so that any node can start from it. */
export const LEAF: DrawingNode & PhysicsNode = {
  type: BspNodeType.LEAF,
  splittingPlane: { normal: ORIGIN, d: 0 },
  posNode: null,
  negNode: null,
  leafIndex: 0,
  solid: 0,
  boundingSphere: { origin: ORIGIN, radius: 0 },
  polygons: [],
  portals: [],
};

/** A node for each portal, above one that holds every other polygon, as many retail trees have. */
export function drawingTree(mesh: Mesh): BspTree<DrawingNode> {
  const boundingSphere = boundsOf(mesh);
  const polygons = [...mesh.polygons.keys()].filter((key) => !mesh.portals.includes(key));
  const root = mesh.portals.reduce((rest, polyId, portalIndex): DrawingNode => ({
    ...LEAF,
    type: BspNodeType.PORT,
    splittingPlane: planeOf(mesh, polyId),
    posNode: { ...LEAF, leafIndex: portalIndex },
    negNode: rest,
    boundingSphere,
    polygons: [polyId],
    portals: [{ polyId, portalIndex }],
  }), { ...LEAF, type: BspNodeType.BPOL, boundingSphere, polygons } as DrawingNode);
  return { root };
}

export const NO_POLYGONS: PolygonTable = PolygonTable.fromRows(new Map());

/** The catalogue gives it its id. */
export function toGfxObj(mesh: Mesh, didDegrade = 0): GfxObj {
  const surfaces = [...new Set(mesh.polygons.map(({ material }) => material.id))];
  const drawingBSP = drawingTree(mesh);
  return {
    id: 0,
    flags: GfxObjFlags.HasDrawing | (didDegrade ? GfxObjFlags.HasDIDDegrade : 0),
    surfaces,
    vertexArray: { vertexType: 1, vertices: vertexTable(mesh) },
    physicsPolygons: NO_POLYGONS,
    physicsBSP: null,
    sortCenter: drawingBSP.root.boundingSphere.origin,
    polygons: polygonTable(mesh, surfaces),
    drawingBSP,
    didDegrade,
  };
}
