import { assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { DatError } from "../../src/base/errors.ts";
import { mipChain } from "../../src/texture/mipmaps.ts";
import { resizeImage } from "../../src/texture/resize.ts";
import { hex } from "../support/fixtures.js";
import { imageOf, painted } from "./pictures.js";

Deno.test("a mip level is the rounded mean of its box, and drops no odd row or column", () => {
  const next = (...image) => mipChain(imageOf(...image))[1].pixels;
  assertEquals(next(2, 2, "FF0001FF FF0401FF FF0800FF FF0C0000"), hex("FF0601BF"));
  assertEquals(next(3, 3, "00000000".repeat(8) + "09121B24"), hex("01020304"));
  assertEquals(
    next(1, 5, "02000000 04000000 00000000 00000000 1E000000"),
    hex("03000000 0A000000"),
  );
});

Deno.test("a clip map's transparent pixels do not darken its mip levels", () => {
  const leaf = imageOf(2, 2, "20C040FF 00000000 00000000 00000000");
  assertEquals(mipChain(leaf, { clip: true })[1].pixels, hex("20C04040"));
  assertEquals(mipChain(leaf)[1].pixels, hex("08301040"));
  assertEquals(
    mipChain(imageOf(2, 1, "10000000 30000000"), { clip: true })[1].pixels,
    hex("20000000"),
  );
});

Deno.test("a flat image of any size stays flat, in WebGPU's sizes, down to 1x1", async () => {
  const side = fc.integer({ min: 1, max: 40 }), color = fc.tuple(...Array(4).fill(fc.nat(255)));
  const staysFlat = (width, height, rgba, clip) => {
    const length = Math.floor(Math.log2(Math.max(width, height))) + 1;
    const levels = Array.from(
      { length },
      (_, n) => painted(width >> n || 1, height >> n || 1, () => rgba),
    );
    assertEquals(mipChain(levels[0], { clip }), levels);
    assertEquals(resizeImage(levels[0], 7, 50, { wrap: clip }), painted(7, 50, () => rgba));
  };
  await fc.assert(fc.property(side, side, color, fc.boolean(), staysFlat), {
    seed: 1,
    numRuns: 60,
  });
});

Deno.test("resizeImage blends between pixel centres, clamped or wrapped", () => {
  const pair = "000000FF 804020FF";
  const clamped = hex("000000FF 201008FF 603018FF 804020FF");
  assertEquals(resizeImage(imageOf(2, 1, pair), 4, 1).pixels, clamped);
  assertEquals(resizeImage(imageOf(1, 2, pair), 1, 4).pixels, clamped);
  assertEquals(
    resizeImage(imageOf(2, 1, pair), 4, 1, { wrap: true }).pixels,
    hex("201008FF 201008FF 603018FF 603018FF"),
  );
  assertThrows(() => resizeImage(imageOf(2, 1, pair), 5000, 1), DatError, "past the limit");
  assertThrows(() => resizeImage(imageOf(2, 2, pair), 4, 4), DatError, "8 bytes are no 2x2");
});
