// The sample row and the format panels of the test world; see tests/fixtures/README.md.
import { assert, assertEquals } from "@std/assert";
import { formatId, openDats } from "../../mod.ts";
import { readPng, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import {
  assertColour,
  assertHue,
  assertNoMagenta,
  brightness,
  difference,
  GROUND,
  isHue,
  look,
  middayLight,
  openViewer,
  pixelsOf,
} from "./looking.js";

const test = await needing("read", "gpu");

const [SOUTH, NORTH] = [-1, 1];
const [ROW, PANELS] = [66, 57];
const FIRST_PANEL_IMAGE = 0x06002045;

/** PartSurfaces straight at a sample from one side. */
const face = (viewer, x, height, side = SOUTH, y = ROW, distance = 3) =>
  look(viewer, [x, y + side * distance, GROUND + height], [x, y, GROUND + height]);

/** Compares an upright card with its image, wherever that is opaque and even. Gives how many fit. */
function fitOf(picture, imageId, { left, right, bottom, top, y, side }) {
  const { width, height, data, channels } = readPng(
    `${WORLD}/expected/textures/${formatId(imageId).slice(2)}.png`,
  );
  const texel = (u, v) => {
    const at = channels * (Math.floor(v * height) * width + Math.floor(u * width));
    return [...data.subarray(at, at + channels)];
  };
  const light = middayLight([0, side, 0]);
  const within = (share) => Math.max(0, Math.min(0.999, share));
  let [tried, fitting] = [0, 0];
  for (let u = 0.1; u < 0.95; u += 0.05) {
    for (let v = 0.1; v < 0.95; v += 0.05) {
      const around = [-1, 1].flatMap((du) =>
        [-1, 1].map((dv) => texel(within(u + du / width), within(v + dv / height)))
      );
      const colour = texel(u, v);
      if (
        around.some((other) =>
          other[3] < 255 || isHue("magenta", other) || difference(other, colour) > 20
        )
      ) continue;
      const seen = picture.at([left + u * (right - left), y, GROUND + top - v * (top - bottom)]);
      tried++;
      if (difference(seen, light.map((share, at) => share * colour[at])) <= 20) fitting++;
    }
  }
  assert(tried >= 10, `${formatId(imageId)} has too little to compare`);
  return fitting / tried;
}

async function assertCard(viewer, imageId, card) {
  const { left, right, bottom, top, y, side } = card;
  const picture = await face(viewer, (left + right) / 2, (bottom + top) / 2, side, y);
  assert(fitOf(picture, imageId, card) > 0.97, `${formatId(imageId)} from side ${side}`);
  assertNoMagenta(picture);
  return picture;
}

const panel = (index) => (
  { left: 30 + 3 * index, right: 32 + 3 * index, bottom: 0.5, top: 2.5, y: PANELS, side: SOUTH }
);

for (const compressedTextures of [true, false]) {
  const way = compressedTextures ? "as it is" : "decoded";
  test(`every format panel shows its image, upright and unmirrored, with BCn ${way}`, async () => {
    using viewer = await openViewer({ compressedTextures });
    const cards = compressedTextures
      ? [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 12, 14, 18]
      : [0, 1, 2, 3];
    for (const index of cards) {
      const picture = await assertCard(viewer, FIRST_PANEL_IMAGE + index, panel(index));
      if (index > 0) continue;
      const mirrored = { ...panel(0), left: 32, right: 30 };
      assert(fitOf(picture, FIRST_PANEL_IMAGE, mirrored) < 0.7, "a mirror image would pass");
    }
    const row = { size: { width: 1200, height: 120 } };
    assertNoMagenta(await look(viewer, [59.5, 48, GROUND + 1.5], [59.5, 57, GROUND + 1.5], row));
  });
}

test("the last panel is green with the highres dat, and brown without", async () => {
  for (const [highres, isGreen] of [[true, true], [false, false]]) {
    using dats = openDats(WORLD, { highres });
    using viewer = await openViewer({}, dats.origin);
    const picture = await face(viewer, 88, 1.5, SOUTH, PANELS);
    const [red, green] = picture.at([87.1, PANELS, GROUND + 1.5]);
    assertEquals(green > red, isGreen);
    assertNoMagenta(picture);
  }
});

test("each kind of side shows as it should from the south and the north", async () => {
  using viewer = await openViewer();
  const sign = { bottom: 1.6, top: 3.2, y: ROW };
  await assertCard(viewer, 0x06002038, { ...sign, left: 27.2, right: 28.8, side: SOUTH });
  await assertCard(viewer, 0x06002039, { ...sign, left: 28.8, right: 27.2, side: NORTH });
  // The same texel is at the same place from both sides, so from the north it reads mirrored.
  const banner = { left: 32.31, right: 33.55, bottom: 2.5, top: 5, y: ROW };
  for (const side of [SOUTH, NORTH]) await assertCard(viewer, 0x0600203A, { ...banner, side });
  const board = (x) => ({
    left: x - 0.8,
    right: x + 0.8,
    bottom: 0,
    top: 1.6,
    y: ROW,
    side: SOUTH,
  });
  await assertCard(viewer, 0x06002038, board(36.5));
  await assertCard(viewer, 0x06002038, board(40.75));

  const pickFromNorth = async (x) => {
    const picture = await look(viewer, [x, ROW + 2, GROUND + 2], [x, ROW, GROUND + 0.8]);
    return [picture, await viewer.pick(...picture.where([x, ROW, GROUND + 0.8]), picture)];
  };
  assertEquals((await pickFromNorth(36.5))[1], undefined);
  const [picture, back] = await pickFromNorth(40.75);
  assertEquals(back.sourceId, 0x0100000C);
  assertHue("green", picture.at([40.75, ROW, GROUND + 0.8]), "the NoNeg board's back");
});

test("solid colours, the crate and the closed chest", async () => {
  using viewer = await openViewer();
  assertHue("orange", (await face(viewer, 45, 1)).at([45, ROW - 0.4, GROUND + 1]), "the block");
  const crate = { left: 48.75, right: 49.75, bottom: 0, top: 1, y: ROW - 0.5, side: SOUTH };
  await assertCard(viewer, 0x0600203B, crate);

  const chest = await look(viewer, [83.25, ROW - 3, GROUND + 2.5], [83.25, ROW, GROUND + 0.8]);
  assertHue("red", chest.at([83.25, ROW - 0.35, GROUND + 0.85]), "the front of the lid");
  assert(!isHue("red", chest.at([83.25, ROW + 0.45, GROUND + 1.4])), "the lid is open or floats");

  const axes = await look(viewer, [82, 75, GROUND + 5], [81, 82, GROUND + 1]);
  assertHue("red", axes.at([83.5, 81, GROUND + 0.3]), "east");
  assertHue("green", axes.at([80, 84.5, GROUND + 0.3]), "north");
  assertHue("blue", axes.at([80, 80.85, GROUND + 3.5]), "up");
});

test("cut-outs, glass and glows let the background through", async () => {
  using viewer = await openViewer();
  /** The picture with a sample, and without. */
  const withAndWithout = async (sourceId, x, height) => {
    const before = await face(viewer, x, height);
    const { id } = viewer.listEntities().find((entity) =>
      entity.sourceId === sourceId && entity.location.frame.origin.y === ROW
    );
    viewer.entities.despawn(id);
    assertNoMagenta(before);
    return [before, await face(viewer, x, height)];
  };
  const shareKept = ([shown, bare], x, halfWidth, top) => {
    let [kept, all] = [0, 0];
    for (let across = -halfWidth; across < halfWidth; across += 0.05) {
      for (let up = 0.05; up < top; up += 0.05, all++) {
        const point = [x + across, ROW, GROUND + up];
        if (difference(shown.at(point), bare.at(point)) === 0) kept++;
      }
    }
    return kept / all;
  };
  for (const [id, x, halfWidth, top] of [[0x01000007, 57.75, 2, 1.2], [0x01000008, 62, 1, 1.7]]) {
    const share = shareKept(await withAndWithout(id, x, 1), x, halfWidth, top);
    assert(share > 0.1 && share < 0.7, `${share} of what is behind ${formatId(id)} shows`);
  }

  // A solid colour has its translucency of 0.25 applied twice.
  const [crystal, behind] = await withAndWithout(0x0100000A, 70.5, 1.4);
  const middle = [70.5, ROW, GROUND + 1.6];
  assertHue("violet", crystal.at(middle), "the crystal");
  assert(crystal.at(middle)[1] > 0.43 * behind.at(middle)[1], "the crystal hides the background");

  const [glass, crate] = await withAndWithout(0x01000009, 66.25, 1);
  const pane = readPng(`${WORLD}/expected/textures/0600203F.png`);
  const [u, v] = [0.5, 0.75];
  const at = pane.channels * (v * pane.height * pane.width + u * pane.width);
  const point = [65.25 + 2 * u, ROW, GROUND + 2.4 * (1 - v)];
  const mixed = middayLight([0, SOUTH, 0])
    .map((light, channel) => (light * pane.data[at + channel] + crate.at(point)[channel]) / 2);
  assertColour(glass.at(point), mixed, 12, "the glass");

  // The lantern hangs to the right of its pole, with its glow around it.
  const [lit, unlit] = (await withAndWithout(0x02000005, 74.75, 3.2))
    .map((image) => pixelsOf(image).filter((_, index) => index % image.width > 175));
  const darker = unlit.filter((pixel, at) => brightness([lit[at]]) < brightness([pixel]) - 8);
  assert(brightness(lit) > brightness(unlit), "the lamp does not glow");
  assert(darker.length < 0.05 * lit.length, "the glow has a dark square");
});

test("the missing Setup is reported once, and the rest is drawn", async () => {
  using viewer = await openViewer();
  await look(viewer, [96, 20, 110], [96, 96, GROUND]);
  await look(viewer, [96, 20, 111], [96, 96, GROUND]);
  assertEquals(viewer.warnings, [`${WORLD}/client_portal.dat: Setup 0x0200DEAD: no such record`]);
  const { meshesMissing, entitiesDrawn, classified, staticUploads } = viewer.stats;
  assertEquals([meshesMissing, classified, staticUploads], [1, 0, 0]);
  assert(entitiesDrawn > 30);
});
