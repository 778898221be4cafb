// Records are asked for by id, but lie scattered. A read of the file costs as much as copying 50 kB,
// so a scan reads a window of records in the order of the file, and hands them out by id.

import { DatError } from "../base/errors.ts";
import { type BlockReader, STRETCH_SIZE } from "./blocks.ts";
import { inflateRecord } from "./compression.ts";
import type { Run } from "./directory.ts";
import { COMPRESSED, ENTRY_WORDS, FIRST_ENTRY_WORD, MAX_ENTRIES } from "./node.ts";

/** The first window is small, for those who stop early. */
const FIRST_WINDOW = 1 << 19;
const LARGEST_WINDOW = 1 << 25;

/** A window grows while the stretches that it touches are this many times its size. */
const WASTE = 3;

/** A larger record is many blocks in a row, and gains nothing. */
const LARGEST_RECORD = 1 << 16;

/** With this many records in a stretch, one read of all of it is the cheaper way. */
const DENSE = 6;

/** The first four words of an entry, then where its bytes are kept. */
const FLAGS = 0, ID = 1, OFFSET = 2, SIZE = 3, START = 4, WORDS = 5;
const NOT_READ = -1;

/** The indices of some rows, stretch by stretch, and where each stretch ends among them. */
export function byStretch(
  words: Uint32Array | Int32Array,
  width: number,
): { order: Uint32Array; ends: Uint32Array } {
  const ends = new Uint32Array(2 ** 32 / STRETCH_SIZE + 1);
  const order = new Uint32Array(words.length / width);
  const stretchOf = (row: number): number => (words[row * width + OFFSET] >>> 0) / STRETCH_SIZE | 0;
  for (let row = 0; row < order.length; row++) ends[stretchOf(row) + 1]++;
  for (let stretch = 1; stretch < ends.length; stretch++) ends[stretch] += ends[stretch - 1];
  for (let row = 0; row < order.length; row++) order[ends[stretchOf(row)]++] = row;
  return { order, ends };
}

/** Steps through the stored records of a walk of the directory. */
export class ReadAhead {
  readonly #blocks: BlockReader;
  readonly #runs: Iterator<Run>;
  readonly #wants: (id: number) => boolean;
  #words = new Int32Array(1024 * WORDS);
  #at = 0;
  #end = 0;
  #size = 0;
  #limit = FIRST_WINDOW;
  #failure: unknown;

  /** It needs `blocks` to itself. */
  constructor(blocks: BlockReader, runs: Iterator<Run>, wants: (id: number) => boolean) {
    this.#blocks = blocks;
    this.#runs = runs;
    this.#wants = wants;
  }

  /** The id of the record that it stands at, or `Infinity` after the last. */
  id(): number {
    if (this.#at === this.#end && !this.#nextWindow()) return Infinity;
    return this.#words[this.#at + ID] >>> 0;
  }

  /**
   * Steps on, and gives the record in a view that the next call overwrites. Of one that is large,
   * damaged or to be skipped it gives nothing.
   */
  take(skip: boolean): Uint8Array | undefined {
    const words = this.#words, at = this.#at;
    this.#at += WORDS;
    if (skip || words[at + START] === NOT_READ) return undefined;
    const stored = this.#blocks.kept(words[at + START], words[at + SIZE]);
    return words[at + FLAGS] & COMPRESSED ? inflateRecord(stored) : stored;
  }

  #nextWindow(): boolean {
    this.#at = this.#end = this.#size = 0;
    try {
      while (!this.#failure && this.#size + 4 * this.#end < this.#limit) {
        const { done, value } = this.#runs.next();
        if (done) break;
        this.#add(value);
      }
    } catch (error) {
      this.#failure = error; // The records ahead of a bad node come first.
    }
    if (this.#end > 0) this.#read();
    else if (this.#failure) throw this.#failure;
    return this.#end > 0;
  }

  #add({ node, from, to }: Run): void {
    if (this.#end + MAX_ENTRIES * WORDS > this.#words.length) {
      const larger = new Int32Array(2 * this.#words.length);
      larger.set(this.#words);
      this.#words = larger;
    }
    const words = this.#words;
    for (let index = from; index < to; index++) {
      const entry = FIRST_ENTRY_WORD + index * ENTRY_WORDS, size = node[entry + SIZE];
      if (!this.#wants(node[entry + ID])) continue;
      for (let word = 0; word < START; word++) words[this.#end++] = node[entry + word];
      words[this.#end++] = size <= LARGEST_RECORD ? this.#size : NOT_READ;
      if (size <= LARGEST_RECORD) this.#size += size;
    }
  }

  #read(): void {
    const { order, ends } = byStretch(this.#words.subarray(0, this.#end), WORDS);
    this.#blocks.reserve(this.#size);
    let stretches = 0;
    for (let stretch = 0, from = 0; from < order.length; from = ends[stretch++]) {
      if (from === ends[stretch]) continue;
      this.#readStretch(stretch, order.subarray(from, ends[stretch]));
      stretches++;
    }
    if (stretches * STRETCH_SIZE > WASTE * this.#size) {
      this.#limit = Math.min(8 * this.#limit, LARGEST_WINDOW);
    }
  }

  #readStretch(stretch: number, rows: Uint32Array): void {
    const words = this.#words, blocks = this.#blocks;
    for (let index = 0; index < rows.length; index++) {
      const at = WORDS * rows[index];
      try {
        if (index === 0 && rows.length >= DENSE) blocks.readStretch(stretch);
        if (words[at + START] === NOT_READ) continue;
        blocks.keep(words[at + OFFSET] >>> 0, words[at + SIZE], words[at + START]);
      } catch (error) {
        if (!(error instanceof DatError)) throw error;
        words[at + START] = NOT_READ; // It fails again in its turn.
      }
    }
  }
}
