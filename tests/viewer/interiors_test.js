import { assert, assertAlmostEquals, assertEquals } from "@std/assert";
import {
  Dats,
  EnvCell,
  formatLoc,
  GfxObj,
  LandBlock,
  LandBlockInfo,
  PhysicsScript,
  readLandblock,
  Setup,
  Surface,
} from "../../mod.ts";
import { readPng, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { hook, script } from "../world/animator/support.js";
import {
  assertColour,
  assertHue,
  assertNoMagenta,
  brightness,
  GROUND,
  isHue,
  look,
  openViewer,
  originWith,
  pixelsOf,
  shareChanged,
  withoutDetail,
} from "./looking.js";

const test = await needing("read", "gpu");

/** A point of the inn: so far from its middle toward the front door, to the left, and up. */
function inInn(ahead, left, up) {
  const [cos, sin] = [Math.cos(8 * Math.PI / 180), Math.sin(8 * Math.PI / 180)];
  return [59.78 + ahead * cos - left * sin, 131.92 + ahead * sin + left * cos, GROUND + up];
}

const LAMP = 0x02000005;
const DUNGEON = { landblock: 0x01D9 };
const pickAt = async (viewer, picture, point) =>
  (await viewer.pick(...picture.where(point), picture))?.sourceId;

test("the inn can be seen through, from its front door to the grass behind it", async () => {
  using viewer = await openViewer();
  const picture = await look(viewer, inInn(11, 0, 1.7), inInn(0, 0, 1.2), {
    size: { width: 480, height: 360 },
  });
  assertNoMagenta(picture);
  assertEquals(await pickAt(viewer, picture, inInn(8, 1.5, 1.5)), 0x01000003);
  assertEquals(await pickAt(viewer, picture, inInn(4, 0, 0.1)), 0xA9B40101);
  assertEquals(await pickAt(viewer, picture, inInn(-4, 0, 0.1)), 0xA9B40103);
  assertHue("green", picture.at(inInn(-14, 0, 0)), "the ground beyond the back door");

  const { entitiesSeen } = viewer.stats;
  await look(viewer, inInn(0, 15, 1.7), inInn(0, 0, 1.2));
  assert(viewer.stats.entitiesSeen < entitiesSeen, "rooms count although no door faces the eye");
});

test("the hall has its furniture, and only a door shows the outdoors", async () => {
  using viewer = await openViewer({ at: "0xA9B40101 [63.49 132.44 65.04]" });
  const { cellId, frame } = viewer.position;
  assertEquals(cellId, 0xA9B40101);
  assertAlmostEquals(frame.origin.z, 65.04 + 1.7, 1e-3);

  const picture = await look(viewer, inInn(7, 0, 1.7), inInn(0, 0, 1.2));
  assertNoMagenta(picture);
  assert(viewer.stats.cacheHits > 40, "the outdoors is culled although a door shows it");
  assertEquals(await pickAt(viewer, picture, [60.765, 135.439, GROUND + 1.5]), LAMP);
  const wall = await look(viewer, inInn(4, 0, 1.7), inInn(4, -5, 1.7));
  assert(viewer.stats.cacheHits < 10, "the outdoors is drawn behind a wall");
  assert(!pixelsOf(wall).some((pixel) => isHue("green", pixel) || isHue("blue", pixel)));
});

test("terrain does not cut through a cellar, and stays where there is none", async () => {
  // The land rises by a step of its table, so that it passes through the inn's rooms.
  const sunken = (dats) => {
    const block = dats.get(LandBlock, 0xA9B4FFFF);
    block.height.forEach((height, vertex) => block.height[vertex] = height + 1);
    return [[LandBlock, block.id, block]];
  };
  using level = await openViewer();
  using buried = await openViewer({}, originWith(sunken));
  const view = [inInn(4, 1, 3), inInn(4, -2, 0)];
  assertEquals(shareChanged(await look(level, ...view), await look(buried, ...view)), 0);
  const outside = await look(buried, inInn(14, 0, 8), inInn(8, 0, 0));
  assertHue("green", outside.at(inInn(10, 0, 1)), "the ground at the door");
});

test("rooms under real land stay loaded outside their landblock, and show from within the earth", async () => {
  // With one height above 0, the dungeon's landblock counts as land.
  const underLand = (dats) => {
    const block = dats.get(LandBlock, 0x01D9FFFF);
    return [[LandBlock, block.id, { ...block, height: block.height.fill(30) }]];
  };
  using viewer = await openViewer({ at: "01D90100" }, originWith(underLand));
  const inside = await look(viewer, [60, -10, 1.7], [60, -20, 1.7], DUNGEON);
  assertEquals([viewer.position.cellId, viewer.stats.landblocks], [0x01D90100, 1]);
  assert(brightness(pixelsOf(inside)) < 60, "daylight gets in");
  const rooms = async (eye) => {
    const picture = await look(viewer, eye, [60, -10, 0], DUNGEON);
    return await pickAt(viewer, picture, [60, -10, 0]);
  };
  assertEquals([await rooms([60, 5, 30]), await rooms([60, 5, 50])], [0x01D90100, undefined]);
});

test("a dungeon starts inside, alone, and has no magenta in any room", async () => {
  using viewer = await openViewer({ at: "01D9", radius: 4, far: 12 });
  assertEquals(formatLoc(viewer.position).slice(0, 31), "0x01D90100 [60.000000 -10.00000");
  await viewer.loaded();
  const cells = viewer.listEntities().filter(({ kind }) => kind === "cell");
  assertEquals([cells.length, viewer.stats.landblocks], [12, 0]);
  const size = { width: 160, height: 90 };
  for (const { location: { frame: { origin: { x, y, z } } } } of cells) {
    for (const [east, north] of [[1, -1], [-1, 1]]) {
      const picture = await look(viewer, [x, y, z + 4], [x + east, y + north, z + 3.7], {
        ...DUNGEON,
        size,
      });
      assertNoMagenta(picture);
      assert(brightness(pixelsOf(picture)) > 8, `the room at ${x}, ${y} is black`);
    }
  }
  assert(viewer.stats.entitiesSeen < 25, "portals hide nothing");
  assertNoMagenta(await look(viewer, [60, 20, 40], [60, -30, 0], DUNGEON));
  assertEquals([viewer.stats.entitiesSeen, viewer.warnings], [25, []]);
});

test("lamps light a dungeon, and a hook puts them out", async () => {
  const lampWith = (fields, ...more) => (dats) => [
    [Setup, LAMP, { ...dats.get(Setup, LAMP), ...fields }],
    ...more,
  ];
  const off = script([[1, hook("SetLight", { lightsOn: false })]]);
  const picture = async (edit, seconds) => {
    using viewer = await openViewer({ at: "01D9", seconds }, originWith(edit));
    // From so far that the viewer's own light reaches nothing.
    return await look(viewer, [60, 0, 30], [60, -12, 0], DUNGEON);
  };
  const switched = lampWith({ defaultScript: off.id }, [PhysicsScript, off.id, off]);
  const [lit, unlit] = [await picture(), await picture(lampWith({ lights: new Map() }))];
  assert(brightness(pixelsOf(lit)) > 1.2 * brightness(pixelsOf(unlit)));
  assertEquals(shareChanged(await picture(switched, 0.5), lit), 0);
  assertEquals(shareChanged(await picture(switched, 2), unlit), 0);
});

test("a floor has the light of the client's formula at its corners", async () => {
  const FLOOR = 0x08000109;
  // The floor takes the one texel of a format panel.
  const plainFloor = (dats) => [
    [Surface, FLOOR, dats.get(Surface, dats.get(GfxObj, 0x01000112).surfaces[0])],
    withoutDetail(dats),
  ];
  const origin = originWith(plainFloor);
  using dats = new Dats(origin);
  using viewer = await openViewer({ at: "01D9" }, origin);
  const { data: texel } = readPng(`${WORLD}/expected/textures/06002057.png`);
  const { lights } = readLandblock(dats, 0x01D9).interior.cells[0];
  const size = { width: 600, height: 600 };
  const picture = await look(viewer, [60, -9, 20], [60, -10, 0], { ...DUNGEON, size });
  const reds = [[-1, -1], [-1, 1], [1, -1], [1, 1]].map(([east, north]) => {
    const light = [0.2, 0.2, 0.2];
    for (const { position: { x, y, z }, color, intensity, falloff } of lights) {
      const d = Math.hypot(x - 60 - 5 * east, y + 10 - 5 * north, z);
      const k = intensity * Math.max(0, 1 - d / (1.3 * falloff)) * (0.5 * d + z) / 1.5 / d ** 3;
      color.forEach((share, channel) => light[channel] += Math.min(k, 1) * share);
    }
    const wanted = light.map((share, channel) => Math.min(1, share) * texel[channel]);
    assertColour(picture.at([60 + 4.9 * east, -10 + 4.9 * north, 0]), wanted, 5);
    return wanted[0];
  });
  assert(Math.max(...reds) > 2 * Math.min(...reds), "no corner is lit");
});

test("missing cells and frames that are not numbers are survived, and reported once", async () => {
  const damaged = (dats) => {
    const cell = dats.get(EnvCell, 0x01D90103);
    cell.position.origin.x = NaN;
    return [[EnvCell, 0x01D90102, null], [EnvCell, cell.id, cell]];
  };
  using viewer = await openViewer({ at: "01D9" }, originWith(damaged));
  const picture = await look(viewer, [60, -10, 3], [60, -20, 2], DUNGEON);
  assert(brightness(pixelsOf(picture)) > 8);
  assertEquals(viewer.listEntities().filter(({ kind }) => kind === "cell").length, 10);
  assertEquals(new Set(viewer.warnings).size, viewer.warnings.length);
  for (const cause of ["0x01D90102 is missing", "0x01D90103: its frame is not a number"]) {
    assertEquals(viewer.warnings.filter((warning) => warning.includes(cause)).length, 1, cause);
  }
});

test("where the rooms of two landblocks overlap, the eye stays in the one that was named", async () => {
  // The landblock to the south gets the same rooms, in the same place in the world.
  const overlapping = (dats) => {
    const land = dats.get(LandBlock, 0x01D9FFFF), info = dats.get(LandBlockInfo, 0x01D9FFFE);
    land.height.fill(30);
    const twins = Array.from({ length: info.numCells }, (_, index) => {
      const cell = dats.get(EnvCell, 0x01D90100 + index);
      cell.position.origin.y += 192;
      return [EnvCell, cell.id -= 0x10000, cell];
    });
    return [
      ...[0x01D9FFFF, 0x01D8FFFF].map((id) => [LandBlock, id, { ...land, id }]),
      [LandBlockInfo, 0x01D8FFFE, { ...info, id: 0x01D8FFFE }],
      ...twins,
    ];
  };
  using viewer = await openViewer({ at: "01D80100", radius: 1 }, originWith(overlapping));
  for (const cellId of [0x01D80100, 0x01D90100, 0x01D80100]) {
    await viewer.goTo(cellId.toString(16).padStart(8, "0"));
    await viewer.loaded();
    assertEquals(viewer.position.cellId, cellId);
    const picture = await look(viewer, [60, -17, 1.7], [60, -22, 0], DUNGEON);
    assertEquals(viewer.position.cellId >>> 16, cellId >>> 16);
    assertEquals(await pickAt(viewer, picture, [60, -22, 0]) >>> 16, cellId >>> 16);
  }
});

test("a dungeon from above keeps its shape in a wide picture", async () => {
  using viewer = await openViewer({ at: "01D9", topDown: true });
  const area = async (width) =>
    pixelsOf(await viewer.screenshot({ width, height: 64 })).filter(([red]) => red > 0).length;
  assertAlmostEquals(await area(192) / await area(64), 1, 0.05);
});
