const MOST_BYTES = 4 << 20;

/** The PNGs that were used last. Models with neighbouring ids tend to share their textures. */
export class PngCache {
  readonly #pngs = new Map<string, Uint8Array>();
  #bytes = 0;

  get(key: string, make: () => Uint8Array): Uint8Array {
    const png = this.#pngs.get(key) ?? make();
    if (!this.#pngs.delete(key)) this.#bytes += png.length;
    this.#pngs.set(key, png);
    for (const [oldestKey, oldest] of this.#pngs) {
      if (this.#bytes <= MOST_BYTES) break;
      this.#pngs.delete(oldestKey);
      this.#bytes -= oldest.length;
    }
    return png;
  }
}
