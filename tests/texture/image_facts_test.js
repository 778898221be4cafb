import { assertEquals } from "@std/assert";
import { openDats, RenderSurface } from "../../mod.ts";
import { readDefaultPaletteId, readImageSide } from "../../src/texture/image_facts.ts";
import { readPng, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("read");

test("every image's longer side and default palette are found, a JPEG's too", () => {
  using dats = openDats(WORLD);
  const names = [...Deno.readDirSync(`${WORLD}/expected/textures`)].map(({ name }) => name)
    .filter((name) => /^\w{8}\.png$/.test(name));
  assertEquals(names.length, 91);
  for (const name of names) {
    const { width, height } = readPng(`${WORLD}/expected/textures/${name}`);
    assertEquals(readImageSide(dats, parseInt(name, 16)), Math.max(width, height), name);
    const { defaultPaletteId } = dats.get(RenderSurface, parseInt(name, 16));
    assertEquals(readDefaultPaletteId(dats, parseInt(name, 16)), defaultPaletteId, name);
  }
});
