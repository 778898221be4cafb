import { checkOneOf } from "../base/checks.ts";
import { DatError } from "../base/errors.ts";
import { refuse } from "../base/json_fields.ts";
import { runPixelKernel } from "./pixel_buffers.ts";

const CLIPPED_INDICES = 8;

interface PaletteKernels {
  preparePalette(table: number, colorCount: number, entries: number, clip: boolean): void;
  decodePalette(
    indices: number,
    indexBytes: number,
    pixels: number,
    count: number,
    table: number,
    entries: number,
  ): void;
}

/**
 * Decodes little-endian indices into 0xAARRGGBB `colors` to RGBA8, at the start of `into`. Without
 * `into` the result is a view of WASM memory, valid until the next call to a kernel.
 *
 * Every pixel is opaque, and an index past the palette is black. With `clip`, indices 0 to 7 are
 * transparent black.
 */
export function decodePalette(
  indices: Uint8Array,
  indexBytes: 1 | 2,
  colors: Uint32Array,
  clip: boolean,
  into?: Uint8Array,
): Uint8Array {
  checkOneOf("indexBytes", indexBytes, [1, 2]);
  // The items of a wider array would each be cut to a byte.
  if (indices.BYTES_PER_ELEMENT !== 1) refuse(indices, "indices", "a Uint8Array");
  if (colors.BYTES_PER_ELEMENT !== 4) refuse(colors, "colors", "a Uint32Array");
  const count = indices.length / indexBytes;
  if (!Number.isInteger(count)) {
    throw new DatError("invalid", `${indices.length} bytes are no whole number of 16-bit indices`);
  }
  // One entry more than the palette stands for every index past it.
  const entries = Math.min(Math.max(colors.length, CLIPPED_INDICES) + 1, 256 ** indexBytes);
  const colorCount = Math.min(colors.length, entries);
  const colorBytes = new Uint8Array(colors.buffer, colors.byteOffset, colorCount * 4);
  return runPixelKernel([indices, colorBytes], count * 4, into, ({ core, inputsAt, pixelsAt }) => {
    const [indicesAt, tableAt] = inputsAt;
    const kernels = core.kernels<PaletteKernels>();
    core.reserve(tableAt + entries * 4);
    kernels.preparePalette(tableAt, colorCount, entries, clip);
    kernels.decodePalette(indicesAt, indexBytes, pixelsAt, count, tableAt, entries);
  });
}
