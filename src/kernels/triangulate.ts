import { DatError } from "../base/errors.ts";
import { alignUp, scratchCore } from "./core.ts";

/** The columns of a vertex table that triangulation reads. */
export interface VertexColumns {
  /** The id by which polygons name each vertex. */
  key: Uint16Array;
  /** x, y and z of each vertex. */
  origin: Float32Array;
  /** x, y and z of each normal. */
  normal: Float32Array;
  /** u and v of every vertex's pairs, one vertex after another. */
  uvs: Float32Array;
  /** Where each vertex's pairs start, and where the last one's end. */
  uvsStart: Uint32Array;
}

/** The columns of a polygon table that triangulation reads. */
export interface PolygonColumns {
  /** From 1 to 127, it makes the positive side's slot wrap. */
  stippling: Uint8Array;
  /** 0 for one side, 1 for two alike, 2 for two with a slot each. */
  sidesType: Int32Array;
  /** The positive side's slot. */
  posSurface: Int16Array;
  /** The negative side's slot. */
  negSurface: Int16Array;
  /** The corners of every polygon, one polygon after another. */
  vertexIds: Int16Array;
  /** Where each polygon's corners start, and where the last one's end. */
  vertexIdsStart: Uint32Array;
  /** Which of its vertex's pairs each corner uses on the positive side. */
  posUVIndices: Uint8Array;
  /** Where each polygon's `posUVIndices` start, and where the last one's end. */
  posUVIndicesStart: Uint32Array;
  /** The same for the negative side. */
  negUVIndices: Uint8Array;
  /** Where each polygon's `negUVIndices` start, and where the last one's end. */
  negUVIndicesStart: Uint32Array;
}

/** What {@link triangulate} gives. */
export interface Triangles {
  /** {@link VERTEX_FLOATS} for each vertex: position, normal, UV. */
  vertices: Float32Array;
  /** Three for each triangle, counter-clockwise, in ascending order of slot. */
  indices: Uint32Array;
  /** {@link SLOT_WORDS} for each surface slot: first index, index count, 1 if its texture wraps. */
  slots: Uint32Array;
}

/** The numbers in one vertex: position, normal, u and v. */
export const VERTEX_FLOATS = 8;
/** The numbers that describe one slot in {@link Triangles}. */
export const SLOT_WORDS = 3;

const KEY_COUNT = 65536;
/** The kernel takes numbers four at a time, so it may pass the end of some lists by three. */
const SPARE = 3;

/** Whole-memory views, since making a view costs as much as triangulating ten polygons. */
let heap: {
  u8: Uint8Array;
  u16: Uint16Array;
  u32: Uint32Array;
  i16: Int16Array;
  i32: Int32Array;
  f32: Float32Array;
} | undefined;

/** The kernel's `Job`: the addresses of its buffers, and then its counts. */
const job = new Uint32Array(30);
let jobWords = 0, end = 0;

/** Makes the next buffer of the job, and returns its address. */
function claim(bytes: number): number {
  const at = job[jobWords++] = alignUp(end);
  end = at + bytes;
  return at;
}

function checkLengths(vertices: VertexColumns, polygons: PolygonColumns): void {
  const [vertexCount, polygonCount] = [vertices.key.length, polygons.stippling.length];
  const agree = vertices.origin.length === 3 * vertexCount &&
    vertices.normal.length === 3 * vertexCount &&
    vertices.uvsStart.length === vertexCount + 1 &&
    polygons.sidesType.length === polygonCount &&
    polygons.posSurface.length === polygonCount &&
    polygons.negSurface.length === polygonCount &&
    polygons.vertexIdsStart.length === polygonCount + 1 &&
    polygons.posUVIndicesStart.length === polygonCount + 1 &&
    polygons.negUVIndicesStart.length === polygonCount + 1;
  if (!agree) throw new DatError("invalid", "the arrays of a table differ in their number of rows");
  if (vertexCount > KEY_COUNT) {
    throw new DatError(
      "corrupt",
      `it has ${vertexCount} vertices, but only ${KEY_COUNT} keys exist`,
    );
  }
}

function copied<T extends Float32Array | Uint32Array>(view: T, into: T, name: string): T {
  if (into.length < view.length) {
    const reason = `the ${name} need ${view.length} numbers, but the array has ${into.length}`;
    throw new DatError("invalid", reason);
  }
  into.set(view);
  return into.subarray(0, view.length) as T;
}

/**
 * Fans polygons into triangles. A polygon with fewer than three corners or an unknown vertex is
 * skipped, and so is a side whose slot is not below `slotCount`. `reversesNegative` turns the
 * second side of a two-surface polygon to face backwards, which the client does not do.
 *
 * The result is at the start of the arrays of `into`; two vertices and six indices for each corner
 * are always enough. Without `into` it views WASM memory, valid until the next call to a kernel.
 */
