import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { loadContent } from "../../content.ts";
import {
  DatError,
  EnvCell,
  groundAt,
  LandBlock,
  LandBlockInfo,
  openDats,
  readLandblock,
  terrainRoad,
  TerrainType,
  terrainType,
} from "../../mod.ts";
import {
  copyDungeon,
  dungeonSql,
  flattenLand,
  lintDats,
  moveObject,
  paintLand,
  paintRoad,
  placeObject,
  putHeightmap,
  raiseLand,
  readHeightmap,
  removeObject,
} from "../../modding.ts";
import { noProblem, writeFiles } from "../support/dats.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { rounded } from "./models.js";

const onDisk = await needing("write");
const [CRATE, INN, VILLAGE] = [0x01000006, 0x01000003, 0xA9B4FFFE];

/** Whatever an edit makes must pass lint, but for the stab that the world already lacks. */
const test = (name, edit) =>
  onDisk(name, async () => {
    using dats = openDats(WORLD);
    await edit(dats);
    assertEquals(lintDats(dats), []);
  });

const xyz = ({ origin }) => rounded(Object.values(origin));
const roomsIn = (dats, landblock) =>
  [...dats.all(EnvCell)].filter(([id]) => id >>> 16 === landblock).map(([, cell]) => cell);
const innOf = (dats) => ({
  id: VILLAGE,
  list: "buildings",
  index: dats.get(LandBlockInfo, VILLAGE).buildings.findIndex(({ modelId }) => modelId === INN),
});

/** Where a building's rooms and furniture are from its own frame, which a move must not change. */
function layoutOf(dats, { id, index }) {
  const { frame: { origin, orientation: { w, z } }, portals } =
    dats.get(LandBlockInfo, id).buildings[index];
  const turn = -2 * Math.atan2(z, w),
    rooms = [...new Set(portals.flatMap(({ stabList }) => stabList))].sort();
  return rooms.map((room) => dats.get(EnvCell, id - 0xFFFE + room)).flatMap((
    { position, staticObjects },
  ) => [position, ...staticObjects.map(({ frame }) => frame)])
    .map(({ origin: at }) => {
      const [x, y] = [at.x - origin.x, at.y - origin.y];
      return [
        x * Math.cos(turn) - y * Math.sin(turn),
        x * Math.sin(turn) + y * Math.cos(turn),
        at.z - origin.z,
      ].map((value) => Math.round(value * 20) + 0);
    });
}

test("a static is placed on the ground, also in a landblock that had none", (dats) => {
  const landblock = [0xA5B0, 0xA5B1, 0xA6B0].find((at) =>
    !dats.has(LandBlockInfo, at * 65536 + 0xFFFE)
  );
  const { id, index } = placeObject(dats, CRATE, { landblock, point: { x: 30, y: 50 } }, {
    heading: 90,
  });
  const { frame } = dats.get(LandBlockInfo, id).objects[index];
  assertEquals(xyz(frame), rounded([30, 50, groundAt(readLandblock(dats, landblock), 30, 50).z]));
  assertEquals(rounded(Object.values(frame.orientation)), [0.707, 0, 0, -0.707]);
  assert(dats.get(LandBlock, id + 1).hasObjects);
});

test("a static moves between the outdoors, rooms and landblocks, by the line that a click prints", (dats) => {
  const count = dats.get(LandBlockInfo, VILLAGE).objects.length;
  placeObject(dats, CRATE, "0xA9B40019 [80 10 70]");
  const click =
    "picked static 0x01000006 (entity 7) at 0xA9B40019 [80.000000 10.000000 70.000000] 1 0 0 0, placed by 0xA9B4FFFE.objects.0";
  const indoors = moveObject(dats, click, "0xA9B40100 [63.49 132.44 65.5]");
  assertEquals([indoors.id, dats.get(LandBlockInfo, VILLAGE).objects.length], [0xA9B40101, count]);
  const next = moveObject(
    dats,
    `0xa9b40101.staticObjects[${indoors.index}]`,
    "0xA9B40019 [200 10 70]",
  );
  assertEquals([next.id, xyz(dats.get(LandBlockInfo, next.id).objects[next.index].frame)], [
    0xAAB4FFFE,
    [8, 10, 70],
  ]);
  removeObject(dats, next);
  assertThrows(() => removeObject(dats, next), DatError, "there is no 0xAAB4FFFE.objects.");
  assertThrows(() => removeObject(dats, click), DatError, "no static or building");
  assertThrows(() => placeObject(dats, CRATE, "0xA9B40100 [5 5 5]"), DatError, "not in cell");
  assertThrows(() => placeObject(dats, CRATE, "01D9"), DatError, "this is a dungeon");
});

