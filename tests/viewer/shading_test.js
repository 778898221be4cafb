// The client's numbers for blending, light, fog and billboards, read back from pictures.
import { assert, assertEquals } from "@std/assert";
import {
  EnvCell,
  GfxObj,
  GfxObjDegradeInfo,
  openDats,
  Region,
  Setup,
  Surface,
  SurfaceTexture,
} from "../../mod.ts";
import { WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import {
  assertColour,
  assertNoMagenta,
  GROUND,
  isHue,
  look,
  openViewer,
  originWith,
  shareChanged,
  withoutDetail,
} from "./looking.js";
import {
  aloft,
  AXES,
  beside,
  blocks,
  bytes,
  COPIES,
  EMPTY,
  regionWith,
  rgb,
  SMALL,
  texel,
  TEXTURE,
} from "./test_blocks.js";

const test = await needing("read", "gpu");

test("each blend state joins a colour to its backdrop as in the client", async () => {
  const [IMAGE_1, CLIP_MAP, ALPHA, INVERSE, ADDITIVE] = [0x2, 0x4, 0x100, 0x200, 0x10000];
  const cases = [
    [IMAGE_1, [0.8, 0.4, 0.2]],
    [IMAGE_1 | ALPHA, [0.65, 0.375, 0.275]],
    [IMAGE_1 | ALPHA | ADDITIVE, [0.8, 0.6, 0.65]],
    [IMAGE_1 | ADDITIVE, [1, 0.7, 0.7]],
    [IMAGE_1 | INVERSE, [0.35, 0.325, 0.425]],
    [IMAGE_1 | INVERSE | ADDITIVE, [0.4, 0.4, 0.55]],
    [CLIP_MAP, [0.2, 0.3, 0.5]],
  ];
  const origin = originWith((dats) => [
    [Region, 0x13000000, regionWith(dats, { worldFogColor: rgb(0x334D80), worldFog: 0 })],
    ...texel(dats, [204, 102, 51, 191]),
    ...blocks(dats, cases.map(([type]) => ({ type, luminosity: 1 }))),
  ]);
  using viewer = await openViewer({}, origin);
  viewer.layers = EMPTY;
  for (const [index, [type, wanted]] of cases.entries()) {
    const id = viewer.entities.spawn({ sourceId: COPIES + index, at: aloft() });
    const picture = await look(viewer, beside(0, -4, 1), beside(0, 0, 1), SMALL);
    assertColour(picture.at(beside(0, 0, 1)), bytes(wanted), 1.5, `type 0x${type.toString(16)}`);
    viewer.entities.despawn(id);
  }
});

const RETAIL_MORNING = {
  dirBright: 0.7,
  dirHeading: 90,
  dirPitch: 20,
  dirColor: rgb(0xFAD797),
  ambBright: 0.35,
  ambColor: rgb(0xE6E6FF),
  minWorldFog: 150,
  maxWorldFog: 2400,
  worldFogColor: rgb(0xC3C8DC),
};

test("a retail morning lights white objects and white ground as in the client", async () => {
  const origin = originWith((dats) => {
    const region = regionWith(dats, RETAIL_MORNING);
    for (const { terrainTex } of region.terrainInfo.landSurfaces.texMerge.terrainDesc) {
      terrainTex.textureId = TEXTURE;
    }
    // Neither the ground nor an opaque Surface heeds its texture's alpha.
    const white = texel(dats, [255, 255, 255, 0]);
    return [[Region, region.id, region], ...white, ...blocks(dats, [{ type: 2, luminosity: 0 }])];
  });
  using viewer = await openViewer({}, origin);
  viewer.layers = EMPTY;
  viewer.entities.spawn({ sourceId: COPIES, at: aloft() });
  const faces = [
    [[0, -0.01, 9], [0.6767, 0.6438, 0.6318]],
    [[4, 0, 1], [1, 0.9966, 0.8795]],
    [[-4, 0, 1], [0.4420, 0.4420, 0.4900]],
  ];
  for (const [eye, wanted] of faces) {
    const picture = await look(viewer, beside(...eye), beside(0, 0, 1), SMALL);
    assertColour(picture.at(beside(0, 0, 1)), bytes(wanted), 1, `the face toward ${eye}`);
  }
  const ground = await look(viewer, [96, 90, GROUND + 20], [96, 96, GROUND], SMALL);
  assertColour(ground.at([96, 96, GROUND]), bytes([0.5504, 0.5175, 0.4918]), 1, "the ground");
});

test("retail's fog hides objects by their distance, but not additive ones", async () => {
  const origin = originWith((dats) => [
    [Region, 0x13000000, regionWith(dats, RETAIL_MORNING)],
    ...texel(dats, [128, 102, 51, 255]),
    ...blocks(dats, [2, 0x10002].map((type) => ({ type, luminosity: 1 }))),
  ]);
  using viewer = await openViewer({ radius: 4 }, origin);
  viewer.layers = { ...EMPTY, terrain: false };
  const seen = async (sourceId, distance) => {
    const scale = distance / 100;
    const id = viewer.entities.spawn({ sourceId, at: aloft(), scale });
    const size = { width: 8, height: 600 }, middle = beside(0, 0, scale);
    const picture = await look(viewer, beside(0, -distance, scale), middle, { size });
    viewer.entities.despawn(id);
    return picture.at(middle);
  };
  assertColour(await seen(COPIES, 100), bytes([0.5, 0.4, 0.2]), 1);
  assertColour(await seen(COPIES, 600), bytes([0.5529, 0.4769, 0.3325]), 1.5);
  assertColour(await seen(COPIES + 1, 600), [255, 255, 255], 0);
  viewer.radius = 16;
  assertColour(await seen(COPIES, 1275), [161.5, 151, 135.5], 1.5);
  assertColour(await seen(COPIES, 3000), [195, 200, 220], 0);
});

/** The dungeon with a white floor, and no light but that of one unseen lamp at `origin`. */
const dungeonLitFrom = (origin) => (dats) => {
  const [LAMP, FLOOR] = [0x02000005, 0x08000109];
  const lamp = { ...dats.get(Setup, LAMP), flags: 0, parentIndex: [], defaultScale: [] };
  Object.assign(lamp, { parts: [], placementFrames: new Map() });
  const [light] = lamp.lights.values();
  Object.assign(light, { color: rgb(0xFFCC80), intensity: 100, falloff: 5 });
  light.viewSpaceLocation.origin = { x: 0, y: 0, z: 0 };
  const frame = { origin, orientation: { w: 1, x: 0, y: 0, z: 0 } };
  const cells = Array.from({ length: 12 }, (_, index) => {
    const cell = dats.get(EnvCell, 0x01D90100 + index);
    const staticObjects = index === 0 ? [{ id: LAMP, frame }] : [];
    return [EnvCell, cell.id, { ...cell, flags: cell.flags | 2, staticObjects }];
  });
  const [[, , white], block] = blocks(dats, [{ type: 2, luminosity: 0 }]);
  const surfaces = [white.id, FLOOR].map((id) => [Surface, id, { ...white, id }]);
  const look = [...texel(dats, [255, 255, 255, 255]), ...surfaces, withoutDetail(dats)];
  return [[Setup, LAMP, lamp], ...cells, ...look, block];
};

test("a lamp lights the corner of a floor as in the client, and so does the eye's light", async () => {
  const dungeon = { landblock: 0x01D9, size: { width: 300, height: 800 } };
  const cases = [
    [[0, 0, 2], [1, 0.8, 0.5]],
    [[4, 0, 3], [0.6769, 0.5415, 0.3385]],
    [[6, 0, 0], [0.0712, 0.0570, 0.0356]],
    [[7, 0, 0], [0, 0, 0]],
  ];
  for (const [[x, y, z], wanted] of cases) {
    const origin = originWith(dungeonLitFrom({ x: 65 + x, y: -5 + y, z }));
    using viewer = await openViewer({ at: "01D9" }, origin);
    const picture = await look(viewer, [64, -7, 16], [64, -6, 0], dungeon);
    const light = wanted.map((share) => Math.min(1, 0.2 + share));
    assertColour(picture.at([64.95, -5.05, 0]), bytes(light), 3, `with a lamp at ${[x, y, z]}`);
    if (x < 7) continue;
    viewer.entities.spawn({ sourceId: COPIES, at: "0x01D90100 [57 -6 2]", scale: 0.1 });
    const faced = await look(viewer, [57, -13.04, 2.1], [57, -6, 2.1], dungeon);
    assertColour(faced.at([57, -6, 2.1]), bytes([0.52, 0.52, 0.52]), 2, "a face at 7 m");
  }
});

test("a billboard looks like the same model, turned as the client turns it", async () => {
  const about = (axis, angle) => (
    { w: Math.cos(angle / 2), x: 0, y: 0, z: 0, [axis]: Math.sin(angle / 2) }
  );
  const cases = [
    [2, [10, 0, 0], { w: 0.707107, x: 0, y: 0, z: -0.707107 }],
    [2, [3, 4, 5], { w: 0.876469, x: 0.363045, y: -0.121015, z: -0.292156 }],
    [3, [3, 4, 5], about("x", -Math.atan2(4, 5))],
    [4, [3, 4, 5], about("y", -Math.atan2(5, 3))],
    [5, [3, 4, 5], about("z", -Math.atan2(3, 4))],
  ];
  const origin = originWith((dats) =>
    [2, 3, 4, 5].flatMap((degradeMode) => {
      const [axes, id] = [dats.get(GfxObj, AXES), COPIES + degradeMode];
      const didDegrade = 0x11007000 + degradeMode;
      const degrades = [{ id: AXES, degradeMode, minDist: 0, idealDist: 0, maxDist: 100 }];
      return [
        [GfxObj, id, { ...axes, id, flags: axes.flags | 8, didDegrade }],
        [GfxObjDegradeInfo, didDegrade, { id: didDegrade, degrades }],
      ];
    })
  );
  using viewer = await openViewer({}, origin);
  viewer.layers = { ...EMPTY, terrain: false };
  for (const [mode, toward, turn] of cases) {
    const picture = async (sourceId, orientation) => {
      const id = viewer.entities.spawn({ sourceId, at: aloft(orientation), scale: 0.7 });
      // Aside, since what counts is the way to the part and not the camera's axis.
      const image = await look(viewer, beside(...toward.map((step) => -step)), beside(0, 1, 0));
      viewer.entities.despawn(id);
      return image;
    };
    const billboard = await picture(COPIES + mode);
    assert(shareChanged(billboard, await picture(AXES, turn)) < 0.0003, `mode ${mode}, ${toward}`);
    assert(shareChanged(billboard, await picture(AXES)) > 0.002, "any rotation would pass");
  }
});

test("without the highres dat the second image shows, and magenta if there is none", async () => {
  const LAST_PANEL = [88, 57, GROUND + 1.5];
  using dats = openDats(WORLD, { highres: false });
  {
    using viewer = await openViewer({}, dats.origin);
    // The inn's bricks and the grass have their first image only in highres.
    assertNoMagenta(await look(viewer, [85, 125, GROUND + 6], [60, 132, GROUND + 2]));
    assertEquals(viewer.warnings.filter((warning) => !warning.includes("0x0200DEAD")), []);
  }
  const { origTextureId: id } = dats.get(GfxObj, 0x01000113).surfaces
    .map((surfaceId) => dats.get(Surface, surfaceId)).find(({ type }) => type & 2);
  const texture = dats.get(SurfaceTexture, id);
  const onlyHighres = { ...texture, textures: texture.textures.slice(0, 1) };
  const { overlay } = originWith(() => [[SurfaceTexture, id, onlyHighres]]);
  using viewer = await openViewer({}, { ...dats.origin, overlay });
  const picture = await look(viewer, [88, 54, GROUND + 1.5], LAST_PANEL, SMALL);
  assert(isHue("magenta", picture.at(LAST_PANEL)));
  assertEquals(viewer.warnings.filter((warning) => warning.includes("SurfaceTexture")).length, 1);
});
