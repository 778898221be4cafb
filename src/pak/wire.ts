/**
 * How values lie in a pak: little-endian, with no padding. It shares nothing with the dats' layouts,
 * so that learning more about those cannot change a pak.
 *
 * @module
 */
import { DatError } from "../base/errors.ts";

export class WireWriter {
  bytes: Uint8Array<ArrayBuffer> = new Uint8Array(1024);
  view: DataView = new DataView(this.bytes.buffer);
  length = 0;
  /** The number of each {@link shared} value so far. */
  readonly shared: Map<unknown, number> = new Map();

  /** Makes room for `size` more bytes and gives their offset. It may replace `bytes` and `view`. */
  claim(size: number): number {
    this.length += size;
    if (this.length > this.bytes.length) {
      this.bytes = new Uint8Array(this.bytes.buffer.transfer(Math.ceil(1.5 * this.length)));
      this.view = new DataView(this.bytes.buffer);
    }
    return this.length - size;
  }
}

export class WireReader {
  readonly view: DataView;
  at = 0;
  readonly shared: { wire: unknown; value: unknown }[] = [];

  constructor(readonly bytes: Uint8Array<ArrayBuffer>) {
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  }

  /** Steps over `size` bytes and gives their offset. */
  take(size: number): number {
    if (size > this.bytes.length - this.at) this.refuse("it ends too early");
    return (this.at += size) - size;
  }

  /** Every item takes at least a byte, so a false count is refused before anything is made. */
  count(): number {
    const count = i32.read(this);
    if (count < 0 || count > this.bytes.length - this.at) this.refuse(`it counts ${count} items`);
    return count;
  }

  refuse(reason: string): never {
    throw new DatError("corrupt", `${reason} (at byte ${this.at})`);
  }
}

export interface Wire<T> {
  write(to: WireWriter, value: T): void;
  read(from: WireReader): T;
}

export function encode<T>(wire: Wire<T>, value: T): Uint8Array<ArrayBuffer> {
  const to = new WireWriter();
  wire.write(to, value);
  return to.bytes.subarray(0, to.length);
}

/** Throws a `DatError` unless `bytes` are exactly one value. */
export function decode<T>(wire: Wire<T>, bytes: Uint8Array<ArrayBuffer>): T {
  const from = new WireReader(bytes);
  const value = wire.read(from);
  if (from.at < bytes.length) from.refuse("it goes on past its end");
  return value;
}

function number(
  size: number,
  set: (view: DataView, at: number, value: number) => void,
  read: Wire<number>["read"],
): Wire<number> {
  return {
    write(to, value): void {
      const at = to.claim(size);
      set(to.view, at, value);
    },
    read,
  };
}

export const u8: Wire<number> = number(
  1,
  (view, at, value) => view.setUint8(at, value),
  (from) => from.bytes[from.take(1)],
);
export const i32: Wire<number> = number(
  4,
  (view, at, value) => view.setInt32(at, value, true),
  (from) => from.view.getInt32(from.take(4), true),
);
export const u32: Wire<number> = number(
  4,
  (view, at, value) => view.setUint32(at, value, true),
  (from) => from.view.getUint32(from.take(4), true),
);
export const u64: Wire<number> = number(
  8,
  (view, at, value) => view.setBigUint64(at, BigInt(value), true),
  (from) => Number(from.view.getBigUint64(from.take(8), true)),
);
/** For every fraction outside the vertices: many are computed, and must come back exactly. */
export const f64: Wire<number> = number(
  8,
  (view, at, value) => view.setFloat64(at, value, true),
  (from) => from.view.getFloat64(from.take(8), true),
);

/** A byte that is the value's place in the list. */
export function oneOf<const T>(values: readonly T[]): Wire<T> {
  return {
    write: (to, value) => u8.write(to, values.indexOf(value)),
    read: (from) => values[u8.read(from)] ?? from.refuse("a byte stands for no known value"),
  };
}

