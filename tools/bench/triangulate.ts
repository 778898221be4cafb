// Each side turns decoded tables into vertex and index buffers in reused memory of its own. The
// kernel's time includes copying the tables into WASM memory.
import { Random } from "../../src/demo/kit/random.ts";
import { triangulate as triangulateKernel } from "../../src/kernels/triangulate.ts";
import {
  type Polygon,
  PolygonTable,
  type Vertex,
  VertexTable,
} from "../../src/records/polygons.ts";
import { triangulateTwin } from "../../tests/twins/triangulate.ts";
import { type Benchmark, measure, type Result } from "./measure.ts";

/** Too many for a branch predictor to learn. */
const MESH_COUNT = 400;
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
  return [
    VertexTable.fromRows(new Map(vertices.entries())),
    PolygonTable.fromRows(new Map(polygons.entries())),
  ];
}

function checkAgreement([vertices, polygons]: Tables): void {
  const [kernel, twin] = [triangulateKernel, triangulateTwin]
    .map((build) => Object.values(build(vertices, polygons, SLOT_COUNT, true)).join());
  if (kernel !== twin) throw new Error("The kernel and its twin disagree");
}

export const triangulate: Benchmark = {
  name: "triangulate",
  run(seconds: number): Omit<Result, "name"> {
    const random = new Random(1);
    // From one quad to 400 polygons, mostly small. The mean is near retail's 5 KB a GfxObj.
    const meshes = Array.from(
      { length: MESH_COUNT },
      () => sheet(random, 1 + Math.floor(16 * random.range() ** 2)),
    );
    meshes.forEach(checkAgreement);
    const times = measure({
      kernel() {
        for (const mesh of meshes) triangulateKernel(mesh[0], mesh[1], SLOT_COUNT, true);
      },
      twin() {
        for (const mesh of meshes) triangulateTwin(mesh[0], mesh[1], SLOT_COUNT, true);
      },
    }, seconds);
    return {
      ratio: times.twin.median / times.kernel.median,
      target: 2,
      against: "TypeScript twin",
      figures: {
        kernelMicrosecondsPerMesh: 1000 * times.kernel.median / MESH_COUNT,
        twinMicrosecondsPerMesh: 1000 * times.twin.median / MESH_COUNT,
        polygonsPerMesh: meshes.reduce((sum, mesh) => sum + mesh[1].key.length, 0) / MESH_COUNT,
      },
    };
  },
};
