import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { PixelFormat } from "../../src/records/images.ts";
import { decodeImage } from "../../src/texture/decode_image.ts";
import { hex } from "../support/fixtures.js";
import { assertPixelsNear, painted, surfaceOf } from "./pictures.js";

// Made by: convert -size 8x16 xc:red xc:blue +append -strip -sampling-factor 1x1 -quality 90
// -interlace JPEG
const PROGRESSIVE_JPEG = Uint8Array.fromBase64(`
  /9j/4AAQSkZJRgABAQAAAQABAAD/2wBDAAMCAgMCAgMDAwMEAwMEBQgFBQQEBQoHBwYIDAoMDAsKCwsNDhIQDQ4RDgsL
  EBYQERMUFRUVDA8XGBYUGBIUFRT/2wBDAQMEBAUEBQkFBQkUDQsNFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQUFBQU
  FBQUFBQUFBQUFBQUFBQUFBQUFBT/wgARCAAQABADAREAAhEBAxEB/8QAFQABAQAAAAAAAAAAAAAAAAAABgf/xAAVAQEB
  AAAAAAAAAAAAAAAAAAAIBv/aAAwDAQACEAMQAAABnMKqQLjHT4OMUC4x1//EABQQAQAAAAAAAAAAAAAAAAAAACD/2gAI
  AQEAAQUCH//EABQRAQAAAAAAAAAAAAAAAAAAACD/2gAIAQMBAT8BH//EABQRAQAAAAAAAAAAAAAAAAAAACD/2gAIAQIB
  AT8BH//EABQQAQAAAAAAAAAAAAAAAAAAACD/2gAIAQEABj8CH//EABQQAQAAAAAAAAAAAAAAAAAAACD/2gAIAQEAAT8h
  H//aAAwDAQACAAMAAAAQ66//xAAUEQEAAAAAAAAAAAAAAAAAAAAg/9oACAEDAQE/EB//xAAUEQEAAAAAAAAAAAAAAAAA
  AAAg/9oACAECAQE/EB//xAAUEAEAAAAAAAAAAAAAAAAAAAAg/9oACAEBAAE/EB//2Q==`);

const jpegOf = (file) => surfaceOf(PixelFormat.CUSTOM_RAW_JPEG, 0, 0, file);

function assertRefused(surface, code, reason) {
  const error = assertThrows(() => decodeImage(surface), DatError, reason);
  assertStringIncludes(error.message, "RenderSurface 0x06000001: ");
  assertEquals(error.code, code);
}

Deno.test("each packed format puts its channels in their places", () => {
  const cases = [
    [20, "0000FF", "FF0000FF"],
    [21, "0000FF80", "FF000080"],
    [243, "FF0000", "FF0000FF"],
    [23, "00FC", "FF8200FF"],
    [26, "218F", "FF221188"],
    [28, "40", "404040FF"],
    [244, "40", "404040FF"],
    [22, "10203000", "302010FF"],
    [24, "007C", "FF0000FF"],
    [25, "E003", "00FF0000"],
    [27, "E1", "FF0055FF"],
    [29, "1C40", "00FF0040"],
    [30, "2103", "332211FF"],
    [31, "FF030040", "FF000055"],
    [32, "10203040", "10203040"],
    [33, "10203040", "102030FF"],
    [35, "FF030080", "0000FFAA"],
    [50, "40", "404040FF"],
    [51, "4080", "40404080"],
    [52, "81", "11111188"],
  ];
  for (const [format, stored, rgba] of cases) {
    for (const width of [1, 7]) {
      const { pixels } = decodeImage(surfaceOf(format, width, 1, stored.repeat(width)));
      assertEquals(pixels, hex(rgba.repeat(width)), `format ${format}`);
    }
  }
});

Deno.test("a progressive JPEG has its own size, and red stays red", () => {
  const { width, height, pixels } = decodeImage(jpegOf(PROGRESSIVE_JPEG));
  assertEquals([width, height], [16, 16]);
  const expected = painted(16, 16, (x) => x < 8 ? [255, 0, 0, 255] : [0, 0, 255, 255]);
  assertPixelsNear(pixels, expected.pixels, [4, 4, 4, 0]);
});

Deno.test("every kind of image can go to the caller's buffer, at any alignment", () => {
  const palette = { colors: Uint32Array.of(0x112233) };
  const surfaces = [
    surfaceOf(PixelFormat.R8G8B8, 1, 1, "010203"),
    surfaceOf(PixelFormat.DXT1, 2, 2, "00F8 0000 00000000"),
    surfaceOf(PixelFormat.P8, 2, 1, "0000"),
    jpegOf(PROGRESSIVE_JPEG),
  ];
  for (const surface of surfaces) {
    const buffer = new Uint8Array(2000), expected = decodeImage(surface, { palette });
    assertEquals(decodeImage(surface, { palette, into: buffer.subarray(1) }), expected);
    assertEquals(buffer.subarray(1, 1 + expected.pixels.length), expected.pixels);
    const into = new Uint8Array(3);
    assertThrows(() => decodeImage(surface, { palette, into }), DatError, "the buffer has 3");
  }
});

Deno.test("a bad image is refused with its id and the cause", () => {
  assertRefused(surfaceOf(21, 2, 2, ""), "corrupt", "take 16 bytes, but it has 0");
  assertRefused(surfaceOf(20, 1, 1, "00000000"), "corrupt", "take 3 bytes, but it has 4");
  assertRefused(surfaceOf(PixelFormat.DXT1, 2, 2, "0000"), "corrupt", "take 8 bytes");
  assertRefused(surfaceOf(28, -1, -1, "00"), "corrupt", "cannot be -1x-1");
  assertRefused(surfaceOf(28, 0, 0, ""), "corrupt", "cannot be 0x0");
  assertRefused(surfaceOf(21, 2 ** 31 - 1, 1, ""), "limit", "past the limit of 4096");
  assertRefused(surfaceOf(70, 1, 1, "0000"), "unsupported", "pixel format 70");
  assertRefused(surfaceOf(41, 1, 1, "00", 0x04000002), "invalid", "0x04000002");
});

Deno.test("a JPEG that is cut short or too large is refused", () => {
  for (let length = 0; length < PROGRESSIVE_JPEG.length; length += 7) {
    assertThrows(() => decodeImage(jpegOf(PROGRESSIVE_JPEG.subarray(0, length))), DatError);
  }
  assertRefused(jpegOf(hex("89504E47")), "corrupt", "JPEG cannot be decoded");
  const huge = PROGRESSIVE_JPEG.slice();
  huge.set(hex("FFFF FFFF"), huge.indexOf(0xc2) + 4);
  assertRefused(jpegOf(huge), "limit", "65535x65535");
});
