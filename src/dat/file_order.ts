import { type DatEntry, ENTRY_WORDS, entryFrom, entryWords } from "./node.ts";

/** Order within a stretch this short gains nothing, since the cache of pages holds all of it. */
const STRETCH_BITS = 16;
const OFFSET_WORD = 2;

/** Sorts entries by where their records start. As words they take a third of what objects would. */
export function* inFileOrder(entries: Iterable<DatEntry>): Generator<DatEntry> {
  const starts = new Uint32Array(2 ** (32 - STRETCH_BITS) + 1);
  let words = new Uint32Array(1024 * ENTRY_WORDS), end = 0;
  for (const entry of entries) {
    if (end === words.length) words = new Uint32Array(words.buffer.transfer(2 * words.byteLength));
    for (const word of entryWords(entry)) words[end++] = word;
    starts[(entry.offset >>> STRETCH_BITS) + 1]++;
  }
  for (let stretch = 1; stretch < starts.length; stretch++) starts[stretch] += starts[stretch - 1];
  const order = new Uint32Array(end / ENTRY_WORDS);
  for (let at = 0; at < end; at += ENTRY_WORDS) {
    order[starts[words[at + OFFSET_WORD] >>> STRETCH_BITS]++] = at;
  }
  for (let index = 0; index < order.length; index++) yield entryFrom(words, order[index]);
}
