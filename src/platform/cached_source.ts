import type { ByteSource } from "./bytes.ts";

const CHUNK_SIZE = 1 << 15;
const CACHED_CHUNKS = 1024;

/** With `SCAN_CHUNKS` of its cluster cached, a miss is taken for a scan, and reads all of it. */
const CLUSTER_CHUNKS = 16;
const SCAN_CHUNKS = 2;

/** Gives the bytes from `start` up to `end`, at a cost of about a millisecond however few. */
export type ReadRange = (start: number, end: number) => Uint8Array;

/** A source over slow reads. It keeps the chunks that were used last, and reads ahead in a scan. */
export function cachedSource(name: string, size: number, readRange: ReadRange): ByteSource {
  const chunks = new Map<number, Uint8Array>();

  function load(wanted: number): void {
    const start = wanted - wanted % CLUSTER_CHUNKS;
    const length = Math.min(CLUSTER_CHUNKS, Math.ceil(size / CHUNK_SIZE) - start);
    const absent = Array.from({ length }, (_, step) => start + step)
      .filter((index) => !chunks.has(index));
    const indices = length - absent.length >= SCAN_CHUNKS ? absent : [wanted];
    const [first, end] = [indices[0], indices.at(-1)! + 1];
    const bytes = readRange(first * CHUNK_SIZE, Math.min(end * CHUNK_SIZE, size));
    for (const index of indices) {
      // A copy, or one chunk would keep its whole cluster alive.
      const at = (index - first) * CHUNK_SIZE;
      chunks.set(index, bytes.slice(at, at + CHUNK_SIZE));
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
