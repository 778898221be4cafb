import { assert, assertAlmostEquals, assertEquals, assertFalse } from "@std/assert";
import { verifyDats } from "../../src/inspect/verify.ts";
import { readModel } from "../../src/mesh/model.ts";
import { CharGen } from "../../src/records/char_gen.ts";
import { ParticleEmitter, PhysicsScript } from "../../src/records/effects.ts";
import { DegradeMode, GfxObj } from "../../src/records/gfx_obj.ts";
import { Surface, TEXTURED } from "../../src/records/images.ts";
import { LandBlockInfo, terrainType } from "../../src/records/land_block.ts";
import { Region, REGION_ID } from "../../src/records/region.ts";
import { Setup } from "../../src/records/setup.ts";
import { rotate } from "../../src/space/frame.ts";
import { landBlockInfoId, neighbourhood } from "../../src/space/landblocks.ts";
import { groundAt, readGround } from "../../src/terrain/ground.ts";
import { readClips } from "../../src/animation/clips.ts";
import { readInterior } from "../../src/landblock/read_interior.ts";
import { cellAt } from "../../src/landblock/interior.ts";
import { SceneryReader } from "../../src/landblock/scenery.ts";
import { skyObjectsAt } from "../../src/sky/sky_objects.ts";
import { checkRooms, demo, HOME, rethrow } from "./worlds.js";

const CRYPT = 0x0190, VILLAGER = 0x02000001;
const groundOf = (dats, landblock) => readGround(dats, dats.get(Region, REGION_ID), landblock);

Deno.test("the demo passes verify, with no notes", () => {
  const { failures, notes } = verifyDats(demo());
  assertEquals([failures, notes], [[], []]);
});

Deno.test("the inn's rooms join up, with the taproom above the ground and the cellar below", () => {
  const dats = demo(), { cells, openings, isDungeon } = checkRooms(dats, HOME);
  assertFalse(isDungeon);
  assertEquals(cells.filter(({ seenOutside }) => !seenOutside), [cells.at(-1)]);
  assert(cells[0].lights.length > 0 && cells.at(-1).lights.length > 0);
  const depths = cells.map(({ frame: { origin } }) =>
    groundAt(groundOf(dats, HOME), origin.x, origin.y).z - origin.z
  );
  assert(depths[0] < -0.5 && depths.at(-1) > 2, `${depths}`);

  const inn = dats.get(LandBlockInfo, landBlockInfoId(HOME)).buildings.find(({ portals }) =>
    portals.length
  );
  const { surfaces, polygons } = dats.get(GfxObj, inn.modelId);
  const holes = polygons.posSurface.filter((slot) =>
    !(dats.get(Surface, surfaces[slot]).type & TEXTURED)
  );
  assertEquals([holes.length, openings.length], [5, 5]);
});

Deno.test("the crypt is a dungeon whose rooms join up, and are lit and furnished", () => {
  const interior = checkRooms(demo(), CRYPT), { cells, isDungeon } = interior;
  assert(isDungeon);
  assert(cells.every(({ seenOutside, lights }) => !seenOutside && lights.length > 0));
  assert(
    cells.some(({ planes }) =>
      planes.some((value, at) => at % 4 === 2 && value > 0.5 && value < 0.99)
    ),
    "a ramp",
  );
});

Deno.test("each named place is not under the ground, or is in the cell that it names", () => {
  const dats = demo(), { startingAreas } = dats.get(CharGen, 0x0E000002);
  assertEquals(startingAreas.map(({ name }) => name), [
    "Harbour",
    "Village",
    "Campfire",
    "Windmill",
    "Lighthouse",
    "Inn",
    "Cellar",
    "Crypt",
    "Crypt Hall",
    "Shrine",
  ]);
  for (const { name, locations: [{ cellId, frame: { origin } }] } of startingAreas) {
    const landblock = cellId >>> 16, cell = cellId & 0xFFFF;
    if (cell < 0x100) {
      assert(origin.z > groundAt(groundOf(dats, landblock), origin.x, origin.y).z - 1e-3, name);
    } else {assertEquals(
        cellAt(readInterior(dats, landblock), { ...origin, z: origin.z + 1.7 }).id,
        cell,
        name,
      );}
  }
});

