// Faults that other projects met on the retail files, and what a mend of each must not break.
import { assert, assertEquals } from "@std/assert";
import {
  bakePak,
  ClothingTable,
  Dats,
  EnvCell,
  GfxObj,
  GfxObjDegradeInfo,
  LandBlock,
  LandBlockInfo,
  openDats,
  readInterior,
  readLandblock,
  readModel,
} from "../../mod.ts";
import { cellToGlb, landblockToGlb, overlayFiles, toGlb } from "../../export.ts";
import { named, readGlb } from "../export/glb.js";
import { repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import {
  assertColour,
  assertHue,
  GROUND,
  isHue,
  look,
  openViewer,
  pixelAt,
  pixelsOf,
  shareChanged,
} from "./looking.js";

const test = await needing("write", "gpu");

const SIZE = { width: 160, height: 90 };
const [INN, RED_BOX] = [0x01000003, 0x01000F00];

const PLACES = {
  "jutting-static": "0xA9B40015 [68.66 119.03 66.64] 0.999 0.018 0.001 0.034",
  "rooms-without-shell": "0xA9B4002E [121.18 140.55 66.64] 0.656 0 0 0.755",
  "uncounted-cells": "0x01D9010D [120 -33 1.7] 1 0 0 0",
  "l-shaped-room": "0xA9B40015 [68 116 66.64] 0.924 0 0 -0.383",
  "sealed-cell": "0xA9B40014 [60 72 72.94] 0.957 -0.29 0 0",
  "luminous-wall": "0x01DA0100 [24.24 -20 1.7] 0.707 0 0 0.707",
  "lamp-through-wall": "0x01DA0100 [22 -28 1.7] 0.413 -0.01 0.021 -0.91",
  "blank-first-cell": "01DA",
  "cellar-hairlines": "0xA9B40013 [68 63 72.94] 0.922 -0.327 0.069 -0.196",
};

/** The test world under a case. `edit(get)` changes the records that it gets, in place. */
function caseDats(name, edit = () => {}) {
  using world = openDats(WORLD);
  using dats = overlayFiles(world, [repoPath(`tests/fixtures/field_cases/${name}`)]);
  const { portal, cell } = dats.origin.overlay, edited = [];
  const overlay = { portal: new Map(portal), cell: new Map(cell) };
  edit((type, id) => edited[edited.push([type, dats.get(type, id)]) - 1][1]);
  for (const [type, value] of edited) {
    const bytes = type.encode(value);
    overlay[type.dats.includes("cell") ? "cell" : "portal"].set(value.id, { bytes, date: 0 });
  }
  return new Dats({ ...dats.origin, overlay });
}

function openCase(name, edit, options) {
  using dats = caseDats(name, edit);
  return openViewer({ at: PLACES[name], ...options }, dats.origin);
}

async function pictureOf(name, edit, options) {
  using viewer = await openCase(name, edit, options);
  return await viewer.screenshot(SIZE);
}

const isPureRed = ([red, green, blue]) => red > 60 && green < 8 && blue < 8;
const redsIn = (picture) => pixelsOf(picture).filter(isPureRed).length;
const middleOf = (picture) => pixelAt(picture, picture.width / 2, picture.height / 2);

test("a room's static that sticks out shows from outdoors, and furniture does not", async () => {
  assert(redsIn(await pictureOf("jutting-static")) > 40);
  const shareAt = (x, y, z) => {
    using dats = caseDats("jutting-static", (get) => {
      get(EnvCell, 0xA9B40100).staticObjects[0].frame.origin = { x, y, z };
    });
    return readInterior(dats, 0xA9B4).cells[0].statics[0].outdoorShare;
  };
  // Through the door; wholly outside; in the hall, and there sunk a little into its floor.
  assertEquals(shareAt(69.48, 133.28, GROUND + 1.6), 0.5);
  assertEquals(shareAt(75, 134, GROUND + 1.6), 1);
  assertEquals(shareAt(63.74, 132.48, GROUND + 1), undefined);
  assertEquals(shareAt(63.74, 132.48, GROUND), undefined);

  using viewer = await openCase("jutting-static");
  const beam = [68, 133.07, GROUND + 2];
  assert(isPureRed((await look(viewer, [63, 132.4, GROUND + 1], beam)).at(beam)), "from within");
});

test("rooms show only through the openings of the shell's level of detail", async () => {
  assertEquals(redsIn(await pictureOf("rooms-without-shell")), 0);
  const reaching = (reach, farLevel = 0) => (get) => {
    const { degrades } = get(GfxObjDegradeInfo, 0x11000F00);
    degrades[0].maxDist = reach;
    degrades[1].id = farLevel;
  };
  const roomsSeen = async (edit, options) => {
    using viewer = await openCase("rooms-without-shell", edit, options);
    await viewer.screenshot(SIZE);
    const { entitiesSeen } = viewer.stats;
    viewer.layers = { interiors: false };
    await viewer.screenshot(SIZE);
    return entitiesSeen > viewer.stats.entitiesSeen;
  };
  // The eye is 62 m away, and a level reaches 50 m farther than its table says.
  assert(redsIn(await pictureOf("rooms-without-shell", reaching(13))) > 0);
  assertEquals(await roomsSeen(reaching(11)), false);
  assertEquals(await roomsSeen(reaching(11, 0x01000001)), false, "a level with no PORT nodes");
  assertEquals(await roomsSeen(reaching(11, INN)), true, "a far level with them");

  using dats = caseDats("rooms-without-shell", (get) => {
    get(GfxObj, INN).drawingBSP.root.portals = [];
  });
  assertEquals(readInterior(dats, 0xA9B4).openings.map(({ ranges }) => ranges.length), [0, 1]);
});

test("cells past numCells that name only each other are drawn and exported", async () => {
  assert(isPureRed(middleOf(await pictureOf("uncounted-cells"))));
  using dats = caseDats("uncounted-cells");
  assert(named(await readGlb(landblockToGlb(dats, 0x01D9)), "0x01D9010D"));
});

test("a variant body wears the entry of its plain body, unless it has its own", async () => {
  const [VARIANT, PLAIN, TABLE] = [0x02001A9C, 0x02001A0E, 0x10000F00];
  const appearance = { clothing: [{ tableId: TABLE }] };
  using dats = caseDats("variant-body");
  using viewer = await openViewer({ model: { sourceId: VARIANT, appearance } }, dats.origin);
  assertHue("red", middleOf(await viewer.screenshot(SIZE)));
  assertEquals(viewer.warnings, []);
  const [material] = (await readGlb(toGlb(dats, VARIANT, { appearance }))).listMaterials();
  assertHue("red", material.getBaseColorFactor());

  using own = caseDats("variant-body", (get) => {
    const effects = get(ClothingTable, TABLE).clothingBaseEffects;
    const [effect] = effects.get(PLAIN).cloObjectEffects;
    effects.set(VARIANT, { cloObjectEffects: [{ ...effect, modelId: INN }] });
  });
  assertEquals(readModel(own, VARIANT, undefined, appearance).parts[0].gfxObjId, INN);
});

test("the yard of an L-shaped room is outdoors, and its arms are not", async () => {
  using viewer = await openCase("l-shaped-room");
  assert(isPureRed(middleOf(await viewer.screenshot(SIZE))));
  const cellAt = async (x, y) => {
    await look(viewer, [x, y, GROUND + 1.7], [78, 126, GROUND + 1], { size: SIZE });
    return viewer.position.cellId & 0xFFFF;
  };
  const cells = [await cellAt(73, 110), await cellAt(68, 116), await cellAt(62, 121)];
  assertEquals(cells, [0x100, 0x15, 0x100]);
});

test("a sunken L-shaped room leaves the ground of its yard whole", async () => {
  using viewer = await openCase("l-shaped-room", (get) => {
    get(EnvCell, 0xA9B40100).position.origin.z -= 2;
  });
  viewer.layers = { buildings: false, sky: false };
  const picture = await look(viewer, [68, 115, GROUND + 40], [68, 116, GROUND]);
  assertHue("green", picture.at([67, 115, GROUND]), "the yard");
  for (const arm of [[73, 110, GROUND], [62, 121, GROUND]]) {
    assert(!isHue("green", picture.at(arm)));
  }
});

test("the ground over a sealed cell is whole, and a cellar's hole has no hairlines", async () => {
  using lawn = await openCase("sealed-cell");
  const shown = await lawn.screenshot(SIZE);
  lawn.layers = { interiors: false };
  assertEquals(shareChanged(shown, await lawn.screenshot(SIZE)), 0);

  using cellar = await openCase("cellar-hairlines");
  const picture = await look(cellar, [68, 63, GROUND + 8], [72, 72, GROUND]);
  for (let along = -4; along <= 4; along += 0.1) {
    for (const point of [[72, 72 + along, GROUND], [72 + along, 72, GROUND]]) {
      const [red, green, blue] = picture.at(point);
      assert(red + green < 8 && blue > 60, `${point} is ${[red, green, blue]}`);
    }
  }
});

test("a wall takes no luminosity, and a static in its room does", async () => {
  const picture = await pictureOf("luminous-wall");
  assertColour(pixelAt(picture, 20, 40), pixelAt(picture, 139, 40), 3);

  using dats = caseDats("luminous-wall", (get) => {
    const cell = get(EnvCell, 0x01DA0100), crate = get(GfxObj, 0x01000006);
    crate.surfaces.fill(0x08000F01);
    cell.flags |= 2;
    cell.staticObjects = [{ id: crate.id, frame: cell.position }];
  });
  const meshes = (await readGlb(cellToGlb(dats, 0x01DA0100))).listMeshes();
  const glows = (mesh) =>
    mesh.listPrimitives().some((piece) => piece.getMaterial().getEmissiveFactor()[1] > 0);
  assertEquals(meshes.map((mesh) => [mesh.getName(), glows(mesh)]).sort(), [
    ["0x01000006", true],
    ["0x0D000F00 0", false],
  ]);
});

test("a lamp lights only the cells that list its own", async () => {
  const [red, green, blue] = middleOf(await pictureOf("lamp-through-wall"));
  assertEquals([green, blue], [red, red]);
  const listed = (get) => get(EnvCell, 0x01DA0100).visibleCells.push(0x102);
  const [lit, other] = middleOf(await pictureOf("lamp-through-wall", listed));
  assert(lit > other + 40, `${lit} against ${other}`);
});

test("a dungeon starts over the first floor of its largest group, and so does a spawn", async () => {
  using viewer = await openCase("blank-first-cell");
  assert(redsIn(await viewer.screenshot(SIZE)) > 500);
  assertEquals(viewer.position.cellId, 0x01DA0103);
  const id = viewer.entities.spawn({ sourceId: RED_BOX, at: "01DA" });
  const { cellId, frame } = viewer.listEntities().find((entity) => entity.id === id).location;
  assertEquals([cellId, frame.origin], [0x01DA0103, { x: 50, y: -30, z: 0 }]);
  await viewer.goTo("01DA0102");
  await viewer.loaded();
  assertEquals(viewer.position.cellId, 0x01DA0102, "a cell with no floor can still be named");
});

test("a LandBlockInfo counts only if its LandBlock has objects", () => {
  using dats = caseDats("jutting-static", (get) => get(LandBlock, 0xA9B4FFFF).hasObjects = false);
  const { entities, interior } = readLandblock(dats, 0xA9B4);
  assert(dats.has(LandBlockInfo, 0xA9B4FFFE));
  assertEquals([new Set(entities.map(({ kind }) => kind)), interior], [new Set(["scenery"]), null]);
});

test("each case looks the same from a pak", async () => {
  using folder = tempFolder();
  for (const name of ["jutting-static", "rooms-without-shell", "l-shaped-room", "luminous-wall"]) {
    using dats = caseDats(name);
    const pak = `${folder.path}/${name}.pak`, landblock = Number(PLACES[name].slice(0, 6));
    const { landblocks } = await bakePak(dats, pak, {
      scope: { landblock, radius: 0 },
      workers: 1,
    });
    assertEquals(landblocks, 1);
    assertEquals(shareChanged(await pictureOf(name, undefined, { pak }), await pictureOf(name)), 0);
  }
});
