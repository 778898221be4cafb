import { DatError } from "./errors.ts";

/** Gives back an option that is a whole number from `min` to `max`, and refuses any other. */
export function checkWhole(name: string, value: number, min: number, max: number): number {
  if (Number.isInteger(value) && value >= min && value <= max) return value;
  const reason = `${name} must be a whole number from ${min} to ${max}, not ${value}`;
  throw new DatError(value > max ? "limit" : "invalid", reason);
}
