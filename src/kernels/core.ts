import { CORE_WASM } from "./core.generated.ts";

const PAGE_BYTES = 65536;

let compiled: WebAssembly.Module | undefined;

/** Rounds up to the 16 bytes that SIMD loads like. */
export function alignUp(bytes: number): number {
  return bytes + (-bytes & 15);
}

/** One instance of the WASM core, with a memory of its own. */
export class Core {
  /** The first address that a caller may use. */
  readonly heapBase: number;
  /** All of the memory. {@link reserve} may replace it, which detaches every earlier view. */
  bytes: Uint8Array<ArrayBuffer>;
  readonly #exports: WebAssembly.Exports;
  readonly #memory: WebAssembly.Memory;

  constructor() {
    compiled ??= new WebAssembly.Module(Uint8Array.fromBase64(CORE_WASM));
    this.#exports = new WebAssembly.Instance(compiled).exports;
    this.#memory = this.#exports.memory as WebAssembly.Memory;
    this.heapBase = alignUp(this.kernels<{ heapBase(): number }>().heapBase());
    this.bytes = new Uint8Array(this.#memory.buffer as ArrayBuffer);
  }

  /** The exported functions, under the signatures that their wrapper declares. */
  kernels<Signatures>(): Signatures {
    return this.#exports as Signatures;
  }

  /** Makes every address below `end` valid. */
  reserve(end: number): void {
    const missing = end - this.bytes.length;
    if (missing <= 0) return;
    this.#memory.grow(Math.ceil(missing / PAGE_BYTES));
    this.bytes = new Uint8Array(this.#memory.buffer as ArrayBuffer);
  }
}

let scratch: Core | undefined;

/** The instance for kernels that keep nothing between calls. Each call reuses its whole heap. */
export function scratchCore(): Core {
  return scratch ??= new Core();
}
