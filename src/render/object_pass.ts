import type { Dispatcher } from "../dispatch/dispatcher.ts";
import { INSTANCE_FLOATS } from "../kernels/instance.generated.ts";
import { DRAW_WORDS } from "../kernels/select.ts";
import { cutoutAlphaOf, isAdditive, texelAlphaOf } from "../mesh/material.ts";
import type { AssetStore } from "./asset_store.ts";
import { BufferBindings } from "./buffer_bindings.ts";
import { CALL_WORDS, DrawCalls } from "./draw_calls.ts";
import { GrowingBuffer } from "./growing_buffer.ts";
import { ObjectPipelines } from "./object_pipelines.ts";
import { MATERIAL_AT, MATERIAL_WORDS } from "./shaders.generated.ts";
import type { TargetKind } from "./target.ts";

/** Draws what the dispatcher has selected, after the sky. */
export class ObjectPass {
  /** The statics' matrices that the last frame sent to the GPU. In a steady frame it is 0. */
  staticUploads = 0;
  readonly #assets: AssetStore;
  readonly #dispatcher: Dispatcher;
  readonly #pipelines: ObjectPipelines;
  readonly #statics: GrowingBuffer;
  readonly #animated: GrowingBuffer;
  readonly #materials: GrowingBuffer;
  readonly #picks: GrowingBuffer;
  readonly #plan = new DrawCalls();
  readonly #bindings: BufferBindings;
  readonly #material = new Float32Array(MATERIAL_WORDS);
  readonly #materialWords = new Uint32Array(this.#material.buffer);

  constructor(
    device: GPUDevice,
    frameLayout: GPUBindGroupLayout,
    assets: AssetStore,
    dispatcher: Dispatcher,
  ) {
    this.#assets = assets;
    this.#dispatcher = dispatcher;
    this.#statics = new GrowingBuffer(device, "static instances", GPUBufferUsage.STORAGE);
    this.#animated = new GrowingBuffer(device, "animated instances", GPUBufferUsage.STORAGE);
    this.#materials = new GrowingBuffer(device, "materials", GPUBufferUsage.STORAGE);
    this.#picks = new GrowingBuffer(device, "picks", GPUBufferUsage.STORAGE);
    const buffers = [
      this.#statics,
      this.#animated,
      this.#materials,
      assets.lights.rows,
      this.#picks,
      assets.indices,
      assets.vertices,
    ];
    const layout = device.createBindGroupLayout({
      entries: buffers.map((_, binding) => ({
        binding,
        visibility: GPUShaderStage.VERTEX,
        buffer: { type: "read-only-storage" },
      })),
    });
    this.#bindings = new BufferBindings(device, layout, buffers);
    this.#pipelines = new ObjectPipelines(device, [frameLayout, layout, assets.textures.layout]);
  }

  get callCount(): number {
    return this.#plan.callCount;
  }

  /** Uploads the last dispatch. Its animated instances go straight from WASM memory. */
  prepare({ identifies }: TargetKind): void {
    const { heap, animated: { classifier }, groups, cache } = this.#dispatcher;
    this.staticUploads = 0;
    if (cache.changed.length > 0) this.#uploadStatics();
    if (groups.added.length > 0) this.#uploadMaterials();
    const { instances, instanceCount } = classifier;
    this.#animated.write(0, heap.f32, instances.address >> 2, INSTANCE_FLOATS * instanceCount);
    this.#plan.plan(this.#dispatcher, !identifies);
    this.#picks.write(0, this.#plan.picks, 0, this.#plan.pickWords);
  }

  draw(pass: GPURenderPassEncoder, kind: TargetKind): void {
    const { groups } = this.#dispatcher, { calls, callCount } = this.#plan;
    pass.setBindGroup(1, this.#bindings.group);
    pass.setIndexBuffer(this.#assets.indices.buffer, "uint32");
    let translucencyKind = -1, texture = -1;
    for (let at = 0; at < CALL_WORDS * callCount; at += CALL_WORDS) {
      const group = groups.get(calls[at]);
      if (group.translucencyKind !== translucencyKind) {
        pass.setPipeline(this.#pipelines.get(kind, group));
        translucencyKind = group.translucencyKind;
      }
      if (group.texture !== texture) {
        pass.setBindGroup(2, this.#assets.textures.bindGroups[texture = group.texture]!);
      }
      const first = calls[at + 1], count = calls[at + 2], picks = calls[at + 3];
      if (picks === 0) pass.draw(count, 1, first);
      else pass.drawIndexed(count, picks, first, 0, calls[at + 4] + 1);
    }
  }

  /** Draws the edge lines of the same picks, over what {@link draw} drew. */
  drawWireframe(pass: GPURenderPassEncoder, kind: TargetKind): void {
    const { heap: { u32 }, selector, groups } = this.#dispatcher;
    const { edges } = this.#assets;
    pass.setPipeline(this.#pipelines.wireframe(kind));
    pass.setIndexBuffer(edges.indices.buffer, "uint32");
    const first = selector.draws.address >> 2;
    for (let at = first; at < first + DRAW_WORDS * selector.drawCount; at += DRAW_WORDS) {
      const lines = edges.rangeOf(groups.get(u32[at]).firstIndex);
      if (lines) pass.drawIndexed(lines.count, u32[at + 2], lines.first, 0, u32[at + 1] + 1);
    }
  }

  #uploadStatics(): void {
    const { changed, instances } = this.#dispatcher.cache;
    for (let range = 0; range < changed.length; range += 2) {
      const at = INSTANCE_FLOATS * changed[range];
      const count = changed[range + 1] - changed[range];
      this.#statics.write(at, instances, at, INSTANCE_FLOATS * count);
      this.staticUploads += count;
    }
    changed.length = 0;
  }

  #uploadMaterials(): void {
    const { byId, added } = this.#dispatcher.groups;
    for (const id of added.splice(0)) {
      const group = byId[id];
      if (!group) continue;
      this.#plan.learn(group);
      const { color, texture, luminosity, blend, cutout } = group.material;
      const floats = this.#material, words = this.#materialWords;
      floats.set(color, MATERIAL_AT.color);
      floats[MATERIAL_AT.layer] = group.layer;
      floats[MATERIAL_AT.luminosity] = luminosity;
      floats[MATERIAL_AT.isAdditive] = Number(isAdditive(blend));
      floats[MATERIAL_AT.cutout] = cutoutAlphaOf(group.material);
      words[MATERIAL_AT.baseVertex] = group.baseVertex;
      words[MATERIAL_AT.endIndex] = group.firstIndex + group.indexCount;
      floats[MATERIAL_AT.texelAlpha] = texelAlphaOf(group.material);
      floats[MATERIAL_AT.takesDetail] = Number(texture !== null && blend === "opaque" && !cutout);
      this.#materials.write(MATERIAL_WORDS * id, this.#material);
    }
  }
}
