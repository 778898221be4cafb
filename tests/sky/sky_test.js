import { assertAlmostEquals, assertEquals } from "@std/assert";
import { dot, rotate } from "../../src/space/frame.ts";
import { dayGroupIndex, gameDateAt, parseTimeOfDay } from "../../src/sky/clock.ts";
import { daylightAt, keyframesAround } from "../../src/sky/daylight.ts";
import { skyModelIds, skyObjectsAt } from "../../src/sky/sky_objects.ts";
import { assertClose, assertRotation, vec, xyz } from "../support/geometry.js";

const color = (rgb) => ({ red: rgb >> 16, green: rgb >> 8 & 255, blue: rgb & 255, alpha: 255 });

/** A keyframe of the first retail day group, but for what `more` changes. */
const keyframe = (begin, more) => ({
  begin,
  dirBright: 0.7,
  dirHeading: 90,
  dirPitch: 20,
  dirColor: color(0xFAD797),
  ambBright: 0.35,
  ambColor: color(0xE6E6FF),
  minWorldFog: 150,
  maxWorldFog: 2400,
  worldFogColor: color(0xC3C8DC),
  worldFog: 1,
  skyObjReplace: [],
  ...more,
});

const skyObject = (defaultGfxObjectId, more) => ({
  beginTime: 0,
  endTime: 0,
  beginAngle: 0,
  endAngle: 0,
  texVelocityX: 0,
  texVelocityY: 0,
  defaultGfxObjectId,
  properties: 0,
  ...more,
});

const replace = (objectIndex, more) => (
  { objectIndex, gfxObjId: 0, rotate: 0, transparent: -1, luminosity: 0, ...more }
);

const SUN = skyObject(0x01001348, {
  beginTime: 0.16,
  endTime: 0.94,
  beginAngle: -23,
  endAngle: 203,
});
const EAST = vec(1050, 0, 0);

Deno.test("a server's clock gives the date, the time and the weather", () => {
  const retail = { dayLength: 7620, daysPerYear: 360, zeroYear: 10, zeroTimeOfYear: 3600 };
  const cases = [
    [0, 10, 0, 0.472441, 3637357938, 16],
    [100000000, 46, 163, 0.832021, 14715144, 0],
    [302951982.695954, 120, 157, 0.950485, 1586414076, 7],
  ];
  for (const [seconds, year, day, time, hash, group] of cases) {
    const date = gameDateAt(retail, seconds);
    assertClose([date.year, date.day, date.time], [year, day, time], 1e-6);
    assertEquals([2 ** 32, 20].map((count) => dayGroupIndex(retail, date, count)), [hash, group]);
  }
});

Deno.test("a time of day is a fraction, a clock time or a name", () => {
  const spellings = [
    [0.75, ["0.75", ".75", "18:00", "18:00:00", "6pm", " 6:00 P.M.\r\n", "Evening"]],
    [0.5, ["NOON", "\uFEFFmidday", "12pm", "12:00"]],
    [0, ["0", "1", "1.0", "24:00", "0:00", "12am", "Midnight"]],
    [18.5 / 24, ["18:30"]],
    [undefined, ["", "18", "-0.1", "1.5", "24:01", "12:60", "13pm", "0am", "constructor", "0x1"]],
  ];
  for (const [time, texts] of spellings) {
    for (const text of texts) assertEquals(parseTimeOfDay(text), time, text);
  }
});

Deno.test("by its names, the retail sun is low at dawn and dusk, and gone at night", () => {
  const sunAt = (name) =>
    skyObjectsAt({ skyObjects: [SUN], skyTime: [] }, parseTimeOfDay(name), 0)
      .map(({ orientation }) => rotate(orientation, vec(1, 0, 0)))[0];
  assertClose([sunAt("dawn").x, sunAt("dusk").x], [1, -1], 0.01);
  assertClose([sunAt("dawn").z, sunAt("dusk").z], [0.1, 0.1], 0.1);
  assertEquals(sunAt("night"), undefined);
});

Deno.test("dawn and dusk follow a day group's own sun, if it has one", () => {
  const arc = (beginTime, endTime) => skyObject(1, { beginTime, endTime, endAngle: 180 });
  const timesIn = (...skyObjects) =>
    ["dawn", "Sunset", "noon"].map((name) => parseTimeOfDay(name, { skyObjects }));
  assertClose(timesIn(skyObject(1), arc(0, 0.2), arc(0.3, 0.75)), [0.31, 0.74, 0.5]);
  assertEquals(timesIn(skyObject(1)), [0.25, 0.84, 0.5]);
});

Deno.test("keyframes mix linearly, colours truncate, and the last leads to the first", () => {
  const keyframes = [
    keyframe(0, { minWorldFog: 0 }),
    keyframe(0.27, { dirColor: color(200) }),
    keyframe(0.5, { dirPitch: 67, dirColor: color(255) }),
    keyframe(0.9, { minWorldFog: 100 }),
  ];
  assertAlmostEquals(keyframesAround(keyframes, 0.3).share, 0.130435, 1e-6);
  const { sun, sunColor } = daylightAt(keyframes, 0.3);
  assertAlmostEquals(Math.asin(sun[2] / 0.7) * 180 / Math.PI, 26.1304, 1e-4);
  assertEquals(sunColor, [0, 0, 207 / 255]);
  assertAlmostEquals(daylightAt(keyframes, 0.95).fog.near, 50, 1e-9);
});

