// The frame loop, which the window and the page share, on a host that plays given events.

import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import { formatLoc, parsePlace } from "../../mod.ts";
import { assertClose } from "../support/geometry.js";
import { expectedWorld } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { GROUND, inWorld, openViewer } from "./looking.js";

const test = await needing("read", "gpu");

const drag = (dx, dy) => ({ type: "mouseMove", x: 0, y: 0, dx, dy, dragging: true });

/** Plays one event a frame, and gives the eye after each. */
async function play(viewer, events) {
  await viewer.loaded();
  const eyes = [];
  await viewer.run(() => ({
    format: "rgba8unorm",
    width: 0,
    height: 0,
    poll: () => [events[eyes.length]],
    currentView() {},
    captureCursor() {},
    setTitle() {},
    async nextFrame() {
      await viewer.loaded();
      if (eyes.push([...viewer.cameras.camera.eye]) === events.length) viewer.close();
    },
    [Symbol.dispose]() {},
  }));
  return eyes;
}

/** The lowest corner of the cell of land under a point, by ACE's heights. */
function lowestGround([x, y]) {
  const name = (Math.floor(x / 192) << 8 | Math.floor(y / 192)).toString(16).toUpperCase();
  const { heights } = expectedWorld("terrain").landblocks.find(({ id }) => id.includes(name));
  const sw = 9 * Math.floor(x % 192 / 24) + Math.floor(y % 192 / 24);
  return Math.min(...[0, 1, 9, 10].map((step) => heights[sw + step]));
}

test("a drag around the village climbs over the mountain, which is beyond the radius", async () => {
  using viewer = await openViewer({ far: 3 });
  const target = inWorld([96, 96, GROUND]);
  viewer.cameras.orbit.place(target, 400, 4, 0.5);
  const eyes = await play(viewer, Array(12).fill(drag(20, -200)));
  assert(eyes.some((eye) => lowestGround(eye) > GROUND + 400 * Math.sin(0.1)), "it met no hill");
  for (const eye of eyes) assert(eye[2] > lowestGround(eye), `${eye} is under the ground`);
  assertClose(viewer.cameras.orbit.target, target);
  assertAlmostEquals(viewer.cameras.orbit.heading, 5.2, 1e-6);
});

test("a drag in a room turns the view fully, and passes no wall or ceiling", async () => {
  // The cell is 10 × 10 × 6 m, around (60, -10).
  using viewer = await openViewer({ at: "0x01D90100 [60 -6 5] 0 0 0 1" });
  const eyes = await play(viewer, [
    ...Array(10).fill(drag(0, 40)),
    ...Array(20).fill(drag(60, -20)),
  ]);
  for (const [x, y, z] of eyes) {
    const gaps = [5 - Math.abs(x - 192 - 60), 5 - Math.abs(y - 192 * 0xD9 + 10), z, 6 - z];
    assert(Math.min(...gaps) > 0.2, `${gaps}`);
  }
  assertAlmostEquals(viewer.cameras.orbit.heading, (Math.PI + 6) % (2 * Math.PI), 1e-5);
});

test("two fingers zoom by their spread, and take the ground with them", async () => {
  using viewer = await openViewer();
  viewer.cameras.orbit.place(inWorld([96, 96, GROUND]), 100, 0, 0.5);
  await play(viewer, [{ type: "pinch", dx: 100, dy: 200, scale: 2 }]);
  assertAlmostEquals(viewer.cameras.orbit.distance, 50);
  assertClose(viewer.cameras.orbit.target, inWorld([86, 116, GROUND]));
});

test("a saved view comes back exactly, from far beyond the land and from outside a dungeon", async () => {
  for (const at of ["42.1N, 33.6E", "01D9"]) {
    using viewer = await openViewer({ at });
    await play(viewer, [drag(0, 50), { type: "wheel", steps: -30 }]);
    using other = await openViewer({ at: viewer.view });
    await other.loaded();
    assertEquals(formatLoc(other.position), formatLoc(viewer.position));
    const [here, there] = [viewer, other].map(({ cameras }) => cameras.orbit.target);
    assert(Math.hypot(...here.map((value, axis) => value - there[axis])) < 0.01);
    assertEquals(other.dungeon, at === "01D9" ? 0x01D9 : undefined);
    assertEquals(other.listEntities().length, viewer.listEntities().length);
  }
});

Deno.test("a place is read from within quotes, brackets or a sentence's full stop", () => {
  for (const text of ['"42.1N, 33.6E"', "“42.1N, 33.6E”.", "42.1N, 33.6E.", " ('42.1N 33.6E') "]) {
    assertEquals(parsePlace(text)?.landblock, 0xA9B4, text);
  }
});
