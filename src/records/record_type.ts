import { DatError } from "../base/errors.ts";
import { LIMITS } from "../base/limits.ts";
import { Codec } from "../binary/codec.ts";
import { stringifyJson } from "../binary/json_text.ts";
import type { Layout } from "../binary/layout.ts";
import { LayoutError } from "../binary/layout_error.ts";
import type { DecodeContext } from "../binary/reader.ts";

/** One of the four files. `local` is the language dat. */
export type DatKind = "portal" | "cell" | "highres" | "local";

/** A type of record: where its records are, and how they turn into values and back. */
export interface RecordType<T = unknown> {
  /** The type's name, such as `"GfxObj"`. */
  readonly name: string;
  /** The dats that can hold it, in the order in which they are asked. */
  readonly dats: readonly DatKind[];
  /** The lowest id that it can have. */
  readonly firstId: number;
  /** The highest id that it can have. */
  readonly lastId: number;
  /** Whether an id in one of its dats is of this type. */
  owns(id: number): boolean;
  /** Reads a whole record. Bytes that are left over are an error. */
  decode(bytes: Uint8Array, context?: DecodeContext): T;
  /** Writes a record. A value from `decode`, or a copy of one, gives the same bytes, but for zeroed padding. */
  encode(value: T): Uint8Array<ArrayBuffer>;
  /** JSON text, on one line unless `indent` gives a number of spaces. */
  toJson(value: T, indent?: number): string;
  /** The value of parsed JSON in the form that `toJson` writes. */
  fromJson(json: unknown): T;
}

/** Anything that records can be read from by type and id, such as a `Dats`. */
export interface RecordSource {
  /** Whether the record exists. */
  has(type: RecordType, id: number): boolean;
  /** The decoded record. Throws a `DatError` if it is missing or bad. */
  get<T>(type: RecordType<T>, id: number): T;
}

/** Where the records of a type are. */
export interface Home {
  dats: readonly DatKind[];
  firstId: number;
  lastId: number;
  /** A further test, for the cell dat, where the low half of an id gives the type. */
  owns?(id: number): boolean;
  /** Its records are mostly one array, and so may be of any size. */
  isBulk?: boolean;
}

export function inPortal(firstId: number, lastId: number = firstId): Home {
  return { dats: ["portal"], firstId, lastId };
}

export function inLocal(firstId: number, lastId: number): Home {
  return { dats: ["local"], firstId, lastId };
}

export function inCell(firstCell: number, lastCell: number = firstCell): Home {
  const owns = (id: number): boolean => (id & 0xFFFF) >= firstCell && (id & 0xFFFF) <= lastCell;
  return { dats: ["cell"], firstId: firstCell, lastId: 0xFFFF0000 + lastCell, owns };
}

const codecs = new WeakMap<RecordType, Codec<unknown>>();

/** The layouts behind a type, for work that walks its values: finding ids, comparing fields. */
export function codecOf<T>(type: RecordType<T>): Codec<T> {
  return codecs.get(type) as Codec<T>;
}

/** Gives back a type, and refuses anything else that a script may pass for one. */
export function checkType<Type extends RecordType>(type: Type): Type {
  if (Array.isArray(type?.dats)) return type;
  const given = typeof type === "string" ? `the text "${type}"` : String(type);
  throw new DatError("invalid", `expected a record type, such as Setup, but found ${given}`);
}

/** A path through 500 levels of nesting would bury the reason. */
const MAX_PATH_LENGTH = 160;

function explain(error: unknown, type: string): unknown {
  if (!(error instanceof LayoutError)) return error;
  const path = error.path.length > MAX_PATH_LENGTH
    ? `${error.path.slice(1, MAX_PATH_LENGTH)}…`
    : error.path.slice(1);
  return new DatError(error.code, path ? `${path}: ${error.message}` : error.message, { type });
}

/** `eras` are the type's layouts, newest first. */
export function recordType<T>(name: string, home: Home, ...eras: Layout<T>[]): RecordType<T> {
  const { dats, firstId, lastId } = home;
  const codec = new Codec(eras);
  function checkSize<Bytes extends Uint8Array>(bytes: Bytes): Bytes {
    if (home.isBulk || bytes.length <= LIMITS.structuredSize) return bytes;
    const reason = `its ${bytes.length} bytes are past the limit of ${LIMITS.structuredSize}`;
    throw new LayoutError("limit", reason);
  }
  const explained =
    <In, Option, Out>(convert: (input: In, option?: Option) => Out) =>
    (input: In, option?: Option): Out => {
      try {
        return convert(input, option);
      } catch (error) {
        throw explain(error, name);
      }
    };
  const type: RecordType<T> = {
    name,
    dats,
    firstId,
    lastId,
    owns: (id) => id >= firstId && id <= lastId && (home.owns?.(id) ?? true),
    decode: explained((bytes: Uint8Array, context?: DecodeContext) =>
      codec.decode(checkSize(bytes), context)
    ),
    encode: explained((value: T) => checkSize(codec.encode(value)).slice()),
    toJson: explained((value: T, indent: number = 0) =>
      stringifyJson(codec.toDocument(value), indent)
    ),
    fromJson: explained((json: unknown) => codec.fromJson(json)),
  };
  codecs.set(type, codec);
  return type;
}
