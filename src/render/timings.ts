const WINDOW = 240;

/** The median and 95th percentile of recent frames, in milliseconds. */
export interface Timing {
  /** Half of the frames took no longer. */
  median: number;
  /** Nineteen in twenty took no longer. */
  p95: number;
}

/** The last few seconds of one measurement. */
export class Samples {
  readonly #values = new Float64Array(WINDOW);
  #count = 0;

  add(milliseconds: number): void {
    this.#values[this.#count++ % WINDOW] = milliseconds;
  }

  summary(): Timing | undefined {
    const sorted = this.#values.slice(0, Math.min(this.#count, WINDOW)).sort();
    const at = (share: number): number => sorted[Math.ceil(share * sorted.length) - 1];
    return sorted.length > 0 ? { median: at(0.5), p95: at(0.95) } : undefined;
  }
}

/** Times a pass on the GPU. Reading a result takes many milliseconds, so it skips frames meanwhile. */
export class GpuTimer {
  readonly samples: Samples = new Samples();
  readonly #writes: GPURenderPassTimestampWrites;
  readonly #resolved: GPUBuffer;
  readonly #readable: GPUBuffer;
  #isReading = false;

  constructor(device: GPUDevice) {
    const { QUERY_RESOLVE, COPY_SRC, COPY_DST, MAP_READ } = GPUBufferUsage;
    const querySet = device.createQuerySet({ type: "timestamp", count: 2 });
    this.#writes = { querySet, beginningOfPassWriteIndex: 0, endOfPassWriteIndex: 1 };
    this.#resolved = device.createBuffer({
      label: "timestamps",
      size: 16,
      usage: QUERY_RESOLVE | COPY_SRC,
    });
    this.#readable = device.createBuffer({
      label: "timestamps read",
      size: 16,
      usage: COPY_DST | MAP_READ,
    });
  }

  /** For the pass's descriptor, if this frame is timed. Then call {@link resolve} and {@link read}. */
  get writes(): GPURenderPassTimestampWrites | undefined {
    return this.#isReading ? undefined : this.#writes;
  }

  /** After the pass. */
  resolve(encoder: GPUCommandEncoder): void {
    encoder.resolveQuerySet(this.#writes.querySet, 0, 2, this.#resolved, 0);
    encoder.copyBufferToBuffer(this.#resolved, 0, this.#readable, 0, 16);
  }

  /** After the submit. */
  read(): void {
    this.#isReading = true;
    this.#readable.mapAsync(GPUMapMode.READ).then(() => {
      const [start, end] = new BigUint64Array(this.#readable.getMappedRange());
      this.#readable.unmap();
      if (end > start) this.samples.add(Number(end - start) / 1e6);
      this.#isReading = false;
    }).catch(() => {}); // The device is gone, which is reported elsewhere or was meant.
  }
}
