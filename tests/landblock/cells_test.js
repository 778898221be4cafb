import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import { startOf } from "../../src/landblock/cell_floor.ts";
import { cellAt, cellOf, OUTDOORS } from "../../src/landblock/interior.ts";
import { readInterior } from "../../src/landblock/read_interior.ts";
import { EnvCell, Environment } from "../../src/records/env_cell.ts";
import { LandBlock, LandBlockInfo } from "../../src/records/land_block.ts";
import { Setup } from "../../src/records/setup.ts";
import { dot, frameAt, headingOf, placePoint } from "../../src/space/frame.ts";
import { matrixOf } from "../../src/space/matrix.ts";
import { snapshotOf } from "../../src/world/entity.ts";
import { editedWorld } from "../support/edited_world.js";
import { expectedWorld } from "../support/fixtures.js";
import { assertClose, assertWorldMatrix, vec, xyz } from "../support/geometry.js";
import { needing } from "../support/test.js";

const test = await needing("read");

const VILLAGE = 0xA9B4;
const DUNGEON = 0x01D9;
const LAMP = 0x02000005;

const idsOf = ({ cells }) => cells.map(({ id }) => id);
const range = (first, last) => Array.from({ length: last - first + 1 }, (_, step) => first + step);

test("every cell has the expected shape, matrix, inside and portals", () => {
  using world = editedWorld();
  const interiors = new Map(
    [VILLAGE, DUNGEON].map((id) => [id, readInterior(world, id, world.warn)]),
  );
  const { cells } = expectedWorld("objects");
  assertEquals([...interiors.values()].flatMap(idsOf).length, cells.length);
  for (const { id, environment, structure, surfaces, matrix, inside, portals } of cells) {
    const interior = interiors.get(id >>> 16);
    const cell = cellOf(interior, id & 0xFFFF);
    assertEquals(cell.shape, {
      environmentId: Number(environment),
      cellStructure: structure,
      surfaces: surfaces.map(Number),
    });
    assertWorldMatrix(matrixOf(cell.frame), interior.landblock, matrix, id);
    for (const hint of [undefined, 0x100, 0x103, 0x999]) {
      assertEquals(cellAt(interior, vec(...inside), hint).id, cell.id);
    }
    assertEquals(cell.portals.length, portals.length, id);
    cell.portals.forEach(({ to, corners, plane }, index) => {
      const expected = portals[index];
      assertEquals(to, expected.to === "outside" ? OUTDOORS : expected.to & 0xFFFF, id);
      assertClose(corners, expected.corners.flat(), 0.002, id);
      assert(dot(plane.normal, vec(...inside)) + plane.d > 0.2, `${id} faces its portals`);
    });
  }
  assertEquals(world.problems, []);
});

test("an interior survives the trip from a worker", () => {
  using world = editedWorld();
  const interior = readInterior(world, VILLAGE);
  assertEquals(structuredClone(interior), interior);
});

test("the inn's two doors are openings that face outward", () => {
  using world = editedWorld();
  const { openings, cells } = readInterior(world, 0xA9B4FFFF);
  assertEquals(openings.map(({ to }) => to), [0x100, 0x104]);
  for (const { plane } of openings) {
    assert(dot(plane.normal, vec(63.49, 132.44, 66.94)) + plane.d < 0);
  }
  assert(cells.every(({ seenOutside }) => seenOutside));

  const { buildings } = world.edit(LandBlockInfo, 0xA9B4FFFE);
  for (const portal of buildings.flatMap(({ portals }) => portals)) portal.otherPortalId = 0xFFFF;
  assertEquals(readInterior(world, VILLAGE).openings, openings);
});

test("a dungeon has rooms, flat land and no buildings", () => {
  using world = editedWorld();
  assertEquals([VILLAGE, DUNGEON].map((id) => readInterior(world, id).isDungeon), [false, true]);
  assertEquals([0xA9B3, 0xA7B7].map((id) => readInterior(world, id)), [null, null]);
  world.edit(LandBlock, 0x01D9FFFF).height[40] = 1;
  assertEquals(readInterior(world, DUNGEON).isDungeon, false);
});

test("a point beyond the walls is in no cell, and one in a doorway stays in its last", () => {
  using world = editedWorld();
  const dungeon = readInterior(world, DUNGEON);
  for (const point of [vec(65.1, -10, 3), vec(60, -10, -0.1), vec(NaN, -10, 3)]) {
    assertEquals(cellAt(dungeon, point, 0x100), undefined);
  }
  for (const id of [0x100, 0x101]) assertEquals(cellAt(dungeon, vec(60, -15, 2), id).id, id);
});

