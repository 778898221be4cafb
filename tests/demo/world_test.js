import { assert, assertEquals, assertFalse } from "@std/assert";
import { formatId } from "../../src/base/ids.ts";
import { readModel } from "../../src/mesh/model.ts";
import { GfxObj, GfxObjDegradeInfo } from "../../src/records/gfx_obj.ts";
import { PixelFormat, RenderSurface, Surface, TEXTURED } from "../../src/records/images.ts";
import {
  LandBlock,
  LandBlockInfo,
  terrainRoad,
  terrainType,
} from "../../src/records/land_block.ts";
import { Region, REGION_ID } from "../../src/records/region.ts";
import { Setup } from "../../src/records/setup.ts";
import { landBlockInfoId, neighbourhood, ringDistance } from "../../src/space/landblocks.ts";
import { cellBlend, palCodeOf } from "../../src/terrain/blend.ts";
import { groundAt, readGround } from "../../src/terrain/ground.ts";
import { readImage } from "../../src/texture/read_image.ts";
import { build, checkNamedIds, demo, HOME } from "./worlds.js";

const OTHER_SEED = 0xFFFFFFFF;
const isWater = (word) => terrainType(word) >= 16 && terrainType(word) <= 20;
const isSame = (a, b) => a.length === b.length && a.every((byte, at) => byte === b[at]);

/** Runs a test on the default world and on another. */
function testWorlds(name, check) {
  for (const seed of [undefined, OTHER_SEED]) {
    Deno.test(`${name} (seed ${seed ?? "by default"})`, () => check(demo(seed)));
  }
}

function grounds(dats) {
  const region = dats.get(Region, REGION_ID);
  return new Map(
    Array.from(dats.ids(LandBlock), (id) => [id >>> 16, readGround(dats, region, id >>> 16)]),
  );
}

function thingsOn({ objects, buildings }) {
  return [...objects, ...buildings.map(({ modelId, frame }) => ({ id: modelId, frame }))];
}

const partsOf = (dats, id) => Setup.owns(id) ? dats.get(Setup, id).parts : [id];

Deno.test("the same seed gives the same bytes, and the default seed is 1", () => {
  const again = build({ seed: 1 }).origin, first = demo().origin;
  assert(isSame(again.portal.bytes, first.portal.bytes));
  assert(isSame(again.cell.bytes, first.cell.bytes));
});

Deno.test("another seed gives other land, another village and other art", () => {
  for (
    const [type, id] of [[LandBlock, 0xA9B5FFFF], [LandBlockInfo, 0xA9B4FFFE], [
      RenderSurface,
      0x06000001,
    ]]
  ) {
    const [a, b] = [demo(), demo(OTHER_SEED)].map((dats) => type.encode(dats.get(type, id)));
    assertFalse(isSame(a, b), type.name);
  }
});

testWorlds("every record decodes, and every id that it names exists", (dats) => {
  const named = checkNamedIds(dats);
  const kinds = new Set(Array.from(named, (id) => id >>> 24));
  assertEquals([...kinds].sort((a, b) => a - b), [
    1,
    2,
    3,
    4,
    5,
    6,
    8,
    9,
    0x0D,
    0x0F,
    0x11,
    0x12,
    0x32,
    0x33,
  ]);
});

testWorlds("meshes are finite, and name only vertices and slots that they have", (dats) => {
  for (
    const [id, { vertexArray: { vertices }, polygons, surfaces, drawingBSP }] of dats.all(GfxObj)
  ) {
    const { origin, normal, uvs, key } = vertices;
    assert([origin, normal, uvs].every((numbers) => numbers.every(Number.isFinite)), formatId(id));
    assert(polygons.vertexIds.every((vertex) => vertex >= 0 && vertex < key.length), formatId(id));
    assert(polygons.posSurface.every((slot) => slot in surfaces), formatId(id));
    const keysUnder = (node) => node ? [...node.polygons, ...keysUnder(node.negNode)] : [];
    assertEquals(keysUnder(drawingBSP.root).sort((a, b) => a - b), [...polygons.key]);
  }
});

