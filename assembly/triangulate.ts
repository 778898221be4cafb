// Fans polygons into triangles, grouped by surface slot, with one output vertex for each distinct
// (vertex, UV index, side). Every index in the input is checked, so any bytes are safe.
//
// It goes in short passes, because neither a polygon's number of corners nor whether a corner is
// new can be predicted, and these passes branch on neither.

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
  /** Scratch: for each side that shows, its slot's address and its number of corners. */
  sides: usize;
  /** Scratch: a u32 for each corner of those: its row, UV index and side, and later its vertex. */
  sideCorners: usize;
  /** Scratch: a u32 for each side of each UV pair and of each vertex. */
  emitted: usize;
  /** Out: for each slot, its first index, its index count and whether it wraps. */
  slots: usize;
  indices: usize;
  /** Out, with room for one vertex more than can be kept. */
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
const SIDE_BYTES: usize = 8;
const VERTEX_BYTES: usize = 32;
/** Set on a corner of a back side, and on the count of a side whose triangles are reversed. */
const BACK: u32 = 1 << 31, REVERSED: u32 = 1 << 31;

let sidesEnd: usize = 0, sideCornersEnd: usize = 0;

function word(array: usize, index: u32): u32 {
  return load<u32>(array + (index << 2));
}

/** Whether each vertex's key is its row and each corner has a vertex, as is usual. */
function areKeysRows(job: Job): bool {
  const keys = job.vertexKeys, corners = job.corners;
  const vertexCount = job.vertexCount, cornerCount = job.cornerCount;
  for (let row: u32 = 0; row < vertexCount; row++) {
    if (<u32> load<u16>(keys + (row << 1)) != row) return false;
  }
  let corner: u32 = 0;
  for (const last = i16x8.splat(<i16> (vertexCount - 1)); corner + 8 <= cornerCount; corner += 8) {
    if (v128.any_true(i16x8.sub_sat_u(v128.load(corners + (corner << 1)), last))) return false;
  }
  for (; corner < cornerCount; corner++) {
    if (<u32> load<u16>(corners + (corner << 1)) >= vertexCount) return false;
  }
  return vertexCount > 0;
}

