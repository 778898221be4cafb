import type { Dispatcher } from "../dispatch/dispatcher.ts";
import { INSTANCE_FLOATS } from "../kernels/classify.ts";
import { DRAW_WORDS, PICK_WORDS } from "../kernels/select.ts";
import { CUTOUT_ALPHA, isAdditive } from "../mesh/material.ts";
import type { AssetStore } from "./asset_store.ts";
import { GrowingBuffer } from "./growing_buffer.ts";
import { ObjectPipelines } from "./object_pipelines.ts";
import type { TargetKind } from "./target.ts";

const MATERIAL_FLOATS = 8;

/** Draws what the dispatcher has selected. */
export class ObjectPass {
  /** The statics' matrices that the last frame sent to the GPU. In a steady frame it is 0. */
  staticUploads = 0;
  readonly #device: GPUDevice;
  readonly #assets: AssetStore;
  readonly #dispatcher: Dispatcher;
  readonly #layout: GPUBindGroupLayout;
  readonly #pipelines: ObjectPipelines;
  readonly #statics: GrowingBuffer;
  readonly #animated: GrowingBuffer;
  readonly #materials: GrowingBuffer;
  readonly #picks: GrowingBuffer;
  #bound: { buffers: GPUBuffer[]; group: GPUBindGroup } | undefined;
  #materialsVersion = -1;

  constructor(
    device: GPUDevice,
    frameLayout: GPUBindGroupLayout,
    assets: AssetStore,
    dispatcher: Dispatcher,
  ) {
    this.#device = device;
    this.#assets = assets;
    this.#dispatcher = dispatcher;
    this.#layout = device.createBindGroupLayout({
      entries: [0, 1, 2].map((binding) => ({
        binding,
        visibility: GPUShaderStage.VERTEX,
        buffer: { type: "read-only-storage" },
      })),
    });
    this.#pipelines = new ObjectPipelines(device, [
      frameLayout,
      this.#layout,
      assets.textures.layout,
    ]);
    this.#statics = new GrowingBuffer(device, "static instances", GPUBufferUsage.STORAGE);
    this.#animated = new GrowingBuffer(device, "animated instances", GPUBufferUsage.STORAGE);
    this.#materials = new GrowingBuffer(device, "materials", GPUBufferUsage.STORAGE);
    this.#picks = new GrowingBuffer(device, "picks", GPUBufferUsage.VERTEX);
  }

  /** Uploads the last dispatch. Its picks and animated instances go straight from WASM memory. */
  prepare(): void {
    const { heap, selector, animated, groups, cache: { changed, instances } } = this.#dispatcher;
    this.staticUploads = 0;
    for (let range = 0; range < changed.length; range += 2) {
      const at = INSTANCE_FLOATS * changed[range];
      const count = changed[range + 1] - changed[range];
      this.#statics.write(at, instances, at, INSTANCE_FLOATS * count);
      this.staticUploads += count;
    }
    changed.length = 0;
    if (this.#materialsVersion !== groups.version) this.#uploadMaterials();
    this.#animated.write(
      0,
      heap.f32,
      animated.instances.address >> 2,
      INSTANCE_FLOATS * animated.instanceCount,
    );
    this.#picks.write(0, heap.u32, selector.picks.address >> 2, PICK_WORDS * selector.pickCount);
  }

  draw(pass: GPURenderPassEncoder, kind: TargetKind): void {
    const { heap: { u32 }, selector, groups } = this.#dispatcher;
    if (selector.drawCount === 0) return;
    pass.setBindGroup(1, this.#bindGroup());
    pass.setVertexBuffer(0, this.#assets.vertices.buffer);
    pass.setVertexBuffer(1, this.#picks.buffer);
    pass.setIndexBuffer(this.#assets.indices.buffer, "uint32");

    let translucencyKind = -1;
    let texture = -1;
    for (
      let draw = 0, at = selector.draws.address >> 2;
      draw < selector.drawCount;
      draw++, at += DRAW_WORDS
    ) {
      const group = groups.get(u32[at]);
      if (group.translucencyKind !== translucencyKind) {
        pass.setPipeline(this.#pipelines.get(kind, group));
      }
      if (group.texture !== texture) {
        pass.setBindGroup(2, this.#assets.textures.bindGroups[group.texture]!);
      }
      ({ translucencyKind, texture } = group);
      pass.drawIndexed(
        group.indexCount,
        u32[at + 2],
        group.firstIndex,
        group.baseVertex,
        u32[at + 1],
      );
    }
  }

  #uploadMaterials(): void {
    const { byId, version } = this.#dispatcher.groups;
    const floats = new Float32Array(MATERIAL_FLOATS * byId.length);
    for (const group of byId) {
      if (!group) continue;
      const { color, luminosity, blend, cutout } = group.material;
      const rest = [group.layer, luminosity, Number(isAdditive(blend)), cutout ? CUTOUT_ALPHA : 0];
      floats.set([...color, ...rest], MATERIAL_FLOATS * group.id);
    }
    this.#materials.write(0, floats);
    this.#materialsVersion = version;
  }

  #bindGroup(): GPUBindGroup {
    const old = this.#bound?.buffers;
    if (
      old?.[0] !== this.#statics.buffer || old[1] !== this.#animated.buffer ||
      old[2] !== this.#materials.buffer
    ) {
      const buffers = [this.#statics.buffer, this.#animated.buffer, this.#materials.buffer];
      const entries = buffers.map((buffer, binding) => ({ binding, resource: { buffer } }));
      this.#bound = {
        buffers,
        group: this.#device.createBindGroup({ layout: this.#layout, entries }),
      };
    }
    return this.#bound!.group;
  }
}
