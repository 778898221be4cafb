// Expected values follow ACE's WorldObject_Networking.cs, Creature_Networking.cs, Creature.cs,
// Creature_Equipment.cs and Monster_Inventory.cs.
import { assert, assertEquals, assertThrows } from "@std/assert";
import { characterLook, weenieLook } from "../../content.ts";
import { DatError } from "../../mod.ts";
import { frame, sourceOf } from "../mesh/records.js";
import { contentOf, insert, weenie } from "./support.js";

const BODY = 0x02000001, PROP = 0x02000002, DOOR_TABLE = 0x09000001, IDLE_TABLE = 0x09000002;
const [gfx, palette, texture, palSet, table] = [1, 4, 5, 0x0F, 0x10].map((top) => (n) =>
  (top << 24) + n
);

/** Table n puts GfxObj n on its parts. Its dye d is PalSet d, whose shades are Palettes 10d and 10d + 1. */
const garment = (n, ...parts) => ({
  clothingBaseEffects: new Map([[BODY, {
    cloObjectEffects: parts.map((index) => ({ index, modelId: gfx(n), cloTextureEffects: [] })),
  }]]),
  clothingSubPalEffects: new Map([2, 1].map((dye) => [dye, {
    icon: 0x06000000 + dye,
    cloSubPalettes: [{ paletteSet: palSet(dye), ranges: [{ offset: 400 + 8 * n, numColors: 8 }] }],
  }])),
});

const strip = (from, to) => ({
  textureChanges: [{ partIndex: 16, oldTexture: texture(from), newTexture: texture(to) }],
});
const hair = (n, bald = false) => ({
  bald,
  objDesc: { animPartChanges: [{ partIndex: 16, partId: gfx(n) }], ...strip(7, 70 + n) },
});

const FEMALE = {
  ...{
    scale: 90,
    setupId: BODY,
    motionTable: IDLE_TABLE,
    basePalette: palette(1),
    skinPalSet: palSet(1),
  },
  hairStyles: Array.from({ length: 12 }, (_, style) => hair(100 + style, style === 11)),
  hairColors: [palSet(2)],
  eyeColors: [palette(30), palette(31)],
  eyeStrips: [{ objDesc: strip(1, 10), baldObjDesc: strip(2, 20) }],
  noseStrips: [{ objDesc: strip(3, 30) }],
  mouthStrips: [{ objDesc: strip(4, 40) }],
};

const motionTable = (...keys) => ({
  defaultStyle: 0x8000003D,
  styleDefaults: new Map([[0x8000003D, 0x41000003]]),
  cycles: new Map(keys.map((key) => [key, {}])),
});

const dats = sourceOf({
  [BODY]: {
    parts: Array(17).fill(gfx(99)),
    holdingLocations: new Map(
      [1, 2, 3].map((key) => [key, { partId: 10 + key, frame: frame(key, 0, 0) }]),
    ),
  },
  [PROP]: { parts: [gfx(50), gfx(51)], defaultScript: 0x33000001, holdingLocations: new Map() },
  [DOOR_TABLE]: motionTable(0x003D000B, 0x003D000C),
  [IDLE_TABLE]: motionTable(0x003D0003),
  ...Object.fromEntries([1, 10, 11, 20, 21].map((n) => [palette(n), {}])),
  ...Object.fromEntries(
    [1, 2].map((n) => [palSet(n), { palettes: [palette(10 * n), palette(10 * n + 1)] }]),
  ),
  [table(1)]: garment(1, 9, 10),
  [table(2)]: garment(2, 0, 1),
  [table(3)]: garment(3, 9, 0),
  [table(4)]: garment(4, 16),
  [table(5)]: garment(5, 1, 0),
  0x0E000002: { heritageGroups: new Map([[2, { genders: new Map([[2, FEMALE]]) }]]) },
});

const clothes = (wcid, slots, covers, more = {}) =>
  weenie(wcid, "Clothes", 2, {
    ...more,
    int: { 1: covers < 0x100 ? 4 : 2, 9: slots, 4: covers, ...more.int },
    d_i_d: { 7: table(wcid) },
  });

const ITEMS = [
  clothes(1, 0x1E, 0x68),
  clothes(2, 0xC4, 0x16),
  clothes(3, 0x200, 0x400, { int: { 3: 1 } }),
  clothes(4, 0x1, 0x4000),
  clothes(5, 0x2000, 0x100),
  weenie(11, "Sword", 6, { int: { 9: 0x100000 }, d_i_d: { 1: PROP }, float: { 39: 2 } }),
  weenie(12, "Shield", 1, { int: { 1: 2, 9: 0x200000, 51: 4 } }),
  weenie(13, "Bow", 3, { int: { 9: 0x400000, 46: 0x10, 50: 1 } }),
  weenie(14, "Arrow", 5, { int: { 9: 0x800000, 50: 1 } }),
  weenie(15, "Guise", 2, { int: { 1: 2, 9: 0x200, 4: 0x400 }, d_i_d: { 1: PROP } }),
];

