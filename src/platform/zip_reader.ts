// Reads a zip in place, by its central directory. fflate's reader needs the whole file in memory.

import { DatError, type DatErrorCode } from "../base/errors.ts";
import { formatCount } from "../base/format_count.ts";
import type { ByteSource } from "./bytes.ts";
import { crc32, fflate } from "./codecs.ts";

/** What a caller is prepared to take. A zip that states more is refused before any of it is read. */
export interface ZipLimits {
  /** The most files and folders. */
  entries: number;
  /** The most bytes in all the files together, once inflated. */
  size: number;
}

/** A file in a zip. It can be read for as long as the zip's source is open. */
export interface ZipEntry {
  /** With `/` between folders. It can be anything, `../` included, so never make a path of it. */
  readonly name: string;
  /** Its length once inflated. It never gives more. */
  readonly size: number;
  /** The day of its last change, as MS-DOS packs it. */
  readonly date: number;
  /** Its bytes, a piece at a time. Damage is a `DatError`, at the latest after the last piece. */
  pieces(): Generator<Uint8Array>;
  /** All its bytes. */
  read(): Uint8Array<ArrayBuffer>;
}

const SIGNATURE = {
  file: 0x04034B50,
  entry: 0x02014B50,
  end: 0x06054B50,
  end64: 0x06064B50,
  locator64: 0x07064B50,
} as const;
const SIZE = { file: 30, entry: 46, end: 22, end64: 56, locator64: 20 } as const;

/** In a field of 32 bits, this says that the number is in a ZIP64 field. */
const SEE_ZIP64 = 0xFFFFFFFF;
const [STORED, DEFLATED, ENCRYPTED_FLAG, ZIP64_FIELD] = [0, 8, 1, 1];

/** Deflate expands at most about 1000 times, so small pieces bound what a bomb can cost. */
const PIECE_SIZE = 1 << 13;

/** No deflate block is this long and empty. fflate would keep all that follows a stream's end. */
const MAX_IDLE_BYTES = 1 << 18;

/** The room for an entry's name and extra fields, on average. */
const MAX_ENTRY_SIZE = 1024;

const decoder = new TextDecoder();

const u16 = (view: DataView, at: number): number => view.getUint16(at, true);
const u32 = (view: DataView, at: number): number => view.getUint32(at, true);
const u64 = (view: DataView, at: number): number => Number(view.getBigUint64(at, true));

function damaged({ name }: ByteSource): DatError {
  return new DatError("corrupt", "the zip is damaged or cut short", { file: name });
}

function viewAt(zip: ByteSource, position: number, length: number): DataView<ArrayBuffer> {
  if (position < 0 || position + length > zip.size) throw damaged(zip);
  const bytes = new Uint8Array(length);
  zip.read(bytes, position);
  return new DataView(bytes.buffer);
}

function findDirectory(zip: ByteSource): { count: number; size: number; start: number } {
  // A comment of up to 64 kB may follow the end record.
  const length = Math.min(zip.size, SIZE.locator64 + SIZE.end + 0xFFFF);
  const tail = viewAt(zip, zip.size - length, length);
  for (let at = length - SIZE.end; at >= 0; at--) {
    if (u32(tail, at) !== SIGNATURE.end || at + SIZE.end + u16(tail, at + 20) > length) continue;
    const locator = at - SIZE.locator64;
    if (locator < 0 || u32(tail, locator) !== SIGNATURE.locator64) {
      return { count: u16(tail, at + 10), size: u32(tail, at + 12), start: u32(tail, at + 16) };
    }
    const end = viewAt(zip, u64(tail, locator + 8), SIZE.end64);
    if (u32(end, 0) !== SIGNATURE.end64) throw damaged(zip);
    return { count: u64(end, 32), size: u64(end, 40), start: u64(end, 48) };
  }
  throw new DatError("corrupt", "this is not a zip, or it is cut short", { file: zip.name });
}

class Entry implements ZipEntry {
  readonly name: string;
  readonly size: number;
  readonly date: number;
  readonly storedSize: number;
  /** The bytes that it takes in the directory. */
  readonly length: number;
  readonly #zip: ByteSource;
  readonly #flags: number;
  readonly #method: number;
  readonly #crc: number;
  readonly #start: number;

