import { checkOneOf } from "../base/checks.ts";
import { DatError } from "../base/errors.ts";
import { runPixelKernel } from "./pixel_buffers.ts";

/** A block compression. Direct3D 9 calls these DXT1, DXT3 and DXT5. */
export type BcKind = "bc1" | "bc2" | "bc3";

const KERNEL_NAMES = { bc1: "decodeBc1", bc2: "decodeBc2", bc3: "decodeBc3" } as const;
const BC_KINDS = Object.keys(KERNEL_NAMES);

type BcKernels = Record<
  typeof KERNEL_NAMES[BcKind],
  (blocks: number, pixels: number, width: number, height: number) => void
>;

/** The bytes that an image of this size takes in 4×4 blocks. */
export function bcByteLength(kind: BcKind, width: number, height: number): number {
  return Math.ceil(width / 4) * Math.ceil(height / 4) * (kind === "bc1" ? 8 : 16);
}

/**
 * Decodes blocks to RGBA8, top row first, at the start of `into`. Without `into` the result is a
 * view of WASM memory, valid until the next call to a kernel.
 */
export function decodeBc(
  kind: BcKind,
  blocks: Uint8Array,
  width: number,
  height: number,
  into?: Uint8Array,
): Uint8Array {
  checkOneOf("kind", kind, BC_KINDS);
  const isSize = [width, height].every((side) => Number.isInteger(side) && side > 0);
  if (!isSize || blocks.length !== bcByteLength(kind, width, height)) {
    throw new DatError("invalid", `${blocks.length} bytes are no ${width}x${height} ${kind} image`);
  }
  return runPixelKernel([blocks], width * height * 4, into, ({ core, inputsAt, pixelsAt }) => {
    core.kernels<BcKernels>()[KERNEL_NAMES[kind]](inputsAt[0], pixelsAt, width, height);
  });
}
