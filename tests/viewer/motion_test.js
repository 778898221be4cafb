import { assert, assertEquals, assertRejects } from "@std/assert";
import {
  DatError,
  GfxObj,
  GfxObjDegradeInfo,
  ParticleEmitter,
  PhysicsScript,
  Setup,
} from "../../mod.ts";
import { needing } from "../support/test.js";
import { create, emitter, hook, script, vec } from "../world/animator/support.js";
import {
  assertColour,
  assertHue,
  GROUND,
  isHue,
  look,
  openViewer,
  originWith,
  pixelAt,
  pixelsOf,
  shareChanged,
  VILLAGE,
} from "./looking.js";

const test = await needing("read", "gpu");

const [BOARD, BLOCK, CHEST, WINDMILL] = [0x0100000D, 0x0100000B, 0x02000004, 0x02000006];
/** Up in the air, with only sky behind. */
const ALOFT = [96, 96, 200];
const aloft = { landblock: VILLAGE, point: { x: ALOFT[0], y: ALOFT[1], z: ALOFT[2] } };
const beside = (east, north, up) => [east, north, up].map((step, axis) => ALOFT[axis] + step);

/** A Setup that is the orange block, and runs a script. */
const blockWith = (entries, ...more) => (dats) => {
  const { id, ...rest } = script(entries);
  const chest = dats.get(Setup, CHEST);
  const setup = {
    ...chest,
    flags: 0,
    parts: [BLOCK],
    parentIndex: [],
    defaultScale: [],
    placementFrames: new Map(),
    defaultScript: id,
  };
  return [[Setup, CHEST, setup], [PhysicsScript, id, { id, ...rest }], ...more];
};

test("the windmill turns clockwise, bypasses the cache, and is the same at the same time", async () => {
  using viewer = await openViewer();
  const tipAt = async (seconds) => {
    viewer.seconds = seconds;
    const picture = await look(viewer, [132.4, 112, GROUND + 11], [132.4, 132.8, GROUND + 11]);
    const red = pixelsOf(picture).flatMap(([r, g, b], index) =>
      r > 3 * g && r > 3 * b && index < 200 * picture.width ? [index] : []
    );
    const mean = (part) => red.reduce((sum, index) => sum + part(index), 0) / red.length;
    return { picture, x: mean((at) => at % 320) - 160, y: 120 - mean((at) => at / 320) };
  };
  const [up, right, again] = [await tipAt(0), await tipAt(1), await tipAt(0)];
  assert(up.y - right.y > 60 && Math.abs(up.x) < 8, `at frame 0 the tip is at ${up.x}, ${up.y}`);
  assert(Math.abs(right.x - (up.y - right.y)) < 8, `at frame 30 it is at ${right.x}, ${right.y}`);
  assertEquals(shareChanged(up.picture, again.picture), 0);

  const { id } = viewer.listEntities().find(({ sourceId }) => sourceId === WINDMILL);
  const { cacheEntries } = viewer.stats;
  assertEquals(cacheEntries, viewer.listEntities().length - 1);
  viewer.entities.animate(id, null);
  assert(Math.abs((await tipAt(1)).x) < 8, "it does not hold still");
  assertEquals(viewer.stats.cacheEntries, cacheEntries + 1);
});

test("distance picks the level, and billboards turn to the eye", async () => {
  const level = (id, degradeMode, maxDist) => ({
    id,
    degradeMode,
    minDist: 0,
    idealDist: 0,
    maxDist,
  });
  const degrading = (mode) => (dats) => {
    const block = dats.get(GfxObj, BLOCK);
    const degrades = [level(BLOCK, 1, 10), level(BOARD, mode, 50), level(0, 1, 1e9)];
    return [
      [GfxObj, BLOCK, { ...block, flags: block.flags | 8, didDegrade: 0x11000002 }],
      [GfxObjDegradeInfo, 0x11000002, { id: 0x11000002, degrades }],
    ];
  };
  const size = { width: 64, height: 600 };
  for (const [mode, showsFromBehind, showsFromAbove] of [[1, 0, 0], [2, 1, 1], [5, 1, 0]]) {
    using viewer = await openViewer({}, originWith(degrading(mode)));
    viewer.layers = {
      terrain: false,
      sky: false,
      scenery: false,
      statics: false,
      buildings: false,
    };
    viewer.entities.spawn({ sourceId: BLOCK, at: aloft });
    const seen = async (eye) => {
      const pixels = pixelsOf(await look(viewer, beside(...eye), ALOFT, { size }));
      const drawn = pixels.filter((pixel) => `${pixel}` !== `${pixels[0]}`);
      return pixels.some((pixel) => isHue("orange", pixel)) ? "block" : Number(drawn.length > 30);
    };
    assertEquals(
      [await seen([0, -55, 0]), await seen([0, -65, 0]), await seen([0, -105, 0])],
      ["block", 1, 0],
    );
    assertEquals(await seen([30, 58, 0]), showsFromBehind, `mode ${mode} from behind`);
    assertEquals(await seen([0, -2, 65]), showsFromAbove, `mode ${mode} from above`);
  }
});

