import { assertEquals, assertThrows } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { openDats } from "../../src/dat/open.ts";
import { PixelFormat } from "../../src/records/images.ts";
import { decodeTexture, readImage } from "../../src/texture/read_image.ts";
import { resolveImageId, textureKey, textureRefOf } from "../../src/texture/texture_ref.ts";
import { expectedWorld, hex, readPng, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { assertPixelsNear, IMAGE_ID, sourceOf, surfaceOf } from "./pictures.js";

const test = await needing("read");

const source = sourceOf({
  [IMAGE_ID]: surfaceOf(PixelFormat.P8, 3, 1, "00 08 09", 0x04000001),
  0x04000001: { colors: new Uint32Array(10).fill(0x111111) },
  0x04000002: { colors: Uint32Array.from({ length: 12 }, (_, index) => index) },
  0x05000001: { textures: [0x06000999, IMAGE_ID] },
  0x05000002: { textures: [0x06000999] },
  0x05000003: { textures: [] },
  0x08000001: { type: 2, origTextureId: 0x05000001, origPaletteId: 0x04000002 },
  0x08000002: { type: 4, origTextureId: 0x05000001 },
  0x08000003: { type: 1 },
});

test("all 91 images and their clip maps match the reference decoders", () => {
  using dats = openDats(WORLD);
  const { textures } = expectedWorld("textures");
  assertEquals(textures.length, 91);
  for (const { id, width, height, png, clipPng, tolerance } of textures) {
    const check = (image, file) => {
      assertEquals([image.width, image.height], [width, height], file);
      assertPixelsNear(image.pixels, readPng(`${WORLD}/expected/${file}`).data, tolerance, file);
    };
    check(readImage(dats, Number(id)), png);
    if (!clipPng) continue;
    check(decodeTexture(dats, { imageId: Number(id), paletteId: 0, clip: true }), clipPng);
  }
});

test("a texture is the highres dat's picture unless that dat is switched off", () => {
  using all = openDats(WORLD);
  using portalOnly = openDats(WORLD, { highres: false });
  const { textures, surfaceTextures } = expectedWorld("textures");
  const inPortal = (id) => textures.some((image) => image.id === id && image.dat === "portal");
  for (const [id, imageIds] of Object.entries(surfaceTextures)) {
    assertEquals(resolveImageId(all, Number(id)), Number(imageIds[0]));
    assertEquals(resolveImageId(portalOnly, Number(id)), Number(imageIds.find(inPortal)));
  }
});

Deno.test("readImage follows a Surface to its image's own palette, and cuts out a clip map", () => {
  for (const id of [IMAGE_ID, 0x05000001, 0x08000001]) {
    assertEquals(readImage(source, id).pixels, hex("111111FF 111111FF 111111FF"));
  }
  assertEquals(readImage(source, 0x08000002).pixels, hex("00000000 111111FF 111111FF"));
});

Deno.test("readImage says why an id has no picture", () => {
  const reasons = {
    0x05000002: "SurfaceTexture 0x05000002: none of its images exists: 0x06000999",
    0x05000003: "lists no image",
    0x08000003: "plain colour",
    0x01000001: "0x01000001: it is no RenderSurface",
  };
  for (const [id, reason] of Object.entries(reasons)) {
    assertThrows(() => readImage(source, Number(id)), DatError, reason);
  }
});

Deno.test("a recolour copies the same indices, and never leaks into the palette", () => {
  const ref = textureRefOf(source, 0x05000001, false);
  assertEquals(ref, { imageId: IMAGE_ID, paletteId: 0x04000001, clip: false });
  const dyed = (offset, count) =>
    decodeTexture(source, { ...ref, recolors: [{ paletteId: 0x04000002, offset, count }] }).pixels;
  assertEquals(dyed(8, 1), hex("111111FF 000008FF 111111FF"));
  assertEquals(dyed(9, 2048), hex("111111FF 111111FF 000009FF"));
  assertEquals(dyed(11, 8), hex("111111FF 111111FF 111111FF"));
});

Deno.test("textureKey differs exactly when the reference does", () => {
  const ref = { imageId: 1, paletteId: 2, clip: false };
  const range = { paletteId: 3, offset: 1, count: 11 };
  const changes = [{}, { imageId: 2 }, { paletteId: 0 }, { clip: true }];
  for (const change of [{}, { paletteId: 4 }, { offset: 11, count: 1 }]) {
    changes.push({ recolors: [{ ...range, ...change }] });
  }
  assertEquals(new Set(changes.map((change) => textureKey({ ...ref, ...change }))).size, 7);
  assertEquals(textureKey({ ...ref, recolors: [] }), textureKey(ref));
});
