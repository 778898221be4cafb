import { inflateSync } from "node:zlib";
import { assert, assertEquals } from "@std/assert";
import { DatWriter } from "../../src/dat/dat_writer.ts";
import { MemorySink } from "../../src/platform/bytes.ts";
import { GfxObj, LanguageString } from "../../src/records/mod.ts";
import { hex } from "../support/fixtures.js";
import { assertRefuses, open, pattern } from "./handmade.js";

function written(kind, fill = () => {}, options) {
  const sink = new MemorySink();
  const writer = new DatWriter(sink, kind, options);
  fill(writer);
  writer.finish();
  return sink.bytes;
}

/** Reads a dat as strictly as the client does, and checks that each block has exactly one use. */
function readAsClient(bytes) {
  const view = new DataView(bytes.buffer);
  const word = (at) => view.getUint32(at, true);
  const blockSize = word(0x144);
  const used = new Set();
  function follow(block) {
    assert(block >= 0x400 && (block - 0x400) % blockSize === 0 && !used.has(block));
    used.add(block);
    return word(block);
  }
  function chain(block, size) {
    const data = new Uint8Array(size + blockSize);
    for (let done = 0; done < Math.max(1, size); done += blockSize - 4, block = follow(block)) {
      data.set(bytes.subarray(block + 4, block + blockSize), done);
    }
    assertEquals(block, 0, "a chain has just the length it needs");
    return data.slice(0, size);
  }
  const records = [];
  const leafDepths = new Set();
  (function visit(offset, depth) {
    const node = new Uint32Array(chain(offset, 1716).buffer);
    assert(node[62] <= 61 && node[62] >= (depth === 1 ? 1 : 30), `a node of ${node[62]}`);
    if (node[0] === 0) leafDepths.add(depth);
    for (let index = 0; index <= node[62]; index++) {
      if (node[0] !== 0) visit(node[index], depth + 1);
      if (index === node[62]) break;
      const [flags, id, first, size, date, iteration] = node.subarray(63 + 6 * index);
      records.push({ id, flags, date, iteration, bytes: chain(first, size) });
    }
  })(word(0x160), 1);

  let free = word(0x154);
  assert(word(0x15C) > 0, "the client needs a free block");
  for (let left = word(0x15C); left > 1; left--) free = follow(free) - 0x80000000;
  assertEquals([free, follow(free)], [word(0x158), 0x80000000]);
  assertEquals([word(0x148), 0x400 + used.size * blockSize], [bytes.length, bytes.length]);
  return { records, leafDepths: [...leafDepths] };
}

Deno.test("a new dat has the client's journal and retail's header", () => {
  for (
    const [kind, blockSize, type, subSet, engine] of [
      ["portal", 1024, 1, 0, 110],
      ["highres", 1024, 1, 0x69466948, 110],
      ["cell", 256, 2, 1, 22],
      ["local", 1024, 3, 1, 110],
    ]
  ) {
    const bytes = written(kind);
    const words = [0x140, 0x144, 0x14C, 0x150, 0x174, 0x18C]
      .map((at) => new DataView(bytes.buffer).getUint32(at, true));
    assertEquals(words, [0x5442, blockSize, type, subSet, engine, 6657]);
    assertEquals(bytes.slice(0x100, 0x105), hex("00 504C0000"));
    assertEquals(open(bytes).kind, kind);
  }
});

Deno.test("a dat gets an Iteration, unless one was added", () => {
  const [made] = readAsClient(written("portal", undefined, { iteration: 2072 })).records;
  assertEquals([made.id, made.flags], [0xFFFF0001, 0x10000]);
  assertEquals(made.bytes, hex("18080000 E8F7FFFF 01000000"));
  const own = written("portal", (writer) => writer.add(0xFFFF0001, hex("01000000 05000000")));
  assertEquals(readAsClient(own).records.map(({ bytes }) => bytes), [hex("01000000 05000000")]);
});

Deno.test("records in any order make a balanced tree, at each size where it changes shape", () => {
  for (
    const [count, depth] of [[1, 1], [61, 1], [62, 2], [123, 2], [124, 2], [3843, 2], [3844, 3]]
  ) {
    const ids = Array.from({ length: count - 1 }, (_, index) => Math.imul(index, 0x9E3779B1) >>> 0);
    const bytesOf = (id) => pattern([0, 1, 252, 253, 504, 505][id % 6], id % 100);
    const dat = written("cell", (writer) => ids.forEach((id) => writer.add(id, bytesOf(id))));
    const { records, leafDepths } = readAsClient(dat);
    assertEquals(leafDepths, [depth]);
    assertEquals(records.map(({ id }) => id), [...ids, 0xFFFF0001].sort((a, b) => a - b));
    for (const { id, bytes } of records) if (id !== 0xFFFF0001) assertEquals(bytes, bytesOf(id));
  }
});

Deno.test("an entry has what it was given, and is compressed only where that is smaller", () => {
  const { records: [packed, plain] } = readAsClient(written("portal", (writer) => {
    writer.add(1, pattern(5000), { compress: true, version: 3, date: 99, iteration: 7 });
    writer.add(2, pattern(10), { compress: true });
  }, { iteration: 12 }));
  assertEquals([packed.flags, packed.date, packed.iteration], [0x30001, 99, 7]);
  assertEquals(packed.bytes.slice(0, 4), hex("88130000"));
  assertEquals(new Uint8Array(inflateSync(packed.bytes.subarray(4))), pattern(5000));
  assertEquals(plain, { id: 2, flags: 0x20000, date: 0, iteration: 12, bytes: pattern(10) });
});

Deno.test("records go to the sink as they come", () => {
  let bytesWritten = 0;
  const writer = new DatWriter({ write: (bytes) => bytesWritten += bytes.length }, "portal");
  const record = new Uint8Array(1e6);
  for (let id = 0; id < 10; id++) writer.add(id, record);
  assert(bytesWritten > 8e6);
});

Deno.test("a dat stops at 2 GiB", () => {
  const writer = new DatWriter({ write() {} }, "portal", { header: { blockSize: 8192 } });
  const record = new Uint8Array(2 ** 26);
  for (let id = 0; id < 31; id++) writer.add(id, record);
  assertRefuses(() => writer.add(31, record), "limit", "2 GiB");
});

Deno.test("what would make a broken dat is refused", () => {
  const text = { id: 0x31000001, value: "x" };
  const bytes = pattern(4);
  for (
    const [fill, reason] of [
      [
        (writer) => [7, 8, 7].forEach((id) => writer.add(id, bytes)),
        "0x00000007: it was added twice",
      ],
      [(writer) => writer.add(1.5, bytes), "32-bit whole number, not 1.5"],
      [(writer) => writer.add(2 ** 32, bytes), "not 4294967296"],
      [(writer) => writer.put(GfxObj, text.id, text), "GfxObj 0x31000001: this is not an id of"],
      [(writer) => writer.put(LanguageString, text.id, { id: 1 }), "0x31000001: value: expected"],
      [(writer) => [writer.finish(), writer.add(1, bytes)], "already finished"],
    ]
  ) assertRefuses(() => written("portal", fill), "invalid", reason);
  const putText = (writer) => writer.put(LanguageString, text.id, text);
  assertRefuses(() => written("cell", putText), "invalid", "does not belong in a cell dat");
  const header = { blockSize: 4 };
  assertRefuses(() => written("portal", putText, { header }), "invalid", "block size of 4");
});
