import { type DispatchCounters, Dispatcher } from "../dispatch/dispatcher.ts";
import type { FrameView } from "../dispatch/frame_view.ts";
import { MODE_SHIFT } from "../kernels/instance.generated.ts";
import { PICK_WORDS } from "../kernels/select.ts";
import type { Rgb } from "../sky/daylight.ts";
import type { Drawable } from "../world/drawable.ts";
import type { RenderSink } from "../world/render_sink.ts";
import { AssetStore } from "./asset_store.ts";
import { type FrameState, FrameUniforms } from "./frame_uniforms.ts";
import type { Gpu } from "./gpu.ts";
import { ObjectPass } from "./object_pass.ts";
import { sinkOf } from "./sink.ts";
import { submit } from "./staging.ts";
import type { Target } from "./target.ts";
import { TerrainPass } from "./terrain_pass.ts";
import { TerrainStore } from "./terrain_store.ts";
import { createSamplers } from "./textures.ts";
import { GpuTimer, Samples, type Timing } from "./timings.ts";

/** The counters of the last frame, the timings of recent ones, and what is loaded now. */
export interface FrameStats extends DispatchCounters {
  /** The GPU's draw calls for objects and the sky. Small draws are merged, so they are fewer. */
  calls: number;
  /** The statics' matrices that were sent to the GPU. In a steady frame it is 0. */
  staticUploads: number;
  /** The processor's time for portals, culling, animation and the draw list. */
  dispatchTime: Timing | undefined;
  /** The same with the uploads and the encoding of commands. */
  frameTime: Timing | undefined;
  /** The GPU's time, if it was asked for and the device is a real one with timestamps. */
  gpuTime: Timing | undefined;
  /** Statics in the dispatcher's cache. */
  cacheEntries: number;
  /** Meshes on the GPU. */
  meshes: number;
  /** Objects' textures on the GPU. */
  textures: number;
  /** Landblocks whose terrain is on the GPU. */
  landblocks: number;
}

export interface RendererOptions {
  timeGpu?: boolean;
  onCacheDifference?: (difference: string) => void;
}

/** All that one frame depends on, besides what is loaded. */
export interface FrameParameters extends FrameView, FrameState {
  readonly background: Rgb;
  readonly showsTerrain: boolean;
  readonly showsWireframe: boolean;
  /** Whether cells cut the terrain. */
  readonly showsCells: boolean;
  /** Adds draws of its own at the end of the pass. */
  readonly drawMore?: ((pass: GPURenderPassEncoder) => void) | undefined;
  /** When the frame's work began, by `performance.now()`. */
  readonly startedAt: number;
}

const ANISOTROPY = 8;

/** Draws a world. Its resources go when the device does. */
export class Renderer {
  /** Give this to the `World`. */
  readonly sink: RenderSink;
  readonly assets: AssetStore;
  readonly dispatcher: Dispatcher;
  /** The id of an entity to draw in gold. */
  highlightedId: number | undefined;
  readonly #device: GPUDevice;
  readonly #uniforms: FrameUniforms;
  readonly #land: TerrainStore;
  readonly #terrain: TerrainPass;
  readonly #objects: ObjectPass;
  readonly #dispatchTimes = new Samples();
  readonly #frameTimes = new Samples();
  readonly #gpuTimer: GpuTimer | undefined;
  readonly #commands: GPUCommandBuffer[] = [];

  constructor(
    { device, isSoftware }: Pick<Gpu, "device" | "isSoftware">,
    { timeGpu, onCacheDifference }: RendererOptions = {},
  ) {
    const samplers = createSamplers(device, isSoftware ? 1 : ANISOTROPY);
    this.assets = new AssetStore(device, samplers);
    this.dispatcher = new Dispatcher(this.assets, onCacheDifference);
    this.#device = device;
    this.#uniforms = new FrameUniforms(device, samplers.repeating);
    this.#land = new TerrainStore(device);
    this.#terrain = new TerrainPass(device, this.#uniforms.layout, samplers, this.#land);
    this.#objects = new ObjectPass(device, this.#uniforms.layout, this.assets, this.dispatcher);
    // A software rasteriser's time says nothing about a GPU's.
    const isTimed = timeGpu && !isSoftware && device.features.has("timestamp-query");
    if (isTimed) this.#gpuTimer = new GpuTimer(device);
    this.sink = sinkOf(this.assets, this.dispatcher, this.#land, this.#terrain, this.#uniforms);
  }

  get stats(): FrameStats {
    return {
      ...this.dispatcher.counters,
      calls: this.#objects.callCount,
      staticUploads: this.#objects.staticUploads,
      dispatchTime: this.#dispatchTimes.summary(),
      frameTime: this.#frameTimes.summary(),
      gpuTime: this.#gpuTimer?.samples.summary(),
      cacheEntries: this.dispatcher.cache.size,
      meshes: this.assets.meshes.size,
      textures: this.assets.textures.size,
      landblocks: this.#land.size,
    };
  }

  /** Draws and submits one frame, which the dispatcher's `cull` has started. */
  draw(parameters: FrameParameters, target: Target, picture: GPUTextureView): void {
    const { frustum } = parameters;
    this.dispatcher.dispatch(frustum, parameters);
    this.#dispatchTimes.add(performance.now() - parameters.startedAt);

    this.assets.lights.upload();
    const showsTerrain = parameters.outdoors && parameters.showsTerrain;
    if (this.highlightedId === undefined) this.#uniforms.highlighted.fill(0);
    else this.#uniforms.highlighted.set(this.dispatcher.instancesOf(this.highlightedId));
    this.#uniforms.update(parameters);
    if (showsTerrain) this.#terrain.prepare(frustum, target.height, parameters.showsCells);
    this.#objects.prepare(target.kind);

    const encoder = this.#device.createCommandEncoder();
    const descriptor = target.passInto(picture, parameters.background);
    const timer = (descriptor.timestampWrites = this.#gpuTimer?.writes) && this.#gpuTimer;
    const pass = encoder.beginRenderPass(descriptor);
    pass.setBindGroup(0, this.#uniforms.bindGroup);
    if (showsTerrain) this.#terrain.draw(pass, target.kind);
    this.#objects.draw(pass, target.kind);
    if (parameters.showsWireframe && !target.kind.identifies) {
      this.#objects.drawWireframe(pass, target.kind);
    }
    parameters.drawMore?.(pass);
    pass.end();
    timer?.resolve(encoder);
    this.#commands[0] = encoder.finish();
    // A software rasteriser may draw inside the submit, which is not the frame thread's work.
    this.#frameTimes.add(performance.now() - parameters.startedAt);
    submit(this.#device, this.#commands);
    timer?.read();
  }

  /** The entity behind each pick of the last frame. It is slow unless they are few. */
  pickedEntities(): (Drawable | undefined)[] {
    const { heap: { u32 }, selector } = this.dispatcher;
    return Array.from({ length: selector.pickCount }, (_, pick) => {
      const word = u32[(selector.picks.address >> 2) + PICK_WORDS * pick];
      return this.dispatcher.ownerOf(word % 2 ** MODE_SHIFT);
    });
  }
}
