import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { DatError } from "../../src/base/errors.ts";
import { bcByteLength, decodeBc } from "../../src/kernels/bc.ts";
import { Core, scratchCore } from "../../src/kernels/core.ts";
import { hex } from "../support/fixtures.js";
import { decodeBcTwin } from "../twins/bc.ts";

const images = fc
  .tuple(fc.constantFrom("bc1", "bc2", "bc3"), fc.nat(22), fc.nat(22))
  .chain(([kind, x, y]) => {
    const length = bcByteLength(kind, x + 1, y + 1);
    const blocks = fc.uint8Array({ minLength: length, maxLength: length });
    return fc.tuple(fc.constant(kind), blocks, fc.constant(x + 1), fc.constant(y + 1));
  });

const alphasOf = (pixels) => [...pixels.filter((_, at) => at % 4 === 3)];

Deno.test("a BC1 block has four colours, or three and transparency", () => {
  // Red is F800 and blue 001F. E4 is the indices 0, 1, 2, 3.
  assertEquals(
    decodeBc("bc1", hex("00F8 1F00 E4 1B 00 00"), 4, 2),
    hex("FF0000FF 0000FFFF AA0055FF 5500AAFF  5500AAFF AA0055FF 0000FFFF FF0000FF"),
  );
  assertEquals(
    decodeBc("bc1", hex("1F00 00F8 E4 00 00 00"), 4, 1),
    hex("0000FFFF FF0000FF 7F007FFF 00000000"),
  );
  assertEquals(decodeBc("bc1", hex("1084 1084 0C 00 00 00"), 2, 1), hex("848284FF 00000000"));
});

Deno.test("a BC2 block has a nibble of alpha a pixel, and always four colours", () => {
  const pixels = decodeBc("bc2", hex("1032547698BADCFE 1F00 00F8 E4000000"), 4, 4);
  assertEquals(pixels.subarray(0, 16), hex("0000FF00 FF000011 5500AA22 AA005533"));
  assertEquals(alphasOf(pixels), Array.from({ length: 16 }, (_, at) => at * 17));
});

Deno.test("a BC3 block has eight alphas, or six with 0 and 255", () => {
  // 88C6FA is the indices 0 to 7, and 773905 is 7 to 0.
  const alphas = (ends) =>
    alphasOf(decodeBc("bc3", hex(`${ends} 88C6FA 773905 0000000000000000`), 4, 4));
  const mirrored = (levels) => [...levels, ...levels.toReversed()];
  assertEquals(alphas("50 0A"), mirrored([80, 10, 70, 60, 50, 40, 30, 20]));
  assertEquals(alphas("0A 3C"), mirrored([10, 60, 20, 30, 40, 50, 0, 255]));
});

Deno.test("the BCn kernels equal their twin at any size", async () => {
  const agrees = (image) => assertEquals(decodeBc(...image), decodeBcTwin(...image));
  await fc.assert(fc.property(images, agrees), { seed: 1, numRuns: 200 });
});

Deno.test("BC3 equals its twin for every pair of alpha endpoints", () => {
  const blocks = new Uint8Array(65536 * 16), block = hex("0000 88C6FA 773905 0000 0000 E4E4E4E4");
  for (let pair = 0; pair < 65536; pair++) {
    blocks.set(block, pair * 16);
    blocks.set([pair, pair >> 8], pair * 16);
    blocks.set([pair, pair >> 8, pair * 31, pair * 7 >> 5], pair * 16 + 8);
  }
  const expected = decodeBcTwin("bc3", blocks, 1024, 1024);
  assert(decodeBc("bc3", blocks, 1024, 1024).every((byte, at) => byte === expected[at]));
});

Deno.test("the BCn kernels write their pixels and nothing around them", async () => {
  const core = new Core(), start = core.heapBase;
  core.reserve(start + 8192);
  const staysWithin = ([kind, blocks, width, height]) => {
    const heap = core.bytes.subarray(start, start + 8192).fill(0xa5);
    heap.set(blocks);
    const expected = heap.slice();
    expected.set(decodeBcTwin(kind, blocks, width, height), 1024);
    core.kernels()[`decodeBc${kind[2]}`](start, start + 1024, width, height);
    assertEquals(heap, expected);
  };
  await fc.assert(fc.property(images, staysWithin), { seed: 2, numRuns: 100 });
});

Deno.test("decodeBc fills only the start of the caller's buffer", () => {
  const into = hex("111111 2222 3333");
  const pixels = decodeBc("bc1", hex("00F8 0000 00000000"), 1, 1, into.subarray(1));
  assertEquals([into, pixels], [hex("11 FF0000FF 3333"), hex("FF0000FF")]);
});

Deno.test("decodeBc takes its own result as input, even when memory must grow", () => {
  const rows = Math.ceil(scratchCore().bytes.length / 4096 / 32) * 4;
  const first = new Uint8Array(bcByteLength("bc1", 1024, rows)).map((_, at) => at * 37 >> 2);
  const view = decodeBc("bc1", first, 1024, rows);
  const expected = decodeBcTwin("bc1", view.slice(), 1024, rows * 8);
  assert(decodeBc("bc1", view, 1024, rows * 8).every((byte, at) => byte === expected[at]));
  assertEquals(view.length, 0, "the memory grew");
});

Deno.test("decodeBc refuses sizes and buffers that do not fit", () => {
  const block = new Uint8Array(8);
  for (const [width, height] of [[5, 4], [-4, -4], [1.5, 4], [NaN, 4], [0, 0]]) {
    assertThrows(() => decodeBc("bc1", block, width, height), DatError, "8 bytes are no");
  }
  assertThrows(() => decodeBc("bc1", block, 4, 4, new Uint8Array(63)), DatError, "need 64 bytes");
  const view = decodeBc("bc1", block, 4, 4);
  assertThrows(() => decodeBc("bc1", block, 4, 4, view), DatError, "kernels' own memory");
});