Deno.test("the demo uses what real dats use", () => {
  const dats = demo(), all = (type) => Array.from(dats.all(type), ([, value]) => value);
  const { DXT1, INDEX16, A8R8G8B8, CUSTOM_LSCAPE_ALPHA } = PixelFormat;
  assertEquals(
    new Set(all(RenderSurface).map(({ format }) => format)),
    new Set([DXT1, INDEX16, A8R8G8B8, CUSTOM_LSCAPE_ALPHA]),
  );
  // A colour, an image, a clip map, an image blended by its alpha, and two kinds of additive one.
  assertEquals(
    new Set(all(Surface).map(({ type }) => type)),
    new Set([1, 2, 4, 0x102, 0x10002, 0x10102]),
  );
  for (const field of ["sidesType", "stippling"]) {
    assertEquals(
      new Set(all(GfxObj).flatMap(({ polygons }) => [...polygons[field]])),
      new Set([0, 1]),
    );
  }
  assert(all(Setup).some(({ placementFrames }) => placementFrames.get(0x65).frames.length > 1));
  assert(all(GfxObjDegradeInfo).every(({ degrades }) => degrades.at(-1).id === 0));
});

Deno.test("every picture decodes, and a clip map is partly clear", () => {
  const dats = demo();
  for (const [id, { type }] of dats.all(Surface)) {
    if (!(type & TEXTURED)) continue;
    const alphas = new Set(readImage(dats, id).pixels.filter((_, at) => at % 4 === 3));
    if (type === 4) assertEquals(alphas, new Set([0, 255]), formatId(id));
    if (type === 2) assertEquals(alphas, new Set([255]), formatId(id));
  }
});

Deno.test("masks have the retail codes, and are black at just the corners that those name", () => {
  const dats = demo(), { texMerge } = dats.get(Region, REGION_ID).terrainInfo.landSurfaces;
  const { cornerTerrainMaps, sideTerrainMaps, roadMaps } = texMerge;
  assertEquals(roadMaps.map(({ rCode }) => rCode), [9, 10, 8]);
  for (
    const [maps, codes] of [[cornerTerrainMaps, [8]], [sideTerrainMaps, [9]], [roadMaps, [
      9,
      10,
      8,
    ]]]
  ) {
    const seen = maps.map(({ tCode, rCode, textureId }) => {
      const { width, pixels } = readImage(dats, textureId), last = width - 1;
      const corners = [[0, last], [last, last], [last, 0], [0, 0]];
      const code = corners.reduce(
        (sum, [x, y], bit) => sum + (pixels[4 * (y * width + x)] ? 0 : 1 << bit),
        0,
      );
      assertEquals(code, tCode ?? rCode);
      return code;
    });
    assertEquals([...new Set(seen)], codes);
  }
});

testWorlds("every cell's ground has a texture of its own", (dats) => {
  const { texMerge } = dats.get(Region, REGION_ID).terrainInfo.landSurfaces, used = new Set();
  for (const { words } of grounds(dats).values()) {
    for (let cell = 0; cell < 64; cell++) {
      const { base, overlays, roads } = cellBlend(texMerge, palCodeOf(words, cell >> 3, cell & 7));
      for (const { type } of [{ type: base }, ...overlays, ...roads]) used.add(type);
    }
  }
  assertEquals(used, new Set(texMerge.terrainDesc.map(({ terrainType }) => terrainType)));
});

testWorlds("landblocks agree along their edges, and reach 12 rings past the island", (dats) => {
  const all = grounds(dats);
  assert(neighbourhood(HOME, 6 + 12).every((landblock) => all.has(landblock)));
  for (const [landblock, ground] of all) {
    const east = all.get(landblock + 0x100), north = all.get(landblock + 1);
    for (const field of ["heights", "words"]) {
      for (let at = 0; at < 9; at++) {
        assert(!east || ground[field][72 + at] === east[field][at]);
        assert(!north || ground[field][9 * at + 8] === north[field][9 * at]);
      }
    }
  }
});

