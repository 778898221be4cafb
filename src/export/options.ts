import { DatError } from "../base/errors.ts";

/** Refuses an option that is not a whole number from `min` to `max`. */
export function checkWhole(name: string, value: number, min: number, max: number): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  const reason = `${name} is ${value}, and must be a whole number from ${min} to ${max}`;
  throw new DatError(value > max ? "limit" : "invalid", reason);
}
