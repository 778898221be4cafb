import { assert, assertEquals, assertMatch } from "@std/assert";
import { Dats, LandBlock, verifyDats } from "../../mod.ts";
import { hex } from "../support/fixtures.js";
import { datsOf, originOf, palSet } from "../support/dats.js";

const PALETTES = Array.from({ length: 400 }, (_, index) => 0x04000001 + index);
const reasonsOf = (findings) => findings.map(({ reason }) => reason).join("\n");

/** Its last byte is padding. */
function landBlock(id, padding) {
  const bytes = new Uint8Array(252);
  new DataView(bytes.buffer).setUint32(0, id, true);
  bytes[251] = padding;
  return [id, bytes];
}

/** Verifies two PalSets of two blocks each, after `damage` has had its way with the file. */
function verifyDamaged(damage) {
  const origin = originOf({
    portal: [palSet(0x0F000001, ...PALETTES), palSet(0x0F000002, ...PALETTES)],
  });
  const file = new Dats(origin).file("portal");
  const view = new DataView(origin.portal.bytes.buffer);
  damage((at, word) => view.setUint32(at, word, true), [...file.entries()], file.header);
  return verifyDats(new Dats(origin));
}

Deno.test("dats from the writer verify with no note", () => {
  const { records, identical, failures, notes } = verifyDamaged(() => {});
  assertEquals([records, identical, failures, notes], [4, 4, [], []]);
});

Deno.test("stale padding is counted apart, and fails nothing", () => {
  const report = verifyDats(datsOf({ cell: [landBlock(0x0101FFFF, 0), landBlock(0x0102FFFF, 7)] }));
  assertEquals([report.identical, report.stalePadding, report.failed], [3, 1, 0]);
  assertEquals(report.dats[1].types[LandBlock.name], { records: 2, stalePadding: 1, failed: 0 });
});

Deno.test("each bad record is a failure, and the rest are checked", () => {
  const { identical, failures } = verifyDats(datsOf({
    portal: [
      [0x0F000001, hex("0100000F 02000000 01000004")],
      [0x0F000002, hex("0200000F 00000000 FF")],
      [0x0F000003, hex("0900000F 00000000")],
      palSet(0x0F000004),
    ],
  }));
  assertEquals(failures.map(({ id }) => id), [0x0F000001, 0x0F000002, 0x0F000003]);
  assertMatch(failures[1].reason, /1 of its 9 bytes are left over/);
  assertMatch(failures[2].reason, /give its id as 0x0F000009/);
  assertEquals(identical, 3);
});

Deno.test("an empty cell entry and an id of no type are only notes", () => {
  const { failed, notes } = verifyDats(datsOf({
    portal: [[0x0B000001, hex("010203")]],
    cell: [[0x0101FFFE, new Uint8Array()]],
  }));
  assertEquals([failed, notes.map(({ id }) => id)], [0, [0x0B000001, 0x0101FFFE]]);
});

Deno.test("many failures of one type do not hide those of another", () => {
  const bad = Array.from({ length: 1200 }, (_, index) => [0x0F000001 + index, hex("00")]);
  const report = verifyDats(datsOf({ portal: bad, cell: [[0x0101FFFF, hex("00")]] }));
  assertEquals([report.failed, report.dats[0].types.PalSet.failed], [1201, 1200]);
  assertEquals([report.failures.length, report.failures.at(-1).id], [1001, 0x0101FFFF]);
});

Deno.test("damage to the container is found", () => {
  const cases = [
    [(set, [first]) => set(first.offset, 0), /chain of blocks ends after 1020 of 1608/],
    [(set, [first]) => set(first.offset, first.offset), /loops/],
    [(set, [a, b]) => set(b.offset, a.offset + 1024), /already belongs to record 0x0F000001/],
    [(set, [first]) => set(0x154, first.offset), /of the free list already belongs to record/],
    [(set, _, { rootBlock }) => set(rootBlock + 4 + 62 * 4, 99), /counts 99 entries/],
  ];
  for (const [damage, reason] of cases) {
    assertMatch(reasonsOf(verifyDamaged(damage).failures), reason);
  }
});

Deno.test("what only the client would mind is a note", () => {
  const { failed, notes } = verifyDamaged((set, _, { rootBlock }) => {
    set(0x100, 0);
    set(rootBlock + 4, 0xCDCDCDCD);
  });
  assertEquals(failed, 0);
  assert(/idle marker/.test(reasonsOf(notes)) && /leaves marked/.test(reasonsOf(notes)));
});
