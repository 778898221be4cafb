import { assertEquals, assertThrows } from "@std/assert";
import { appearanceOf, buildMesh, DatError, decodeTexture, GfxObj, readModel } from "../../mod.ts";
import { paletteOfShade, skinKey } from "../../src/mesh/appearance.ts";
import { BODY, dressingRecords, ROBE } from "./dressing.js";
import { listener, sourceOf, vector } from "./records.js";

const source = sourceOf(dressingRecords());

const texturesOf = (appearance, warn) =>
  readModel(source, BODY, warn, appearance).parts.map(({ gfxObjId, skin }) =>
    buildMesh(source, source.get(GfxObj, gfxObjId), warn, skin).batches.map(({ material }) =>
      material.texture
    )
  );

const imagesOf = (...given) =>
  texturesOf(...given).map((part) => part.map(({ imageId }) => imageId & 0xFF));

/** For each part and slot, which palette each pixel's colour came from, as a string of digits. */
const palettesOf = (...given) =>
  texturesOf(...given).map((part) =>
    part.map((texture) =>
      decodeTexture(source, texture).pixels.filter((_, at) => at % 4 === 0).join("")
    )
  );

const PLAIN = [["111111", "222222"], ["222222", "111111"]];

const objDesc = (subPalettes, paletteId = 0) =>
  appearanceOf({ paletteId, subPalettes, textureChanges: [], animPartChanges: [] });

Deno.test("a replaced part keeps its pose and scale", () => {
  const { parts } = readModel(source, BODY, undefined, {
    parts: [{ partIndex: 1, partId: 0x01000003 }],
  });
  assertEquals(parts.map(({ levels }) => levels[0].gfxObjId), [0x01000001, 0x01000003]);
  assertEquals([parts[1].frame.origin, parts[1].scale], [vector(0, 0, 2), vector(1, 2, 3)]);
  assertEquals(parts.map(({ skin }) => skinKey(skin)), ["", ""]);
});

Deno.test("a texture swap touches one part, does not chain, and yields to a later one", () => {
  const swap = (partIndex, from, to) => ({
    partIndex,
    oldTexture: 0x05000000 + from,
    newTexture: 0x05000000 + to,
  });
  assertEquals(imagesOf({}), [[1, 2], [2, 1]]);
  assertEquals(imagesOf({ textures: [swap(0, 1, 2), swap(0, 2, 3)] }), [[2, 3], [2, 1]]);
  assertEquals(imagesOf({ textures: [swap(1, 1, 2), swap(1, 1, 3)] }), [[1, 2], [2, 3]]);
});

Deno.test("an ObjDesc counts colours in eights, and 0 is all of them", () => {
  const [skin, hair, eyes] = [[3, 0, 24], [4, 24, 8], [5, 32, 8]]
    .map(([n, offset, numColors]) => ({ subId: 0x04000000 + n, offset, numColors }));
  assertEquals(palettesOf(objDesc([skin, hair, eyes]))[0], ["344551", "344552"]);
  assertEquals(palettesOf(objDesc([{ ...skin, numColors: 0 }, hair]))[0], ["344333", "344333"]);
  const [[texture]] = texturesOf(objDesc([hair]));
  assertEquals([...decodeTexture(source, texture).pixels.slice(4, 8)], [4, 0, 192, 255]);
});

Deno.test("a base palette recolours only the parts whose first paletted texture has it", () => {
  const hair = [{ subId: 0x04000004, offset: 24, numColors: 8 }];
  assertEquals(palettesOf(objDesc(hair, 0x04000001)), [["144111", "144111"], PLAIN[1]]);
  assertEquals(palettesOf(objDesc(hair, 0x04000002)), [PLAIN[0], ["244222", "244222"]]);
});

Deno.test("a dye does not leak into a model that shares the palette", () => {
  assertEquals(
    palettesOf(objDesc([{ subId: 0x04000006, offset: 0, numColors: 0 }]))[0][0],
    "666666",
  );
  assertEquals(palettesOf(undefined), PLAIN);
});

