import type { Snapshot } from "../compositor/compositor.ts";
import { clip, type ImageResolver, keyedColor, type LiveImage } from "../compositor/host.ts";
import { GrowingBuffer } from "./growing_buffer.ts";
import { OVERLAY_WGSL } from "./shaders.generated.ts";

/** Four edges, the shift from pixel to texel, and the keyed colour. */
const INSTANCE_WORDS = 7;

const OVER: GPUBlendComponent = { srcFactor: "one", dstFactor: "one-minus-src-alpha" };

/** An image id that the snapshot uses. */
interface Resident {
  readonly id: number;
  /** What was last uploaded, and its version then. */
  image?: LiveImage;
  version?: number;
  copy?: { texture: GPUTexture; bindGroup: GPUBindGroup; width: number; height: number };
}

/**
 * The compositor's WebGPU host. Over an opaque picture it gives what `drawSnapshot` does; over a
 * translucent one, colours are premultiplied by alpha.
 */
export class OverlayPass implements Disposable {
  readonly #device: GPUDevice;
  readonly #imageOf: ImageResolver;
  readonly #pipeline: GPURenderPipeline;
  readonly #layout: GPUBindGroupLayout;
  readonly #instances: GrowingBuffer;
  readonly #size = { width: 0, height: 0 };
  readonly #commands: GPUCommandBuffer[] = [];
  #descriptor: { colorAttachments: [GPURenderPassColorAttachment] } | undefined;
  #snapshot: Snapshot | undefined;
  #residents: Resident[] = [];
  /** For each instance. */
  #bindGroups: GPUBindGroup[] = [];

  /** `format` is that of the pictures to draw on, and must not be an `-srgb` one. */
  constructor(device: GPUDevice, format: GPUTextureFormat, imageOf: ImageResolver) {
    const module = device.createShaderModule({ label: "overlay", code: OVERLAY_WGSL });
    const attributes: GPUVertexAttribute[] = [
      { shaderLocation: 0, offset: 0, format: "float32x4" },
      { shaderLocation: 1, offset: 16, format: "sint32x3" },
    ];
    this.#device = device;
    this.#imageOf = imageOf;
    this.#instances = new GrowingBuffer(device, "overlay", GPUBufferUsage.VERTEX);
    this.#pipeline = device.createRenderPipeline({
      label: "overlay",
      layout: "auto",
      vertex: {
        module,
        buffers: [{ arrayStride: 4 * INSTANCE_WORDS, stepMode: "instance", attributes }],
      },
      fragment: { module, targets: [{ format, blend: { color: OVER, alpha: OVER } }] },
      primitive: { topology: "triangle-strip" },
    });
    this.#layout = this.#pipeline.getBindGroupLayout(0);
  }

  /**
   * Draws a snapshot over `picture`, a single-sample view of `width` by `height`, and submits it.
   * Only what changed since the last call is uploaded, and images that it no longer uses are freed.
   */
  draw(snapshot: Snapshot, picture: GPUTextureView, width: number, height: number): void {
    let isStale = width !== this.#size.width || height !== this.#size.height;
    if (snapshot !== this.#snapshot) {
      this.#adopt(snapshot);
      isStale = true;
    }
    for (let index = 0; index < this.#residents.length; index++) {
      if (this.#refresh(this.#residents[index])) isStale = true;
    }
    if (isStale) this.#place(snapshot, width, height);
    if (this.#bindGroups.length > 0) this.#submit(picture);
  }

  /** Frees its textures and its buffer. */
  [Symbol.dispose](): void {
    this.#adopt([]);
    this.#instances.buffer.destroy();
  }

  #adopt(snapshot: Snapshot): void {
    const ids = new Set(snapshot.map(({ imageId }) => imageId).filter((id) => id !== undefined));
    this.#snapshot = snapshot;
    this.#residents = this.#residents.filter(({ id, copy }) => {
      if (!ids.has(id)) copy?.texture.destroy();
      return ids.delete(id);
    });
    for (const id of ids) this.#residents.push({ id });
  }

  /** Brings an image's copy up to date. Gives whether that is another texture now. */
  #refresh(resident: Resident): boolean {
    const image = this.#imageOf(resident.id);
    if (image === resident.image && image?.version === resident.version) return false;
    resident.image = image;
    resident.version = image?.version;
    const old = resident.copy;
    if (old?.width !== image?.width || old?.height !== image?.height) {
      old?.texture.destroy();
      resident.copy = image && this.#allocate(image);
    }
    if (image) {
      this.#device.queue.writeTexture(
        { texture: resident.copy!.texture },
        image.pixels as Uint8Array<ArrayBuffer>,
        { bytesPerRow: 4 * image.width },
        [image.width, image.height],
      );
    }
    return resident.copy !== old;
  }

  #allocate({ width, height }: LiveImage): Resident["copy"] {
    const texture = this.#device.createTexture({
      label: "overlay image",
      size: [width, height],
      format: "rgba8unorm",
      usage: GPUTextureUsage.TEXTURE_BINDING | GPUTextureUsage.COPY_DST,
    });
    const entries = [{ binding: 0, resource: texture.createView() }];
    const bindGroup = this.#device.createBindGroup({ layout: this.#layout, entries });
    return { texture, bindGroup, width, height };
  }

  #place(snapshot: Snapshot, width: number, height: number): void {
    const copies = new Map(this.#residents.map(({ id, copy }) => [id, copy]));
    const floats = new Float32Array(INSTANCE_WORDS * snapshot.length);
    const integers = new Int32Array(floats.buffer);
    Object.assign(this.#size, { width, height });
    this.#bindGroups = [];
    for (const item of snapshot) {
      const copy = item.imageId === undefined ? undefined : copies.get(item.imageId);
      const blit = copy && clip(item, copy, this.#size);
      if (!blit) continue;
      const at = INSTANCE_WORDS * this.#bindGroups.length;
      floats[at] = 2 * blit.dx / width - 1;
      floats[at + 1] = 1 - 2 * blit.dy / height;
      floats[at + 2] = 2 * (blit.dx + blit.width) / width - 1;
      floats[at + 3] = 1 - 2 * (blit.dy + blit.height) / height;
      integers[at + 4] = blit.sx - blit.dx;
      integers[at + 5] = blit.sy - blit.dy;
      integers[at + 6] = keyedColor(item.colorKey);
      this.#bindGroups.push(copy.bindGroup);
    }
    this.#instances.write(0, floats, 0, INSTANCE_WORDS * this.#bindGroups.length);
  }

  #submit(view: GPUTextureView): void {
    this.#descriptor ??= { colorAttachments: [{ view, loadOp: "load", storeOp: "store" }] };
    this.#descriptor.colorAttachments[0].view = view;
    const encoder = this.#device.createCommandEncoder();
    const pass = encoder.beginRenderPass(this.#descriptor);
    pass.setPipeline(this.#pipeline);
    pass.setVertexBuffer(0, this.#instances.buffer);
    const groups = this.#bindGroups;
    for (let first = 0, end = 1; first < groups.length; first = end++) {
      while (end < groups.length && groups[end] === groups[first]) end++;
      pass.setBindGroup(0, groups[first]);
      pass.draw(4, end - first, 0, first);
    }
    pass.end();
    this.#commands[0] = encoder.finish();
    this.#device.queue.submit(this.#commands);
  }
}
