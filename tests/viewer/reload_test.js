// A running viewer follows its dats. The oracle is a new viewer of the dats as they then are.
import { Worker } from "node:worker_threads";
import { assert, assertEquals, assertNotEquals, fail } from "@std/assert";
import {
  bakePak,
  EnvCell,
  GfxObj,
  LandBlock,
  LandBlockInfo,
  openDats,
  Palette,
  Region,
  RenderSurface,
  Scene,
  Setup,
  Surface,
} from "../../mod.ts";
import { readMaterial } from "../../src/mesh/material.ts";
import { frameAt } from "../../src/space/frame.ts";
import { resolveImageId } from "../../src/texture/texture_ref.ts";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { aim, openViewer, SIZE, VILLAGE } from "./looking.js";

const test = await needing("write", "gpu");

const [CRATE, PANEL, PALETTED_PANEL, PINE, LAMP] = [
  0x01000006,
  0x01000107,
  0x01000104,
  0x02000001,
  0x02000005,
];
const [INFO, LAND, INN, REGION] = [0xA9B4FFFE, 0xA9B4FFFF, 0xA9B40100, 0x13000000];
const OVER_THE_SAMPLES = [[52, 46, 70], [52, 66, 65]],
  IN_THE_INN = [[64.5, 134.5, 66.6], [60.8, 135.4, 66]];

function edit(dats, type, id, change) {
  const record = dats.get(type, id);
  change(record);
  dats.put(type, id, record);
}

const textureOf = (dats, id) => readMaterial(dats, dats.get(GfxObj, id).surfaces[0], fail).texture;
const invert = (dats, id) =>
  edit(
    dats,
    RenderSurface,
    id,
    (image) => image.sourceData = image.sourceData.map((byte, at) => at % 4 === 3 ? byte : ~byte),
  );
const inflate = (dats, id) =>
  edit(
    dats,
    GfxObj,
    id,
    ({ vertexArray: { vertices } }) => vertices.origin = vertices.origin.map((at) => 1.5 * at),
  );

/** Gives an image other pixels and another size. */
const paint = (dats, id, side, ...bgra) =>
  edit(
    dats,
    RenderSurface,
    id,
    (image) =>
      Object.assign(image, {
        width: side,
        height: side,
        format: 21,
        sourceData: new Uint8Array(4 * side * side).map((_, at) => bgra[at % 4]),
      }),
  );

const groundImages = (dats) =>
  dats.get(Region, REGION).terrainInfo.landSurfaces.texMerge.terrainDesc.map(({ terrainTex }) =>
    resolveImageId(dats, terrainTex.textureId)
  );

/** Each is seen from over the samples, unless it says otherwise. */
const CHANGES = {
  "an image": [(dats) => invert(dats, textureOf(dats, PANEL).imageId)],
  "an image's size": [(dats) => paint(dats, textureOf(dats, CRATE).imageId, 8, 255, 0, 0, 255)],
  "a palette": [
    (dats) =>
      edit(
        dats,
        Palette,
        textureOf(dats, PALETTED_PANEL).paletteId,
        ({ colors }) => colors.fill(0xFF00FF00),
      ),
  ],
  "a surface": [
    (dats) =>
      edit(
        dats,
        Surface,
        dats.get(GfxObj, CRATE).surfaces[0],
        (surface) => surface.translucency = 0.6,
      ),
  ],
  "a mesh": [(dats) => inflate(dats, CRATE)],
  "a deleted mesh": [(dats) => dats.delete(GfxObj, CRATE)],
  "a model that was missing": [
    (dats) => dats.put(Setup, 0x0200DEAD, { ...dats.get(Setup, PINE), id: 0x0200DEAD }),
    [[77, 80, 68], [77, 92, 66]],
  ],
  "a placement": [
    (dats) =>
      edit(
        dats,
        LandBlockInfo,
        INFO,
        ({ objects }) => objects.find(({ id }) => id === CRATE).frame.origin.z += 2,
      ),
  ],
  "the land": [
    (dats) =>
      edit(dats, LandBlock, LAND, (land) => land.height = land.height.map((height) => height - 2)),
  ],
  "a neighbour's land": [
    (dats) => edit(dats, LandBlock, 0xA9B5FFFF, ({ height }) => height.fill(90)),
  ],
  "a deleted landblock": [(dats) => dats.delete(LandBlock, LAND)],
  "the ground's images": [
    (dats) => groundImages(dats).forEach((id) => paint(dats, id, 4, 0, 0, 200, 255)),
  ],
  "the size of the ground's images": [
    (dats) => paint(dats, groundImages(dats)[1], 512, 0, 200, 200, 255),
  ],
  "the scenery": [
    (dats) =>
      dats.ids(Scene).forEach((id) =>
        edit(dats, Scene, id, ({ objects }) => objects.forEach((object) => object.frequency /= 2))
      ),
    [[96, 20, 140], [96, 200, 60]],
  ],
  "the sky": [
    (dats) =>
      edit(
        dats,
        Region,
        REGION,
        ({ skyInfo }) => skyInfo.dayGroups[0].skyTime.forEach((time) => time.ambBright = 1),
      ),
  ],
  "a lamp's light": [(dats) =>
    edit(dats, Setup, LAMP, ({ lights }) =>
      lights.set(0, {
        viewSpaceLocation: frameAt(0, 0, 2),
        color: { red: 255, green: 0, blue: 0, alpha: 255 },
        intensity: 100,
        falloff: 8,
        coneAngle: 0,
      })), IN_THE_INN],
  "a cell's furniture": [
    (dats) =>
      [0, 1, 2, 3, 4].forEach((cell) =>
        edit(dats, EnvCell, INN + cell, (record) => record.staticObjects = [])
      ),
    IN_THE_INN,
  ],
};

