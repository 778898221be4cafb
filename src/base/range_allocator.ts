/** Hands out ranges of a space that grows as needed, and reuses those that are given back. */
export class RangeAllocator {
  /** Everything from here on is free. The owner keeps its storage at least this large. */
  end: number;
  /** The gaps below `end`, ascending and never touching. */
  readonly #gaps: { start: number; size: number }[] = [];

  constructor(start = 0) {
    this.end = start;
  }

  allocate(size: number): number {
    if (size === 0) return this.end;
    const index = this.#gaps.findIndex((gap) => gap.size >= size);
    if (index < 0) return (this.end += size) - size;
    const gap = this.#gaps[index];
    gap.start += size;
    gap.size -= size;
    if (gap.size === 0) this.#gaps.splice(index, 1);
    return gap.start - size;
  }

  free(start: number, size: number): void {
    if (size === 0) return;
    const gaps = this.#gaps;
    let index = gaps.findLastIndex((gap) => gap.start < start) + 1;
    if (gaps[index]?.start === start + size) size += gaps.splice(index, 1)[0].size;
    const before = gaps[index - 1];
    if (before && before.start + before.size === start) {
      gaps.splice(--index, 1);
      [start, size] = [before.start, before.size + size];
    }
    if (start + size === this.end) this.end = start;
    else gaps.splice(index, 0, { start, size });
  }
}
