import { assert, assertEquals } from "@std/assert";
import { decodeBc } from "../../src/kernels/bc.ts";
import { PixelFormat } from "../../src/records/images.ts";
import { encodeBc } from "../../src/texture/encode_bc.ts";
import { missingTexture, prepareTexture } from "../../src/texture/prepare_texture.ts";
import { hex } from "../support/fixtures.js";
import { assertPixelsNear, IMAGE_ID, painted, sourceOf, surfaceOf } from "./pictures.js";

const roundTrip = (image, kind) => decodeBc(kind, encodeBc(image, kind), image.width, image.height);

function prepare(surface, compressed, clip = false) {
  const ref = { imageId: IMAGE_ID, paletteId: 0, clip };
  return prepareTexture(sourceOf({ [IMAGE_ID]: surface }), ref, { compressed });
}

Deno.test("encodeBc keeps two colours exactly, on whichever diagonal they lie", () => {
  const corner = (bits) => [bits & 1, bits >> 1 & 1, bits >> 2, 1].map((bit) => bit * 255);
  for (let pair = 0; pair < 64; pair++) {
    const image = painted(6, 5, (x, y) => corner((x + y) % 3 ? pair & 7 : pair >> 3));
    for (const kind of ["bc1", "bc2", "bc3"]) assertEquals(roundTrip(image, kind), image.pixels);
  }
});

Deno.test("encodeBc keeps a gradient within the format's steps", () => {
  const alphaTolerances = { bc1: 0, bc2: 8, bc3: 2 };
  for (const [kind, alphaTolerance] of Object.entries(alphaTolerances)) {
    const alphaAt = (x, y) => kind === "bc1" ? 255 : x * 3 + y * 5;
    const image = painted(30, 30, (x, y) => [x * 8, 250 - x * 6, 90 + x, alphaAt(x, y)]);
    assertPixelsNear(roundTrip(image, kind), image.pixels, [6, 4, 6, alphaTolerance], kind);
  }
});

Deno.test("BC1 keeps one bit of alpha, and hidden colours do not count", () => {
  const shows = (x, y) => x > y;
  const image = painted(8, 8, (x, y) => shows(x, y) ? [0, 255, 0, 128] : [x * 30, 0, 99, 127]);
  const expected = painted(8, 8, (x, y) => shows(x, y) ? [0, 255, 0, 255] : [0, 0, 0, 0]);
  assertEquals(roundTrip(image, "bc1"), expected.pixels);
});

Deno.test("a compressed texture keeps the dat's blocks and gains smaller levels", () => {
  // Green, with its first column transparent.
  const surface = surfaceOf(PixelFormat.DXT1, 12, 4, "0000 E007 57575757".repeat(3));
  const { levels, ...rest } = prepare(surface, true, true);
  assertEquals(rest, { key: "0x06000001 clip", width: 12, height: 4, format: "bc1-rgba-unorm" });
  assertEquals(levels.map((level) => level.length), [24, 16, 8, 8]);
  assertEquals(levels[0], surface.sourceData);
  assertEquals(decodeBc("bc1", levels[3], 1, 1), hex("00FF00FF"));
});

Deno.test("BCn becomes RGBA without device support or whole blocks", () => {
  const red = "FF00 000000000000 00F8 0000 00000000";
  for (const [height, compressed] of [[4, false], [2, true]]) {
    const { format, levels } = prepare(surfaceOf(PixelFormat.DXT5, 4, height, red), compressed);
    assertEquals(format, "rgba8unorm");
    assertEquals(levels, [4 * height, height, 1].map((count) => hex("FF0000FF".repeat(count))));
  }
});

Deno.test("every level can be transferred, and takes nothing else with it", () => {
  const surface = surfaceOf(PixelFormat.DXT3, 4, 4, "FF".repeat(16));
  for (const texture of [prepare(surface, true), prepare(surface, false), missingTexture("a")]) {
    assert(texture.levels.every((level) => level.length === level.buffer.byteLength));
    structuredClone(texture, { transfer: texture.levels.map((level) => level.buffer) });
  }
  assertEquals(surface.sourceData.length, 16);
  assertEquals(missingTexture("a").levels, [hex("FF00FFFF")]);
});
