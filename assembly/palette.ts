// Palette indices to RGBA8, in two steps: make a table of finished pixels, then look each one up.

const OPAQUE: u32 = 0xff000000;
const CLIPPED_INDICES: u32 = 8;

/**
 * Turns the `colorCount` 0xAARRGGBB colours at `table` into `entries` pixels, in place. Entries
 * past the colours are black.
 */
export function preparePalette(table: usize, colorCount: u32, entries: u32, clip: bool): void {
  for (let index: u32 = 0; index < entries; index++) {
    const at = table + index * 4;
    const color = index < colorCount ? load<u32>(at) : 0;
    const pixel = OPAQUE | (color & 0xff00) | rotl<u32>(color & 0xff00ff, 16);
    store<u32>(at, clip && index < CLIPPED_INDICES ? 0 : pixel);
  }
}

// A class, because the formatter keeps `@inline` only on methods.
class Lookup {
  /** The pixels for four indices that are known to be in the table. */
  @inline
  static four<Index>(at: usize, table: usize): v128 {
    let pixels = v128.load32_zero(table + (usize(load<Index>(at)) << 2));
    pixels = v128.load32_lane(table + (usize(load<Index>(at, sizeof<Index>())) << 2), pixels, 1);
    pixels = v128.load32_lane(
      table + (usize(load<Index>(at, sizeof<Index>() * 2)) << 2),
      pixels,
      2,
    );
    return v128.load32_lane(table + (usize(load<Index>(at, sizeof<Index>() * 3)) << 2), pixels, 3);
  }
}

function lookUp<Index>(at: usize, to: usize, count: u32, table: usize, entries: u32): void {
  const last = entries - 1;
  const lasts = sizeof<Index>() == 1 ? i8x16.splat(i8(min(last, 255))) : i16x8.splat(i16(last));
  const end = at + count * sizeof<Index>();
  while (at < end) {
    // One test covers a whole vector of indices.
    for (; at + 16 <= end; at += 16, to += 64 / sizeof<Index>()) {
      if (v128.any_true(v128.sub_sat<Index>(v128.load(at), lasts))) break;
      v128.store(to, Lookup.four<Index>(at, table));
      v128.store(to, Lookup.four<Index>(at + 4 * sizeof<Index>(), table), 16);
      if (sizeof<Index>() == 2) continue;
      v128.store(to, Lookup.four<Index>(at + 8, table), 32);
      v128.store(to, Lookup.four<Index>(at + 12, table), 48);
    }
    for (const stop = min(at + 16, end); at < stop; at += sizeof<Index>(), to += 4) {
      store<u32>(to, load<u32>(table + min<u32>(load<Index>(at), last) * 4));
    }
  }
}

/** An index past the table, which has 1 to 65,536 entries, gives its last entry. */
export function decodePalette(
  indices: usize,
  indexBytes: u32,
  pixels: usize,
  count: u32,
  table: usize,
  entries: u32,
): void {
  if (indexBytes == 1) lookUp<u8>(indices, pixels, count, table, entries);
  else lookUp<u16>(indices, pixels, count, table, entries);
}
