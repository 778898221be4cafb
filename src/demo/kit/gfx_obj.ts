import { BspNodeType } from "../../records/bsp.ts";
import { type GfxObj, GfxObjFlags } from "../../records/gfx_obj.ts";
import { PolygonTable, SidesType, Stippling, type VertexTable } from "../../records/polygons.ts";
import type { Sphere } from "../../space/frame.ts";
import type { Mesh } from "./mesh.ts";

/** A sphere around a mesh, centred on its z axis. */
export function boundsOf({ vertices }: Mesh): Sphere {
  let bottom = Infinity, top = -Infinity, reach = 0;
  for (const { at: [x, y, z] } of vertices) {
    bottom = Math.min(bottom, z), top = Math.max(top, z), reach = Math.max(reach, x * x + y * y);
  }
  const radius = Math.sqrt(reach + (top - bottom) ** 2 / 4);
  return { origin: { x: 0, y: 0, z: (bottom + top) / 2 }, radius };
}

const countTo = (count: number): Uint32Array => new Uint32Array(count).map((_, index) => index);

function vertexTable({ vertices }: Mesh): VertexTable {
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

function polygonTable({ polygons }: Mesh, surfaces: number[]): PolygonTable {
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

/** Its drawing tree is one childless node that holds every polygon, as many retail ones are. */
export function toGfxObj(mesh: Mesh, id: number, didDegrade: number): GfxObj {
  const boundingSphere = boundsOf(mesh);
  const surfaces = [...new Set(mesh.polygons.map(({ material }) => material.id))];
  return {
    id,
    flags: GfxObjFlags.HasDrawing | (didDegrade ? GfxObjFlags.HasDIDDegrade : 0),
    surfaces,
    vertexArray: { vertexType: 1, vertices: vertexTable(mesh) },
    physicsPolygons: PolygonTable.fromRows(new Map()),
    physicsBSP: null,
    sortCenter: boundingSphere.origin,
    polygons: polygonTable(mesh, surfaces),
    drawingBSP: {
      root: {
        type: BspNodeType.BPOL,
        splittingPlane: { normal: { x: 0, y: 0, z: 1 }, d: 0 },
        posNode: null,
        negNode: null,
        leafIndex: 0,
        boundingSphere,
        polygons: [...mesh.polygons.keys()],
        portals: [],
      },
    },
    didDegrade,
  };
}
