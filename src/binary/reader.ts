import { LIMITS } from "../base/limits.ts";
import { type Layout, LayoutError } from "./layout.ts";

/** What decoding needs to know from outside the record. */
export interface DecodeContext {
  /** The type of a property, which only the MasterProperty record states. */
  propertyType?(masterPropertyId: number): number | undefined;
}

/**
 * An unusual way to store a value: a boolean that is 7, a NaN's payload, a string that counts its
 * NUL. Writing repeats it as long as the same value lands at the same offset.
 */
export interface Spelling {
  layout: Layout<unknown>;
  value: unknown;
  bytes: Uint8Array;
}

const dataViews = new WeakMap<Uint8Array, DataView>();

const viewOf = (bytes: Uint8Array): DataView =>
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
  spellings: Map<number, Spelling> | undefined = undefined;

  constructor(readonly bytes: Uint8Array, readonly context: DecodeContext) {
    this.view = dataViews.get(bytes) ?? viewOf(bytes);
  }

  /** Steps over `length` bytes and returns a view of them. */
  take(length: number): Uint8Array {
    if (length > this.bytes.length - this.at) this.refuseCount("a length", length, this.at);
    return this.bytes.subarray(this.at, this.at += length);
  }

  remember(layout: Layout<unknown>, value: unknown, start: number, end: number): void {
    if ((this.spellings ??= new Map()).size >= LIMITS.unusualValues) {
      const reason =
        `it is past the limit of ${LIMITS.unusualValues} NaNs and other unusual values`;
      throw new LayoutError("limit", reason);
    }
    this.spellings.set(start, {
      layout,
      value,
      bytes: new Uint8Array(this.bytes.subarray(start, end)),
    });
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
