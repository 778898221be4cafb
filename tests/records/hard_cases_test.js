// Records that other readers have got wrong, and records at and past the limits.
import { assertEquals } from "@std/assert";
import { LIMITS } from "../../src/base/limits.ts";
import {
  Animation,
  BspNodeType,
  EnvCell,
  GfxObj,
  Iteration,
  LandBlock,
  LanguageString,
  Palette,
  PhysicsScript,
  PolygonTable,
  recordTypeOf,
  Setup,
  SoundTable,
  SpellTable,
  terrainRoad,
  terrainScenery,
  terrainType,
  Wave,
} from "../../src/records/mod.ts";
import { assertRefuses } from "../dat/handmade.js";
import { float, pack, zeros } from "./pack.js";

function decodeExactly(type, bytes) {
  const value = type.decode(bytes);
  assertEquals(type.encode(value), bytes);
  return value;
}

const viaJson = (type, value) => type.encode(type.fromJson(JSON.parse(type.toJson(value))));

const FRAME = pack(float(1), float(2), float(3), float(1), zeros(12));

Deno.test("a cell's statics have a 32-bit count, and no byte may be left over", () => {
  const start = pack(0x7D64010D, 2, 0x7D64010D, 0, [5, 0, 0, 0], FRAME);
  const cell = pack(start, 1, 0x02000229, FRAME);
  assertEquals(decodeExactly(EnvCell, cell).staticObjects, [{
    id: 0x02000229,
    frame: { origin: { x: 1, y: 2, z: 3 }, orientation: { w: 1, x: 0, y: 0, z: 0 } },
  }]);
  assertRefuses(() => EnvCell.decode(pack(cell, [0, 0])), "corrupt", "2 of its 86 bytes are left");
  assertRefuses(() => EnvCell.decode(start), "corrupt", "its 48 bytes end before its layout");
});

Deno.test("a sound's child count follows its whole list of entries", () => {
  const entry = (id) => pack(id, float(0.25), float(0.5), float(1));
  const sounds = pack(88, 2, entry(0x0A000001), entry(0x0A000002), 0, 89, 1, entry(0x0A000003), 0);
  const { root } = decodeExactly(SoundTable, pack(0x200000A8, 0, 1, entry(0), 2, sounds));
  assertEquals(root.children.map(({ key, entries }) => [key, ...entries.map(({ id }) => id)]), [
    [88, 0x0A000001, 0x0A000002],
    [89, 0x0A000003],
  ]);
});

Deno.test("a LanguageString has one length, and all its text", () => {
  for (const [length, text] of [[[5], "Hello"], [[0x81, 0x2C], "abc".repeat(100)]]) {
    assertEquals(decodeExactly(LanguageString, pack(0x31000001, length, text)).value, text);
  }
});

const gfxObjWithTree = (tree) => pack(0x01000001, 2, [0], 1, 0, zeros(12), [0], tree);

Deno.test("junk floats are accepted and kept, in bytes and through JSON", () => {
  const gfxObj = gfxObjWithTree(pack("LOPB", zeros(16).fill(0xCD), zeros(20)));
  const shape = decodeExactly(GfxObj, gfxObj);
  assertEquals(shape.drawingBSP.root.splittingPlane.d, -431602080);
  assertEquals(viaJson(GfxObj, shape), gfxObj);

  const setup = pack(0x02000229, zeros(76), 1, 0, FRAME, zeros(12), 0xCDCDCDCD, zeros(20));
  const lamp = decodeExactly(Setup, setup);
  assertEquals(lamp.lights.get(0).coneAngle, -431602080);
  assertEquals(viaJson(Setup, lamp), setup);
});

Deno.test("a terrain word keeps its encounter bits, also through JSON", () => {
  const block = decodeExactly(LandBlock, pack(0xA9B4FFFF, 0, [0x96, 0x1F], zeros(242)));
  const [word] = block.terrain;
  assertEquals([terrainRoad(word), terrainType(word), terrainScenery(word)], [2, 5, 3]);
  const json = JSON.parse(LandBlock.toJson(block));
  assertEquals(json.terrain[0], { road: 2, type: 5, scenery: 3, encounter: 15 });
  assertEquals(viaJson(LandBlock, block), LandBlock.encode(block));
  json.terrain[1].encountr = 1;
  assertRefuses(() => LandBlock.fromJson(json), "invalid", 'terrain[1]: "encountr" is not one of');
});

/** A spell named "A" and described as "B", whose key is the sum of their hashes: 0x41 + 0x42. */
function spellTable(name, slots) {
  const texts = pack([1, 0, name, 0], [1, 0, 0x24, 0]);
  const spell = pack(texts, zeros(44), 2, 1, ...slots, zeros(32 - 4 * slots.length), zeros(36));
  return pack(0x0E00000E, [1, 0, 32, 0], 1, spell, [0, 0, 0, 1]);
}

