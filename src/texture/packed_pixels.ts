// Formats that keep each pixel's channels in one little-endian word.

/** One channel of a word. */
interface Field {
  shift: number;
  mask: number;
  /** For each value of the field, its share of the 0xAABBGGRR pixel. */
  shares: Int32Array;
}

/** How to unpack one format. */
export interface PackedLayout {
  bytes: number;
  /** Always four, so that one loop serves every layout. */
  fields: Field[];
  /** The alpha bits of a layout that has no alpha channel, else 0. */
  opaque: number;
  /** Whether the first three bytes are B, G and R, as in most of the game's images. */
  isBgr: boolean;
}

/** What a channel's 0 to 255 is multiplied by. L is luminance. */
const CHANNEL_PLACES: Record<string, number> = { R: 1, G: 256, B: 65536, A: 2 ** 24, L: 0x010101 };

/** Reads a name such as `A1R5G5B5`, which lists the channels from the top bit down. X is unused. */
export function packedLayout(name: string): PackedLayout {
  const fields: Field[] = [];
  let shift = 0;
  for (const [, channel, bits] of [...name.matchAll(/(\D)(\d+)/g)].reverse()) {
    const mask = 2 ** Number(bits) - 1;
    const share = (_: unknown, value: number): number =>
      Math.round(value * 255 / mask) * CHANNEL_PLACES[channel];
    if (channel !== "X") {
      fields.push({ shift, mask, shares: Int32Array.from({ length: mask + 1 }, share) });
    }
    shift += Number(bits);
  }
  while (fields.length < 4) fields.push({ shift: 0, mask: 0, shares: new Int32Array(1) });
  const opaque = name.includes("A") ? 0 : 255 << 24;
  return { bytes: shift / 8, fields, opaque, isBgr: name.endsWith("R8G8B8") };
}

const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Read big-endian, B, G, R, A is one rotation away from R, G, B, A. */
function unpackBgr(layout: PackedLayout, from: DataView, to: DataView, count: number): void {
  const { bytes, opaque } = layout;
  for (let i = 0; i < count; i++) {
    const word = from.getInt32(i * bytes);
    to.setInt32(i * 4, word >>> 8 | word << 24 | opaque, true);
  }
}

function unpackFields(layout: PackedLayout, from: DataView, to: DataView, count: number): void {
  const { bytes, opaque, fields: [a, b, c, d] } = layout;
  for (let i = 0; i < count; i++) {
    const word = from.getInt32(i * bytes, true);
    const pixel = a.shares[word >>> a.shift & a.mask] | b.shares[word >>> b.shift & b.mask] |
      c.shares[word >>> c.shift & c.mask] | d.shares[word >>> d.shift & d.mask];
    to.setInt32(i * 4, pixel | opaque, true);
  }
}

/** Fills `pixels` with the RGBA8 form of `data`, which holds as many pixels. */
export function unpackPixels(layout: PackedLayout, data: Uint8Array, pixels: Uint8Array): void {
  const unpack = layout.isBgr ? unpackBgr : unpackFields;
  // Each pixel is read as four bytes, so the last few come from a padded copy.
  const count = pixels.length / 4, tailCount = Math.min(count, 3), bodyCount = count - tailCount;
  const tail = new Uint8Array(12);
  tail.set(data.subarray(bodyCount * layout.bytes));
  unpack(layout, viewOf(data), viewOf(pixels), bodyCount);
  unpack(layout, viewOf(tail), viewOf(pixels.subarray(bodyCount * 4)), tailCount);
}
