// A server's content in the viewer. Where things must show is worked out here from the rules of ACE.
import { assert, assertEquals, assertRejects, assertThrows } from "@std/assert";
import { weenieLook } from "../../content.ts";
import {
  Animation,
  bakePak,
  DatError,
  Dats,
  formatLoc,
  MotionTable,
  openDats,
  ParticleEmitter,
  PhysicsScript,
  Setup,
} from "../../mod.ts";
import { frameAt } from "../../src/space/frame.ts";
import { contentOf, insert, instance, weenie } from "../content/support.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { create, emitter, hook, script, stretch } from "../world/animator/support.js";
import {
  assertColour,
  assertHue,
  brightness,
  difference,
  GROUND,
  isHue,
  look,
  openViewer,
  originWith,
  pixelsOf,
  shareChanged,
} from "./looking.js";

const test = await needing("write", "gpu");

const [BLOCK, CRATE, CHEST, LAMP] = [0x0100000B, 0x01000006, 0x02000004, 0x02000005];
const [BODY, SWORD, PORTAL, FLAMING] = [0x02000101, 0x02000102, 0x02000103, 0x02000104];
const [STEPS, SWAY, TABLE, SWAY_TABLE] = [0x03000101, 0x03000102, 0x09000101, 0x09000102];
const [CREATURE, WEAPON, PORTAL_TYPE, DOOR] = [10, 6, 7, 19];
const [SETUP, MOTION_TABLE, SCALE, TRANSLUCENCY] = [1, 2, 39, 76];

/** High over the village, with only sky behind. */
const aloft = (east = 0, north = 0, up = 0) => [96 + east, 96 + north, 200 + up];
const ALOFT = [0xA9B40025, ...aloft()], GUID = 0x7A9B4001;
const FACING = [aloft(0, -16, 2), aloft(0, 0, 2)];
const IN_THE_DUNGEON = [0x01D90100, 60, -10, 0], DUNGEON = { landblock: 0x01D9 };

function setupOf(dats, id, fields) {
  const placementFrames = new Map([[0, { frames: [frameAt(0, 0, 0)], hooks: [] }]]);
  const plain = { flags: 0, parts: [BLOCK], parentIndex: [], defaultScale: [], placementFrames };
  return [Setup, id, { ...dats.get(Setup, CHEST), id, ...plain, ...fields }];
}

/** Its one part stands at each x in turn. */
const animationOf = (id, ...xs) => [Animation, id, {
  ...{ id, flags: 0, numParts: 1, posFrames: [] },
  partFrames: xs.map((x) => ({ frames: [frameAt(x, 0, 0)], hooks: [] })),
}];

const tableOf = (id, cycles) => [MotionTable, id, {
  ...{ id, defaultStyle: 0x8000003D, styleDefaults: new Map([[0x8000003D, 0x41000003]]) },
  cycles: new Map(
    Object.entries(cycles).map(([motion, anim]) => [
      0x003D0000 + Number(motion),
      { bitfield: 0, flags: 0, anims: [anim] },
    ]),
  ),
  ...{ modifiers: new Map(), links: new Map() },
}];

const [READY, ON, OFF] = [3, 0xB, 0xC];
const sparks = script([[0, create({ offset: frameAt(0, 0, 2) })], [
  0,
  hook("Scale", { end: 1, time: 0 }),
]]);
const swirl = script([[0, create()]], 0x33000002);
const spark = emitter({ hwGfxObjId: BLOCK, lifespan: 1e6, isParentLocal: true });

const origin = () =>
  originWith((dats) => [
    setupOf(dats, BODY, {
      holdingLocations: new Map([[1, { partId: 0, frame: frameAt(0, 0, 3) }]]),
    }),
    setupOf(dats, SWORD, {
      parts: [CRATE],
      placementFrames: new Map(
        [0, 1].map((key) => [key, { frames: [frameAt(2 * key, 0, 0)], hooks: [] }]),
      ),
    }),
    setupOf(dats, FLAMING, { parts: [CRATE], defaultScript: sparks.id }),
    setupOf(dats, PORTAL, { parts: [], placementFrames: new Map(), defaultScript: swirl.id }),
    ...[sparks, swirl].map((record) => [PhysicsScript, record.id, record]),
    [ParticleEmitter, spark.id, { unknown: 0, ...spark }],
    animationOf(STEPS, -4, 4),
    animationOf(SWAY, 0, 0.1),
    tableOf(TABLE, {
      [READY]: stretch(0, 1, 1, STEPS),
      [OFF]: stretch(0, 0, 0, STEPS),
      [ON]: stretch(1, 1, 0, STEPS),
    }),
    tableOf(SWAY_TABLE, { [READY]: stretch(0, 1, 1, SWAY) }),
  ]);

