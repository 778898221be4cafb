import type { Encoding } from "./encoding.ts";

/** The growing output of one encode. */
export class Writer {
  bytes: Uint8Array<ArrayBuffer> = new Uint8Array(1024);
  view: DataView = new DataView(this.bytes.buffer);
  length = 0;
  tableCount = 0;
  encoding: Encoding | undefined;
  /** The offset of each padding byte so far. */
  readonly padding: number[] = [];

  restart(encoding: Encoding | undefined): void {
    this.length = 0;
    this.padding.length = 0;
    this.tableCount = 0;
    this.encoding = encoding;
  }

  /** Makes room for `size` more bytes and returns their offset. It may replace `view`. */
  claim(size: number): number {
    const start = this.length;
    this.length += size;
    if (this.length > this.bytes.length) {
      const larger = new Uint8Array(Math.max(this.length, 2 * this.bytes.length));
      larger.set(this.bytes);
      this.bytes = larger;
      this.view = new DataView(larger.buffer);
    }
    return start;
  }

  append(bytes: ArrayLike<number>): void {
    const start = this.claim(bytes.length);
    this.bytes.set(bytes, start);
  }

  align(): void {
    while (this.length % 4 !== 0) {
      const at = this.claim(1);
      this.bytes[at] = 0;
      this.padding.push(at);
    }
  }

  /** What was stored here for `value` when the record was read, if that was unusual. */
  storedFor(kind: string, value: unknown): unknown {
    const spelling = this.encoding?.spellings?.get(this.length);
    return spelling?.kind === kind && Object.is(spelling.value, value)
      ? spelling.stored
      : undefined;
  }

  /** Writes `value` in the unusual bytes that it was read from, if any, and says whether it did. */
  respell(kind: string, value: unknown): boolean {
    const bytes = this.storedFor(kind, value) as Uint8Array | undefined;
    if (bytes) this.append(bytes);
    return bytes !== undefined;
  }
}
