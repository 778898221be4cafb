import { assert, assertEquals, assertMatch, assertRejects } from "@std/assert";
import { toPng } from "../../export.ts";
import {
  Animation,
  DatError,
  GfxObj,
  GfxObjDegradeInfo,
  openDats,
  readImage,
  RenderSurface,
  Setup,
} from "../../mod.ts";
import { importModel, lintDats } from "../../modding.ts";
import { boxOf } from "../../src/authoring/geometry/shapes.ts";
import { writeFiles } from "../support/dats.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { assertCollidesAs, ball, seeded, sheet } from "./collision.js";
import { drawn, frontOf, rounded, TestModel, TRIANGLE } from "./models.js";

const test = await needing("write");

/** Imports a model, or the first of some files, into the world. Whatever is imported must pass lint. */
async function imported(model, options) {
  using folder = tempFolder();
  const path = model instanceof TestModel
    ? await model.save(`${folder.path}/model.glb`)
    : `${writeFiles(folder.path, model)}/${Object.keys(model)[0]}`;
  const dats = openDats(WORLD), warnings = [];
  try {
    const { id, records } = await importModel(dats, path, {
      warn: ({ reason }) => warnings.push(reason),
      ...options,
    });
    assertEquals(lintDats(dats), []);
    const setup = dats.get(Setup, id), parts = setup.parts.map((id) => dats.get(GfxObj, id));
    return {
      dats,
      id,
      records,
      setup,
      parts,
      warnings,
      [Symbol.dispose]: () => dats[Symbol.dispose](),
    };
  } catch (error) {
    assertEquals(error instanceof DatError ? dats.origin.overlay : {}, {});
    dats[Symbol.dispose]();
    throw error;
  }
}

const picture = (width, height, ...rgba) =>
  toPng({ width, height, pixels: new Uint8Array(4 * width * height).map((_, at) => rgba[at % 4]) });

test("nested transforms and mirrors come in, with z up and fronts still in front", async () => {
  const model = new TestModel(),
    child = model.add(TRIANGLE).setScale([-2, 1, 1]).setTranslation([0, 0, 3]);
  const quarterTurn = [0, Math.SQRT1_2, 0, Math.SQRT1_2];
  model.scene.addChild(
    model.document.createNode().setRotation(quarterTurn).setTranslation([0, 1, 0]).addChild(child),
  );
  using result = await imported(model);
  const [triangle] = drawn(result.dats, result.id);
  assertEquals(triangle.points.toSorted(), [[3, -2, 1], [3, 0, 1], [3, 0, 3]]);
  assertEquals([frontOf(triangle), triangle.normal], [[1, 0, 0], [1, 0, 0]]);
  assertEquals([result.id, result.setup.height], [0x0200F001, 3]);
  assertEquals(result.records.map(({ id }) => id), [0x0100F001, 0x0200F001, 0x0800F001]);
});

test("strips and fans keep their fronts, and lines are named", async () => {
  const model = new TestModel();
  model.add([0, 0, 0, 1, 0, 0, 0, 1, 0, 1, 1, 0, 0, 2, 0], { mode: 5 });
  model.add([0, 0, 0, 1, 0, 0, 1, 1, 0, 0, 1, 0], { mode: 6 });
  model.add(TRIANGLE, { mode: 3 });
  using result = await imported(model);
  assertEquals(drawn(result.dats, result.id).map(frontOf), Array(5).fill([0, -1, 0]));
  assertEquals(result.warnings, ["not kept: points and lines"]);
});

