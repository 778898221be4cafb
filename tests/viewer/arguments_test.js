// A viewer refuses a bad option or argument, and never draws something else for it.
import { assertAlmostEquals, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { DatError, groundAt, openDats, readLandblock } from "../../mod.ts";
import { WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { aim, GROUND, openViewer, SIZE, VILLAGE } from "./looking.js";

const test = await needing("read", "gpu");

const BOX = 0x01000006;

test("Viewer.open refuses an option that is misspelt, mistyped or without effect", async () => {
  const model = { sourceId: BOX };
  const cases = [
    [{ location: "A9B4" }, 'a field "location" that is none of at, model'],
    [{ at: VILLAGE }, "43444 is not a place on the map"],
    [{ at: { landblock: "A9B4" } }, "is not a place"],
    [{ at: { landblock: 0xA9B40019 } }, "is not a place"],
    [{ at: { landblock: VILLAGE, point: { x: 1, y: NaN } } }, "is not a place"],
    [{ at: "", far: 255 }, "is not a place"],
    [{ time: 18 }, '"18" is not a time of day'],
    [{ seconds: NaN }, "options.seconds is NaN"],
    [{ topDown: "no" }, "must be true or false"],
    [{ log: () => {} }, "options.log"],
    [{ onPick: true }, "must be a function"],
    [{ model: BOX }, "options.model is 16777222, but must be an object"],
    [{ model: { ...model, sacle: 2 } }, '"sacle"'],
    [{ model, at: "A9B4" }, "a model is shown by itself"],
    [{ model, time: "teatime" }, "is not a time of day"],
    [{ model, dayGroup: 99 }, "there is no day group 99"],
  ];
  for (const [options, words] of cases) {
    const open = async () => (await openViewer(options))[Symbol.dispose]();
    await assertRejects(open, DatError, words, `${JSON.stringify(options)} was not refused`);
  }
});

test("a viewer's settings refuse a bad value, and keep what they had", async () => {
  using viewer = await openViewer({ time: 0.95 });
  const layers = viewer.layers;
  assertThrows(() => viewer.layers = { trees: false }, DatError, '"trees" that is none of terrain');
  assertThrows(() => viewer.layers = { fog: "off" }, DatError, "layers.fog");
  assertThrows(() => viewer.seconds = undefined, DatError, "seconds");
  assertThrows(() => viewer.timeOfDay = 18, DatError, "is not a time of day");
  assertThrows(() => viewer.showsHud = "false", DatError, "true or false");
  viewer.layers = { fog: undefined };
  assertEquals([viewer.layers, viewer.seconds], [layers, 12]);
  viewer.timeOfDay += 0.1;
  assertAlmostEquals(viewer.timeOfDay, 0.05, 1e-9);
  await assertRejects(() => viewer.goTo({ ...viewer.view, distance: NaN }), DatError, "distance");
  await assertRejects(() => viewer.screenshot({ ...SIZE, hud: "no" }), DatError, "hud");
});

test("nothing is picked outside the picture, though something stands there", async () => {
  using viewer = await openViewer();
  const at = { landblock: VILLAGE, point: { x: 96, y: 96, z: GROUND + 300 } };
  const id = viewer.entities.spawn({ sourceId: BOX, at, scale: 100 });
  aim(viewer, [96, 96, GROUND + 420], [96, 97, GROUND]);
  await viewer.loaded();
  assertEquals((await viewer.pick(0, 120, SIZE))?.id, id);
  assertEquals(await viewer.pick(-1, 120, SIZE), undefined);
  await assertRejects(() => viewer.pick(NaN, 120, SIZE), DatError, "x is NaN");
  await assertRejects(() => viewer.pick(1, 1, {}), DatError, "a picture's sides");
});

test("a spawn stands on the ground that is under it, or is refused", async () => {
  using dats = openDats(WORLD);
  using viewer = await openViewer({ radius: 1 });
  await viewer.loaded();
  const { entities } = viewer;
  const locationAt = (at) => {
    const id = entities.spawn({ sourceId: BOX, at });
    return viewer.listEntities().find((entity) => entity.id === id).location;
  };
  const beyond = locationAt({ landblock: VILLAGE, point: { x: 192 + 150, y: 10 } });
  const { z } = groundAt(readLandblock(dats, 0xAAB4), 150, 10);
  assertEquals([beyond.cellId >>> 16, beyond.frame.origin], [0xAAB4, { x: 150, y: 10, z }]);
  assertEquals(locationAt({ landblock: VILLAGE, cell: 0x19 }), locationAt("A9B40019"));

  for (const at of [{ landblock: 0xFFFF }, { landblock: 0, point: { x: -1, y: 0 } }]) {
    assertThrows(() => locationAt(at), DatError, "is not a place on the map");
  }
  const [first] = viewer.listEntities();
  assertThrows(() => entities.despawn(first), DatError, "must be the id of an entity");
  assertThrows(() => entities.animate(first.id, { id: 0x03000001, motion: 5 }), DatError, "only a");

  locationAt("AAB40100");
  assertEquals(viewer.warnings.filter((text) => text.includes("no such cell")).length, 1);
});

test("a viewer that has been disposed of says so", async () => {
  const viewer = await openViewer();
  viewer[Symbol.dispose]();
  const uses = [
    () => viewer.screenshot(SIZE),
    () => viewer.pick(1, 1, SIZE),
    () => viewer.goTo("A9B4"),
    () => viewer.showModel({ sourceId: BOX }),
    () => viewer.loaded(),
  ];
  for (const use of uses) await assertRejects(use, DatError, "the viewer is closed");
});
