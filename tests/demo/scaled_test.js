import { assert, assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { buildDemo } from "../../src/demo/demo.ts";
import { verifyDats } from "../../src/inspect/verify.ts";
import { MemorySink } from "../../src/platform/bytes.ts";
import { Animation } from "../../src/records/animation.ts";
import { EnvCell } from "../../src/records/env_cell.ts";
import { GfxObj } from "../../src/records/gfx_obj.ts";
import { Palette, PixelFormat, RenderSurface } from "../../src/records/images.ts";
import { LandBlock, LandBlockInfo } from "../../src/records/land_block.ts";
import { Region, REGION_ID } from "../../src/records/region.ts";
import { Setup } from "../../src/records/setup.ts";
import { ringDistance } from "../../src/space/landblocks.ts";
import { readGround } from "../../src/terrain/ground.ts";
import { readImage } from "../../src/texture/read_image.ts";
import { SceneryReader } from "../../src/landblock/scenery.ts";
import { build, checkNamedIds, checkRooms, HOME, rethrow } from "./worlds.js";

const SCALE = 0.01;
let built;
const scaled = () => built ??= build({ scale: SCALE });

Deno.test("a hundredth of retail has a hundredth of its records, and about that of its bytes", () => {
  const dats = scaled();
  const counts = [[EnvCell, 734976], [GfxObj, 15318], [RenderSurface, 22978], [Setup, 5935], [
    Palette,
    4521,
  ], [Animation, 2066]];
  for (const [type, count] of counts) {
    assertEquals([...dats.ids(type)].length, Math.round(count * SCALE), type.name);
  }
  assertEquals([...dats.ids(LandBlock)].length, 26 * 26);
  const bytes = Object.values(dats.origin).reduce(
    (sum, file) => sum + (file?.bytes?.length ?? 0),
    0,
  );
  assertAlmostEquals(bytes / (1.41e9 * SCALE), 1, 0.5);
});

Deno.test("a scaled world passes verify, at the smallest scale too, and all that it names exists", () => {
  for (const dats of [scaled(), build({ scale: 0.001, seed: 7 })]) {
    assertEquals(verifyDats(dats).failures, []);
    assert(checkNamedIds(dats).size > 50);
  }
});

Deno.test("its images are in every retail format, and decode", () => {
  const dats = scaled(), formats = new Set();
  for (const [id, { format }] of dats.all(RenderSurface)) {
    formats.add(format);
    assert(readImage(dats, id).pixels.some((value) => value > 0));
  }
  assertEquals(formats, new Set(Object.values(PixelFormat)));
});

Deno.test("its chains of blocks jump forward and back", () => {
  const { bytes } = scaled().origin.portal, links = new DataView(bytes.buffer, bytes.byteOffset);
  const steps = { next: 0, forward: 0, back: 0 };
  for (let block = 0x400; block < bytes.length; block += 1024) {
    const link = links.getInt32(block, true);
    if (link > 0) steps[link === block + 1024 ? "next" : link > block ? "forward" : "back"]++;
  }
  assert(
    steps.forward > 200 && steps.back > 200 && steps.next > steps.forward + steps.back,
    JSON.stringify(steps),
  );
});

Deno.test("its town has Holtburg's statics and buildings, and its rooms join up", () => {
  const dats = scaled(), infos = Array.from(dats.all(LandBlockInfo), ([, info]) => info);
  const town = infos.filter(({ id }) => ringDistance(id >>> 16, HOME) <= 8);
  assertEquals(
    ["objects", "buildings"].map((field) => town.flatMap((info) => info[field]).length),
    [787, 60],
  );
  assertEquals(checkRooms(dats, HOME).openings.length, 12);
  const dungeon = infos.find(({ numCells, buildings }) =>
    numCells > 20 && numCells < 400 && !buildings.length
  );
  assert(checkRooms(dats, dungeon.id >>> 16).isDungeon);
});

Deno.test("its scenery is as dense as that around Holtburg", () => {
  const dats = scaled(), region = dats.get(Region, REGION_ID);
  const planter = new SceneryReader(dats, region, rethrow);
  const counts = [...dats.ids(LandBlock)].filter((id) => ringDistance(id >>> 16, HOME) <= 6).map((
    id,
  ) => planter.plant(readGround(dats, region, id >>> 16), []).length);
  assertEquals(counts.length, 169);
  assertAlmostEquals(counts.reduce((sum, count) => sum + count) / 169 / (32066 / 289), 1, 0.06);
});

Deno.test("a scale out of range is refused, and so is one with nowhere for the highres dat", () => {
  const sinks = { portal: new MemorySink(), cell: new MemorySink() };
  for (const scale of [0, 0.0009, 1.5, NaN]) {
    assertThrows(() => buildDemo(sinks, { scale }), DatError, `not ${scale}`);
  }
  assertThrows(() => buildDemo(sinks, { scale: SCALE }), DatError, "highres");
});