test("colours, alpha modes, sides and emission become Surfaces", async () => {
  const model = new TestModel(), { document } = model, uvs = [0, 0, 2, 0, 0, 0.5];
  const textured = (png) =>
    document.createMaterial().setBaseColorTexture(
      document.createTexture().setMimeType("image/png").setImage(png),
    );
  const materials = [
    document.createMaterial().setBaseColorFactor([0.2158605, 0, 1, 0.5]),
    document.createMaterial().setBaseColorFactor([0, 0, 0, 0.25]).setEmissiveFactor([1, 0, 0])
      .setAlphaMode("BLEND"),
    textured(picture(20, 100, 255, 255, 255, 9)).setBaseColorFactor([0.2158605, 1, 0, 1]),
    textured(picture(8, 8, 9, 9, 9, 100)).setAlphaMode("MASK"),
    textured(picture(8, 8, 9, 9, 9, 100)).setAlphaMode("BLEND").setDoubleSided(true),
  ];
  for (const material of materials) model.add(TRIANGLE, { material, uvs });
  using result = await imported(model);
  const triangles = drawn(result.dats, result.id),
    [plain, glass, tinted, cut, blended] = triangles.map(({ material }) => material);
  const texel = ({ texture }) => [...readImage(result.dats, texture.imageId).pixels.subarray(0, 4)];
  assertEquals([rounded(plain.color), plain.blend], [[0.502, 0, 1, 1], "opaque"]);
  assertEquals([rounded(glass.color), glass.blend, glass.luminosity], [
    [1, 0, 0, 0.248],
    "alpha",
    1,
  ]);
  assertEquals([texel(tinted), tinted.blend], [[128, 255, 0, 255], "opaque"]);
  const { width, height } = result.dats.get(RenderSurface, tinted.texture.imageId);
  assertEquals([width, height, triangles[2].uvs.toSorted()], [16, 128, [[0, 0], [0, 0.5], [2, 0]]]);
  assertEquals([texel(cut)[3], cut.cutout, texel(blended)[3], blended.blend], [
    0,
    true,
    100,
    "alpha",
  ]);
  assertEquals(triangles.slice(4).map(frontOf), [[0, -1, 0], [0, 1, 0]]);
});

test("a mesh past the client's limits is split, and loses no triangle", async () => {
  const model = new TestModel();
  model.addTriangles(sheet(110, 110, (x, y) => [x, y, (x * y * 7) % 5]));
  using result = await imported(model, { collision: "box" });
  assert(result.parts.length > 1);
  assertEquals(
    result.parts.reduce((sum, { polygons }) => sum + polygons.key.length, 0),
    2 * 110 * 110,
  );
});

test("simplify makes levels with fewer triangles, of which the part is the first", async () => {
  const model = new TestModel();
  model.addTriangles(ball(seeded(1), 24, 0));
  using result = await imported(model, { simplify: true, collision: "none" });
  const { degrades } = result.dats.get(GfxObjDegradeInfo, result.parts[0].didDegrade);
  const counts = degrades.map(({ id }) => result.dats.get(GfxObj, id).polygons.key.length);
  assertEquals([degrades[0].id, counts[0]], [result.parts[0].id, 2 * 24 * 23]);
  assert(counts.length === 3 && counts[1] < counts[0] / 2 && counts[2] < counts[1], `${counts}`);
});

test("each kind of collision blocks as its shape does", async () => {
  const random = seeded(2), dented = ball(random, 6, 0.6), model = new TestModel();
  const box = boxOf(dented.flat()).flatMap(([a, b, c, d]) => [[a, b, c], [a, c, d]]);
  model.addTriangles(dented);
  for (const [collision, shape] of [[undefined, dented], ["mesh", dented], ["box", box]]) {
    using result = await imported(model, { collision });
    assertCollidesAs(result.parts[0], shape, shape, random);
  }
  using cylinder = await imported(model, { collision: "cylinder" }),
    none = await imported(model, { collision: "none" });
  const [{ origin, radius, height }] = cylinder.setup.cylSpheres;
  assert(
    dented.flat().every(([x, y, z]) =>
      Math.hypot(x - origin.x, y - origin.y) < radius + 1e-5 &&
      Math.abs(z - origin.z - height / 2) < height / 2 + 1e-5
    ),
  );
  assertEquals([
    cylinder.parts[0].physicsBSP,
    none.parts[0].physicsBSP,
    none.setup.cylSpheres,
    none.setup.spheres,
  ], [null, null, [], []]);

  model.addTriangles(box, { name: "Statue_Collision" });
  using named = await imported(model);
  assertCollidesAs(named.parts[0], box, box, random);
  assertEquals(drawn(named.dats, named.id).length, 2 * 6 * 5);
});

