/** Bytes that can be read in any order, without waiting: a file, a buffer, a browser's `File`. */
export interface ByteSource {
  /** What messages call it. */
  readonly name: string;
  /** Its length in bytes. */
  readonly size: number;
  /** Fills `into` from `position`. The range lies within `size`. */
  read(into: Uint8Array, position: number): void;
  /** Frees what it holds. */
  close(): void;
}

/** Where bytes are written, in any order. */
export interface ByteSink {
  /** Stores `bytes` at `position`. It keeps no reference to them. */
  write(bytes: Uint8Array, position: number): void;
}

/** Reads from bytes that are already in memory. */
export function memorySource(name: string, bytes: Uint8Array): ByteSource {
  return {
    name,
    size: bytes.length,
    read: (into, position) => into.set(bytes.subarray(position, position + into.length)),
    close(): void {},
  };
}

/** Collects what is written in memory. */
export class MemorySink implements ByteSink {
  #buffer: Uint8Array<ArrayBuffer> = new Uint8Array(0);
  #length = 0;

  /** Stores `bytes` at `position`. */
  write(bytes: Uint8Array, position: number): void {
    this.#length = Math.max(this.#length, position + bytes.length);
    if (this.#length > this.#buffer.length) {
      const capacity = Math.max(this.#length, 2 * this.#buffer.length);
      this.#buffer = new Uint8Array(this.#buffer.buffer.transfer(capacity));
    }
    this.#buffer.set(bytes, position);
  }

  /** All that was written, as a view that the next `write` may detach. */
  get bytes(): Uint8Array<ArrayBuffer> {
    return this.#buffer.subarray(0, this.#length);
  }
}

/**
 * Memory to read a file into. A large allocation starts 16 bytes into a page, and to there AMD's
 * processors copy from the system's cache at a quarter of their speed.
 */
export function readBuffer(size: number): Uint8Array<ArrayBuffer> {
  return new Uint8Array(size + 48).subarray(48);
}
