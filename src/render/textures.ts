import type { PreparedTexture } from "../texture/prepare_texture.ts";
import { countUpload } from "./staging.ts";

type Pixels = Omit<PreparedTexture, "key" | "levels"> & { levels: Uint8Array[] };

/** The two ways to address a texture. Both filter linearly, between mipmaps too. */
export interface Samplers {
  clamped: GPUSampler;
  repeating: GPUSampler;
}

export function createSamplers(device: GPUDevice, maxAnisotropy: number): Samplers {
  const sampler = (mode: GPUAddressMode): GPUSampler =>
    device.createSampler({
      addressModeU: mode,
      addressModeV: mode,
      magFilter: "linear",
      minFilter: "linear",
      mipmapFilter: "linear",
      maxAnisotropy,
    });
  return { clamped: sampler("clamp-to-edge"), repeating: sampler("repeat") };
}

/** An array for at least `layers` textures like `sample`. */
export function createTextureArray(
  device: GPUDevice,
  label: string,
  sample: Omit<Pixels, "levels"> & { levels: { length: number } },
  layers: number,
): GPUTexture {
  // On OpenGL, wgpu takes one layer for a plain texture and a multiple of six for cube maps.
  const safeLayers = layers === 1 || layers % 6 === 0 ? layers + 1 : layers;
  return device.createTexture({
    label,
    size: [sample.width, sample.height, safeLayers],
    format: sample.format,
    mipLevelCount: sample.levels.length,
    usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
  });
}

/** So that no step of an upload takes much of a frame. */
const BYTES_PER_STEP = 1 << 18;

/**
 * Uploads in steps, as it is iterated. It takes the levels' buffers, and frees them at once: waiting
 * for a collection costs far more.
 */
export function* writeLayer(
  device: GPUDevice,
  texture: GPUTexture,
  layer: number,
  { width, height, format, levels }: Pixels,
): Generator<void> {
  const block = format === "rgba8unorm" ? 1 : 4;
  for (const [mipLevel, bytes] of levels.entries()) {
    const blocksAlong = (side: number): number => Math.ceil(Math.max(1, side >> mipLevel) / block);
    const [columns, rows] = [blocksAlong(width), blocksAlong(height)];
    const bytesPerRow = bytes.length / rows, rowsPerStep = Math.ceil(BYTES_PER_STEP / bytesPerRow);
    for (let row = 0; row < rows; row += rowsPerStep) {
      const count = Math.min(rowsPerStep, rows - row);
      device.queue.writeTexture(
        { texture, mipLevel, origin: [0, row * block, layer] },
        bytes.subarray(row * bytesPerRow, (row + count) * bytesPerRow) as Uint8Array<ArrayBuffer>,
        { bytesPerRow },
        [columns * block, count * block],
      );
      countUpload(device, count * bytesPerRow);
      if (count === rowsPerStep) yield;
    }
  }
  // The levels of a texture from a pak share one buffer.
  for (const buffer of new Set(levels.map(({ buffer }) => buffer as ArrayBuffer))) {
    buffer.transfer(0);
  }
}
