import { DatError } from "../base/errors.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import type { Gpu } from "./gpu.ts";
import { Target, type TargetKind } from "./target.ts";

const OFFSCREEN: TargetKind = { format: "rgba8unorm", samples: 4 };

/** WebGPU copies rows only at multiples of this many bytes. */
const ROW_ALIGNMENT = 256;

/** Every WebGPU device takes textures of this size. */
const LARGEST_PICTURE_SIDE = 8192;

export function checkPictureSize(width: number, height: number): void {
  if (
    ![width, height].every((side) =>
      Number.isInteger(side) && side >= 1 && side <= LARGEST_PICTURE_SIDE
    )
  ) {
    throw new DatError(
      "limit",
      `a picture's sides must be from 1 to ${LARGEST_PICTURE_SIDE}, not ${width}x${height}`,
    );
  }
}

/** Lets `draw` fill a picture that is not on any screen, and reads it back. */
export async function drawOffscreen(
  gpu: Gpu,
  width: number,
  height: number,
  draw: (target: Target, picture: GPUTextureView) => void,
  kind: TargetKind = OFFSCREEN,
): Promise<RgbaImage> {
  checkPictureSize(width, height);
  const { device } = gpu;
  const bytesPerRow = Math.ceil(4 * width / ROW_ALIGNMENT) * ROW_ALIGNMENT;
  using target = new Target(device, kind, width, height);
  const texture = device.createTexture({
    label: "screenshot",
    size: [width, height],
    format: kind.format,
    usage: GPUTextureUsage.RENDER_ATTACHMENT | GPUTextureUsage.COPY_SRC,
  });
  const usage = GPUBufferUsage.COPY_DST | GPUBufferUsage.MAP_READ;
  const buffer = device.createBuffer({ label: "screenshot", size: bytesPerRow * height, usage });
  try {
    draw(target, texture.createView());
    const encoder = device.createCommandEncoder();
    encoder.copyTextureToBuffer({ texture }, { buffer, bytesPerRow }, [width, height]);
    device.queue.submit([encoder.finish()]);
    await buffer.mapAsync(GPUMapMode.READ).finally(() => gpu.check());

    const rows = new Uint8Array(buffer.getMappedRange());
    const pixels = new Uint8Array(4 * width * height);
    for (let y = 0; y < height; y++) {
      pixels.set(rows.subarray(y * bytesPerRow, y * bytesPerRow + 4 * width), 4 * width * y);
    }
    return { width, height, pixels };
  } finally {
    texture.destroy();
    buffer.destroy();
  }
}