  constructor(zip: ByteSource, directory: DataView<ArrayBuffer>, at: number) {
    const nameAt = at + SIZE.entry;
    if (nameAt > directory.byteLength || u32(directory, at) !== SIGNATURE.entry) throw damaged(zip);
    const extraAt = nameAt + u16(directory, at + 28), extraEnd = extraAt + u16(directory, at + 30);
    if (extraEnd > directory.byteLength) throw damaged(zip);
    let field = extraAt;
    while (field + 4 <= extraEnd && u16(directory, field) !== ZIP64_FIELD) {
      field += 4 + u16(directory, field + 2);
    }
    field += 4;
    [this.size, this.storedSize, this.#start] = [24, 20, 42].map((offset) => {
      if (u32(directory, at + offset) !== SEE_ZIP64) return u32(directory, at + offset);
      if ((field += 8) > extraEnd) throw damaged(zip);
      return u64(directory, field - 8);
    });
    // Windows PowerShell writes backslashes.
    this.name = decoder.decode(new Uint8Array(directory.buffer, nameAt, extraAt - nameAt))
      .replaceAll("\\", "/");
    this.length = extraEnd + u16(directory, at + 32) - at;
    this.#zip = zip;
    this.#flags = u16(directory, at + 8);
    this.#method = u16(directory, at + 10);
    this.date = u16(directory, at + 14);
    this.#crc = u32(directory, at + 16);
  }

  *pieces(): Generator<Uint8Array> {
    if (this.#flags & ENCRYPTED_FLAG) throw this.#error("unsupported", "it needs a password");
    if (this.#method !== STORED && this.#method !== DEFLATED) {
      const reason = `it is compressed by method ${this.#method}; zip it again with Deflate`;
      throw this.#error("unsupported", reason);
    }
    let [size, crc] = [0, 0];
    for (const piece of this.#method === STORED ? this.#stored() : this.#inflated()) {
      if ((size += piece.length) > this.size) break;
      crc = crc32(piece, crc);
      yield piece;
    }
    if (size !== this.size) {
      throw this.#error("corrupt", `it does not hold the stated ${formatCount(this.size, "byte")}`);
    }
    if (crc !== this.#crc) throw this.#error("corrupt", "it fails its checksum");
  }

  read(): Uint8Array<ArrayBuffer> {
    const bytes = new Uint8Array(this.size);
    let filled = 0;
    for (const piece of this.pieces()) {
      bytes.set(piece, filled);
      filled += piece.length;
    }
    return bytes;
  }

  *#stored(): Generator<Uint8Array> {
    const header = viewAt(this.#zip, this.#start, SIZE.file);
    if (u32(header, 0) !== SIGNATURE.file) throw this.#error("corrupt", "its header is damaged");
    const start = this.#start + SIZE.file + u16(header, 26) + u16(header, 28);
    for (let done = 0; done < this.storedSize; done += PIECE_SIZE) {
      const length = Math.min(PIECE_SIZE, this.storedSize - done);
      yield new Uint8Array(viewAt(this.#zip, start + done, length).buffer);
    }
  }

  *#inflated(): Generator<Uint8Array> {
    const ready: Uint8Array[] = [];
    const stream = new (fflate().Inflate)((piece) => piece.length > 0 && ready.push(piece));
    let [done, idle] = [0, 0];
    for (const piece of this.#stored()) {
      try {
        stream.push(piece, (done += piece.length) === this.storedSize);
      } catch (error) {
        throw this.#error("corrupt", `its compressed data is damaged: ${(error as Error).message}`);
      }
      idle = ready.length > 0 ? 0 : idle + piece.length;
      if (idle > MAX_IDLE_BYTES) return;
      yield* ready.splice(0);
    }
  }

  #error(code: DatErrorCode, reason: string): DatError {
    return new DatError(code, reason, { file: `${this.#zip.name}/${this.name}` });
  }
}

/** The files of a zip, ZIP64 included, in its own order. Folders are left out. */
export function listZip(zip: ByteSource, limits: ZipLimits): ZipEntry[] {
  const past = (limit: string): DatError =>
    new DatError("limit", `the zip is past the limit of ${limit}`, { file: zip.name });
  const { count, size, start } = findDirectory(zip);
  if (count > limits.entries) throw past(formatCount(limits.entries, "file"));
  if (size > count * MAX_ENTRY_SIZE + 0xFFFF) throw damaged(zip);
  const directory = viewAt(zip, start, size), entries: ZipEntry[] = [];
  let [at, stored, inflated] = [0, 0, 0];
  for (let index = 0; index < count; index++) {
    const entry = new Entry(zip, directory, at);
    at += entry.length;
    // Entries that share their bytes would make the work grow faster than the file.
    if ((stored += entry.storedSize) > zip.size) throw damaged(zip);
    if ((inflated += entry.size) > limits.size) throw past(formatCount(limits.size, "byte"));
    if (!entry.name.endsWith("/")) entries.push(entry);
  }
  return entries;
}
