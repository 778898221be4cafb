import { DatError } from "../base/errors.ts";
import { alignUp, type Core, scratchCore } from "./core.ts";

/** Where the buffers of one call to a pixel kernel lie in the scratch core. */
export interface PixelBuffers {
  core: Core;
  /** The address of each input. */
  inputsAt: number[];
  pixelsAt: number;
}

/** The first `size` bytes of a buffer that a caller offered for pixels. */
export function pixelsWithin(into: Uint8Array, size: number): Uint8Array {
  if (into.length >= size) return into.subarray(0, size);
  throw new DatError("invalid", `the pixels need ${size} bytes, but the buffer has ${into.length}`);
}

/**
 * Copies `inputs` into the scratch core and lets `kernel` write `size` bytes of pixels there. They
 * are copied to `into` if that is given. Otherwise the result is a view of the core's memory.
 */
export function runPixelKernel(
  inputs: Uint8Array[],
  size: number,
  into: Uint8Array | undefined,
  kernel: (buffers: PixelBuffers) => void,
): Uint8Array {
  const core = scratchCore();
  const memory = core.bytes.buffer;
  if (into?.buffer === memory) {
    throw new DatError("invalid", "the buffer for the pixels is a view of the kernels' own memory");
  }
  const target = into && pixelsWithin(into, size);
  // An earlier result may come back as input, and growing or writing the memory would destroy it.
  const sources = inputs.map((input) => input.buffer === memory ? input.slice() : input);

  const pixelsAt = core.heapBase;
  let end = pixelsAt + size;
  const inputsAt = sources.map((source) => {
    const at = alignUp(end);
    end = at + source.length;
    return at;
  });
  core.reserve(end);
  sources.forEach((source, index) => core.bytes.set(source, inputsAt[index]));
  kernel({ core, inputsAt, pixelsAt });

  const pixels = core.bytes.subarray(pixelsAt, pixelsAt + size);
  target?.set(pixels);
  return target ?? pixels;
}
