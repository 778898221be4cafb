// Expected values follow ACE's WorldObjectFactory.cs, WorldObject_Links.cs, WorldObject_Generators.cs,
// GeneratorProfile.cs and Landblock.cs.
import { assert, assertAlmostEquals, assertEquals, assertMatch } from "@std/assert";
import { populate } from "../../content.ts";
import { frame, sourceOf } from "../mesh/records.js";
import { contentOf, frameOf, insert, instance, link, weenie } from "./support.js";

const BLOCK = 0x0102, OUTDOORS = 0x01020000, ROOM = 0x01020100;

/** The ground rises by one metre in twelve toward the east. A building stands in cell (3, 3). */
const dats = sourceOf({
  0x02000001: { parts: [], holdingLocations: new Map() },
  0x13000000: { landDefs: { landHeightTable: Array.from({ length: 9 }, (_, step) => 2 * step) } },
  0x0102FFFF: { height: Array.from({ length: 81 }, (_, vertex) => Math.floor(vertex / 9)) },
  0x0102FFFE: { buildings: [{ frame: frame(80, 80, 0) }] },
});

const THINGS = [weenie(1, "A", 1), weenie(2, "B", 1), weenie(3, "C", 1)];

const row = (weenie_Class_Id, probability, more = {}) => ({
  weenie_Class_Id,
  probability,
  where_Create: 1,
  ...more,
});

function generator(rows, count, { int, ...tables } = {}, wcid = 9) {
  const hidden = { ...tables, bool: { 18: true, ...tables.bool } };
  return weenie(wcid, "G", 1, {
    ...hidden,
    generator: rows,
    int: { 81: count, 82: count, ...int },
  });
}

const placedBy = (...sql) => populate(dats, contentOf(THINGS, sql), BLOCK);
const namesOf = (placed) => placed.map(({ name }) => name).join("");
const madeBy = (...sql) => namesOf(placedBy(...sql, instance(1, 9, [OUTDOORS])));
const pointOf = ({ position }) =>
  Object.values(position.frame.origin).map((value) => +value.toFixed(3) + 0);

Deno.test("an instance gets its outdoor cell and a unit rotation", () => {
  const [a, b] = placedBy(
    instance(1, 1, [OUTDOORS, 30, 50, 7, 0]),
    instance(2, 2, [ROOM, 1, 2, 3, 0, 0, 0, 2]),
  );
  assertEquals([a.guid, a.wcid, a.position], [1, 1, {
    cellId: OUTDOORS + 11,
    frame: frame(30, 50, 7),
  }]);
  assertEquals([b.position.cellId, b.position.frame.orientation], [ROOM, {
    w: 0,
    x: 0,
    y: 0,
    z: 1,
  }]);
});

Deno.test("a child exists once, and only through a link; a marker gives a portal its end", () => {
  const placed = placedBy(
    weenie(7, "P", 7, { position: { 2: [0x05050100] } }),
    weenie(10762, "End", 1),
    ...[[1, 1], [2, 7], [3, 7]].map(([guid, wcid]) => instance(guid, wcid, [ROOM])),
    ...[[4, 2], [5, 3], [6, 1], [7, 10762]].map(([guid, wcid]) =>
      instance(guid, wcid, [ROOM + guid], true)
    ),
    ...[[1, 4], [2, 4], [4, 5], [5, 4], [1, 99], [3, 7]].map((pair) => link(...pair)),
  );
  assertEquals(namesOf(placed), "APPBC");
  assertEquals(placed.slice(1, 3).map(({ destination }) => destination.cellId), [
    0x05050100,
    ROOM + 7,
  ]);
});

Deno.test("what is hidden comes only when asked for, and changes nothing else", () => {
  const content = contentOf(
    THINGS,
    weenie(4, "Invisible", 1, { bool: { 18: true } }),
    weenie(5, "NoDraw", 1, { int: { 93: 0x20 } }),
    weenie(6, "Drawn", 1, { int: { 93: 0x20 }, bool: { 71: false } }),
    weenie(7, "Hook", 56),
    generator([row(1, -1)], 1),
    [4, 5, 6, 7, 9].map((wcid) => instance(wcid, wcid, [ROOM])),
  );
  const all = populate(dats, content, BLOCK, { hidden: true });
  assertEquals(all.map(({ visibility }) => visibility), [
    "hidden",
    "hidden",
    "shown",
    "marker",
    "marker",
    "shown",
  ]);
  assertEquals(populate(dats, content, BLOCK), [all[2], all[5]]);
  assertEquals([all[5].generator, all[5].guid >= 0x80000000], [9, true]);
});

