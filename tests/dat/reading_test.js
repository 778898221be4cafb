import { deflateSync } from "node:zlib";
import { assert, assertEquals } from "@std/assert";
import { DatFile } from "../../src/dat/dat_file.ts";
import { DatWriter } from "../../src/dat/dat_writer.ts";
import { MemorySink } from "../../src/platform/bytes.ts";
import { hex } from "../support/fixtures.js";
import { countingSource, datOf, HandmadeDat, open, pattern } from "./handmade.js";

Deno.test("records around the size of a block come whole from scattered blocks", () => {
  for (const blockSize of [256, 1024]) {
    const sizes = [0, 1, ...[-5, -4, -3, -2, -1, 0, 1].map((step) => blockSize + step), 5000];
    const file = open(datOf(sizes.map((size) => [size, pattern(size, size)]), { blockSize }));
    for (const size of sizes) assertEquals(file.read(file.entry(size)), pattern(size, size));
  }
});

Deno.test("blocks of any size and at any offset are read", () => {
  for (const [blockSize, firstBlock] of [[256, 0x200], [300, 0x190], [2048, 0x400], [8192, 1024]]) {
    const file = open(datOf([[1, pattern(30000)]], { blockSize, firstBlock }));
    assertEquals(file.read(file.entry(1)), pattern(30000));
  }
});

Deno.test("an entry has the fields of its 24 bytes", () => {
  const dat = new HandmadeDat({ blockSize: 1024 });
  const root = dat.node([], [0], { count: 1 });
  dat.bytes.set(hex("0000 0100 0100FFFF 00643837 0C000000 394E7B55 01000000"), root + 4 + 252);
  assertEquals(open(dat.bytes).entry(0xFFFF0001), {
    id: 0xFFFF0001,
    flags: 0,
    version: 1,
    offset: 0x37386400,
    size: 12,
    date: 0x557B4E39,
    iteration: 1,
  });
});

const IDS = [1, 5, 0x7FFFFFFF, 0x80000000, 0xA9B40100, 0xA9B4FFFF, 0xFFFF0001, 0xFFFFFFFF];

function twoLevels(leafMarker) {
  const dat = new HandmadeDat();
  const entries = IDS.map((id) => dat.record(id, pattern(10, id % 100)));
  const leaves = [0, 3, 6].map((from) => dat.node(entries.slice(from, from + 2), [leafMarker]));
  // The retail cell root repeats its last branch in the unused slots.
  dat.node([entries[2], entries[5]], leaves, { junk: leaves[2] });
  return open(dat.bytes);
}

Deno.test("0 and 0xCDCDCDCD both mark a leaf, and unused branches are ignored", () => {
  for (const file of [twoLevels(0), twoLevels(0xCDCDCDCD)]) {
    assertEquals([...file.ids()], IDS);
    for (const id of IDS) assertEquals(file.read(file.entry(id)), pattern(10, id % 100));
    for (const id of [0, 2, 0x80000001, 0xFFFFFFFE]) assertEquals(file.entry(id), undefined);
  }
});

Deno.test("a range has both its ends, wherever they fall in the tree", () => {
  const file = twoLevels(0);
  const ends = IDS.flatMap((id) => [id - 1, id]);
  for (const first of ends) {
    for (const last of ends) {
      const expected = IDS.filter((id) => id >= first && id <= last);
      assertEquals([...file.ids(first, last)], expected);
      assertEquals([...file.entries(first, last)].map(({ id }) => id), expected);
    }
  }
});

Deno.test("an id that shifting made negative is the same id", () => {
  const file = twoLevels(0);
  assertEquals(file.entry(0xA9B4 << 16 | 0xFFFF).id, 0xA9B4FFFF);
  assertEquals([...file.ids(0xA9B4 << 16, 0xA9B4 << 16 | 0xFFFF)], [0xA9B40100, 0xA9B4FFFF]);
});

Deno.test("a dat with no root, or an empty one, has no records", () => {
  for (const file of [open(new HandmadeDat().bytes), open(datOf([]))]) {
    assertEquals([...file.ids()], []);
    assertEquals(file.entry(1), undefined);
  }
});

Deno.test("a compressed record is inflated, however long its stream", () => {
  const bytes = Uint8Array.from({ length: 60000 }, (_, at) => at * at * at % 65521 >> 9);
  const stored = new Uint8Array([...hex("60EA0000"), ...deflateSync(bytes)]);
  assert(stored.length > 20000);
  const dat = new HandmadeDat({ blockSize: 1024 });
  dat.node([dat.record(1, stored, { flags: 1 })]);
  const file = open(dat.bytes);
  assertEquals(file.read(file.entry(1)), bytes);
});

Deno.test("bytes that were read stay as they are after other reads", () => {
  const file = open(datOf([[1, pattern(600)], [2, pattern(600, 9)]]));
  const first = file.read(file.entry(1));
  file.read(file.entry(2));
  assertEquals(first, pattern(600));
});

function largeDat() {
  const sink = new MemorySink();
  const writer = new DatWriter(sink, "cell");
  for (let id = 0; id < 20000; id++) writer.add(id, pattern(4 + id % 300, id));
  writer.finish();
  return sink.bytes;
}

Deno.test("opening reads the header, a look-up one path, and a scan few large pieces", () => {
  const source = countingSource(largeDat());
  const file = new DatFile(source);
  assertEquals(source.bytesRead, 400);
  assertEquals(file.read(file.entry(12345)), pattern(49, 12345));
  assert(source.bytesRead < 50_000, `${source.bytesRead} bytes for one record`);
  const wrong = file.entries(0, 19999)
    .find((entry) => !Buffer.from(pattern(4 + entry.id % 300, entry.id)).equals(file.read(entry)));
  assertEquals(wrong, undefined);
  assert(source.bytesRead < 1.5 * source.size, `${source.bytesRead} bytes of ${source.size}`);
  assert(source.reads < source.size / 12000, `${source.reads} reads`);
});

Deno.test("in file order, a scan of records written out of order reads the file about once", () => {
  const sink = new MemorySink(), count = 40000;
  const writer = new DatWriter(sink, "cell");
  for (let at = 0; at < count; at++) writer.add(at * 7919 % count, pattern(200));
  writer.finish();
  const source = countingSource(sink.bytes), file = new DatFile(source);
  const entries = [...file.entriesInFileOrder()];
  const before = source.bytesRead;
  for (const entry of entries) file.read(entry);
  assert(source.bytesRead - before < 1.5 * source.size, `${source.bytesRead - before} bytes`);
  assertEquals(entries.sort((a, b) => a.id - b.id), [...file.entries()]);
  assertEquals([...file.entriesInFileOrder(5, 7)].map(({ id }) => id).sort(), [5, 6, 7]);
  assertEquals([...file.entriesInFileOrder(count, count + 9)], []);
});

Deno.test("a source is closed once, also when it is no dat", () => {
  const source = countingSource(datOf([]));
  const file = new DatFile(source);
  file[Symbol.dispose]();
  file[Symbol.dispose]();
  const junk = countingSource(pattern(1000));
  try {
    new DatFile(junk);
  } catch { /* Its message is tested with the other damage. */ }
  assertEquals([source.closes, junk.closes], [1, 1]);
});
