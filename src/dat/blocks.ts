import { DatError } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { reusable, viewOf } from "../binary/reader.ts";
import { type ByteSource, readBuffer } from "../platform/bytes.ts";
import { HEADER_SIZE } from "./header.ts";

/** Each block starts with the offset of the next one in its chain, or 0. */
export const LINK_SIZE = 4;

/** The client's blocks start here, whatever their size. */
export const FIRST_BLOCK = 0x400;

/** Set in the links of the free list, which is why a dat cannot pass 2 GiB. */
export const FREE_LINK = 0x80000000;

const PAGE_SIZE = 4096;
const CACHED_PAGES = 512;

/** With this many pages of its cluster cached, a miss is taken for a scan, and reads all of it. */
const SCAN_PAGES = 3;
const CLUSTER_PAGES = 16;

/** The most that one read takes in. */
export const STRETCH_SIZE = 1 << 18;
const STRETCH_PAGES = STRETCH_SIZE / PAGE_SIZE;

/** After the pages comes room for a block that lies across two, as no retail block does. */
const SPARE_AT = CACHED_PAGES * PAGE_SIZE;

/** A long chain is checked for a loop at each power of two from here, so that it fails early. */
const LONG_CHAIN = 1024;

/** For a small record, making new views costs as much as decoding it. */
const MAX_REUSED_VIEW = 2048;

/** Reads chains of blocks, through a small direct-mapped cache of pages. */
export class BlockReader {
  readonly #source: ByteSource;
  readonly #blockSize: number;
  readonly #pageInSlot = new Int32Array(CACHED_PAGES).fill(-1);
  /** The pages, the spare block, then the joined chain: in one buffer, copying makes no views. */
  #memory: Uint8Array<ArrayBuffer>;
  #links: DataView;
  readonly #joinedAt: number;
  readonly #viewOfSize: (Uint8Array | undefined)[] = new Array(MAX_REUSED_VIEW + 1);
  readonly #chain: number[] = [];

  constructor(source: ByteSource, blockSize: number) {
    this.#source = source;
    this.#blockSize = blockSize;
    this.#joinedAt = SPARE_AT + blockSize;
    this.#memory = readBuffer(this.#joinedAt + (1 << 16));
    this.#links = viewOf(this.#memory);
  }

  /** The first `size` bytes of a chain, as a view that the next read overwrites. */
  read(first: number, size: number): Uint8Array {
    this.#join(first, size, this.#joinedAt);
    return this.#joined(size);
  }

  /** Makes room to {@link keep} this many bytes. Those that were kept before may be lost. */
  reserve(size: number): void {
    const needed = this.#joinedAt + MAX_REUSED_VIEW + size;
    if (needed > this.#memory.length) this.#grow(needed + (needed >> 3), SPARE_AT);
  }

  /** Joins a chain at `at` among the kept bytes. They last until the next {@link read}. */
  keep(first: number, size: number, at: number): void {
    this.#join(first, size, this.#joinedAt + MAX_REUSED_VIEW + at);
  }

  /** Kept bytes, as a view that the next call may overwrite. */
  kept(at: number, size: number): Uint8Array {
    const start = this.#joinedAt + MAX_REUSED_VIEW + at;
    if (size > MAX_REUSED_VIEW) return this.#view(start, size);
    this.#memory.copyWithin(this.#joinedAt, start, start + size);
    return this.#joined(size);
  }

  /** Brings in one stretch of the file, for a caller who will read much of it. */
  readStretch(stretch: number): void {
    const first = stretch * STRETCH_PAGES;
    if (!this.#isCached(first) || !this.#isCached(first + STRETCH_PAGES - 1)) {
      this.#readPages(first, STRETCH_PAGES);
    }
  }

  #join(first: number, size: number, to: number): void {
    const payload = this.#blockSize - LINK_SIZE;
    if (size > this.#source.size) {
      throw this.#corrupt(`a size of ${size} bytes is more than the file could hold`);
    }
    let block = first, length = 0;
    for (let done = 0; done < size; done += payload) {
      if (block === 0) {
        throw this.#corrupt(`its chain of blocks ends after ${done} of ${size} bytes`);
      }
      this.#chain[length++] = block;
      if (length >= LONG_CHAIN && (length & length - 1) === 0) this.#checkForLoop(length);
      const count = Math.min(payload, size - done);
      const start = this.#load(block, count) + LINK_SIZE;
      if (to + done + count > this.#memory.length) this.#grow(2 * this.#memory.length, to + done);
      this.#memory.copyWithin(to + done, start, start + count);
      block = this.#links.getUint32(start - LINK_SIZE, true);
    }
    // A chain that ends cannot have looped.
    if (block !== 0) this.#checkForLoop(length);
  }

  #joined(size: number): Uint8Array {
    if (size > MAX_REUSED_VIEW) return this.#view(this.#joinedAt, size);
    return this.#viewOfSize[size] ??= reusable(this.#view(this.#joinedAt, size));
  }

  /** The link of one block, as stored. */
  linkOf(block: number): number {
    return this.#links.getUint32(this.#load(block, 0), true);
  }

  #view(start: number, size: number): Uint8Array {
    return this.#memory.subarray(start, start + size);
  }

  #grow(size: number, used: number): void {
    const larger = readBuffer(size);
    larger.set(this.#view(0, used));
    this.#memory = larger;
    this.#viewOfSize.fill(undefined);
    this.#links = viewOf(larger);
  }

  #checkForLoop(length: number): void {
    const visited = new Set<number>();
    for (const block of this.#chain.slice(0, length)) {
      if (visited.has(block)) {
        throw this.#corrupt(`its chain of blocks loops at ${formatId(block)}`);
      }
      visited.add(block);
    }
  }

  /** Brings a block into memory and returns where it lies there. */
  #load(block: number, payloadNeeded: number): number {
    const size = LINK_SIZE + payloadNeeded;
    if (block >= FREE_LINK) throw this.#corrupt("its chain of blocks runs into the free list");
    if (block < HEADER_SIZE || block + size > this.#source.size) {
      throw this.#corrupt(`its block at ${formatId(block)} lies outside the file's blocks`);
    }
    if (block % PAGE_SIZE + size > PAGE_SIZE) {
      this.#source.read(this.#view(SPARE_AT, size), block);
      return SPARE_AT;
    }
    const page = Math.floor(block / PAGE_SIZE);
    if (!this.#isCached(page)) this.#readAround(page);
    return block % SPARE_AT;
  }

  #isCached(page: number): boolean {
    return this.#pageInSlot[page % CACHED_PAGES] === page;
  }

  #readAround(page: number): void {
    const cluster = page - page % CLUSTER_PAGES;
    let cached = 0;
    for (let at = cluster; at < cluster + CLUSTER_PAGES; at++) if (this.#isCached(at)) cached++;
    if (cached >= SCAN_PAGES) this.#readPages(cluster, CLUSTER_PAGES);
    else this.#readPages(page, 1);
  }

  #readPages(first: number, count: number): void {
    const slot = first % CACHED_PAGES;
    const size = Math.min(count * PAGE_SIZE, this.#source.size - first * PAGE_SIZE);
    if (size <= 0) return;
    // A read that fails may have overwritten some of them.
    this.#pageInSlot.fill(-1, slot, slot + count);
    this.#source.read(this.#view(slot * PAGE_SIZE, size), first * PAGE_SIZE);
    for (let index = 0; index < count; index++) this.#pageInSlot[slot + index] = first + index;
  }

  #corrupt(reason: string): DatError {
    return new DatError("corrupt", reason, { file: this.#source.name });
  }
}
