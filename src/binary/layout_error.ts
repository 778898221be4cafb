import type { DatErrorCode } from "../base/errors.ts";

/** Bytes or a value that do not fit a layout. The record's type turns it into a `DatError`. */
export class LayoutError extends Error {
  /** The way from the record to the field, such as `.parts[3]`. */
  path = "";

  constructor(readonly code: DatErrorCode, message: string) {
    super(message);
  }
}

/** Notes on an error that it happened inside a field, or at an index or key. */
export function inside(error: unknown, step: string | number): unknown {
  if (error instanceof LayoutError) {
    error.path = (typeof step === "string" ? `.${step}` : `[${step}]`) + error.path;
  }
  return error;
}

function describe(value: unknown): string {
  if (value === undefined) return "nothing";
  if (typeof value === "string") return JSON.stringify(value.slice(0, 40));
  if (typeof value !== "object" || value === null) return String(value);
  return Array.isArray(value) ? "a list" : "an object";
}

export function mismatch(expected: string, found: unknown): LayoutError {
  return new LayoutError("invalid", `expected ${expected}, but found ${describe(found)}`);
}
