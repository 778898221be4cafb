import { assert, assertEquals, assertRejects } from "@std/assert";
import { mat4 } from "wgpu-matrix";
import { cellToGlb, landblockToGlb } from "../../export.ts";
import { DatError, EnvCell, GfxObj, LandBlock, openDats, Setup } from "../../mod.ts";
import { assertPlaced, listener, vector } from "../mesh/records.js";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { assertClose } from "../support/geometry.js";
import { needing } from "../support/test.js";
import { assertValid, gameMatrix, named, namesIn, readGlb, trianglesOf } from "./glb.js";

const test = await needing("read");

const GROUPS = { stab: "statics", building: "buildings", indoor: "cell statics" };

const groupOf = (block, name) =>
  block.listChildren().find((group) => group.getName() === name).listChildren();

const partsOf = (node) => Setup.owns(Number(node.getName())) ? node.listChildren() : [node];

const materialsOf = (node) =>
  node.getMesh().listPrimitives().map((primitive) => primitive.getMaterial());

/** The dats, with `change` applied to each record of one type. */
const changed = (dats, changedType, change) => ({
  has: (type, id) => dats.has(type, id),
  get: (type, id) => type === changedType ? change(dats.get(type, id)) : dats.get(type, id),
});

async function exported(landblock, options) {
  using dats = openDats(WORLD);
  return await readGlb(landblockToGlb(dats, landblock, { groundSize: 4, ...options }));
}

function assertObjects(block, landblock, origin) {
  const { objects, cells } = expectedWorld("objects");
  let compared = 0;
  for (const [kind, group] of Object.entries(GROUPS)) {
    const expected = objects.filter((object) =>
      object.kind === kind && Number(object.landblock) === landblock && object.id !== "0x0200DEAD"
    );
    if (expected.length === 0) continue;
    const nodes = groupOf(block, group);
    assertEquals(nodes.map((node) => node.getName()), expected.map(({ id }) => id));
    expected.forEach(({ id, parts }, index) => {
      assertEquals(partsOf(nodes[index]).length, parts.length);
      partsOf(nodes[index]).forEach((part, at) =>
        assertPlaced(gameMatrix(part), parts[at].matrix, origin, id)
      );
      compared++;
    });
  }
  for (const { id, matrix } of cells.filter(({ id }) => id >>> 16 === landblock)) {
    assertPlaced(
      gameMatrix(groupOf(block, "cells").find((node) => node.getName() === id)),
      matrix,
      origin,
      id,
    );
    compared++;
  }
  return compared;
}

test("every object and cell of the conformance world is where ACE puts it", async () => {
  let compared = 0;
  for (
    const [centre, radius] of [[0xA9B4, 4], [0x0000, 1], [0x00FE, 0], [0xFE00, 0], [0xFEFE, 1]]
  ) {
    const [land] = (await exported(centre, { radius, scenery: false })).getDefaultScene()
      .listChildren();
    for (const block of land.listChildren()) {
      compared += assertObjects(
        block,
        Number(block.getName()),
        centre,
      );
    }
  }
  compared += assertObjects(named(await exported(0x01D9), "dungeon 0x01D9"), 0x01D9, 0x01D9);
  assertEquals(compared, 142 - 1 + 18 + 18 + 17);
});

test("the whole island is valid, has its hole, and names the one missing model", async () => {
  const [warn, messages] = listener();
  const root = await exported(0xA9B4, { radius: 4, warn });
  const blocks = namesIn(named(root, "land 0xA9B4"));
  assertEquals([blocks.length, blocks.includes("0xA7B7")], [80, false]);
  assertEquals(messages.map((message) => message.split(": ").at(-2)), ["Setup 0x0200DEAD"]);
  const names = root.listMeshes().map((mesh) => mesh.getName()).filter((name) =>
    GfxObj.owns(Number(name))
  );
  assertEquals(names.length, new Set(names).size, "instances share their meshes");
});

test("scenery is placed and scaled, unless it is left out", async () => {
  const { objects } = expectedWorld("scenery").landblocks.find(({ id }) => id === "0xA8B5");
  const nodes = groupOf(named(await exported(0xA8B5), "0xA8B5"), "scenery");
  assert(objects.length > 10);
  for (const { id, position: [x, y, z], scale } of objects) {
    const node = nodes.find((node) =>
      Math.hypot(...node.getTranslation().map((value, axis) => value - [x, z, -y][axis])) < 0.002
    );
    assertEquals(node?.getName(), id);
    assertClose(node.getScale(), [scale, scale, scale]);
  }
  assertEquals(named(await exported(0xA8B5, { scenery: false }), "scenery"), undefined);
});

test("the windmill's keys are ACE's frames", async () => {
  const { animated } = expectedWorld("objects");
  const root = await exported(0xA9B4);
  const animation = root.listAnimations().find((animation) =>
    animation.getName() === animated.animation
  );
  for (const { frame, matrices } of animated.frames) {
    for (const channel of animation.listChannels()) {
      const sampler = channel.getSampler(), value = sampler.getOutput().getElement(frame, []);
      assertClose([sampler.getInput().getScalar(frame)], [frame / 30]);
      channel.getTargetNode()
        [channel.getTargetPath() === "rotation" ? "setRotation" : "setTranslation"](value);
    }
    partsOf(named(root, animated.id)).forEach((part, at) =>
      assertPlaced(gameMatrix(part), matrices[at], 0xA9B4, `frame ${frame}`)
    );
  }
});

