// Fan triangulation in plain TypeScript: the kernel's oracle, and its baseline in the benchmark.
// Like the kernel, it returns views of memory that the next call reuses.
import type { PolygonColumns, Triangles, VertexColumns } from "../../src/kernels/triangulate.ts";

const rowByKey = new Int32Array(65536).fill(-1);
let vertexData = new Float32Array(0), indexData = new Uint32Array(0);
let slotData = new Uint32Array(0), cursors = new Uint32Array(0);
let isWhole = new Uint8Array(0);
/** The GPU vertex of each (UV pair or vertex without one, normal sign), or -1. */
let known = new Int32Array(0);
let written = 0;

function makeRoom(choices: number, polygons: number, corners: number, slots: number): void {
  if (known.length < choices) known = new Int32Array(2 * choices);
  if (vertexData.length < 8 * choices) vertexData = new Float32Array(16 * choices);
  if (indexData.length < 6 * corners) indexData = new Uint32Array(12 * corners);
  if (isWhole.length < polygons) isWhole = new Uint8Array(2 * polygons);
  if (cursors.length < slots) {
    cursors = new Uint32Array(2 * slots);
    slotData = new Uint32Array(6 * slots);
  }
  known.fill(-1, 0, choices);
  slotData.fill(0, 0, 3 * slots);
  written = 0;
}

function checkStarts(starts: Uint32Array, total: number): void {
  let previous = 0;
  for (let index = 0; index < starts.length; index++) {
    if (starts[index] < previous) throw new RangeError("The starts go backwards");
    previous = starts[index];
  }
  if (previous > total) throw new RangeError("The starts go past the end");
}

function addSide(
  { origin, normal, uvs, uvsStart }: VertexColumns,
  { vertexIds, vertexIdsStart }: PolygonColumns,
  polygon: number,
  slot: number,
  uvIndices: Uint8Array,
  uvIndicesStart: Uint32Array,
  sign: number,
  reversed: boolean,
): void {
  const first = vertexIdsStart[polygon], corners = vertexIdsStart[polygon + 1] - first;
  const list = uvIndicesStart[polygon], hasList = uvIndicesStart[polygon + 1] - list === corners;
  const memo = known, out = vertexData, indices = indexData, pairs = uvs.length >> 1;
  let cursor = cursors[slot], count = written, apex = 0, last = 0;
  for (let corner = 0; corner < corners; corner++) {
    const row = rowByKey[vertexIds[first + corner] & 0xFFFF];
    const uvIndex = hasList ? uvIndices[list + corner] : 0, pair = uvsStart[row] + uvIndex;
    const hasUV = uvIndex < 128 && pair < uvsStart[row + 1];
    const choice = 2 * (hasUV ? pair : pairs + row) + (sign < 0 ? 1 : 0);
    let vertex = memo[choice];
    if (vertex < 0) {
      vertex = memo[choice] = count++;
      const to = 8 * vertex, from = 3 * row;
      out[to] = origin[from];
      out[to + 1] = origin[from + 1];
      out[to + 2] = origin[from + 2];
      out[to + 3] = sign * normal[from];
      out[to + 4] = sign * normal[from + 1];
      out[to + 5] = sign * normal[from + 2];
      out[to + 6] = hasUV ? uvs[2 * pair] : 0;
      out[to + 7] = hasUV ? uvs[2 * pair + 1] : 0;
    }
    if (corner === 0) apex = vertex;
    if (corner >= 2) {
      indices[cursor++] = reversed ? vertex : apex;
      indices[cursor++] = last;
      indices[cursor++] = reversed ? apex : vertex;
    }
    last = vertex;
  }
  cursors[slot] = cursor;
  written = count;
}

function measureSlots(polygons: PolygonColumns, slotCount: number): void {
  const { stippling, sidesType, posSurface, negSurface, vertexIds, vertexIdsStart } = polygons;
  for (let polygon = 0; polygon < stippling.length; polygon++) {
    const from = vertexIdsStart[polygon], to = vertexIdsStart[polygon + 1];
    let whole = to - from >= 3;
    for (let at = from; at < to; at++) if (rowByKey[vertexIds[at] & 0xFFFF] < 0) whole = false;
    isWhole[polygon] = whole ? 1 : 0;
    const size = whole ? 3 * (to - from - 2) : 0;
    const pos = posSurface[polygon], neg = negSurface[polygon], sides = sidesType[polygon];
    if (pos >= 0 && pos < slotCount) {
      slotData[3 * pos + 1] += sides === 1 ? 2 * size : size;
      if (stippling[polygon] > 0 && stippling[polygon] < 128) slotData[3 * pos + 2] = 1;
    }
    if (sides === 2 && neg >= 0 && neg < slotCount) slotData[3 * neg + 1] += size;
  }
}

export function triangulateTwin(
  vertices: VertexColumns,
  polygons: PolygonColumns,
  slotCount: number,
  reversesNegative: boolean,
): Triangles {
  const { key } = vertices, { sidesType, posSurface, negSurface } = polygons;
  const { posUVIndices, posUVIndicesStart, negUVIndices, negUVIndicesStart } = polygons;
  const pairs = vertices.uvs.length >> 1;
  checkStarts(vertices.uvsStart, pairs);
  checkStarts(polygons.vertexIdsStart, polygons.vertexIds.length);
  checkStarts(posUVIndicesStart, posUVIndices.length);
  checkStarts(negUVIndicesStart, negUVIndices.length);
  makeRoom(2 * (pairs + key.length), sidesType.length, polygons.vertexIds.length, slotCount);
  for (let row = key.length - 1; row >= 0; row--) rowByKey[key[row]] = row;

  measureSlots(polygons, slotCount);
  let total = 0;
  for (let slot = 0; slot < slotCount; slot++) {
    slotData[3 * slot] = cursors[slot] = total;
    total += slotData[3 * slot + 1];
  }
  for (let at = 0; at < sidesType.length; at++) {
    if (!isWhole[at]) continue;
    const pos = posSurface[at], neg = negSurface[at], sides = sidesType[at];
    if (pos >= 0 && pos < slotCount) {
      addSide(vertices, polygons, at, pos, posUVIndices, posUVIndicesStart, 1, false);
      if (sides === 1) {
        addSide(vertices, polygons, at, pos, posUVIndices, posUVIndicesStart, -1, true);
      }
    }
    if (sides === 2 && neg >= 0 && neg < slotCount) {
      addSide(vertices, polygons, at, neg, negUVIndices, negUVIndicesStart, -1, reversesNegative);
    }
  }
  for (let row = 0; row < key.length; row++) rowByKey[key[row]] = -1;
  return {
    vertices: vertexData.subarray(0, 8 * written),
    indices: indexData.subarray(0, total),
    slots: slotData.subarray(0, 3 * slotCount),
  };
}
