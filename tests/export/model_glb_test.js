import { assert, assertEquals, assertRejects } from "@std/assert";
import { toGlb } from "../../export.ts";
import { Animation, DatError, GfxObj, openDats, Setup } from "../../mod.ts";
import { BODY, dressingRecords, ROBE } from "../mesh/dressing.js";
import {
  BASICS,
  frame,
  gfxObj,
  listener,
  setup,
  sourceOf,
  SQUARE,
  surface,
  vector,
} from "../mesh/records.js";
import { RECORDS, WORLD } from "../support/fixtures.js";
import { assertClose } from "../support/geometry.js";
import { needing } from "../support/test.js";
import { assertValid, namesIn, pictureOf, readGlb, trianglesOf } from "./glb.js";

const readingTest = await needing("read");

const [REPEAT, CLAMP] = [10497, 33071];

async function primitivesOf(object, records, warn) {
  const source = sourceOf({ ...BASICS, ...records, 0x01000001: object });
  return (await readGlb(toGlb(source, 0x01000001, { warn }))).listMeshes()[0].listPrimitives();
}

async function materialOf(type, fields, records, warn) {
  const [primitive] = await primitivesOf(gfxObj([0x08000001]), {
    0x08000001: surface(type, fields),
    ...records,
  }, warn);
  return primitive.getMaterial();
}

readingTest("every model of the conformance world is valid, with no warning", async () => {
  using dats = openDats(WORLD);
  const [warn, messages] = listener();
  const ids = [...dats.ids(GfxObj), ...dats.ids(Setup)];
  assert(ids.length > 50);
  for (const id of ids) await assertValid(await toGlb(dats, id, { warn }), id.toString(16));
  assertEquals(messages, []);
});

readingTest("models made of random values are valid too", async () => {
  using dats = openDats(RECORDS);
  for (const id of [GfxObj, Setup].flatMap((type) => [...dats.ids(type).slice(0, 40)])) {
    await assertValid(await toGlb(dats, id), id.toString(16));
  }
  const animations = dats.ids(Animation);
  for (const [at, id] of dats.ids(Setup).slice(0, 40).entries()) {
    const options = { animation: { id: animations[at % animations.length] }, rootMotion: true };
    await assertValid(await toGlb(dats, id, { ...options, collision: true }), id.toString(16));
  }
});

Deno.test("north becomes -Z and up +Y, with the winding and UVs kept", async () => {
  const [quad] = await primitivesOf(gfxObj([0x08000001]));
  assertEquals(trianglesOf(quad)[0], [[0, 0, 0], [1, 0, 0], [1, 0, -1]]);
  assertClose(trianglesOf(quad, "NORMAL")[0][0], [0, 1, 0]);
  assertEquals(trianglesOf(quad, "TEXCOORD_0")[0][0], [0.25, 0.5]);
});

Deno.test("a two-sided polygon is one double-sided copy, and no other becomes so", async () => {
  const polygons = [{ sidesType: 1 }, { vertexIds: [1, 2, 3] }, {
    sidesType: 2,
    posSurface: 1,
    negSurface: 1,
    negUVIndices: [1, 1, 1, 1],
  }];
  const primitives = await primitivesOf(gfxObj([0x08000001, 0x08000001], polygons));
  const sides = primitives.map((
    primitive,
  ) => [trianglesOf(primitive).length, primitive.getMaterial().getDoubleSided()]);
  assertEquals(sides, [[1, false], [2, true], [4, false]]);
  assertEquals(trianglesOf(primitives[1])[0], [[0, 0, 0], [1, 0, 0], [1, 0, -1]]);
});

Deno.test("faces that lie back to back are moved apart, by less than a millimetre", async () => {
  const heightsOf = async (back) =>
    (await primitivesOf(gfxObj([0x08000001, 0x08000001], [{}, { posSurface: 1, ...back }])))
      .map((primitive) =>
        new Set(
          trianglesOf(primitive).flat().map(([, y]) =>
            Math.sign(y) * Math.ceil(Math.abs(1000 * y))
          ),
        )
      );
  // The back is cut along the other diagonal.
  assertEquals(await heightsOf({ vertexIds: [3, 2, 1, 0] }), [new Set([1]), new Set([-1])]);
  assertEquals(await heightsOf({}), [new Set([0]), new Set([0])]);
});

