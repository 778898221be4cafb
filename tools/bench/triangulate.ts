// Each side turns decoded GfxObjs into vertex and index buffers in reused memory of its own. The
// kernel's time includes copying the tables into WASM memory.
import { LEAF } from "../../src/authoring/geometry/trees.ts";
import { Random } from "../../src/demo/kit/random.ts";
import { triangulate as triangulateKernel } from "../../src/kernels/triangulate.ts";
import { GfxObj, GfxObjFlags } from "../../src/records/gfx_obj.ts";
import {
  type Polygon,
  PolygonTable,
  type Vertex,
  VertexTable,
} from "../../src/records/polygons.ts";
import { triangulateTwin } from "../../tests/twins/triangulate.ts";
import { type Benchmark, measure, type Result } from "./measure.ts";

/**
 * A GfxObj is triangulated straight after it is decoded, while it is in the processor's cache. The
 * few meshes fit there (0.5 MB); the many do not, and are reported too.
 */
const FEW = 80, MANY = 400;
const SLOT_COUNT = 4;

type Tables = [VertexTable, PolygonTable];

/** A sheet of quads, of which some are cut in two, with UV seams and a few two-sided polygons. */
function sheet(random: Random, side: number): Tables {
  const below = (limit: number): number => Math.floor(random.range(0, limit));
  const vertices = Array.from({ length: (side + 1) ** 2 }, (): Vertex => ({
    origin: { x: random.spread(2), y: random.spread(2), z: random.spread(2) },
    normal: { x: 0, y: 0, z: 1 },
    uvs: Array.from({ length: random.pick([1, 1, 2, 3]) }, () => ({ u: random.range(), v: 0 })),
  }));
  const polygons = Array.from({ length: side ** 2 }, (_, cell) => {
    const a = cell + Math.floor(cell / side), b = a + 1, c = b + side + 1, d = c - 1;
    const outlines = random.chance(0.5) ? [[a, b, c, d]] : [[a, b, c], [a, c, d]];
    return outlines.map((vertexIds): Polygon => ({
      stippling: below(2),
      sidesType: random.chance(0.1) ? 1 : 0,
      posSurface: Math.floor(SLOT_COUNT * cell / side ** 2),
      negSurface: -1,
      vertexIds,
      posUVIndices: vertexIds.map((id) => below(vertices[id].uvs.length)),
      negUVIndices: [],
    }));
  }).flat();
  const { vertexArray, polygons: decoded } = GfxObj.decode(GfxObj.encode({
    id: GfxObj.firstId,
    flags: GfxObjFlags.HasDrawing,
    surfaces: Array(SLOT_COUNT).fill(0x08000000),
    vertexArray: { vertexType: 1, vertices: VertexTable.fromRows(new Map(vertices.entries())) },
    physicsPolygons: PolygonTable.fromRows(new Map()),
    physicsBSP: null,
    sortCenter: { x: 0, y: 0, z: 0 },
    polygons: PolygonTable.fromRows(new Map(polygons.entries())),
    drawingBSP: { root: LEAF },
    didDegrade: 0,
  }));
  return [vertexArray.vertices, decoded];
}

function checkAgreement([vertices, polygons]: Tables): void {
  const [kernel, twin] = [triangulateKernel, triangulateTwin]
    .map((build) => Object.values(build(vertices, polygons, SLOT_COUNT, true)).join());
  if (kernel !== twin) throw new Error("The kernel and its twin disagree");
}

/** Microseconds a mesh. */
function timesFor(count: number, seconds: number): { kernel: number; twin: number } {
  const random = new Random(1);
  // From one quad to 400 polygons, mostly small. The mean is near retail's 5 KB a GfxObj.
  const meshes = Array.from(
    { length: count },
    (_, index) => sheet(random, 1 + Math.floor(16 * (index / count) ** 2)),
  );
  meshes.forEach(checkAgreement);
  const { kernel, twin } = measure({
    kernel() {
      for (const mesh of meshes) triangulateKernel(mesh[0], mesh[1], SLOT_COUNT, true);
    },
    twin() {
      for (const mesh of meshes) triangulateTwin(mesh[0], mesh[1], SLOT_COUNT, true);
    },
  }, seconds);
  return { kernel: 1000 * kernel.median / count, twin: 1000 * twin.median / count };
}

export const triangulate: Benchmark = {
  name: "triangulate",
  run(seconds: number): Omit<Result, "name"> {
    const [fresh, cold] = [FEW, MANY].map((count) => timesFor(count, seconds / 2));
    return {
      ratio: fresh.twin / fresh.kernel,
      target: 2,
      against: "TypeScript twin",
      figures: {
        kernelMicrosecondsPerMesh: fresh.kernel,
        twinMicrosecondsPerMesh: fresh.twin,
        outOfCacheRatio: cold.twin / cold.kernel,
      },
    };
  },
};
