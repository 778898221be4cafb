import { deflateSync } from "node:zlib";
import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import {
  DatFile,
  DatWriter,
  EnvCell,
  LandBlock,
  LandBlockInfo,
  MemorySink,
  PalSet,
  Unknown,
} from "../../mod.ts";
import { datsOf, palSet } from "../support/dats.js";
import { assertRefuses, countingSource, HandmadeDat, open, pattern } from "./handmade.js";

/** The type's ids, with their bytes for a value. */
const raw = (type) => ({ ...type, decode: (bytes) => bytes.slice() });

Deno.test("`all` gives scattered records by id, with a read for every few hundred", () => {
  const sink = new MemorySink(), count = 60000, writer = new DatWriter(sink, "cell");
  const sizeOf = (id) => id % 9000 === 1 ? 70000 : id % 1000 === 2 ? 3000 : id % 400;
  for (let at = 0; at < count; at++) {
    const id = at * 7919 % count;
    writer.add(id, new Uint8Array(sizeOf(id)).fill(id));
  }
  writer.finish();
  const source = countingSource(sink.bytes);
  let next = 0;
  for (const [id, bytes] of new DatFile(source).all({ ...Unknown, lastId: count })) {
    assert(id === next++ && bytes.length === sizeOf(id), `${id}`);
    assert(bytes.every((byte) => byte === (id & 255)), `${id}`);
  }
  assertEquals(next, count);
  assert(source.reads < count / 100, `${source.reads} reads`);
});

Deno.test("`all` finds every record of each of the cell dat's types", () => {
  const cell = fc.oneof(
    fc.integer({ min: 0xFF, max: 0x180 }),
    fc.integer({ min: 0xFFF0, max: 0xFFFF }),
  );
  const ids = fc.uniqueArray(
    fc.tuple(fc.constantFrom(0, 1, 2, 0xA9B4, 0xFFFE), cell).map(([high, low]) =>
      high * 2 ** 16 + low
    ),
    { minLength: 200, maxLength: 500 },
  );
  const check = (ids) => {
    using dats = datsOf({ cell: ids.map((id) => [id, Uint8Array.of(id)]) });
    for (const type of [EnvCell, LandBlockInfo, LandBlock]) {
      const expected = ids.filter(type.owns).sort((a, b) => a - b);
      assertEquals([...dats.all(raw(type))], expected.map((id) => [id, Uint8Array.of(id)]));
    }
  };
  fc.assert(fc.property(ids, check), { seed: 1, numRuns: 25 });
});

Deno.test("`all` sees changes that are made to records which it has read ahead", () => {
  const ids = [1, 2, 3, 4, 5].map((n) => PalSet.firstId + n);
  using dats = datsOf({ portal: ids.slice(0, 4).map((id) => palSet(id, 1)) });
  for (const id of ids.slice(3)) dats.put(PalSet, id, { id, palettes: [2] });
  const all = dats.all(PalSet);
  all.next();
  dats.put(PalSet, ids[1], { id: ids[1], palettes: [3] });
  dats.delete(PalSet, ids[2]);
  dats.revert(PalSet, ids[3]);
  const rest = all.map(([id, { palettes }]) => [id, ...palettes]).toArray();
  assertEquals(rest, [[ids[1], 3], [ids[3], 1], [ids[4], 2]]);
});

Deno.test("`all` inflates, and meets each fault in its turn", () => {
  const dat = new HandmadeDat(), plain = pattern(900);
  const packed = Uint8Array.of(132, 3, 0, 0, ...deflateSync(plain));
  const left = dat.node([
    dat.record(1, packed, { flags: 1 }),
    dat.record(2, plain, { size: 5000 }),
  ]);
  const right = dat.node([], [0], { count: 99 });
  dat.node([dat.record(3, plain)], [left, right]);
  const file = open(dat.bytes), seen = [];
  for (const [id, bytes] of file.all(Unknown, {}, ({ location }) => seen.push(location.id))) {
    assertEquals(bytes, plain);
    seen.push(id);
  }
  assertEquals(seen.filter(Boolean), [1, 2, 3]);
  assertEquals(seen.length, 4);

  const fromThree = file.all({ ...Unknown, firstId: 3 });
  assertEquals(fromThree.next().value[0], 3);
  assertRefuses(() => fromThree.next(), "corrupt", "it counts 99 entries");
  const closing = file.all(Unknown);
  closing.next();
  file[Symbol.dispose]();
  assertThrows(() => closing.next(), Error, "it is closed");
});
