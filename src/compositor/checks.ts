import { DatError } from "../base/errors.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";

export const LARGEST_WORD = 0xFFFFFFFF;
export const FARTHEST = 0x7FFFFFFF;

const LONGEST_QUOTE = 40;

/** A value as a message shows it. Lists and objects may be of any size and depth. */
export function quote(value: unknown): string {
  if (typeof value === "object" && value) return Array.isArray(value) ? "a list" : "an object";
  if (typeof value !== "string") return String(value);
  return JSON.stringify(value.slice(0, LONGEST_QUOTE) + (value.length > LONGEST_QUOTE ? "…" : ""));
}

/** Gives `value` if it is a whole number from `min` to `max`, and otherwise says so. */
export function whole(name: string, value: unknown, min: number, max: number): number {
  if (typeof value === "number" && Number.isInteger(value) && value >= min && value <= max) {
    return value;
  }
  const reason = `${name} must be a whole number from ${min} to ${max}, not ${quote(value)}`;
  throw new DatError("invalid", reason);
}

/** A handle, a slot, a count, a side or a colour. */
export function word(name: string, value: unknown): number {
  return whole(name, value, 0, LARGEST_WORD);
}

/** A position in pixels, which may lie outside the picture. */
export function position(name: string, value: unknown): number {
  return whole(name, value, -FARTHEST, FARTHEST);
}

export function checkPixels({ width, height, pixels }: RgbaImage): void {
  if (
    Number.isInteger(width) && Number.isInteger(height) && pixels?.length === 4 * width * height
  ) {
    return;
  }
  throw new DatError("invalid", `${pixels?.length} bytes are no ${width}x${height} RGBA image`);
}