export const bool: Wire<boolean> = oneOf([false, true]);

/** The same bytes, for a value of another form. */
export function converted<T, Stored>(
  wire: Wire<Stored>,
  toStored: (value: T) => Stored,
  fromStored: (stored: Stored) => T,
): Wire<T> {
  return {
    write: (to, value) => wire.write(to, toStored(value)),
    read: (from) => fromStored(wire.read(from)),
  };
}

/** A presence byte, then the value. */
export function optional<T>(wire: Wire<T>): Wire<T | undefined> {
  return {
    write(to, value): void {
      bool.write(to, value !== undefined);
      if (value !== undefined) wire.write(to, value);
    },
    read: (from) => bool.read(from) ? wire.read(from) : undefined,
  };
}

export function nullable<T>(wire: Wire<T>): Wire<T | null> {
  return converted(optional(wire), (value) => value ?? undefined, (value) => value ?? null);
}

/**
 * An object that several others name, and which stays one object. It is -1 and the value the first
 * time, and then its place among the shared values in the order in which they ended.
 */
export function shared<T>(wire: Wire<T>): Wire<T> {
  return {
    write(to, value): void {
      i32.write(to, to.shared.get(value) ?? -1);
      if (to.shared.has(value)) return;
      wire.write(to, value);
      to.shared.set(value, to.shared.size);
    },
    read(from): T {
      let index = i32.read(from);
      if (index === -1) index = from.shared.push({ wire, value: wire.read(from) }) - 1;
      if (from.shared[index]?.wire !== wire) from.refuse("it names a value that it lacks");
      return from.shared[index].value as T;
    },
  };
}

export function list<T>(item: Wire<T>): Wire<T[]> {
  return {
    write(to, values): void {
      i32.write(to, values.length);
      for (const value of values) item.write(to, value);
    },
    read(from): T[] {
      const values: T[] = [];
      for (let left = from.count(); left > 0; left--) values.push(item.read(from));
      return values;
    },
  };
}

/** The fields, in the order in which they are given. Leaving one of `T`'s out is a type error. */
export function struct<T>(fields: { [Name in keyof Required<T>]: Wire<T[Name]> }): Wire<T> {
  const names = Object.keys(fields) as (keyof T)[];
  const wires = Object.values(fields) as Wire<T[keyof T]>[];
  return {
    write: (to, value) => names.forEach((name, index) => wires[index].write(to, value[name])),
    read(from): T {
      const value = {} as T;
      for (let index = 0; index < names.length; index++) {
        const field = wires[index].read(from);
        if (field !== undefined) value[names[index]] = field;
      }
      return value;
    },
  };
}

/** A count and one bulk copy. Every processor that runs WebAssembly fast is little-endian. */
function bulk<T extends ArrayBufferView & { length: number }>(
  itemSize: number,
  arrayOf: (bytes: Uint8Array<ArrayBuffer>) => T,
): Wire<T> {
  return {
    write(to, { buffer, byteOffset, byteLength, length }): void {
      i32.write(to, length);
      const at = to.claim(byteLength);
      to.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), at);
    },
    read: (from) => arrayOf(from.bytes.subarray(from.take(itemSize * from.count()), from.at)),
  };
}

/** They are read as a view, since pixels are most of a pak. */
export const bytes: Wire<Uint8Array<ArrayBuffer>> = bulk(1, (view) => view);
export const halves: Wire<Uint16Array> = bulk(2, (view) => new Uint16Array(view.slice().buffer));
export const floats: Wire<Float32Array<ArrayBuffer>> = bulk(
  4,
  (view) => new Float32Array(view.slice().buffer),
);
export const words: Wire<Uint32Array<ArrayBuffer>> = bulk(
  4,
  (view) => new Uint32Array(view.slice().buffer),
);

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

export const text: Wire<string> = converted(
  bytes,
  (value) => encoder.encode(value),
  (stored) => decoder.decode(stored),
);
