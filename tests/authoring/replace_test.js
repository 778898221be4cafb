// Export, edit, and import again.
import { WebIO } from "@gltf-transform/core";
import { assert, assertEquals } from "@std/assert";
import { toGlb, toPng } from "../../export.ts";
import { Animation, CharGen, GfxObj, MotionTable, openDats, readImage, Setup } from "../../mod.ts";
import { importModel, lintDats, overlayFiles } from "../../modding.ts";
import { polygonPoints } from "../../src/authoring/geometry/records.ts";
import { nodesOf } from "../../src/authoring/geometry/trees.ts";
import { frameAt } from "../../src/space/frame.ts";
import { demo } from "../demo/worlds.js";
import { noProblem, writeFiles } from "../support/dats.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { drawn, rounded } from "./models.js";

const test = await needing("write");
const [COTTAGE, INN, TABLE, WINDMILL] = [0x01000001, 0x01000003, 0x02000003, 0x02000006];

async function edited(dats, id, edit, options) {
  const io = new WebIO(), document = await io.readBinary(await toGlb(dats, id, options));
  edit(document.getRoot());
  return io.writeBinary(document);
}

async function replace(dats, id, edit, options) {
  using folder = tempFolder();
  const path = `${writeFiles(folder.path, { "a.glb": await edited(dats, id, edit) })}/a.glb`;
  const { records } = await importModel(dats, path, { replace: id, ...options });
  assertEquals(lintDats(dats), []);
  return records.map(({ type }) => type.name);
}

/** Gives a mesh of its own to a node, twice as tall. */
function stretch(node) {
  const mesh = node.getMesh().clone();
  for (const shared of mesh.listPrimitives()) {
    const positions = shared.getAttribute("POSITION"),
      taller = positions.getArray().map((value, at) => at % 3 === 1 ? 2 * value : value);
    mesh.removePrimitive(shared).addPrimitive(
      shared.clone().setAttribute("POSITION", positions.clone().setArray(taller)),
    );
  }
  node.setMesh(mesh);
}

const partNode = (root, index) =>
  root.listNodes().find((node) => node.getName().startsWith(`part ${index} `));
const pointsOf = (triangles) => triangles.flatMap(({ points }) => points).map(String).sort();

test("no model of the world changes by being exported, saved anew and laid over it", async () => {
  using dats = openDats(WORLD), folder = tempFolder();
  for (const id of [...dats.ids(GfxObj), ...dats.ids(Setup)]) {
    writeFiles(folder.path, { [`0x0${id.toString(16)}.glb`]: await edited(dats, id, () => {}) });
  }
  using overlaid = overlayFiles(dats, [folder.path], { warn: noProblem });
  assertEquals(overlaid.origin.overlay, {});
});

test("nor does one with its collision, or one that is rigged for a table's motions", async () => {
  using dats = openDats(WORLD), folder = tempFolder();
  for (const id of [...dats.ids(GfxObj), ...dats.ids(Setup)]) {
    const glb = await edited(dats, id, () => {}, { collision: true });
    writeFiles(folder.path, { [`0x0${id.toString(16)}.glb`]: glb });
  }
  using overlaid = overlayFiles(dats, [folder.path], { warn: noProblem });
  assertEquals(overlaid.origin.overlay, {});

  using island = demo().fork();
  const { setupId, motionTable } = island.get(CharGen, CharGen.firstId).heritageGroups.get(1)
    .genders.get(1);
  const walk = island.get(
    Animation,
    island.get(MotionTable, motionTable).cycles.get(0x3D0005).anims[0].animId,
  );
  const posFrames = walk.partFrames.map(() => frameAt(0, 0.1, 0));
  island.put(Animation, walk.id, { ...walk, flags: 1, posFrames });
  for (const animation of [{ id: motionTable, motion: "all" }, { id: walk.id }]) {
    const glb = await edited(island, setupId, () => {}, {
      animation,
      rootMotion: true,
      collision: true,
    });
    const path = `${writeFiles(folder.path, { "a.glb": glb })}/a.glb`;
    assertEquals(
      (await importModel(island, path, { replace: setupId, warn: noProblem })).records,
      [],
    );
  }
});

test("exported collision shapes come back in a new model", async () => {
  using dats = openDats(WORLD), folder = tempFolder();
  const cylSpheres = [1, 2].map((x) => ({ origin: { x, y: 3, z: 0.5 }, radius: x / 4, height: 2 }));
  const spheres = [{ origin: { x: 0, y: -1, z: 1 }, radius: 0.75 }];
  const imported = async (model) => {
    const path = `${
      writeFiles(folder.path, { "a.glb": await toGlb(dats, model, { collision: true }) })
    }/a.glb`;
    return dats.get(Setup, (await importModel(dats, path)).id);
  };
  const round = await imported({ ...dats.get(Setup, TABLE), cylSpheres, spheres });
  const numbersOf = (shapes) =>
    shapes.map(({ origin, ...sizes }) => rounded(Object.values({ ...origin, ...sizes })));
  assertEquals(
    [round.cylSpheres, round.spheres].map(numbersOf),
    [cylSpheres, spheres].map(numbersOf),
  );
  const cornersOf = ({ vertexArray, physicsPolygons }) =>
    new Set(
      polygonPoints(vertexArray.vertices, physicsPolygons).flat().map((at) => rounded(at).join()),
    );
  const before = cornersOf(dats.get(GfxObj, COTTAGE));
  assert(before.size > 0);
  assertEquals(cornersOf(dats.get(GfxObj, (await imported(COTTAGE)).parts[0])), before);
});

