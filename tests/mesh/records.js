// Small records in memory, with just the fields that meshes and models read.
import { DatError, PixelFormat, PolygonTable, VertexTable } from "../../mod.ts";
import { assertClose } from "../support/geometry.js";

/** A RecordSource of `{ [id]: value }`. Unlike real dats it shares its values, so a change leaks. */
export function sourceOf(records) {
  return {
    has: (type, id) => type.owns(id) && id in records,
    get(type, id) {
      if (type.owns(id) && id in records) return { id, ...records[id] };
      throw new DatError("missing", "no such record", { type: type.name, id });
    },
  };
}

export const vector = (x, y, z) => ({ x, y, z });

/** A frame that is turned counter-clockwise about Z. */
export function frame(x, y, z, degrees = 0) {
  const half = degrees * Math.PI / 360;
  return {
    origin: vector(x, y, z),
    orientation: { w: Math.cos(half), x: 0, y: 0, z: Math.sin(half) },
  };
}

/** A unit square that faces up. */
export const SQUARE = [[0, 0], [1, 0], [1, 1], [0, 1]].map(([x, y]) => ({
  origin: vector(x, y, 0),
  normal: vector(0, 0, 1),
  uvs: [{ u: 0.25, v: 0.5 }, { u: 2, v: 3 }],
}));

/** What a GfxObj and a CellStruct share. By default a polygon is a one-sided quad in slot 0. */
export function shape(polygons = [{}], vertices = SQUARE) {
  const rows = polygons.map((polygon) => {
    const { stippling = 0, sidesType = 0, vertexIds = [0, 1, 2, 3] } = polygon;
    const zeros = vertexIds.map(() => 0);
    return {
      stippling,
      sidesType,
      posSurface: 0,
      negSurface: -1,
      vertexIds,
      posUVIndices: stippling & 4 ? [] : zeros,
      negUVIndices: sidesType === 2 && !(stippling & 8) ? zeros : [],
      ...polygon,
    };
  });
  return {
    vertexArray: { vertexType: 1, vertices: VertexTable.fromRows(new Map(vertices.entries())) },
    polygons: PolygonTable.fromRows(new Map(rows.entries())),
  };
}

export function gfxObj(
  surfaces,
  polygons = surfaces.map((_, posSurface) => ({ posSurface })),
  vertices,
) {
  return { surfaces, ...shape(polygons, vertices), sortCenter: vector(0, 0, 0), didDegrade: 0 };
}

export function setup(parts, fields) {
  return {
    parts,
    placementFrames: new Map(),
    defaultScale: [],
    defaultAnimation: 0,
    defaultMotionTable: 0,
    ...fields,
  };
}

export function surface(type, fields) {
  return {
    type,
    origTextureId: type & 6 ? 0x05000001 : 0,
    colorValue: type & 6 ? null : { red: 255, green: 128, blue: 0, alpha: 0 },
    translucency: 0,
    luminosity: 0,
    ...fields,
  };
}

/** Surface, SurfaceTexture and RenderSurface number `n`: a row of palette indices. */
export function paletted(n, defaultPaletteId, indices) {
  return {
    [0x08000000 + n]: surface(2, { origTextureId: 0x05000000 + n }),
    [0x05000000 + n]: { textures: [0x06000000 + n] },
    [0x06000000 + n]: {
      width: indices.length,
      height: 1,
      format: PixelFormat.INDEX16,
      sourceData: new Uint8Array(Uint16Array.from(indices).buffer),
      defaultPaletteId,
    },
  };
}

/** Every colour has this much red, and its own index in green and blue. */
export function palette(red) {
  return { colors: new Uint32Array(2048).map((_, index) => 0xFF000000 | red << 16 | index) };
}

/** Palettes 0x04000001 to 0x04000006 with red 1 to 6, and texture 1 in the first of them. */
export const BASICS = {
  ...Object.fromEntries([1, 2, 3, 4, 5, 6].map((n) => [0x04000000 + n, palette(n)])),
  ...paletted(1, 0x04000001, [7, 8]),
};

/** `[warn, messages]`. */
export function listener() {
  const messages = [];
  return [(problem) => messages.push(problem.message), messages];
}

/** Compares a landblock-local matrix with one of the expected world matrices. */
export function assertPlaced(matrix, expected, landblock, what) {
  assertClose(matrix.slice(0, 12), expected.slice(0, 12), 1e-4, what);
  const [x, y, z] = expected.slice(12);
  assertClose(
    matrix.slice(12, 15),
    [x - 192 * (landblock >> 8), y - 192 * (landblock & 255), z],
    0.002,
    what,
  );
}
