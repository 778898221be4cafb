// Each case breaks one of the rules that the client and ACE have for a record.
import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { loadContent } from "../../content.ts";
import {
  BspNodeType,
  DatError,
  Dats,
  DatWriter,
  EnvCell,
  Environment,
  GfxObj,
  Iteration,
  ITERATION_ID,
  LandBlock,
  LandBlockInfo,
  MemorySink,
  openDats,
  PalSet,
  PixelFormat,
  Region,
  REGION_ID,
  RenderSurface,
  Setup,
  SurfaceTexture,
} from "../../mod.ts";
import { lintDats, moveObject, patchDats, raiseLand } from "../../modding.ts";
import { collisionOf } from "../../src/authoring/geometry/physics_tree.ts";
import { gfxObjOf } from "../../src/authoring/geometry/records.ts";
import { boxOf } from "../../src/authoring/geometry/shapes.ts";
import { nodesOf } from "../../src/authoring/geometry/trees.ts";
import { acdat } from "../support/cli.js";
import { noProblem, writeFiles } from "../support/dats.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("run");
const [BOX, COTTAGE, INN, PINE, TABLE] = [
  0x0100F001,
  0x01000001,
  0x01000003,
  0x01000010,
  0x02000003,
];
const [VILLAGE, LAND, ROOM] = [0xA9B4FFFE, 0xA9B4FFFF, 0x01D90101];

const editing = (type, id, edit) => (dats) => {
  const value = dats.get(type, id);
  edit(value, dats);
  dats.put(type, id, value);
};

const box = (edit) => (dats) => {
  const gfxObj = gfxObjOf(
    BOX,
    { vertices: [], polygons: [], portals: [] },
    collisionOf(boxOf([[0, 0, 0], [1, 1, 1]])),
  );
  edit(gfxObj, nodesOf(gfxObj.physicsBSP.root));
  dats.put(GfxObj, BOX, gfxObj);
};

const raw = (id, bytes) => (dats) =>
  dats.apply([{ dat: "portal", id, record: { bytes, date: 0 } }]);

const resized = (id, width, height, format = PixelFormat.A8R8G8B8, size = 4 * width * height) =>
  editing(
    RenderSurface,
    id,
    (image) =>
      Object.assign(image, {
        width,
        height,
        format,
        sourceData: new Uint8Array(size),
        defaultPaletteId: 0,
      }),
  );

