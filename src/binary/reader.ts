import { LIMITS } from "../base/limits.ts";
import type { Encoding, Spelling, TableHeader } from "./encoding.ts";
import { LayoutError } from "./layout_error.ts";

/** What decoding needs to know from outside the record. */
export interface DecodeContext {
  /** The type of a property, which only the MasterProperty record states. */
  propertyType?(masterPropertyId: number): number | undefined;
  /** Lets the value's byte arrays be views of the bytes that it is read from, and not copies. */
  sharesBytes?: boolean;
}

const dataViews = new WeakMap<Uint8Array, DataView>();

export const viewOf = (bytes: Uint8Array): DataView =>
  new DataView(bytes.buffer, bytes.byteOffset, bytes.length);

/** Marks an array that will hold one record after another, so that they can share a `DataView`. */
export function reusable(bytes: Uint8Array): Uint8Array {
  dataViews.set(bytes, viewOf(bytes));
  return bytes;
}

/** The state of one decode. Compiled code keeps the offset in a local, and syncs `at` for calls. */
export class Reader {
  readonly view: DataView;
  at = 0;
  depth = 0;
  tableCount = 0;
  encoding: Encoding | undefined = undefined;

  constructor(readonly bytes: Uint8Array, readonly context: DecodeContext) {
    this.view = dataViews.get(bytes) ?? viewOf(bytes);
  }

  /** Steps over `length` bytes and returns a view of them. */
  take(length: number): Uint8Array {
    if (length > this.bytes.length - this.at) this.refuseCount("a length", length, this.at);
    return this.bytes.subarray(this.at, this.at += length);
  }

  /** Keeps the bytes of a value that was not stored in the usual way. */
  remember(kind: string, value: unknown, start: number, end: number): void {
    this.keep(start, { kind, value, stored: new Uint8Array(this.bytes.subarray(start, end)) });
  }

  keep(at: number, spelling: Spelling): void {
    const spellings = (this.encoding ??= {}).spellings ??= new Map();
    if (spellings.size >= LIMITS.unusualValues) {
      const reason =
        `it is past the limit of ${LIMITS.unusualValues} NaNs and other unusual values`;
      throw new LayoutError("limit", reason);
    }
    spellings.set(at, spelling);
  }

  keepTable(header: TableHeader): void {
    ((this.encoding ??= {}).tables ??= new Map()).set(this.tableCount, header);
  }

  refuse(reason: string, at: number = this.at): never {
    throw new LayoutError("corrupt", `${reason} (at byte ${at})`);
  }

  refuseCount(what: string, count: number, at: number): never {
    const left = Math.max(0, this.bytes.length - at);
    this.refuse(`${what} of ${count} is more than the ${left} bytes left could hold`, at);
  }
}

export function tooDeep(): LayoutError {
  return new LayoutError("limit", `it nests deeper than the limit of ${LIMITS.nesting} levels`);
}