/** A viewer with the cross-check on, whose findings are in `.differences`. */
async function following(dats, options) {
  const differences = [], onCacheDifference = (difference) => differences.push(difference);
  return Object.assign(
    await openViewer({ radius: 1, far: 1, onCacheDifference, ...options }, dats),
    { differences },
  );
}

async function pictureOf(viewer, view = OVER_THE_SAMPLES) {
  aim(viewer, ...view);
  return (await viewer.screenshot(SIZE)).pixels.toBase64();
}

async function freshPicture(dats, view) {
  using viewer = await openViewer({ radius: 1, far: 1 }, dats.origin);
  return await pictureOf(viewer, view);
}

const loadedOf = ({ stats: { meshes, textures, landblocks, cacheEntries, groups } }) => ({
  meshes,
  textures,
  landblocks,
  cacheEntries,
  groups,
});

async function checkChange(dats, viewer, name) {
  const [change, view] = CHANGES[name];
  const before = await pictureOf(viewer, view), loaded = loadedOf(viewer);
  change(dats);
  const after = await pictureOf(viewer, view);
  assert(after !== before, `${name} changed nothing`);
  assert(after === await freshPicture(dats, view), `${name} differs from a new viewer's`);
  dats.revert();
  assert(await pictureOf(viewer, view) === before, `${name} did not come back`);
  assertEquals([loadedOf(viewer), viewer.differences], [loaded, []], name);
}

test("each kind of change shows as in a new viewer, and reverting it leaves nothing behind", async () => {
  using dats = openDats(WORLD);
  using viewer = await following(dats);
  for (const name in CHANGES) await checkChange(dats, viewer, name);
});

test("so it does when the viewer started from a pak", async () => {
  using folder = tempFolder();
  using dats = openDats(WORLD);
  const pak = `${folder.path}/a.pak`;
  await bakePak(dats, pak, { scope: { landblock: VILLAGE, radius: 1 } });
  const baked = Deno.readFileSync(pak);
  for (
    const name of [
      "an image",
      "a palette",
      "a mesh",
      "a placement",
      "the land",
      "the ground's images",
      "a lamp's light",
    ]
  ) {
    using viewer = await following(dats, { pak });
    await checkChange(dats, viewer, name);
  }
  assertEquals(Deno.readFileSync(pak), baked);
});

/** How many assets of each kind the workers are asked for while `action` runs. */
async function preparedDuring(action) {
  const counts = {}, { postMessage } = Worker.prototype;
  Worker.prototype.postMessage = function (envelope) {
    const [message] = envelope;
    const { kind, requests } = message.task === "prepare" ? message.input : {};
    if (kind) counts[kind] = (counts[kind] ?? 0) + requests.length;
    postMessage.call(this, envelope);
  };
  await action().finally(() => Worker.prototype.postMessage = postMessage);
  return counts;
}

test("only what was made from a record is prepared and classified again", async () => {
  using dats = openDats(WORLD);
  using viewer = await following(dats);
  await pictureOf(viewer);
  const entities = viewer.listEntities(), position = viewer.position;
  const after = async (name) => {
    const prepared = await preparedDuring(() => (CHANGES[name][0](dats), viewer.screenshot(SIZE)));
    return { ...prepared, classified: viewer.stats.classified };
  };
  // One panel has the image.
  assertEquals(await after("an image"), { texture: 1, sizedMesh: 1, prefab: 1, classified: 1 });
  // One Setup is made of crates. Landblocks are read again, since its size decides where it fits.
  const hasCrate = ({ kind, sourceId: id }) =>
    kind !== "cell" &&
    (Setup.owns(id) && dats.has(Setup, id) ? dats.get(Setup, id).parts : [id]).includes(CRATE);
  const classified = entities.filter(hasCrate).length,
    { populatedLandblock: landblock, ...rest } = await after("a mesh");
  assertEquals(rest, { sizedMesh: 1, prefab: 2, classified });
  assert(landblock > 0 && classified < entities.length / 10);
  assertEquals(viewer.listEntities(), entities);
  assertEquals(await after("a placement"), { populatedLandblock: 1, classified: 1 });
  const ids = (entities) => new Set(entities.map(({ id }) => id));
  assertEquals(ids(entities).difference(ids(viewer.listEntities())).size, 1);
  assertEquals([viewer.position, viewer.differences], [position, []]);
});

