import { assert, assertEquals, assertThrows } from "@std/assert";
import { drawFloorPlan, drawLandMap } from "../../export.ts";
import { DatError, EnvCell, LandBlock, openDats, PixelFormat } from "../../mod.ts";
import { listener, sourceOf } from "../mesh/records.js";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { assertClose } from "../support/geometry.js";
import { needing } from "../support/test.js";

const readingTest = await needing("read");

const INK = [36, 32, 40, 255];

/** The RGBA of a map at a point in metres. */
function colorAt({ pixels, width, west, north, metresPerPixel }, x, y) {
  const at = Math.floor((north - y) / metresPerPixel) * width +
    Math.floor((x - west) / metresPerPixel);
  return [...pixels.subarray(4 * at, 4 * at + 4)];
}

/** Landblock 0x0102 alone, with ground of (100, 120, 60) and a road at vertex (2, 7). */
function island(heightAt) {
  const terrainDesc = [0, 32].map((terrainType, n) => ({
    terrainType,
    terrainTex: { textureId: 0x05000001 + n },
  }));
  const image = (...bgr) => ({
    width: bgr.length / 3,
    height: 1,
    format: PixelFormat.R8G8B8,
    sourceData: Uint8Array.from(bgr),
  });
  return sourceOf({
    0x13000000: {
      landDefs: { landHeightTable: new Float32Array(256).map((_, byte) => 2 * byte) },
      terrainInfo: { landSurfaces: { texMerge: { terrainDesc } } },
    },
    0x05000001: { textures: [0x06000001] },
    0x05000002: { textures: [0x06000002] },
    0x06000001: image(50, 100, 0, 70, 140, 200),
    0x06000002: image(0, 0, 200),
    0x0102FFFF: {
      height: new Uint8Array(81).map((_, at) => heightAt(Math.floor(at / 9), at % 9)),
      terrain: new Uint16Array(81).fill(2, 25, 26),
    },
  });
}

Deno.test("land has its texture's mean colour, lit from the north-west up to its edges", () => {
  for (
    const [heightAt, color] of [[() => 9, [96, 115, 57]], [(i) => 3 * i, [111, 133, 66]], [
      (_, j) => 3 * j,
      [81, 97, 48],
    ]]
  ) {
    for (const radius of [0, 1]) {
      const map = drawLandMap(island(heightAt), { landblock: 0x0102, radius });
      for (const [x, y] of [[288, 480], [192, 384], [384, 576]]) {
        assertEquals(colorAt(map, x, y), [...color, 255]);
      }
    }
  }
});

Deno.test("the world has a pixel for each vertex, north up, and is clear where there is no land", () => {
  const map = drawLandMap(island(() => 0));
  assertEquals([map.width, map.height], [2041, 2041]);
  const at = 4 * ((2040 - (16 + 7)) * 2041 + 8 + 2);
  assertEquals([...map.pixels.subarray(at, at + 4)], [192, 0, 0, 255]);
  assertEquals(colorAt(map, 192 + 48, 384 + 168), [192, 0, 0, 255]);
  assertEquals(colorAt(map, 168, 480), [0, 0, 0, 0]);
});

Deno.test("a neighbourhood stops at the map's edge, and can be scaled", () => {
  const source = island(() => 0);
  const { width, height } = drawLandMap(source, { landblock: 0x0102, radius: 2 });
  assertEquals([width, height], [33, 41]);
  const large = drawLandMap(source, { landblock: 0x0102, radius: 2, size: 205 });
  assertEquals([large.width, large.height, colorAt(large, 240, 552)], [165, 205, [192, 0, 0, 255]]);
  assertThrows(() => drawLandMap(source, { landblock: 0x5050 }), DatError, "no land around 0x5050");
  assertThrows(() => drawLandMap(source, { size: 4097 }), DatError, "from 1 to 4096");
});

