import { mismatch } from "./layout.ts";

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

export function expectList<T = unknown>(value: unknown): T[] {
  if (!Array.isArray(value)) throw mismatch("a list", value);
  return value;
}
