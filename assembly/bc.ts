// BC1, BC2 and BC3 to RGBA8. A block's four colours fill one vector, so that a row of four pixels
// is one swizzle. Interpolation rounds down, as in libsquish.
//
// Vector constants are loaded from memory because V8 rebuilds a literal one at every use.

/** For each byte of four 2-bit indices, the swizzle that picks those four colours. */
const ROW_SWIZZLES = memory.data(256 * 16, 16);
for (let pixel: u32 = 0; pixel < 256 * 4; pixel++) {
  const index = (pixel >> 2 >> (pixel & 3) * 2) & 3;
  store<u32>(ROW_SWIZZLES + pixel * 4, 0x03020100 + index * 0x04040404);
}

// Lanes are R, G, B, A of the first endpoint, then of the second.
const CHANNEL_TO_TOP = memory.data<u16>([1, 32, 2048, 0, 1, 32, 2048, 0], 16);
const CHANNEL_BITS = memory.data<u16>([62, 63, 62, 0, 62, 63, 62, 0], 16);
const REPLICATE_BITS = memory.data<u16>([66, 65, 66, 0, 66, 65, 66, 0], 16);
const OPAQUE = memory.data<u16>([0, 0, 0, 255, 0, 0, 0, 255], 16);

// The tables below have a row for each of a block's two modes. There is no vector division: a
// rounding multiplication by 32768 / n divides by n, and rounds down given a bias of -floor(n / 2).

// deno-fmt-ignore
const NEAR_WEIGHT = memory.data<i16>([
  1, 1, 1, 1, 1, 1, 1, 1,
  2, 2, 2, 2, 2, 2, 2, 2,
], 16);
// deno-fmt-ignore
const COLOR_DIVISOR = memory.data<i16>([
  16384, 16384, 16384, 16384, 0, 0, 0, 0,
  10923, 10923, 10923, 10923, 10923, 10923, 10923, 10923,
], 16);
const COLOR_BIAS = memory.data<i16>([-1, -1, -1, -1, -1, -1, -1, -1], 16);

// deno-fmt-ignore
const FIRST_ALPHA_WEIGHT = memory.data<i16>([
  5, 0, 4, 3, 2, 1, 0, 0,
  7, 0, 6, 5, 4, 3, 2, 1,
], 16);
// deno-fmt-ignore
const SECOND_ALPHA_WEIGHT = memory.data<i16>([
  0, 5, 1, 2, 3, 4, 0, 0,
  0, 7, 1, 2, 3, 4, 5, 6,
], 16);
// deno-fmt-ignore
const ALPHA_BIAS = memory.data<i16>([
  -2, -2, -2, -2, -2, -2, -2, 1273, // the last is the mode's fixed 255
  -3, -3, -3, -3, -3, -3, -3, -3,
], 16);
// deno-fmt-ignore
const ALPHA_DIVISOR = memory.data<i16>([
  6554, 6554, 6554, 6554, 6554, 6554, 6554, 6554,
  4681, 4681, 4681, 4681, 4681, 4681, 4681, 4681,
], 16);

/** For each of eight 3-bit indices, the two bytes that hold it, and the shift to their top. */
const INDEX_BYTES = memory.data<u8>([0, 1, 0, 1, 0, 1, 1, 2, 1, 2, 1, 2, 2, 3, 2, 3], 16);
const INDEX_TO_TOP = memory.data<u16>([8192, 1024, 128, 4096, 512, 64, 2048, 256], 16);

/** Where a block that overhangs the image is decoded before its visible part is copied. */
const EDGE_BLOCK = memory.data(64, 16);

// A class, because the formatter keeps `@inline` only on methods.
class Block {
  /** The block's four colours. Only BC1 has the three-colour mode, and alpha other than 0. */
  @inline
  static colors(at: usize, isBc1: bool): v128 {
    const pair = v128.load32_zero(at);
    const twice = v128.shuffle<u16>(pair, pair, 0, 0, 1, 1, 2, 2, 3, 3);
    const packed = v128.shuffle<u32>(twice, twice, 0, 0, 1, 1);
    const topSix = i16x8.shr_u(i16x8.mul(packed, v128.load(CHANNEL_TO_TOP)), 10);
    const channels = v128.and(topSix, v128.load(CHANNEL_BITS));
    let ends = i16x8.shr_u(i16x8.mul(channels, v128.load(REPLICATE_BITS)), 4);
    if (isBc1) ends = v128.or(ends, v128.load(OPAQUE));

    const mode: usize = isBc1 ? usize(load<u16>(at) > load<u16>(at, 2)) << 4 : 16;
    const near = i16x8.mul(ends, v128.load(mode, NEAR_WEIGHT));
    const far = i16x8.add(v128.shuffle<u32>(ends, ends, 2, 3, 0, 1), v128.load(COLOR_BIAS));
    const between = i16x8.q15mulr_sat_s(i16x8.add(near, far), v128.load(mode, COLOR_DIVISOR));
    return i8x16.narrow_i16x8_u(ends, between);
  }

