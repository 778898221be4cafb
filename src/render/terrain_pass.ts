import type { Frustum } from "../dispatch/frustum.ts";
import { BLOCK_SIZE, blockX, blockY, CELL_SIZE, CELLS_PER_SIDE } from "../space/landblocks.ts";
import type { TerrainArray } from "../terrain/layers.ts";
import { fanIndices, gridIndices } from "../terrain/levels.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import { BufferBindings } from "./buffer_bindings.ts";
import { GrowingBuffer } from "./growing_buffer.ts";
import { FRAME_WGSL, TERRAIN_WGSL } from "./shaders.generated.ts";
import { DEPTH_FORMAT, NEARER_OR_SAME, type TargetKind } from "./target.ts";
import { NONE, type TerrainStore } from "./terrain_store.ts";
import { createTextureArray, type Samplers, writeLayer } from "./textures.ts";

const VERTICES_PER_BLOCK = 6 * CELLS_PER_SIDE ** 2;
const BLOCK_WORDS = 2;
/** A level gives way to the next where a cell is fewer pixels across than this. */
const LEAST_TEXTURED_PIXELS = 3;
const LEAST_GRID_PIXELS = 0.75;

/** The landblocks in view that are drawn in one way. */
interface Level {
  vertex: string;
  fragment: string;
  /** Absent if each cell has vertices of its own. */
  indices?: { first: number; count: number };
  /** For each, its slot and its first row of holes. */
  blocks: Uint32Array<ArrayBuffer>;
  count: number;
  /** Where they start among those of all levels. */
  first: number;
  pipelines: Map<TargetKind, GPURenderPipeline>;
}

/** Draws all the terrain in view, with one call for each level. */
export class TerrainPass {
  readonly #device: GPUDevice;
  readonly #samplers: Samplers;
  readonly #store: TerrainStore;
  readonly #module: GPUShaderModule;
  readonly #layout: GPUBindGroupLayout;
  readonly #pipelineLayout: GPUPipelineLayout;
  readonly #indices: GrowingBuffer;
  readonly #types: GrowingBuffer;
  /** With holes, textured, as a grid and as a fan. */
  readonly #levels: Level[];
  /** The landblocks of all levels, on the GPU and as they were last sent there. */
  readonly #inView: GrowingBuffer;
  readonly #sent: Uint32Array<ArrayBuffer>;
  readonly #box = new Float64Array(6);
  #texture: GPUTexture | undefined;
  #bindings: BufferBindings | undefined;

