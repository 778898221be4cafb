import { RangeAllocator } from "../base/range_allocator.ts";
import type { Frustum } from "../dispatch/frustum.ts";
import { BLOCK_SIZE, blockX, blockY, CELLS_PER_SIDE } from "../space/landblocks.ts";
import type { Ground } from "../terrain/ground.ts";
import { PATCH_WORDS } from "../terrain/patch.ts";
import type { PreparedTerrainTextures } from "../world/loader_worker.ts";
import { GrowingBuffer } from "./growing_buffer.ts";
import { FRAME_WGSL, TERRAIN_WGSL } from "./shaders.generated.ts";
import { DEPTH_FORMAT, NEARER_OR_SAME, type TargetKind } from "./target.ts";
import { createTextureArray, type Samplers, writeLayer } from "./textures.ts";

const VERTICES_PER_BLOCK = 6 * CELLS_PER_SIDE ** 2;

/** Draws all the terrain in view with one call. */
export class TerrainPass {
  readonly #device: GPUDevice;
  readonly #samplers: Samplers;
  readonly #module: GPUShaderModule;
  readonly #layout: GPUBindGroupLayout;
  readonly #pipelineLayout: GPUPipelineLayout;
  readonly #pipelines = new Map<TargetKind, GPURenderPipeline>();
  readonly #patches: GrowingBuffer;
  readonly #inView: GrowingBuffer;
  readonly #slots = new RangeAllocator();
  readonly #slotOfLandblock = new Map<number, number>();
  /** By slot. */
  readonly #boxes: (Float64Array | undefined)[] = [];
  #slotsInView = new Uint32Array(0);
  #countInView = 0;
  #textures: { types: GPUBuffer; layers: GPUTextureView } | undefined;
  #bindGroup: GPUBindGroup | undefined;

  constructor(device: GPUDevice, frameLayout: GPUBindGroupLayout, samplers: Samplers) {
    const { VERTEX, FRAGMENT } = GPUShaderStage;
    this.#device = device;
    this.#samplers = samplers;
    this.#module = device.createShaderModule({ label: "terrain", code: FRAME_WGSL + TERRAIN_WGSL });
    this.#layout = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility: FRAGMENT, buffer: {} },
        { binding: 1, visibility: VERTEX, buffer: { type: "read-only-storage" } },
        { binding: 2, visibility: FRAGMENT, texture: { viewDimension: "2d-array" } },
        { binding: 3, visibility: FRAGMENT, sampler: {} },
        { binding: 4, visibility: FRAGMENT, sampler: {} },
      ],
    });
    this.#pipelineLayout = device.createPipelineLayout({
      bindGroupLayouts: [frameLayout, this.#layout],
    });
    this.#patches = new GrowingBuffer(device, "terrain patches", GPUBufferUsage.STORAGE);
    this.#inView = new GrowingBuffer(device, "terrain in view", GPUBufferUsage.VERTEX);
  }

  setTextures({ types, layers }: PreparedTerrainTextures): void {
    const device = this.#device;
    const images = layers.map((chain) => ({
      width: chain[0].width,
      height: chain[0].height,
      format: "rgba8unorm" as const,
      levels: chain.map(({ pixels }) => pixels),
    }));
    const texture = createTextureArray(device, "terrain", images[0], images.length);
    images.forEach((image, layer) => writeLayer(device, texture, layer, image));

    const floats = new Float32Array(types.flatMap(({ layer, tiling }) => [layer, tiling, 0, 0]));
    const usage = GPUBufferUsage.UNIFORM | GPUBufferUsage.COPY_DST;
    const buffer = device.createBuffer({ label: "terrain types", size: floats.byteLength, usage });
    device.queue.writeBuffer(buffer, 0, floats);
    this.#textures = { types: buffer, layers: texture.createView({ dimension: "2d-array" }) };
  }

  add({ landblock, heights }: Ground, patch: Uint32Array<ArrayBuffer>): void {
    const slot = this.#slots.allocate(1);
    const [west, south] = [BLOCK_SIZE * blockX(landblock), BLOCK_SIZE * blockY(landblock)];
    this.#slotOfLandblock.set(landblock, slot);
    this.#boxes[slot] = Float64Array.of(
      west,
      south,
      Math.min(...heights),
      west + BLOCK_SIZE,
      south + BLOCK_SIZE,
      Math.max(...heights),
    );
    if (this.#slotsInView.length <= slot) this.#slotsInView = new Uint32Array(2 * slot + 1);
    const before = this.#patches.buffer;
    this.#patches.write(PATCH_WORDS * slot, patch);
    if (this.#patches.buffer !== before) this.#bindGroup = undefined;
  }

  remove(landblock: number): void {
    const slot = this.#slotOfLandblock.get(landblock);
    if (slot === undefined) return;
    this.#slotOfLandblock.delete(landblock);
    this.#boxes[slot] = undefined;
    this.#slots.free(slot, 1);
  }

  /** Culls the landblocks. It writes buffers, so it comes before the pass. */
  prepare(frustum: Frustum): void {
    let count = 0;
    for (let slot = 0; slot < this.#boxes.length; slot++) {
      const box = this.#boxes[slot];
      if (box && frustum.touches(box)) this.#slotsInView[count++] = slot;
    }
    this.#inView.write(0, this.#slotsInView, 0, this.#countInView = count);
  }

  draw(pass: GPURenderPassEncoder, kind: TargetKind): void {
    if (!this.#textures || this.#countInView === 0) return;
    pass.setPipeline(this.#pipelines.get(kind) ?? this.#createPipeline(kind));
    pass.setBindGroup(
      1,
      this.#bindGroup ??= this.#bind(this.#textures.types, this.#textures.layers),
    );
    pass.setVertexBuffer(0, this.#inView.buffer);
    pass.draw(VERTICES_PER_BLOCK, this.#countInView);
  }

  #bind(types: GPUBuffer, layers: GPUTextureView): GPUBindGroup {
    const { repeating, clamped } = this.#samplers;
    const resources = [
      { buffer: types },
      { buffer: this.#patches.buffer },
      layers,
      repeating,
      clamped,
    ];
    return this.#device.createBindGroup({
      layout: this.#layout,
      entries: resources.map((resource, binding) => ({ binding, resource })),
    });
  }

  #createPipeline(kind: TargetKind): GPURenderPipeline {
    const module = this.#module;
    const slots: GPUVertexBufferLayout = {
      arrayStride: 4,
      stepMode: "instance",
      attributes: [{ shaderLocation: 0, offset: 0, format: "uint32" }],
    };
    const pipeline = this.#device.createRenderPipeline({
      label: "terrain",
      layout: this.#pipelineLayout,
      vertex: { module, buffers: [slots] },
      fragment: { module, targets: [{ format: kind.format }] },
      primitive: { cullMode: "back" },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: NEARER_OR_SAME },
      multisample: { count: kind.samples },
    });
    this.#pipelines.set(kind, pipeline);
    return pipeline;
  }
}
