import { assert, assertEquals, assertRejects } from "@std/assert";
import { mat4, vec3 } from "wgpu-matrix";
import { cellToGlb, landblocksToGlbs, landblockToGlb } from "../../export.ts";
import {
  DatError,
  EnvCell,
  GfxObj,
  LandBlock,
  LandBlockInfo,
  openDats,
  Region,
  Setup,
} from "../../mod.ts";
import { assertPlaced, listener, vector } from "../mesh/records.js";
import { contentOf, instance, weenie } from "../content/support.js";
import { editedWorld } from "../support/edited_world.js";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { assertClose } from "../support/geometry.js";
import { needing } from "../support/test.js";
import { assertValid, gameMatrix, jsonOf, named, namesIn, readGlb, trianglesOf } from "./glb.js";

const test = await needing("read");

const GROUPS = { stab: "statics", building: "buildings", indoor: "cell statics" };

const plainName = (node) => node.getName().replace(/ #\d+$/, "");

const groupOf = (block, name) =>
  block.listChildren().find((group) => plainName(group) === name).listChildren();

const partsOf = (node) =>
  Setup.owns(Number(plainName(node)))
    ? node.listChildren().filter((part) => plainName(part) !== "light")
    : [node];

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
    assertEquals(nodes.map(plainName), expected.map(({ id }) => id));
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
    assertEquals(plainName(node), id);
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

test("names are unique, and extras say what a node is and where a cell's portals lead", async () => {
  const names = (await exported(0xA9B4, { radius: 1, collision: true })).listNodes().map((node) =>
    node.getName()
  );
  assertEquals(new Set(names).size, names.length);
  const root = await exported(0x01D9), { cells, objects } = expectedWorld("objects");
  for (const { id, portals } of cells.filter(({ id }) => id >>> 16 === 0x01D9)) {
    const extras = named(root, id).getExtras();
    assertEquals([extras.id, extras.portals.map(({ to }) => to)], [
      id,
      portals.map(({ to }) => to),
    ]);
    portals.forEach(({ corners }, at) =>
      assertClose(extras.portals[at].corners, corners.flatMap(([x, y, z]) => [x, z, -y]), 0.002)
    );
  }
  assertEquals(
    named(root, "cell statics").listChildren().map((node) => node.getExtras()),
    objects.filter(({ cell }) => cell >>> 16 === 0x01D9)
      .map(({ id, cell, index }) => ({ id, cell, placedBy: `${cell}.staticObjects.${index}` })),
  );
});

test("each lamp indoors is a point light, also one with nothing to see", async () => {
  using world = editedWorld();
  const lamp = world.edit(Setup, 0x02000005),
    [{ viewSpaceLocation, falloff }] = lamp.lights.values();
  lamp.parts = [];
  for (const landblock of [0x01D9, 0xA9B4]) {
    const bytes = await landblockToGlb(world, landblock, { groundSize: 4 });
    const { nodes, extensions } = jsonOf(bytes), root = await readGlb(bytes);
    const places = nodes.filter((node) => node.extensions?.KHR_lights_punctual)
      .map(({ name }) => [...gameMatrix(named(root, name)).slice(12, 15)]);
    const lamps = expectedWorld("objects").objects
      .filter(({ id, cell }) => id === "0x02000005" && cell >>> 16 === landblock);
    const origin = Object.values(viewSpaceLocation.origin);
    assertEquals(places.length, lamps.length);
    lamps.forEach(({ position, rotation }, at) =>
      assertClose(places[at], [...vec3.add(position, vec3.transformQuat(origin, rotation))], 0.002)
    );
    const { lights } = extensions.KHR_lights_punctual;
    assertEquals(lights.map(({ type, range }) => [type, range]), [["point", 1.5 * falloff]]);
  }
});

test("a lantern that shines is half clear, so that its light gets out", async () => {
  const alphasIn = async (landblock, group) =>
    partsOf(
      groupOf(await exported(landblock).then((root) => named(root, group).getParentNode()), group)
        .find((node) => plainName(node) === "0x02000005"),
    ).flatMap(materialsOf)
      .filter((material) => material.getEmissiveFactor()[0] > 0).map((material) =>
        material.getAlpha()
      );
  assert((await alphasIn(0x01D9, "cell statics")).includes(0.5));
  assert((await alphasIn(0xA9B4, "statics")).every((alpha) => alpha === 1));
});

test("the ground is cut out of the rooms that it passes through, and nowhere else", async () => {
  using world = editedWorld();
  const { landDefs } = world.edit(Region, 0x13000000);
  landDefs.landHeightTable = landDefs.landHeightTable.map((height) => height + 1);
  const root = await readGlb(landblockToGlb(world, 0xA9B4, { groundSize: 4 }));
  const triangles = named(root, "ground 0xA9B4").getMesh().listPrimitives()
    .flatMap((primitive) => trianglesOf(primitive));
  const layersAt = (x, y) =>
    triangles.filter((corners) =>
      corners.every(([ax, , az], at) => {
        const [bx, , bz] = corners[(at + 1) % 3];
        return (bx - ax) * (y + az) + (bz - az) * (x - ax) > 0;
      })
    ).length;
  const rooms = expectedWorld("objects").cells.filter(({ id }) => id >>> 16 === 0xA9B4);
  assertEquals(rooms.map(({ inside: [x, y] }) => layersAt(x, y)), [0, 0, 0, 0, 0]);
  for (let degrees = 1; degrees < 360; degrees += 7) {
    const [x, y] = rooms[0].position, angle = degrees * Math.PI / 180;
    assertEquals(layersAt(x + 10 * Math.cos(angle), y + 10 * Math.sin(angle)), 1);
  }
});

test("a room's walls are drawn in, so that none lies against the next room's", async () => {
  using dats = openDats(WORLD);
  const [{ id, inside, position }] = expectedWorld("objects").cells;
  const points = named(await readGlb(cellToGlb(dats, Number(id))), id).getMesh().listPrimitives()
    .flatMap((primitive) => trianglesOf(primitive))
    .filter(([a, ...others]) => others.every((b) => Math.abs(a[1] - b[1]) < 0.01)).flat();
  const [floor, ceiling] = [Math.min, Math.max].map((end) => end(...points.map(([, y]) => y)));
  const height = 2 * (inside[2] - position[2]);
  assert(
    floor > 0 && floor < 0.001 && ceiling < height && ceiling > height - 0.001,
    `${floor} ${ceiling}`,
  );
});

test("the emptied rooms of a removed building are left out, and other sealed rooms stay", async () => {
  using world = editedWorld();
  const cellCount = async (landblock) =>
    named(await readGlb(landblockToGlb(world, landblock, { groundSize: 4 })), "cells")
      ?.listChildren().length;
  const info = world.edit(LandBlockInfo, 0xA9B4FFFE);
  info.buildings = info.buildings.filter(({ portals }) => portals.length === 0);
  assertEquals(await cellCount(0xA9B4), 5);
  const rooms = [0, 1, 2, 3, 4].map((at) => world.edit(EnvCell, 0xA9B40100 + at));
  for (const room of rooms) room.staticObjects = [];
  assertEquals(await cellCount(0xA9B4), undefined);
  for (const room of rooms) room.cellPortals = [];
  assertEquals(await cellCount(0xA9B4), 5);
});

test("a dungeon needs no LandBlock", async () => {
  using world = editedWorld();
  const whole = await landblockToGlb(world, 0x01D9);
  world.remove(0x01D9FFFF);
  assertEquals(await landblockToGlb(world, 0x01D9, { warn: world.warn }), whole);
  assertEquals(world.problems, []);
});

test("instancing draws the scenery's parts where its nodes did", async () => {
  using dats = openDats(WORLD);
  const bytes = await landblockToGlb(dats, 0xA8B5, { groundSize: 4, instancing: true });
  await assertValid(bytes);
  const { nodes, meshes, accessors, bufferViews } = jsonOf(bytes);
  const start = 28 + new DataView(bytes.buffer).getUint32(12, true);
  const drawn = nodes.flatMap(({ mesh, extensions }) => {
    const { TRANSLATION, ROTATION, SCALE } = extensions?.EXT_mesh_gpu_instancing.attributes ?? {};
    const read = (index, at, width) =>
      new Float32Array(
        bytes.buffer,
        start + bufferViews[accessors[index].bufferView].byteOffset + 4 * width * at,
        width,
      );
    return Array.from({ length: accessors[SCALE]?.count }, (_, at) => {
      const turned = mat4.scale(mat4.fromQuat(read(ROTATION, at, 4)), read(SCALE, at, 3));
      return [meshes[mesh].name, mat4.setTranslation(turned, read(TRANSLATION, at, 3))];
    });
  });
  const plain = [];
  named(await exported(0xA8B5), "scenery").traverse((node) => node.getMesh() && plain.push(node));
  assert(plain.length > 10 && nodes.length < plain.length);
  assertEquals(drawn.length, plain.length);
  for (const node of plain) {
    const isThere = ([name, matrix]) =>
      name === node.getMesh().getName() &&
      node.getWorldMatrix().every((value, at) => Math.abs(value - matrix[at]) < 0.001);
    assert(drawn.some(isThere), node.getName());
  }
});

test("a file for each landblock has what one file has, in the same place", async () => {
  using dats = openDats(WORLD);
  const whole = await exported(0xA9B4, { radius: 1 }), landblocks = [];
  const factsOf = (block) => {
    const facts = [];
    block.traverse((node) =>
      facts.push([
        plainName(node),
        node.getWorldMatrix(),
        node.getMesh()?.listPrimitives()[0].getAttribute("NORMAL").getArray(),
      ])
    );
    return facts;
  };
  for (const { landblock, bytes } of landblocksToGlbs(dats, 0xA9B4, { radius: 1, groundSize: 4 })) {
    const [block] = (await readGlb(bytes)).getDefaultScene().listChildren()[0].listChildren();
    assertEquals([Number(block.getName()), factsOf(block)], [
      landblock,
      factsOf(named(whole, block.getName())),
    ]);
    landblocks.push(block.getName());
  }
  assertEquals(landblocks, namesIn(named(whole, "land 0xA9B4")));
});

test("content's weenies stand in a place under their names, and hidden ones do not", async () => {
  using dats = openDats(WORLD);
  const content = contentOf(
    weenie(1, "Ghostly Table", 1, { d_i_d: { 1: 0x02000003 }, float: { 39: 2, 76: 0.25 } }),
    weenie(2, "Unseen", 1, { bool: { 18: 1 } }),
    weenie(3, "Lamp", 1, { d_i_d: { 1: 0x02000005 } }),
    instance(0x701D9000, 1, [0x01D90100, 60, -10, 0]),
    instance(0x701D9001, 2, [0x01D90100, 61, -10, 0]),
    instance(0x701D9002, 3, [0x01D90101, 60, -20, 0]),
    instance(0x7AAB4000, 1, [0xAAB40001, 3, 4, 70]),
  );
  const dungeon = await exported(0x01D9, { content }), table = named(dungeon, "Ghostly Table");
  assertEquals(namesIn(named(dungeon, "weenies")), ["Ghostly Table", "Lamp"]);
  assertEquals([table.getTranslation(), table.getScale()], [[60, 0, 10], [2, 2, 2]]);
  assertEquals(table.getExtras(), {
    id: "0x02000003",
    cell: "0x01D90100",
    wcid: 1,
    guid: "0x701D9000",
    name: "Ghostly Table",
  });
  const alphaOf = (node) =>
    materialsOf(node.listChildren()[0]).map((
      material,
    ) => [material.getAlphaMode(), material.getAlpha()])[0];
  assertEquals(alphaOf(table), ["BLEND", 0.75]);
  assertEquals(plainName(named(dungeon, "Lamp").listChildren().at(-1)), "light");

  const land = await exported(0xA9B4, { content, radius: 1 });
  assertClose(gameMatrix(named(land, "Ghostly Table")).slice(12, 15), [195, 4, 70]);
  assertEquals(alphaOf(named(land, "0x02000003")), ["OPAQUE", 1]);
  assertEquals(namesIn(named(await readGlb(cellToGlb(dats, 0x01D90101, { content })), "weenies")), [
    "Lamp",
  ]);
});