Deno.test("a shade picks a palette without rounding", () => {
  const pick = (count, shade) => paletteOfShade({ palettes: [...Array(count).keys()] }, shade);
  assertEquals([0, 0.25, 0.5, 1].map((shade) => pick(4, shade)), [0, 0, 1, 3]);
  assertEquals(pick(7, 0.6), 4);
  assertEquals([pick(4, -0.1), pick(4, 1.1), pick(4, NaN), pick(0, 0.5)], Array(4).fill(undefined));
});

Deno.test("clothing changes parts and textures, and its dye counts single colours", () => {
  assertEquals(imagesOf({ clothing: [{ tableId: ROBE }] }), [[1, 2], [3]]);
  const dyed = (template, shade) =>
    palettesOf({ clothing: [{ tableId: ROBE, template, shade }] })[0][0];
  assertEquals([dyed(14, 0.5), dyed(14), dyed(2, 1), dyed(14, 2), dyed()], [
    "141111",
    "131111",
    "111166",
    "111111",
    "111111",
  ]);
});

Deno.test("an unknown template takes the table's first, and says so", () => {
  const [warn, messages] = listener();
  assertEquals(palettesOf({ clothing: [{ tableId: ROBE, template: 99 }] }, warn)[0][0], "131111");
  assertEquals(messages, [
    "ClothingTable 0x10000001: it has no template 99, so the first of these is used: 14, 2",
  ]);
});

Deno.test("clothing that changes no part still dyes", () => {
  assertEquals(palettesOf({ clothing: [{ tableId: 0x10000002, template: 14 }] })[1], [
    "232222",
    "131111",
  ]);
});

Deno.test("a table with no entry for the Setup does nothing", () => {
  const [warn, messages] = listener();
  assertEquals(palettesOf({ clothing: [{ tableId: 0x100000AF, template: 14 }] }, warn), PLAIN);
  assertEquals(messages, [
    "ClothingTable 0x100000AF: it changes nothing, since it has no entry for 0x02000001",
  ]);
});

Deno.test("overrides cover clothing", () => {
  const appearance = {
    clothing: [{ tableId: ROBE, template: 14 }],
    parts: [{ partIndex: 1, partId: 0x01000002 }],
    recolors: [{ paletteId: 0x04000005, offset: 192, count: 64 }],
  };
  assertEquals(imagesOf(appearance), [[1, 2], [2, 3]]);
  assertEquals(palettesOf(appearance)[0][0], "155111");
});

Deno.test("a change that cannot be made is named", () => {
  const [warn, messages] = listener();
  const appearance = {
    parts: [{ partIndex: 2, partId: 0x01000003 }],
    recolors: [{ paletteId: 0x04000BAD, offset: 0, count: 8 }],
  };
  assertEquals(palettesOf(appearance, warn), PLAIN);
  assertEquals(messages, [
    "record 0x02000001: it has no part 2 to change: they go from 0 to 1",
    "Palette 0x04000BAD: no such record",
  ]);
  assertThrows(
    () => texturesOf({ clothing: [{ tableId: 0x10000BAD }] }),
    DatError,
    "ClothingTable 0x10000BAD",
  );
});

Deno.test("skins that differ have different keys, and survive a worker's copy", () => {
  const range = { paletteId: 0x04000003, offset: 0, count: 8 };
  const skins = [
    {},
    { recolors: [range] },
    { recolors: [range], paletteId: 0x04000001 },
    { recolors: [{ ...range, count: 9 }] },
    { recolors: [{ ...range, offset: 1 }] },
    { textures: [{ partIndex: 0, oldTexture: 0x05000001, newTexture: 0x05000002 }] },
    { textures: [{ partIndex: 0, oldTexture: 0x05000002, newTexture: 0x05000001 }] },
  ].map((appearance) => readModel(source, BODY, undefined, appearance).parts[0].skin);
  assertEquals(new Set(structuredClone(skins).map(skinKey)).size, skins.length);
});
