import type { Frustum } from "../dispatch/frustum.ts";
import type { Daylight, Rgb } from "../sky/daylight.ts";
import { BLOCK_SIZE } from "../space/landblocks.ts";
import { DETAIL_KINDS, type DetailTexture } from "../terrain/detail_textures.ts";
import { FRAME_AT, FRAME_WORDS } from "./shaders.generated.ts";
import { createTextureArray, writeLayer } from "./textures.ts";

/** What the passes need to know of a frame. */
export interface FrameState {
  readonly frustum: Frustum;
  readonly light: Daylight;
  readonly indoorAmbient: Rgb;
  readonly showsGroundDetail: boolean;
}

/** Fog whose two limits are equal would have no depth to divide by. */
const LEAST_FOG_DEPTH = 0.001;

/** The `Frame` of wgsl/frame.wgsl, and the detail textures that are bound with it. */
export class FrameUniforms {
  readonly layout: GPUBindGroupLayout;
  bindGroup!: GPUBindGroup;
  readonly #device: GPUDevice;
  readonly #buffer: GPUBuffer;
  readonly #sampler: GPUSampler;
  readonly #detailTextures: GPUTexture[] = [];
  #groundTiling = 0;
  readonly #floats = new Float32Array(FRAME_WORDS);
  /** A start and an end of instances. They go to the GPU with the next update. */
  readonly highlighted: Uint32Array = new Uint32Array(
    this.#floats.buffer,
    4 * FRAME_AT.highlighted,
    2,
  );

  constructor(device: GPUDevice, repeating: GPUSampler) {
    this.#sampler = repeating;
    this.#device = device;
    this.#buffer = device.createBuffer({
      label: "frame",
      size: this.#floats.byteLength,
      usage: GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST,
    });
    const visibility = GPUShaderStage.VERTEX | GPUShaderStage.FRAGMENT;
    this.layout = device.createBindGroupLayout({
      entries: [
        { buffer: {} },
        { sampler: {} },
        ...Array(DETAIL_KINDS).fill({ texture: { viewDimension: "2d-array" } }),
      ].map((entry, binding) => ({ ...entry, binding, visibility })),
    });
    this.setDetailTextures([]);
  }

  /** In the order of `readDetailTextures`. */
  setDetailTextures(details: readonly (DetailTexture | undefined)[]): void {
    for (const texture of this.#detailTextures.splice(0)) texture.destroy();
    const views = Array.from({ length: DETAIL_KINDS }, (_, kind) => {
      const pixels = details[kind]?.texture ??
        { width: 1, height: 1, format: "rgba8unorm", levels: [new Uint8Array(4)] };
      const texture = createTextureArray(this.#device, "detail texture", pixels, 1);
      writeLayer(this.#device, texture, 0, pixels).toArray();
      this.#detailTextures.push(texture);
      this.#floats[FRAME_AT.detailTiling + kind] = details[kind]?.tiling ?? 0;
      return texture.createView({ dimension: "2d-array" });
    });
    this.#groundTiling = this.#floats[FRAME_AT.detailTiling];
    this.bindGroup = this.#device.createBindGroup({
      layout: this.layout,
      entries: [{ buffer: this.#buffer }, this.#sampler, ...views]
        .map((resource, binding) => ({ binding, resource })),
    });
  }

  update({ frustum, light, indoorAmbient, showsGroundDetail }: FrameState): void {
    const { viewProjection, eye, usesLevels } = frustum;
    const floats = this.#floats;
    const blockX = Math.floor(eye[0] / BLOCK_SIZE);
    const blockY = Math.floor(eye[1] / BLOCK_SIZE);
    floats.set(viewProjection, FRAME_AT.viewProjection);
    floats[FRAME_AT.eye] = eye[0] - BLOCK_SIZE * blockX;
    floats[FRAME_AT.eye + 1] = eye[1] - BLOCK_SIZE * blockY;
    floats[FRAME_AT.eye + 2] = eye[2];
    floats[FRAME_AT.isOrthographic] = usesLevels ? 0 : 1;
    floats.set(light.sun, FRAME_AT.sun);
    floats[FRAME_AT.eyeBlockX] = blockX;
    floats.set(light.sunColor, FRAME_AT.sunColor);
    floats[FRAME_AT.eyeBlockY] = blockY;
    floats.set(light.groundAmbient, FRAME_AT.groundAmbient);
    floats[FRAME_AT.fogFar] = light.fog?.far ?? 0;
    floats.set(light.objectAmbient, FRAME_AT.objectAmbient);
    floats[FRAME_AT.fogDensity] = light.fog
      ? 1 / Math.max(LEAST_FOG_DEPTH, light.fog.far - light.fog.near)
      : 0;
    floats.set(light.fogColor, FRAME_AT.fogColor);
    floats.set(indoorAmbient, FRAME_AT.indoorAmbient);
    floats[FRAME_AT.detailTiling] = showsGroundDetail ? this.#groundTiling : 0;
    this.#device.queue.writeBuffer(this.#buffer, 0, floats);
  }
}