Deno.test("one Surface that wraps in one slot and clamps in another shares its image", async () => {
  const primitives = await primitivesOf(
    gfxObj([0x08000001, 0x08000001], [{}, { posSurface: 1, stippling: 1 }]),
  );
  const materials = primitives.map((primitive) => primitive.getMaterial());
  const modes = materials.map((material) => material.getBaseColorTextureInfo()).map((
    info,
  ) => [info.getWrapS(), info.getWrapT()]);
  assertEquals(modes, [[CLAMP, CLAMP], [REPEAT, REPEAT]]);
  assert(materials[0].getBaseColorTexture() === materials[1].getBaseColorTexture());
});

Deno.test("surface flags choose the alpha mode", async () => {
  for (
    const [type, mode] of [[0x2, "OPAQUE"], [0x4, "MASK"], [0x102, "BLEND"], [0x14, "BLEND"], [
      0x10002,
      "BLEND",
    ]]
  ) {
    assertEquals((await materialOf(type)).getAlphaMode(), mode);
  }
  const cutout = await materialOf(4);
  assertClose([cutout.getAlphaCutoff()], [100 / 255]);
  assertEquals([0, 1].map((x) => pictureOf(cutout).at(x, 0)[3]), [0, 255]);
  assertClose((await materialOf(2, { translucency: 0.5 })).getBaseColorFactor(), [
    1,
    1,
    1,
    127 / 255,
  ]);
});

Deno.test("added light is clear where it is black, and the same over black", async () => {
  const colors = new Uint32Array(2048).fill(0xFF000000).fill(0xFF804000, 8);
  const glow = pictureOf(await materialOf(0x10002, {}, { 0x04000001: { colors } }));
  assertEquals([glow.at(0, 0)[3], glow.at(1, 0)], [0, [255, 128, 0, 128]]);
});

Deno.test("a NoPos polygon in a solid colour shows, in linear colour", async () => {
  const [quad] = await primitivesOf(gfxObj([0x08000001], [{ stippling: 4 }]), {
    0x08000001: surface(1, { luminosity: 0.5 }),
  });
  assertClose(quad.getMaterial().getBaseColorFactor(), [1, 0.21586, 0, 1]);
  assertClose(quad.getMaterial().getEmissiveFactor(), [0.5, 0.10793, 0]);
});

Deno.test("a texture that cannot be read is named, and no image stands in for it", async () => {
  const [warn, messages] = listener();
  const material = await materialOf(2, { origTextureId: 0x05000BAD }, {}, warn);
  assertEquals([material.getName(), material.getBaseColorTexture()], ["0x08000001 missing", null]);
  assertEquals(messages, ["SurfaceTexture 0x05000BAD: no such record"]);
});

Deno.test("zero normals follow their faces, and a vertex that is no number costs its triangles", async () => {
  const vertices = SQUARE.map((vertex) => ({ ...vertex, normal: vector(0, 0, 0) }));
  vertices[0].origin = vector(NaN, 0, 0);
  const [warn, messages] = listener();
  const [rest] = await primitivesOf(
    gfxObj([0x08000001], [{}, { vertexIds: [3, 2, 1] }], vertices),
    {},
    warn,
  );
  assertClose(trianglesOf(rest, "NORMAL").flat(2), [0, -1, 0, 0, -1, 0, 0, -1, 0]);
  assertEquals(messages.length, 1);
});

Deno.test("every part has a node: equal ones share a mesh, and a marker has none", async () => {
  const source = sourceOf({
    ...dressingRecords(),
    0x010001EC: { ...gfxObj([0x08000001]), didDegrade: 0x11000001 },
    0x11000001: { degrades: [{ id: 0x010001EC, maxDist: 0 }, { id: 0, maxDist: 1 }] },
  });
  const root = await readGlb(
    toGlb(source, { id: BODY, ...setup([0x01000003, 0x010001EC, 0x01000003]) }),
  );
  const [model] = root.getDefaultScene().listChildren();
  assertEquals(namesIn(model), ["part 0 0x01000003", "part 1 0x010001EC", "part 2 0x01000003"]);
  assertEquals(model.listChildren().map((part) => root.listMeshes().indexOf(part.getMesh())), [
    0,
    -1,
    0,
  ]);
});

