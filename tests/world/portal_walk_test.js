import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { mat4, vec3 } from "wgpu-matrix";
import { EnvCell } from "../../src/records/env_cell.ts";
import { LandBlockInfo } from "../../src/records/land_block.ts";
import { readInterior } from "../../src/landblock/read_interior.ts";
import { cellAt, cellOf, OUTDOORS } from "../../src/landblock/interior.ts";
import { PortalWalk } from "../../src/world/portal_walk.ts";
import { vec } from "../support/geometry.js";
import { needing } from "../support/test.js";
import { editedWorld } from "../support/edited_world.js";

const test = await needing("read");

const HALL = [63.49, 132.44, 66.4];
const INN = [0x100, 0x101, 0x102, 0x103, 0x104];

/** The view is 90° wide and high. */
function look(walk, interior, eye, target) {
  const projection = mat4.perspectiveReverseZ(Math.PI / 2, 1, 0.1);
  const matrix = mat4.multiply(projection, mat4.lookAt(eye, target, [0, 0, 1]));
  walk.walk(vec(...eye), matrix, cellAt(interior, vec(...eye))?.id);
  return [...walk.cells.subarray(0, walk.count)];
}

function viewerOf(interior) {
  const walk = new PortalWalk(interior);
  return (eye, target) => [look(walk, interior, eye, target), walk.seesOutdoors];
}

/** Where a ray passes through a portal from its front, as a distance along the ray. */
function crossing({ corners, plane: { normal: { x, y, z }, d } }, eye, ray) {
  const speed = vec3.dot([x, y, z], ray);
  if (speed >= 0) return undefined;
  const distance = -(vec3.dot([x, y, z], eye) + d) / speed;
  const hit = vec3.addScaled(eye, ray, distance);
  const sides = Array.from({ length: corners.length / 3 }, (_, index) => {
    const [a, b] = [index, index + 1].map((at) => corners.slice(3 * at % corners.length));
    return vec3.dot(vec3.cross(vec3.sub(b, a), vec3.sub(hit, a)), [x, y, z]);
  });
  return sides.every((side) => side > 0.01) || sides.every((side) => side < -0.01)
    ? distance
    : undefined;
}

/** The cells that one ray passes through, with 0xFFFF for the outdoors. */
function trace(interior, eye, ray) {
  const passed = [cellAt(interior, vec(...eye))?.id ?? OUTDOORS];
  for (let reached = 0;;) {
    const portals = cellOf(interior, passed.at(-1))?.portals ?? interior.openings;
    const next = portals.find((portal) => crossing(portal, eye, ray) > reached);
    if (!next) return passed;
    reached = crossing(next, eye, ray);
    passed.push(next.to);
  }
}

test("from outdoors, the inn's rooms are seen only through a door that is in view", () => {
  using world = editedWorld();
  const view = viewerOf(readInterior(world, 0xA9B4));
  assertEquals(view([77.35, 134.39, 66.4], HALL), [INN, true]);
  assertEquals(view([43.69, 129.66, 66.4], HALL), [INN.toReversed(), true]);
  assertEquals(view([77.35, 134.39, 66.4], [100, 137, 66.4]), [[], true]);
  assertEquals(view([60, 110, 66.4], HALL), [[], true]);
  assertEquals(view([72, 138, 66.4], HALL), [[0x100, 0x101], true]);
});

test("from the hall, the outdoors is seen only toward a door", () => {
  using world = editedWorld();
  const view = viewerOf(readInterior(world, 0xA9B4));
  assertEquals(view(HALL, [77.35, 134.39, 66.4]), [[0x101, 0x100], true]);
  assertEquals(view(HALL, [43.69, 129.66, 66.4]), [[0x101, 0x102, 0x103, 0x104], true]);
  assertEquals(view(HALL, [62.1, 142.3, 66.4]), [[0x101], false]);
});

test("a corridor hides what is round the corner and behind, but not from beyond the walls", () => {
  using world = editedWorld();
  const view = viewerOf(readInterior(world, 0x01D9));
  assertEquals(view([60, -10, 2], [60, 0, 2]), [[0x100], false]);
  const [ahead, seesOutdoors] = view([60, -10, 2], [60, -20, 2]);
  // The door at the foot of the ramp, 0x107, is below the line of sight.
  assertEquals([ahead, seesOutdoors], [[0x100, 0x101, 0x102, 0x106, 0x107], false]);
  const [all, fromAbove] = view([60, 20, 50], [60, -30, 0]);
  assertEquals([all.length, fromAbove], [12, false]);
});

