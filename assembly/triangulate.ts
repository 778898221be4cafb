// Fans polygons into triangles, grouped by surface slot, with one output vertex for each distinct
// (vertex, UV index, side). Every index in the input is checked, so any bytes are safe.

/** The caller fills this in, in this order. See src/kernels/triangulate.ts. */
@unmanaged
export class Job {
  vertexKeys: usize;
  origins: usize;
  normals: usize;
  uvs: usize;
  uvStarts: usize;
  stippling: usize;
  sidesTypes: usize;
  posSlots: usize;
  negSlots: usize;
  corners: usize;
  cornerStarts: usize;
  posUVs: usize;
  posUVStarts: usize;
  negUVs: usize;
  negUVStarts: usize;
  /** Scratch: a u16 for each of the 65,536 keys. Need not be cleared. */
  rowOfKey: usize;
  /** Scratch: a byte for each polygon. */
  usable: usize;
  /** Scratch: a u32 for each side of each UV pair and of each vertex. */
  emitted: usize;
  /** Out: for each slot, its first index, its index count and whether it wraps. */
  slots: usize;
  indices: usize;
  vertices: usize;
  vertexCount: u32;
  uvCount: u32;
  polygonCount: u32;
  cornerCount: u32;
  posUVCount: u32;
  negUVCount: u32;
  slotCount: u32;
  reversesNegative: u32;
}

const TWO_SIDED = 1;
const TWO_SURFACES = 2;
const SLOT_BYTES: usize = 12;
const VERTEX_BYTES: usize = 32;

let emittedCount: u32 = 0;

function word(array: usize, index: u32): u32 {
  return load<u32>(array + (index << 2));
}

/** Where a side's slot is described, or 0 if there is no such slot. */
function slotAt(job: Job, slots: usize, polygon: u32): usize {
  const slot = <u32> <i32> load<i16>(slots + (polygon << 1));
  return slot < job.slotCount ? job.slots + slot * SLOT_BYTES : 0;
}

/** Replaces each corner's key with its vertex's row. False if one has none. */
function resolveCorners(job: Job, from: u32, to: u32): bool {
  const corners = job.corners, keys = job.vertexKeys, rowOfKey = job.rowOfKey;
  const vertexCount = job.vertexCount;
  for (let corner = from; corner < to; corner++) {
    const key = <u32> load<u16>(corners + (corner << 1));
    const row = <u32> load<u16>(rowOfKey + (key << 1));
    if (row >= vertexCount || <u32> load<u16>(keys + (row << 1)) != key) return false;
    store<u16>(corners + (corner << 1), row);
  }
  return true;
}

function addIndices(slot: usize, count: u32): void {
  if (slot) store<u32>(slot, load<u32>(slot, 4) + count, 4);
}

function countIndices(job: Job): void {
  let taken: u32 = 0;
  for (let polygon: u32 = 0; polygon < job.polygonCount; polygon++) {
    const front = slotAt(job, job.posSlots, polygon);
    // Inside a condition, the compiler would load this byte without its sign.
    const stippling: i32 = load<i8>(job.stippling + polygon);
    if (front && stippling > 0) store<u32>(front, 1, 8);

    const from = word(job.cornerStarts, polygon), to = word(job.cornerStarts, polygon + 1);
    // Polygons that shared corners could need more room than the caller has made.
    const inOrder = from >= taken && from <= to && to <= job.cornerCount;
    if (inOrder) taken = to;
    const usable = inOrder && to - from >= 3 && resolveCorners(job, from, to);
    store<u8>(job.usable + polygon, usable);
    if (!usable) continue;

    const count = 3 * (to - from - 2);
    const sides = word(job.sidesTypes, polygon);
    addIndices(front, sides == TWO_SIDED ? 2 * count : count);
    if (sides == TWO_SURFACES) addIndices(slotAt(job, job.negSlots, polygon), count);
  }
}