test("a visit starts at eye height in a cell, facing a doorway", () => {
  using world = editedWorld();
  const dungeon = readInterior(world, DUNGEON);
  const { cellId, frame } = startOf(dungeon);
  assertEquals([cellId, startOf(dungeon, 0x999).cellId], [0x01D90100, 0x01D90100]);
  assertClose(xyz(frame.origin), [60, -10, 1.7]);
  assertAlmostEquals(headingOf(frame.orientation), 180, 1e-3);
  for (const interior of [dungeon, readInterior(world, VILLAGE)]) {
    for (const id of idsOf(interior)) {
      assertEquals(cellAt(interior, startOf(interior, id).frame.origin).id, id);
    }
  }
});

Deno.test("a visit to a low, wedge-shaped cell starts inside it", () => {
  const slope = -Math.SQRT1_2;
  const planes = Float32Array.of(
    ...[1, 0, 0, 0, 0, 1, 0, 0, slope, slope, 0, -10 * slope],
    ...[0, 0, 1, 0, 0, 0, -1, 1],
  );
  const bounds = { origin: vec(5, 5, 0.5), radius: 7.1 };
  const interior = {
    landblock: 1,
    cells: [{ id: 0x100, bounds, planes, portals: [], polygons: [] }],
  };
  const { x, y, z } = startOf(interior).frame.origin;
  assert(x > 0 && y > 0 && x + y < 9.8 && z > 0.3 && z < 0.9, `${[x, y, z]}`);
});

test("a lamp's light is placed by the lamp's frame alone, and passes through walls", () => {
  using world = editedWorld();
  for (const id of range(0x01D90100, 0x01D9010B)) world.edit(EnvCell, id).staticObjects = [];
  world.edit(EnvCell, 0x01D90103).staticObjects = [{ id: LAMP, frame: frameAt(50, -30, 0, 90) }];
  const color = { red: 255, green: 204, blue: 0 };
  const light = { viewSpaceLocation: frameAt(0, 1, 2), color, intensity: 100, falloff: 5 };
  world.edit(Setup, LAMP).lights = new Map([[0, light], [1, { ...light, falloff: NaN }]]);
  const { cells } = readInterior(world, DUNGEON, world.warn);
  const lit = cells.filter(({ lights }) => lights.length > 0);
  assertEquals(idsOf({ cells: lit }), [0x101, 0x102, 0x103, 0x106]);
  const [{ position, owner, ...rest }] = lit[0].lights;
  assertEquals([owner.sourceId, owner.cell], [LAMP, 0x103]);
  assertClose(xyz(position), [51, -30, 2]);
  assertEquals(rest, { color: [1, 0.8, 0], intensity: 100, falloff: 5 });
  assertEquals(world.problems, ["Setup 0x02000005: a light of it is not a number"]);
});

test("a light whose falloff is the largest float fits a shader", () => {
  using world = editedWorld();
  const color = { alpha: 255, red: 255, green: 255, blue: 255 }, falloff = 2 ** 128 - 2 ** 104;
  const light = { viewSpaceLocation: frameAt(0, 1, 2), color, intensity: 100, falloff };
  world.edit(Setup, LAMP).lights = new Map([[0, light]]);
  const [{ falloff: kept }] = readInterior(world, DUNGEON, world.warn).cells[0].lights;
  assert(kept > 1000 && Math.fround(1.5 * kept) < Infinity);
  assertEquals(world.problems, []);
});

test("among many lights, a cell keeps the strongest 40", () => {
  using world = editedWorld();
  for (const id of range(0x01D90100, 0x01D9010B)) world.edit(EnvCell, id).staticObjects = [];
  world.edit(EnvCell, 0x01D90100).staticObjects = [{ id: LAMP, frame: frameAt(60, -10, 0) }];
  const [light] = world.get(Setup, LAMP).lights.values();
  world.edit(Setup, LAMP).lights = new Map(
    range(1, 60).map((n) => [n, { ...light, intensity: n }]),
  );
  const { lights } = readInterior(world, DUNGEON).cells[0];
  assertEquals(lights.map(({ intensity }) => intensity), range(21, 60).reverse());
});