const CASES = [
  ["unreadable", raw(TABLE, Uint8Array.of(1))],
  [
    "iteration-runs",
    (dats) =>
      dats.put(Iteration, ITERATION_ID, {
        currentIteration: 1,
        iterations: [{ word: 5, start: 0 }],
      }, "cell"),
  ],
  ["id-range", raw(0x01FF0001, Uint8Array.of(1))],
  ["own-id", raw(0x0F00F001, PalSet.encode({ id: 1, palettes: [] }))],
  ["missing-record", editing(Setup, TABLE, (setup) => setup.parts[0] = 0x0100DEAD)],
  ["missing-record", (dats) => dats.delete(GfxObj, 0x01000006)],
  ["missing-cell", editing(EnvCell, ROOM, (cell) => cell.cellStructure = 99)],
  ["missing-cell", editing(LandBlockInfo, VILLAGE, (info) => info.numCells++)],
  ["missing-cell", (dats) => dats.delete(EnvCell, ROOM)],
  ["missing-cell", (dats) => dats.delete(Environment, dats.ids(Environment)[0])],
  ["frame", editing(LandBlockInfo, VILLAGE, (info) => info.objects[0].frame.orientation.w = 2)],
  [
    "frame",
    editing(Setup, TABLE, (setup) => setup.placementFrames.get(0).frames[0].origin.z = NaN),
  ],
  ["keys", box(({ physicsPolygons }) => physicsPolygons.key.reverse())],
  ["index-range", editing(GfxObj, COTTAGE, ({ polygons }) => polygons.vertexIds[0] = 999)],
  ["index-range", box((_, nodes) => nodes.at(-1).polygons.push(6))],
  ["surface-slot", editing(GfxObj, COTTAGE, ({ polygons }) => polygons.posSurface[0] = -1)],
  ["surface-slot", editing(EnvCell, ROOM, (cell) => cell.surfaces.length = 1)],
  ["polygon", box(({ vertexArray }) => vertexArray.vertices.origin[0] = 0.5)],
  [
    "drawing-sphere",
    editing(GfxObj, COTTAGE, ({ drawingBSP }) => drawingBSP.root.boundingSphere.radius = 1),
  ],
  [
    "physics-nodes",
    box((_, [root]) => Object.assign(root, { type: BspNodeType.BpnN, posNode: null })),
  ],
  ["physics-nodes", box((gfxObj, nodes) => gfxObj.physicsBSP.root = nodes.at(-1))],
  ["physics-tree", box((_, nodes) => nodes.find(({ solid }) => solid).solid = 0)],
  ["physics-tree", box((_, nodes) => nodes.find(({ solid }) => solid).polygons.pop())],
  [
    "degrade-level",
    editing(GfxObj, COTTAGE, (gfxObj, dats) =>
      Object.assign(gfxObj, {
        flags: gfxObj.flags | 8,
        didDegrade: dats.get(GfxObj, PINE).didDegrade,
      })),
  ],
  [
    "shell-portals",
    editing(
      LandBlockInfo,
      VILLAGE,
      ({ buildings }) => buildings.find(({ modelId }) => modelId === INN).portals.pop(),
    ),
  ],
  [
    "shell-portals",
    editing(
      GfxObj,
      INN,
      ({ drawingBSP }) => nodesOf(drawingBSP.root).forEach((node) => node.portals = []),
    ),
  ],
  ["placement", editing(Setup, TABLE, (setup) => setup.placementFrames.delete(0))],
  ["image-size", resized(0x06002030, 8, 8, PixelFormat.A8R8G8B8, 9)],
  ["image-size", resized(0x06002030, 2, 2, PixelFormat.DXT1, 8)],
  ["texture-size", resized(0x06002030, 12, 8)],
  ["fixed-image", resized(0x06002001, 8, 8)],
  [
    "fixed-image",
    editing(
      Region,
      REGION_ID,
      ({ terrainInfo }) => terrainInfo.landSurfaces.texMerge.baseTexSize *= 2,
    ),
  ],
  ["indexed-image", resized(0x0600202E, 8, 8)],
  [
    "indexed-image",
    editing(RenderSurface, 0x0600202E, ({ sourceData }) => sourceData.set([0xFF, 0x07])),
  ],
  ["texture-list", editing(SurfaceTexture, 0x05001029, ({ textures }) => textures.length = 0)],
  ["highres-only", editing(RenderSurface, 0x0600202A, ({ sourceData }) => sourceData[0] ^= 1)],
  ["crack", editing(LandBlock, LAND, ({ height }) => height[1]++)],
  ["objects-unread", editing(LandBlock, LAND, (land) => land.hasObjects = false)],
  ["objects-missing", (dats) => dats.delete(LandBlockInfo, VILLAGE)],
  ["way-back", editing(EnvCell, ROOM, ({ cellPortals }) => cellPortals[0].otherPortalId = 9)],
  ["cell-portals", editing(EnvCell, ROOM, ({ cellPortals }) => cellPortals[0].polygonId = 0x77)],
  ["unseen-neighbour", editing(EnvCell, ROOM, (cell) => cell.visibleCells = [])],
  [
    "visible-cells",
    editing(EnvCell, ROOM, ({ visibleCells }) => visibleCells.push(visibleCells[0])),
  ],
  ["visible-cells", editing(EnvCell, ROOM, ({ visibleCells }) => visibleCells.push(5))],
  [
    "outside-block",
    editing(LandBlockInfo, VILLAGE, ({ objects }) => objects[0].frame.origin.x = 192),
  ],
  [
    "two-buildings",
    editing(LandBlockInfo, VILLAGE, ({ buildings }) => buildings.push(buildings[0])),
  ],
];

const rulesOf = (findings) => [...new Set(findings.map(({ rule }) => rule))].sort();

test("each rule is found, and no other", () => {
  for (const [index, [rule, edit, ...others]] of CASES.entries()) {
    using dats = openDats(WORLD);
    edit(dats);
    assertEquals(rulesOf(lintDats(dats)), [rule, ...others], `case ${index}`);
  }
});

