import { assert, assertEquals } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { hex } from "../support/fixtures.js";

export const IMAGE_ID = 0x06000001;

/** A RenderSurface of bytes or hexadecimal digits. */
export function surfaceOf(format, width, height, data, defaultPaletteId = 0) {
  const sourceData = typeof data === "string" ? hex(data) : data;
  return { id: IMAGE_ID, dataCategory: 0, width, height, format, sourceData, defaultPaletteId };
}

export const imageOf = (width, height, digits) => ({ width, height, pixels: hex(digits) });

/** An image whose pixels are `paint(x, y)`, as `[r, g, b, a]`. */
export function painted(width, height, paint) {
  const pixels = new Uint8Array(width * height * 4);
  for (let at = 0; at < width * height; at++) pixels.set(paint(at % width, at / width | 0), at * 4);
  return { width, height, pixels };
}

/** A RecordSource over decoded records by id. It hands out the same object every time. */
export const sourceOf = (records) => ({
  has: (_type, id) => id in records,
  get(type, id) {
    if (id in records) return records[id];
    throw new DatError("missing", "not found", { type: type.name, id });
  },
});

/** `tolerance` is `[r, g, b, a]`. */
export function assertPixelsNear(actual, expected, tolerance, label = "") {
  assertEquals(actual.length, expected.length, label);
  const at = actual.findIndex((byte, at) => Math.abs(byte - expected[at]) > tolerance[at % 4]);
  assert(at < 0, `${label} byte ${at} is ${actual[at]}, not ${expected[at]}`);
}