  constructor(
    device: GPUDevice,
    frameLayout: GPUBindGroupLayout,
    samplers: Samplers,
    store: TerrainStore,
  ) {
    const { VERTEX, FRAGMENT } = GPUShaderStage;
    this.#device = device;
    this.#samplers = samplers;
    this.#store = store;
    this.#module = device.createShaderModule({ label: "terrain", code: FRAME_WGSL + TERRAIN_WGSL });
    this.#layout = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility: VERTEX | FRAGMENT, buffer: {} },
        { binding: 1, visibility: VERTEX, buffer: { type: "read-only-storage" } },
        { binding: 2, visibility: VERTEX | FRAGMENT, texture: { viewDimension: "2d-array" } },
        { binding: 3, visibility: VERTEX | FRAGMENT, sampler: {} },
        { binding: 4, visibility: FRAGMENT, sampler: {} },
        { binding: 5, visibility: FRAGMENT, buffer: { type: "read-only-storage" } },
        { binding: 6, visibility: FRAGMENT, texture: { viewDimension: "2d-array" } },
      ],
    });
    this.#pipelineLayout = device.createPipelineLayout({
      bindGroupLayouts: [frameLayout, this.#layout],
    });

    this.#types = new GrowingBuffer(device, "terrain types", GPUBufferUsage.UNIFORM);
    this.#inView = new GrowingBuffer(device, "terrain in view", GPUBufferUsage.VERTEX);
    this.#sent = new Uint32Array(BLOCK_WORDS * store.landblocks.length);
    this.#inView.reserve(this.#sent.length);
    const [grid, fan] = [gridIndices(), fanIndices()];
    this.#indices = new GrowingBuffer(device, "terrain indices", GPUBufferUsage.INDEX);
    this.#indices.write(0, Uint32Array.of(...grid, ...fan));
    this.#levels = [
      { vertex: "near", fragment: "holed" },
      { vertex: "near", fragment: "whole" },
      { vertex: "far", fragment: "tinted", indices: { first: 0, count: grid.length } },
      { vertex: "far", fragment: "tinted", indices: { first: grid.length, count: fan.length } },
    ].map((level) => ({
      ...level,
      blocks: new Uint32Array(BLOCK_WORDS * store.landblocks.length),
      count: 0,
      first: 0,
      pipelines: new Map(),
    }));
  }

  setArray({ types, layerCount, side }: TerrainArray): void {
    const device = this.#device;
    const levels = { length: 32 - Math.clz32(side) };
    const sample = { width: side, height: side, format: "rgba8unorm", levels } as const;
    this.#texture?.destroy();
    const texture = this.#texture = createTextureArray(device, "terrain", sample, layerCount);
    const table = this.#types;
    table.write(0, new Float32Array(types.flatMap(({ layer, tiling }) => [layer, tiling, 0, 0])));
    const view = texture.createView({ dimension: "2d-array" });
    this.#bindings = new BufferBindings(device, this.#layout, [
      table,
      this.#store.patches,
      view,
      this.#samplers.repeating,
      this.#samplers.clamped,
      this.#store.holes,
      view,
    ]);
  }

  setLayer(layer: number, pixels: PreparedTexture): Generator<void> {
    return writeLayer(this.#device, this.#texture!, layer, pixels);
  }

  /** Culls the landblocks and gives them levels. It writes buffers, so it comes before the pass. */
  prepare(frustum: Frustum, pictureHeight: number, showsHoles: boolean): void {
    const { landblocks, lows, highs, firstHoleRows, slotCount } = this.#store;
    const { eye, usesLevels } = frustum;
    const box = this.#box, levels = this.#levels;
    const cellPixels = CELL_SIZE * frustum.magnification * pictureHeight / 2;
    const texturedReach = (cellPixels / LEAST_TEXTURED_PIXELS) ** 2;
    const gridReach = (cellPixels / LEAST_GRID_PIXELS) ** 2;
    for (let index = 0; index < levels.length; index++) levels[index].count = 0;
    for (let slot = 0; slot < slotCount; slot++) {
      const landblock = landblocks[slot];
      if (landblock === NONE) continue;
      box[3] = (box[0] = BLOCK_SIZE * blockX(landblock)) + BLOCK_SIZE;
      box[4] = (box[1] = BLOCK_SIZE * blockY(landblock)) + BLOCK_SIZE;
      box[2] = lows[slot];
      box[5] = highs[slot];
      if (!frustum.touches(box)) continue;
      let squared = 0;
      for (let axis = 0; axis < 3; axis++) {
        squared += Math.max(0, box[axis] - eye[axis], eye[axis] - box[axis + 3]) ** 2;
      }
      if (!usesLevels) squared = 1;
      const holes = showsHoles ? firstHoleRows[landblock] : 0;
      const level = levels[holes ? 0 : squared < texturedReach ? 1 : squared < gridReach ? 2 : 3];
      level.blocks[BLOCK_WORDS * level.count] = slot;
      level.blocks[BLOCK_WORDS * level.count++ + 1] = holes;
    }
    this.#upload();
  }

  draw(pass: GPURenderPassEncoder, kind: TargetKind): void {
    if (!this.#bindings) return;
    pass.setBindGroup(1, this.#bindings.group);
    pass.setIndexBuffer(this.#indices.buffer, "uint32");
    pass.setVertexBuffer(0, this.#inView.buffer);
    for (let index = 0; index < this.#levels.length; index++) {
      const level = this.#levels[index];
      if (level.count === 0) continue;
      pass.setPipeline(level.pipelines.get(kind) ?? this.#createPipeline(level, kind));
      const { indices, count, first } = level;
      if (indices) pass.drawIndexed(indices.count, count, indices.first, 0, first);
      else pass.draw(VERTICES_PER_BLOCK, count, 0, first);
    }
  }

  /** A write costs as much as twenty draws, so there is one, and none if nothing has changed. */
  #upload(): void {
    const sent = this.#sent;
    let end = 0, hasChanged = false;
    for (const level of this.#levels) {
      level.first = end / BLOCK_WORDS;
      for (let at = 0; at < BLOCK_WORDS * level.count; at++, end++) {
        hasChanged ||= sent[end] !== level.blocks[at];
        sent[end] = level.blocks[at];
      }
    }
    if (hasChanged) this.#inView.write(0, sent, 0, end);
  }

  #createPipeline(level: Level, kind: TargetKind): GPURenderPipeline {
    const module = this.#module;
    const blocks: GPUVertexBufferLayout = {
      arrayStride: 4 * BLOCK_WORDS,
      stepMode: "instance",
      attributes: [{ shaderLocation: 0, offset: 0, format: "uint32x2" }],
    };
    const writeMask = kind.identifies ? 0 : GPUColorWrite.ALL;
    const pipeline = this.#device.createRenderPipeline({
      label: `terrain ${level.fragment}`,
      layout: this.#pipelineLayout,
      vertex: { module, entryPoint: level.vertex, buffers: [blocks] },
      fragment: {
        module,
        entryPoint: level.fragment,
        targets: [{ format: kind.format, writeMask }],
      },
      primitive: { cullMode: "back" },
      depthStencil: { format: DEPTH_FORMAT, depthWriteEnabled: true, depthCompare: NEARER_OR_SAME },
      multisample: { count: kind.samples },
    });
    level.pipelines.set(kind, pipeline);
    return pipeline;
  }
}
