import { type Columns, columns, type TableConverter } from "../binary/columns.ts";
import { when, where } from "../binary/conditions.ts";
import type { Layout } from "../binary/layout.ts";
import { array } from "../binary/lists.ts";
import { f32, i16, i32, oneOf, u16, u32, u8 } from "../binary/numbers.ts";
import { countOf, struct } from "../binary/struct.ts";
import type { Vec3 } from "../space/frame.ts";
import { vec3 } from "./common.ts";

/** One vertex, as a row of a {@link VertexTable}. */
export interface Vertex {
  /** Where it lies. */
  origin: Vec3;
  /** Its normal, which may be zero. */
  normal: Vec3;
  /** Texture coordinates, of which each corner picks one. (0, 0) is an image's top left. */
  uvs: { u: number; v: number }[];
}

/** Vertices, with one typed array for each field of {@link Vertex}. */
export interface VertexTable {
  /** The id by which polygons name each vertex. */
  key: Uint16Array;
  /** x, y and z of each vertex. */
  origin: Float32Array;
  /** x, y and z of each normal. */
  normal: Float32Array;
  /** u and v of every vertex's pairs, one vertex after another. */
  uvs: Float32Array;
  /** Vertex i has the pairs from `uvsStart[i]` up to `uvsStart[i + 1]`. */
  uvsStart: Uint32Array;
}

/** The vertices of a GfxObj or of a cell's shape. */
export interface VertexArray {
  /** Always 1. */
  vertexType: number;
  /** The vertices. */
  vertices: VertexTable;
}

/** The bits of {@link Polygon.stippling}. Despite the names, none of them hides or adds a side. */
export const Stippling = {
  /** The texture repeats on the positive side. */
  Positive: 0x1,
  /** The texture repeats on the negative side. */
  Negative: 0x2,
  /** There are no `posUVIndices`. */
  NoPos: 0x4,
  /** There are no `negUVIndices`. */
  NoNeg: 0x8,
} as const;

/** The values of {@link Polygon.sidesType}. */
export const SidesType = {
  /** Only the positive side shows. */
  OneSided: 0,
  /** Both sides show the positive surface. */
  TwoSided: 1,
  /** Each side has its own surface and UVs. */
  TwoSurfaces: 2,
} as const;

/** One convex polygon, as a row of a {@link PolygonTable}. */
export interface Polygon {
  /** {@link Stippling} bits. */
  stippling: number;
  /** A {@link SidesType}. */
  sidesType: number;
  /** An index into the owner's surfaces; -1 is none. */
  posSurface: number;
  /** The same for the negative side. */
  negSurface: number;
  /** The corners, counter-clockwise from the positive side. */
  vertexIds: number[];
  /** Which of its vertex's UVs each corner uses. If empty, the first. */
  posUVIndices: number[];
  /** The same for the negative side. */
  negUVIndices: number[];
}

/** Polygons, with one typed array for each field of {@link Polygon}. */
export interface PolygonTable {
  /** The id by which BSP trees and portals name each polygon. */
  key: Uint16Array;
  /** {@link Stippling} bits. */
  stippling: Uint8Array;
  /** Each a {@link SidesType}. */
  sidesType: Int32Array;
  /** The positive side's surface slot. */
  posSurface: Int16Array;
  /** The negative side's surface slot. */
  negSurface: Int16Array;
  /** The corners of every polygon, one polygon after another. */
  vertexIds: Int16Array;
  /** Polygon i has the corners from `vertexIdsStart[i]` up to `vertexIdsStart[i + 1]`. */
  vertexIdsStart: Uint32Array;
  /** The positive UV indices of the polygons that have them. */
  posUVIndices: Uint8Array;
  /** Where each polygon's `posUVIndices` start, and where the last one's end. */
  posUVIndicesStart: Uint32Array;
  /** The negative UV indices of the polygons that have them. */
  negUVIndices: Uint8Array;
  /** Where each polygon's `negUVIndices` start, and where the last one's end. */
  negUVIndicesStart: Uint32Array;
}

const vertexColumns = columns<VertexTable, Vertex>(struct<Vertex>({
  _numUVs: countOf(u16, "uvs"),
  origin: vec3,
  normal: vec3,
  uvs: array(struct<Vertex["uvs"][0]>({ u: f32, v: f32 }), "_numUVs"),
}));

const hasPosUVs = where("stippling", (stippling) => !(stippling & Stippling.NoPos));
const hasNegUVs = where(
  ["stippling", "sidesType"],
  (stippling, sidesType) => !(stippling & Stippling.NoNeg) && sidesType === SidesType.TwoSurfaces,
);

export const polygonColumns: Columns<PolygonTable, Polygon> = columns(struct<Polygon>({
  _numCorners: countOf(u8, "vertexIds"),
  stippling: u8,
  sidesType: i32,
  posSurface: i16,
  negSurface: i16,
  vertexIds: array(i16, "_numCorners"),
  posUVIndices: when(hasPosUVs, array(u8, "_numCorners")),
  negUVIndices: when(hasNegUVs, array(u8, "_numCorners")),
}));

export const vertexArray: Layout<VertexArray> = struct<VertexArray>({
  vertexType: oneOf(i32, 1),
  vertices: vertexColumns.layout(u32),
});

/** Turns a table of vertices into objects and back. */
export const VertexTable: TableConverter<VertexTable, Vertex> = vertexColumns;

/** Turns a table of polygons into objects and back. */
export const PolygonTable: TableConverter<PolygonTable, Polygon> = polygonColumns;
