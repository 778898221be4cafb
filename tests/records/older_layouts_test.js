import { assertEquals } from "@std/assert";
import { CharGen, Region, SpellTable } from "../../src/records/mod.ts";
import { assertRefuses } from "../dat/handmade.js";
import { float, pack, zeros } from "./pack.js";

function decodeExactly(type, bytes) {
  const value = type.decode(bytes);
  assertEquals(type.encode(value), bytes);
  assertEquals(type.encode({ ...value }), bytes);
  assertEquals(type.encode(type.fromJson(JSON.parse(type.toJson(value)))), bytes);
  return value;
}

function region(...scriptWord) {
  const skyObject = pack(zeros(20), float(0.5), 0x01000007, ...scriptWord, 4);
  const dayGroup = pack(float(1), [2, 0], "Up", 2, skyObject, skyObject, 0);
  const [landDefs, gameTime, terrain] = [zeros(32 + 1024), zeros(36), zeros(28)];
  return pack(0x13000000, 1, 3, 0, landDefs, gameTime, 0x10, zeros(16), 1, dayGroup, terrain);
}

const lastSkyObject = (value) => value.skyInfo.dayGroups[0].skyObjects[1];

Deno.test("a Region is read with sky objects of nine words or of eight", () => {
  for (const [bytes, script] of [[region(0x33000001), 0x33000001], [region(), 0]]) {
    const object = lastSkyObject(decodeExactly(Region, bytes));
    assertEquals(Object.values(object).slice(5), [0.5, 0x01000007, script, 4]);
  }
});

Deno.test("an old Region that is given a newer field is written in the newer layout", () => {
  const value = Region.decode(region());
  for (const object of value.skyInfo.dayGroups[0].skyObjects) object.defaultPesObjectId = 9;
  assertEquals(Region.encode(value), region(9));
});

Deno.test("a SpellTable is read with equipment sets or from before them", () => {
  const spells = pack(0x0E00000E, [0, 0, 32, 0]);
  assertEquals(decodeExactly(SpellTable, spells).spellsSets, new Map());
  const later = decodeExactly(SpellTable, pack(spells, [1, 0, 0, 1], 4, 1, 2, 1, 3000));
  assertEquals(later.spellsSets.get(4).spellSetTiers.get(2), { spells: [3000] });
  assertRefuses(() => SpellTable.decode(pack(spells, [1, 0])), "corrupt", "SpellTable");
});

function charGen(year) {
  const only = (holds, ...parts) => holds ? pack(...parts) : [];
  const text = (id) => only(year === 2005, 0x31000000 + id);
  let bytes = pack(0x0E000002, 0x0E000002, ...[1, 2, 3, 4, 5, 6, 7].map(text), [0], [1, 1], 1);
  const add = (...parts) => bytes = pack(bytes, ...parts);
  const addObjDesc = () => add(zeros(-bytes.length & 3), [0x11, 0, 0, 0]);
  add([3], "Sho", 0x06000001, 0x02000001, text(8), 0x02000002, 330, 52, [0, 0, 0]);
  add([1], [3], "Bow", 0x06000002, year === 2005 ? 0x31000009 : 9, 1, 2, 3, 4, 5, 6, [0, 0]);
  add([1, 1], 2, [6], "Female", only(year >= 2010, 100), 0x0200004E, 0x20000002, 0x06000003);
  add(text(10), 0x0400007E, 0x0F000001, only(year >= 2010, 0x34000004, 0x09000001, 0x30000000));
  addObjDesc();
  add([0], [1], 0x06000004, [1], only(year >= 2012, 0x02000005));
  addObjDesc();
  return add(zeros(8), [1], 77);
}

Deno.test("CharGen is read in the layouts of 2012, 2010, 2009 and 2005", () => {
  for (
    const [year, alternateSetup, scale, motionTable, title, texts] of [
      [2012, 0x02000005, 100, 0x09000001, 9],
      [2010, 0, 100, 0x09000001, 9],
      [2009, 0, 0, 0, 9],
      [2005, 0, 0, 0, 0x31000009, [0x31000007, 0x31000008, 0x3100000A]],
    ]
  ) {
    const value = decodeExactly(CharGen, charGen(year));
    const heritage = value.heritageGroups.get(1);
    const sex = heritage.genders.get(2);
    assertEquals(
      [sex.hairStyles[0].alternateSetup, sex.scale, sex.motionTable, heritage.templates[0].title],
      [alternateSetup, scale, motionTable, title],
    );
    assertEquals(value.help && [value.help[6], heritage.description, sex.namingHelp], texts);
    assertEquals(
      [heritage.environmentSetupId, sex.setupId, sex.skinPalSet, sex.clothingColors],
      [0x02000002, 0x0200004E, 0x0F000001, [77]],
    );
  }
});
