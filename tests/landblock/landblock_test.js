import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { mat4 } from "wgpu-matrix";
import { DatError } from "../../src/base/errors.ts";
import { readModel } from "../../src/mesh/model.ts";
import { LandBlockInfo } from "../../src/records/land_block.ts";
import { matrixOf } from "../../src/space/matrix.ts";
import { LandblockReader, readLandblock } from "../../src/landblock/landblock.ts";
import { acdat, acdatOutput } from "../support/cli.js";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { assertClose, assertRotation, assertWorldMatrix, xyz } from "../support/geometry.js";
import { needing } from "../support/test.js";
import { editedWorld } from "../support/edited_world.js";

const test = await needing("read");
const cliTest = await needing("run");

const KINDS = { stab: "static", building: "building", indoor: "cellStatic" };
const ABSENT = 0x0200DEAD;

test("every static, building and piece of furniture has its expected place and parts", () => {
  using world = editedWorld();
  const reader = new LandblockReader(world, world.warn);
  const { objects } = expectedWorld("objects");
  let count = 0;
  for (const [block, expected] of Map.groupBy(objects, ({ landblock }) => Number(landblock))) {
    const placed = reader.read(block).entities
      .filter(({ kind }) => Object.values(KINDS).includes(kind));
    assertEquals(placed.length, expected.length);
    for (const { kind, cell, index, id, position, rotation, parts } of expected) {
      const { sourceId, frame, scale } = placed.filter((entity) =>
        entity.kind === KINDS[kind] && entity.cell === (cell && cell & 0xFFFF)
      )[index];
      assertEquals([sourceId, scale], [Number(id), 1]);
      assertClose(xyz(frame.origin), position, 0.002, id);
      assertRotation(frame.orientation, rotation, 1e-4, id);
      count++;
      if (sourceId === ABSENT) {
        continue;
      }
      const model = readModel(world, sourceId);
      assertEquals(
        model.parts.map((part) =>
          part.gfxObjId
        ),
        parts.map((part) => +part.gfxObj),
      );
      model.parts.forEach((part, at) => {
        const matrix = mat4.multiply(matrixOf(frame), matrixOf(part.frame, part.scale));
        assertWorldMatrix(matrix, block, parts[at].matrix, id);
      });
    }
  }
  assertEquals([count, world.problems], [178, []]);
});

test("a reader that has seen other landblocks gives the same as a new one", () => {
  using world = editedWorld();
  const reader = new LandblockReader(world);
  for (const id of [0xA9B4, 0x01D9, 0xA9B3, 0xA9B4]) {
    assertEquals(reader.read(id), readLandblock(world, id * 0x10000 + 0xFFFF));
  }
});

test("an absent landblock is an error, and a bad placement only a warning", () => {
  using world = editedWorld();
  assertThrows(() => readLandblock(world, 0xA7B7), DatError, "0xA7B7FFFF");
  const before = readLandblock(world, 0xA9B4).entities;
  world.edit(LandBlockInfo, 0xA9B4FFFE).objects[0].frame.origin.z = NaN;
  assertEquals(readLandblock(world, 0xA9B4, world.warn).entities, before.slice(1));
  assertEquals(world.problems.length, 1);
  assertStringIncludes(world.problems[0], "has a frame that is not a number");
});

cliTest("landblock --json gives the ground and all five kinds of entity", async () => {
  const { code, stdout, stderr } = await acdat("landblock", WORLD, "42.1n 33.6e", "--json");
  assertEquals([code, stderr.trim().split("\n").length], [0, 1], stderr);
  assertStringIncludes(stderr, "0x0200DEAD");
  const { heights, splits, entities } = JSON.parse(stdout);
  const isVillage = ({ id, landblock = id }) => landblock.startsWith("0xA9B4");
  const terrain = expectedWorld("terrain").landblocks.find(isVillage);
  assertClose(heights, terrain.heights, 0.002);
  assertEquals(splits, terrain.splits.map(Boolean));

  const { objects, cells } = expectedWorld("objects");
  const as = (kind) => (object) => ({ ...object, kind: kind ?? KINDS[object.kind] });
  const expected = [
    ...objects.filter(isVillage).map(as()),
    ...cells.filter(isVillage).map(as("cell")),
    ...expectedWorld("scenery").landblocks.find(isVillage).objects.map(as("scenery")),
  ];
  const byKind = Map.groupBy(entities, ({ kind }) => kind);
  assertEquals([...byKind.keys()], ["static", "building", "scenery", "cell", "cellStatic"]);
  assertEquals(entities.length, expected.length);
  for (const { kind, id, position, rotation, scale = 1 } of expected) {
    const entity = byKind.get(kind).shift();
    assertEquals(entity.sourceId, Number(id));
    assertClose([...xyz(entity.position), entity.scale], [...position, scale], 0.002, id);
    assertRotation(entity.rotation, rotation, 1e-4, id);
  }
});

cliTest("landblock lists a dungeon's cells for a /loc in it", async () => {
  const text = await acdatOutput("landblock", WORLD, "0x01D90100 [60 -10 3]");
  assertStringIncludes(text, "Landblock 0x01D9, a dungeon of 12 cells");
  assertEquals(text.match(/^cell +0x01D901/gm).length, 12);
});

cliTest("landblock names a place that is absent or is none", async () => {
  for (const [place, status, cause] of [["A7B7", 1, "0xA7B7"], ["Atlantis", 2, "not a place"]]) {
    const { code, stdout, stderr } = await acdat("landblock", WORLD, place, "--json");
    assertEquals([code, stdout], [status, ""]);
    assertStringIncludes(stderr, cause);
  }
});
