import { deflateSync } from "node:zlib";
import { assertEquals, assertStringIncludes } from "@std/assert";
import { LIMITS } from "../../src/base/limits.ts";
import { assertRefuses, datOf, HandmadeDat, HEADER, open, pattern } from "./handmade.js";

const CELL = 0x6757027A;

Deno.test("a header that is no dat's is refused with the reason", () => {
  const withWord = (offset, word) => new HandmadeDat().set(offset, word).bytes;
  for (
    const [bytes, reason] of [
      [new Uint8Array(), "truncated: its 0 bytes"],
      [datOf([]).subarray(0, 399), "truncated: its 399 bytes"],
      [datOf([]).subarray(0, 5000), "truncated: it has 5000 bytes, but its header says 103424"],
      [pattern(5000), "not a dat file"],
      [withWord(HEADER.blockSize, 0), "block size of 0"],
      [withWord(HEADER.blockSize, 4), "block size of 4"],
      [withWord(HEADER.blockSize, 0x40000000), "block size of 1073741824"],
      [withWord(HEADER.type, 4), "unknown type 4"],
    ]
  ) assertRefuses(() => open(bytes), "corrupt", "test.dat: ", reason);
});

Deno.test("the container from before 2005 is refused by name", () => {
  const old = new HandmadeDat().set(0x12C, 0x5442).set(0x130, 1024).set(0x140, 0x8000);
  assertRefuses(() => open(old.bytes), "unsupported", "test.dat", "before June 2005");
});

Deno.test("a damaged chain fails its own record, by name, and no other", () => {
  const damages = {
    "ends after 504 of 1000 bytes": (dat, { blocks }) => dat.set(blocks[1], 0),
    "loops at": (dat, { blocks }) => dat.set(blocks[2], blocks[0]),
    "its chain of blocks loops": (dat, { blocks }) => dat.set(blocks[0], blocks[0]),
    "runs into the free list": (dat, { blocks }) => dat.set(blocks[0], 0x80000000 + blocks[1]),
    "0x7FFFFF00 lies outside": (dat, { blocks }) => dat.set(blocks[0], 0x7FFFFF00),
    "0x00000100 lies outside": (_, entry) => entry.offset = 0x100,
    "lies outside the file's blocks": (dat, entry) => entry.offset = dat.bytes.length - 100,
    "4294967295 bytes is more than the file could hold": (_, entry) => entry.size = 0xFFFFFFFF,
  };
  for (const [reason, damage] of Object.entries(damages)) {
    const dat = new HandmadeDat();
    const entries = [-1, 0, 1].map((step) => dat.record(CELL + step, pattern(1000, step + 1)));
    damage(dat, entries[1]);
    dat.node(entries);
    const file = open(dat.bytes);
    const read = (id) => file.read(file.entry(id));
    assertRefuses(() => read(CELL), "corrupt", "test.dat: EnvCell 0x6757027A: ", reason);
    assertEquals([read(CELL - 1), read(CELL + 1)], [pattern(1000, 0), pattern(1000, 2)]);
  }
});

Deno.test("damaged compressed data is refused, and a bomb is not inflated", () => {
  const stream = deflateSync(pattern(500));
  const sized = (size, bytes) =>
    new Uint8Array([...new Uint8Array(Uint32Array.of(size).buffer), ...bytes]);
  for (
    const [stored, code, reason] of [
      [new Uint8Array(3), "corrupt", "too short"],
      [sized(500, pattern(50)), "corrupt", "is damaged"],
      [sized(500, stream.subarray(0, 100)), "corrupt", "its compressed data"],
      [sized(501, stream), "corrupt", "holds 500 of the stated 501 bytes"],
      [sized(500, stream.with(-1, stream.at(-1) ^ 1)), "corrupt", "fails its checksum"],
      [sized(9, deflateSync(new Uint8Array(20e6))), "corrupt", "more than the stated 9 bytes"],
      [sized(LIMITS.inflatedSize + 1, stream), "limit", `past the limit of ${LIMITS.inflatedSize}`],
    ]
  ) {
    const dat = new HandmadeDat();
    dat.node([dat.record(CELL, stored, { flags: 1 })]);
    const file = open(dat.bytes);
    assertRefuses(() => file.read(file.entry(CELL)), code, "test.dat: EnvCell 0x6757027A", reason);
  }
});

const entryOf = (id) => ({ id, flags: 0, offset: 0x400, size: 1 });

Deno.test("a damaged node fails look-ups and lists below it, and a tolerant walk goes round", () => {
  const damages = {
    "the directory loops back to it": (dat) => dat.node([], [dat.next]),
    "it counts 62 entries": (dat) => dat.node([entryOf(15)], [0], { count: 62 }),
    "it counts 4294967295 entries": (dat) => dat.node([entryOf(15)], [0], { count: -1 }),
    "its ids are out of order": (dat) => dat.node([entryOf(16), entryOf(14)]),
    "lies outside the file's blocks": () => 0x7000000,
  };
  for (const [reason, middle] of Object.entries(damages)) {
    const dat = new HandmadeDat();
    const children = [dat.node([entryOf(5)]), middle(dat), dat.node([entryOf(25)])];
    dat.node([entryOf(10), entryOf(20)], children);
    const file = open(dat.bytes);
    assertRefuses(() => file.entry(15), "corrupt", "test.dat", "0x0000000F", "node at", reason);
    assertRefuses(() => file.ids(), "corrupt", "test.dat", reason);
    assertEquals(file.entry(25).id, 25);
    const problems = [];
    const entries = file.entries(0, 0xFFFFFFFF, ({ message }) => problems.push(message));
    assertEquals([...entries].map(({ id }) => id), [5, 10, 20, 25]);
    assertEquals(problems.length, 1);
    assertStringIncludes(problems[0], reason);
  }
});

Deno.test("branches that share a child do not multiply the walk", () => {
  const dat = new HandmadeDat();
  const entries = Array.from({ length: 61 }, (_, index) => entryOf(index + 1));
  let node = dat.node(entries);
  for (let level = 0; level < 12; level++) node = dat.node(entries, Array(62).fill(node));
  let problems = 0;
  assertEquals([...open(dat.bytes).entries(0, 100, () => problems++)].length, 61);
  assertEquals(problems, 62);
});

Deno.test("a directory is read down to the limit of depth, and refused past it", () => {
  const dat = new HandmadeDat();
  let node = dat.node([entryOf(1)]);
  for (let level = 1; level < LIMITS.directoryDepth; level++) node = dat.node([], [node]);
  assertEquals([...open(dat.bytes).ids(), open(dat.bytes).entry(1).id], [1, 1]);
  dat.node([], [node]);
  assertRefuses(() => open(dat.bytes).entry(1), "limit", "test.dat", "deeper than the limit");
  assertRefuses(() => open(dat.bytes).ids(), "limit", "test.dat", "deeper than the limit");
});
