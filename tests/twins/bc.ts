// The plain TypeScript twin of the BCn kernels: their oracle, and the baseline of their benchmark.
import type { BcKind } from "../../src/kernels/bc.ts";

const colors = new Int32Array(4);
const alphas = new Int32Array(8);
const edgeBlock = new Int32Array(16);

const expand5 = (bits: number): number => bits << 3 | bits >> 2;
const expand6 = (bits: number): number => bits << 2 | bits >> 4;
const third = (near: number, far: number): number => (2 * near + far) / 3 | 0;

function readColors(endpoints: number, isBc1: boolean): void {
  const first = endpoints & 0xffff, second = endpoints >>> 16;
  const r0 = expand5(first >> 11), g0 = expand6(first >> 5 & 63), b0 = expand5(first & 31);
  const r1 = expand5(second >> 11), g1 = expand6(second >> 5 & 63), b1 = expand5(second & 31);
  const alpha = isBc1 ? 255 << 24 : 0;
  colors[0] = r0 | g0 << 8 | b0 << 16 | alpha;
  colors[1] = r1 | g1 << 8 | b1 << 16 | alpha;
  if (first > second || !isBc1) {
    colors[2] = third(r0, r1) | third(g0, g1) << 8 | third(b0, b1) << 16 | alpha;
    colors[3] = third(r1, r0) | third(g1, g0) << 8 | third(b1, b0) << 16 | alpha;
  } else {
    colors[2] = (r0 + r1) >> 1 | (g0 + g1) >> 1 << 8 | (b0 + b1) >> 1 << 16 | alpha;
    colors[3] = 0;
  }
}

function readAlphas(first: number, second: number): void {
  alphas[0] = first << 24;
  alphas[1] = second << 24;
  if (first > second) {
    for (let i = 1; i < 7; i++) alphas[i + 1] = ((7 - i) * first + i * second) / 7 << 24;
  } else {
    for (let i = 1; i < 5; i++) alphas[i + 1] = ((5 - i) * first + i * second) / 5 << 24;
    alphas[6] = 0;
    alphas[7] = 255 << 24;
  }
}

function bc1Block(view: DataView, at: number, out: Int32Array, to: number, stride: number): void {
  readColors(view.getInt32(at, true), true);
  let indices = view.getInt32(at + 4, true);
  for (let row = 0; row < 4; row++, to += stride, indices >>= 8) {
    out[to] = colors[indices & 3];
    out[to + 1] = colors[indices >> 2 & 3];
    out[to + 2] = colors[indices >> 4 & 3];
    out[to + 3] = colors[indices >> 6 & 3];
  }
}

function bc2Block(view: DataView, at: number, out: Int32Array, to: number, stride: number): void {
  readColors(view.getInt32(at + 8, true), false);
  let indices = view.getInt32(at + 12, true);
  for (let row = 0; row < 4; row++, to += stride) {
    let nibbles = view.getUint16(at + row * 2, true);
    for (let x = 0; x < 4; x++, indices >>= 2, nibbles >>= 4) {
      out[to + x] = colors[indices & 3] | (nibbles & 15) * 17 << 24;
    }
  }
}

function bc3Block(view: DataView, at: number, out: Int32Array, to: number, stride: number): void {
  readAlphas(view.getUint8(at), view.getUint8(at + 1));
  readColors(view.getInt32(at + 8, true), false);
  let indices = view.getInt32(at + 12, true);
  for (let row = 0; row < 4; row++, to += stride, indices >>= 8) {
    const bit = row * 12;
    const levels = view.getUint16(at + 2 + (bit >> 3), true) >> (bit & 7);
    out[to] = colors[indices & 3] | alphas[levels & 7];
    out[to + 1] = colors[indices >> 2 & 3] | alphas[levels >> 3 & 7];
    out[to + 2] = colors[indices >> 4 & 3] | alphas[levels >> 6 & 7];
    out[to + 3] = colors[indices >> 6 & 3] | alphas[levels >> 9 & 7];
  }
}

/** Decodes blocks to RGBA8 in `into`, which it returns. */
export function decodeBcTwin(
  kind: BcKind,
  blocks: Uint8Array,
  width: number,
  height: number,
  into: Uint8Array = new Uint8Array(width * height * 4),
): Uint8Array {
  const view = new DataView(blocks.buffer, blocks.byteOffset, blocks.length);
  const pixels = new Int32Array(into.buffer, into.byteOffset, width * height);
  const blockBytes = kind === "bc1" ? 8 : 16;
  for (let y = 0, at = 0; y < height; y += 4) {
    for (let x = 0; x < width; x += 4, at += blockBytes) {
      const isWhole = x + 4 <= width && y + 4 <= height;
      const out = isWhole ? pixels : edgeBlock;
      const to = isWhole ? y * width + x : 0, stride = isWhole ? width : 4;
      if (kind === "bc1") bc1Block(view, at, out, to, stride);
      else if (kind === "bc2") bc2Block(view, at, out, to, stride);
      else bc3Block(view, at, out, to, stride);
      if (isWhole) continue;
      for (let row = 0; row < Math.min(4, height - y); row++) {
        const visible = edgeBlock.subarray(row * 4, row * 4 + Math.min(4, width - x));
        pixels.set(visible, (y + row) * width + x);
      }
    }
  }
  return into;
}