Deno.test("a spell's components keep their slots, and follow a change of its name", () => {
  const table = decodeExactly(SpellTable, spellTable(0x14, [0x83 + 1, 0, 0x83 + 200]));
  assertEquals(table.spells.get(1).components, [1, 200]);
  table.spells.get(1).name = "C";
  assertEquals(SpellTable.encode(table), spellTable(0x34, [0x85 + 1, 0x85 + 200]));
});

Deno.test("a count that the record could not hold is refused at once", () => {
  for (
    const [type, bytes, reason] of [
      [Palette, pack(1, 0xFFFFFFFF), "colors: a count of 4294967295"],
      [Wave, pack(1, -1, 0), "header: a count of -1"],
      [GfxObj, pack(1, 0, [0xFF, 0xFF, 0xFF, 0xFF]), "surfaces: a count of 1073741823"],
      [GfxObj, pack(1, 0, [0], 1, 0x7FFFFFFF), "vertices: a count of 2147483647"],
      [Animation, pack(1, 0, 0, 0x10000000), "partFrames: a count of 268435456"],
      [Animation, pack(1, 0, 0x10000000, 1, 0), "frames: a count of 268435456"],
      [Iteration, pack(0x7FFFFFFF, 1, 2), "end before its layout"],
    ]
  ) assertRefuses(() => type.decode(bytes), "corrupt", type.name, reason);
});

Deno.test("a tag with no known layout is refused", () => {
  assertRefuses(() => GfxObj.decode(pack(1, 0, [0], 2, 0)), "corrupt", "vertexType is 2");
  const script = pack(1, 1, zeros(8), 27, 0);
  assertRefuses(() => PhysicsScript.decode(script), "corrupt", "hookType 27 has no known layout");
});

const repeat = (times, ...parts) => Buffer.concat(Array(times).fill(pack(...parts)));

Deno.test("nesting works up to the limit, and is refused past it", () => {
  const deepRecords = [
    [SoundTable, (depth) => pack(1, repeat(depth - 1, 0, 0, 1), 0, 0, 0)],
    [GfxObj, (depth) => {
      const way = repeat(depth - 1, BspNodeType.BPnn, zeros(16));
      return gfxObjWithTree(pack(way, BspNodeType.LEAF, 0, zeros(20 * (depth - 1))));
    }],
  ];
  for (const [type, nested] of deepRecords) {
    const deepest = nested(LIMITS.nesting);
    assertEquals(viaJson(type, decodeExactly(type, deepest)), deepest);
    for (const depth of [LIMITS.nesting + 1, 100_000]) {
      assertRefuses(() => type.decode(nested(depth)), "limit", type.name, "nests deeper");
    }
  }
  const endless = { id: 1, root: { key: 0, entries: [], children: [] } };
  endless.root.children.push(endless.root);
  for (const convert of [SoundTable.encode, SoundTable.toJson, SoundTable.fromJson]) {
    assertRefuses(() => convert(endless), "limit", "root.children", "nests deeper");
  }
});

Deno.test("only images and sounds may be larger than the limit of size", () => {
  const data = zeros(LIMITS.structuredSize);
  const frames = pack(1, 0, 0, data.length / 4, data);
  assertRefuses(() => Animation.decode(frames), "limit", "Animation: its 16777232 bytes are past");
  const palette = { id: 1, colors: new Uint32Array(data.buffer) };
  assertRefuses(() => Palette.encode(palette), "limit", "Palette: its 16777224 bytes are past");
  assertEquals(Wave.decode(pack(1, 0, data.length, data)).data.length, data.length);
});

Deno.test("NaNs are kept up to the limit of unusual values", () => {
  const withNaNs = (parts) => pack(1, 0, parts, 1, zeros(28 * parts).fill(0xFF), 0);
  const most = Math.floor(LIMITS.unusualValues / 7);
  decodeExactly(Animation, withNaNs(most));
  assertRefuses(() => Animation.decode(withNaNs(most + 1)), "limit", "65536 NaNs");
});

Deno.test("rows that do not fit their table are refused, not wrapped", () => {
  const polygon = { stippling: 4, sidesType: 0, posSurface: 0, negSurface: -1, vertexIds: [40000] };
  const rows = new Map([[0, { ...polygon, posUVIndices: [], negUVIndices: [] }]]);
  assertRefuses(() => PolygonTable.fromRows(rows), "invalid", "vertexIds: 40000 does not fit");
});

Deno.test("a record's type follows from its dat and its id", () => {
  for (
    const [dat, id, name] of [
      ["portal", 0x0100FFFE, "GfxObj"],
      ["cell", 0x0100FFFE, "LandBlockInfo"],
      ["cell", 0x0100FFFD, "EnvCell"],
      ["cell", 0xFFFF0001, "Iteration"],
      ["highres", 0x07FFFFFF, "RenderSurface"],
      ["local", 0x24000000, "StringTable"],
      ["cell", 0xA9B40040],
      ["portal", 0x0E00001F],
      ["portal", 0x40001000],
      ["portal", 0x21000000],
    ]
  ) assertEquals(recordTypeOf(dat, id)?.name, name);
});
