import { assertEquals } from "@std/assert";
import { PngCache } from "../../src/export/png_cache.ts";

Deno.test("the PNG cache makes a file once, and past its size drops the one used longest ago", () => {
  const cache = new PngCache(), made = [];
  for (const key of "abacab") {
    const png = cache.get(key, () => {
      made.push(key);
      return new Uint8Array(2 << 20).fill(key.charCodeAt(0));
    });
    assertEquals(String.fromCharCode(png[0]), key);
  }
  assertEquals(made, ["a", "b", "c", "b"]);
});

Deno.test("a dropped PNG stays whole until it is freed, and one that is kept stays whole after", () => {
  const cache = new PngCache(), size = 2 << 20;
  const pngs = [..."abc"].map((key) => cache.get(key, () => new Uint8Array(size)));
  assertEquals(pngs.map(({ length }) => length), [size, size, size]);
  cache.freeDropped();
  assertEquals(pngs.map(({ length }) => length), [0, size, size]);
});
