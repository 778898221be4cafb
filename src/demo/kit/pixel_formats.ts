import type { PixelFormat } from "../../records/images.ts";
import { encodeBc } from "../../texture/encode_bc.ts";
import { PALETTE_SIZE } from "../../texture/texture_ref.ts";
import type { Painter } from "./painter.ts";

/** A clip map shows nothing for the indices below this. */
const FIRST_OPAQUE_INDEX = 8;

/** A picture as a RenderSurface stores it. */
export interface StoredPixels {
  sourceData: Uint8Array;
  palette?: Uint32Array;
}

function toDxt1({ size, words }: Painter): StoredPixels {
  const swapped = words.map((word) => word & 0xFF00FF00 | (word & 255) << 16 | word >> 16 & 255);
  const image = { width: size, height: size, pixels: new Uint8Array(swapped.buffer) };
  return { sourceData: encodeBc(image, "bc1") };
}

/** Colours that differ only in their `lostBits` low bits share an entry; more go until all fit. */
function toPaletted(painter: Painter, lostBits = 2): StoredPixels {
  const { words } = painter, indices = new Uint16Array(words.length);
  const palette = new Uint32Array(PALETTE_SIZE), entries = new Map<number, number>();
  const keptBits = (255 >> lostBits << lostBits) * 0x010101;
  for (let at = 0; at < words.length; at++) {
    if (words[at] >>> 24 < 128) continue;
    const key = words[at] & keptBits;
    if (!entries.has(key)) {
      const index = FIRST_OPAQUE_INDEX + entries.size;
      if (index === PALETTE_SIZE) return toPaletted(painter, lostBits + 1);
      entries.set(key, index);
      palette[index] = words[at] | 0xFF000000;
    }
    indices[at] = entries.get(key)!;
  }
  return { sourceData: new Uint8Array(indices.buffer), palette };
}

const ENCODERS = {
  DXT1: toDxt1,
  INDEX16: toPaletted,
  A8R8G8B8: ({ words }) => ({ sourceData: new Uint8Array(words.buffer) }),
  CUSTOM_LSCAPE_ALPHA: ({ words }) => ({ sourceData: new Uint8Array(words) }),
} satisfies { [name in keyof typeof PixelFormat]?: (painter: Painter) => StoredPixels };

export type FormatName = keyof typeof ENCODERS;

/** A blend mask keeps the blue channel. */
export function storePixels(painter: Painter, format: FormatName): StoredPixels {
  return ENCODERS[format](painter);
}
