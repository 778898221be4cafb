/**
 * The lights of each cell, in rows of four numbers. A cell has a header row, which holds their count
 * and first row, and each light has two: position and falloff, then colour and intensity.
 *
 * An instance's lighting is twice its cell's header row, which outdoors is 0, plus one for a shell.
 * A header stays in place when the lights change, so nothing has to be classified again.
 *
 * @module
 */
import { RangeAllocator } from "../base/range_allocator.ts";
import type { PointLight } from "../landblock/interior.ts";
import { isShell } from "../landblock/placement.ts";
import type { Drawable } from "../world/drawable.ts";
import { GrowingBuffer } from "./growing_buffer.ts";

const ROW_FLOATS = 4;

/** The lights on the GPU. */
export class CellLights {
  readonly rows: GrowingBuffer;
  /** Row 0 would read as outdoors. */
  readonly #ranges = new RangeAllocator(1);
  /** By landblock and cell. */
  readonly #headers = new Map<number, Map<number, number>>();
  #floats = new Float32Array(0);
  /** The floats that the GPU has yet to get. */
  #changedFrom = Infinity;
  #changedTo = 0;

  constructor(device: GPUDevice) {
    this.rows = new GrowingBuffer(device, "cell lights", GPUBufferUsage.STORAGE);
  }

  set(landblock: number, cell: number, lights: readonly PointLight[]): void {
    const header = this.#headerOf(landblock, cell);
    this.#freeLights(header);
    const first = this.#ranges.allocate(2 * lights.length);
    this.#write(header, [lights.length, first]);
    lights.forEach((
      { position: { x, y, z }, falloff, color: [red, green, blue], intensity },
      index,
    ) => this.#write(first + 2 * index, [x, y, z, falloff, red, green, blue, intensity]));
  }

  remove(landblock: number): void {
    for (const header of this.#headers.get(landblock)?.values() ?? []) {
      this.#freeLights(header);
      this.#ranges.free(header, 1);
    }
    this.#headers.delete(landblock);
  }

  lightingOf({ landblock, cell, kind, outdoorShare = 0 }: Drawable): number {
    const isIndoors = cell !== undefined && outdoorShare <= 0.5;
    return 2 * (isIndoors && this.#headers.get(landblock)?.get(cell) || 0) + Number(isShell(kind));
  }

  upload(): void {
    const from = this.#changedFrom, count = this.#changedTo - from;
    if (count <= 0) return;
    this.rows.write(from, this.#floats, from, count);
    this.#changedFrom = Infinity;
    this.#changedTo = 0;
  }

  #headerOf(landblock: number, cell: number): number {
    return this.#headers.getOrInsertComputed(landblock, () => new Map()).getOrInsertComputed(
      cell,
      () => {
        const header = this.#ranges.allocate(1);
        this.#write(header, [0, 0]);
        return header;
      },
    );
  }

  #freeLights(header: number): void {
    this.#ranges.free(this.#floats[ROW_FLOATS * header + 1], 2 * this.#floats[ROW_FLOATS * header]);
  }

  #write(row: number, values: number[]): void {
    const from = ROW_FLOATS * row, to = from + values.length;
    if (to > this.#floats.length) {
      this.#floats = new Float32Array(this.#floats.buffer.transfer(8 * to));
    }
    this.#floats.set(values, from);
    this.#changedFrom = Math.min(this.#changedFrom, from);
    this.#changedTo = Math.max(this.#changedTo, to);
  }
}