export function triangulate(
  vertices: VertexColumns,
  polygons: PolygonColumns,
  slotCount: number,
  reversesNegative: boolean,
  into?: Triangles,
): Triangles {
  checkLengths(vertices, polygons);
  const core = scratchCore();
  if (into && Object.values(into).some(({ buffer }) => buffer === core.bytes.buffer)) {
    throw new DatError("invalid", "an array to fill is a view of the kernels' own memory");
  }
  const vertexCount = vertices.key.length;
  const uvCount = vertices.uvs.length >> 1;
  const polygonCount = polygons.stippling.length;
  const cornerCount = polygons.vertexIds.length;
  const mostVertices = 2 * Math.min(cornerCount, uvCount + vertexCount);

  const jobAt = core.heapBase;
  jobWords = 0;
  end = jobAt + job.byteLength;
  claim(vertices.key.byteLength);
  claim(4 * (3 * vertexCount + SPARE));
  claim(4 * (3 * vertexCount + SPARE));
  claim(vertices.uvs.byteLength);
  claim(vertices.uvsStart.byteLength);
  claim(polygonCount);
  claim(4 * polygonCount);
  claim(2 * polygonCount);
  claim(2 * polygonCount);
  claim(2 * (cornerCount + SPARE));
  claim(4 * polygonCount + 4);
  claim(polygons.posUVIndices.length + SPARE);
  claim(4 * polygonCount + 4);
  claim(polygons.negUVIndices.length + SPARE);
  claim(4 * polygonCount + 4);
  claim(2 * KEY_COUNT);
  claim(8 * 2 * polygonCount);
  claim(4 * (2 * cornerCount + SPARE));
  claim(8 * (uvCount + vertexCount));
  const slotsAt = claim(4 * SLOT_WORDS * slotCount);
  const indicesAt = claim(4 * 6 * cornerCount);
  const verticesAt = claim(4 * VERTEX_FLOATS * (mostVertices + 1));
  job[jobWords++] = vertexCount;
  job[jobWords++] = uvCount;
  job[jobWords++] = polygonCount;
  job[jobWords++] = cornerCount;
  job[jobWords++] = polygons.posUVIndices.length;
  job[jobWords++] = polygons.negUVIndices.length;
  job[jobWords++] = slotCount;
  job[jobWords++] = Number(reversesNegative);

  core.reserve(end);
  if (heap?.u8 !== core.bytes) {
    const { buffer } = core.bytes;
    heap = {
      u8: core.bytes,
      u16: new Uint16Array(buffer),
      u32: new Uint32Array(buffer),
      i16: new Int16Array(buffer),
      i32: new Int32Array(buffer),
      f32: new Float32Array(buffer),
    };
  }
  const { u8, u16, u32, i16, i32, f32 } = heap;
  u32.set(job, jobAt >> 2);
  u16.set(vertices.key, job[0] >> 1);
  f32.set(vertices.origin, job[1] >> 2);
  f32.set(vertices.normal, job[2] >> 2);
  f32.set(vertices.uvs, job[3] >> 2);
  u32.set(vertices.uvsStart, job[4] >> 2);
  u8.set(polygons.stippling, job[5]);
  i32.set(polygons.sidesType, job[6] >> 2);
  i16.set(polygons.posSurface, job[7] >> 1);
  i16.set(polygons.negSurface, job[8] >> 1);
  i16.set(polygons.vertexIds, job[9] >> 1);
  u32.set(polygons.vertexIdsStart, job[10] >> 2);
  u8.set(polygons.posUVIndices, job[11]);
  u32.set(polygons.posUVIndicesStart, job[12] >> 2);
  u8.set(polygons.negUVIndices, job[13]);
  u32.set(polygons.negUVIndicesStart, job[14] >> 2);

  const written = core.kernels<{ triangulate(job: number): number }>().triangulate(jobAt);
  const slots = u32.subarray(slotsAt >> 2, (slotsAt >> 2) + SLOT_WORDS * slotCount);
  const indexCount = slotCount > 0 ? slots[slots.length - 3] + slots[slots.length - 2] : 0;
  const views = {
    vertices: f32.subarray(verticesAt >> 2, (verticesAt >> 2) + VERTEX_FLOATS * written),
    indices: u32.subarray(indicesAt >> 2, (indicesAt >> 2) + indexCount),
    slots,
  };
  if (!into) return views;
  return {
    vertices: copied(views.vertices, into.vertices, "vertices"),
    indices: copied(views.indices, into.indices, "indices"),
    slots: copied(views.slots, into.slots, "slots"),
  };
}
