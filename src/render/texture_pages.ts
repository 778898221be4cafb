import { clamp } from "../base/math.ts";
import type { PreparedTexture } from "../texture/prepare_texture.ts";
import { createTextureArray, type Samplers, writeLayer } from "./textures.ts";

/** A texture array that textures of one size and format share, so that draws seldom rebind. */
interface Page {
  id: number;
  kind: string;
  texture: GPUTexture;
  capacity: number;
  bytes: number;
  freeLayers: number[];
}

/** Of the first level. Larger pages mean fewer calls, and more memory in layers that stay empty. */
const FIRST_PAGE_BYTES = 2 * 2 ** 20;
const MOST_PAGE_BYTES = 8 * 2 ** 20;
const MOST_PAGE_LAYERS = 64;
/** Empty pages are kept up to this. A new one costs a frame some milliseconds, and scatters memory. */
const MOST_EMPTY_BYTES = 64 * 2 ** 20;

/** The objects' textures on the GPU, by id. */
export class TexturePages {
  readonly layout: GPUBindGroupLayout;
  /** By the `texture` number of {@link locate}. */
  readonly bindGroups: (GPUBindGroup | undefined)[] = [];
  readonly #device: GPUDevice;
  readonly #samplers: Samplers;
  readonly #pages: (Page | undefined)[] = [];
  readonly #places = new Map<number, { page: Page; layer: number }>();

  constructor(device: GPUDevice, samplers: Samplers) {
    this.#device = device;
    this.#samplers = samplers;
    this.layout = device.createBindGroupLayout({
      entries: [
        { binding: 0, visibility: GPUShaderStage.FRAGMENT, texture: { viewDimension: "2d-array" } },
        { binding: 1, visibility: GPUShaderStage.FRAGMENT, sampler: {} },
      ],
    });
  }

  get size(): number {
    return this.#places.size;
  }

  /** The pixels are uploaded as the result is iterated. */
  add(id: number, texture: PreparedTexture): Generator<void> {
    const kind = `${texture.width}x${texture.height} ${texture.format}`;
    const page = this.#pages.find((page) => page?.kind === kind && page.freeLayers.length > 0) ??
      this.#addPage(kind, texture);
    const layer = page.freeLayers.pop()!;
    this.#places.set(id, { page, layer });
    return writeLayer(this.#device, page.texture, layer, texture);
  }

  remove(id: number): void {
    const { page, layer } = this.#places.get(id)!;
    this.#places.delete(id);
    if (page.freeLayers.push(layer) < page.capacity) return;
    const empty = this.#pages.filter((page) => page && page.freeLayers.length === page.capacity);
    if (empty.reduce((sum, page) => sum + page!.bytes, 0) <= MOST_EMPTY_BYTES) return;
    page.texture.destroy();
    this.#pages[page.id] = undefined;
    this.bindGroups.fill(undefined, 2 * page.id, 2 * page.id + 2);
  }

  locate(id: number, wraps: boolean): { texture: number; layer: number } {
    const { page, layer } = this.#places.get(id)!;
    return { texture: 2 * page.id + Number(wraps), layer };
  }

  /** Each page of a kind is twice the last, so a rare size wastes little and a common one binds little. */
  #addPage(kind: string, sample: PreparedTexture): Page {
    const earlier = this.#pages.filter((page) => page?.kind === kind).length;
    const wanted = Math.min(FIRST_PAGE_BYTES * 2 ** earlier, MOST_PAGE_BYTES);
    // An array of one layer is given a second anyway.
    const capacity = clamp(Math.floor(wanted / sample.levels[0].length), 2, MOST_PAGE_LAYERS);
    const texture = createTextureArray(this.#device, `textures ${kind}`, sample, capacity);
    const id = this.#pages.includes(undefined)
      ? this.#pages.indexOf(undefined)
      : this.#pages.length;
    const view = texture.createView({ dimension: "2d-array" });
    [this.#samplers.clamped, this.#samplers.repeating].forEach((sampler, wraps) => {
      this.bindGroups[2 * id + wraps] = this.#device.createBindGroup({
        layout: this.layout,
        entries: [{ binding: 0, resource: view }, { binding: 1, resource: sampler }],
      });
    });
    const freeLayers = Array.from({ length: capacity }, (_, index) => capacity - 1 - index);
    const bytes = capacity * sample.levels[0].length;
    return this.#pages[id] = { id, kind, texture, capacity, bytes, freeLayers };
  }
}
