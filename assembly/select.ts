// Culls rows and arranges the survivors into instanced draws. The layouts are described in
// src/kernels/select.ts.

import { FIRST_ROW_OF_ENTITY, ROW_BYTES } from "./classify";

const SORTED: u32 = 1 << 31;
const PICK_BYTES: usize = 8;
const SORTED_PICK_BYTES: usize = 16;
const DRAW_BYTES: usize = 12;
const TILES: f32 = 64;

let view: usize = 0;
let counts: usize = 0, groupCount: u32 = 0;
let picks: usize = 0, picksEnd: usize = 0, picksLimit: usize = 0;
let sorted: usize = 0, sortedEnd: usize = 0, sortedLimit: usize = 0;

/** `sortedAt` has room for twice `sortedCapacity` picks and 1 KiB more, to sort in. */
export function beginSelection(
  viewAt: usize,
  countsAt: usize,
  groups: u32,
  picksAt: usize,
  capacity: u32,
  sortedAt: usize,
  sortedCapacity: u32,
): void {
  view = viewAt;
  counts = countsAt;
  groupCount = groups;
  picks = picksEnd = picksAt;
  picksLimit = picksAt + capacity * PICK_BYTES;
  sorted = sortedEnd = sortedAt;
  sortedLimit = sortedAt + sortedCapacity * SORTED_PICK_BYTES;
  memory.fill(counts, 0, groups << 2);
}

/** How far a sphere reaches from each side of the view, in tiles, as four bytes. */
function reachOf(margins: v128, radius: f32): u32 {
  // A point's distance from one side, over that from both, is its place on the screen.
  const opposite = v128.shuffle<f32>(margins, margins, 1, 0, 3, 2);
  const widths = f32x4.sub(f32x4.add(margins, opposite), f32x4.splat(2 * radius));
  const last = f32x4.splat(TILES - 1);
  const tiles = f32x4.pmin(last, f32x4.div(f32x4.mul(margins, f32x4.splat(TILES)), widths));
  const words = i32x4.trunc_sat_f32x4_s(
    v128.bitselect(tiles, last, f32x4.gt(widths, f32x4.splat(0))),
  );
  const halves = i16x8.narrow_i32x4_u(words, words);
  return i32x4.extract_lane(i8x16.narrow_i16x8_u(halves, halves), 0);
}

/** Picks each batch of the rows that are in view at their level. Returns the entities drawn. */
export function selectRows(rows: usize, count: u32): u32 {
  const planeX = v128.load(view), planeY = v128.load(view, 16);
  const planeZ = v128.load(view, 32), planeD = v128.load(view, 48);
  const eye = v128.load(view, 64), levelScale = load<f32>(view, 76);
  const tally = counts, groups = groupCount, limit = picksLimit;
  let out = picksEnd, drawn: u32 = 0, isUncounted: u32 = 0;

  for (let row = rows, end = rows + count * ROW_BYTES; row < end; row += ROW_BYTES) {
    const batches = load<u32>(row, 44);
    isUncounted |= batches >> 31;
    const margins = f32x4.add(
      f32x4.add(
        f32x4.mul(planeX, v128.load32_splat(row)),
        f32x4.mul(planeY, v128.load32_splat(row, 4)),
      ),
      f32x4.add(
        f32x4.mul(planeZ, v128.load32_splat(row, 8)),
        f32x4.add(planeD, v128.load32_splat(row, 12)),
      ),
    );
    if (!i32x4.all_true(f32x4.ge(margins, f32x4.splat(0)))) continue;

    const offset = f32x4.sub(v128.load(row, 16), eye), squares = f32x4.mul(offset, offset);
    const distance = f32x4.extract_lane(squares, 0) + f32x4.extract_lane(squares, 1) +
      f32x4.extract_lane(squares, 2);
    const level = distance * levelScale;
    if (!(level >= load<f32>(row, 28) && level < load<f32>(row, 32))) continue;

    drawn += isUncounted;
    isUncounted = 0;
    const instance = load<u32>(row, 36);
    let at = load<usize>(row, 40);
    for (const last = at + ((batches & ~FIRST_ROW_OF_ENTITY) << 2); at < last; at += 4) {
      const group = load<u32>(at);
      if (group < groups && out < limit) {
        store<u32>(out, instance);
        store<u32>(out, group, 4);
        out += PICK_BYTES;
        store<u32>(tally + (group << 2), load<u32>(tally + (group << 2)) + 1);
      } else if (group - SORTED < groups && sortedEnd < sortedLimit) {
        store<u32>(sortedEnd, instance);
        store<u32>(sortedEnd, group - SORTED, 4);
        // The bits of a float that is not negative sort as it does, and inverted put far first.
        store<u32>(sortedEnd, ~reinterpret<u32>(distance), 8);
        store<u32>(sortedEnd, reachOf(margins, load<f32>(row, 12)), 12);
        sortedEnd += SORTED_PICK_BYTES;
      }
    }
  }
  picksEnd = out;
  return drawn;
}

