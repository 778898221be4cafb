import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { GfxObj } from "../../src/records/gfx_obj.ts";
import { Scene } from "../../src/records/scene.ts";
import { frameAt, headingOf, turnTo } from "../../src/space/frame.ts";
import { LandblockReader } from "../../src/landblock/landblock.ts";
import { SceneryReader } from "../../src/landblock/scenery.ts";
import {
  chanceAt,
  Draw,
  isOnRoad,
  offsetAt,
  orientationAt,
  scaleAt,
  sceneIndexAt,
  withHeading,
} from "../../src/landblock/scenery_rules.ts";
import { expectedWorld } from "../support/fixtures.js";
import { assertClose, assertRotation, quat, vec, xyz } from "../support/geometry.js";
import { needing } from "../support/test.js";
import { editedWorld } from "../support/edited_world.js";

const test = await needing("read");

const UP = vec(0, 0, 1);

/** The first object of the retail Scene 0x12000074. */
const TREE = {
  objectId: 0x01000001,
  baseLoc: frameAt(0, 0, 0),
  frequency: 0.352,
  displaceX: 7.38,
  displaceY: 7.02,
  minScale: 0.7,
  maxScale: 1.5,
  maxRotation: 360,
  minSlope: 0,
  maxSlope: 1,
};

/** An object that always grows, at a fixed offset. Vertex (0, 0) of the map turns it by 270°. */
const fixedAt = (x, y, more) => (
  { ...TREE, frequency: 1, displaceX: 0, displaceY: -1, baseLoc: frameAt(-y, x, 5), ...more }
);

/** Where objects grow from the first vertex of a flat landblock 0x0000. */
function grown(objects, { road = 0, buildings = [], model = { physicsBSP: null }, warn } = {}) {
  const records = new Map([[Scene, { id: 0x12000001, objects }], [GfxObj, { physicsBSP: null }]]);
  const source = { get: (type, id) => id === objects[0].objectId ? model : records.get(type) };
  const region = {
    terrainInfo: { terrainTypes: [{ sceneTypes: [0xFFFFFFFF, 0] }] },
    sceneInfo: { sceneTypes: [{ scenes: [0x12000001] }] },
  };
  const ground = { landblock: 0, heights: new Float32Array(81), words: new Uint16Array(81) };
  ground.words[0] = 1 << 11 | road;
  return new SceneryReader(source, region, warn).plant(ground, buildings)
    .map(({ frame }) => xyz(frame.origin));
}

test("all 2,987 objects grow where they are expected, in order", () => {
  using world = editedWorld();
  const reader = new LandblockReader(world, world.warn);
  let count = 0;
  for (const { id, objects } of expectedWorld("scenery").landblocks) {
    const scenery = reader.read(Number(id)).entities.filter(({ kind }) => kind === "scenery");
    assertEquals(scenery.map(({ sourceId }) => sourceId), objects.map(({ id }) => Number(id)), id);
    scenery.forEach(({ frame, scale }, index) => {
      assertClose(xyz(frame.origin), objects[index].position, 0.002, id);
      assertRotation(frame.orientation, objects[index].rotation, 1e-4, id);
      assertAlmostEquals(scale, objects[index].scale, 1e-4, id);
    });
    count += scenery.length;
  }
  assertEquals([count, world.problems], [2987, []]);
});

Deno.test("the hashes give the client's scene, chance, offset, heading and scale", () => {
  const cases = [
    [[0, 0, 0], 1, 4107780191, [1.509, -3.6602], 285.7929, 0.904046],
    [[1355, 1436, 0], 0, 2429268848, [1.5536, 6.8681], 21.8789, 0.999093],
    [[1355, 1436, 1], 0, 767573933, [6.0783, 4.1521], 242.5972, 0.743955],
    [[1008, 802, 0], 0, 826136637, [-6.7101, 2.0284], 271.9086, 0.760359],
  ];
  for (const [at, scene, chance, offset, heading, scale] of cases) {
    assertEquals(sceneIndexAt(at[0], at[1], 3), scene);
    assertEquals(chanceAt(...at, Draw.Frequency) * 2 ** 32, chance);
    assertClose(offsetAt(...at, TREE), offset);
    assertAlmostEquals(headingOf(orientationAt(...at, TREE, UP)), heading, 1e-4);
    assertAlmostEquals(scaleAt(...at, TREE), scale, 1e-6);
  }
  assertEquals(sceneIndexAt(1355, 1436, 2 ** 32), 972570170);
  const headingAt = (...at) => headingOf(orientationAt(...at, TREE, UP));
  assertAlmostEquals(headingAt(8 * 0xA3, 8 * 0xAE, 0), 25.042774, 1e-4);
  assertAlmostEquals(headingAt(8 * 0xA6 + 3, 8 * 0xB1 + 4, 2), 11.096992, 1e-4);
});