const wields = (...rows) => ({
  create_list: rows.map((row) => {
    const [weenie_Class_Id, palette = 0, shade = 0, destination_Type = 2] = [row].flat();
    return { destination_Type, weenie_Class_Id, palette, shade };
  }),
});

function lookOf(type, tables, ...more) {
  return weenieLook(dats, contentOf(ITEMS, weenie(99, "It", type, tables), more), 99);
}

const partsOf = ({ appearance }) =>
  Object.fromEntries(appearance.parts.map(({ partIndex, partId }) => [partIndex, partId - gfx(0)]));
const colorsOf = ({ appearance }) =>
  appearance.recolors.map(({ paletteId, offset }) => [paletteId - palette(0), offset]);
const heldOf = ({ held }) => held.map(({ name }) => name).join();

/** How often each result comes, in hundredths, over many seeds. */
function shares(content, of) {
  const results = Array.from(
    { length: 2000 },
    (_, seed) => of(weenieLook(dats, content, 99, { seed })),
  );
  const groups = Object.entries(Object.groupBy(results, (result) => result));
  return Object.fromEntries(
    groups.map(([result, list]) => [result, Math.round(list.length / 200) * 10]),
  );
}

Deno.test("a plain thing has its scale, translucency, script and lights", () => {
  assertEquals(lookOf(7, { d_i_d: { 1: PROP, 8: 0x06000009 }, float: { 39: 1.5, 76: 0.25 } }), {
    ...{ sourceId: PROP, scale: 1.5, appearance: undefined, animation: undefined },
    ...{ translucency: 0.25, script: 0x33000001, lightsOn: true, icon: 0x06000009, held: [] },
  });
  assertEquals(lookOf(1, { float: { 39: 0 } }).scale, 1);
  const states = [{ int: { 93: 0x414 } }, { int: { 93: 0xC14 } }, {
    int: { 93: 0x414 },
    bool: { 15: 1 },
  }];
  assertEquals(states.map((tables) => lookOf(1, tables).lightsOn), [false, true, true]);
});

Deno.test("doors and chests are shut, and the rest idle", () => {
  const motion = (type, id, bool = {}) => lookOf(type, { d_i_d: { 2: id }, bool }).animation;
  const cycle = (id, motion) => ({ id, stance: 0x8000003D, motion });
  assertEquals(motion(19, DOOR_TABLE), cycle(DOOR_TABLE, 0x4000000C));
  assertEquals(motion(19, DOOR_TABLE, { 34: true }), cycle(DOOR_TABLE, 0x4000000B));
  assertEquals(motion(20, DOOR_TABLE, { 34: true }), cycle(DOOR_TABLE, 0x4000000C));
  assertEquals(motion(10, IDLE_TABLE), cycle(IDLE_TABLE, 0x41000003));
  assertEquals([motion(19, IDLE_TABLE), motion(1, DOOR_TABLE)], [{ id: IDLE_TABLE }, undefined]);
});

Deno.test("a weenie's own ClothingBase dyes it only if it has a template or a shade", () => {
  const own = (more) => lookOf(10, { d_i_d: { 6: palette(1), 7: table(1) }, ...more });
  assertEquals([partsOf(own()), colorsOf(own()), own().icon], [{ 9: 1, 10: 1 }, [], 0]);
  const dyed = own({ int: { 3: 1 }, float: { 12: 1 } });
  assertEquals([colorsOf(dyed), dyed.appearance.paletteId, dyed.icon], [
    [[11, 408]],
    palette(1),
    0x06000001,
  ]);
  assertEquals(colorsOf(own({ float: { 12: 0 } })), [[20, 408]]);
  assertEquals(partsOf(own(wields(2))), { 0: 2, 1: 2 });
});

Deno.test("clothes go under armour, and armour goes on from the thighs up", () => {
  const look = lookOf(10, wields([3, 0, 1], [1, 1, 0], 5, 2));
  assertEquals(partsOf(look), { 0: 3, 1: 5, 9: 3, 10: 1 });
  assertEquals(colorsOf(look), [[20, 416], [10, 408], [20, 440], [11, 424]]);
  const onTop = insert("weenie_properties_bool", { object_Id: 5, type: 123, value: true });
  assertEquals(partsOf(lookOf(10, wields(3, 5), onTop)), { 0: 5, 1: 5, 9: 3 });
  const better = insert("weenie_properties_int", { object_Id: 15, type: 28, value: 9 });
  assertEquals(partsOf(lookOf(10, wields(3, 15), better)), { 0: 50, 1: 51 });
  assertEquals([lookOf(10, wields([1, 0, 0, 1])).appearance, lookOf(20, wields(1)).appearance], [
    undefined,
    undefined,
  ]);
});

Deno.test("a ready-made look serves a creature that wears nothing", () => {
  const ready = {
    anim_part: [{ "`index`": 3, animation_Id: gfx(7) }],
    palette: [{ sub_Palette_Id: palette(10), offset: 2, length: 0 }],
  };
  assertEquals(lookOf(10, ready).appearance.recolors, [{
    paletteId: palette(10),
    offset: 16,
    count: 2048,
  }]);
  assertEquals([partsOf(lookOf(10, ready)), partsOf(lookOf(10, { ...ready, ...wields(4) }))], [{
    3: 7,
  }, { 16: 4 }]);
});

