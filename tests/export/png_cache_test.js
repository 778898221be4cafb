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
