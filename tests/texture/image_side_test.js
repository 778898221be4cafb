import { assertEquals } from "@std/assert";
import { openDats } from "../../mod.ts";
import { readImageSide } from "../../src/texture/image_side.ts";
import { readPng, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("read");

test("the longer side of every image is found, a JPEG's too", () => {
  using dats = openDats(WORLD);
  const names = [...Deno.readDirSync(`${WORLD}/expected/textures`)].map(({ name }) => name)
    .filter((name) => /^\w{8}\.png$/.test(name));
  assertEquals(names.length, 91);
  for (const name of names) {
    const { width, height } = readPng(`${WORLD}/expected/textures/${name}`);
    assertEquals(readImageSide(dats, parseInt(name, 16)), Math.max(width, height), name);
  }
});