const thing = (wcid, name, setup = BLOCK, tables = {}, type = 1) =>
  weenie(wcid, name, type, { ...tables, d_i_d: { [SETUP]: setup, ...tables.d_i_d } });

const guard = (sword, tables) => [
  thing(2, "Sword", sword, { int: { 9: 0x100000, 51: 1 } }, WEAPON),
  thing(1, "Guard", BODY, {
    create_list: [{ destination_Type: 2, weenie_Class_Id: 2 }],
    d_i_d: { [MOTION_TABLE]: TABLE },
    ...tables,
  }, CREATURE),
  instance(GUID, 1, ALOFT),
];

async function viewerOf(sql, options, dats = origin()) {
  const onCacheDifference = (difference) => assert(false, difference);
  return await openViewer({ content: contentOf(...sql), onCacheDifference, ...options }, dats);
}

const weeniesIn = (viewer) => viewer.listEntities().filter(({ kind }) => kind === "weenie");
const namesIn = async (
  viewer,
) => (await viewer.loaded(), weeniesIn(viewer).map(({ name }) => name).sort());
const nameAt = async (viewer, picture, point) =>
  (await viewer.pick(...picture.where(point), picture))?.name;

test("weenies come and go with their landblocks, and plugins hear their wcid and name", async () => {
  const living = new Map();
  const plugin = {
    ...{ id: "names", name: "Names", enable() {}, disable() {} },
    initialize({ events }) {
      events.on("entitySpawned", (entity) => entity.wcid && living.set(entity.id, entity));
      events.on("entityDespawned", ({ id }) => living.delete(id));
    },
  };
  using viewer = await viewerOf([
    thing(7, "Rock", BLOCK, { float: { [SCALE]: 2 } }),
    thing(8, "Bone"),
    instance(GUID, 7, ALOFT),
    instance(0x701D9001, 8, IN_THE_DUNGEON),
  ], { plugins: [plugin] });
  await viewer.loaded();
  const [{ kind, wcid, guid, name, scale, sourceId, position }, more] = living.values();
  assertEquals(
    [kind, wcid, guid, name, scale, sourceId, position, more],
    [
      "weenie",
      7,
      GUID,
      "Rock",
      2,
      BLOCK,
      { x: 192 * 0xA9 + 96, y: 192 * 0xB4 + 96, z: 200 },
      undefined,
    ],
  );
  await viewer.goTo("01D9");
  await viewer.loaded();
  assertEquals([...living.values()].map(({ name, location }) => [name, location.cellId]), [[
    "Bone",
    0x01D90100,
  ]]);
  assertEquals(viewer.warnings.filter((text) => !text.includes("DEAD")), []);
});

test("a weenie indoors is in the cell that holds it, and a shut door is cached in its pose", async () => {
  const door = (wcid, isOpen) =>
    thing(wcid, isOpen ? "Open" : "Shut", BODY, {
      d_i_d: { [MOTION_TABLE]: TABLE },
      bool: { 34: isOpen },
    }, DOOR);
  using viewer = await viewerOf([
    ...[door(1, false), door(2, true), instance(GUID, 1, ALOFT), instance(GUID + 1, 2, ALOFT)],
    ...[thing(3, "Stray"), instance(GUID + 2, 3, [0xA9B40103, 63.49, 132.44, GROUND + 0.1])],
  ]);
  const picture = await look(viewer, ...FACING);
  const names = [];
  for (const east of [-4, 0, 4]) names.push(await nameAt(viewer, picture, aloft(east, 0, 0.4)));
  assertEquals(names, ["Shut", undefined, "Open"]);
  // All but the windmill.
  assertEquals(viewer.stats.cacheEntries, viewer.listEntities().length - 1);
  assertEquals(weeniesIn(viewer).at(-1).location.cellId, 0xA9B40101);
});

/** Which way the guard has stepped, and what shows at some places relative to it. */
async function aroundGuard(viewer, seconds, scale, ...offsets) {
  viewer.seconds = seconds;
  const picture = await look(viewer, aloft(0, -22 * scale, 2), aloft(0, 0, 2), {
    size: { width: 640, height: 480 },
  });
  const side = isHue("orange", picture.at(aloft(4 * scale, 0, 0.4))) ? 4 : -4, found = [];
  for (const [east, up] of offsets) {
    found.push(await nameAt(viewer, picture, aloft(scale * (side + east), 0, scale * (up + 0.4))));
  }
  return [side, ...found];
}