test("what the original already breaks is not blamed on the mod", () => {
  using dats = openDats(WORLD);
  assertEquals(lintDats(dats), []);
  editing(LandBlockInfo, VILLAGE, ({ objects }) => objects[0].frame.origin.x++)(dats);
  assertEquals(lintDats(dats), []);
  assert(lintDats(dats, { all: true }).some(({ problem }) => problem.includes("0x0200DEAD")));
});

test("in changed dats, what a server cannot send or read is found", () => {
  const datsWith = (level, records) => {
    const [portal, cell] = ["portal", "cell"].map((kind) => {
      const sink = new MemorySink(), writer = new DatWriter(sink, kind, { iteration: 5 });
      for (const [id, palette, options] of kind === "portal" ? records : []) {
        writer.put(PalSet, id, { id, palettes: Array(palette).fill(0) }, options);
      }
      const newest = kind === "portal" ? level : 5;
      writer.put(Iteration, ITERATION_ID, {
        currentIteration: newest,
        iterations: [{ word: -newest, start: 1 }],
      }, { iteration: records.stamp });
      writer.finish();
      return { name: kind, bytes: sink.bytes };
    });
    return new Dats({ portal, cell });
  };
  const original = datsWith(5, [[0x0F000001, 1]]);
  const cases = [
    [[[0x0F000001, 2, { iteration: 6 }]], []],
    [[[0x0F000001, 2]], ["unstamped"]],
    [[[0x0F000001, 2, { iteration: 7 }]], ["iteration-runs"]],
    [[[0x0F000001, 99, { iteration: 6, compress: true }]], ["compressed"]],
    [[], ["unsent-deletion"]],
    [Object.assign([[0x0F000001, 1]], { stamp: 6 }), ["unsendable"]],
  ];
  for (const [records, rules] of cases) {
    assertEquals(rulesOf(lintDats(datsWith(6, records), { original })), rules);
  }
});

test("with content, it finds missing records and instances that an edit left astray", () => {
  using dats = openDats(WORLD), folder = tempFolder();
  const sql = `INSERT INTO weenie (class_Id, class_Name, type) VALUES (5, 'table', 1);
    INSERT INTO weenie_properties_d_i_d (object_Id, type, value) VALUES (5, 1, ${TABLE});
    INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z, angles_W)
    VALUES (1, 5, 0xA9B40025, 100, 100, 64.94, 1), (2, 5, 0xA9B40101, 63.49, 132.44, 65, 1), (3, 5, 0xA9B40025, 100, 100, 0, 1);`;
  const content = loadContent([`${writeFiles(folder.path, { "a.sql": sql })}/a.sql`], {
    warn: noProblem,
  });
  const found = () =>
    lintDats(dats, { content }).filter(({ record }) => !record).map(({ subject, rule }) =>
      `${subject.slice(0, 19)} ${rule}`
    );
  assertEquals(found(), []);
  raiseLand(dats, { at: "0xA9B40025 [96 96 0]", radius: 0 }, 10);
  const index = dats.get(LandBlockInfo, VILLAGE).buildings.findIndex(({ modelId }) =>
    modelId === INN
  );
  moveObject(dats, { id: VILLAGE, list: "buildings", index }, "0xA8B40001");
  dats.delete(Setup, TABLE);
  assertEquals(found(), [
    'weenie 5 "table" weenie-record',
    "instance 0x00000001 instance-buried",
    "instance 0x00000002 instance-cell",
  ]);
});

test("lint names record, effect and mend, and patch refuses a crash unless it is forced", async () => {
  using dats = openDats(WORLD), folder = tempFolder();
  const cell = dats.get(EnvCell, ROOM), out = `${folder.path}/out`;
  const json = EnvCell.toJson({ ...cell, visibleCells: [...cell.visibleCells, 5] });
  const mod = writeFiles(`${folder.path}/mod`, { "0x01D90101.json": json });
  assertThrows(() => patchDats(dats, out, { files: [mod] }), DatError, "the game could crash");
  patchDats(dats, out, { files: [mod], force: true });
  for (const args of [["--overlay", mod], [out]]) {
    const { code, stdout } = await acdat("lint", WORLD, ...args);
    assertEquals(code, 1);
    assertMatch(
      stdout,
      /^error: .*EnvCell 0x01D90101: visibleCells .*, so ACE throws; list each cell once/,
    );
  }
  assertEquals((await acdat("lint", WORLD, WORLD)).code, 0);
});
