import { assert, assertEquals, assertThrows } from "@std/assert";
import { DatError, GfxObj, Region } from "../../mod.ts";
import { needing } from "../support/test.js";
import { assertHue, GROUND, look, openViewer, originWith, shareChanged } from "./looking.js";

const test = await needing("read", "gpu");

const [BLOCK, CHEST] = [0x0100000B, 0x02000004];
const at = "0xA9B40019 [84 7.1 94]";
const SMALL = { size: { width: 64, height: 48 } };

const newWarnings = ({ warnings }) =>
  warnings.filter((text) => !text.includes("0x0200DEAD")).map((text) => text.split(": ").at(-1));

test("values that are not numbers in a Region or a GfxObj are mended, and reported once", async () => {
  const origin = originWith((dats) => {
    const [region, block] = [dats.get(Region, 0x13000000), dats.get(GfxObj, BLOCK)];
    const [{ skyTime, skyObjects }] = region.skyInfo.dayGroups;
    const midday = skyTime.findLast(({ begin }) => begin <= 0.5);
    Object.assign(midday, { dirPitch: NaN, maxWorldFog: Infinity });
    skyObjects[0].texVelocityX = NaN;
    region.landDefs.landHeightTable.fill(NaN, 1);
    block.sortCenter.x = NaN;
    block.vertexArray.vertices.normal.fill(NaN);
    return [[Region, region.id, region], [GfxObj, BLOCK, block]];
  });
  using viewer = await openViewer({}, origin);
  assert(Number.isFinite(viewer.position.frame.origin.z));
  const picture = await look(viewer, [45, 62, GROUND + 1], [45, 66, GROUND + 1], SMALL);
  assertHue("orange", picture.at([45, 65.6, GROUND + 1]), "the block");
  assertEquals(newWarnings(viewer).sort(), [
    "a height in its table is not a number",
    "a value of a sky object is not a number",
    "a value of a time of day is not a number",
    "it has a vertex that is not a number",
    "its sort centre is not a number",
  ]);
});

test("a malformed argument fails its own call, by name, and changes nothing", async () => {
  using viewer = await openViewer();
  const { spawn, dress, animate } = viewer.entities;
  const id = spawn({ sourceId: CHEST, at });
  const picture = () => look(viewer, [84, 3, 95], [84, 7, 94], SMALL);
  const [before, count] = [await picture(), viewer.listEntities().length];
  const appearances = [
    [{ clothing: [null] }, "appearance.clothing[0] is null"],
    [{ parts: 5 }, "appearance.parts is 5"],
    [{ recolors: [{ offset: 8 }] }, "appearance.recolors[0].paletteId is missing"],
    [{ part: [] }, 'a field "part"'],
  ];
  for (const [appearance, message] of appearances) {
    assertThrows(() => spawn({ sourceId: CHEST, at, appearance }), DatError, message);
    assertThrows(() => dress(id, appearance), DatError, message);
  }
  const animations = [
    [0x03000001, "animation is 50331649"],
    [{ id: 0x03000001, motion: "walk" }, "animation.motion"],
    [{ id: CHEST }, "neither an Animation"],
  ];
  for (const [animation, message] of animations) {
    assertThrows(() => spawn({ sourceId: CHEST, at, animation }), DatError, message);
    assertThrows(() => animate(id, animation), DatError, message);
  }
  assertThrows(() => spawn({ sourceId: CHEST + 0.5, at }), DatError, "sourceId");
  assertThrows(() => spawn({ sourceId: CHEST, at, scale: 0 }), DatError, "scale");
  assertEquals([shareChanged(before, await picture()), viewer.listEntities().length], [0, count]);
});

test("an entity that is dressed again while it is being dressed spawns once", async () => {
  const heard = [];
  const initialize = ({ events, entities }) => {
    events.on("entitySpawned", ({ kind }) => kind === "spawn" && heard.push("spawned"));
    events.on("entityDespawned", ({ id }) => {
      heard.push("despawned");
      entities.dress(id, {});
    });
  };
  const plugin = { id: "tailor", name: "Tailor", initialize, enable() {}, disable() {} };
  using viewer = await openViewer({ plugins: [plugin] });
  viewer.entities.dress(viewer.entities.spawn({ sourceId: CHEST, at }), {});
  assertEquals(heard, ["spawned", "despawned", "spawned"]);
});

test("a spawn takes a whole palette by default, refuses a stray field and names a missing cell", async () => {
  using viewer = await openViewer();
  const { spawn, move } = viewer.entities;
  const id = spawn({ sourceId: CHEST, at, appearance: { recolors: [{ paletteId: 0x04000001 }] } });
  assertThrows(() => spawn({ sourceId: CHEST, at, sacle: 3 }), DatError, '"sacle"');
  assertThrows(() => spawn(), DatError, "sourceId, at");
  assertThrows(() => move(id, viewer.position), DatError, "formatLoc");
  spawn({ sourceId: CHEST, at: "0xA9B40999 [1 1 1]" });
  await viewer.loaded();
  assertEquals(newWarnings(viewer), ["an entity is put there, but there is no such cell"]);
});