Deno.test("a generator fills to its counts", () => {
  const many = { max_Create: -1 };
  assertEquals(madeBy(generator([row(1, -1), row(2, -1), row(3, -1)], 2)), "AB");
  assertEquals(
    madeBy(generator([row(1, -1, { init_Create: 2, max_Create: 3 }), row(2, 1)], 9)),
    "AAAB",
  );
  assertEquals(
    madeBy(generator([row(1, 1, { init_Create: 3, max_Create: 9 })], 0, { int: { 81: 5, 82: 4 } })),
    "AAAAA",
  );
  assertEquals(madeBy(generator([row(1, 1, many)], 0, { int: { 81: 3 } })), "");
  assertEquals(
    madeBy(
      generator([
        row(1, -1, { where_Create: 8 }),
        row(2, -1, { where_Create: 0x41 }),
        row(3, 1, many),
      ], 4),
    ),
    "CC",
  );
  const counts = Object.groupBy(
    madeBy(generator([row(1, 0.3, many), row(2, 0.8, many), row(3, 0.2, many)], 1000)),
    String,
  );
  assertEquals(["A", "B", "C"].map((name) => Math.round(counts[name].length / 100)), [3, 5, 2]);
});

Deno.test("a generator works by day, and while its event is on or unknown", () => {
  const events = insert("event", { name: "On", state: 4 }, { name: "Off", state: 3 });
  const event = (name) => ({ int: { 142: 3 }, string: { 34: name } });
  const cases = [
    [{ int: { 142: 5 } }, "A"],
    [{ int: { 142: 4 } }, ""],
    [{ bool: { 59: true } }, ""],
    [{ int: { 142: 1, 143: 1, 144: 2 } }, ""],
    [{ ...event("ON@note"), bool: { 59: true } }, "A"],
    [event("off"), ""],
    [event("unknown"), "A"],
  ];
  for (const [tables, made] of cases) {
    assertEquals(madeBy(generator([row(1, -1)], 1, tables), events), made, JSON.stringify(tables));
  }
});

Deno.test("linked children are a generator's rows, and keep their guids and places", () => {
  const placed = placedBy(
    generator([row(3666, -1, { where_Create: 4 })], 0),
    ...[1, 2].map((guid) => instance(guid, 9, [ROOM])),
    ...[3, 4].map((guid) => instance(guid, guid - 2, [ROOM, guid], true)),
    ...[[1, 3], [1, 4], [2, 4]].map((pair) => link(...pair)),
  );
  assertEquals(placed.map((one) => [one.guid, one.name, ...pointOf(one)]), [[3, "A", 3, 0, 0], [
    4,
    "B",
    4,
    0,
    0,
  ]]);
});

Deno.test("a row's offset turns with its generator, and its rotation only if that is relative", () => {
  const rows = [[0, 2, 0, 1], [ROOM + 1, 5, 5, 5], [0x03030100]]
    .map((at) => row(1, -1, { where_Create: 4, ...frameOf(at) }));
  const turned = instance(1, 9, [ROOM, 10, 10, 0, Math.SQRT1_2, 0, 0, Math.SQRT1_2]);
  for (const [type, z] of [[2, 0], [1, Math.SQRT1_2]]) {
    const placed = placedBy(generator(rows, 3, { int: { 100: type } }), turned);
    assertEquals(placed.map(pointOf), [[10, 12, 1], [5, 5, 5]]);
    assertAlmostEquals(placed[0].position.frame.orientation.z, z, 1e-6);
  }
});

Deno.test("encounters scatter on the ground, clear of buildings, and the same whatever else is there", () => {
  const scatter = generator([row(1, 1, { where_Create: 2, max_Create: -1 })], 40, {
    float: { 43: 20 },
  });
  const encounter = (cell_X, cell_Y) =>
    insert("encounter", { landblock: BLOCK, weenie_Class_Id: 9, cell_X, cell_Y });
  const points = placedBy(scatter, encounter(3, 4), encounter(3, 3)).map(pointOf);
  assertEquals(new Set(points.map(String)).size, 40);
  for (const [x, y, z] of points) {
    assert(Math.abs(x - 72) <= 20 && Math.abs(y - 96) <= 20 && !(x >= 72 && y < 96), `${x} ${y}`);
    assertAlmostEquals(z, x / 12, 0.002);
  }
  assertEquals(placedBy(scatter, encounter(0, 0), encounter(3, 4)).map(pointOf).slice(40), points);
  const camp = generator(
    [row(1, -1), row(2, -1, { where_Create: 4, origin_X: 12, origin_Z: 1 })],
    2,
  );
  assertEquals(placedBy(camp, encounter(0, 8)).map(pointOf), [[0.5, 191.5, 0.042], [
    12.5,
    191.5,
    2.042,
  ]]);
});

Deno.test("generators that make generators end at a limit, and missing weenies are named", () => {
  for (
    const [count, message] of [[1, /more than 16 deep/], [
      1000,
      /limit of 16384 weenies|rows to roll/,
    ]]
  ) {
    const rows = [row(9, -1, { init_Create: count, max_Create: count })], problems = [];
    const content = contentOf(
      generator(rows, count),
      instance(1, 77, [ROOM]),
      instance(2, 9, [ROOM]),
    );
    populate(dats, content, BLOCK, { warn: ({ message }) => problems.push(message) });
    assertMatch(problems.join(), message);
    assertMatch(problems.at(-1), /0x0102: the content lacks 1 weenie that it places: 77$/);
  }
});