test("an eye on or near a portal sees both sides, whichever way it faces", () => {
  using world = editedWorld();
  const view = viewerOf(readInterior(world, 0x01D9));
  for (const y of [-14.95, -15, -15.05]) {
    for (const target of [[70, y, 2], [60, 0, 2], [60, -30, 2]]) {
      assertEquals(view([60, y, 2], target)[0].slice(0, 2).sort(), [0x100, 0x101]);
    }
  }
});

test("the walk keeps to the lists of visible cells", () => {
  using world = editedWorld();
  world.edit(EnvCell, 0x01D90100).visibleCells = [0x102, 0x107];
  assertEquals(viewerOf(readInterior(world, 0x01D9))([60, -10, 2], [60, -20, 2]), [
    [0x100, 0x101, 0x102],
    false,
  ]);
  const { buildings } = world.edit(LandBlockInfo, 0xA9B4FFFE);
  for (const portal of buildings.flatMap(({ portals }) => portals)) portal.stabList = [0x101];
  assertEquals(viewerOf(readInterior(world, 0xA9B4))([77.35, 134.39, 66.4], HALL)[0], [
    0x100,
    0x101,
  ]);
});

test("whatever a ray within the view passes through is found", async () => {
  using world = editedWorld();
  const between = (low, high) =>
    fc.noBias(fc.integer({ min: 0, max: 997 })).map((step) => low + (high - low) * step / 997);
  const places = [
    [0xA9B4, fc.tuple(between(45, 75), between(129, 135), between(65.2, 68))],
    [0x01D9, fc.tuple(between(55, 72), between(-64, -6), between(0.2, 4))],
  ];
  for (const [landblock, points] of places) {
    const interior = readInterior(world, landblock);
    const walk = new PortalWalk(interior);
    let longest = 0;
    const findsAll = fc.property(points, points, between(-0.9, 0.9), (eye, spot, aside) => {
      const ray = vec3.normalize(vec3.sub(spot, eye));
      fc.pre(Math.hypot(ray[0], ray[1]) > 0.9);
      const forward = vec3.addScaled(ray, vec3.cross(ray, [0, 0, 1]), aside);
      const found = look(walk, interior, eye, vec3.add(eye, forward));
      assertEquals(new Set(found).size, found.length);
      const passed = trace(interior, eye, ray);
      longest = Math.max(longest, passed.length);
      for (const id of passed) {
        assert(id === OUTDOORS ? walk.seesOutdoors || interior.isDungeon : walk.sees(id), `${id}`);
      }
    });
    await fc.assert(findsAll, { seed: 4, numRuns: 1000 });
    assert(longest >= 4, "some rays go far");
  }
});

/** A portal 10 m or more north of the origin, which faces it. */
const windowTo = (to, y, left, right) => ({
  to,
  corners: [left, y, -1, right, y, -1, right, y, 1, left, y, 1],
  plane: { normal: vec(0, -1, 0), d: y },
});

const ALWAYS = { from: vec(0, 0, 0), near: 0, far: Infinity };

function lookNorthFrom(first, { cells, openings = [] }) {
  const walk = new PortalWalk({ cells, openings, isDungeon: false });
  const view = mat4.lookAt([0, 0, 0], [0, 1, 0], [0, 0, 1]);
  walk.walk(vec(0, 0, 0), mat4.multiply(mat4.perspective(1.5, 1, 0.1, 100), view), first);
  return walk;
}

Deno.test("through one building's door, only the doors in line with it are entered", () => {
  const room = (id, portals = []) => ({ id, portals, visibleCells: [] });
  const walk = lookNorthFrom(0x100, {
    cells: [room(0x100, [windowTo(OUTDOORS, 10, -1, 1)]), room(0x101), room(0x102)],
    openings: [windowTo(0x101, 30, 8, 10), windowTo(0x102, 30, 2, 4)]
      .map((portal) => ({ ...portal, visibleCells: [portal.to], ranges: [ALWAYS] })),
  });
  assertEquals([...walk.cells.subarray(0, walk.count)], [0x100, 0x102]);
  assertEquals([walk.indoorCount, walk.seesOutdoors, walk.sees(0x101)], [1, true, false]);
});

Deno.test("a walk ends, though every room leads to every room and to itself", () => {
  const ids = Array.from({ length: 100 }, (_, index) => 0x100 + index);
  const cells = ids.map((id) => ({
    id,
    visibleCells: ids,
    portals: ids.map((to) => windowTo(to, 10, -1 - (id * to) % 97 / 20, 1 + (id + to) % 89 / 20)),
  }));
  assertEquals(lookNorthFrom(0x100, { cells }).count, 100);
});
