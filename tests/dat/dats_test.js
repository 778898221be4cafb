import { assert, assertEquals, assertFalse, assertStringIncludes } from "@std/assert";
import { Dats } from "../../src/dat/dats.ts";
import {
  DBProperties,
  EnvCell,
  GfxObj,
  LandBlockInfo,
  RenderSurface,
  StringTable,
  Surface,
} from "../../src/records/mod.ts";
import { hex } from "../support/fixtures.js";
import { pack } from "../records/pack.js";
import { assertRefuses, datOf, HandmadeDat, pattern } from "./handmade.js";

const portalOf = (records) => datOf(records, { type: 1 });

function datsOf({ portal = portalOf([]), cell = datOf([]), ...others }) {
  const files = Object.entries({ portal, cell, ...others });
  return new Dats(Object.fromEntries(files.map(([kind, bytes]) => [kind, { name: kind, bytes }])));
}

const info = (id, numCells = 0) => [id, pack(id, numCells, 0, 0)];
const image = (id, pixel) => [id, pack(id, 0, 1, 1, 28, 1, [pixel])];

Deno.test("a missing record is named, and asking for it is no error", () => {
  const dats = datsOf({ cell: datOf([info(0xA9B4FFFE, 2)]) });
  assert(dats.has(LandBlockInfo, 0xA9B4FFFE));
  assertFalse(dats.has(LandBlockInfo, 0xA9B5FFFE));
  assertFalse(dats.has(EnvCell, 0xA9B4FFFE));
  const get = (type, id) => () => dats.get(type, id);
  assertRefuses(get(EnvCell, 0xA9B40101), "missing", "cell: EnvCell 0xA9B40101: no such record");
  assertRefuses(get(GfxObj, 0x02000001), "missing", "0x02000001 is not an id of this type");
  assertRefuses(get(StringTable, 0x23000001), "missing", "there is no local dat");
  assertRefuses(get(GfxObj, undefined), "invalid", "32-bit whole number, not undefined");
  assertEquals([...dats.all(StringTable)], []);
});

Deno.test("an id that shifting made negative is found", () => {
  const dats = datsOf({ cell: datOf([info(0xA9B4FFFE, 2)]) });
  assert(dats.has(LandBlockInfo, 0xA9B4 << 16 | 0xFFFE));
  assertEquals(dats.get(LandBlockInfo, 0xA9B4 << 16 | 0xFFFE).numCells, 2);
});

Deno.test("the type says which dat an id is in", () => {
  const dats = datsOf({ cell: datOf([info(0x0100FFFE)]) });
  assertEquals([[...dats.ids(LandBlockInfo)], [...dats.ids(GfxObj)]], [[0x0100FFFE], []]);
});

Deno.test("highres comes before portal, and their ids are one list", () => {
  const portal = portalOf([image(0x06000001, 1), image(0x06000003, 3)]);
  const highres = portalOf([image(0x06000002, 20), image(0x06000003, 30)]);
  const pixels = (dats) => [...dats.all(RenderSurface)].map(([, image]) => image.sourceData[0]);
  assertEquals(pixels(datsOf({ portal, highres })), [1, 20, 30]);
  assertEquals(pixels(datsOf({ portal })), [1, 3]);
});

Deno.test("a Surface, which stores no id, gets its entry's", () => {
  const portal = portalOf([[0x080000DF, hex("01000000 0000FFFF 00000000 00000000 0000803F")]]);
  const [[id, surface]] = datsOf({ portal }).all(Surface);
  assertEquals([id, surface.type, surface.colorValue.red], [0x080000DF, 1, 255]);
});

Deno.test("a short chain, foreign bytes and an empty entry are named, and the rest is read", () => {
  const dat = new HandmadeDat();
  dat.node([
    dat.record(...info(0x0001FFFE)),
    dat.record(0x5766FFFE, pattern(100)),
    dat.record(0x6757FFFE, pattern(100), { size: 300 }),
    dat.record(0x6758FFFE, pattern(0)),
    dat.record(...info(0xFEFEFFFE)),
  ]);
  const dats = datsOf({ cell: dat.bytes });
  const problems = [];
  const good = [...dats.all(LandBlockInfo, ({ message }) => problems.push(message))];
  assertEquals(good.map(([id]) => id), [0x0001FFFE, 0xFEFEFFFE]);
  assertEquals(problems.length, 3);
  assertStringIncludes(problems[0], "cell: LandBlockInfo 0x5766FFFE: objects: a count of");
  assertStringIncludes(problems[1], "0x6757FFFE: its chain of blocks ends after 252 of 300 bytes");
  assertStringIncludes(problems[2], "0x6758FFFE: its 0 bytes end before its layout does");
  assertRefuses(() => [...dats.all(LandBlockInfo)], "corrupt", "0x5766FFFE");
});

Deno.test("a tolerant pass goes round a damaged part of the directory", () => {
  const dat = new HandmadeDat();
  const leaf = dat.node([dat.record(...info(0x0003FFFE))]);
  dat.node([dat.record(...info(0x0002FFFE))], [0x7000000, leaf]);
  const problems = [];
  const good = [...datsOf({ cell: dat.bytes }).all(LandBlockInfo, (bad) => problems.push(bad))];
  assertEquals([good.map(([id]) => id), problems.length], [[0x0002FFFE, 0x0003FFFE], 1]);
});

const PROPERTY_IDS = Array.from({ length: 40 }, (_, index) => index + 1);
const PROPERTIES = pack(0x78000000, [1, 40], ...PROPERTY_IDS.map((id) => pack(id, id, 100 * id)));

Deno.test("reading the MasterProperty in the middle of a record leaves that record intact", () => {
  const integer = (id) => pack(id, id, 2, 0, 0, 0, 0, [0, 0, 0], 0, 0, 0, 0, [1, 0]);
  const master = pack(0x39000001, 0, 0, [5, 0, 6, 40], ...PROPERTY_IDS.map(integer));
  const dats = datsOf({ portal: portalOf([[0x39000001, master], [0x78000000, PROPERTIES]]) });
  const { properties } = dats.get(DBProperties, 0x78000000);
  assertEquals([...properties.values()].map(({ value }) => value / 100), PROPERTY_IDS);
});

Deno.test("properties without their MasterProperty name both records", () => {
  const dats = datsOf({ portal: portalOf([[0x78000000, PROPERTIES]]) });
  const names = ["DBProperties 0x78000000", "MasterProperty 0x39000001: no such record"];
  assertRefuses(() => dats.get(DBProperties, 0x78000000), "missing", ...names);
});

Deno.test("a dat under another's name is refused", () => {
  assertRefuses(() => datsOf({ portal: datOf([]) }), "corrupt", "of a cell dat, not a portal dat");
});