readingTest(
  "the conformance world has its lake, snow and hole, and a bad landblock is another",
  () => {
    using dats = openDats(WORLD);
    const source = {
      has: (type, id) => dats.has(type, id),
      get: (type, id) =>
        id === 0xA6B1FFFF ? LandBlock.decode(new Uint8Array(9)) : dats.get(type, id),
    };
    const [warn, messages] = listener();
    const map = drawLandMap(source, { landblock: 0xA9B4, warn });
    const inBlock = (block, x, y) => colorAt(map, 192 * (block >> 8) + x, 192 * (block & 255) + y);
    const [red, green, blue] = inBlock(0xA7B5, 96, 48);
    assert(blue > green && green > red);
    assert(Math.min(...inBlock(0xABB4, 144, 192)) > 180);
    assertEquals([0xA7B7, 0xA6B1, 0xA6B2].map((block) => inBlock(block, 96, 96)[3]), [0, 0, 255]);
    assertEquals(messages.length, 1);
  },
);

readingTest("a floor plan has every cell, open doorways, and the walls beside them", () => {
  using dats = openDats(WORLD);
  const plan = drawFloorPlan(dats, 0x01D9);
  assertClose([plan.lowest, plan.highest], [-6, 0]);
  const isInked = (x, y) =>
    [-0.03, 0.03].some((step) => String(colorAt(plan, x + step, y + step)) === String(INK));
  const cells = expectedWorld("objects").cells.filter(({ id }) => id >>> 16 === 0x01D9);
  assertEquals(cells.length, 12);
  for (const { id, inside: [x, y], portals } of cells) {
    assertEquals([colorAt(plan, x, y)[3], isInked(x, y)], [255, false], id);
    for (const { corners } of portals) {
      const [middleX, middleY] = [0, 1].map((axis) => (corners[0][axis] + corners[2][axis]) / 2);
      assertEquals(
        [colorAt(plan, middleX, middleY)[3], isInked(middleX, middleY)],
        [255, false],
        id,
      );
    }
  }
  assertEquals([57, 60, 63].map((x) => isInked(x, -15)), [true, false, true]);
  assertEquals([colorAt(plan, 60, -10), colorAt(plan, 60, -60)], [[244, 228, 176, 255], [
    84,
    124,
    188,
    255,
  ]]);
  assertEquals(colorAt(plan, 50, -10)[3], 0);
});

readingTest("no size leaves a crack between two floors", () => {
  using dats = openDats(WORLD);
  for (let size = 200; size < 232; size++) {
    const plan = drawFloorPlan(dats, 0x01D9, { size });
    for (let y = -7; y > -44; y -= 0.1) {
      assertEquals(colorAt(plan, 60, y), [244, 228, 176, 255], `size ${size}`);
    }
  }
});

readingTest("a higher floor hides a lower one and its walls, until it is cut away", () => {
  using dats = openDats(WORLD);
  const source = {
    has: (type, id) => dats.has(type, id),
    get(type, id) {
      const record = dats.get(type, id);
      if (type === EnvCell && id === 0x01D90100) record.position.origin = { x: 65, y: -60, z: 0 };
      return record;
    },
  };
  const [top, bottom] = [undefined, -1].map((below) => drawFloorPlan(source, 0x01D9, { below }));
  assertEquals([top.width, top.height, top.west], [bottom.width, bottom.height, bottom.west]);
  assertEquals([colorAt(top, 65.03, -56), colorAt(bottom, 65.03, -56)], [
    [244, 228, 176, 255],
    INK,
  ]);
  assertEquals(colorAt(bottom, 60, -20)[3], 0);
});

readingTest("a turned room has no gaps, and a plan of nothing is refused", () => {
  using dats = openDats(WORLD);
  const plan = drawFloorPlan(dats, 0xA9B4, { size: 600 });
  assertEquals(Math.max(plan.width, plan.height), 600);
  for (let step = 0; step < 40 * 40; step++) {
    assertEquals(colorAt(plan, 61.5 + step % 40 / 10, 130.5 + step / 400), [244, 228, 176, 255]);
  }
  assertThrows(() => drawFloorPlan(dats, 0xA9B5), DatError, "0xA9B5 has no indoor floors");
  assertThrows(() => drawFloorPlan(dats, 0x01D9, { below: -7 }), DatError, "no floor below -7 m");
});
