import type { ByteSource } from "./bytes.ts";

const CHUNK_SIZE = 1 << 15;
const CACHED_CHUNKS = 512;
const LONGEST_RUN = 32;

/** Gives the bytes from `start` up to `end`, at a cost of about a millisecond however few. */
export type ReadRange = (start: number, end: number) => Uint8Array;

/**
 * A source over slow reads. It keeps the chunks that were used last, and reads further ahead the
 * longer its misses keep moving forward, as they do in a walk over many records.
 */
export function cachedSource(name: string, size: number, readRange: ReadRange): ByteSource {
  const chunks = new Map<number, Uint8Array>();
  let [runLength, runEnd] = [1, Infinity];

  function load(first: number): void {
    const goesOn = first >= runEnd && first <= runEnd + runLength;
    runLength = goesOn ? Math.min(2 * runLength, LONGEST_RUN) : Math.ceil(runLength / 4);
    const last = Math.min(first + runLength, Math.ceil(size / CHUNK_SIZE));
    for (runEnd = first + 1; runEnd < last && !chunks.has(runEnd);) runEnd++;
    const bytes = readRange(first * CHUNK_SIZE, Math.min(runEnd * CHUNK_SIZE, size));
    for (let index = first; index < runEnd; index++) {
      // A copy, or one chunk would keep its whole run alive.
      const start = (index - first) * CHUNK_SIZE;
      chunks.set(index, bytes.slice(start, start + CHUNK_SIZE));
      if (chunks.size > CACHED_CHUNKS) chunks.delete(chunks.keys().next().value!);
    }
  }

  function chunkAt(index: number): Uint8Array {
    if (!chunks.has(index)) load(index);
    const chunk = chunks.get(index)!;
    chunks.delete(index);
    chunks.set(index, chunk);
    return chunk;
  }

  return {
    name,
    size,
    read(into, position): void {
      for (let done = 0; done < into.length;) {
        const from = (position + done) % CHUNK_SIZE;
        const chunk = chunkAt(Math.floor((position + done) / CHUNK_SIZE));
        into.set(chunk.subarray(from, from + into.length - done), done);
        done += CHUNK_SIZE - from;
      }
    },
    close: () => chunks.clear(),
  };
}