Deno.test("a face is rolled from CharGen, under what the weenie gives and what it wears", () => {
  const person = {
    string: { 3: "female", 4: "Gharu'ndim" },
    d_i_d: { 6: palette(9), 16: palette(77) },
  };
  const { appearance } = lookOf(12, person);
  assertEquals(appearance.paletteId, palette(1));
  assertEquals(appearance.textures.map(({ newTexture }) => newTexture), [10, 30, 40].map(texture));
  assertEquals(appearance.recolors.map(({ offset, count }) => [offset, count]), [[192, 64], [
    0,
    192,
  ], [256, 64]]);
  assertEquals(appearance.recolors[2].paletteId, palette(77));
  const heads = shares(contentOf(weenie(99, "It", 10, person)), (look) => partsOf(look)[16]);
  assertEquals(Object.keys(heads).map(Number), [100, 101, 102, 103, 104, 105, 106, 107, 108]);
  assertEquals(partsOf(lookOf(10, { ...person, ...wields(4) })), { 16: 4 });
  assertEquals(lookOf(10, { string: { 3: "Female" } }).appearance, undefined);
});

Deno.test("a character is a function of its choices and its gear", () => {
  const content = contentOf(ITEMS),
    gear = [{ weenie: content.weenie(1), template: 1 }, { weenie: content.weenie(11) }];
  const look = characterLook(dats, {
    heritage: 2,
    sex: 2,
    hairStyle: 11,
    eyeColor: 1,
    skinShade: 1,
  }, { gear });
  assertEquals([look.sourceId, look.scale, look.animation.id, heldOf(look)], [
    BODY,
    0.9,
    IDLE_TABLE,
    "Sword",
  ]);
  assertEquals(partsOf(look), { 9: 1, 10: 1, 16: 111 });
  assertEquals(colorsOf(look), [[20, 192], [11, 0], [31, 256], [10, 408]]);
  assertEquals(
    look.appearance.textures.map(({ newTexture }) => newTexture),
    [181, 20, 30, 40].map(texture),
  );
  assertThrows(
    () => characterLook(dats, { heritage: 2, sex: 1 }),
    DatError,
    "no sex 1 of heritage 2",
  );
  assertThrows(
    () => characterLook(dats, { heritage: 2, sex: 2, nose: 1 }),
    DatError,
    "nose must be from 0 to 0",
  );
});

Deno.test("weapons hang at their holding locations, and a bow takes arrows and no shield", () => {
  const grips = ({ held }) =>
    held.map(({ partIndex, frame, placement }) => [partIndex, frame.origin.x, placement]);
  const knight = lookOf(10, wields(12, 11));
  assertEquals(grips(knight), [[11, 1, 1], [13, 3, 6]]);
  assertEquals([knight.held[0].look.sourceId, knight.held[0].look.scale], [PROP, 2]);
  assertEquals(grips(lookOf(10, wields(13, 14))), [[12, 2, 3]]);
  assertEquals([
    heldOf(lookOf(10, wields(13))),
    heldOf(lookOf(10, { ...wields(13), bool: { 19: 0 } })),
  ], ["", "Bow"]);
});

Deno.test("one roll picks from each set of a create list, and of wielded treasure", () => {
  const listed = wields([11, 0, 0.3, 10], [0, 0, 0.7, 10], [12, 0, 0.5, 10]);
  const ofList = shares(
    contentOf(ITEMS, weenie(99, "It", 10, listed)),
    ({ held }) => held[0]?.wcid === 11,
  );
  assertEquals(ofList, { true: 30, false: 70 });
  const row = (weenie_Class_Id, probability, more) => ({
    treasure_Type: 7,
    weenie_Class_Id,
    probability,
    ...more,
  });
  const treasure = insert(
    "treasure_wielded",
    row(11, 0.6, { set_Start: 1, has_Sub_Set: 1 }),
    row(12, 0.5, { set_Start: 1 }),
    row(13, 0.3, { continues_Previous_Set: 1, has_Sub_Set: 1 }),
    row(14, 1, { set_Start: 1 }),
  );
  const content = contentOf(ITEMS, weenie(99, "It", 10, { d_i_d: { 32: 7 } }), treasure);
  assertEquals(shares(content, heldOf), { "Sword,Shield": 30, "Sword": 30, "Bow": 30, "": 10 });
});

Deno.test("records that the dats lack are warned of, and cost only their own change", () => {
  const content = contentOf(
    weenie(99, "It", 10, { d_i_d: { 2: 0x09000009, 7: table(9) }, float: { 39: 2 } }),
  );
  const ids = new Set(),
    look = weenieLook(dats, content, 99, { warn: (problem) => ids.add(problem.location.id) });
  assert(look.scale === 2 && !look.animation && !look.appearance);
  assertEquals(ids, new Set([table(9), 0x09000009]));
  assertThrows(() => weenieLook(dats, content, 98), DatError, "no weenie 98");
});
