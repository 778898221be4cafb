// A script with no type checking gets an error for a bad argument, and never a wrong answer.
import { assertAlmostEquals, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { cellToGlb, drawFloorPlan, drawLandMap, landblockToGlb, toGlb } from "../../export.ts";
import { readGround } from "../../src/terrain/ground.ts";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import * as acdat from "../../mod.ts";

const test = await needing("write");
const { DatError, GfxObj, Region } = acdat;

const VILLAGE = 0xA9B4;
const BOX = 0x01000006;
/** It has an Animation of its own. */
const MOVING = 0x02000006;

/** Each call must fail with a `DatError` whose message has those words. */
async function assertRefused(cases) {
  for (const [call, words] of cases) {
    await assertRejects(async () => await call(), DatError, words, `${call} was not refused`);
  }
}

test("whatever takes a landblock refuses text, fractions and what is off the map", async () => {
  using dats = acdat.openDats(WORLD);
  using folder = tempFolder();
  const region = dats.get(Region, 0x13000000), reader = new acdat.LandblockReader(dats);
  const takers = [
    acdat.landblockOf,
    (id) => acdat.readLandblock(dats, id),
    (id) => acdat.readInterior(dats, id),
    (id) => readGround(dats, region, id),
    (id) => reader.contents(id),
    (id) => landblockToGlb(dats, id),
    (id) => drawFloorPlan(dats, id),
    (landblock) => drawLandMap(dats, { landblock }),
    (landblock) => acdat.bakePak(dats, `${folder.path}/a.pak`, { scope: { landblock, radius: 0 } }),
  ];
  const notNumbers = [
    ["A9B4", 'not "A9B4": write it as 0xA9B4'],
    [{ landblock: VILLAGE }, "a landblock is a number"],
    [NaN, "not NaN"],
    [VILLAGE + 0.5, "whole number"],
    [2 ** 32 + VILLAGE, "32-bit"],
  ];
  const offMap = [0xA9FF, 0xFF10, 0xFF10FFFF, -1].map((id) => [id, "is off the map"]);
  const casesOf = (takers, ids) =>
    takers.flatMap((take) => ids.map(([id, words]) => [() => take(id), words]));
  await assertRefused(casesOf(takers, [...notNumbers, ...offMap]));
  await assertRefused(casesOf([acdat.blockX, acdat.blockY, acdat.formatLandblock], notNumbers));
  await assertRefused([
    [() => acdat.landblockAt(0xA8, 256), "from 0 to 254, not 256"],
    [() => acdat.landblockAt(-1, 0), "from 0 to 254, not -1"],
    [() => reader.contents(0xA9B3, reader.read(VILLAGE)), "the ground is not that of 0xA9B3"],
  ]);
});

test("a full id stands for its landblock everywhere, also one that `<<` made negative", () => {
  using dats = acdat.openDats(WORLD);
  const region = dats.get(Region, 0x13000000);
  for (const id of [0xA9B4FFFF, 0xA9B40019, VILLAGE << 16]) {
    assertEquals([acdat.blockX(id), acdat.blockY(id)], [0xA9, 0xB4]);
    assertEquals(acdat.formatLandblock(id), "0xA9B4");
    assertEquals(readGround(dats, region, id), readGround(dats, region, VILLAGE));
  }
});

Deno.test("groundAt answers up to the edge of its landblock, and no further", () => {
  // A plane that rises 1 m with each cell eastward.
  const heights = Float32Array.from({ length: 81 }, (_, vertex) => Math.floor(vertex / 9));
  const ground = { landblock: VILLAGE, heights };
  assertAlmostEquals(acdat.groundAt(ground, 192, 192).z, 8, 1e-9);
  assertAlmostEquals(acdat.groundAt(ground, 0, 0.3 - 0.1 - 0.2).z, 0, 1e-9);
  for (const point of [[192.01, 5], [5, -0.01], [32532, 34567], [NaN, 5], [5], [{ x: 5, y: 5 }]]) {
    assertThrows(() => acdat.groundAt(ground, ...point), DatError, "is not in landblock 0xA9B4");
  }
});

test("places and times refuse what they would misread", async () => {
  using dats = acdat.openDats(WORLD);
  const region = dats.get(Region, 0x13000000), { gameTime } = region;
  const frame = { origin: { x: 1, y: 2, z: 3 }, orientation: { w: 1, x: 0, y: 0, z: 0 } };
  await assertRefused([
    // Its decimal digits would be read as hexadecimal.
    [() => acdat.parsePlace(VILLAGE), "must be text"],
    [() => acdat.placeIn(dats, VILLAGE), "must be text"],
    [() => acdat.placeOf({ cellId: "A9B40019", frame }), "an id must be"],
    [() => acdat.formatLoc({ frame }), "an id must be"],
    [() => acdat.formatCoordinates({ x: 1, y: 2 }), "must be a number"],
    [() => acdat.parseTimeOfDay(0.5), "must be text"],
    [() => acdat.gameDateAt(gameTime, "100"), "seconds"],
    [() => acdat.gameDateAt(region, 100), "gameTime.dayLength"],
    [() => acdat.dayGroupIndex(gameTime, 100, 4), "date.day"],
    [() => acdat.dayGroupIndex(gameTime, { year: 10, day: 3 }), "count"],
  ]);
});

test("models and meshes refuse an argument that they would ignore", async () => {
  using dats = acdat.openDats(WORLD);
  const box = dats.get(GfxObj, BOX), warn = () => {};
  const appearance = { parts: [{ partIndex: 0, partId: BOX }] };
  await assertRefused([
    [() => acdat.readModel(dats, MOVING, appearance), "warn is an object, but must be a function"],
    [() => acdat.readModel(dats, MOVING, warn, { part: appearance.parts }), '"part"'],
    [
      () => acdat.readModel(dats, MOVING, warn, { parts: [{ partIndex: -1, partId: BOX }] }),
      "appearance.parts[0].partIndex is -1",
    ],
    [() => acdat.readModel(dats, "02000005"), "an id must be"],
    [() => acdat.buildMesh(dats, BOX), "must be a GfxObj"],
    [() => acdat.buildMesh(dats, box, { textures: [] }), "must be a function"],
    [() => acdat.buildCellMesh(dats, 0x01D90100), "must be an EnvCell"],
    [() => acdat.readLandblock(dats, VILLAGE, { warn }), "must be a function"],
    [() => acdat.decodeBc("dxt5", new Uint8Array(16), 4, 4), "one of bc1, bc2, bc3"],
    [() => acdat.decodePalette(Uint16Array.of(300, 2), 2, new Uint32Array(512)), "a Uint8Array"],
    [() => acdat.decodePalette(new Uint8Array(4), 4, new Uint32Array(4)), "indexBytes"],
  ]);
});

test("exports and maps refuse an option that is misspelt, mistyped or without effect", async () => {
  using dats = acdat.openDats(WORLD);
  await assertRefused([
    [() => toGlb(dats, "0x02000005"), "an id must be"],
    [() => toGlb(dats, MOVING, { clothing: [] }), 'a field "clothing" that is none of'],
    [() => toGlb(dats, MOVING, { animation: 0x03000001 }), "must be an object"],
    [() => toGlb(dats, MOVING, { animation: { id: 0x03000001, motion: 5 } }), "only a MotionTable"],
    [() => cellToGlb(dats, 0x01D90100, { radius: 1 }), '"radius"'],
    [() => landblockToGlb(dats, VILLAGE, 1), "options is 1, but must be an object"],
    [() => landblockToGlb(dats, VILLAGE, { raduis: 1 }), '"raduis"'],
    [() => landblockToGlb(dats, VILLAGE, { scenery: "false" }), "must be true or false"],
    [() => drawLandMap(dats, VILLAGE), "must be an object"],
    [() => drawLandMap(dats, { radius: 2 }), "a radius needs a landblock"],
    [() => drawLandMap(dats, { at: "A9B4" }), '"at"'],
    [() => drawFloorPlan(dats, 0x01D9, { below: NaN }), "options.below is NaN"],
  ]);
});

test("`animation: null` holds an exported model still, as it does a spawned one", async () => {
  using dats = acdat.openDats(WORLD);
  const isAnimated = async (options) =>
    new TextDecoder().decode(await toGlb(dats, MOVING, options)).includes('"animations"');
  assertEquals([await isAnimated({}), await isAnimated({ animation: null })], [true, false]);
});

Deno.test("the compositor takes only whole numbers, and draws only on whole pictures", async () => {
  const compositor = new acdat.Compositor();
  const picture = { width: 2, height: 2, pixels: new Uint8Array(12) };
  await assertRefused([
    [() => compositor.setTexture("0x06000001", 0), "image must be a whole number"],
    [() => compositor.setTexture(0x06000001), "slot must be"],
    [() => compositor.setTexture(0x06000001, 0, "#FF00FF"), "key must be"],
    [() => compositor.drawTexture(0, 0, 0, 0, 8, 8, 0.5, 0), "dx must be"],
    [() => compositor.drawTexture(0, 0, 0, 0, 8, 8), "dx must be"],
    [() => compositor.drawTexture(NaN, 0, 0, 0, 8, 8, 0, 0), "handle must be"],
    // "1" + 1 would reach handle 11.
    [() => compositor.erase("1"), "first must be"],
    [() => compositor.hide(0, -1), "count must be"],
    [() => acdat.drawSnapshot([], () => {}, picture), "12 bytes are no 2x2 RGBA image"],
  ]);
  assertEquals(compositor.snapshot(), []);
});
