/**
 * Tells whether any of some values differs from the last time: `watch.on(a).and(b).changed`. It
 * allocates nothing, provided that numbers are small integers.
 */
export class ChangeDetector {
  changed = false;
  readonly #values: unknown[] = [undefined];
  #next = 0;
  #isNew = true;

  on(value: unknown): this {
    this.changed = this.#isNew;
    this.#isNew = false;
    this.#next = 0;
    return this.and(value);
  }

  and(value: unknown): this {
    if (!Object.is(this.#values[this.#next], value)) this.changed = true;
    this.#values[this.#next++] = value;
    return this;
  }
}