test("the ground has ACE's heights and diagonals, faces up, and has north at the top of its textures", async () => {
  const { heights, splits } = expectedWorld("terrain").landblocks.find(({ id }) => id === "0xABB4");
  const primitives = named(await exported(0xABB4), "ground 0xABB4").getMesh().listPrimitives();
  const [triangles, uvs] = ["POSITION", "TEXCOORD_0"].map((name) =>
    primitives.flatMap((primitive) => trianglesOf(primitive, name))
  );
  assertEquals(triangles.length, 128);
  triangles.forEach((triangle, index) => {
    const [a, b, c] = triangle.map(([x, , z]) => [x / 24, -z / 24]);
    const [x, y] = [0, 1].map((axis) => Math.min(a[axis], b[axis], c[axis]));
    assertClose(
      triangle.map(([, height]) => height),
      [a, b, c].map(([i, j]) => heights[9 * i + j]),
    );
    assertEquals((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]), 1);
    assertEquals(
      [a, b, c].filter(([i, j]) => i - x === j - y).length === 2,
      splits[8 * x + y] === 1,
    );
    assertClose(uvs[index].flat(), [a, b, c].flatMap(([i, j]) => [i - x, 1 - (j - y)]));
  });
});

test("buildings and cells leave out their untextured slots, and statics keep them", async () => {
  const village = await exported(0xA9B4), dungeon = await exported(0x01D9);
  const shells = [village, dungeon].flatMap((root) => named(root, "cells").listChildren());
  for (const node of [...shells, ...named(village, "buildings").listChildren()]) {
    assert(materialsOf(node).every((material) => material.getBaseColorTexture()), node.getName());
  }
  assertEquals(
    materialsOf(named(village, "0x0100000B")).map((material) => material.getBaseColorTexture()),
    [null],
  );
});

test("a dungeon has no ground, shares its meshes, and stays out of the land beside it", async () => {
  const root = await exported(0x01D9, { radius: 1 });
  assertEquals(namesIn(named(root, "dungeon 0x01D9")), ["cells", "cell statics"]);
  const looks = expectedWorld("objects").cells.filter(({ id }) => id >>> 16 === 0x01D9)
    .map(({ environment, structure, surfaces }) => `${environment} ${structure} ${surfaces}`);
  assertEquals(
    new Set(named(root, "cells").listChildren().map((node) => node.getMesh())).size,
    new Set(looks).size,
  );

  using dats = openDats(WORLD);
  const moved = (id) => id === 0x01D8FFFF ? 0xA9B4FFFF : id;
  const beside = {
    has: (type, id) => dats.has(type, moved(id)),
    get: (type, id) => dats.get(type, moved(id)),
  };
  const land = await readGlb(landblockToGlb(beside, 0x01D8, { radius: 1, groundSize: 4 }));
  assertEquals(namesIn(named(land, "0x01D9")), ["ground 0x01D9"]);
});

test("a cell alone is at the origin, with its statics moved along", async () => {
  using dats = openDats(WORLD);
  const { cells, objects } = expectedWorld("objects");
  for (const { id, matrix } of cells) {
    const node = named(await readGlb(cellToGlb(dats, Number(id))), id);
    assertClose(gameMatrix(node), [...mat4.identity()]);
    const local = [...matrix];
    local[12] -= 192 * (id >>> 24);
    local[13] -= 192 * (id >>> 16 & 255);
    objects.filter(({ cell }) => cell === id).forEach(({ parts }, index) => {
      const [part] = partsOf(groupOf(node, "cell statics")[index]);
      assertPlaced(mat4.multiply(local, gameMatrix(part)), parts[0].matrix, id >>> 16, id);
    });
  }
});

test("a cell's frame that is no number costs only its statics", async () => {
  using dats = openDats(WORLD);
  const [warn, messages] = listener();
  const source = changed(
    dats,
    EnvCell,
    (cell) => ({ ...cell, position: { ...cell.position, origin: vector(NaN, 0, 0) } }),
  );
  await assertValid(await cellToGlb(source, 0x01D90100, { warn }));
  assertEquals(messages, [
    "EnvCell 0x01D90100: its statics are left out, since its frame is not a number",
  ]);
});

test("what is missing or past a limit is refused by name", async () => {
  using dats = openDats(WORLD);
  await assertRejects(() => landblockToGlb(dats, 0xA7B7), DatError, "LandBlock 0xA7B7FFFF");
  await assertRejects(() => cellToGlb(dats, 0x01D90200), DatError, "EnvCell 0x01D90200");
  await assertRejects(() => landblockToGlb(dats, 0xA9B4, { radius: 9 }), DatError, "from 0 to 8");
  await assertRejects(
    () => landblockToGlb(dats, 0xA9B4, { groundSize: 0.5 }),
    DatError,
    "groundSize must be a whole number from 1 to 1024, not 0.5",
  );
  let seed = 1;
  const patchwork = changed(dats, LandBlock, (block) => ({
    ...block,
    terrain: block.terrain.map(() => (seed = seed * 48271 % 0x7FFFFFFF) & 0x7C),
  }));
  await assertRejects(
    () => landblockToGlb(patchwork, 0xA9B4, { radius: 4 }),
    DatError,
    "a ground size up to 2",
  );
});
