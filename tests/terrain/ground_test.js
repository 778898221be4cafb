import { assertEquals } from "@std/assert";
import { openDats } from "../../src/dat/open.ts";
import { terrainRoad, terrainScenery, terrainType } from "../../src/records/land_block.ts";
import { Region, REGION_ID } from "../../src/records/region.ts";
import { groundAt, groundOf, readGround, splitsSwNe } from "../../src/terrain/ground.ts";
import { vertexNormals } from "../../src/terrain/normals.ts";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { assertClose, xyz } from "../support/geometry.js";
import { needing } from "../support/test.js";

const test = await needing("read");

const splitsAt = (gx, gy) => splitsSwNe(gx >> 3 << 8 | gy >> 3, gx & 7, gy & 7);

/** A landblock whose first cell has SW, SE, NE and NW at 10, 14, 30 and 12 m. */
function sampleGround(swNe) {
  const landblock = [...Array(255).keys()].find((block) => splitsSwNe(block, 0, 0) === swNe);
  const heights = new Float32Array(81);
  [heights[0], heights[9], heights[10], heights[1]] = [10, 14, 30, 12];
  return { landblock, heights };
}

test("every landblock has the expected heights, words, diagonals and ground", () => {
  using dats = openDats(WORLD);
  const region = dats.get(Region, REGION_ID);
  const { landblocks } = expectedWorld("terrain");
  assertEquals(landblocks.length, 85);
  for (const { id, heights, words, splits, ground: points } of landblocks) {
    const ground = readGround(dats, region, Number(id));
    assertClose(ground.heights, heights, 0.002, id);
    assertEquals([...ground.words], words, id);
    assertEquals(splits.map((_, cell) => +splitsSwNe(Number(id), cell >> 3, cell & 7)), splits, id);
    const found = points.map(([x, y]) => groundAt(ground, x, y).z);
    assertClose(found, points.map(([, , z]) => z), 0.002, id);
  }
  assertEquals(readGround(dats, region, 0xA7B7), undefined);
});

Deno.test("a height byte indexes the Region's table, so 210 is 440 m and not 420", () => {
  const landHeightTable = Float32Array.from(
    { length: 256 },
    (_, b) => b <= 200 ? 2 * b : b <= 240 ? 400 + 4 * (b - 200) : 560 + 8 * (b - 240),
  );
  const block = { height: Uint8Array.of(47, 210, 245) };
  assertEquals([...groundOf(0, block, { landDefs: { landHeightTable } }).heights], [94, 440, 600]);
});

Deno.test("a terrain word holds a road, a type and a scenery slot", () => {
  const fields = (word) => [terrainRoad(word), terrainType(word), terrainScenery(word)];
  assertEquals([0x4834, 0x0005, 0xF853].map(fields), [[0, 13, 9], [1, 1, 0], [3, 20, 31]]);
});

Deno.test("diagonals follow the client's hash", () => {
  const cells = [[0, 0], [1, 0], [0, 1], [1355, 1440], [2039, 2039]];
  assertEquals(cells.map((cell) => splitsAt(...cell)), [true, false, false, true, false]);

  const picture = (landblock) =>
    [7, 6, 5, 4, 3, 2, 1, 0].map((y) =>
      [0, 1, 2, 3, 4, 5, 6, 7].map((x) => splitsSwNe(landblock, x, y) ? "/" : "\\").join("")
    ).join(" ");
  assertEquals(
    picture(0xA9B4),
    String.raw`//////// //////// ///\\\\\ //\\\\\/ //\\\/// //\\//\\ /\\//\\/ /\\//\//`,
  );
  assertEquals(
    picture(0x0000),
    String.raw`////\\\\ \\\\\\\/ //////// \\\\\\\/ /////\\\ /\\\///\ \//\\\// /\\//\\/`,
  );

  let count = 0;
  for (let gx = 0; gx < 2040; gx++) for (let gy = 0; gy < 2040; gy++) count += splitsAt(gx, gy);
  assertEquals(count, 2081396);
});

Deno.test("the ground is that of the triangle under a point", () => {
  const cases = [
    [true, 0.75, 0.25, 17, [-0.137361, -0.549442, 0.824163]],
    [true, 0.25, 0.5, 15.5, [-0.598671, -0.066519, 0.798228]],
    [false, 0.25, 0.5, 12, [-0.163846, -0.081923, 0.983078]],
    [false, 0.75, 0.75, 21.5, [-0.529412, -0.470588, 0.705882]],
  ];
  for (const [swNe, s, t, height, expected] of cases) {
    const { z, normal } = groundAt(sampleGround(swNe), 24 * s, 24 * t);
    assertClose([z, ...xyz(normal)], [height, ...expected], 1e-6);
  }
});

Deno.test("the ground reaches the north and east edges", () => {
  const heights = Float32Array.from({ length: 81 }, (_, vertex) => vertex);
  const heightAt = (x, y) => groundAt({ landblock: 0xA9B4, heights }, x, y).z;
  assertEquals([heightAt(0, 192), heightAt(192, 0), heightAt(192, 192)], [8, 72, 80]);
});

Deno.test("a vertex normal is the mean of the unit normals around it", () => {
  const first = (swNe) => vertexNormals(sampleGround(swNe)).slice(0, 3);
  assertClose(first(true), [-0.390463, -0.326766, 0.860675], 1e-6);
  assertClose(first(false), [-0.163846, -0.081923, 0.983078], 1e-6);
});

test("with their neighbours, two landblocks agree on the normals of their shared edge", () => {
  using dats = openDats(WORLD);
  const region = dats.get(Region, REGION_ID);
  const normalsOf = (landblock) => {
    const [own, ...others] = [0, -257, -256, -255, -1, 1, 255, 256, 257]
      .map((step) => readGround(dats, region, landblock + step));
    return vertexNormals(own, others);
  };
  assertClose(normalsOf(0xAAB4).slice(3 * 72), normalsOf(0xABB4).slice(0, 3 * 9), 1e-6);
});
