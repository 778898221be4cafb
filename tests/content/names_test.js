import { assertEquals, assertThrows } from "@std/assert";
import { findWeenies, placesOf, weeniesNamed } from "../../content.ts";
import { DatError, parsePlace, placeIn } from "../../mod.ts";
import { dungeonIn } from "../../src/content/names.ts";
import { completePlace, viewpointIn } from "../../src/landblock/towns.ts";
import { sourceOf } from "../mesh/records.js";
import { contentOf, insert, instance, weenie } from "./support.js";

const portal = (wcid, name, to) => weenie(wcid, name, 7, to && { position: { 2: to } });

const content = contentOf(
  portal(1, "Test Den Portal", [0x01500101, 9]),
  portal(2, "Mole's Den Portal", [0x01500100, 1, 2, 3]),
  portal(3, "Surface Portal", [0x20200000, 30, 50]),
  portal(4, "Portal to Mole Town", [0x20200000, 30, 50]),
  portal(5, "Attic Portal"),
  weenie(6, "Mole", 10),
  weenie(7, "Mole Catcher (Retired)", 10),
  weenie(8, "Mole King", 10),
  weenie(9, "Nest", 1, { generator: [{ weenie_Class_Id: 8 }] }),
  insert("points_of_interest", { name: "Home", weenie_Class_Id: 3 }),
  ...[2, 4, 5, 6, 6, 7].map((wcid, index) => instance(index + 1, wcid, [0x20200001, index, 10])),
  instance(21, 9, [0x01500102]),
);

const dats = sourceOf({
  0x015C0103: {},
  0xA9B4FFFF: {},
  0x2281FFFF: {},
  0x015C0D93: {},
  0x2280FFFF: {},
});

const cellOf = (text) => {
  const { landblock, cell = 0 } = placeIn(dats, text, content);
  return landblock * 0x10000 + cell;
};

Deno.test("a name is a point of interest, where a portal leads, or where a weenie stands", () => {
  assertEquals(placeIn(dats, "  MOLE’S   den ", content).point, { x: 1, y: 2, z: 3 });
  const names = [
    "home",
    "Mole Town",
    "attic",
    '"mole catcher"',
    "Mole Catcher (Retired)",
    "class7",
    "mole king",
  ];
  assertEquals(names.map(cellOf), [
    0x2020000B,
    0x2020000B,
    0x20200001,
    0x20200001,
    0x20200001,
    0x20200001,
    0x01500102,
  ]);
  assertEquals([dungeonIn(content, 0x0150).name, dungeonIn(content, 0x2020)], [
    "Mole's Den",
    undefined,
  ]);
  assertEquals(viewpointIn(dats, "mole catcher", content).point, { x: 5, y: 12.5, z: 0 });
});

Deno.test("several matches are listed, and none is said", () => {
  const { lines } = assertThrows(() => cellOf("Mole"), DatError, "can mean several places");
  assertEquals(lines.slice(1).map((line) => parsePlace(line.split(" at ")[1]).point.x), [3, 4]);
  assertThrows(() => cellOf("den"), DatError, '"Test Den", a dungeon');
  assertThrows(() => cellOf("surface"), DatError, "Nothing in the content");
  assertThrows(() => placeIn(dats, "home"), DatError, "need content");
});

Deno.test("cells are taken in decimal too, where that is what exists", () => {
  const texts = ["2847146009", "22806787", "43444", "22806787 1 2 3", "22800003", "0x22806787"];
  assertEquals(texts.map(cellOf), [
    0xA9B40019,
    0x015C0103,
    0xA9B40000,
    0x015C0103,
    0x22800003,
    0x22806787,
  ]);
  assertThrows(
    () => cellOf("22810003"),
    DatError,
    "0x22810003 in hexadecimal and 0x015C0D93 in decimal",
  );
  assertEquals(parsePlace("9999999999"), undefined);
});

Deno.test("completion puts beginnings first, and offers each name once", () => {
  const complete = (text, most) =>
    completePlace([{ name: "Dent" }], text, content, most).map(({ name }) => name);
  assertEquals(complete("DEN"), ["Dent", "Mole's Den", "Test Den", "Mole's Den Portal"]);
  assertEquals(complete("mole", 3), ["Mole", "Mole's Den", "Mole Town"]);
});

Deno.test("weenies are found by number, class name, name and words", () => {
  const wcids = (weenies) => weenies.map(({ wcid }) => wcid);
  assertEquals(["6", "CLASS6", " mole ", "mol"].map((text) => wcids(weeniesNamed(content, text))), [
    [6],
    [6],
    [6],
    [],
  ]);
  assertEquals(wcids(findWeenies(content, "portal mole")), [2, 4]);
  assertEquals([...placesOf(content, 8)].map(({ guid, generator }) => [guid, generator]), [[
    21,
    9,
  ]]);
});
