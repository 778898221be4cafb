import { MemorySink } from "../platform/bytes.ts";
import { crc32, zlib } from "../platform/codecs.ts";

/** Files as they lie in a zip, each after its header. `starts` are the offsets of the headers. */
export interface ZipPiece {
  bytes: Uint8Array;
  starts: number[];
}

export const ZIP_VERSION = 45;

/** Offsets in the header ahead of a file. The name follows it. */
export const LOCAL = { version: 4, nameLength: 26, extraLength: 28, size: 30 } as const;

/** Every file has this date, so that the same files give the same zip. */
export const JANUARY_1980 = 0x21;

const [STORED, DEFLATED, UTF8_NAME] = [0, 8, 0x800];

/** Most files are tiny, and tables that fit them cost a third of what fflate's fixed ones do. */
function deflate(bytes: Uint8Array): Uint8Array {
  const windowBits = Math.min(Math.max(32 - Math.clz32(bytes.length), 9), 15);
  // Level 1 makes no codes of its own, which for a tiny file are most of the work.
  const level = windowBits < 15 ? 1 : 2;
  const options = { level, windowBits, memLevel: windowBits - 7, chunkSize: 1 << windowBits };
  return zlib().deflateRawSync(bytes, options);
}

/** Packs files for a `ZipWriter`. That is the costly part of a zip, and any thread can do it. */
export class ZipPacker {
  readonly #sink = new MemorySink();
  readonly #header = new Uint8Array(LOCAL.size + 256);
  readonly #fields = new DataView(this.#header.buffer);
  readonly #encoder = new TextEncoder();
  #starts: number[] = [];
  #length = 0;

  add(name: string, bytes: Uint8Array, isWorthDeflating: boolean): void {
    const data = isWorthDeflating ? deflate(bytes) : bytes;
    const { written } = this.#encoder.encodeInto(name, this.#header.subarray(LOCAL.size));
    this.#fields.setUint32(0, 0x04034B50, true);
    this.#fields.setUint16(LOCAL.version, ZIP_VERSION, true);
    this.#fields.setUint16(6, written === name.length ? 0 : UTF8_NAME, true);
    this.#fields.setUint16(8, isWorthDeflating ? DEFLATED : STORED, true);
    this.#fields.setUint16(12, JANUARY_1980, true);
    this.#fields.setUint32(14, crc32(bytes), true);
    this.#fields.setUint32(18, data.length, true);
    this.#fields.setUint32(22, bytes.length, true);
    this.#fields.setUint16(LOCAL.nameLength, written, true);
    this.#starts.push(this.#length);
    for (const part of [this.#header.subarray(0, LOCAL.size + written), data]) {
      this.#sink.write(part, this.#length);
      this.#length += part.length;
    }
  }

  /** The files that were added since the last call. */
  take(): ZipPiece {
    const piece = { bytes: this.#sink.bytes.slice(0, this.#length), starts: this.#starts };
    [this.#starts, this.#length] = [[], 0];
    return piece;
  }
}