Deno.test("the sun's vector is as long as it is bright, and angles do not take the short way", () => {
  const sunOf = (more) => daylightAt([keyframe(0, more)], 0.3).sun;
  assertClose(sunOf(), [0.657785, 0, 0.239414], 1e-6);
  assertClose(sunOf({ dirBright: 0.8, dirHeading: 270, dirPitch: 45 }), [-0.565685, 0, 0.565685]);
  const swing = [keyframe(0, { dirHeading: 350 }), keyframe(0.5, { dirHeading: 10 })];
  assertClose(daylightAt(swing, 0.25).sun, [0, -0.657785, 0.239414], 1e-6);
});

Deno.test("a retail morning lights terrain and objects as in the client", () => {
  const light = daylightAt([keyframe(0.27)], 0.27);
  const lit = (ambient, normal) =>
    ambient.map((value, channel) =>
      Math.min(1, value + light.sunColor[channel] * Math.max(0, dot(normal, vec(...light.sun))))
    );
  const cases = [
    [vec(0, 0, 1), [0.5504, 0.5175, 0.4918], [0.6767, 0.6438, 0.6318]],
    [vec(1, 0, 0), [0.9606, 0.8703, 0.7395], [1, 0.9966, 0.8795]],
    [vec(-1, 0, 0), [0.3157, 0.3157, 0.35], [0.442, 0.442, 0.49]],
  ];
  for (const [normal, terrain, objects] of cases) {
    assertClose(lit(light.groundAmbient, normal), terrain);
    assertClose(lit(light.objectAmbient, normal), objects);
  }
  assertEquals(light.fog, { near: 150, far: 2400 });
  assertEquals(light.fogColor, [0xC3 / 255, 0xC8 / 255, 0xDC / 255]);
});

Deno.test("ambient light has a floor, fog needs both keyframes, and no keyframes is daylight", () => {
  const dark = keyframe(0, { ambBright: 0, ambColor: color(0xFFFFFF) });
  assertClose(daylightAt([dark], 0).groundAmbient, [0.2, 0.2, 0.2]);
  assertEquals(daylightAt([dark, keyframe(0.5, { worldFog: 0 })], 0.1).fog, null);
  const { sun, groundAmbient, fog } = daylightAt([], 0);
  assertEquals([sun, groundAmbient, fog], [[0.5, 0, 0.8], [0.3, 0.3, 0.3], null]);
});

Deno.test("the sun rises in the east, and is shown only within its hours", () => {
  const shown = (time) => skyObjectsAt({ skyObjects: [SUN], skyTime: [] }, time, 0);
  const placeAt = (time) => xyz(rotate(shown(time)[0].orientation, EAST));
  assertClose(placeAt(0.27), [1037.4, 0, 161.9], 0.05);
  assertClose(placeAt(0.5), [262.7, 0, 1016.6], 0.05);
  assertClose(placeAt(0.9), [-1029.2, 0, -207.7], 0.05);
  assertEquals([0, 0.16, 0.94].flatMap(shown), []);
  const overMidnight = [skyObject(1, { beginTime: 0.9, endTime: 0.1 })];
  assertEquals(skyObjectsAt({ skyObjects: overMidnight, skyTime: [] }, 0.95, 0), []);
});

Deno.test("a sky object takes its heading first, and then turns about north", () => {
  const skyTime = [keyframe(0, { skyObjReplace: [replace(0, { rotate: 90 })] })];
  const skyObjects = [skyObject(1, { beginAngle: 30 })];
  const [{ orientation }] = skyObjectsAt({ skyObjects, skyTime }, 0.5, 0);
  assertRotation(orientation, [0.183013, -0.183013, -0.683013, 0.683013], 1e-6);
  assertClose(xyz(rotate(orientation, EAST)), [0, -1050, 0]);
});

Deno.test("replacements match by index, and count only if both keyframes set them", () => {
  const before = [replace(1, { transparent: 0, luminosity: 40 }), replace(0, { transparent: 50 })];
  const after = [replace(0, { luminosity: 50 }), replace(1, { transparent: 100, luminosity: 80 })];
  const skyTime = [keyframe(0, { skyObjReplace: before }), keyframe(0.5, { skyObjReplace: after })];
  const shown = skyObjectsAt(
    { skyObjects: [1, 2, 3].map((id) => skyObject(id)), skyTime },
    0.125,
    0,
  );
  assertEquals(shown.map(({ translucency }) => translucency), [null, 0.25, null]);
  assertEquals(shown.map(({ luminosity }) => luminosity), [null, 0.5, null]);
});

Deno.test("a replacement model shows even outside its object's hours", () => {
  const skyTime = [keyframe(0, { skyObjReplace: [replace(0, { gfxObjId: 7 })] }), keyframe(0.1)];
  const group = { skyObjects: [SUN, skyObject(0), SUN], skyTime };
  const modelsAt = (time) => skyObjectsAt(group, time, 0).map(({ modelId }) => modelId);
  assertEquals([modelsAt(0.05), modelsAt(0.12)], [[7], []]);
  assertEquals(skyModelIds(group), [0x01001348, 7]);
});

Deno.test("clouds scroll, and rain says where it is drawn", () => {
  const clouds = skyObject(1, { texVelocityX: -0.013, texVelocityY: 0.013 });
  const skyObjects = [clouds, skyObject(2, { properties: 5 }), skyObject(3, { properties: 12 })];
  const shown = (seconds) => skyObjectsAt({ skyObjects, skyTime: [] }, 0.5, seconds);
  assertClose(shown(100)[0].uvOffset, [0.7, 0.3]);
  assertClose(shown(1)[0].uvOffset, [0.987, 0.013]);
  assertEquals(
    shown(0).map((object) => [object.isAfterLandscape, object.fixedHeight]),
    [[false, 0], [true, -120], [false, null]],
  );
});