for (const scale of [1, 2]) {
  test(`a held item has its own placement, and follows the hand, at a scale of ${scale}`, async () => {
    using viewer = await viewerOf(guard(SWORD, { float: { [SCALE]: scale } }));
    const at = (seconds) => aroundGuard(viewer, seconds, scale, [0, 0], [2, 3], [0, 3]);
    const [first, second] = [await at(10), await at(11)];
    assertEquals(first[0], -second[0]);
    for (const [, ...found] of [first, second]) assertEquals(found, ["Guard", "Guard", undefined]);
  });
}

test("a held item's particles follow it, and its other hooks leave the holder alone", async () => {
  using viewer = await viewerOf(guard(FLAMING, { float: { [SCALE]: 1.25 } }));
  // The offset of 2 m is not scaled.
  const at = (seconds) => aroundGuard(viewer, seconds, 1.25, [0, 0], [0, 3 + 2 / 1.25], [0, 7]);
  const [first, second] = [await at(10), await at(11)];
  assertEquals(first[0], -second[0]);
  for (const [, ...found] of [first, second]) assertEquals(found, ["Guard", "Guard", undefined]);
});

test("a look shows by itself, and spawns, with what it holds", async () => {
  using dats = new Dats(origin());
  const whole = weenieLook(dats, contentOf(...guard(SWORD)), 1);
  using viewer = await openViewer({ model: whole }, dats);
  const size = { width: 128, height: 128 }, armed = await viewer.screenshot(size);
  await viewer.showModel({ ...whole, held: [] }, { keepsCamera: true });
  const [before, after] = [armed, await viewer.screenshot(size)].map(pixelsOf);
  const isOrange = (pixel) => pixel[3] > 0 && isHue("orange", pixel),
    isThere = (pixel) => pixel[3] > 0;
  assert(before.filter(isThere).length > after.filter(isThere).length + 50);
  assert(
    after.some(isOrange) && after.every((pixel, at) => !isOrange(pixel) || isOrange(before[at])),
  );

  await viewer.goTo("A9B4");
  viewer.entities.spawn({ ...whole, at: `0xA9B40025 [${aloft().join(" ")}]` });
  viewer.seconds = 12.5;
  const picture = await look(viewer, ...FACING);
  assertEquals((await viewer.pick(...picture.where(aloft(-2, 0, 3.4)), picture)).sourceId, BODY);
  assertThrows(
    () => viewer.entities.spawn({ ...whole, translucency: 2, at: "A9B4" }),
    DatError,
    "translucency",
  );
  assertThrows(() => viewer.entities.spawn({ ...whole, held: [{}], at: "A9B4" }), DatError, "held");
});

test("translucency mixes a weenie with what is behind it, and it stays cached", async () => {
  using viewer = await viewerOf([]);
  const colourAt = async (translucency) => {
    viewer.content = contentOf(
      thing(1, "Ghost", BLOCK, { float: { [TRANSLUCENCY]: translucency } }),
      instance(GUID, 1, ALOFT),
    );
    const colour = (await look(viewer, ...FACING)).at(aloft(0, -0.5, 0.4));
    assertEquals(viewer.stats.cacheEntries, viewer.listEntities().length - 1);
    return colour;
  };
  const [solid, faded, gone] = [await colourAt(0), await colourAt(0.75), await colourAt(1)];
  assertHue("orange", solid);
  assert(!isHue("orange", gone));
  assertColour(faded, solid.map((value, at) => 0.25 * value + 0.75 * gone[at]), 3);
});

