interface Gap {
  readonly start: number;
  readonly size: number;
  /** Its place among the gaps of its size. */
  index: number;
}

/** The first place in ascending `values` that holds `value` or more, or else their length. */
function sortedIndex(values: readonly number[], value: number): number {
  let low = 0, high = values.length;
  while (low < high) {
    const middle = low + high >> 1;
    if (values[middle] < value) low = middle + 1;
    else high = middle;
  }
  return low;
}

/**
 * Hands out ranges of a space that grows as needed, and reuses those that are given back: the
 * smallest that fits. No call goes through the gaps, of which streaming leaves thousands.
 */
export class RangeAllocator {
  /** Everything from here on is free. The owner keeps its storage at least this large. */
  end: number;
  /** The gaps below `end`, by both their start and their end. They never touch. */
  readonly #byEdge = new Map<number, Gap>();
  readonly #bySize = new Map<number, Gap[]>();
  /** The keys of `#bySize`, ascending. */
  readonly #sizes: number[] = [];

  constructor(start = 0) {
    this.end = start;
  }

  allocate(size: number): number {
    if (size === 0) return this.end;
    const fit = sortedIndex(this.#sizes, size);
    if (fit === this.#sizes.length) return (this.end += size) - size;
    const gap = this.#bySize.get(this.#sizes[fit])!.at(-1)!;
    this.#unlist(gap);
    this.#byEdge.delete(gap.start);
    if (gap.size > size) this.#add(gap.start + size, gap.size - size);
    else this.#byEdge.delete(gap.start + size);
    return gap.start;
  }

  free(start: number, size: number): void {
    if (size === 0) return;
    const before = this.#byEdge.get(start), after = this.#byEdge.get(start + size);
    // Outer edges are only overwritten: a large Map is slow with a key that keeps coming and going.
    if (before) {
      this.#unlist(before);
      this.#byEdge.delete(start);
    }
    if (after) {
      this.#unlist(after);
      this.#byEdge.delete(start + size);
    }
    const from = before?.start ?? start, to = start + size + (after?.size ?? 0);
    if (to < this.end) return this.#add(from, to - from);
    this.#byEdge.delete(from);
    this.end = from;
  }

  #add(start: number, size: number): void {
    let peers = this.#bySize.get(size);
    if (!peers) {
      this.#bySize.set(size, peers = []);
      this.#sizes.splice(sortedIndex(this.#sizes, size), 0, size);
    }
    const gap = { start, size, index: peers.length };
    peers.push(gap);
    this.#byEdge.set(start, gap).set(start + size, gap);
  }

  #unlist({ size, index }: Gap): void {
    const peers = this.#bySize.get(size)!, last = peers.pop()!;
    if (index < peers.length) (peers[index] = last).index = index;
    if (peers.length > 0) return;
    this.#bySize.delete(size);
    this.#sizes.splice(sortedIndex(this.#sizes, size), 1);
  }
}