  /** The sixteen alphas of a BC2 block. */
  @inline
  static explicitAlphas(at: usize): v128 {
    const pairs = v128.load8x8_u(at);
    const nibbles = v128.and(v128.or(pairs, i16x8.shl(pairs, 4)), i8x16.splat(15));
    return v128.or(nibbles, i16x8.shl(nibbles, 4));
  }

  /** The sixteen alphas of a BC3 block. */
  @inline
  static interpolatedAlphas(at: usize): v128 {
    const first = load<u8>(at), second = load<u8>(at, 1);
    const mode = usize(first > second) << 4;
    const sum = i16x8.add(
      i16x8.mul(i16x8.splat(first), v128.load(mode, FIRST_ALPHA_WEIGHT)),
      i16x8.mul(i16x8.splat(second), v128.load(mode, SECOND_ALPHA_WEIGHT)),
    );
    const biased = i16x8.add(sum, v128.load(mode, ALPHA_BIAS));
    const levels = i16x8.q15mulr_sat_s(biased, v128.load(mode, ALPHA_DIVISOR));
    const indices = i8x16.narrow_i16x8_u(Block.alphaIndices(at + 2), Block.alphaIndices(at + 5));
    return i8x16.swizzle(i8x16.narrow_i16x8_u(levels, levels), indices);
  }

  @inline
  static alphaIndices(at: usize): v128 {
    const bytes = i8x16.swizzle(v128.load32_zero(at), v128.load(INDEX_BYTES));
    return i16x8.shr_u(i16x8.mul(bytes, v128.load(INDEX_TO_TOP)), 13);
  }

  @inline
  static row(colors: v128, indicesAt: usize): v128 {
    return i8x16.swizzle(colors, v128.load(usize(load<u8>(indicesAt)) << 4, ROW_SWIZZLES));
  }

  /** Writes one block of BC`kind` as four rows, `stride` bytes apart. */
  @inline
  static decode(kind: u32, at: usize, to: usize, stride: usize): void {
    const colorsAt = kind == 1 ? at : at + 8;
    const colors = Block.colors(colorsAt, kind == 1);
    let row0 = Block.row(colors, colorsAt + 4), row1 = Block.row(colors, colorsAt + 5);
    let row2 = Block.row(colors, colorsAt + 6), row3 = Block.row(colors, colorsAt + 7);
    if (kind != 1) {
      // Interleaving with zeros twice moves each alpha to the top byte of its pixel.
      const alphas = kind == 2 ? Block.explicitAlphas(at) : Block.interpolatedAlphas(at);
      const zero = i32x4.splat(0);
      const upper = i16x8.shl(i16x8.extend_low_i8x16_u(alphas), 8);
      const lower = i16x8.shl(i16x8.extend_high_i8x16_u(alphas), 8);
      row0 = v128.or(row0, v128.shuffle<u16>(zero, upper, 0, 8, 1, 9, 2, 10, 3, 11));
      row1 = v128.or(row1, v128.shuffle<u16>(zero, upper, 4, 12, 5, 13, 6, 14, 7, 15));
      row2 = v128.or(row2, v128.shuffle<u16>(zero, lower, 0, 8, 1, 9, 2, 10, 3, 11));
      row3 = v128.or(row3, v128.shuffle<u16>(zero, lower, 4, 12, 5, 13, 6, 14, 7, 15));
    }
    v128.store(to, row0);
    v128.store(to + stride, row1);
    v128.store(to + stride * 2, row2);
    v128.store(to + stride * 3, row3);
  }

  @inline
  static decodeAll(kind: u32, at: usize, pixels: usize, width: u32, height: u32): void {
    const blockBytes: usize = kind == 1 ? 8 : 16;
    const stride: usize = width * 4;
    for (let y: u32 = 0; y < height; y += 4) {
      const rows = min(height - y, 4);
      let to = pixels + y * stride;
      const rowEnd = to + stride;
      const wholeBlocksEnd = rows == 4 ? to + (stride & ~15) : to;
      for (; to < wholeBlocksEnd; to += 16, at += blockBytes) Block.decode(kind, at, to, stride);
      for (; to < rowEnd; to += 16, at += blockBytes) {
        Block.decode(kind, at, EDGE_BLOCK, 16);
        for (let row: u32 = 0; row < rows; row++) {
          memory.copy(to + row * stride, EDGE_BLOCK + row * 16, min(rowEnd - to, 16));
        }
      }
    }
  }
}

export function decodeBc1(blocks: usize, pixels: usize, width: u32, height: u32): void {
  Block.decodeAll(1, blocks, pixels, width, height);
}

export function decodeBc2(blocks: usize, pixels: usize, width: u32, height: u32): void {
  Block.decodeAll(2, blocks, pixels, width, height);
}

export function decodeBc3(blocks: usize, pixels: usize, width: u32, height: u32): void {
  Block.decodeAll(3, blocks, pixels, width, height);
}
