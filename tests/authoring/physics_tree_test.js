import { assertEquals, assertThrows } from "@std/assert";
import { BspNodeType, DatError, GfxObj, LIMITS } from "../../mod.ts";
import { collisionOf } from "../../src/authoring/geometry/physics_tree.ts";
import { gfxObjOf } from "../../src/authoring/geometry/records.ts";
import { boxOf, hullOf } from "../../src/authoring/geometry/shapes.ts";
import { nodesOf } from "../../src/authoring/geometry/trees.ts";
import { assertCollidesAs, ball, seeded, sheet } from "./collision.js";

function stored(polygons) {
  const empty = { vertices: [], polygons: [], portals: [] };
  return GfxObj.decode(GfxObj.encode(gfxObjOf(0x01000001, empty, collisionOf(polygons))));
}

const fanned = (polygons) =>
  polygons.flatMap(([first, ...rest]) => rest.slice(1).map((at, i) => [first, rest[i], at]));

Deno.test("a box gives six inner nodes, six empty leaves and a solid one", () => {
  const nodes = nodesOf(stored(boxOf([[0, 0, 0], [1, 2, 3]])).physicsBSP.root);
  const leaves = nodes.filter(({ type }) => type === BspNodeType.LEAF);
  assertEquals(nodes.filter(({ type }) => type === BspNodeType.BPnN).length, 6);
  assertEquals(leaves.map(({ solid, polygons }) => [solid, polygons.length]).sort(), [
    ...Array(6).fill([0, 0]),
    [1, 6],
  ]);
  assertEquals(leaves.map(({ leafIndex }) => leafIndex).sort(), [0, 1, 2, 3, 4, 5, 6]);
});

const torus = (sides) =>
  sheet(sides, sides, (column, row) => {
    const [around, across] = [column, row].map((at) => 2 * Math.PI * (at % sides) / sides);
    const reach = 2 + Math.cos(across);
    return [reach * Math.cos(around), reach * Math.sin(around), Math.sin(across)];
  });

/** Each gives the closed triangles, and the open ones. */
const MESHES = {
  "a dented ball": (random) => [ball(random, 3 + 8 * random() | 0, 0.7), []],
  "a torus": (random) => [torus(3 + 8 * random() | 0), []],
  "balls that overlap": (
    random,
  ) => [[0, 1, 2].flatMap(() => ball(random, 5, 0.3, [random(), random(), random()])), []],
  "boxes that touch": (random) => {
    const corners = [[0, 0, 0], [1, 0, 0], [1, 1, 0], [1, 1, 1], [2, 2, 1]].filter((_, at) =>
      !at || random() < 0.8
    );
    return [fanned(corners.flatMap((low) => boxOf([low, low.map((value) => value + 1)]))), []];
  },
  "a hollow ball": (random) => {
    const lining = ball(random, 6, 0).map((corners) =>
      corners.map((at) => at.map((value) => -value / 2))
    );
    return [[...ball(random, 6, 0.1), ...lining], []];
  },
  "a hull": (
    random,
  ) => [fanned(hullOf(Array.from({ length: 30 }, () => [random(), random(), random()]))), []],
  "rough ground": (random) => [[], sheet(6, 6, (x, y) => [x, y, 3 * random()])],
  "a ball with holes": (random) => [[], ball(random, 7, 0.4).filter((_, at) => at % 7 !== 3)],
  "loose triangles through a ball": (random) => [
    ball(random, 5, 0.2),
    Array.from({ length: 12 }, () => [0, 1, 2].map(() => [0, 1, 2].map(() => 3 * random() - 1.5))),
  ],
};

for (const [name, make] of Object.entries(MESHES)) {
  Deno.test(`the tree of ${name} answers as brute force does`, () => {
    for (let seed = 1; seed <= Number(Deno.args[0] ?? 3); seed++) {
      const random = seeded(seed), [closed, open] = make(random), all = [...closed, ...open];
      assertCollidesAs(stored(all), all, closed, random, 150);
    }
  });
}

Deno.test("a convex mesh of more faces than a record may nest is still a tree", () => {
  const random = seeded(1), triangles = ball(random, 30, 0);
  assertCollidesAs(stored(triangles), triangles, triangles, random, 40);
  const tooMany = Array(LIMITS.collisionPolygons + 1).fill(triangles[40]);
  assertThrows(() => collisionOf(tooMany), DatError, "use a hull");
});

Deno.test("a hull has only the outer points, and is closed around a flat model too", () => {
  const lattice = Array.from({ length: 64 }, (_, at) => [at & 3, at >> 2 & 3, at >> 4]);
  const cube = fanned(boxOf(lattice));
  assertCollidesAs(stored(hullOf(lattice)), cube, cube, seeded(1));
  assertEquals(hullOf(lattice.slice(0, 16)), boxOf(lattice.slice(0, 16)));
});