Deno.test("woods grow from Scenes, out of the sea, and their trees end as billboards", () => {
  const dats = demo(), planter = new SceneryReader(dats, dats.get(Region, REGION_ID), rethrow);
  const plants = neighbourhood(HOME, 2).flatMap((landblock) => {
    const ground = groundOf(dats, landblock), planted = planter.plant(ground, []);
    for (const { frame: { origin: { x, y } } } of planted) {
      const type = terrainType(ground.words[9 * Math.round(x / 24) + Math.round(y / 24)]);
      assertFalse(type >= 16 && type <= 20);
    }
    return planted;
  });
  const trees = new Set([...new Set(plants.map(({ sourceId }) => sourceId))].filter((id) => {
    const { levels } = readModel(dats, id, rethrow).parts[0];
    return levels.length === 4 && levels[3].mode === DegradeMode.TurnAboutZ;
  }));
  assert(plants.filter(({ sourceId }) => trees.has(sourceId)).length > 1000);
});

Deno.test("the village has sails that turn, and smoke that comes from a hidden marker", () => {
  const dats = demo(), { objects } = dats.get(LandBlockInfo, landBlockInfoId(HOME));
  const setups = objects.filter(({ id }) => Setup.owns(id)).map(({ id }) => dats.get(Setup, id));
  assert(setups.some(({ defaultAnimation }) => defaultAnimation));
  const chimney = setups.find(({ id }) =>
    readModel(dats, id).parts.every(({ levels }) => levels.length === 0)
  );
  const [{ hook }] = dats.get(PhysicsScript, chimney.defaultScript).scriptData;
  const { hwGfxObjId, a } = dats.get(ParticleEmitter, hook.emitterInfoId);
  assert(a.z > 0);
  assertEquals(readModel(dats, hwGfxObjId).parts[0].levels[0].mode, DegradeMode.FaceEye);
});

Deno.test("the sun rises in the east and sets in the west, and the moon does not jump at midnight", () => {
  const dats = demo(), [day] = dats.get(Region, REGION_ID).skyInfo.dayGroups;
  // The last shown object that moves is the brightest body.
  const bodyAt = (time) => {
    const { modelId, orientation } = skyObjectsAt(day, time, 0)
      .findLast(({ index, translucency }) => day.skyObjects[index].endAngle && translucency < 0.5);
    const [x, y, z] = dats.get(GfxObj, modelId).vertexArray.vertices.origin;
    return rotate(orientation, { x, y, z });
  };
  const [morning, noon, evening] = [0.3, 0.5, 0.72].map(bodyAt);
  assert(morning.x > 0 && evening.x < 0 && noon.z > Math.max(morning.z, evening.z));
  const rise = ({ x, y, z }) => z / Math.hypot(x, y, z);
  for (const time of [0, 0.001]) assertAlmostEquals(rise(bodyAt(time)), rise(bodyAt(0.999)), 0.01);
});

Deno.test("the villager idles and walks, and its clothing gives it a hat and a dye", () => {
  const dats = demo(), plain = readModel(dats, VILLAGER, rethrow);
  assertEquals(
    [undefined, { motion: 0x45000005 }].map((choice) => readClips(dats, 0x09000001, choice).length),
    [1, 1],
  );
  const clothing = [{ tableId: 0x10000001, template: 2, shade: 1 }];
  const { parts } = readModel(dats, VILLAGER, rethrow, { clothing });
  assertEquals(
    parts.flatMap(({ gfxObjId }, at) => gfxObjId === plain.parts[at].gfxObjId ? [] : [at]),
    [1],
  );
  assertEquals(parts[0].skin.recolors.length, 1);
});