test("a weenie's or a spawn's lamp lights a room as a static one does, until it is out or gone", async () => {
  const unlit = (dats) => [
    [Setup, LAMP, { ...dats.get(Setup, LAMP), lights: new Map() }],
    setupOf(dats, BODY, {
      parts: [],
      placementFrames: new Map(),
      lights: dats.get(Setup, LAMP).lights,
    }),
  ];
  const picture = (viewer) => look(viewer, [60, 0, 30], [60, -12, 0], DUNGEON);
  using original = await openViewer({ at: "01D9" });
  using viewer = await openViewer({ at: "01D9" }, originWith(unlit));
  const [lit, dark] = [await picture(original), await picture(viewer)];
  assert(brightness(pixelsOf(lit)) > 1.2 * brightness(pixelsOf(dark)));
  const lamps = original.listEntities().filter(({ sourceId }) => sourceId === LAMP);
  const lampsWith = (bool) =>
    contentOf(
      thing(1, "Lamp", BODY, { bool }),
      lamps.map(({ location: { cellId, frame: { origin: { x, y, z }, orientation: q } } }, index) =>
        instance(0x701D9000 + index, 1, [cellId, x, y, z, q.w, q.x, q.y, q.z])
      ),
    );
  viewer.content = lampsWith({});
  assertEquals(shareChanged(await picture(viewer), lit), 0);
  viewer.content = lampsWith({ 15: false });
  assertEquals(shareChanged(await picture(viewer), dark), 0);

  const ids = lamps.map(({ location }) =>
    viewer.entities.spawn({ sourceId: BODY, at: formatLoc(location) })
  );
  assertEquals(shareChanged(await picture(viewer), lit), 0);
  viewer.entities.move(ids[0], "A9B4");
  for (const id of ids.slice(1)) viewer.entities.despawn(id);
  assertEquals(shareChanged(await picture(viewer), dark), 0);
});

test("a portal is picked by its particles, and says where it leads", async () => {
  using viewer = await viewerOf([
    thing(1, "Way Down", PORTAL, { position: { 2: IN_THE_DUNGEON } }, PORTAL_TYPE),
    instance(GUID, 1, ALOFT),
  ]);
  const picture = await look(viewer, ...FACING);
  const { name, destination } = await viewer.pick(...picture.where(aloft(0, 0, 0.4)), picture);
  assertEquals(name, "Way Down");
  await viewer.goTo(formatLoc(destination));
  assertEquals([viewer.dungeon, viewer.position.cellId], [0x01D9, 0x01D90100]);
});

test("hidden things are not there until markers are switched on, and the rest keep their ids", async () => {
  using viewer = await viewerOf([
    thing(1, "Nest", BLOCK, { bool: { 18: true } }),
    thing(2, "Rock"),
    instance(GUID, 1, ALOFT),
    instance(GUID + 1, 2, [ALOFT[0], ...aloft(4)]),
  ]);
  const without = await look(viewer, ...FACING), [rock] = weeniesIn(viewer);
  assertEquals(await namesIn(viewer), ["Rock"]);
  viewer.layers = { markers: true };
  const marked = await look(viewer, ...FACING);
  assertEquals(await nameAt(viewer, marked, aloft(0, 0, 0.5)), "Nest");
  assertEquals(weeniesIn(viewer).map(({ id, isHidden }) => [id === rock.id, isHidden]), [[
    true,
    false,
  ], [false, true]]);
  viewer.layers = { markers: false };
  assertEquals(shareChanged(await look(viewer, ...FACING), without), 0);
  viewer.layers = { weenies: false };
  assertEquals(await nameAt(viewer, await look(viewer, ...FACING), aloft(4, 0, 0.4)), undefined);
});

test("a label stands over its weenie, and none shows for one behind the eye or in an unseen room", async () => {
  using viewer = await viewerOf([
    thing(1, "<b>Rock\n\u{1F600}" + "k".repeat(5000)),
    instance(GUID, 1, [ALOFT[0], ...aloft(3)]),
    instance(GUID + 1, 1, [ALOFT[0], ...aloft(0, -30)]),
    instance(GUID + 2, 1, [0xA9B40101, 63.49, 132.44, GROUND + 0.1]),
  ]);
  const changedBy = async (...view) => {
    const size = { width: 640, height: 480 };
    viewer.layers = { labels: false };
    const plain = pixelsOf(await look(viewer, ...view, { size }));
    viewer.layers = { labels: true };
    const picture = await look(viewer, ...view, { size });
    const at = pixelsOf(picture).flatMap((pixel, at) => difference(pixel, plain[at]) > 0 ? at : []);
    return { picture, xs: at.map((at) => at % 640), ys: at.map((at) => at / 640 | 0) };
  };
  const { picture, xs, ys } = await changedBy(...FACING), [x, y] = picture.where(aloft(3, 0, 1));
  assert(Math.abs((Math.min(...xs) + Math.max(...xs)) / 2 - x) < 3, `${xs[0]} is not around ${x}`);
  assert(Math.max(...ys) < y && Math.min(...ys) > y - 70, `${ys[0]} is not just over ${y}`);
  assertEquals(
    (await changedBy([57.7, 146.8, GROUND + 1.7], [59.78, 131.92, GROUND + 1.2])).xs,
    [],
  );
});