/** A stable radix sort, so that a mesh's own batches stay in the order of their slots. */
function sortFarToNear(): void {
  const size = sortedEnd - sorted, starts = sortedLimit + (sortedLimit - sorted);
  let from = sorted, to = sortedLimit;
  for (let byte: usize = 8; byte < 12 && size > SORTED_PICK_BYTES; byte++) {
    memory.fill(starts, 0, 1024);
    for (let at = from; at < from + size; at += SORTED_PICK_BYTES) {
      const bin = starts + (<usize> load<u8>(at + byte) << 2);
      store<usize>(bin, load<usize>(bin) + SORTED_PICK_BYTES);
    }
    for (let bin = starts, next = to; bin < starts + 1024; bin += 4) {
      const bytes = load<usize>(bin);
      store<usize>(bin, next);
      next += bytes;
    }
    for (let at = from; at < from + size; at += SORTED_PICK_BYTES) {
      const bin = starts + (<usize> load<u8>(at + byte) << 2), place = load<usize>(bin);
      v128.store(place, v128.load(at));
      store<usize>(bin, place + SORTED_PICK_BYTES);
    }
    const filled = to;
    to = from;
    from = filled;
  }
}

let drawsEnd: usize = 0, placed: u32 = 0, placedBeforeSorted: u32 = 0;

export function firstSortedPick(): u32 {
  return placedBeforeSorted;
}

export function sortedPickCount(): u32 {
  return <u32> ((sortedEnd - sorted) / SORTED_PICK_BYTES);
}

function addDraw(group: u32, count: u32): void {
  store<u32>(drawsEnd, group);
  store<u32>(drawsEnd, placed, 4);
  store<u32>(drawsEnd, count, 8);
  drawsEnd += DRAW_BYTES;
  placed += count;
}

/** Adds a draw for each group that has picks, and turns its count into the place of the first. */
function addGroupDraws(order: usize, from: u32, to: u32): void {
  for (let index = from; index < to; index++) {
    const group = load<u32>(order + (index << 2)), count = load<u32>(counts + (group << 2));
    store<u32>(counts + (group << 2), placed);
    if (count > 0) addDraw(group, count);
  }
}

function addSortedDraws(selection: usize): void {
  for (let at = sorted; at < sortedEnd; at += SORTED_PICK_BYTES) {
    const group = load<u32>(at, 4);
    store<u64>(selection + placed * PICK_BYTES, load<u64>(at));
    if (at > sorted && load<u32>(drawsEnd - DRAW_BYTES) == group) {
      store<u32>(drawsEnd - 4, load<u32>(drawsEnd - 4) + 1);
      placed++;
    } else addDraw(group, 1);
  }
}

/**
 * `order` lists every group once. The sorted picks are drawn after the first `before` of them.
 * Returns the number of draws.
 */
export function finishSelection(order: usize, before: u32, selection: usize, draws: usize): u32 {
  drawsEnd = draws;
  placed = 0;
  sortFarToNear();
  addGroupDraws(order, 0, before);
  placedBeforeSorted = placed;
  addSortedDraws(selection);
  addGroupDraws(order, before, groupCount);
  for (let at = picks, end = picksEnd, places = counts; at < end; at += PICK_BYTES) {
    const next = places + (load<u32>(at, 4) << 2), place = load<u32>(next);
    store<u64>(selection + place * PICK_BYTES, load<u64>(at));
    store<u32>(next, place + 1);
  }
  return <u32> ((drawsEnd - draws) / DRAW_BYTES);
}
