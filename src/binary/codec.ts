import { compile, type Decoder } from "./compiler.ts";
import type { Annotated, Encoding } from "./encoding.ts";
import { expectObject, type Json } from "./json.ts";
import { compileJson, type Printer } from "./json_compiler.ts";
import type { Document } from "./json_text.ts";
import type { Layout } from "./layout.ts";
import { inside, LayoutError } from "./layout_error.ts";
import { checkInteger } from "./numbers.ts";
import { type DecodeContext, Reader } from "./reader.ts";
import { Writer } from "./writer.ts";

function annotated<T>(value: T, era: number, encoding?: Encoding): T {
  if (era > 0) (value as Annotated).era = era;
  if (encoding && typeof value === "object") (value as Annotated)._encoding = encoding;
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
  /** By the width of their indents. */
  readonly #printers: Printer<unknown>[] = [];

  /** `eras` are the layouts that the type has had, newest first. Nothing in a file says which. */
  constructor(readonly eras: readonly Layout<T>[]) {}

  /** The value shares no memory with `bytes`, unless the context asks for that. */
  decode(bytes: Uint8Array, context: DecodeContext = {}): T {
    return this.#inFirstEra((era) => {
      const reader = new Reader(bytes, context);
      const value = decodeWhole(this.#decoders[era] ??= compile(this.eras[era]), reader);
      return annotated(value, era, reader.encoding);
    });
  }

  toJson(value: T): Json {
    const era = this.#eraOf(value), json = this.eras[era].toJson(value);
    return era > 0 ? { ...json as Record<string, Json>, era } : json;
  }

  /** {@link toJson}, for those who only want its text. */
  toDocument(value: T): Document {
    if (this.#eraOf(value) > 0) return this.toJson(value);
    return (at, indent, step) => {
      const print = this.#printers[step] ??= compileJson<unknown>(this.eras[0].toJson, step);
      try {
        return print(value, at, indent);
      } catch (error) {
        if (error instanceof LayoutError) this.toJson(value); // Which also says where.
        throw error;
      }
    };
  }

  /** Without an `era`, it is the newest layout that has these fields. */
  fromJson(json: unknown): T {
    if (this.eras.length === 1) return this.eras[0].fromJson(json);
    const { era: stated, ...fields } = expectObject(json);
    const read = (era: number): T => annotated(this.eras[era].fromJson(fields), era);
    return stated === undefined ? this.#inFirstEra(read) : read(this.#eraOf(json as T));
  }

  layoutOf(value: T): Layout<T> {
    return this.eras[this.#eraOf(value)];
  }

  /** The bytes, in a view that the next call overwrites. */
  encode(value: T): Uint8Array<ArrayBuffer> {
    const era = this.#eraOf(value);
    const write = (layout: Layout<T>): void => {
      writer.restart((value as Annotated | undefined)?._encoding);
      layout.write(writer, value, { fields: {} });
    };
    try {
      write(this.eras[era]);
    } catch (error) {
      // An edit may have set a field that the old layout lacks.
      if (era === 0 || !(error instanceof LayoutError)) throw error;
      write(this.eras[0]);
    }
    return writer.bytes.subarray(0, writer.length);
  }

  /** The offsets in the encoded value that are padding, where a file may hold stale bytes. */
  paddingOf(value: T): number[] {
    this.encode(value);
    return [...writer.padding];
  }

  #eraOf(value: T): number {
    try {
      return checkInteger((value as Annotated | undefined)?.era ?? 0, 0, this.eras.length - 1);
    } catch (error) {
      throw inside(error, "era");
    }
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
