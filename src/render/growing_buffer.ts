import { countUpload } from "./staging.ts";

const FIRST_SIZE = 1 << 16;

/** A GPU buffer that is replaced by a larger copy when a write goes past its end. */
export class GrowingBuffer {
  /** Whoever binds it must notice when it changes. */
  buffer: GPUBuffer;
  /** Kept here, since asking the buffer is a call into the driver. */
  #size = FIRST_SIZE;
  readonly #device: GPUDevice;
  readonly #label: string;
  readonly #usage: number;

  constructor(device: GPUDevice, label: string, usage: number) {
    this.#device = device;
    this.#label = label;
    this.#usage = usage | GPUBufferUsage.COPY_SRC | GPUBufferUsage.COPY_DST;
    this.buffer = this.#create();
  }

  /** Writes `count` words of `words`, from its word `from`, at the buffer's word `at`. */
  write(
    at: number,
    words: Uint32Array<ArrayBuffer> | Float32Array<ArrayBuffer>,
    from = 0,
    count: number = words.length,
  ): void {
    if (count === 0) return;
    if (4 * (at + count) > this.#size) this.reserve(2 ** Math.ceil(Math.log2(at + count)));
    this.#device.queue.writeBuffer(this.buffer, 4 * at, words, from, count);
    countUpload(this.#device, 4 * count);
  }

  /** Makes room for exactly so many words, if it has less. */
  reserve(words: number): void {
    if (4 * words <= this.#size) return;
    const [old, oldSize] = [this.buffer, this.#size];
    this.#size = 4 * words;
    this.buffer = this.#create();
    const encoder = this.#device.createCommandEncoder();
    encoder.copyBufferToBuffer(old, 0, this.buffer, 0, oldSize);
    this.#device.queue.submit([encoder.finish()]);
    old.destroy();
  }

  #create(): GPUBuffer {
    return this.#device.createBuffer({ label: this.#label, size: this.#size, usage: this.#usage });
  }
}
