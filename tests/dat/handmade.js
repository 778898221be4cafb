// Dats laid out byte by byte, without acdat's writer, so that the reader is tested on its own.
import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { DatFile } from "../../src/dat/dat_file.ts";
import { memorySource } from "../../src/platform/bytes.ts";

export const HEADER = { magic: 0x140, blockSize: 0x144, fileSize: 0x148, type: 0x14C, root: 0x160 };

export const open = (bytes) => new DatFile(memorySource("test.dat", bytes));

/** Bytes that differ from one block to the next. */
export const pattern = (size, seed = 0) =>
  Uint8Array.from({ length: size }, (_, at) => (at + seed) % 251);

/** The action throws a `DatError` with this code, whose message has all the `parts`. */
export function assertRefuses(action, code, ...parts) {
  const error = assertThrows(action, DatError);
  for (const part of parts) assertStringIncludes(error.message, part);
  assertEquals(error.code, code, error.message);
}

export class HandmadeDat {
  /** Hands blocks out from the end backwards, leaving junk between them. */
  constructor({ type = 2, blockSize = 256, blocks = 400, firstBlock = 0x400 } = {}) {
    this.bytes = new Uint8Array(firstBlock + blocks * blockSize).fill(0xEE, firstBlock);
    this.view = new DataView(this.bytes.buffer);
    this.blockSize = blockSize;
    this.next = this.bytes.length - blockSize;
    this.set(HEADER.magic, 0x5442).set(HEADER.blockSize, blockSize);
    this.set(HEADER.fileSize, this.bytes.length).set(HEADER.type, type);
  }

  set(offset, word) {
    this.view.setUint32(offset, word, true);
    return this;
  }

  /** Stores a chain, and gives the offsets of its blocks. */
  chain(bytes) {
    const payload = this.blockSize - 4;
    const offsets = [];
    for (let done = 0; done < Math.max(1, bytes.length); done += payload) {
      if (done > 0) this.set(offsets.at(-1), this.next);
      this.set(this.next, 0).bytes.set(bytes.subarray(done, done + payload), this.next + 4);
      offsets.push(this.next);
      this.next -= 2 * this.blockSize;
    }
    return offsets;
  }

  /** Stores a record, and gives its entry. */
  record(id, bytes, overrides) {
    const blocks = this.chain(bytes);
    return { id, flags: 0, offset: blocks[0], size: bytes.length, blocks, ...overrides };
  }

  /** Stores a node with `junk` in its unused words, and gives its offset. The last is the root. */
  node(entries, branches = [0], { junk = 0xCDCDCDCD, count = entries.length } = {}) {
    const words = new Uint32Array(429).fill(junk);
    words.set(branches);
    words[62] = count;
    entries.forEach(({ id, flags, offset, size }, index) =>
      words.set([2 << 16 | flags, id, offset, size, 1434144313, 7], 63 + 6 * index)
    );
    const [offset] = this.chain(new Uint8Array(words.buffer));
    this.set(HEADER.root, offset);
    return offset;
  }
}

/** A dat of one leaf, from `[id, bytes]` pairs in ascending order. */
export function datOf(records, options) {
  const dat = new HandmadeDat(options);
  dat.node(records.map(([id, bytes]) => dat.record(id, bytes)));
  return dat.bytes;
}

/** Counts what is read from it. */
export function countingSource(bytes) {
  const inner = memorySource("test.dat", bytes);
  const source = {
    ...inner,
    reads: 0,
    bytesRead: 0,
    closes: 0,
    read(into, position) {
      source.reads++;
      source.bytesRead += into.length;
      inner.read(into, position);
    },
    close: () => source.closes++,
  };
  return source;
}
