import { AtomicFile } from "../platform/atomic_files.ts";
import { LOCAL, ZIP_VERSION, type ZipPiece } from "./zip_piece.ts";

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

  add({ bytes, starts }: ZipPiece): void {
    for (const start of starts) {
      const offset = this.#out.length + start;
      const isFar = offset >= SEE_ZIP64;
      const nameAt = start + LOCAL.size;
      // The directory repeats most of each header.
      this.#directory.numbers(4, 0x02014B50).numbers(2, ZIP_VERSION)
        .bytes(bytes.subarray(start + LOCAL.version, start + LOCAL.extraLength))
        .numbers(2, isFar ? 12 : 0, 0, 0, 0).numbers(4, 0, Math.min(offset, SEE_ZIP64))
        .bytes(bytes.subarray(nameAt, nameAt + bytes[start + LOCAL.nameLength]));
      if (isFar) this.#directory.numbers(2, 1, 8).numbers(8, offset);
    }
    this.#out.bytes(bytes);
    this.#count += starts.length;
  }

  /** Writes the directory, and puts the zip in its place. */
  commit(): void {
    const [out, count, directory] = [this.#out, this.#count, this.#directory];
    const [start, size] = [out.length, directory.length];
    directory.flush();
    const buffer = new Uint8Array(BUFFER_SIZE);
    for (let at = 0; at < size; at += BUFFER_SIZE) {
      const piece = buffer.subarray(0, size - at);
      directory.file.read(piece, at);
      out.bytes(piece);
    }
    if (count >= 0xFFFF || start + size >= SEE_ZIP64) {
      out.numbers(4, 0x06064B50).numbers(8, 44).numbers(2, ZIP_VERSION, ZIP_VERSION).numbers(
        4,
        0,
        0,
      )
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