test("hooks fade, brighten and hide", async () => {
  const entries = [
    [1, hook("Transparent", { start: 0.5, end: 0.5, time: 0 })],
    [2, hook("Transparent", { start: 0, end: 0, time: 0 })],
    [2, hook("Luminous", { start: 1, end: 1, time: 0 })],
    [3, hook("NoDraw", { noDraw: true })],
  ];
  using viewer = await openViewer({}, originWith(blockWith(entries)));
  viewer.layers = { sky: false };
  viewer.entities.spawn({ sourceId: CHEST, at: aloft });
  const colourAt = async (seconds) => {
    viewer.seconds = seconds;
    return (await look(viewer, beside(0, -5, 1), beside(0, 0, 1))).at(beside(0, 0, 1));
  };
  const [plain, backdrop] = [await colourAt(0.5), [188, 206, 231]];
  assertHue("orange", plain);
  assertColour(await colourAt(1.5), plain.map((value, at) => (value + backdrop[at]) / 2), 2);
  assertColour(await colourAt(2.5), [245, 135, 23], 2);
  assertColour(await colourAt(3.5), backdrop, 0);
});

test("a particle flies and fades, while its owner stays in the cache", async () => {
  const spark = emitter({
    unknown: 0,
    hwGfxObjId: BLOCK,
    particleType: 12,
    a: vec(3, 0, 0),
    finalTrans: 1,
  });
  const edit = blockWith([[0, create()]], [ParticleEmitter, spark.id, spark]);
  using viewer = await openViewer({ seconds: 1 }, originWith(edit));
  viewer.layers = { sky: false };
  viewer.entities.spawn({ sourceId: CHEST, at: aloft });
  const picture = await look(viewer, beside(0, -9, 1), beside(0, 0, 1));
  const [owner, backdrop] = [picture.at(beside(0, -0.4, 1)), [188, 206, 231]];
  const halfway = owner.map((value, at) => (value + backdrop[at]) / 2);
  assertColour(picture.at(beside(3, -0.4, 1)), halfway, 6, "the particle");
  assertColour(picture.at(beside(1.5, -0.4, 1)), backdrop, 0);
  assertEquals(viewer.stats.cacheEntries, viewer.listEntities().length - 1);
});

test("a model is framed on a transparent ground, dressed as asked", async () => {
  using viewer = await openViewer({ model: { sourceId: CHEST } });
  const size = { width: 96, height: 96 };
  const chest = await viewer.screenshot(size);
  const solid = pixelsOf(chest).filter(([, , , alpha]) => alpha === 255);
  assert(solid.length > 0.15 * 96 * 96, "it is too small");
  for (let step = 0; step < 96; step++) {
    const edges = [[step, 0], [step, 95], [0, step], [95, step]];
    for (const [x, y] of edges) assertEquals(pixelAt(chest, x, y), [0, 0, 0, 0]);
  }
  assert(solid.some((pixel) => isHue("red", pixel)));

  const parts = [{ partIndex: 1, partId: 0x0100000A }];
  await viewer.showModel({ sourceId: CHEST, appearance: { parts } });
  const crystal = pixelsOf(await viewer.screenshot(size)).filter((pixel) => isHue("violet", pixel));
  assert(crystal.filter(([, , , alpha]) => Math.abs(alpha - 0.561 * 255) < 3).length > 100);
  assertEquals(viewer.listEntities().length, 1);

  await assertRejects(() => viewer.showModel({ sourceId: 0x0200DEAD }), DatError, "0x0200DEAD");
  await viewer.goTo("A9B4");
  assertEquals(pixelAt(await viewer.screenshot(size), 0, 0)[3], 255);
});
