import { gzipSync } from "fflate/browser";
import { AtomicFile } from "../platform/files.ts";

/** A file that is ready to go into a zip. Packing is the costly part, and any thread can do it. */
export interface PackedFile {
  name: string;
  size: number;
  crc: number;
  deflated: Uint8Array;
}

const [GZIP_HEADER_SIZE, GZIP_TRAILER_SIZE] = [10, 8];

/** `level` 0 suits what is compressed already. */
export function packFile(name: string, bytes: Uint8Array, level: 0 | 3): PackedFile {
  // A gzip file is a deflate stream with its CRC, which is just what a zip entry needs.
  const gzip = gzipSync(bytes, { level });
  const end = gzip.length - GZIP_TRAILER_SIZE;
  const crc = new DataView(gzip.buffer, gzip.byteOffset).getUint32(end, true);
  return { name, size: bytes.length, crc, deflated: gzip.subarray(GZIP_HEADER_SIZE, end) };
}

const [VERSION, DEFLATE, JANUARY_1980] = [45, 8, 0x21];

/** In a field of 32 bits, this says that the number is in a ZIP64 field. */
const SEE_ZIP64 = 0xFFFFFFFF;

const BUFFER_SIZE = 1 << 18;

/** Appends to a file through a buffer. */
class Appender {
  readonly #buffer = new Uint8Array(BUFFER_SIZE);
  #buffered = 0;
  length: number;

  constructor(readonly file: AtomicFile, start = 0) {
    this.length = start;
  }

  /** Appends little-endian numbers, each of `size` bytes. */
  numbers(size: 2 | 4 | 8, ...values: number[]): this {
    if (this.#buffered + size * values.length > BUFFER_SIZE) this.flush();
    for (let value of values) {
      for (let left = size; left > 0; left--, value = Math.floor(value / 256)) {
        this.#buffer[this.#buffered++] = value;
      }
      this.length += size;
    }
    return this;
  }

  bytes(bytes: Uint8Array): this {
    if (this.#buffered + bytes.length > BUFFER_SIZE) this.flush();
    if (bytes.length > BUFFER_SIZE) this.file.write(bytes, this.length);
    else {
      this.#buffer.set(bytes, this.#buffered);
      this.#buffered += bytes.length;
    }
    this.length += bytes.length;
    return this;
  }

  flush(): void {
    this.file.write(this.#buffer.subarray(0, this.#buffered), this.length - this.#buffered);
    this.#buffered = 0;
  }
}

/**
 * Streams a zip, which appears whole or not at all. fflate's own writer has no ZIP64, so it stops
 * at 65,535 files or 4 GB, where the retail dats have 887,455 records.
 */
export class ZipWriter implements Disposable {
  readonly #out: Appender;
  /** The central directory waits in a file that is never committed, so memory stays flat. */
  readonly #directory: Appender;
  #count = 0;

  /** `start` leaves room ahead of the first file. */
  constructor(path: string, start = 0) {
    this.#out = new Appender(new AtomicFile(path), start);
    this.#directory = new Appender(new AtomicFile(path));
  }

  add({ name, size, crc, deflated }: PackedFile): void {
    const nameBytes = new TextEncoder().encode(name);
    const offset = this.#out.length;
    const isFar = offset >= SEE_ZIP64;
    const describe = (to: Appender): Appender =>
      to.numbers(2, VERSION, 0, DEFLATE, 0, JANUARY_1980).numbers(4, crc, deflated.length, size)
        .numbers(2, nameBytes.length);
    describe(this.#out.numbers(4, 0x04034B50)).numbers(2, 0).bytes(nameBytes).bytes(deflated);
    describe(this.#directory.numbers(4, 0x02014B50).numbers(2, VERSION))
      .numbers(2, isFar ? 12 : 0, 0, 0, 0).numbers(4, 0, Math.min(offset, SEE_ZIP64))
      .bytes(nameBytes);
    if (isFar) this.#directory.numbers(2, 1, 8).numbers(8, offset);
    this.#count++;
  }

  /** Writes the directory, and puts the zip in its place. */
  commit(): void {
    const [out, count, start, size] = [
      this.#out,
      this.#count,
      this.#out.length,
      this.#directory.length,
    ];
    this.#directory.flush();
    for (let at = 0; at < size; at += BUFFER_SIZE) {
      const piece = new Uint8Array(Math.min(BUFFER_SIZE, size - at));
      this.#directory.file.read(piece, at);
      out.bytes(piece);
    }
    if (count >= 0xFFFF || start + size >= SEE_ZIP64) {
      out.numbers(4, 0x06064B50).numbers(8, 44).numbers(2, VERSION, VERSION).numbers(4, 0, 0)
        .numbers(8, count, count, size, start);
      out.numbers(4, 0x07064B50, 0).numbers(8, start + size).numbers(4, 1);
    }
    const shortCount = Math.min(count, 0xFFFF);
    out.numbers(4, 0x06054B50).numbers(2, 0, 0, shortCount, shortCount)
      .numbers(4, size, Math.min(start, SEE_ZIP64)).numbers(2, 0).flush();
    out.file.commit();
  }

  /** Drops whatever was not committed. */
  [Symbol.dispose](): void {
    this.#out.file[Symbol.dispose]();
    this.#directory.file[Symbol.dispose]();
  }
}