test("a building is copied, moved and turned with its rooms and furniture", (dats) => {
  const layout = layoutOf(dats, innOf(dats)), { numCells } = dats.get(LandBlockInfo, VILLAGE);
  const copy = placeObject(dats, INN, "0xA9B40001", { heading: 30 });
  assertEquals([layoutOf(dats, copy), dats.get(LandBlockInfo, VILLAGE).numCells], [
    layout,
    numCells + 5,
  ]);
  assertEquals(layoutOf(dats, moveObject(dats, copy, "0xA9B40002", { heading: 200 })), layout);
  const moved = moveObject(dats, copy, "0xA8B40010");
  assertEquals([layoutOf(dats, moved), layoutOf(dats, innOf(dats))], [layout, layout]);
  assertEquals([roomsIn(dats, 0xA9B4).length, dats.get(LandBlockInfo, VILLAGE).numCells], [
    numCells,
    numCells,
  ]);
  assertEquals(readLandblock(dats, 0xA8B4, noProblem).interior.openings.length, 2);
  assertThrows(() => placeObject(dats, INN, "0xA8B40010"), DatError, "has a building already");
});

test("a building that is removed leaves later cells their numbers, unless they may be renumbered", (dats) => {
  const copy = placeObject(dats, INN, "0xA9B40001"),
    layout = layoutOf(dats, copy),
    later = roomsIn(dats, 0xA9B4).slice(5);
  using renumbered = dats.fork();
  const warnings = [], moved = { ...copy, index: copy.index - 1 };
  removeObject(dats, innOf(dats), { warn: ({ reason }) => warnings.push(reason) });
  assertEquals([
    roomsIn(dats, 0xA9B4).slice(5),
    roomsIn(dats, 0xA9B4).slice(0, 5).flatMap((cell) => cell.staticObjects),
  ], [later, []]);
  assertMatch(warnings[0], /keep their numbers/);
  removeObject(renumbered, innOf(renumbered), { renumber: true });
  assertEquals([
    roomsIn(renumbered, 0xA9B4).map(({ id }) => id & 0xFF),
    layoutOf(renumbered, moved),
  ], [[0, 1, 2, 3, 4], layout]);
  assertEquals(lintDats(renumbered), []);
});

test("a dungeon is copied cell for cell, and renumbered where the target has cells", (dats) => {
  const rooms = roomsIn(dats, 0x01D9), warnings = [];
  copyDungeon(dats, "01D9", "0300", { warn: noProblem });
  assertEquals(
    roomsIn(dats, 0x0300),
    rooms.map((cell) => ({ ...cell, id: cell.id - 0x01D90000 + 0x03000000 })),
  );
  assert(readLandblock(dats, 0x0300, () => {}).interior.isDungeon);
  const { cells } = copyDungeon(dats, "01D9", "0300", {
    warn: ({ reason }) => warnings.push(reason),
  });
  assertEquals([cells.get(0x100), dats.get(LandBlockInfo, 0x0300FFFE).numCells], [
    0x100 + rooms.length,
    2 * rooms.length,
  ]);
  assertMatch(warnings[0], /new numbers/);
  assertThrows(() => copyDungeon(dats, "A9B4", "0301"), DatError, "no dungeon");
});

test("the SQL of a copy has the original's instances and links, under free guids", (dats) => {
  using folder = tempFolder();
  const columns =
    "landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, angles_W, is_Link_Child)";
  const base =
    `INSERT INTO ${columns} VALUES (0x701D9000, 5, 0x01D90100, 0.1, 1, False), (0x701D9007, 6, 0x01D90101, 2, 1, True), (0x70300000, 7, 0x03000001, 3, 1, False);
    INSERT INTO landblock_instance_link (parent_GUID, child_GUID) VALUES (0x701D9000, 0x701D9007);`;
  const load = (...names) =>
    loadContent(names.map((name) => `${folder.path}/${name}`), { warn: noProblem });
  writeFiles(folder.path, { "base.sql": base });
  writeFiles(folder.path, {
    "copy.sql": dungeonSql(load("base.sql"), copyDungeon(dats, "01D9", "0300")),
  });
  const { instances, links } = load("base.sql", "copy.sql", "copy.sql").landblock(0x0300);
  assertEquals(
    instances.map((
      { guid, wcid, position, isLinkChild },
    ) => [guid, wcid, position.cellId, xyz(position.frame)[0], isLinkChild]),
    [
      [0x70300000, 7, 0x03000001, 3, false],
      [0x70300001, 5, 0x03000100, 0.1, false],
      [0x70300002, 6, 0x03000101, 2, true],
    ],
  );
  assertEquals(links.map(({ parent, child }) => [parent, child]), [[0x70300001, 0x70300002]]);
});

