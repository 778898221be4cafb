import { DatError } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import { RenderSurface, SurfaceTexture } from "../records/images.ts";
import type { RecordType } from "../records/record_type.ts";

/** Retail's ids end far below these, and other modding tools start here too. */
function firstCustomId(type: RecordType): number {
  return type.firstId + (type === RenderSurface || type === SurfaceTexture ? 0xFF0001 : 0xF001);
}

/** Hands out ids that no record has, within the ranges by which the client knows a type. */
export class FreeIds {
  readonly #dats: Dats;
  readonly #tried = new Map<RecordType, number>();

  constructor(dats: Dats) {
    this.#dats = dats;
  }

  next(type: RecordType): number {
    // ACE cannot send an image whose id begins with 0x07.
    const count = Math.min(type.lastId - type.firstId, 0xFFFFFF);
    for (let tried = this.#tried.get(type) ?? 0; tried < count; tried++) {
      const id = type.firstId + 1 + (firstCustomId(type) - type.firstId - 1 + tried) % count;
      if (this.#dats.has(type, id)) continue;
      this.#tried.set(type, tried + 1);
      return id;
    }
    throw new DatError("limit", "every id of this type is taken", { type: type.name });
  }

  /** Puts a new record, and gives its id. */
  add<T>(type: RecordType<T>, make: (id: number) => NoInfer<T>): number {
    const id = this.next(type);
    this.#dats.put(type, id, make(id));
    return id;
  }
}