Deno.test("an aligned object faces uphill, and one that may not turn keeps its rotation", () => {
  const headingOn = (...normal) =>
    headingOf(orientationAt(0, 0, 0, { ...TREE, align: 1 }, vec(...normal)));
  assertAlmostEquals(headingOn(-0.137361, -0.549442, 0.824163), 14.0362, 1e-3);
  assertAlmostEquals(headingOn(-0.163846, -0.081923, 0.983078), 63.4349, 1e-3);
  assertEquals(headingOn(0.0001, 0, 1), 0);
  const still = { ...TREE, maxRotation: 0, baseLoc: frameAt(0, 0, 0, 40) };
  assertEquals(orientationAt(0, 0, 0, still, UP), turnTo(40));
});

Deno.test("a heading replaces the base's own, and keeps its pitch", () => {
  assertRotation(withHeading(turnTo(40), 90), [0, 0, -0.707107, 0.707107], 1e-6);
  const pitched = quat(Math.cos(Math.PI / 180), Math.sin(Math.PI / 180), 0, 0);
  assertRotation(withHeading(pitched, 30), [0.016847, -0.004514, -0.25878, 0.965779], 2e-6);
});

Deno.test("each pattern of road corners covers its own part of a cell", () => {
  const [W, S, E, N] = [(p) => p < 5, (_, q) => q < 5, (p) => p > 19, (_, q) => q > 19];
  const either = (a, b) => (p, q) => a(p, q) || b(p, q);
  const rules = [
    () => false,
    (p, q) => p + q < 5,
    (p, q) => 24 - p + q < 5,
    S,
    (p, q) => 48 - p - q < 5,
    (p, q) => Math.abs(p - q) < 5,
    E,
    either(S, E),
    (p, q) => p + 24 - q < 5,
    W,
    (p, q) => Math.abs(p + q - 24) < 5,
    either(W, S),
    N,
    either(W, N),
    either(E, N),
    () => true,
  ];
  rules.forEach((rule, code) => {
    const words = new Uint16Array(81);
    [11, 20, 21, 12].forEach((vertex, corner) => words[vertex] = 2 * (code >> corner & 1));
    for (let p = 0; p < 24; p++) {
      for (let q = 0; q < 24; q++) {
        assertEquals(isOnRoad(words, 24 + p, 48 + q), rule(p, q), `${code} at ${p}, ${q}`);
      }
    }
  });
});

Deno.test("near a road, each object's own position decides", () => {
  assertEquals(grown([fixedAt(2, 2), fixedAt(3, 3)], { road: 1 }), [[3, 3, 0]]);
});

Deno.test("nothing grows in a building's cell, on the wrong slope or in a server's place", () => {
  const buildings = [{ frame: frameAt(23, 23, 0) }, { frame: frameAt(1, 200, 0) }];
  assertEquals(grown([fixedAt(2, 2), fixedAt(25, 23)], { buildings }), [[25, 23, 0]]);
  const barred = [{ maxSlope: 0.9 }, { weenieObj: 1 }, { objectId: 0 }, { frequency: 0 }];
  assertEquals(grown([fixedAt(1, 1), ...barred.map((more) => fixedAt(2, 2, more))]), [[1, 1, 0]]);
});

Deno.test("a solid object must fit within the landblock", () => {
  const sphere = (radius) => ({ origin: vec(0, 0, 0), radius });
  const setup = { parts: [0x01000002], sortingSphere: sphere(4), cylSpheres: [], spheres: [] };
  const count = (objectId, model) =>
    grown([1, 3, 5].map((x) => fixedAt(x, 50, { objectId })), { model }).length;
  assertEquals(count(0x02000001, setup), 3);
  assertEquals(count(0x02000001, { ...setup, spheres: [sphere(0.5)] }), 1);
  assertEquals(count(0x02000001, { ...setup, spheres: [sphere(9)], cylSpheres: [sphere(2)] }), 2);
  assertEquals(count(0x01000001, { physicsBSP: { root: { boundingSphere: sphere(2) } } }), 2);
});

Deno.test("an object whose scale is not a number is reported and left out", () => {
  const problems = [];
  const objects = [fixedAt(1, 1), fixedAt(2, 2, { minScale: -1 })];
  assertEquals(grown(objects, { warn: ({ message }) => problems.push(message) }), [[1, 1, 0]]);
  assertEquals(problems, ["Scene 0x12000001: the frame or scale of its object 1 is not a number"]);
});

test("a missing model is reported once, and the rest of the wood grows", () => {
  using world = editedWorld();
  world.remove(0x02000001);
  const { objects } = expectedWorld("scenery").landblocks[0];
  const others = objects.filter(({ id }) => id !== "0x02000001");
  assert(others.length > 0 && others.length < objects.length - 1);
  const { entities } = new LandblockReader(world, world.warn).read(0);
  assertEquals(entities.filter(({ kind }) => kind === "scenery").length, others.length);
  assertEquals(world.problems.length, 1);
  assertStringIncludes(world.problems[0], "Setup 0x02000001");
});
