/**
 * Readers for the options that a program passes. Without type checking, a misspelt or mistyped
 * option would otherwise be ignored, or taken for its opposite.
 *
 * @module
 */
import { numberThat, optional, type Read, refuse } from "./json_fields.ts";

export const finite: Read<number> = (given, path) =>
  Number.isFinite(given) ? given as number : refuse(given, path, "a number");

export const trueOrFalse: Read<boolean> = (given, path) =>
  typeof given === "boolean" ? given : refuse(given, path, "true or false");

export const optionalFlag: Read<boolean | undefined> = optional(trueOrFalse);

export const optionalNumber: Read<number | undefined> = optional(
  numberThat((value) => !Number.isNaN(value), "a number"),
);

export function optionalFunction<T>(given: unknown, path: string): T | undefined {
  if (given === undefined || given === null) return undefined;
  return typeof given === "function" ? given as T : refuse(given, path, "a function");
}

/** For an option that is checked where it is used. */
export function asGiven<T>(given: unknown): T {
  return (given ?? undefined) as T;
}

export const readScale: Read<number | undefined> = optional(
  numberThat((scale) => scale > 0 && scale < Infinity, "a number above 0"),
);