test("entities keep their ids when an entry before theirs goes, and name their new entry", async () => {
  using dats = openDats(WORLD);
  using viewer = await following(dats, { radius: 0 });
  await viewer.loaded();
  const crate = () => viewer.listEntities().find(({ sourceId }) => sourceId === CRATE),
    before = crate();
  const index = dats.get(LandBlockInfo, INFO).objects.findIndex(({ id }) => id === CRATE);
  assertEquals(before.placedBy, { id: INFO, list: "objects", index });
  edit(dats, LandBlockInfo, INFO, ({ objects }) => objects.shift());
  await viewer.loaded();
  assertEquals(crate(), { ...before, placedBy: { id: INFO, list: "objects", index: index - 1 } });
});

test("a spawn on the ground follows the land, and a model shown alone keeps its camera", async () => {
  using dats = openDats(WORLD);
  using viewer = await following(dats, { radius: 0 });
  const id = viewer.entities.spawn({ sourceId: CRATE, at: { landblock: VILLAGE } });
  const height =
    async () => (await viewer.loaded(),
      viewer.listEntities().find((entity) => entity.id === id).position.z);
  await height();
  edit(dats, LandBlock, LAND, ({ height }) => height.fill(10));
  assertEquals(await height(), dats.get(Region, REGION).landDefs.landHeightTable[10]);

  await viewer.showModel({ sourceId: CRATE });
  const before = await viewer.screenshot(SIZE), eye = [...viewer.cameras.camera.eye];
  inflate(dats, CRATE);
  assertNotEquals((await viewer.screenshot(SIZE)).pixels.toBase64(), before.pixels.toBase64());
  assertEquals([...viewer.cameras.camera.eye], eye);
});

test("without a Region the last good land stays, and is said to", async () => {
  using dats = openDats(WORLD);
  using viewer = await following(dats);
  const before = await pictureOf(viewer);
  dats.delete(Region, REGION);
  assert(await pictureOf(viewer) === before);
  assert(viewer.warnings.some((text) => text.includes("Region 0x13000000: no such record")));
  dats.revert();
  await checkChange(dats, viewer, "the land");
});

test("changes that come while it loads, and while earlier ones do, are all shown in the end", async () => {
  using dats = openDats(WORLD);
  using viewer = await following(dats);
  const names = Object.keys(CHANGES).filter((name) => !name.includes("deleted"));
  for (const [turn, name] of [...names, ...names.toReversed()].entries()) {
    CHANGES[name][0](dats);
    await new Promise((resolve) => setTimeout(resolve, turn % 7 * 3));
    if (turn === 20) await viewer.goTo("01D9").then(() => viewer.goTo("A9B4"));
  }
  assert(await pictureOf(viewer) === await freshPicture(dats));
  assertEquals(viewer.differences, []);
});

test("a hundred reloads leave the GPU's buffers and textures as they were", async () => {
  const { createBuffer, createTexture } = GPUDevice.prototype, living = new Map();
  const counting = (create, sizeOf) =>
    function (descriptor) {
      const made = create.call(this, descriptor), { destroy } = made;
      living.set(made, sizeOf(descriptor.size));
      return Object.assign(made, { destroy: () => (living.delete(made), destroy.call(made)) });
    };
  using undo = new DisposableStack();
  undo.defer(() => Object.assign(GPUDevice.prototype, { createBuffer, createTexture }));
  GPUDevice.prototype.createBuffer = counting(createBuffer, (size) => size);
  GPUDevice.prototype.createTexture = counting(
    createTexture,
    (sides) => sides.reduce((a, b) => a * b),
  );

  using dats = openDats(WORLD);
  using viewer = await openViewer({}, dats);
  const names = [
    "an image's size",
    "a mesh",
    "a placement",
    "the size of the ground's images",
    "a lamp's light",
  ];
  const sizeAfter = async (reloads) => {
    for (let turn = 0; turn < reloads / 2; turn++) {
      for (const change of [CHANGES[names[turn % names.length]][0], () => dats.revert()]) {
        change(dats);
        await viewer.screenshot({ width: 8, height: 8 });
      }
    }
    return [living.values().reduce((a, b) => a + b), loadedOf(viewer)];
  };
  const settled = await sizeAfter(10);
  assertEquals(await sizeAfter(100), settled);
});
