import type { Compiler } from "./compiler.ts";
import { numberJson } from "./json_compiler.ts";
import type { Layout } from "./layout.ts";
import { LayoutError, mismatch } from "./layout_error.ts";
import type { Reader } from "./reader.ts";

export type NumberArray =
  | Uint8Array
  | Int8Array
  | Uint16Array
  | Int16Array
  | Uint32Array
  | Int32Array
  | Float32Array
  | Float64Array;

export interface NumberArrayClass<A extends NumberArray = NumberArray> {
  new (length: number): A;
  new (buffer: ArrayBuffer, byteOffset?: number, length?: number): A;
  readonly BYTES_PER_ELEMENT: number;
  readonly name: string;
}

/** A number of fixed size, with the typed array that holds many of them. */
export interface NumberLayout extends Layout<number> {
  readonly arrayClass: NumberArrayClass;
}

type Setter = (view: DataView, at: number, value: number) => void;

function emitGet(code: Compiler, arrayClass: NumberArrayClass): string {
  const value = code.let(`view.get${arrayClass.name.replace("Array", "")}(at, true)`);
  code.add(`at += ${arrayClass.BYTES_PER_ELEMENT};`);
  return value;
}

export function checkInteger(value: unknown, min: number, max: number): number {
  if (Number.isInteger(value) && (value as number) >= min && (value as number) <= max) {
    return value as number;
  }
  throw mismatch(`a whole number from ${min} to ${max}`, value);
}

function integer(arrayClass: NumberArrayClass, set: Setter): NumberLayout {
  const size = arrayClass.BYTES_PER_ELEMENT;
  const min = arrayClass.name.startsWith("Int") ? -(256 ** size) / 2 : 0;
  const max = min + 256 ** size - 1;
  return {
    arrayClass,
    minSize: size,
    emit: (code) => emitGet(code, arrayClass),
    write(out, value): void {
      const at = out.claim(size);
      set(out.view, at, checkInteger(value, min, max));
    },
    toJson: numberJson((value) => value),
    fromJson: (json) => checkInteger(json, min, max),
    empty: () => 0,
  };
}

export const u8: NumberLayout = integer(Uint8Array, (view, at, n) => view.setUint8(at, n));
export const i8: NumberLayout = integer(Int8Array, (view, at, n) => view.setInt8(at, n));
export const u16: NumberLayout = integer(Uint16Array, (view, at, n) => view.setUint16(at, n, true));
export const i16: NumberLayout = integer(Int16Array, (view, at, n) => view.setInt16(at, n, true));
export const u32: NumberLayout = integer(Uint32Array, (view, at, n) => view.setUint32(at, n, true));
export const i32: NumberLayout = integer(Int32Array, (view, at, n) => view.setInt32(at, n, true));

/** JSON has no such numbers, so they go as strings. */
const NOT_FINITE: readonly unknown[] = ["NaN", "Infinity", "-Infinity"];

function float(arrayClass: NumberArrayClass, set: Setter): NumberLayout {
  const size = arrayClass.BYTES_PER_ELEMENT;
  function check(value: unknown): number {
    if (typeof value !== "number") throw mismatch("a number", value);
    if (size === 4 && Number.isFinite(value) && !Number.isFinite(Math.fround(value))) {
      throw mismatch("a number that fits a 32-bit float", value);
    }
    return value;
  }
  const kind = `f${8 * size}`;
  return {
    arrayClass,
    minSize: size,
    emit(code): string {
      const value = emitGet(code, arrayClass);
      const remember = `reader.remember("${kind}", NaN, at - ${size}, at)`;
      code.add(`if (${value} !== ${value}) ${remember};`);
      return value;
    },
    write(out, value): void {
      if (out.respell(kind, check(value))) return;
      const at = out.claim(size);
      set(out.view, at, value);
    },
    toJson: numberJson((value) => Number.isFinite(value) ? value : String(value)),
    fromJson(json): number {
      // `JSON.parse` makes this of a number such as 1e400.
      if (json === Infinity || json === -Infinity) {
        throw new LayoutError("invalid", `the number is too large for a ${8 * size}-bit float`);
      }
      const value = NOT_FINITE.includes(json) ? Number(json) : check(json);
      // As it will be stored, so that a typed 2.1 equals what was made of it before.
      return size === 4 ? Math.fround(value) : value;
    },
    empty: () => 0,
  };
}

