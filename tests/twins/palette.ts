// The plain TypeScript twin of the palette kernel: its oracle, and the baseline of its benchmark.

const BLACK = 255 << 24;

function lookUp(indices: Uint8Array | Uint16Array, table: Int32Array, pixels: Int32Array): void {
  const count = indices.length, entries = table.length;
  for (let i = 0; i < count; i++) {
    const index = indices[i];
    pixels[i] = index < entries ? table[index] : BLACK;
  }
}

/** Decodes indices to RGBA8 in `into`, which it returns. */
export function decodePaletteTwin(
  indices: Uint8Array,
  indexBytes: 1 | 2,
  colors: Uint32Array,
  clip: boolean,
  into: Uint8Array = new Uint8Array(indices.length / indexBytes * 4),
): Uint8Array {
  const table = new Int32Array(Math.max(colors.length, 8)).fill(BLACK);
  for (let i = 0; i < colors.length; i++) {
    const color = colors[i];
    table[i] = BLACK | (color & 255) << 16 | color & 0xff00 | color >> 16 & 255;
  }
  if (clip) table.fill(0, 0, 8);
  const count = indices.length / indexBytes;
  const words = indexBytes === 1
    ? indices
    : new Uint16Array(indices.buffer, indices.byteOffset, count);
  lookUp(words, table, new Int32Array(into.buffer, into.byteOffset, count));
  return into;
}