function emitVertex(job: Job, row: u32, uvIndex: i32, isBack: u32): u32 {
  let first = word(job.uvStarts, row), end = word(job.uvStarts, row + 1);
  if (first > end || end > job.uvCount) first = end = 0;
  const hasUV = <u32> uvIndex < end - first;
  const pair = first + <u32> uvIndex;
  const memo = job.emitted + ((hasUV ? pair : job.uvCount + row) << 3) + (isBack << 2);
  const known = load<u32>(memo);
  if (known) return known - 1;

  const out = job.vertices + emittedCount * VERTEX_BYTES;
  const origin = job.origins + row * 12, normal = job.normals + row * 12;
  const flip = isBack << 31;
  store<u64>(out, load<u64>(origin));
  store<u32>(out, load<u32>(origin, 8), 8);
  store<u64>(out, load<u64>(normal) ^ (<u64> flip << 32 | <u64> flip), 12);
  store<u32>(out, load<u32>(normal, 8) ^ flip, 20);
  store<u64>(out, hasUV ? load<u64>(job.uvs + (pair << 3)) : 0, 24);
  store<u32>(memo, ++emittedCount);
  return emittedCount - 1;
}

/** The address of a polygon's UV indices, or 0 if it does not have one for each corner. */
function uvListAt(list: usize, starts: usize, total: u32, polygon: u32, corners: u32): usize {
  const from = word(starts, polygon), to = word(starts, polygon + 1);
  return from <= to && to <= total && to - from == corners ? list + from : 0;
}

function emitSide(
  job: Job,
  slot: usize,
  rows: usize,
  count: u32,
  uvList: usize,
  isBack: u32,
  reversed: bool,
): void {
  if (!slot) return;
  const used = load<u32>(slot, 4);
  let out = job.indices + ((load<u32>(slot) + used) << 2);
  store<u32>(slot, used + 3 * (count - 2), 4);
  let hub: u32 = 0, previous: u32 = 0;
  for (let corner: u32 = 0; corner < count; corner++) {
    const uvIndex = uvList ? <i32> load<i8>(uvList + corner) : 0;
    const vertex = emitVertex(job, load<u16>(rows + (corner << 1)), uvIndex, isBack);
    if (corner == 0) hub = vertex;
    else if (corner > 1) {
      store<u32>(out, reversed ? vertex : hub);
      store<u32>(out, previous, 4);
      store<u32>(out, reversed ? hub : vertex, 8);
      out += 12;
    }
    previous = vertex;
  }
}

/** Returns the number of vertices written. */
export function triangulate(jobAt: usize): u32 {
  const job = changetype<Job>(jobAt);
  // Backwards, so that of two vertices with one key the first counts.
  for (let row = job.vertexCount; row-- > 0;) {
    store<u16>(job.rowOfKey + (<u32> load<u16>(job.vertexKeys + (row << 1)) << 1), row);
  }
  memory.fill(job.slots, 0, job.slotCount * SLOT_BYTES);
  memory.fill(job.emitted, 0, (job.uvCount + job.vertexCount) << 3);
  countIndices(job);

  let total: u32 = 0;
  for (let slot = job.slots; slot < job.slots + job.slotCount * SLOT_BYTES; slot += SLOT_BYTES) {
    store<u32>(slot, total);
    total += load<u32>(slot, 4);
    store<u32>(slot, 0, 4);
  }

  emittedCount = 0;
  for (let polygon: u32 = 0; polygon < job.polygonCount; polygon++) {
    if (!load<u8>(job.usable + polygon)) continue;
    const from = word(job.cornerStarts, polygon);
    const count = word(job.cornerStarts, polygon + 1) - from;
    const rows = job.corners + (from << 1);
    const front = slotAt(job, job.posSlots, polygon);
    const uvs = uvListAt(job.posUVs, job.posUVStarts, job.posUVCount, polygon, count);
    emitSide(job, front, rows, count, uvs, 0, false);

    const sides = word(job.sidesTypes, polygon);
    if (sides == TWO_SIDED) emitSide(job, front, rows, count, uvs, 1, true);
    else if (sides == TWO_SURFACES) {
      const back = slotAt(job, job.negSlots, polygon);
      const backUVs = uvListAt(job.negUVs, job.negUVStarts, job.negUVCount, polygon, count);
      emitSide(job, back, rows, count, backUVs, 1, job.reversesNegative != 0);
    }
  }
  return emittedCount;
}
