// The client's rules for the sky, rain, a part's look and detail textures, read back from pictures.
import { assert, assertEquals } from "@std/assert";
import {
  LandBlockInfo,
  ParticleEmitter,
  PhysicsScript,
  Region,
  Setup,
  Surface,
} from "../../mod.ts";
import { frameAt } from "../../src/space/frame.ts";
import { needing } from "../support/test.js";
import { create, emitter, hook, script, vec } from "../world/animator/support.js";
import { assertColour, GROUND, look, openViewer, originWith, shareChanged } from "./looking.js";
import {
  ALOFT,
  aloft,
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

const SETUPS = 0x02007000;
const [IMAGE_1, ALPHA, ADDITIVE] = [0x2, 0x100, 0x10000];
const BLACK = [0, 0, 0];

/** No fog, a black backdrop, an ambient of 0.3 on objects, and a sun of 0.5 due south. */
const PLAIN_DAY = {
  ...{ dirBright: 0.5, dirHeading: 180, dirPitch: 0, dirColor: rgb(0xFFFFFF) },
  ...{ ambBright: 0.2, ambColor: rgb(0xFFFFFF), worldFog: 0, worldFogColor: rgb(0) },
};

/** A Setup of one block. */
function setupOf(dats, id, part, frame, defaultScript = 0) {
  const placementFrames = new Map([[0, { frames: [frame], hooks: [] }]]);
  const fields = { flags: 0, parentIndex: [], defaultScale: [], lights: new Map() };
  const setup = { ...dats.get(Setup, 0x02000005), ...fields, parts: [part], placementFrames };
  return [Setup, id, { ...setup, id, defaultScript }];
}

/** A sky of one white block, 10 m north of its origin and `height` over it. */
function skyOf({ surface, height = 399, properties = 0, replace = {}, more = () => [], scriptId }) {
  return originWith((dats) => {
    const keyframe = { gfxObjId: 0, rotate: 0, transparent: -1, luminosity: 0, maxBright: 0 };
    const skyObjReplace = [{ objectIndex: 0, ...keyframe, ...replace }];
    const region = regionWith(dats, { ...PLAIN_DAY, skyObjReplace });
    const [group] = region.skyInfo.dayGroups;
    group.skyObjects = [{ ...group.skyObjects[0], defaultGfxObjectId: SETUPS, properties }];
    return [
      [Region, region.id, region],
      ...texel(dats, [255, 255, 255, 255]),
      ...blocks(dats, [{ type: IMAGE_1, luminosity: 0, ...surface }, { type: 2, luminosity: 0.2 }]),
      setupOf(dats, SETUPS, COPIES, frameAt(0, 10, height), scriptId),
      ...more(dats),
    ];
  });
}

async function colourAhead(viewer, eye = ALOFT) {
  const ahead = eye.with(1, eye[1] + 10);
  return (await look(viewer, eye, ahead, SMALL)).at(ahead);
}

async function skyColour(options) {
  using viewer = await openViewer({}, skyOf(options));
  return await colourAhead(viewer);
}

const grey = (share) => bytes([share, share, share]);

test("the sky follows the eye across the land, but stands on sea level", async () => {
  using viewer = await openViewer({}, skyOf({}));
  assertColour(await colourAhead(viewer), grey(0.8), 1);
  assertColour(await colourAhead(viewer, beside(50, -30, 0)), grey(0.8), 1);
  assertEquals(await colourAhead(viewer, beside(0, 0, 5)), BLACK);
});

test("a keyframe lights and fades the sky, but a Surface's own luminosity wins", async () => {
  const dim = { luminosity: 10, maxBright: 20 };
  assertColour(await skyColour({ replace: dim }), grey(0.3 + 0.2 * 0.5 + 0.1), 1);
  const glowing = { luminosity: 0.4 };
  assertColour(await skyColour({ replace: dim, surface: glowing }), grey(0.3 + 0.1 + 0.4), 1);
  const veil = { type: IMAGE_1 | ALPHA, translucency: 0.5 };
  assertColour(await skyColour({ surface: veil }), grey(0.8 * 0.5), 1);
  const faded = await skyColour({ surface: veil, replace: { transparent: 25 } });
  assertColour(faded, grey(0.8 * 0.75), 1, "the keyframe's in place of the Surface's");
});

test("rain stands 120 m under the sea, and falls over the world, but not indoors", async () => {
  const surface = { type: IMAGE_1 | ALPHA, translucency: 0.5 };
  for (const [properties, wanted] of [[4, 1], [5, 0.5 + 0.5 * 0.8]]) {
    using viewer = await openViewer({}, skyOf({ surface, properties, height: 519 }));
    assertColour(await colourAhead(viewer), grey(0.5 * 0.8), 1);
    viewer.entities.spawn({ sourceId: COPIES + 1, at: aloft() });
    assertColour(await colourAhead(viewer, beside(0, -4, 1)), grey(wanted), 1, `${properties}`);
  }

  // It follows the eye's height too, and lies between the eye and the inn's front door.
  const toDoor = [[63.49, 132.44, GROUND + 1.7], [70, 133.4, GROUND + 1.7]];
  const more = (dats) => [setupOf(dats, SETUPS, COPIES, frameAt(3, 0.45, -1))];
  using viewer = await openViewer({}, skyOf({ surface, properties: 13, more }));
  const indoors = await look(viewer, ...toDoor, SMALL);
  viewer.layers = { sky: false };
  assertEquals(shareChanged(indoors, await look(viewer, ...toDoor, SMALL)), 0);
});

test("a Setup in the sky plays its script, whose particles are part of the sky", async () => {
  const flash = script([[2, create({ offset: frameAt(0, 10, 399) })]], 0x33007000);
  flash.scriptData[0].hook.emitterInfoId = 0x32007000;
  const bolt = emitter({ id: 0x32007000, unknown: 0, hwGfxObjId: COPIES + 1, a: vec(0, 0, 0) });
  const more = () => [[PhysicsScript, flash.id, flash], [ParticleEmitter, bolt.id, bolt]];
  using viewer = await openViewer({}, skyOf({ height: 0, scriptId: flash.id, more }));
  const seen = [];
  for (const seconds of [1, 3, 5]) {
    viewer.seconds = seconds;
    seen.push(await colourAhead(viewer, beside(40, 0, 0)));
  }
  assertEquals([seen, viewer.warnings.length], [[BLACK, grey(1), BLACK], 1]);
});

test("a wholly translucent part is hidden, though it adds its light whatever its alpha", async () => {
  const fade = script([[0, hook("Transparent", { start: 0, end: 1, time: 2 })]], 0x33007000);
  const origin = originWith((dats) => [
    [Region, 0x13000000, regionWith(dats, PLAIN_DAY)],
    ...texel(dats, [255, 255, 255, 255]),
    ...blocks(dats, [{ type: IMAGE_1 | ADDITIVE, luminosity: 1 }]),
    setupOf(dats, SETUPS, COPIES, frameAt(0, 10, -1), fade.id),
    [PhysicsScript, fade.id, fade],
  ]);
  using viewer = await openViewer({ seconds: 0 }, origin);
  viewer.layers = EMPTY;
  viewer.entities.spawn({ sourceId: SETUPS, at: aloft() });
  viewer.seconds = 1;
  assertEquals(await colourAhead(viewer), grey(1));
  viewer.seconds = 2;
  assertEquals(await colourAhead(viewer), BLACK);
});

/** Every texture of the block and the ground is grey 0.5, and one kind has a detail texture. */
const detailed = (kind, [shade, alpha]) => (dats) => {
  const region = regionWith(dats, PLAIN_DAY), info = dats.get(LandBlockInfo, 0xA9B4FFFE);
  const [[imageType, , image], [textureType, , texture]] = texel(dats, [
    shade,
    shade,
    shade,
    alpha,
  ]);
  const [imageId, textureId] = [image.id + 1, texture.id + 1];
  region.terrainInfo.landSurfaces.texMerge.terrainDesc.forEach(({ terrainTex }, index) => {
    terrainTex.textureId = TEXTURE;
    terrainTex.detailTextureId = index === kind ? textureId : 0;
  });
  const building = { modelId: COPIES, frame: frameAt(96, 106, 399), numLeaves: 1, portals: [] };
  const objects = [{ id: COPIES, frame: frameAt(116, 106, 399) }];
  const [surface, block] = blocks(dats, [{ type: IMAGE_1, luminosity: 0 }]);
  return [
    [Region, region.id, region],
    [LandBlockInfo, info.id, { ...info, objects, buildings: [building] }],
    [imageType, imageId, { ...image, id: imageId }],
    [textureType, textureId, { ...texture, id: textureId, textures: [imageId] }],
    [Surface, 0x08000109, surface[2]],
    ...texel(dats, [128, 128, 128, 255]),
    surface,
    block,
  ];
};

test("buildings and cells take their own detail textures, and other objects none", async () => {
  const DETAIL = [51, 102];
  const factorAt = (light) => 0.2 * light + 1 - 0.4;
  const seen = async (kind) => {
    using viewer = await openViewer({}, originWith(detailed(kind, DETAIL)));
    viewer.layers = { sky: false };
    const outdoors = [await colourAhead(viewer), await colourAhead(viewer, beside(20, 0, 0))];
    await viewer.goTo("01D9");
    const floor = await look(viewer, [60, -9, 20], [60, -10, 0], { landblock: 0x01D9, ...SMALL });
    return [...outdoors, floor.at([64.5, -14.5, 0])];
  };
  const [plain, building, cell] = [await seen(3), await seen(1), await seen(2)];
  assertColour(plain[0], grey(0.5 * 0.8), 1);
  assertColour(building[0], grey(0.5 * 0.8 * factorAt(0.8)), 1);
  assertEquals([building.slice(1), cell.slice(0, 2)], [plain.slice(1), plain.slice(0, 2)]);
  assertColour(cell[2], plain[2].map((lit) => lit * factorAt(lit / 128)), 2);
  assert(Math.abs(cell[2][0] - plain[2][0]) > 3, "any factor would pass");
});

test("the ground takes its detail texture when asked, in full to 10 m and none from 50", async () => {
  using viewer = await openViewer({}, originWith(detailed(0, [255, 128])));
  viewer.layers = EMPTY;
  const spot = [96, 110, GROUND];
  const from = async (height) =>
    (await look(viewer, [96, 109.9, GROUND + height], spot, SMALL)).at(spot);
  assertColour(await from(5), grey(0.2 * 0.5), 1);
  viewer.layers = { groundDetail: true };
  for (const [height, share] of [[5, 0.5], [30, 0.25], [60, 0]]) {
    assertColour(await from(height), grey(0.2 * (0.5 + 0.5 * share)), 1, `from ${height} m`);
  }
});
