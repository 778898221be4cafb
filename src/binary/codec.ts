import { compile, type Decoder } from "./compiler.ts";
import { type Layout, LayoutError } from "./layout.ts";
import { type DecodeContext, Reader, type Spelling } from "./reader.ts";
import { Writer } from "./writer.ts";

/** What a decoded value does not show of its bytes. Most values need no note. */
const notes = new WeakMap<object, { era: number; spellings?: Map<number, Spelling> }>();

function noted<T>(value: T, era: number, spellings?: Map<number, Spelling>): T {
  if ((era > 0 || spellings) && typeof value === "object") notes.set(value!, { era, spellings });
  return value;
}

const writer = new Writer();

function decodeWhole<T>(decode: Decoder<T>, reader: Reader): T {
  const size = reader.bytes.length;
  try {
    const value = decode(reader);
    if (reader.at === size) return value;
    if (reader.at < size) reader.refuse(`${size - reader.at} of its ${size} bytes are left over`);
  } catch (error) {
    // The DataView's own bounds check stands in for one of ours at every field.
    if (!(error instanceof RangeError)) throw error;
  }
  throw new LayoutError("corrupt", `its ${size} bytes end before its layout does`);
}

/** Decodes and encodes whole buffers by a layout, or by the first of several that fits. */
export class Codec<T> {
  readonly #decoders: Decoder<T>[] = [];

  /** `eras` are the layouts that the type has had, newest first. Nothing in a file says which. */
  constructor(readonly eras: readonly Layout<T>[]) {}

  /** The value shares no memory with `bytes`. */
  decode(bytes: Uint8Array, context: DecodeContext = {}): T {
    return this.#inFirstEra((era) => {
      const reader = new Reader(bytes, context);
      const value = decodeWhole(this.#decoders[era] ??= compile(this.eras[era]), reader);
      return noted(value, era, reader.spellings);
    });
  }

  /** JSON says which era it is from only where that era has fields of its own. */
  fromJson(json: unknown): T {
    return this.#inFirstEra((era) => noted(this.eras[era].fromJson(json), era));
  }

  /** The layout that a value was read by; the newest for a value that was not. */
  layoutOf(value: T): Layout<T> {
    return this.eras[notes.get(value as object)?.era ?? 0];
  }

  encode(value: T): Uint8Array<ArrayBuffer> {
    const { era = 0, spellings } = notes.get(value as object) ?? {};
    const write = (layout: Layout<T>): void => {
      writer.restart(spellings);
      layout.write(writer, value, { fields: {} });
    };
    try {
      write(this.eras[era]);
    } catch (error) {
      // An edit may have set a field that the old layout lacks.
      if (era === 0 || !(error instanceof LayoutError)) throw error;
      write(this.eras[0]);
    }
    return writer.bytes.slice(0, writer.length);
  }

  /** The offsets in the encoded value that are padding, where a file may hold stale bytes. */
  paddingOf(value: T): number[] {
    this.encode(value);
    return [...writer.padding];
  }

  /** If no era fits, the error is the newest one's. */
  #inFirstEra(attempt: (era: number) => T): T {
    let firstError: unknown;
    for (let era = 0; era < this.eras.length; era++) {
      try {
        return attempt(era);
      } catch (error) {
        if (!(error instanceof LayoutError)) throw error;
        firstError ??= error;
      }
    }
    throw firstError;
  }
}