export const f32: NumberLayout = float(Float32Array, (view, at, n) => view.setFloat32(at, n, true));
export const f64: NumberLayout = float(Float64Array, (view, at, n) => view.setFloat64(at, n, true));

function checkBoolean(value: unknown): boolean {
  if (typeof value !== "boolean") throw mismatch("true or false", value);
  return value;
}

function boolean(word: NumberLayout): Layout<boolean> {
  const kind = `bool${8 * word.minSize}`;
  return {
    minSize: word.minSize,
    emit(code): string {
      const raw = word.emit(code);
      const remember = `reader.remember("${kind}", true, at - ${word.minSize}, at)`;
      code.add(`if (${raw} > 1) ${remember};`);
      return code.let(`${raw} !== 0`);
    },
    write(out, value, scope): void {
      if (!out.respell(kind, value)) word.write(out, Number(checkBoolean(value)), scope);
    },
    toJson: (value) => value,
    fromJson: checkBoolean,
    empty: () => false,
  };
}

export const bool8: Layout<boolean> = boolean(u8);
export const bool32: Layout<boolean> = boolean(u32);

const MAX_COMPRESSED = 0x3FFFFFFF;

function compressedSize(value: number): number {
  return value < 0x80 ? 1 : value < 0x4000 ? 2 : 4;
}

export function readCompressed(reader: Reader): number {
  const { view, at } = reader;
  const first = view.getUint8(at);
  const size = first < 0x80 ? 1 : first < 0xC0 ? 2 : 4;
  reader.at += size;
  if (size === 1) return first;
  const high = view.getUint16(at) & 0x3FFF;
  const value = size === 2 ? high : high << 16 | view.getUint16(at + 2, true);
  if (compressedSize(value) !== size) reader.remember("cu", value, at, reader.at);
  return value;
}

/** A compressed unsigned: one, two or four bytes, as the top bits of the first one say. */
export const cu: Layout<number> = {
  minSize: 1,
  emit: (code) => code.call(readCompressed),
  write(out, value): void {
    if (out.respell("cu", checkInteger(value, 0, MAX_COMPRESSED))) return;
    const size = compressedSize(value);
    if (size === 1) out.append([value]);
    else if (size === 2) out.append([0x80 | value >> 8, value]);
    else out.append([0xC0 | value >> 24, value >> 16, value, value >> 8]);
  },
  toJson: u32.toJson,
  fromJson: (json) => checkInteger(json, 0, MAX_COMPRESSED),
  empty: () => 0,
};

/**
 * The id of a record of the named type; 0 is none. `stored` may hold only an offset from `base`.
 * The type "model" is a GfxObj or a Setup, and "any" is whatever the id's range says.
 */
export function idOf(type: string, stored: Layout<number> = u32, base = 0): Layout<number> {
  return {
    ...stored,
    visitIds(value, visit): void {
      if (base + value !== 0) visit(base + value, type);
    },
  };
}

/** A number that must be one of a few, because the layout that follows depends on it. */
export function oneOf(layout: Layout<number>, ...known: number[]): Layout<number> {
  const choices = known.length > 1 ? `one of ${known.join(", ")}` : String(known[0]);
  return {
    ...layout,
    emit(code): string {
      const value = layout.emit(code);
      const isUnknown = known.map((choice) => `${value} !== ${choice}`).join(" && ");
      const reason = `"${code.field} is " + ${value} + ", but must be ${choices}"`;
      code.add(`if (${isUnknown}) reader.refuse(${reason}, at - ${layout.minSize});`);
      return value;
    },
    write(out, value, scope): void {
      if (!known.includes(value)) throw mismatch(choices, value);
      layout.write(out, value, scope);
    },
  };
}
