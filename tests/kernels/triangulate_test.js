import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { DatError } from "../../src/base/errors.ts";
import { scratchCore } from "../../src/kernels/core.ts";
import { triangulate } from "../../src/kernels/triangulate.ts";
import { PolygonTable, VertexTable } from "../../src/records/polygons.ts";
import { triangulateTwin } from "../twins/triangulate.ts";

const list = (item, maxLength) => fc.array(item, { maxLength, size: "max" });
const mostly = (usual, rare) => fc.oneof({ arbitrary: usual, weight: 12 }, rare);
const listsOf = ({ vertices, indices, slots }) => [[...vertices], [...indices], [...slots]];

function tablesOf(vertices, polygons) {
  const unsaid = { stippling: 0, sidesType: 0, posSurface: 0, negSurface: -1 };
  const rows = polygons.map((row) => ({ ...unsaid, posUVIndices: [], negUVIndices: [], ...row }));
  return [
    VertexTable.fromRows(new Map(vertices.entries())),
    PolygonTable.fromRows(new Map(rows.entries())),
  ];
}

const triple = fc.record({ x: fc.float(), y: fc.float(), z: fc.float() });
const uvs = list(fc.record({ u: fc.float(), v: fc.float() }), 3);
const slot = mostly(fc.nat(2), fc.constantFrom(-1, 3, 32767, -32768));
const uvIndex = mostly(fc.nat(2), fc.nat(255));

function polygonsOf(vertexId) {
  const corners = list(fc.tuple(vertexId, uvIndex, uvIndex), 10);
  const polygon = fc.record({
    stippling: mostly(fc.constant(0), fc.nat(255)),
    sidesType: mostly(fc.nat(2), fc.integer()),
    posSurface: slot,
    negSurface: slot,
  });
  const skipped = mostly(fc.constant(0), fc.constantFrom(1, 99));
  return list(
    fc.tuple(polygon, corners, skipped, skipped).map(([polygon, corners, pos, neg]) => ({
      ...polygon,
      vertexIds: corners.map(([id]) => id),
      posUVIndices: corners.slice(pos).map(([, index]) => index),
      negUVIndices: corners.slice(neg).map(([, , index]) => index),
    })),
    8,
  );
}

// Keys are the rows, as in retail, or anything. Corners are all known, or mostly.
const meshes = fc
  .tuple(list(fc.record({ origin: triple, normal: triple, uvs }), 9), fc.boolean(), fc.boolean())
  .chain(([vertices, isKeyed, hasJunk]) => {
    const row = fc.nat(Math.max(vertices.length - 1, 0));
    const junk = fc.constantFrom(vertices.length, -1, -32768, 32767);
    return fc.tuple(
      polygonsOf(hasJunk ? mostly(row, junk) : row),
      isKeyed ? list(fc.oneof(row, junk), vertices.length) : fc.constant([]),
      mostly(fc.constant(3), fc.nat(5)),
      fc.boolean(),
    ).map(([polygons, keys, ...rest]) => {
      const tables = tablesOf(vertices, polygons);
      tables[0].key.set(keys);
      return [...tables, ...rest];
    });
  });

const corner = (x) => ({
  origin: { x, y: 0, z: 0 },
  normal: { x: 1, y: 2, z: 3 },
  uvs: [{ u: x, v: 0 }, { u: x, v: 1 }],
});
const FIVE = [0, 1, 2, 3, 4].map(corner);

Deno.test("polygons are fanned from their first corner, by slot, sharing like vertices", () => {
  const tables = tablesOf(FIVE, [
    { vertexIds: [0, 1, 2, 3, 4], posSurface: 1, stippling: 1 },
    { vertexIds: [4, 3, 2], posUVIndices: [0, 1, 0] },
  ]);
  const [vertices, indices, slots] = listsOf(triangulate(...tables, 3, true));
  assertEquals(indices, [4, 5, 2, 0, 1, 2, 0, 2, 3, 0, 3, 4]);
  assertEquals(slots, [0, 3, 0, 3, 9, 1, 12, 0, 0]);
  assertEquals(vertices.slice(8 * 5), [3, 0, 0, 1, 2, 3, 3, 1]);
});

Deno.test("a back side has its own vertices, with their normals negated", () => {
  const sides = (sidesType, reverses) => {
    const tables = tablesOf(FIVE, [{ vertexIds: [0, 1, 2], sidesType, negSurface: 1 }]);
    const [vertices, indices, slots] = listsOf(triangulate(...tables, 2, reverses));
    assertEquals(vertices.slice(8 * 5), [2, 0, 0, -1, -2, -3, 2, 0]);
    return [indices, slots[1]];
  };
  assertEquals(sides(1, false), [[0, 1, 2, 5, 4, 3], 6]);
  assertEquals(sides(2, true), [[0, 1, 2, 5, 4, 3], 3]);
  assertEquals(sides(2, false), [[0, 1, 2, 3, 4, 5], 3]);
});

