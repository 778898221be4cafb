/**
 * Values of a fixed size that are too wide for a JavaScript number, and are strings in JSON.
 *
 * @module
 */
import type { Layout } from "./layout.ts";
import { mismatch } from "./layout_error.ts";
import type { Reader } from "./reader.ts";

function checkU64(value: unknown): bigint {
  if (typeof value === "bigint" && BigInt.asUintN(64, value) === value) return value;
  throw mismatch("a bigint from 0 to 2^64 - 1", value);
}

export const u64: Layout<bigint> = {
  minSize: 8,
  emit(code): string {
    code.add("at += 8;");
    return code.let("view.getBigUint64(at - 8, true)");
  },
  write(out, value): void {
    const at = out.claim(8);
    out.view.setBigUint64(at, checkU64(value), true);
  },
  toJson: String,
  fromJson(json): bigint {
    // Parsing has already rounded a number that is not a safe integer.
    const digits = Number.isSafeInteger(json) ? String(json) : json;
    if (typeof digits === "string" && /^\d{1,20}$/.test(digits)) return checkU64(BigInt(digits));
    throw mismatch("a string of decimal digits", json);
  },
  empty: () => 0n,
};

/** The first three groups are little-endian. The reordering is its own inverse. */
const GUID_ORDER = [3, 2, 1, 0, 5, 4, 7, 6, 8, 9, 10, 11, 12, 13, 14, 15];

const reorder = (bytes: Uint8Array): Uint8Array => Uint8Array.from(GUID_ORDER, (at) => bytes[at]);

function readGuid(reader: Reader): string {
  return reorder(reader.take(16)).toHex().replace(/^(.{8})(.{4})(.{4})(.{4})/, "$1-$2-$3-$4-");
}

function checkGuid(value: unknown): string {
  if (typeof value === "string" && /^[\da-f]{8}(-[\da-f]{4}){3}-[\da-f]{12}$/i.test(value)) {
    return value.toLowerCase();
  }
  throw mismatch("a GUID of 8-4-4-4-12 hexadecimal digits", value);
}

export const guid: Layout<string> = {
  minSize: 16,
  emit: (code) => code.call(readGuid),
  write: (out, value) =>
    out.append(reorder(Uint8Array.fromHex(checkGuid(value).replaceAll("-", "")))),
  toJson: (value) => value,
  fromJson: checkGuid,
  empty: () => "00000000-0000-0000-0000-000000000000",
};