Deno.test("a GfxObj alone is its own polygons, whatever its degrade table draws", async () => {
  for (const first of [{ id: 0x010001EC, maxDist: 0 }, { id: 0x01000003, maxDist: 10 }]) {
    const model = { id: 0x010001EC, ...gfxObj([0x08000001]), didDegrade: 0x11000001 };
    const source = sourceOf({
      ...dressingRecords(),
      [model.id]: model,
      0x11000001: { degrades: [first, { id: 0, maxDist: 1 }] },
    });
    for (const asked of [model.id, model]) {
      const root = await readGlb(toGlb(source, asked));
      assertEquals(root.listMeshes().map((mesh) => mesh.getName()), ["0x010001EC"]);
    }
  }
});

Deno.test("an appearance reaches the textures, part by part", async () => {
  const appearance = {
    clothing: [{ tableId: ROBE, template: 14, shade: 0.5 }],
    parts: [{ partIndex: 0, partId: 0x01000003 }],
    textures: [{ partIndex: 0, oldTexture: 0x05000001, newTexture: 0x05000002 }],
  };
  const root = await readGlb(toGlb(sourceOf(dressingRecords()), BODY, { appearance }));
  const pictures = root.listMeshes().map((mesh) =>
    pictureOf(mesh.listPrimitives()[0].getMaterial())
  );
  assertEquals(pictures.map(({ at }) => [at(0, 0)[0], at(1, 0)[0]]), [[2, 4], [1, 4]]);
});

/** The body, with an Animation in which the first part is as many metres east as the frame's number. */
function animatedSource() {
  const cycle = (...anims) => ({
    anims: anims.map(([lowFrame, highFrame, framerate]) => ({
      animId: 0x03000001,
      lowFrame,
      highFrame,
      framerate,
    })),
  });
  const records = dressingRecords();
  records[BODY].defaultMotionTable = 0x09000001;
  return sourceOf({
    ...records,
    0x03000001: { partFrames: [0, 1, 2, 3].map((x) => ({ frames: [frame(x, 0, 0)] })) },
    0x09000001: {
      defaultStyle: 0x8000003D,
      styleDefaults: new Map([[0x8000003D, 0x41000003], [0x8000003C, 0x41000003]]),
      links: new Map(),
      cycles: new Map([
        [0x003D0003, cycle([1, 2, 2])],
        [0x003C0003, cycle([0, -1, -4])],
        [0x003D0005, cycle([0, 0, 1], [2, 99, 1])],
      ]),
    },
  });
}

/** For each glTF animation, `seconds:east` for each key. */
async function keysOf(animation) {
  const root = await readGlb(toGlb(animatedSource(), BODY, { animation }));
  return root.listAnimations().map((animation) => {
    const channels = animation.listChannels();
    const sampler = channels[0].getSampler();
    assertEquals(sampler.getInterpolation(), "STEP");
    return Array.from(
      sampler.getInput().getArray(),
      (time, key) => `${Number(time.toFixed(3))}:${sampler.getOutput().getArray()[3 * key]}`,
    ).join(" ");
  });
}

Deno.test("a Setup plays its own idle cycle, or what is chosen", async () => {
  const id = 0x09000001;
  assertEquals(await keysOf(undefined), ["0:1 0.5:2 1:2"]);
  assertEquals(await keysOf({ id: 0x03000001 }), ["0:0 0.033:1 0.067:2 0.1:3 0.133:3"]);
  assertEquals(await keysOf({ id, stance: 0x8000003C }), ["0:3 0.25:2 0.5:1 0.75:0 1:0"]);
  assertEquals(await keysOf({ id, motion: 0x45000005 }), ["0:2 1:3 2:3", "0:0 1:0"]);
  await assertRejects(() => keysOf({ id, motion: 0x45000006 }), DatError, "0x45000006");
});
