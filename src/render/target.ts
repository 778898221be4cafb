import type { Rgb } from "../sky/daylight.ts";

export const DEPTH_FORMAT: GPUTextureFormat = "depth32float";

/** Depth is reversed, which with a float buffer keeps the horizon as exact as the foreground. */
export const NEARER_OR_SAME: GPUCompareFunction = "greater-equal";

/** What a pipeline has to know of the picture that it draws in. */
export interface TargetKind {
  readonly format: GPUTextureFormat;
  readonly samples: 1 | 4;
  /** Whether each pixel gets the number of the pick that shows there, in place of its colour. */
  readonly identifies?: boolean;
}

const kinds = new Map<string, TargetKind>();

/** The depth and multisample buffers behind pictures of one size. */
export class Target implements Disposable {
  /** One object for all that are equal, since pipelines are kept by it. */
  readonly kind: TargetKind;
  readonly #textures: GPUTexture[] = [];
  readonly #color: GPURenderPassColorAttachment;
  readonly #pass: GPURenderPassDescriptor;

  constructor(
    device: GPUDevice,
    kind: TargetKind,
    readonly width: number,
    readonly height: number,
  ) {
    const name = `${kind.format} ${kind.samples} ${kind.identifies === true}`;
    this.kind = kinds.getOrInsert(name, kind);
    const attachment = (label: string, format: GPUTextureFormat): GPUTextureView => {
      const usage = GPUTextureUsage.RENDER_ATTACHMENT;
      const texture = device.createTexture({
        label,
        size: [width, height],
        format,
        sampleCount: kind.samples,
        usage,
      });
      this.#textures.push(texture);
      return texture.createView();
    };
    this.#color = {
      view: (kind.samples > 1 ? attachment("samples", kind.format) : undefined)!,
      loadOp: "clear",
      storeOp: kind.samples > 1 ? "discard" : "store",
      clearValue: [0, 0, 0, 1],
    };
    this.#pass = {
      colorAttachments: [this.#color],
      depthStencilAttachment: {
        view: attachment("depth", DEPTH_FORMAT),
        depthLoadOp: "clear",
        depthClearValue: 0,
        depthStoreOp: "discard",
      },
    };
  }

  /** The pass that clears `picture` and draws in it. The next call reuses the object. */
  passInto(picture: GPUTextureView, background: Rgb): GPURenderPassDescriptor {
    if (this.kind.samples > 1) this.#color.resolveTarget = picture;
    else this.#color.view = picture;
    for (let channel = 0; channel < 3; channel++) {
      (this.#color.clearValue as number[])[channel] = background[channel];
    }
    return this.#pass;
  }

  [Symbol.dispose](): void {
    for (const texture of this.#textures) texture.destroy();
  }
}
