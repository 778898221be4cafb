import { DatError } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import type { ByteSource } from "../platform/bytes.ts";
import { HEADER_SIZE } from "./header.ts";

/** Each block starts with the offset of the next one in its chain, or 0. */
export const LINK_SIZE = 4;

/** The client's blocks start here, whatever their size. */
export const FIRST_BLOCK = 0x400;

/** Set in the links of the free list, which is why a dat cannot pass 2 GiB. */
export const FREE_LINK = 0x80000000;

const PAGE_SIZE = 4096;
const CACHED_PAGES = 512;
const MAX_PAGES_PER_READ = 32;

/** Past the pages is room for one block that lies across two of them, as no retail block does. */
const SPARE = CACHED_PAGES * PAGE_SIZE;

/** Reads chains of blocks, through a small direct-mapped cache of pages. */
export class BlockReader {
  readonly #source: ByteSource;
  readonly #blockSize: number;
  readonly #pageInSlot = new Int32Array(CACHED_PAGES).fill(-1);
  readonly #cache: Uint8Array;
  readonly #links: DataView;
  #joined = new Uint8Array(0);
  readonly #chain: number[] = [];

  constructor(source: ByteSource, blockSize: number) {
    this.#source = source;
    this.#blockSize = blockSize;
    this.#cache = new Uint8Array(SPARE + blockSize);
    this.#links = new DataView(this.#cache.buffer);
  }

  /** The first `size` bytes of a chain, as a view that the next read overwrites. */
  read(first: number, size: number): Uint8Array {
    const payload = this.#blockSize - LINK_SIZE;
    if (size === 0) return this.#cache.subarray(0, 0);
    if (size <= payload) {
      const start = this.#load(first, size) + LINK_SIZE;
      return this.#cache.subarray(start, start + size);
    }
    if (size > this.#source.size) {
      throw this.#corrupt(`a size of ${size} bytes is more than the file could hold`);
    }
    if (size > this.#joined.length) this.#joined = new Uint8Array(Math.max(size, 1 << 16));

    let highest = 0;
    let visited: Set<number> | undefined;
    for (let done = 0, index = 0, block = first; done < size; index++) {
      if (block === 0) {
        throw this.#corrupt(`its chain of blocks ends after ${done} of ${size} bytes`);
      }
      // Only a chain that steps back can loop.
      if (block <= highest) visited ??= new Set(this.#chain.slice(0, index));
      if (visited?.has(block)) {
        throw this.#corrupt(`its chain of blocks loops at ${formatId(block)}`);
      }
      visited?.add(block);
      highest = Math.max(highest, block);
      this.#chain[index] = block;

      const count = Math.min(payload, size - done);
      const at = this.#load(block, count);
      this.#joined.set(this.#cache.subarray(at + LINK_SIZE, at + LINK_SIZE + count), done);
      done += count;
      block = this.#links.getUint32(at, true);
    }
    return this.#joined.subarray(0, size);
  }

  /** The link of one block, as stored. */
  linkOf(block: number): number {
    return this.#links.getUint32(this.#load(block, 0), true);
  }

  /** Brings a block into the cache and returns where it lies there. */
  #load(block: number, payloadNeeded: number): number {
    if (block >= FREE_LINK) throw this.#corrupt("its chain of blocks runs into the free list");
    if (block < HEADER_SIZE || block + LINK_SIZE + payloadNeeded > this.#source.size) {
      throw this.#corrupt(`its block at ${formatId(block)} lies outside the file's blocks`);
    }
    const [page, within] = [Math.floor(block / PAGE_SIZE), block % PAGE_SIZE];
    if (within + LINK_SIZE + payloadNeeded > PAGE_SIZE) {
      this.#source.read(this.#cache.subarray(SPARE, SPARE + LINK_SIZE + payloadNeeded), block);
      return SPARE;
    }
    const slot = page % CACHED_PAGES;
    if (this.#pageInSlot[slot] !== page) this.#readPages(page, slot);
    return slot * PAGE_SIZE + within;
  }

  /** Reads ahead as far as the cached pages run on behind: a scan takes few reads, a jump one page. */
  #readPages(page: number, slot: number): void {
    const most = Math.min(MAX_PAGES_PER_READ, CACHED_PAGES - slot);
    let count = 1;
    while (count < most && this.#pageInSlot.at(slot - count) === page - count) count++;
    const length = Math.min(count * PAGE_SIZE, this.#source.size - page * PAGE_SIZE);
    // A read that fails may have overwritten some of them.
    this.#pageInSlot.fill(-1, slot, slot + count);
    const start = slot * PAGE_SIZE;
    this.#source.read(this.#cache.subarray(start, start + length), page * PAGE_SIZE);
    for (let index = 0; index < count; index++) this.#pageInSlot[slot + index] = page + index;
  }

  #corrupt(reason: string): DatError {
    return new DatError("corrupt", reason, { file: this.#source.name });
  }
}