test("a node's animation becomes an Animation at 30 frames a second", async () => {
  const model = new TestModel();
  model.add(TRIANGLE);
  model.animate(model.add(TRIANGLE).setTranslation([5, 0, 0]).setScale([2, 2, 2]), "translation", [
    0,
    2,
  ], [5, 0, 0, 5, 6, 0]);
  using result = await imported(model);
  const { partFrames, numParts } = result.dats.get(Animation, result.setup.defaultAnimation);
  assertEquals([numParts, partFrames.length], [2, 60]);
  assertEquals(partFrames[30].frames.map(({ origin }) => rounded(Object.values(origin))), [[
    0,
    0,
    0,
  ], [5, 0, 3]]);
  assertEquals(drawn(result.dats, result.id)[1].points.toSorted(), [[5, 0, 0], [5, 0, 4], [
    7,
    0,
    0,
  ]]);
});

test("an OBJ reads the same however it was saved, with its concave faces and its materials", async () => {
  const obj =
    `mtllib My Set.mtl\nv 0 0 0\nv 2 0 0\nv 2 1 0\nv 1 1 0\nv 1 2 0\nv 0 2 0\nvt 0.25 1\nusemtl red\nf 3/1 4/1 5/1 6/1 1/1 2/1\n`;
  const mtl = "newmtl red\nKd 0.8 0.8 0.8\nmap_Kd -bm 1 C:\\art\\Red Wall.PNG\n";
  const typed = `\uFEFF# mine\r\n${
    obj.replaceAll("\n", "  \r\n").replace("f 3/1 4/1", "F\t-4/-1 \\\r\n-3/-1")
  }`;
  for (const [text, folder] of [[obj, ""], [typed, "Art/"]]) {
    using result = await imported({
      "a.OBJ": text,
      "my set.mtl": mtl,
      [`${folder}red wall.png`]: picture(8, 8, 200, 0, 0, 255),
    });
    const triangles = drawn(result.dats, result.id), { material, uvs } = triangles[0];
    assertEquals([triangles.map(frontOf), uvs[0], result.warnings], [Array(4).fill([0, -1, 0]), [
      0.25,
      0,
    ], []]);
    assertEquals([...readImage(result.dats, material.texture.imageId).pixels.subarray(0, 4)], [
      200,
      0,
      0,
      255,
    ]);
  }
  using bare = await imported({ "a.obj": obj });
  assertMatch(bare.warnings[0], /My Set.mtl, which is missing/);
  assertMatch(bare.warnings.join(), /the material "red", which no MTL file defines/);
});

test("a bad file is refused by name, and changes nothing", async () => {
  const asset = { version: "2.0" }, scenes = [{ nodes: [0] }];
  const huge = {
    accessors: [{ count: 2 ** 31, type: "VEC3", componentType: 5126 }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0 } }] }],
  };
  const cases = [
    [{ "a.glb": "glTF" }, /a.glb: the glTF is not valid/],
    [{ "a.gltf": JSON.stringify({ asset, scenes, nodes: [{ children: [0] }] }) }, /two parents/],
    [
      { "a.gltf": JSON.stringify({ asset, scenes, nodes: [{ mesh: 0 }], ...huge }) },
      /more than the limit/,
    ],
    [
      { "a.gltf": JSON.stringify({ asset, extensionsRequired: ["KHR_draco_mesh_compression"] }) },
      /without compression/,
    ],
    [{ "a.obj": "v 0 0 0\nf 1 2 3" }, /a.obj: line 2: a face names the vertex/],
    [{ "a.obj": "v 0,5 0 0" }, /line 1: .*points for decimals/],
    [{ "a.fbx": "" }, /one of glb, gltf, obj/],
  ];
  for (const [files, message] of cases) {
    assertMatch((await assertRejects(() => imported(files), DatError)).message, message);
  }
});
