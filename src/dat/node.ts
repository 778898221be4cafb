/**
 * A node of a dat's directory, as 32-bit words: 62 child offsets, a count, then 61 entries.
 *
 * @module
 */

/** Where a record is stored, and what the directory says of it. */
export interface DatEntry {
  /** The record's id. */
  id: number;
  /** Bit 0 is set if it is compressed. */
  flags: number;
  /** 1 for the Iteration; 2 or 3 for the rest. */
  version: number;
  /** The offset of its first block. */
  offset: number;
  /** The bytes stored, which for a compressed record is less than its size. */
  size: number;
  /** When it was written, in Unix seconds. */
  date: number;
  /** The patch that last wrote it. */
  iteration: number;
}

export const COMPRESSED = 0x1;

export const MAX_ENTRIES = 61;
export const ENTRY_WORDS = 6;
export const COUNT_WORD: number = MAX_ENTRIES + 1;
export const FIRST_ENTRY_WORD: number = COUNT_WORD + 1;
export const NODE_WORDS: number = FIRST_ENTRY_WORD + MAX_ENTRIES * ENTRY_WORDS;

/** The client marks a leaf with 0, DatReaderWriter with this. */
const UNUSED_BRANCH = 0xCDCDCDCD;

export function isLeaf(node: Uint32Array): boolean {
  return node[0] === 0 || node[0] === UNUSED_BRANCH;
}

export function idAt(node: Uint32Array, index: number): number {
  return node[FIRST_ENTRY_WORD + index * ENTRY_WORDS + 1];
}

export function entryAt(node: Uint32Array, index: number): DatEntry {
  return entryFrom(node, FIRST_ENTRY_WORD + index * ENTRY_WORDS);
}

export function entryFrom(words: Uint32Array, at: number): DatEntry {
  return {
    id: words[at + 1],
    flags: words[at] & 0xFFFF,
    version: words[at] >>> 16,
    offset: words[at + 2],
    size: words[at + 3],
    date: words[at + 4],
    iteration: words[at + 5],
  };
}

export function entryWords(
  { id, flags, version, offset, size, date, iteration }: DatEntry,
): number[] {
  return [version << 16 | flags, id, offset, size, date, iteration];
}

/** The index of the first entry whose id is at least `id`; the count if there is none. */
export function lowerBound(node: Uint32Array, id: number): number {
  let [low, high] = [0, node[COUNT_WORD]];
  while (low < high) {
    const middle = low + high >> 1;
    if (idAt(node, middle) < id) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Entries as words, which take a third of the room of objects and can be sent to a worker. */
export function packEntries(entries: Iterable<DatEntry>): Uint32Array<ArrayBuffer> {
  let words = new Uint32Array(256 * ENTRY_WORDS), end = 0;
  for (const entry of entries) {
    if (end === words.length) words = new Uint32Array(words.buffer.transfer(2 * words.byteLength));
    for (const word of entryWords(entry)) words[end++] = word;
  }
  return words.slice(0, end);
}
