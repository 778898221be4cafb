import { LayoutError, mismatch } from "./layout_error.ts";

/**
 * A record's JSON before it becomes text. A dictionary is a `Map`, because an object would reorder
 * its integer keys, and bytes stay in their array.
 */
export type Json =
  | null
  | boolean
  | number
  | string
  | Uint8Array
  | Json[]
  | Map<number | string, Json>
  | { [field: string]: Json };

export function expectObject(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw mismatch("an object", value);
  }
  return value as Record<string, unknown>;
}

/** An object with no other fields than these. */
export function expectFields(value: unknown, names: readonly string[]): Record<string, unknown> {
  const object = expectObject(value);
  for (const name in object) {
    if (names.includes(name)) continue;
    throw new LayoutError("invalid", `${JSON.stringify(name)} is not one of ${names.join(", ")}`);
  }
  return object;
}

export function expectList<T = unknown>(value: unknown): T[] {
  if (!Array.isArray(value)) throw mismatch("a list", value);
  return value;
}
