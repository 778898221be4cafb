import { tolerate } from "../base/errors.ts";
import { release } from "../platform/memory.ts";

const MOST_BYTES = 4 << 20;

/** Keeps PNGs beyond a cache's room, and for other threads. */
export interface PngStore {
  read(key: string): Uint8Array;
  write(key: string, png: Uint8Array): void;
}

/** The PNGs that were used last. Models with neighbouring ids tend to share their textures. */
export class PngCache {
  readonly #pngs = new Map<string, Uint8Array>();
  readonly #store: PngStore | undefined;
  readonly #dropped: Uint8Array[] = [];
  #bytes = 0;

  constructor(store?: PngStore) {
    this.#store = store;
  }

  get(key: string, make: () => Uint8Array): Uint8Array {
    const png = this.#pngs.get(key) ?? this.#stored(key, make);
    if (!this.#pngs.delete(key)) this.#bytes += png.length;
    this.#pngs.set(key, png);
    for (const [oldestKey, oldest] of this.#pngs) {
      if (this.#bytes <= MOST_BYTES) break;
      this.#pngs.delete(oldestKey);
      this.#bytes -= oldest.length;
      this.#dropped.push(oldest);
    }
    return png;
  }

  /** Frees those that it has let go of. Call it between files, when none is in use. */
  freeDropped(): void {
    for (const png of this.#dropped.splice(0)) release(png);
  }

  /** A store that fails costs only time. */
  #stored(key: string, make: () => Uint8Array): Uint8Array {
    const stored = tolerate(() => {}, () => this.#store?.read(key));
    if (stored) return stored;
    const png = make();
    tolerate(() => {}, () => this.#store?.write(key, png));
    return png;
  }
}
