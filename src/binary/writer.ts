import type { Layout } from "./layout.ts";
import type { Spelling } from "./reader.ts";

/** The growing output of one encode. */
export class Writer {
  bytes: Uint8Array<ArrayBuffer> = new Uint8Array(1024);
  view: DataView = new DataView(this.bytes.buffer);
  length = 0;
  spellings: ReadonlyMap<number, Spelling> | undefined;
  /** The offset of each padding byte so far. */
  readonly padding: number[] = [];

  restart(spellings: ReadonlyMap<number, Spelling> | undefined): void {
    this.length = 0;
    this.padding.length = 0;
    this.spellings = spellings;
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

  /** Writes `value` as it was spelled when read, if that was unusual, and says whether it did. */
  respell(layout: Layout<unknown>, value: unknown): boolean {
    const spelling = this.spellings?.get(this.length);
    if (spelling?.layout !== layout || !Object.is(spelling.value, value)) return false;
    this.append(spelling.bytes);
    return true;
  }
}
