import { assert, assertEquals, assertThrows } from "@std/assert";
import { buildCellMesh, buildMesh, DatError, EnvCell, isTextured, openDats } from "../../mod.ts";
import { cellMeshKey } from "../../src/mesh/cell_mesh.ts";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { BASICS, gfxObj, listener, shape, sourceOf, SQUARE, surface, vector } from "./records.js";

const readingTest = await needing("read");

const surfacesOf = (types) =>
  Object.fromEntries(types.map((type, slot) => [0x08000100 + slot, surface(type)]));

function objectMesh(polygons, types = [2, 2], vertices) {
  const ids = types.map((_, slot) => 0x08000100 + slot);
  return buildMesh(sourceOf({ ...BASICS, ...surfacesOf(types) }), gfxObj(ids, polygons, vertices));
}

function cellMesh(
  polygons,
  types = [2, 2],
  vertices,
  surfaces = types.map((_, slot) => 0x100 + slot),
) {
  const cells = new Map([[0, shape([])], [3, { ...shape(polygons, vertices), portals: [0] }]]);
  const source = sourceOf({ ...BASICS, ...surfacesOf(types), 0x0D000425: { cells } });
  return buildCellMesh(source, { environmentId: 0x425, cellStructure: 3, surfaces });
}

const cornersOf = ({ vertices, indices }, { firstIndex, indexCount }) =>
  Array.from(
    indices.slice(firstIndex, firstIndex + indexCount),
    (vertex) => [...vertices.slice(8 * vertex, 8 * vertex + 8)],
  );

/** Each batch as `slot: triangles`, and each triangle as its vertex ids and its normal's sign. */
function trianglesOf(mesh) {
  return mesh.batches.map((batch) => {
    const corners = cornersOf(mesh, batch).map(([x, y, , , , up], at) => {
      const id = SQUARE.findIndex(({ origin }) => origin.x === x && origin.y === y);
      return at % 3 < 2 ? id : `${id}${up > 0 ? "+" : "-"} `;
    });
    return `${batch.slot}: ${corners.join("").trim()}`;
  });
}

const uvsOf = (mesh, batch = 0) =>
  cornersOf(mesh, mesh.batches[batch]).map((corner) => corner.slice(6));

for (const [kind, build] of [["GfxObj", objectMesh], ["cell", cellMesh]]) {
  Deno.test(`${kind}: sidesType alone decides which copies exist`, () => {
    for (const stippling of [0, 1, 2, 4, 8, 12]) {
      const quad = (sidesType) => trianglesOf(build([{ sidesType, stippling, negSurface: 1 }]));
      assertEquals(quad(0), ["0: 012+ 023+"]);
      assertEquals(quad(1), ["0: 012+ 023+ 210- 320-"]);
      assertEquals(quad(2), ["0: 012+ 023+", kind === "cell" ? "1: 012- 023-" : "1: 210- 320-"]);
      assertEquals(quad(3), quad(0));
    }
  });

  Deno.test(`${kind}: a corner takes its listed UV, the first without a list, or else (0, 0)`, () => {
    const vertexIds = [0, 1, 2];
    assertEquals(uvsOf(build([{ vertexIds, stippling: 4 }])), Array(3).fill([0.25, 0.5]));
    assertEquals(uvsOf(build([{ vertexIds, posUVIndices: [1, 2, 200] }])), [[2, 3], [0, 0], [
      0,
      0,
    ]]);
    const bare = SQUARE.map((vertex) => ({ ...vertex, uvs: [] }));
    assertEquals(uvsOf(build([{ vertexIds }], [2], bare)), Array(3).fill([0, 0]));
    const sign = build([{ vertexIds, sidesType: 2, negSurface: 1, negUVIndices: [1, 1, 1] }]);
    assertEquals([uvsOf(sign, 0)[0], uvsOf(sign, 1)[0]], [[0.25, 0.5], [2, 3]]);
  });

  Deno.test(`${kind}: a vertex is one distinct id, UV index and side`, () => {
    const count = (polygons) => build(polygons).vertices.length / 8;
    assertEquals(count([{}, {}]), 4);
    assertEquals(count([{}, { posUVIndices: [0, 0, 0, 1] }]), 5);
    assertEquals(count([{ sidesType: 1 }]), 8);
  });

  Deno.test(`${kind}: a slot wraps by the signed stippling of its positive sides, not by UVs`, () => {
    const wraps = (...polygons) => build(polygons).batches.map(({ wraps }) => wraps);
    const beyond = { posUVIndices: [1, 1, 1, 1] };
    assertEquals(wraps(beyond, { ...beyond, posSurface: 1, stippling: 1 }), [false, true]);
    assertEquals(wraps({}, { stippling: 4 }), [true]);
    assertEquals(wraps({ stippling: 0x81 }), [false]);
    assertEquals(wraps({ stippling: 3, sidesType: 2, negSurface: 1 }), [true, false]);
  });

  Deno.test(`${kind}: a polygon that is short or names what does not exist is skipped`, () => {
    const bad = [{ vertexIds: [0, 1] }, { vertexIds: [0, 1, 9] }, { posSurface: 2 }, {
      posSurface: -1,
    }];
    assertEquals(build(bad).batches, []);
    assertEquals(trianglesOf(build([...bad, { posSurface: 1 }])), ["1: 012+ 023+"]);
  });

  Deno.test(`${kind}: NoPos hides nothing, and the Surface says whether a slot is textured`, () => {
    const mesh = build([{ stippling: 4, posSurface: 1 }, { stippling: 4 }], [0x2, 0x11]);
    assertEquals(trianglesOf(mesh), ["0: 012+ 023+", "1: 012+ 023+"]);
    assertEquals(mesh.batches.map(({ material }) => isTextured(material)), [true, false]);
  });
}

