import { type ByteSink, MemorySink } from "../platform/bytes.ts";
import { type PackedBlob, ROW } from "./blob.ts";
import { checksumOf, HEADER_SIZE, headerBytes, type PakHeader } from "./header.ts";

/** Writes blobs as they come, and keeps only their rows. */
export class PakWriter {
  readonly #sink: ByteSink;
  readonly #rows = new MemorySink();
  readonly #row = new DataView(new ArrayBuffer(ROW.length));
  readonly #hashes: number[] = [];
  #end = HEADER_SIZE;

  constructor(sink: ByteSink) {
    this.#sink = sink;
  }

  add({ nameHash, checksum, size, bytes }: PackedBlob): void {
    const row = this.#row;
    row.setUint32(ROW.nameHash, nameHash, true);
    row.setUint32(ROW.checksum, checksum, true);
    row.setBigUint64(ROW.at, BigInt(this.#end), true);
    row.setUint32(ROW.storedSize, bytes.length, true);
    row.setUint32(ROW.size, size, true);
    this.#rows.write(new Uint8Array(row.buffer), ROW.length * this.#hashes.length);
    this.#hashes.push(nameHash);
    this.#sink.write(bytes, this.#end);
    this.#end += bytes.length;
  }

  /** Writes the table of contents and the header, and gives the size of the file. */
  finish(about: Pick<PakHeader, "recipe" | "scope" | "identity">): number {
    const hashes = this.#hashes, rows = this.#rows.bytes;
    const contents = new Uint8Array(rows.length);
    [...hashes.keys()].sort((a, b) => hashes[a] - hashes[b]).forEach((from, to) =>
      contents.set(rows.subarray(ROW.length * from, ROW.length * (from + 1)), ROW.length * to)
    );
    this.#sink.write(contents, this.#end);
    const contentsChecksum = checksumOf(contents);
    const header = { ...about, contentsAt: this.#end, blobCount: hashes.length, contentsChecksum };
    this.#sink.write(headerBytes(header), 0);
    return this.#end + contents.length;
  }
}