test("an edited part gets its own GfxObj if it shares one, and the others stay as they are", async () => {
  using dats = openDats(WORLD), original = openDats(WORLD), folder = tempFolder();
  const before = original.get(Setup, TABLE);
  const glb = await edited(dats, TABLE, (root) => stretch(partNode(root, 2)));
  using overlaid = overlayFiles(dats, [writeFiles(folder.path, { "0x02000003 taller.glb": glb })]);
  const after = overlaid.get(Setup, TABLE);
  assertEquals([after.parts, after.placementFrames], [
    before.parts.with(2, 0x0100F001),
    before.placementFrames,
  ]);
  const [was, is] = [original, overlaid].map((dats) =>
    Map.groupBy(drawn(dats, TABLE), ({ part }) => part === 2)
  );
  const heightOf = (triangles) => {
    const heights = triangles.flatMap(({ points }) => points.map(([, , z]) => z));
    return Math.max(...heights) - Math.min(...heights);
  };
  assertEquals([is.get(false), heightOf(is.get(true)).toFixed(2)], [
    was.get(false),
    (2 * heightOf(was.get(true))).toFixed(2),
  ]);
  assertEquals(is.get(true)[0].material, was.get(true)[0].material);
});

test("a part that is only moved gets a new pose and no new mesh", async () => {
  using dats = openDats(WORLD);
  const before = drawn(dats, TABLE).filter(({ part }) => part === 0);
  const lift = (node) =>
    node.setTranslation(node.getTranslation().map((value, at) => at === 1 ? value + 1 : value));
  assertEquals(await replace(dats, TABLE, (root) => lift(partNode(root, 0))), ["Setup"]);
  const lifted = before.map(({ points }) => ({
    points: points.map(([x, y, z]) => [x, y, Number((z + 1).toFixed(3))]),
  }));
  assertEquals(pointsOf(drawn(dats, TABLE).filter(({ part }) => part === 0)), pointsOf(lifted));
});

test("the collision stays unless another is asked for", async () => {
  using dats = openDats(WORLD);
  const collisionOf = (
    { vertexArray, physicsPolygons, physicsBSP },
  ) => [polygonPoints(vertexArray.vertices, physicsPolygons), physicsBSP];
  const before = collisionOf(dats.get(GfxObj, COTTAGE));
  assertEquals(await replace(dats, COTTAGE, (root) => stretch(root.listNodes()[0])), ["GfxObj"]);
  assertEquals(collisionOf(dats.get(GfxObj, COTTAGE)), before);
  await replace(dats, COTTAGE, () => {}, { collision: "box" });
  assertEquals(collisionOf(dats.get(GfxObj, COTTAGE))[0].length, 6);
});

test("a building's shell keeps its doorways and its tree", async () => {
  using dats = openDats(WORLD);
  const shapeOf = ({ drawingBSP, vertexArray, polygons }) =>
    nodesOf(drawingBSP.root).map((
      { type, portals },
    ) => [
      type,
      ...portals.map((
        { polyId, portalIndex },
      ) => [
        portalIndex,
        polygonPoints(vertexArray.vertices, polygons)[polygons.key.indexOf(polyId)],
      ]),
    ]);
  const before = shapeOf(dats.get(GfxObj, INN)), count = drawn(dats, INN).length;
  const red = toPng({
    width: 8,
    height: 8,
    pixels: new Uint8Array(256).map((_, at) => at % 4 % 3 ? 0 : 255),
  });
  const records = await replace(dats, INN, (root) => root.listTextures()[0].setImage(red));
  assertEquals(records, ["GfxObj", "SurfaceTexture", "RenderSurface", "Surface"]);
  assertEquals([shapeOf(dats.get(GfxObj, INN)), drawn(dats, INN).length], [before, count]);
  assert(before.some(({ length }) => length > 1));
  assertEquals([...readImage(dats, 0x0800F001).pixels.subarray(0, 4)], [255, 0, 0, 255]);
});

test("an edited animation becomes the Setup's own", async () => {
  using dats = openDats(WORLD);
  const slowDown = (root) => {
    const times = root.listAnimations()[0].listSamplers()[0].getInput();
    times.setArray(times.getArray().map((seconds) => 2 * seconds));
  };
  assertEquals(await replace(dats, WINDMILL, slowDown), ["Setup", "Animation"]);
  assertEquals(dats.get(Setup, WINDMILL).defaultAnimation, 0x0300F001);
});
