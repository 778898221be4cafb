import { release } from "../platform/memory.ts";
import { RenderSurface } from "../records/images.ts";
import type { RecordSource } from "../records/record_type.ts";
import { BC_KINDS } from "./decode_image.ts";
import { encodeBc } from "./encode_bc.ts";
import { mipChain } from "./mipmaps.ts";
import { decodeWithPalette } from "./read_image.ts";
import { textureKey, type TextureRef } from "./texture_ref.ts";

/** A texture that is ready to upload. */
export interface PreparedTexture {
  /** Its {@link textureKey}. */
  key: string;
  /** Pixels across the first level. */
  width: number;
  /** Pixels down the first level. */
  height: number;
  /** The WebGPU format of the levels. */
  format: "rgba8unorm" | "bc1-rgba-unorm" | "bc2-rgba-unorm" | "bc3-rgba-unorm";
  /** Every mip level down to 1×1, without row padding. Only they use their buffers. */
  levels: Uint8Array<ArrayBuffer>[];
}

/**
 * Decodes a texture and makes its mip levels. With `compressed`, a BCn image stays BCn, its first
 * level untouched, if its sides are multiples of 4, as WebGPU demands.
 */
export function prepareTexture(
  source: RecordSource,
  ref: TextureRef,
  { compressed }: { compressed: boolean },
): PreparedTexture {
  const surface = source.get(RenderSurface, ref.imageId);
  const chain = mipChain(decodeWithPalette(source, surface, ref), ref);
  const key = textureKey(ref), { width, height } = chain[0];
  const kind = BC_KINDS[surface.format];
  if (!compressed || !kind || width % 4 !== 0 || height % 4 !== 0) {
    const levels = chain.map(({ pixels }) => pixels as Uint8Array<ArrayBuffer>);
    return { key, width, height, format: "rgba8unorm", levels };
  }
  const smaller = chain.slice(1).map((level) => encodeBc(level, kind));
  for (const { pixels } of chain) release(pixels);
  const levels = [new Uint8Array(surface.sourceData), ...smaller];
  return { key, width, height, format: `${kind}-rgba-unorm`, levels };
}

/** The magenta that is drawn in place of a missing or undecodable texture. */
export function missingTexture(key: string): PreparedTexture {
  const levels = [Uint8Array.of(255, 0, 255, 255)];
  return { key, width: 1, height: 1, format: "rgba8unorm", levels };
}
