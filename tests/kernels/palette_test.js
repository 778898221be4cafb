import { assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { DatError } from "../../src/base/errors.ts";
import { Core } from "../../src/kernels/core.ts";
import { decodePalette } from "../../src/kernels/palette.ts";
import { hex } from "../support/fixtures.js";
import { decodePaletteTwin } from "../twins/palette.ts";

const colors = new Uint32Array(300).fill(0x00112233, 0, 8).fill(0x80445566, 8);
colors[256] = 0xff778899;

// Most indices are small, so that whole vectors of them lie within the palette.
const index = fc.oneof({ arbitrary: fc.nat(40), weight: 20 }, fc.nat(65535));
const jobs = fc
  .tuple(
    fc.array(index, { maxLength: 80, size: "max" }),
    fc.constantFrom(1, 2),
    fc.uint32Array({ maxLength: 300, size: "max" }),
    fc.boolean(),
  )
  .map(([indices, bytes, ...rest]) => {
    const words = (bytes === 1 ? Uint8Array : Uint16Array).from(indices);
    return [new Uint8Array(words.buffer), bytes, ...rest];
  });

Deno.test("every index is opaque, except 0 to 7 in a clip map", () => {
  assertEquals(decodePalette(hex("00 07 08"), 1, colors, false), hex("112233FF 112233FF 445566FF"));
  assertEquals(
    decodePalette(hex("0000 0700 0800 0001"), 2, colors, true),
    hex("00000000 00000000 445566FF 778899FF"),
  );
});

Deno.test("an index past the palette is black, and a full palette has none past it", () => {
  assertEquals(decodePalette(hex("2C01 FFFF"), 2, colors, false), hex("000000FF 000000FF"));
  assertEquals(decodePalette(hex("07 08"), 1, new Uint32Array(0), true), hex("00000000 000000FF"));
  const full = new Uint32Array(70000).fill(0x123456, 65535, 65536);
  assertEquals(decodePalette(hex("FFFF".repeat(9)), 2, full, false), hex("123456FF".repeat(9)));
});

Deno.test("the palette kernel equals its twin", async () => {
  const agrees = (job) => assertEquals(decodePalette(...job), decodePaletteTwin(...job));
  await fc.assert(fc.property(jobs, agrees), { seed: 1, numRuns: 300 });
});

Deno.test("the palette kernels neither read nor write the bytes around their buffers", async () => {
  const core = new Core(), start = core.heapBase;
  core.reserve(start + 4096);
  const staysWithin = ([indices, indexBytes, colors, clip]) => {
    const heap = core.bytes.subarray(start, start + 4096).fill(0xa5);
    const entries = Math.max(colors.length, 8) + 1, count = indices.length / indexBytes;
    heap.set(indices);
    heap.set(new Uint8Array(colors.buffer), 1024);
    const expected = heap.slice();
    const everyIndex = new Uint8Array(Uint16Array.from({ length: entries }, (_, at) => at).buffer);
    expected.set(decodePaletteTwin(everyIndex, 2, colors, clip), 1024);
    expected.set(decodePaletteTwin(indices, indexBytes, colors, clip), 512);
    core.kernels().preparePalette(start + 1024, colors.length, entries, clip);
    core.kernels().decodePalette(start, indexBytes, start + 512, count, start + 1024, entries);
    assertEquals(heap, expected);
  };
  await fc.assert(fc.property(jobs, staysWithin), { seed: 2, numRuns: 100 });
});

Deno.test("decodePalette takes its own result as indices and as colours", () => {
  const view = decodePalette(hex("00 08 00 08"), 1, colors, true);
  const words = new Uint32Array(view.buffer, view.byteOffset, 4);
  const expected = decodePaletteTwin(view.slice(), 1, words.slice(), false);
  assertEquals(decodePalette(view, 1, words, false), expected);
});

Deno.test("decodePalette refuses half an index", () => {
  assertThrows(() => decodePalette(hex("000000"), 2, colors, false), DatError, "3 bytes");
});
