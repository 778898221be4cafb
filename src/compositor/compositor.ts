import { FARTHEST, LARGEST_WORD, position, whole, word } from "./checks.ts";

/** A visible object, with what its slot held when the snapshot was taken. */
export interface SnapshotItem {
  /** Higher handles lie on top. */
  readonly handle: number;
  /** The slot that it is bound to. */
  readonly slot: number;
  /** The slot's image, or `undefined` if the slot is blank. */
  readonly imageId: number | undefined;
  /** Pixels with the red, green and blue of this `0xAARRGGBB` are left out. 0 is no key. */
  readonly colorKey: number;
  /** The left edge of the source rectangle, in the image. */
  readonly sx: number;
  /** Its top edge. */
  readonly sy: number;
  /** Its width. Nothing is stretched. */
  readonly width: number;
  /** Its height. */
  readonly height: number;
  /** Where its left edge goes in the picture. */
  readonly dx: number;
  /** Where its top edge goes. */
  readonly dy: number;
}

/** The visible objects in ascending order of handle, which is from back to front. It is frozen. */
export type Snapshot = readonly SnapshotItem[];

type Binding = Omit<SnapshotItem, "imageId" | "colorKey">;

/**
 * The retained model of a 2D picture. It knows images by id only; a host draws its snapshots. Every
 * argument is a whole number, and any other is a `DatError`.
 */
export class Compositor {
  readonly #surfaces = new Map<number, { imageId: number; colorKey: number }>();
  /** In ascending order of handle. */
  readonly #objects: { binding: Binding; visible: boolean }[] = [];
  #snapshot: Snapshot | undefined;

  /** Makes a slot blank, as all are at the start. Its objects stay, and draw nothing. */
  createTexture(slot: number): void {
    if (this.#surfaces.delete(word("slot", slot))) this.#snapshot = undefined;
  }

  /** Fills a slot. Every object on the slot changes with it. */
  setTexture(imageId: number, slot: number, colorKey = 0): void {
    // Images that are in no dat have negative ids.
    whole("image", imageId, -FARTHEST, LARGEST_WORD);
    word("key", colorKey);
    const old = this.#surfaces.get(word("slot", slot));
    if (old?.imageId === imageId && old.colorKey === colorKey) return;
    this.#surfaces.set(slot, { imageId, colorKey });
    this.#snapshot = undefined;
  }

  /** Binds an object to a rectangle of a slot, puts it at (`dx`, `dy`) and shows it. */
  drawTexture(
    handle: number,
    slot: number,
    sx: number,
    sy: number,
    width: number,
    height: number,
    dx: number,
    dy: number,
  ): void {
    const index = this.#indexFrom(word("handle", handle));
    const old = this.#objects[index]?.binding;
    const exists = old?.handle === handle;
    if (
      exists && this.#objects[index].visible && old.slot === slot && old.sx === sx &&
      old.sy === sy && old.width === width && old.height === height && old.dx === dx &&
      old.dy === dy
    ) return;
    const binding = {
      handle,
      slot: word("slot", slot),
      sx: position("sx", sx),
      sy: position("sy", sy),
      width: word("w", width),
      height: word("h", height),
      dx: position("dx", dx),
      dy: position("dy", dy),
    };
    this.#objects.splice(index, Number(exists), { binding, visible: true });
    this.#snapshot = undefined;
  }

  /** Hides the objects among `count` handles from `first`. They keep their bindings. */
  hide(first: number, count = 1): void {
    this.#setVisible(first, count, false);
  }

  /** Shows the hidden objects among `count` handles from `first`. */
  show(first: number, count = 1): void {
    this.#setVisible(first, count, true);
  }

  /** Forgets the objects among `count` handles from `first`. Their slots stay as they are. */
  erase(first: number, count = 1): void {
    const start = this.#indexFrom(word("first", first));
    const end = this.#indexFrom(first + word("count", count));
    if (end <= start) return;
    this.#objects.splice(start, end - start);
    this.#snapshot = undefined;
  }

  /** What is visible now. Until something changes, it gives the very same array. */
  snapshot(): Snapshot {
    return this.#snapshot ??= this.#resolve();
  }

  #resolve(): Snapshot {
    const items: SnapshotItem[] = [];
    for (const { binding, visible } of this.#objects) {
      if (!visible) continue;
      const { handle, slot, sx, sy, width, height, dx, dy } = binding;
      const surface = this.#surfaces.get(slot);
      const imageId = surface?.imageId;
      const colorKey = surface?.colorKey ?? 0;
      items.push(Object.freeze({ handle, slot, imageId, colorKey, sx, sy, width, height, dx, dy }));
    }
    return Object.freeze(items);
  }

  #setVisible(first: number, count: number, visible: boolean): void {
    const end = this.#indexFrom(word("first", first) + word("count", count));
    for (let index = this.#indexFrom(first); index < end; index++) {
      if (this.#objects[index].visible === visible) continue;
      this.#objects[index].visible = visible;
      this.#snapshot = undefined;
    }
  }

  /** The index of the first object whose handle is `handle` or higher. */
  #indexFrom(handle: number): number {
    let low = 0;
    for (let high = this.#objects.length; low < high;) {
      const middle = low + high >>> 1;
      if (this.#objects[middle].binding.handle < handle) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
