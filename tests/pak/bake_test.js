import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { crc32 } from "node:zlib";
import {
  bakePak,
  DatError,
  Dats,
  EnvCell,
  GfxObj,
  MemorySink,
  openDats,
  RenderSurface,
  Setup,
  Surface,
} from "../../mod.ts";
import { Preparer } from "../../src/assets/preparer.ts";
import { meshRequestOf } from "../../src/assets/requests.ts";
import { isDungeon } from "../../src/landblock/info.ts";
import { refreshPak } from "../../src/pak/bake.ts";
import { bakeMesh } from "../../src/pak/bake_mesh.ts";
import { patches, preparedLandblock } from "../../src/pak/baked_land.ts";
import { packBlob } from "../../src/pak/blob.ts";
import { FORMAT_VERSION, RECIPE_VERSION } from "../../src/pak/header.ts";
import { identityOf } from "../../src/pak/identity.ts";
import { landblockName, meshName, patchName, textureName } from "../../src/pak/names.ts";
import { Pak, stalenessOf } from "../../src/pak/pak.ts";
import { PakPreparer } from "../../src/pak/pak_preparer.ts";
import { PakWriter } from "../../src/pak/pak_writer.ts";
import { preparedMesh, preparedTexture } from "../../src/pak/serializer.ts";
import { text } from "../../src/pak/wire.ts";
import { memorySource } from "../../src/platform/bytes.ts";
import { neighbourhood } from "../../src/space/landblocks.ts";
import { repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { assertSame, damage, editFile, listening, namesIn, pakAt, rethrow } from "./support.js";

const test = await needing("write");

const SMALL = repoPath("tests/fixtures/pak");
const OLD_PAK = `${SMALL}/recipe2.pak`;
const VILLAGE = { landblock: 0xA9B4, radius: 0 };
const CRATE = 0x01000006;

function subjectsOf(dats) {
  return [...dats.ids(GfxObj), ...dats.ids(Setup), ...dats.all(EnvCell).map(([, cell]) => cell)];
}

/** Everything that a viewer could ask a `Preparer` for. */
function assetsOf(dats, preparer) {
  return subjectsOf(dats).map((subject) => {
    const prefab = preparer.prefab(
      typeof subject === "number" ? { sourceId: subject } : { cell: subject },
    );
    const requests = [prefab.model, ...prefab.particles].flatMap((model) => model?.parts ?? [])
      .flatMap((part) => part.levels.map(({ gfxObjId }) => meshRequestOf(part, gfxObjId)));
    const meshes = requests.map((request) => preparer.mesh(request));
    const textures = meshes.flatMap((mesh) => mesh?.batches ?? [])
      .flatMap(({ material: { texture } }) => texture ? preparer.texture(texture) : []);
    return {
      prefab,
      meshes,
      textures,
      edges: requests.map((request) => preparer.edgeLines(request)),
    };
  });
}

/** Gives the warnings with the pak, and the types of the records that it did not spare reading. */
function compareWithLive(dats, path, { compressed = true } = {}) {
  const warn = listening(), liveWarn = listening(), typesRead = new Set();
  const watched = {
    has: (type, id) => dats.has(type, id),
    get: (type, id) => (typesRead.add(type.name), dats.get(type, id)),
  };
  const pak = pakAt(path, warn);
  const baked = new PakPreparer(watched, warn, compressed, pak),
    live = new Preparer(dats, liveWarn, compressed);
  assertSame(assetsOf(dats, baked), assetsOf(dats, live));
  const { layerCount, side } = live.terrainArray();
  for (let layer = 0; layer < layerCount; layer++) {
    assertSame(baked.terrainLayer({ layer, side }), live.terrainLayer({ layer, side }));
  }
  return { warnings: warn.messages, liveWarnings: liveWarn.messages, typesRead };
}

function overlaid(dats, ...records) {
  const portal = new Map(records.map(([id, bytes]) => [id, bytes && { bytes, date: 0 }]));
  return new Dats({ ...dats.origin, overlay: { portal } });
}

function textureOf(dats, gfxObjId) {
  return new Preparer(dats, rethrow).mesh({ gfxObjId }).batches[0].material.texture;
}

/** Gives the reason why it was baked, if it was. */
async function refresh(dats, path, options = {}) {
  let said;
  await refreshPak(dats, path, { workers: 1, ...options, onStale: (reason) => said = reason });
  return said;
}

function editHeader(path, edit) {
  editFile(path, (bytes, view) => {
    edit(view);
    view.setUint32(508, crc32(bytes.subarray(0, 508)), true);
  });
}

test("the versions are pinned, and a pak baked earlier still equals what is prepared today", () => {
  // If this fails after a deliberate change, raise a version and bake the fixture again.
  assertEquals([FORMAT_VERSION, RECIPE_VERSION], [1, 2]);
  assertEquals(
    new TextDecoder().decode(Deno.readFileSync(OLD_PAK).subarray(0, 16)),
    "ACDATPAK\x01\0\0\0\x02\0\0\0",
  );
  using dats = openDats(SMALL);
  const pak = pakAt(OLD_PAK);
  for (const subject of subjectsOf(dats)) {
    const name = meshName(subject);
    assertSame(pak.get(name, preparedMesh), bakeMesh(new Preparer(dats, rethrow), subject), name);
  }
  const { warnings, typesRead } = compareWithLive(dats, OLD_PAK);
  assertEquals(warnings, []);
  assert(typesRead.has("PhysicsScript"), "the fixture should have an effect");
  for (const type of ["RenderSurface", "Environment", "ParticleEmitter"]) {
    assert(!typesRead.has(type), type);
  }
});

/** Compares the land from a pak with the live land, and gives how much of it was in the pak. */
function compareLand(dats, pak, { landblock: centre, radius }) {
  const [baked, live] = [new PakPreparer(dats, rethrow, true, pak), new Preparer(dats, rethrow)];
  const around = neighbourhood(centre, 13);
  assertSame(baked.patches(around), live.patches(around));
  const held = neighbourhood(centre, radius + 1).flatMap((landblock) => {
    const request = { landblock, dungeonOnly: landblock === centre && isDungeon(dats, centre) };
    if (!pak.get(landblockName(request), preparedLandblock)) return [];
    assertSame({ ground: undefined, ...baked.landblock(request) }, live.landblock(request));
    return baked.landblock(request);
  });
  return { held, grounds: around.filter((at) => pak.get(patchName(at), patches)).length };
}

test("so does its land, in which a lamp's owner is still the very entity", () => {
  using dats = openDats(SMALL);
  const { held: [{ entities, interior }], grounds } = compareLand(dats, pakAt(OLD_PAK), VILLAGE);
  assertEquals([grounds, new Set(entities.map(({ kind }) => kind)).size], [2, 4]);
  assert(entities.includes(interior.cells[0].lights[0].owner));
});

test("a pak of a place holds its land, but for what has a problem", async () => {
  using folder = tempFolder();
  using dats = openDats(WORLD);
  const path = `${folder.path}/a.pak`, scope = { ...VILLAGE, radius: 1 };
  assertEquals((await bakePak(dats, path, { scope, workers: 1 })).landblocks, 9);
  const { held, grounds } = compareLand(dats, pakAt(path), scope);
  assertEquals([held.length, grounds], [9, 9 * 9 - 1]);
  const bytes = Deno.readFileSync(path);
  await bakePak(dats, path, { scope, workers: 3 });
  assertSame(Deno.readFileSync(path), bytes);

  const cell = new Map([[0xA9B40100, null], [0xA8B3FFFF, { bytes: Uint8Array.of(1), date: 0 }]]);
  using broken = new Dats({ ...dats.origin, overlay: { cell } });
  assertEquals((await bakePak(broken, path, { scope, workers: 1 })).landblocks, 7);
  const [baked, live] = [pakAt(path), undefined].map((pak) => {
    const warn = listening(),
      preparer = pak ? new PakPreparer(broken, warn, true, pak) : new Preparer(broken, warn),
      around = neighbourhood(0xA9B4, 1);
    const ground = preparer.patches(around);
    const entities = around.map((at) =>
      preparer.landblock({ landblock: at, dungeonOnly: false }).entities
    );
    return { ground, entities, warnings: warn.messages };
  });
  assert(live.warnings.length >= 2);
  assertSame(baked, live);
});

test("every asset from a pak equals the live one, with any number of workers", async () => {
  using folder = tempFolder();
  using dats = openDats(WORLD);
  const [one, three] = [`${folder.path}/1.pak`, `${folder.path}/3.pak`];
  const progress = new Map();
  const onProgress = (stage, done, total) => progress.set(stage, done / total);
  const summary = await bakePak(dats, one, { workers: 1, warn: rethrow, onProgress });
  await bakePak(dats, three, { workers: 3 });
  assertSame(Deno.readFileSync(three), Deno.readFileSync(one));
  assertEquals([...progress], [["places", 1], ["meshes", 1], ["textures", 1]]);
  assertEquals(summary.bytes, Deno.statSync(one).size);
  assertEquals(summary.meshes + summary.textures, pakAt(one).header.blobCount);

  const { warnings, typesRead } = compareWithLive(dats, one);
  assertEquals(warnings, []);
  // Only the windmill's animation comes from the dats.
  assertEquals([...typesRead].sort(), ["Animation", "Setup"]);
  const dxt1Panel = textureName(textureOf(dats, 0x01000100));
  assertEquals(pakAt(one).get(dxt1Panel, preparedTexture).format, "bc1-rgba-unorm");
  assert(compareWithLive(dats, one, { compressed: false }).typesRead.has("RenderSurface"));
});

test("a pak of a place holds what is drawn there, and the rest comes from the dats", async () => {
  using folder = tempFolder();
  using dats = openDats(WORLD);
  const path = `${folder.path}/a.pak`, warn = listening();
  const room = dats.get(EnvCell, 0x01D90100);
  const holds = (subject) => pakAt(path).get(meshName(subject), preparedMesh) !== undefined;
  const { leftOut } = await bakePak(dats, path, { scope: VILLAGE, workers: 1, warn });
  assertEquals([holds(CRATE), holds(room), leftOut, warn.messages.length], [true, false, 1, 1]);
  assertStringIncludes(warn.messages[0], "Setup 0x0200DEAD");
  compareWithLive(dats, path);

  await bakePak(dats, path, { scope: { landblock: 0x01D9, radius: 0 }, workers: 1 });
  assertEquals([holds(0x01000100), holds(room)], [false, true]);
  const dungeon = { landblock: 0x01D9, radius: 0 };
  assert(compareLand(dats, pakAt(path), dungeon).held[0].interior.isDungeon);
  const nowhere = { landblock: 0x5050, radius: 2 };
  await assertRejects(() => bakePak(dats, path, { scope: nowhere }), DatError, "no land here");
  await assertRejects(
    () => bakePak(dats, path, { scope: { ...VILLAGE, radius: -1 } }),
    DatError,
    "radius",
  );
});

test("what has a problem is not baked, so it warns and is magenta just as without a pak", async () => {
  using folder = tempFolder();
  using whole = openDats(WORLD);
  const texture = textureOf(whole, CRATE), image = whole.get(RenderSurface, texture.imageId);
  const cut = RenderSurface.encode({ ...image, sourceData: image.sourceData.subarray(8) });
  const [surfaceId] = whole.get(GfxObj, 0x01000100).surfaces;
  const groundId =
    new Preparer(whole, rethrow).region().terrainInfo.landSurfaces.texMerge.roadMaps[0].textureId;
  using dats = overlaid(whole, [image.id, cut], [surfaceId, null], [groundId, null]);
  const path = `${folder.path}/a.pak`, warn = listening();
  await bakePak(dats, path, { workers: 1, warn });
  assertEquals(warn.messages.length, 3);
  const pak = pakAt(path);
  assertEquals(pak.get(textureName(texture), preparedTexture), undefined);
  assertEquals(pak.get(meshName(0x01000100), preparedMesh), undefined);
  const { warnings, liveWarnings } = compareWithLive(dats, path);
  assertEquals(warnings, liveWarnings);
  assertEquals(new Set(warnings), new Set(warn.messages));
});

test("a dressed model is not mistaken for the plain one in the pak", () => {
  using dats = openDats(SMALL);
  const [gfxObjId, other] = dats.ids(GfxObj);
  const oldTexture = dats.get(Surface, dats.get(GfxObj, gfxObjId).surfaces[0]).origTextureId;
  const skin = { textures: [{ oldTexture, newTexture: 0x0500DEAD }], recolors: [], paletteId: 0 };
  const preparer = new PakPreparer(dats, () => {}, true, pakAt(OLD_PAK));
  assert(preparer.mesh({ gfxObjId, skin }).batches[0].material.isPlaceholder);
  const appearance = { parts: [{ partIndex: 0, partId: other }] };
  assertEquals(
    preparer.prefab({ sourceId: gfxObjId, appearance }).model.parts[0].gfxObjId,
    other,
  );
});

test("a damaged blob is named, and prepared from the dats", () => {
  using folder = tempFolder();
  using dats = openDats(SMALL);
  const path = `${folder.path}/a.pak`, [id] = dats.ids(GfxObj);
  Deno.copyFileSync(OLD_PAK, path);
  const names = [meshName(id), "terrain layer 2"];
  for (const name of names) damage(path, name);
  assertEquals(
    [...new Set(compareWithLive(dats, path).warnings)],
    names.map((name) =>
      `${path}: the blob of ${name} is damaged, so it is prepared from the dats until the next ` +
      "bake: its checksum is wrong"
    ),
  );
});

test("other dats or another recipe mean a full bake of the same scope, with the reason", async () => {
  using folder = tempFolder();
  using dats = openDats(WORLD);
  const path = `${folder.path}/a.pak`;
  assertEquals(await refresh(dats, path, { scope: VILLAGE }), "it does not exist yet");
  const fresh = Deno.readFileSync(path);
  assertEquals(await refresh(dats, path), undefined);

  using lowres = openDats(WORLD, { highres: false });
  assertEquals(await refresh(lowres, path), "it was baked with a highres dat");
  assertEquals(pakAt(path).header.scope, VILLAGE);
  compareWithLive(lowres, path);
  editHeader(path, (view) => view.setUint32(12, 7, true));
  assertEquals(await refresh(dats, path), "it was baked by recipe 7, and this acdat has recipe 2");
  assertSame(Deno.readFileSync(path), fresh);
});

test("the first release's pak is baked again, for its own scope", async () => {
  using folder = tempFolder();
  using dats = openDats(SMALL);
  const path = `${folder.path}/released.pak`;
  Deno.copyFileSync(`${SMALL}/format1.pak`, path);
  const said = await refresh(dats, path, { scope: { landblock: 0xA9B4, radius: 3 } });
  assertEquals(said, "it was baked by recipe 1, and this acdat has recipe 2");
  assertEquals(pakAt(path).header.scope, VILLAGE);
  assertEquals(compareLand(dats, pakAt(path), VILLAGE).held.length, 1);
  assertEquals(await refresh(dats, path), undefined);
});

test("the identity follows every byte of the dats and of the overlay", () => {
  using dats = openDats(SMALL);
  const header = { recipe: RECIPE_VERSION, identity: identityOf(dats, VILLAGE) };
  const reasonFor = (other, baked = header) => {
    using opened = other;
    return stalenessOf(baked, identityOf(opened, VILLAGE));
  };
  const [id] = dats.ids(GfxObj), entry = dats.file("portal").entry(id);
  for (const word of [1, 2, 3]) {
    const words = new Uint32Array(Deno.readFileSync(dats.origin.portal).buffer);
    words[words.findIndex((value, at) => value === id && words[at + 1] === entry.offset) + word] +=
      256;
    const portal = { name: "portal", bytes: new Uint8Array(words.buffer) };
    assertEquals(
      reasonFor(new Dats({ ...dats.origin, portal })),
      "it was baked from another portal dat",
    );
  }
  const editedInPlace = (dat, { offset }) => {
    const bytes = Deno.readFileSync(dats.origin[dat]);
    bytes[offset + 20] ^= 1;
    return reasonFor(new Dats({ ...dats.origin, [dat]: { name: dat, bytes } }));
  };
  assertEquals(editedInPlace("portal", entry), "it was baked from another portal dat");
  const land = dats.file("cell").entry(0xA9B4FFFF);
  assertEquals(editedInPlace("cell", land), "it was baked from another cell dat");
  const highres = `${WORLD}/client_highres.dat`, cell = `${WORLD}/client_cell_1.dat`;
  assertEquals(
    reasonFor(new Dats({ ...dats.origin, highres })),
    "it was baked without a highres dat",
  );
  assertEquals(reasonFor(new Dats({ ...dats.origin, cell })), "it was baked from another cell dat");
  using otherLand = new Dats({ ...dats.origin, cell });
  assertEquals(identityOf(otherLand), identityOf(dats), "a pak of everything holds no land");
  // The land reaches 12 rings out, and depends on a 13th.
  for (
    const [id, matters] of [[0x9CA70000, true], [0xB6C1FFFF, true], [0xB7B4FFFF, false], [
      0xA9A6FFFF,
      false,
    ], [0xA9C20000, false]]
  ) {
    const overlay = { cell: new Map([[id, { bytes: Uint8Array.of(1), date: 0 }]]) };
    assertEquals(reasonFor(new Dats({ ...dats.origin, overlay })) !== undefined, matters);
  }

  using modded = overlaid(dats, [id, Uint8Array.of(1)]);
  const withOverlay = { ...header, identity: identityOf(modded, VILLAGE) };
  assertEquals(reasonFor(overlaid(dats, [id, null])), "it was baked without an overlay");
  assertEquals(reasonFor(overlaid(dats), withOverlay), "it was baked with an overlay");
  assertEquals(
    reasonFor(overlaid(dats, [id, Uint8Array.of(2)]), withOverlay),
    "it was baked from another overlay",
  );
  assertEquals(reasonFor(overlaid(dats, [id, Uint8Array.of(1)]), withOverlay), undefined);
});

test("a pak that is cut short, or whose header or table is damaged, is baked again", async () => {
  using folder = tempFolder();
  using dats = openDats(SMALL);
  const path = `${folder.path}/a.pak`;
  Deno.copyFileSync(OLD_PAK, path);
  const faults = {
    "it has 2000 bytes, but should have": (bytes) => bytes.subarray(0, 2000),
    "its header is damaged": (bytes) => bytes[30] ^= 1,
    "its table of contents is damaged": (bytes) => bytes[bytes.length - 9] ^= 1,
  };
  for (const [reason, fault] of Object.entries(faults)) {
    editFile(path, fault);
    assertStringIncludes(await refresh(dats, path), reason);
  }
  assertEquals(compareWithLive(dats, path).warnings, []);
});

test("a file that is no pak, or of a newer format, is refused and left alone", async () => {
  using folder = tempFolder();
  using dats = openDats(SMALL);
  const path = `${folder.path}/a.pak`;
  const files = [
    ["is not a pak", new Uint8Array(0)],
    ["is not a pak", new TextEncoder().encode("ACDAT")],
    ["is not a pak", Deno.readFileSync(dats.origin.portal)],
    ["pak format 2, newer than this acdat's 1", Deno.readFileSync(OLD_PAK).with(8, 2)],
  ];
  for (const [reason, bytes] of files) {
    Deno.writeFileSync(path, bytes);
    await assertRejects(() => bakePak(dats, path), DatError, reason);
    await assertRejects(() => refresh(dats, path), DatError, reason);
    assertSame(Deno.readFileSync(path), bytes);
  }
  await assertRejects(() => bakePak(dats, folder.path), DatError, folder.path);

  Deno.removeSync(path);
  const onProgress = () => Deno.writeTextFileSync(path, "written meanwhile");
  await assertRejects(() => bakePak(dats, path, { workers: 1, onProgress }), DatError, "not a pak");
  assertEquals([Deno.readTextFileSync(path), namesIn(folder.path)], ["written meanwhile", [
    "a.pak",
  ]]);
});

Deno.test("names with one hash are told apart, and only what shrinks much is deflated", () => {
  assertEquals(crc32("plumless"), crc32("buckeroo"));
  const noise = Array.from({ length: 9000 }, (_, at) => crc32(`${at}`)).join();
  const values = { plumless: "flat".repeat(9000), buckeroo: noise };
  const sink = new MemorySink(), writer = new PakWriter(sink);
  const blobs = Object.entries(values).map(([name, value]) => packBlob(name, text, value));
  assertEquals(blobs.map(({ bytes, size }) => bytes.length < size), [true, false]);
  for (const blob of blobs) writer.add(blob);
  writer.finish({ recipe: 1, identity: { portal: "", highres: "", overlay: "", cell: "" } });
  const pak = new Pak(memorySource("a.pak", sink.bytes), rethrow);
  for (const name of ["plumless", "buckeroo", "absent"]) {
    assertEquals(pak.get(name, text), values[name]);
  }
});