test("from afar a swaying creature is cached, and it never drops out of the picture on the way", async () => {
  using viewer = await viewerOf([
    thing(1, "Cow", BODY, { d_i_d: { [MOTION_TABLE]: SWAY_TABLE } }, CREATURE),
    instance(GUID, 1, ALOFT),
  ], { radius: 4 });
  const size = { width: 16, height: 720 };
  const from = (metres, seconds) => {
    viewer.seconds = seconds;
    return look(viewer, aloft(0, -metres, 0.4), aloft(0, 0, 0.4), { size });
  };
  for (const metres of [10, 29.9, 30, 30.05, 30.1, 31, 95]) {
    for (const seconds of [10, 11]) {
      assertHue(
        "orange",
        (await from(metres, seconds)).at(aloft(0, 0, 0.4)),
        `from ${metres} m it`,
      );
    }
  }
  const isAnimated = async (metres) => {
    const pictures = [];
    for (const seconds of [10, 11]) {
      viewer.seconds = seconds;
      pictures.push(
        await look(viewer, aloft(0, -metres, 0.4), aloft(0, 0, 0.4), {
          size: { width: 128, height: 720 },
        }),
      );
    }
    const [a, b] = pictures.map((picture) =>
      pixelsOf(picture).map((pixel) => isHue("orange", pixel))
    );
    return a.some((isOrange, at) => isOrange !== b[at]);
  };
  assertEquals([await isAnimated(25), await isAnimated(35)], [true, false]);
  assert(!isHue("orange", (await from(700, 10)).at(aloft(0, 0, 0.4))));
});

for (const hasPak of [false, true]) {
  test(`other content replaces only what differs${hasPak ? ", with a pak" : ""}`, async () => {
    using folder = tempFolder();
    using dats = openDats(WORLD);
    const pak = hasPak ? `${folder.path}/a.pak` : undefined;
    if (pak) await bakePak(dats, pak, { landblocks: [0xA9B4] });
    const sql = [
      thing(1, "Rock"),
      thing(2, "Box", CRATE),
      instance(GUID, 1, ALOFT),
      instance(GUID + 1, 2, [ALOFT[0], ...aloft(4)]),
    ];
    using viewer = await viewerOf(sql, { pak }, dats);
    await look(viewer, ...FACING);
    const ids = () => new Set(viewer.listEntities().map(({ id }) => id));
    for (
      const [edit, names, replaced] of [
        [thing(2, "Chest", CHEST), ["Chest", "Rock"], 2],
        [`UPDATE landblock_instance SET origin_X = 92 WHERE guid = ${GUID};`, ["Chest", "Rock"], 2],
        [insert("encounter", { landblock: 0xA9B4, weenie_Class_Id: 1, cell_X: 0, cell_Y: 0 }), [
          "Chest",
          "Rock",
          "Rock",
        ], 1],
      ]
    ) {
      const before = ids();
      sql.push(edit);
      viewer.content = contentOf(...sql);
      assertEquals(await namesIn(viewer), names);
      assertEquals(ids().symmetricDifference(before).size, replaced);
      using fresh = await viewerOf(sql, {}, dats);
      assertEquals(shareChanged(await look(viewer, ...FACING), await look(fresh, ...FACING)), 0);
    }
    // A change of the dats keeps the content, and shows on its weenies.
    dats.put(Setup, CHEST, setupOf(dats, CHEST)[2]);
    assertHue("orange", (await look(viewer, ...FACING)).at(aloft(4, 0, 0.4)));
    viewer.content = undefined;
    assertEquals(await namesIn(viewer), []);
  });
}

test("what the dats or the content lack is named, and the rest shows", async () => {
  using viewer = await viewerOf([
    ...[thing(1, "Lost", 0x02000BAD), thing(2, "Rock"), instance(GUID, 1, ALOFT)],
    ...[
      instance(GUID + 1, 2, ALOFT),
      instance(GUID + 2, 404, ALOFT),
      instance(GUID + 3, 2, [0xA9B40999, 5, 5, 200]),
    ],
  ]);
  assertEquals(await nameAt(viewer, await look(viewer, ...FACING), aloft(0, 0, 0.4)), "Rock");
  for (const text of ["0x02000BAD", ": 404"]) {
    assertEquals(viewer.warnings.filter((warning) => warning.includes(text)).length, 1, text);
  }
  await assertRejects(() => openViewer({ content: "world.sql" }), DatError, "loadContent");
});