testWorlds("the sea is level, has no roads, and surrounds the 13 by 13 landblocks", (dats) => {
  for (const [landblock, { words, heights }] of grounds(dats)) {
    if (ringDistance(landblock, HOME) > 6) assert(words.every(isWater));
    words.forEach((word, at) => {
      assertEquals(heights[at] === 0, isWater(word));
      assertFalse(isWater(word) && terrainRoad(word));
    });
  }
});

testWorlds("all but smoke, sails and glows stands on the ground, in its landblock", (dats) => {
  const isAloft = (id) =>
    Setup.owns(id) &&
    (dats.get(Setup, id).defaultAnimation ||
      readModel(dats, id).parts[0].levels.every(({ mode }) => mode === 2));
  for (const [landblock, ground] of grounds(dats)) {
    const id = landBlockInfoId(landblock), { hasObjects } = dats.get(LandBlock, id + 1);
    assertEquals(dats.has(LandBlockInfo, id), hasObjects);
    for (
      const { id: model, frame: { origin: { x, y, z } } } of hasObjects
        ? thingsOn(dats.get(LandBlockInfo, id))
        : []
    ) {
      assert(Math.min(x, y) >= 0 && Math.max(x, y) <= 192);
      const lift = z - groundAt(ground, x, y).z;
      assert(Math.abs(lift) < 1e-3 || (lift > 3 && isAloft(model)), formatId(model));
    }
  }
});

testWorlds("plants and houses keep off the roads and out of the sea", (dats) => {
  const { texMerge } = dats.get(Region, REGION_ID).terrainInfo.landSurfaces, all = grounds(dats);
  const masks = new Map(
    texMerge.roadMaps.map(({ textureId }) => [textureId, readImage(dats, textureId)]),
  );
  const isClipped = (surface) => dats.get(Surface, surface).type === 4;
  const plants = new Set(
    [...dats.ids(GfxObj), ...dats.ids(Setup)].filter((id) =>
      dats.get(GfxObj, partsOf(dats, id)[0]).surfaces.some(isClipped)
    ),
  );
  let checked = 0;
  for (const [id, { objects, buildings }] of dats.all(LandBlockInfo)) {
    const { words } = all.get(id >>> 16);
    for (const { frame } of [...buildings, ...objects.filter((object) => plants.has(object.id))]) {
      const [x, y] = [frame.origin.x, frame.origin.y].map((metres) =>
        Math.min(metres / 24, 7.9999)
      );
      const where = `${formatId(id)} at ${JSON.stringify(frame.origin)}`;
      assertFalse(isWater(words[9 * Math.round(x) + Math.round(y)]), where);
      const { base, roads } = cellBlend(texMerge, palCodeOf(words, x | 0, y | 0));
      assert(base !== 32, where);
      for (const { maskId, rotation } of roads) {
        const u = x % 1, v = 1 - y % 1, { width, pixels } = masks.get(maskId);
        const [column, row] = [[u, v], [1 - v, u], [1 - u, 1 - v], [v, 1 - u]][rotation]
          .map((share) => Math.round(share * (width - 1)));
        assert(pixels[4 * (row * width + column)] > 64, where);
        checked++;
      }
    }
  }
  assert(checked > 100);
});

testWorlds("the village has a dozen kinds of building, each a GfxObj as in retail", (dats) => {
  const { buildings } = dats.get(LandBlockInfo, landBlockInfoId(HOME));
  assert(new Set(buildings.map(({ modelId }) => modelId)).size >= 12);
  for (const { modelId, portals } of buildings) {
    // A building does not draw an untextured slot, so only openings may have one.
    const isTextured = (surface) => dats.get(Surface, surface).type & TEXTURED;
    assertEquals(dats.get(GfxObj, modelId).surfaces.every(isTextured), portals.length === 0);
  }
});
