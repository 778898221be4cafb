import type { Camera } from "../camera/camera.ts";
import { type DispatchCounters, Dispatcher } from "../dispatch/dispatcher.ts";
import { Frustum } from "../dispatch/frustum.ts";
import type { Daylight } from "../world/daylight.ts";
import type { Stage } from "../world/world.ts";
import { AssetStore } from "./asset_store.ts";
import { FrameUniforms } from "./frame_uniforms.ts";
import type { Gpu } from "./gpu.ts";
import { ObjectPass } from "./object_pass.ts";
import type { Target } from "./target.ts";
import { TerrainPass } from "./terrain_pass.ts";
import { createSamplers } from "./textures.ts";
import { GpuTimer, Samples, type Timing } from "./timings.ts";

/** The counters of the last frame, and the timings of recent ones. */
export interface FrameStats extends DispatchCounters {
  /** The statics' matrices that were sent to the GPU. In a steady frame it is 0. */
  staticUploads: number;
  /** The processor's time for culling and the draw list. */
  dispatchTime: Timing | undefined;
  /** The same with the uploads and the encoding of commands. */
  frameTime: Timing | undefined;
  /** The GPU's time, if it was asked for and the device has timestamps. */
  gpuTime: Timing | undefined;
}

export interface RendererOptions {
  timesGpu?: boolean;
  onCacheDifference?: (difference: string) => void;
}

const ANISOTROPY = 8;

/** Draws a world. Its resources go when the device does. */
export class Renderer {
  /** Give this to the `World`. */
  readonly stage: Stage;
  readonly #device: GPUDevice;
  readonly #frustum = new Frustum();
  readonly #uniforms: FrameUniforms;
  readonly #dispatcher: Dispatcher;
  readonly #terrain: TerrainPass;
  readonly #objects: ObjectPass;
  readonly #dispatchTimes = new Samples();
  readonly #frameTimes = new Samples();
  readonly #gpuTimer: GpuTimer | undefined;
  readonly #commands: GPUCommandBuffer[] = [];

  constructor({ device, isSoftware }: Gpu, { timesGpu, onCacheDifference }: RendererOptions = {}) {
    const samplers = createSamplers(device, isSoftware ? 1 : ANISOTROPY);
    const assets = new AssetStore(device, samplers);
    const uniforms = this.#uniforms = new FrameUniforms(device);
    const dispatcher = this.#dispatcher = new Dispatcher(assets, onCacheDifference);
    const terrain = this.#terrain = new TerrainPass(device, uniforms.layout, samplers);
    this.#objects = new ObjectPass(device, uniforms.layout, assets, dispatcher);
    this.#device = device;
    if (timesGpu && device.features.has("timestamp-query")) this.#gpuTimer = new GpuTimer(device);
    this.stage = {
      setTerrainTextures: (textures) => terrain.setTextures(textures),
      addTerrain: (ground, patch) => terrain.add(ground, patch),
      addEntity: (entity) => dispatcher.add(entity),
      removeLandblock(landblock): void {
        terrain.remove(landblock);
        dispatcher.removeLandblock(landblock);
      },
      addTexture: (texture) => assets.textures.add(texture),
      removeTexture: (key) => assets.textures.remove(key),
      addMesh: (id, mesh) => assets.addMesh(id, mesh),
      removeMesh: (id) => assets.removeMesh(id),
      addModel: (id, model) => assets.addModel(id, model),
      removeModel: (id) => assets.removeModel(id),
    };
  }

  get stats(): FrameStats {
    return {
      ...this.#dispatcher.counters,
      staticUploads: this.#objects.staticUploads,
      dispatchTime: this.#dispatchTimes.summary(),
      frameTime: this.#frameTimes.summary(),
      gpuTime: this.#gpuTimer?.samples.summary(),
    };
  }

  /** Draws and submits one frame. The background is the fog's colour, which hides the land's edge. */
  draw(camera: Camera, light: Daylight, target: Target, picture: GPUTextureView): void {
    const started = performance.now();
    this.#frustum.update(camera);
    this.#dispatcher.dispatch(this.#frustum);
    this.#dispatchTimes.add(performance.now() - started);

    this.#uniforms.update(this.#frustum, light);
    this.#terrain.prepare(this.#frustum);
    this.#objects.prepare();

    const encoder = this.#device.createCommandEncoder();
    const descriptor = target.passInto(picture, light.fogColor);
    const timer = (descriptor.timestampWrites = this.#gpuTimer?.writes) && this.#gpuTimer;
    const pass = encoder.beginRenderPass(descriptor);
    pass.setBindGroup(0, this.#uniforms.bindGroup);
    this.#terrain.draw(pass, target.kind);
    this.#objects.draw(pass, target.kind);
    pass.end();
    timer?.resolve(encoder);
    this.#commands[0] = encoder.finish();
    // A software rasteriser may draw inside the submit, which is not the frame thread's work.
    this.#frameTimes.add(performance.now() - started);
    this.#device.queue.submit(this.#commands);
    timer?.read();
  }
}