test("land is raised across a corner of four landblocks, and what stands on it follows", (dats) => {
  const heightAt = (landblock, x, y) => groundAt(readLandblock(dats, landblock, () => {}), x, y).z;
  const before = heightAt(0xA9B4, 0, 0);
  assertEquals(raiseLand(dats, { at: "0xA9B40001 [1 1 0]", radius: 30 }, 20).sort(), [
    0xA8B3,
    0xA8B4,
    0xA9B3,
    0xA9B4,
  ]);
  assertEquals(heightAt(0xA8B3, 192, 192), heightAt(0xA9B4, 0, 0));
  assert(Math.abs(heightAt(0xA9B4, 0, 0) - before - 20) < 1.5);

  const standing = () => {
    const { objects, buildings } = dats.get(LandBlockInfo, VILLAGE);
    return rounded(
      [...objects, ...buildings].map(({ frame: { origin: { x, y, z } } }) =>
        Math.round(100 * (z - heightAt(0xA9B4, x, y))) + 0
      ),
    );
  };
  const [above, layout] = [standing(), layoutOf(dats, innOf(dats))];
  flattenLand(dats, { at: "A9B4", radius: 200 }, 30);
  assert(Math.abs(heightAt(0xA9B4, 60, 132) - 30) < 1);
  assertEquals([standing(), layoutOf(dats, innOf(dats))], [above, layout]);
  assertThrows(() => raiseLand(dats, { at: "5050" }, 2), DatError, "no land");
});

test("paint and roads change only their own bits, on both sides of an edge", (dats) => {
  const wordAt = (landblock, x, y) =>
    dats.get(LandBlock, landblock * 65536 + 0xFFFF).terrain[9 * x + y];
  const before = wordAt(0xA9B4, 0, 1);
  paintLand(dats, { at: "0xA9B40001 [0 24 0]", radius: 0 }, TerrainType.Snow);
  assertEquals([terrainType(wordAt(0xA8B4, 8, 1)), wordAt(0xA9B4, 0, 1) & ~0x7C], [
    15,
    before & ~0x7C,
  ]);
  paintRoad(dats, ["0xA8B40001 [168 24 0]", "0xA9B40001 [24 24 0]"]);
  assertEquals(
    [[0xA8B4, 7], [0xA8B4, 8], [0xA9B4, 0], [0xA9B4, 1], [0xA9B4, 2]].map(([at, x]) =>
      terrainRoad(wordAt(at, x, 1))
    ),
    [1, 1, 1, 1, 0],
  );
});

test("a heightmap has north up, and goes back in without a change or a crack", (dats) => {
  const map = readHeightmap(dats, "A9B4"), { height } = dats.get(LandBlock, 0xA9B4FFFF);
  assertEquals([map.width, map.pixels[0], map.pixels[4 * 80]], [9, height[8], height[72]]);
  assertEquals(putHeightmap(dats, "A8B7", readHeightmap(dats, "A8B7", 1)), []);
  map.pixels.set([200, 200, 200, 255]);
  assertEquals(putHeightmap(dats, "A9B4", map).length, 4);
  assertEquals(dats.get(LandBlock, 0xA8B5FFFF).height[72], 200);
  assertThrows(() => putHeightmap(dats, "A9B4", { ...map, width: 10 }), DatError, "sides of 9, 25");
});

test("land over a dungeon, and heights that the Region lacks, are refused", (dats) => {
  assertThrows(() => raiseLand(dats, { at: "01D9" }, 10), DatError, "holds a dungeon");
  assertThrows(() => raiseLand(dats, { at: "A9B4" }, 4000), DatError, "the Region's heights are");
  assertThrows(() => flattenLand(dats, { at: "A9B4" }, -50), DatError, "would be at -50 m");
  assertEquals([...dats.origin.overlay?.cell ?? []], []);
});
