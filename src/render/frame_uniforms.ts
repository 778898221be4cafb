import type { Frustum } from "../dispatch/frustum.ts";
import { BLOCK_SIZE } from "../space/landblocks.ts";
import type { Daylight, Rgb } from "../world/daylight.ts";

/** Fog whose two limits are equal would have no depth to divide by. */
const LEAST_FOG_DEPTH = 0.001;

/** The `Frame` of wgsl/frame.wgsl. */
export class FrameUniforms {
  readonly layout: GPUBindGroupLayout;
  readonly bindGroup: GPUBindGroup;
  readonly #device: GPUDevice;
  readonly #buffer: GPUBuffer;
  readonly #floats = new Float32Array(48);
  /** A start and an end of instances. They go to the GPU with the next update. */
  readonly highlighted: Uint32Array = new Uint32Array(this.#floats.buffer, 4 * 44, 2);

  constructor(device: GPUDevice) {
    this.#device = device;
    this.#buffer = device.createBuffer({
      label: "frame",
      size: this.#floats.byteLength,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    this.layout = device.createBindGroupLayout({
      entries: [{ binding: 0, visibility, buffer: {} }],
    });
    this.bindGroup = device.createBindGroup({
      layout: this.layout,
      entries: [{ binding: 0, resource: { buffer: this.#buffer } }],
    });
  }

  update({ viewProjection, eye, usesLevels }: Frustum, light: Daylight, indoorAmbient: Rgb): void {
    const floats = this.#floats;
    const blockX = Math.floor(eye[0] / BLOCK_SIZE);
    const blockY = Math.floor(eye[1] / BLOCK_SIZE);
    floats.set(viewProjection);
    floats[16] = eye[0] - BLOCK_SIZE * blockX;
    floats[17] = eye[1] - BLOCK_SIZE * blockY;
    floats[18] = eye[2];
    floats[19] = usesLevels ? 0 : 1;
    floats.set(light.sun, 20);
    floats[23] = blockX;
    floats.set(light.sunColor, 24);
    floats[27] = blockY;
    floats.set(light.groundAmbient, 28);
    floats[31] = light.fog?.far ?? 0;
    floats.set(light.objectAmbient, 32);
    floats[35] = light.fog ? 1 / Math.max(LEAST_FOG_DEPTH, light.fog.far - light.fog.near) : 0;
    floats.set(light.fogColor, 36);
    floats.set(indoorAmbient, 40);
    this.#device.queue.writeBuffer(this.#buffer, 0, floats);
  }
}