test("cells past numCells are read while the next id exists, or if another names them", () => {
  using world = editedWorld();
  world.edit(LandBlockInfo, 0x01D9FFFE).numCells = 1;
  for (const id of range(0x01D90100, 0x01D9010B)) world.edit(EnvCell, id).visibleCells = [];
  for (const id of [0x01D9010C, 0x01D9010D, 0x01D90200, 0x01D90201, 0x01D90202]) {
    world.add({ ...world.get(EnvCell, 0x01D90100), id, cellPortals: [] });
  }
  world.edit(EnvCell, 0x01D9010B).visibleCells = [0x201];
  const wanted = [...range(0x100, 0x10D), 0x201, 0x202];
  assertEquals(idsOf(readInterior(world, DUNGEON, world.warn)), wanted);
  world.edit(LandBlockInfo, 0x01D9FFFE).numCells = 0;
  assertEquals(idsOf(readInterior(world, DUNGEON, world.warn)), wanted);
  assertEquals(world.problems, []);
});

test("a missing cell is reported, and nothing leads to it", () => {
  using world = editedWorld();
  world.remove(0xA9B40104);
  const interior = readInterior(world, VILLAGE, world.warn);
  assertEquals(idsOf(interior), range(0x100, 0x103));
  assertEquals(interior.openings.map(({ visibleCells }) => visibleCells), [range(0x100, 0x103)]);
  assertEquals(cellOf(interior, 0x103).portals.map(({ to }) => to), [0x102]);
  assertEquals(world.problems, [
    "LandBlockInfo 0xA9B4FFFE: its cell 0xA9B40104 is missing",
    "EnvCell 0xA9B40103: its portal to 0xA9B40104 leads nowhere",
    "LandBlockInfo 0xA9B4FFFE: a building's portal to 0xA9B40104 leads nowhere",
  ]);
});

test("a wild numCells gives one warning", () => {
  using world = editedWorld();
  world.edit(LandBlockInfo, 0x01D9FFFE).numCells = 0xFFFFFFFF;
  assertEquals(readInterior(world, DUNGEON, world.warn).cells.length, 12);
  assertEquals(world.problems, [
    "LandBlockInfo 0x01D9FFFE: its cell 0x01D9010C and 65265 more are missing",
  ]);
});

test("damage costs only what it touches, and is named", () => {
  const cases = [
    [(cell) => cell.position.origin.x = NaN, 11, "EnvCell 0x01D90100: its frame is not a number"],
    [(cell) => cell.environmentId = 0xBAD, 11, "Environment 0x0D000BAD"],
    [(cell) => cell.cellStructure = 99, 11, "Environment 0x0D000002 has no shape 99"],
    [(cell) => cell.cellPortals[0].polygonId = 99, 12, "polygon 99 is missing or has no area"],
    [(cell) => cell.cellPortals[0].otherCellId = 7, 12, "portal to 0x01D90007 leads nowhere"],
    [(cell) => cell.staticObjects[0].frame.orientation.w = NaN, 12, "a frame that is not a number"],
    [(cell) => cell.staticObjects[0].id = 5, 12, "0x00000005 is neither a GfxObj nor a Setup"],
    [(_, shape) => shape.cellBSP.root.splittingPlane.normal = vec(0, 0, 0), 12, "normal is zero"],
    [(_, shape) => shape.vertexArray.vertices.origin[0] = NaN, 12, "vertex that is not a number"],
  ];
  for (const [damage, count, message] of cases) {
    using world = editedWorld();
    damage(world.edit(EnvCell, 0x01D90100), world.edit(Environment, 0x0D000002).cells.get(0));
    const interior = readInterior(world, DUNGEON, world.warn);
    assertEquals(interior.cells.length, count, message);
    assertStringIncludes(world.problems[0], message);
    assertEquals(cellAt(interior, vec(60, -10, 3))?.id, count === 12 ? 0x100 : undefined, message);
    JSON.stringify(interior, (key, value) => {
      assert(!Number.isNaN(value), `${message}: ${key}`);
      return value;
    });
  }
});

test("a cell's frame takes its shape into the landblock, beyond its square too", () => {
  const cases = [
    [vec(10, -30, 0), { w: 0.707107, x: 0, y: 0, z: 0.707107 }, vec(5, -5, 0), [25743, 551, 0]],
    [vec(20, -10, -6), { w: 0, x: 0, y: 0, z: 1 }, vec(5, 2, 3), [25743, 564, -3]],
  ];
  for (const [origin, orientation, vertex, wanted] of cases) {
    const frame = { origin: placePoint({ origin, orientation }, vertex), orientation };
    const { position } = snapshotOf({
      id: 1,
      placement: { landblock: 0x8603, cell: 0x100, frame },
    });
    assertClose(xyz(position), wanted, 1e-4);
  }
});
