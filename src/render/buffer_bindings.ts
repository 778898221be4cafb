import { GrowingBuffer } from "./growing_buffer.ts";

/** A bind group that is made again when one of its buffers has grown. */
export class BufferBindings {
  readonly #buffers: GrowingBuffer[];
  readonly #create: () => GPUBindGroup;
  #bound: GPUBuffer[] = [];
  #group: GPUBindGroup | undefined;

  /** `resources` are in the order of their binding numbers. */
  constructor(
    device: GPUDevice,
    layout: GPUBindGroupLayout,
    resources: (GrowingBuffer | GPUBindingResource)[],
  ) {
    const grows = (resource: unknown): resource is GrowingBuffer =>
      resource instanceof GrowingBuffer;
    this.#buffers = resources.filter(grows);
    this.#create = () =>
      device.createBindGroup({
        layout,
        entries: resources.map((resource, binding) => ({
          binding,
          resource: grows(resource) ? { buffer: resource.buffer } : resource,
        })),
      });
  }

  get group(): GPUBindGroup {
    for (let index = 0; index < this.#buffers.length; index++) {
      if (this.#buffers[index].buffer !== this.#bound[index]) this.#rebind();
    }
    return this.#group!;
  }

  #rebind(): void {
    this.#bound = this.#buffers.map(({ buffer }) => buffer);
    this.#group = this.#create();
  }
}
