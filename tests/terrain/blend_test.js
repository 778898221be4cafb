import { assertEquals, assertStringIncludes } from "@std/assert";
import { Region, REGION_ID } from "../../src/records/region.ts";
import { cellBlend, palCodeOf, terrainTexOf } from "../../src/terrain/blend.ts";
import { readTerrainLayer, terrainLayersOf, terrainSide } from "../../src/terrain/layers.ts";
import { expectedWorld } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { editedWorld } from "../support/edited_world.js";

const test = await needing("read");

const texMergeOf = (world) => world.get(Region, REGION_ID).terrainInfo.landSurfaces.texMerge;

/** The codes of the retail masks, with names in place of ids. */
const RETAIL = {
  cornerTerrainMaps: [0, 1, 2, 3].map((index) => ({ tCode: 8, textureId: `corner${index}` })),
  sideTerrainMaps: [{ tCode: 9, textureId: "side0" }],
  roadMaps: [9, 10, 8].map((rCode, index) => ({ rCode, textureId: `road${index}` })),
};

/** Corners are SW, SE, NE, NW. */
function palCode(types, roads = [0, 0, 0, 0]) {
  const words = new Uint16Array(81);
  [0, 9, 10, 1].forEach((vertex, corner) => words[vertex] = types[corner] << 2 | roads[corner]);
  return palCodeOf(words, 0, 0);
}

test("every cell has the expected pal code", () => {
  for (const { id, words, palCodes } of expectedWorld("terrain").landblocks) {
    const found = palCodes.map((_, cell) => palCodeOf(words, cell >> 3, cell & 7));
    assertEquals(found, palCodes.map(Number), id);
  }
});

test("all 556 pal codes choose the expected textures, masks and rotations", () => {
  using world = editedWorld();
  const texMerge = texMergeOf(world);
  const textureOf = (type) => terrainTexOf(texMerge, type).textureId;
  const found = ({ type, maskId, rotation }) => [textureOf(type), maskId, rotation];
  const wanted = ({ texture, alpha, rotation }) => [Number(texture), Number(alpha), rotation];
  const codes = Object.entries(expectedWorld("terrain").palCodes);
  assertEquals(codes.length, 556);
  for (const [code, expected] of codes) {
    const { base, overlays, roads } = cellBlend(texMerge, Number(code));
    assertEquals(textureOf(base), Number(expected.base.texture), code);
    assertEquals(overlays.map(found), expected.overlays.map(wanted), code);
    assertEquals(overlays.map(({ code }) => code), expected.overlays.map(({ code }) => code), code);
    assertEquals(roads.map(found), expected.roads.map(wanted), code);
  }
});

Deno.test("each pattern of corners has its base and overlays", () => {
  const patterns = "AAAA A; AAAB A B:8; AABA A B:4; AABB A B:12; AABC A B:4 C:8; ABAA A B:2; " +
    "ABAB A B:2 B:8; ABAC A B:2 C:8; ABBA A B:6; ABBB B A:1; ABBC B A:1 C:8; ABCA A B:2 C:4; " +
    "ABCB B A:1 C:4; ABCC C A:1 B:2; ABCD A B:2 C:4 D:8";
  for (const row of patterns.split("; ")) {
    const [pattern, ...expected] = row.split(" ");
    const types = [...pattern].map((letter) => "ABCD".indexOf(letter));
    const { base, overlays } = cellBlend(RETAIL, palCode(types));
    const layers = overlays.map(({ type, code }) => `${"ABCD"[type]}:${code}`);
    assertEquals(["ABCD"[base], ...layers], expected, pattern);
  }
});

Deno.test("the retail masks are picked and turned as in the client", () => {
  const cases = [
    [[1, 1, 3, 1], [0, 0, 0, 0], 0x10008461, "1, 3 corner3 3"],
    [[1, 1, 9, 9], [1, 0, 0, 1], 0x14108529, "1, 9 side0 3, 32 road0 0"],
    [[9, 1, 1, 1], [0, 1, 0, 0], 0x11048421, "1, 9 corner2 1, 32 road2 2"],
    [[16, 1, 1, 16], [1, 0, 1, 0], 0x14480430, "16, 1 side0 2, 32 road1 1"],
    [
      [1, 3, 9, 14],
      [1, 1, 1, 0],
      0x15408D2E,
      "1, 3 corner0 2, 9 corner0 3, 14 corner0 0, 32 road0 1, 32 road0 2",
    ],
  ];
  for (const [types, roadBits, code, expected] of cases) {
    assertEquals(palCode(types, roadBits), code);
    const { base, overlays, roads } = cellBlend(RETAIL, code);
    const layers = [...overlays, ...roads].map((it) => `${it.type} ${it.maskId} ${it.rotation}`);
    assertEquals([base, ...layers].join(", "), expected);
  }
});

Deno.test("a cell that is all road, or that no mask fits, is one texture", () => {
  const plain = (base) => ({ base, overlays: [], roads: [] });
  assertEquals(cellBlend(RETAIL, palCode([1, 3, 9, 14], [1, 2, 3, 1])), plain(32));
  const unfit = { cornerTerrainMaps: [{ tCode: 9 }], sideTerrainMaps: [], roadMaps: [] };
  assertEquals(cellBlend(unfit, palCode([1, 1, 3, 1], [1, 0, 0, 0])), plain(1));
  assertEquals(cellBlend(unfit, palCode([1, 1, 3, 3])), plain(1));
});

test("each terrain type's layer has its texture and tiling, or else the first type's", () => {
  using world = editedWorld();
  const texMerge = texMergeOf(world);
  const describe = () => {
    const { sources, types } = terrainLayersOf(texMerge);
    return types.map(({ layer, tiling }) => [sources[layer].textureId, tiling]);
  };
  const expected = expectedWorld("terrain").terrainTextures
    .map(({ texture, tiling }) => [Number(texture), tiling]);
  assertEquals(describe(), expected);
  texMerge.terrainDesc = texMerge.terrainDesc.filter(({ terrainType }) => terrainType !== 15);
  assertEquals(describe(), expected.with(15, expected[0]));
});

test("terrain images have one size, and a missing one is magenta and reported", () => {
  using world = editedWorld();
  const layers = terrainLayersOf(texMergeOf(world));
  world.remove(0x05001002);
  const side = terrainSide(world, layers);
  const images = layers.sources.map((layer) => readTerrainLayer(world, layer, side, world.warn));
  assertEquals(new Set(images.flatMap(({ width, height }) => [width, height])).size, 1);
  assertEquals([...images[layers.types[1].layer].pixels.slice(0, 4)], [255, 0, 255, 255]);
  assertEquals(world.problems.length, 1);
  assertStringIncludes(world.problems[0], "0x05001002");
});