Deno.test("a zero normal stays zero", () => {
  const flat = SQUARE.map((vertex) => ({ ...vertex, normal: vector(0, 0, 0) }));
  assertEquals([...objectMesh([{}], [2], flat).vertices.slice(3, 6)], [0, 0, 0]);
});

Deno.test("a cell's batch has the client's mask and the raw surface type", () => {
  for (
    const [surfaceType, stipplings, mask, isDrawn] of [
      [0x2, [0, 0], 0, true],
      [0x2, [0, 1], 1, true],
      [0x4, [0], 8, true],
      [0x104, [1], 3, true],
      [0x14, [0], 8, true],
      [0x11, [4], 5, false],
      [0x202, [0], 2, true],
      [0x10012, [0], 2, true],
    ]
  ) {
    const [batch] = cellMesh(stipplings.map((stippling) => ({ stippling })), [surfaceType]).batches;
    assertEquals([batch.cellShell, isTextured(batch.material)], [{ mask, surfaceType }, isDrawn]);
  }
  assertEquals(objectMesh([{}]).batches[0].cellShell, undefined);
});

Deno.test("one Surface in two slots of a cell makes two batches", () => {
  const { batches } = cellMesh([{ posSurface: 1, stippling: 1 }, {}], [2], SQUARE, [0x100, 0x100]);
  assertEquals(batches.map(({ slot, cellShell }) => [slot, cellShell.mask]), [[0, 0], [1, 1]]);
});

Deno.test("cells share a key if they agree in environment, structure and surfaces", () => {
  const cell = { environmentId: 1, cellStructure: 2, surfaces: [3, 4] };
  const others = [{ environmentId: 2 }, { cellStructure: 1 }, { surfaces: [4, 3] }, {
    surfaces: [34],
  }];
  assertEquals(new Set([{}, ...others].map((other) => cellMeshKey({ ...cell, ...other }))).size, 5);
  const full = {
    id: 7,
    environmentId: 0x0D000001,
    cellStructure: 2,
    surfaces: [0x08000003, 0x08000004],
  };
  assertEquals(cellMeshKey(full), cellMeshKey(cell));
});

Deno.test("a cell with no shape is an error, and one with no Surface a warning", () => {
  const source = sourceOf({ 0x0D000001: { cells: new Map([[0, shape()]]) } });
  const cell = { environmentId: 1, cellStructure: 0, surfaces: [0xDF] };
  assertThrows(
    () => buildCellMesh(source, { ...cell, cellStructure: 5 }),
    DatError,
    "Environment 0x0D000001: it has no cell structure 5",
  );
  const [warn, messages] = listener();
  const { material } = buildCellMesh(source, cell, warn).batches[0];
  assertEquals([material.color, isTextured(material)], [[1, 0, 1, 1], true]);
  assertEquals(messages, ["Surface 0x080000DF: no such record"]);
});

readingTest("in the conformance dungeon just the portals are hidden, and walls face inward", () => {
  using dats = openDats(WORLD);
  const cells = expectedWorld("objects").cells.filter(({ id }) => id.startsWith("0x01D9"));
  assertEquals(cells.length, 12);
  for (const { id, portals, inside, position } of cells) {
    const mesh = buildCellMesh(dats, dats.get(EnvCell, Number(id)));
    const hidden = mesh.batches.filter(({ material }) => !isTextured(material));
    assertEquals(hidden.map(({ slot, indexCount }) => [slot, indexCount]), [[
      3,
      6 * portals.length,
    ]]);
    const middle = [0, 0, inside[2] - position[2]];
    for (
      const corner of mesh.batches.filter((batch) => !hidden.includes(batch)).flatMap((batch) =>
        cornersOf(mesh, batch)
      )
    ) {
      assert(
        middle.reduce((dot, value, axis) => dot + (value - corner[axis]) * corner[3 + axis], 0) > 0,
        id,
      );
    }
  }
});
