import { assertEquals } from "@std/assert";
import { decodeTexture } from "../../mod.ts";
import { cutoutAlphaOf } from "../../src/mesh/material.ts";
import { readMaterial } from "../../src/mesh/material.ts";
import { assertClose } from "../support/geometry.js";
import { BASICS, listener, paletted, sourceOf, surface } from "./records.js";

function material(type, fields, records) {
  const source = sourceOf({ ...BASICS, 0x08000100: surface(type, fields), ...records });
  return readMaterial(source, 0x08000100, (problem) => {
    throw problem;
  });
}

Deno.test("flags give the client's blend state", () => {
  for (
    const [type, blend, cutout] of [
      [0x2, "opaque", false],
      [0x102, "alpha", false],
      [0x202, "inverseAlpha", false],
      [0x302, "alpha", false],
      [0x10002, "additive", false],
      [0x10102, "alphaAdditive", false],
      [0x10202, "inverseAlphaAdditive", false],
      [0x4, "opaque", true],
      [0x104, "alpha", true],
      [0x10004, "additive", true],
      [0x12, "alpha", false],
      [0x14, "alpha", false],
      [0x10014, "alpha", false],
      [0x10012, "additive", false],
    ]
  ) {
    const found = material(type);
    assertEquals([found.blend, found.cutout], [blend, cutout], type.toString(16));
  }
});

Deno.test("a paletted image is cut out at 100, and any other at 200", () => {
  const clipMap = material(0x4), { texture } = clipMap;
  const cutAt = (paletteId) =>
    255 * cutoutAlphaOf({ ...clipMap, texture: { ...texture, paletteId } });
  assertClose([cutAt(0x04000001), cutAt(0), cutoutAlphaOf(material(0x2))], [100, 200, 0]);
});

Deno.test("translucency is floored to a byte, and needs no flag", () => {
  const alphas = [0, 0.0001, 0.25, 0.5, 1].map((translucency) =>
    255 * material(2, { translucency }).color[3]
  );
  assertClose(alphas, [255, 255, 191, 127, 0]);
  assertEquals([0.0001, 0.001].map((translucency) => material(2, { translucency }).blend), [
    "opaque",
    "alpha",
  ]);
});

Deno.test("a solid colour ignores its alpha byte, and takes translucency twice", () => {
  assertClose(material(1).color, [1, 128 / 255, 0, 1]);
  assertClose(material(1, { translucency: 0.25 }).color, [1, 128 / 255, 0, 0.561]);
  assertEquals(material(1).texture, null);
});

Deno.test("luminosity counts without the Luminous flag", () => {
  assertEquals(material(2, { luminosity: 0.5 }).luminosity, 0.5);
});

Deno.test("the texture is the first image that exists, in that image's own palette", () => {
  const records = {
    ...paletted(2, 0x04000002, [0]),
    0x05000001: { textures: [0x06000009, 0x06000002, 0x06000001] },
  };
  assertEquals(material(2, { origPaletteId: 0x04000003 }, records).texture, {
    imageId: 0x06000002,
    paletteId: 0x04000002,
    clip: false,
  });
});

Deno.test("only a clip map makes the first eight indices transparent", () => {
  const pixels = (type) => [...decodeTexture(sourceOf(BASICS), material(type).texture).pixels];
  assertEquals(pixels(2), [1, 0, 7, 255, 1, 0, 8, 255]);
  assertEquals(pixels(4), [0, 0, 0, 0, 1, 0, 8, 255]);
});

Deno.test("a missing texture warns and is magenta", () => {
  const [warn, messages] = listener();
  const { color, isPlaceholder } = readMaterial(
    sourceOf({ 0x08000001: surface(2) }),
    0x08000001,
    warn,
  );
  assertEquals([color, isPlaceholder], [[1, 0, 1, 1], true]);
  assertEquals(messages, ["SurfaceTexture 0x05000001: no such record"]);
});