Deno.test("the triangulation kernel equals its twin", async () => {
  const agrees = (mesh) =>
    assertEquals(listsOf(triangulate(...mesh)), listsOf(triangulateTwin(...mesh)));
  await fc.assert(fc.property(meshes, agrees), { seed: 1, numRuns: 400 });
});

/**
 * Stands between the wrapper and the kernel. It moves each of the job's buffers away from the
 * others, to between guard bytes, and brings it back once it has checked those.
 */
function guardedTriangulate(mesh) {
  const core = scratchCore(), kernels = core.kernels(), BUFFERS = 22, SPACING = 1 << 13;
  const far = core.heapBase + (1 << 18), rowOfKey = 15;
  core.reserve(far + BUFFERS * SPACING);
  const [{ key, uvs }, { vertexIds }] = mesh;
  const mostVertices = 2 * Math.min(vertexIds.length, key.length + uvs.length / 2);
  const guarded = (jobAt) => {
    const job = new Uint32Array(core.bytes.buffer, jobAt, BUFFERS);
    const starts = [...job, job.at(-1) + 32 * (mostVertices + 1)];
    const moved = [...job.keys()].filter((index) => index !== rowOfKey).map((index) => (
      {
        from: starts[index],
        to: job[index] = far + index * SPACING,
        size: starts[index + 1] - starts[index],
      }
    ));
    core.bytes.fill(0xA5, far, far + BUFFERS * SPACING);
    for (const { from, to, size } of moved) core.bytes.copyWithin(to, from, from + size);
    const written = kernels.triangulate(jobAt);
    for (const { from, to, size } of moved) {
      core.bytes.copyWithin(from, to, to + size);
      assert(core.bytes.subarray(to + size, to + SPACING).every((byte) => byte === 0xA5));
    }
    return written;
  };
  core.kernels = () => ({ triangulate: guarded });
  try {
    return listsOf(triangulate(...mesh));
  } finally {
    delete core.kernels;
  }
}

Deno.test("whatever the starts of its lists, triangulation keeps to its buffers", async () => {
  const start = fc.oneof(fc.nat(30), fc.constantFrom(2 ** 31, 2 ** 32 - 1, 2 ** 32 - 3));
  const staysWithin = (mesh, spoilings) => {
    const [{ uvsStart }, { vertexIdsStart, posUVIndicesStart, negUVIndicesStart }] = mesh;
    for (const [which, at, value] of spoilings) {
      const starts = [uvsStart, vertexIdsStart, posUVIndicesStart, negUVIndicesStart][which];
      starts[at % starts.length] = value;
    }
    const lists = guardedTriangulate(mesh), [vertices, indices] = lists;
    assert(indices.every((index) => index < vertices.length / 8));
    assertEquals(lists, listsOf(triangulate(...mesh)), "it read beyond a buffer");
  };
  const spoilings = list(fc.tuple(fc.nat(3), fc.nat(9), start), 6);
  await fc.assert(fc.property(meshes, spoilings, staysWithin), { seed: 2, numRuns: 200 });
});

Deno.test("the largest table of vertices is triangulated, and a larger or ragged one refused", () => {
  const tableOf = (count) => ({
    key: new Uint16Array(count).map((_, row) => row),
    origin: new Float32Array(3 * count).map((_, at) => at),
    normal: new Float32Array(3 * count),
    uvs: new Float32Array(0),
    uvsStart: new Uint32Array(count + 1),
  });
  const [vertices, polygons] = tablesOf(FIVE, [{ vertexIds: [-1, 0, 1] }]);
  assertEquals(triangulate(tableOf(65536), polygons, 1, true).vertices[0], 3 * 65535);
  assertThrows(() => triangulate(tableOf(65537), polygons, 1, true), DatError, "65537 vertices");
  const ragged = { ...vertices, normal: vertices.normal.subarray(3) };
  assertThrows(() => triangulate(ragged, polygons, 1, true), DatError, "number of rows");
});

Deno.test("triangles go into the caller's arrays, if those are large enough and its own", async () => {
  await fc.assert(
    fc.property(meshes, (mesh) => {
      const corners = mesh[1].vertexIds.length;
      const into = {
        vertices: new Float32Array(8 * 2 * corners),
        indices: new Uint32Array(6 * corners),
        slots: new Uint32Array(3 * mesh[2]),
      };
      const kept = triangulate(...mesh, into), views = triangulate(...mesh);
      assertEquals(listsOf(kept), listsOf(views));
      for (const name in into) assert(kept[name].buffer === into[name].buffer);
      assertThrows(() => triangulate(...mesh, views), DatError, "own memory");
      if (kept.indices.length === 0) return;
      const short = { ...into, indices: kept.indices.subarray(1) };
      assertThrows(() => triangulate(...mesh, short), DatError, "the indices need");
    }),
    { seed: 1 },
  );
});
