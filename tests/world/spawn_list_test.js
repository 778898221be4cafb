import { assertEquals, assertThrows } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { parseSpawnList } from "../../src/world/spawn_list.ts";

const LOC = "0xA9B40105 [84 7.5 94] 1 0 0 0";
const ITEM = { setup: "0x02000001", loc: LOC };
const SPAWN = {
  sourceId: 0x02000001,
  at: {
    landblock: 0xA9B4,
    cell: 0x105,
    point: { x: 84, y: 7.5, z: 94 },
    orientation: { w: 1, x: 0, y: 0, z: 0 },
  },
};

const parse = (text) => parseSpawnList(text, "spawns.json");
const parseItem = (fields) => parse(JSON.stringify([{ ...ITEM, ...fields }]))[0];

Deno.test("a list, a lone item and JSON Lines read alike, as text or bytes", () => {
  const pretty = `\uFEFF${JSON.stringify([ITEM, ITEM], null, 2).replaceAll("\n", "\r\n")}`;
  assertEquals(parse(pretty), [SPAWN, SPAWN]);
  assertEquals(parse(new TextEncoder().encode(pretty)), [SPAWN, SPAWN]);
  assertEquals(parse(`${JSON.stringify(ITEM)}\n\n${JSON.stringify(ITEM)}\n`), [SPAWN, SPAWN]);
  assertEquals(parse(JSON.stringify(ITEM, null, 2)), [SPAWN]);
  assertEquals(parse("[]"), []);
});

Deno.test("ids and field names are read as people type them", () => {
  for (const setup of ["0X02000001", " 02000001 ", "2000001", 2000001, 33554433, "33554433"]) {
    assertEquals(parseItem({ setup }), SPAWN);
  }
  assertEquals(parseItem({ setup: "0x010000ab" }).sourceId, 0x010000AB);
  const item = { Source_ID: "2000001", AT: `Your location is: ${LOC}`, note: "", scale: null };
  assertEquals(parse(JSON.stringify([item])), [SPAWN]);
  assertEquals(parseItem({ scale: "1.5" }).scale, 1.5);
});

Deno.test("an animation is an id, a motion of a table, or null", () => {
  const read = (animation) => parseItem({ animation }).animation;
  assertEquals(read(null), null);
  assertEquals(read("03000001"), { id: 0x03000001 });
  const walk = { id: 0x09000001, stance: 0x8000003D, motion: 0x45000005 };
  assertEquals(read({ id: "0x09000001", stance: "8000003d", motion: "0x45000005" }), walk);
  assertEquals(read({ id: 150994945, stance: "2147483709", motion: 1157627909 }), walk);
});

Deno.test("an appearance has the fields of the API", () => {
  const appearance = {
    clothing: [{ tableId: "0x10000001", template: 14, shade: 0.5 }, { tableId: "268435458" }],
    parts: { partIndex: 16, partId: "0x0100005A" },
    textures: [{ partIndex: 16, oldTexture: "0x05000098", newTexture: "0x050011FD" }],
    recolors: [{ paletteId: "0x040002B6", offset: 192, count: 64 }, { paletteId: "4000001" }],
    paletteId: "0x0400007E",
  };
  assertEquals(parseItem({ appearance }).appearance, {
    clothing: [{ tableId: 0x10000001, template: 14, shade: 0.5 }, { tableId: 0x10000002 }],
    parts: [{ partIndex: 16, partId: 0x0100005A }],
    textures: [{ partIndex: 16, oldTexture: 0x05000098, newTexture: 0x050011FD }],
    recolors: [
      { paletteId: 0x040002B6, offset: 192, count: 64 },
      { paletteId: 0x04000001, offset: 0, count: 2048 },
    ],
    paletteId: 0x0400007E,
  });
});

Deno.test("an error names the file, the item, the field and the cause", () => {
  const faults = [
    [{ setup: undefined }, "setup is missing, but must be an id of type Setup"],
    [{ setup: "0x06000001" }, 'setup is "0x06000001", but must be an id of type Setup'],
    [{ loc: "by the well" }, 'loc is "by the well", but must be a place'],
    [{ scale: 0 }, "scale is 0, but must be a number above 0"],
    [{ scale: "1,5" }, 'scale is "1,5", but must be a number'],
    [{ scael: 2 }, 'it has a field "scael" that is none of setup, loc, scale'],
    [{ at: LOC }, 'it gives loc twice, the second time as "at"'],
    [{ animation: { id: "3000001", motion: 5 } }, 'animation.id is "0x03000001", but must be a Mo'],
    [{ animation: { id: "9000001", motion: "walk" } }, 'animation.motion is "walk"'],
    [{ appearance: { parts: [{ partIndex: -1 }] } }, "appearance.parts[0].partIndex is -1"],
  ];
  for (const [fields, reason] of faults) {
    const text = JSON.stringify([ITEM, { ...ITEM, ...fields }]);
    assertThrows(() => parse(text), DatError, `spawns.json: item 2: ${reason}`);
  }
  assertThrows(() => parse("[3]"), DatError, "spawns.json: item 1: it is 3, but must be an object");
  assertThrows(() => parse("[{},]"), DatError, "spawns.json: this is not valid JSON");
  assertThrows(() => parse(" "), DatError, "spawns.json: the file is empty");
  assertThrows(() => parse(Uint8Array.of(0xFF, 0xFE, 0x5B, 0)), DatError, "save it as UTF-8");
});