function indexKeys(job: Job): void {
  // Backwards, so that of two vertices with one key the first counts.
  for (let row = job.vertexCount; row-- > 0;) {
    store<u16>(job.rowOfKey + (<u32> load<u16>(job.vertexKeys + (row << 1)) << 1), row);
  }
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

// A class, because the formatter keeps `@inline` only on methods.
class Side {
  /** Where its slot is described, or 0 if there is no such slot. */
  @inline
  static slotAt(job: Job, slots: usize, polygon: u32): usize {
    const slot = <u32> <i32> load<i16>(slots + (polygon << 1));
    return slot < job.slotCount ? job.slots + slot * SLOT_BYTES : 0;
  }

  /** The address of its UV indices, or 0 if it does not have one for each corner. */
  @inline
  static uvListAt(list: usize, starts: usize, total: u32, polygon: u32, corners: u32): usize {
    const from = word(starts, polygon), to = word(starts, polygon + 1);
    return from <= to && to <= total && to - from == corners ? list + from : 0;
  }

  @inline
  static add(slot: usize, rows: usize, count: u32, uvList: usize, back: u32, reversed: u32): void {
    store<u32>(slot, load<u32>(slot, 4) + 3 * (count - 2), 4);
    const side = sidesEnd, out = sideCornersEnd;
    store<usize>(side, slot);
    store<u32>(side, count | reversed, 4);
    for (let corner: u32 = 0; corner < count; corner += 4) {
      const uvIndices = uvList ? v128.load32_zero(uvList + corner) : i32x4.splat(0);
      const low = v128.load64_zero(rows + (corner << 1)),
        high = i16x8.extend_low_i8x16_u(uvIndices);
      const four = v128.shuffle<u16>(low, high, 0, 8, 1, 9, 2, 10, 3, 11);
      v128.store(out + (corner << 2), back ? v128.or(four, i32x4.splat(BACK)) : four);
    }
    sidesEnd = side + SIDE_BYTES;
    sideCornersEnd = out + (count << 2);
  }

  /** Writes the triangle that ends at `corner`. `hubAt` is 0, or 8 to reverse it. */
  @inline
  static triangle(indices: usize, vertices: usize, corner: u32, hubAt: usize): void {
    const out = indices + 12 * (corner - 2);
    store<u32>(out + hubAt, load<u32>(vertices));
    store<u32>(out, word(vertices, corner - 1), 4);
    store<u32>(out + (hubAt ^ 8), word(vertices, corner));
  }
}

/** Lists the sides that show and their corners, and counts each slot's indices. */
function listSides(job: Job): void {
  const isResolved = areKeysRows(job);
  if (!isResolved) indexKeys(job);
  sidesEnd = job.sides;
  sideCornersEnd = job.sideCorners;
  for (let polygon: u32 = 0, taken: u32 = 0; polygon < job.polygonCount; polygon++) {
    const front = Side.slotAt(job, job.posSlots, polygon);
    // Inside a condition, the compiler would load this byte without its sign.
    const stippling: i32 = load<i8>(job.stippling + polygon);
    if (front) store<u32>(front, load<u32>(front, 8) | u32(stippling > 0), 8);

    const from = word(job.cornerStarts, polygon), to = word(job.cornerStarts, polygon + 1);
    // Polygons that shared corners could need more room than the caller has made.
    if (from < taken || from > to || to > job.cornerCount) continue;
    taken = to;
    const count = to - from, rows = job.corners + (from << 1);
    if (count < 3 || !(isResolved || resolveCorners(job, from, to))) continue;

    const sidesType = word(job.sidesTypes, polygon);
    if (front) {
      const uvs = Side.uvListAt(job.posUVs, job.posUVStarts, job.posUVCount, polygon, count);
      Side.add(front, rows, count, uvs, 0, 0);
      if (sidesType == TWO_SIDED) Side.add(front, rows, count, uvs, BACK, REVERSED);
    }
    const back = sidesType == TWO_SURFACES ? Side.slotAt(job, job.negSlots, polygon) : 0;
    if (back) {
      const uvs = Side.uvListAt(job.negUVs, job.negUVStarts, job.negUVCount, polygon, count);
      Side.add(back, rows, count, uvs, BACK, job.reversesNegative ? REVERSED : 0);
    }
  }
}

/** Gives each corner its vertex, and notes there its row and its choice of UV pair and side. */
function numberVertices(job: Job): u32 {
  const uvStarts = job.uvStarts, uvCount = job.uvCount, memos = job.emitted;
  const vertices = job.vertices;
  let count: u32 = 0;
  for (let at = job.sideCorners, end = sideCornersEnd; at < end; at += 4) {
    const row = <u32> load<u16>(at), uvIndex = <u32> load<u8>(at, 2);
    const pair = word(uvStarts, row) + uvIndex;
    const hasUV = uvIndex < 128 && pair < word(uvStarts, row + 1) && pair < uvCount;
    const choice = (hasUV ? pair : uvCount + row) << 1 | load<u32>(at) >> 31;
    // Noted as if it were new. If it is not, the next corner writes over it.
    const next = vertices + count * VERTEX_BYTES;
    store<u32>(next, row);
    store<u32>(next, choice, 4);
    const known = word(memos, choice);
    count += u32(known == 0);
    const ordinal = select<u32>(known, count, known);
    store<u32>(memos + (choice << 2), ordinal);
    store<u32>(at, ordinal - 1);
  }
  return count;
}

function fillVertices(job: Job, count: u32): void {
  const origins = job.origins, normals = job.normals, uvs = job.uvs, uvCount = job.uvCount;
  for (let at = job.vertices, end = at + count * VERTEX_BYTES; at < end; at += VERTEX_BYTES) {
    const row = load<u32>(at), choice = load<u32>(at, 4), pair = choice >> 1, flip = choice << 31;
    // Each store covers the fourth lane of the one before.
    v128.store(at, v128.load(origins + row * 12));
    v128.store(at, v128.xor(v128.load(normals + row * 12), i32x4.splat(flip)), 12);
    store<u64>(at, pair < uvCount ? load<u64>(uvs + (pair << 3)) : 0, 24);
  }
}

/** Gives each slot its first index, and starts its count again. */
function placeSlots(job: Job): void {
  let total: u32 = 0;
  for (let slot = job.slots; slot < job.slots + job.slotCount * SLOT_BYTES; slot += SLOT_BYTES) {
    store<u32>(slot, total);
    total += load<u32>(slot, 4);
    store<u32>(slot, 0, 4);
  }
}

function writeFans(job: Job): void {
  const indices = job.indices;
  let vertices = job.sideCorners;
  for (let side = job.sides, end = sidesEnd; side < end; side += SIDE_BYTES) {
    const slot = load<usize>(side), used = load<u32>(slot, 4);
    const count = load<u32>(side, 4) & ~REVERSED, hubAt = load<u32>(side, 4) >> 31 << 3;
    const out = indices + ((load<u32>(slot) + used) << 2);
    store<u32>(slot, used + 3 * (count - 2), 4);
    // Three corners write their one triangle twice, so that three and four take one path.
    Side.triangle(out, vertices, 2, hubAt);
    Side.triangle(out, vertices, count - 1, hubAt);
    for (let corner: u32 = 3; corner < count - 1; corner++) {
      Side.triangle(out, vertices, corner, hubAt);
    }
    vertices += count << 2;
  }
}

/** Returns the number of vertices written. */
export function triangulate(jobAt: usize): u32 {
  const job = changetype<Job>(jobAt);
  memory.fill(job.slots, 0, job.slotCount * SLOT_BYTES);
  memory.fill(job.emitted, 0, (job.uvCount + job.vertexCount) << 3);
  listSides(job);
  const vertexCount = numberVertices(job);
  fillVertices(job, vertexCount);
  placeSlots(job);
  writeFans(job);
  return vertexCount;
}
