// Formats that keep each pixel's channels in one little-endian word.

import { DatError } from "../base/errors.ts";
import { PixelFormat } from "../records/images.ts";

/** Channels from the top bit down. The bare numbers are Direct3D 9 formats that retail lacks. */
const PACKED_CHANNELS: Record<number, string> = {
  [PixelFormat.R8G8B8]: "R8G8B8",
  [PixelFormat.A8R8G8B8]: "A8R8G8B8",
  [PixelFormat.R5G6B5]: "R5G6B5",
  [PixelFormat.A4R4G4B4]: "A4R4G4B4",
  [PixelFormat.A8]: "L8",
  [PixelFormat.CUSTOM_LSCAPE_R8G8B8]: "B8G8R8",
  [PixelFormat.CUSTOM_LSCAPE_ALPHA]: "L8",
  22: "X8R8G8B8",
  24: "X1R5G5B5",
  25: "A1R5G5B5",
  27: "R3G3B2",
  29: "A8R3G3B2",
  30: "X4R4G4B4",
  31: "A2B10G10R10",
  32: "A8B8G8R8",
  33: "X8B8G8R8",
  35: "A2R10G10B10",
  50: "L8",
  51: "A8L8",
  52: "A4L4",
};

const packedLayouts: Record<number, PackedLayout> = {};

/** One channel of a word. */
interface Field {
  /** R, G, B, A, or L for luminance. */
  channel: string;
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
function packedLayout(name: string): PackedLayout {
  const fields: Field[] = [];
  let shift = 0;
  for (const [, channel, bits] of [...name.matchAll(/(\D)(\d+)/g)].reverse()) {
    const mask = 2 ** Number(bits) - 1;
    const share = (_: unknown, value: number): number =>
      Math.round(value * 255 / mask) * CHANNEL_PLACES[channel];
    if (channel !== "X") {
      fields.push({ channel, shift, mask, shares: Int32Array.from({ length: mask + 1 }, share) });
    }
    shift += Number(bits);
  }
  while (fields.length < 4) {
    fields.push({ channel: "", shift: 0, mask: 0, shares: new Int32Array(1) });
  }
  const opaque = name.includes("A") ? 0 : 255 << 24;
  return { bytes: shift / 8, fields, opaque, isBgr: name.endsWith("R8G8B8") };
}

export function packedLayoutOf(format: number): PackedLayout {
  if (PACKED_CHANNELS[format]) {
    return packedLayouts[format] ??= packedLayout(PACKED_CHANNELS[format]);
  }
  throw new DatError("unsupported", `pixel format ${format} is not one that acdat decodes`);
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

/** The inverse of {@link unpackPixels}. Each channel takes the nearest value that it can hold. */
export function packPixels({ bytes, fields }: PackedLayout, pixels: Uint8Array): Uint8Array {
  const words = new Int32Array(pixels.length / 4), data = new Uint8Array(bytes * words.length);
  for (const { channel, shift, mask } of fields.filter(({ mask }) => mask > 0)) {
    const offset = "RGBA".indexOf(channel), scale = mask / 255;
    for (let i = 0, at = 0; i < words.length; i++, at += 4) {
      const value = offset >= 0
        ? pixels[at + offset]
        : 0.299 * pixels[at] + 0.587 * pixels[at + 1] + 0.114 * pixels[at + 2];
      words[i] |= value * scale + 0.5 << shift;
    }
  }
  for (let i = 0, at = 0; i < words.length; i++) {
    for (let byte = 0; byte < bytes; byte++) data[at++] = words[i] >> 8 * byte;
  }
  return data;
}
