import { assertAlmostEquals, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { Classifier } from "../../src/kernels/classify.ts";
import { Heap } from "../../src/kernels/heap.ts";
import { Shape } from "../../src/kernels/shape.ts";
import { frameAt, UNIT_SCALE } from "../../src/space/frame.ts";
import { classifyTwin } from "../twins/classify.ts";
import { classifyAll, instancesIn, jobsOf, rowsIn, tame, wild } from "./entities.js";
import { GuardedHeap } from "./guarded_heap.js";

const PART = { frame: frameAt(0, 0, 0), scale: UNIT_SCALE };
const PIECE = {
  part: 0,
  bounds: { origin: { x: 0, y: 0, z: 1 }, radius: 1 },
  sortCenter: { x: 0, y: 1, z: 0 },
  near: 10,
  far: 20,
  mode: 5,
  groups: [3],
  fadedGroups: [4],
};

function assertClose(actual, expected) {
  assertEquals(actual.length, expected.length);
  expected.forEach((value, at) =>
    assertAlmostEquals(actual[at], value, 1e-3 + 1e-5 * Math.abs(value))
  );
}

const measuresOf = (row) =>
  [row.centre, row.radius, row.sortCenter, Math.sqrt(row.nearSquared), Math.sqrt(row.farSquared)]
    .flat();
const wordsOf = ({ instance, groups, startsEntity }) => [instance, groups, startsEntity];
const lastRowOf = (matrix) => matrix.filter((_, at) => at % 4 === 3);

Deno.test("a part is scaled, posed, scaled with its entity, and placed", () => {
  const heap = new Heap();
  // Facing east takes +Y to +X, and +X to -Y.
  const classifier = classifyAll(heap, [{
    landblock: 0x0102,
    frame: frameAt(10, 20, 30, 90),
    scale: 2,
    parts: [{ frame: frameAt(0, 1, 0), scale: { x: 4, y: 1, z: 3 } }],
    pieces: [PIECE],
    firstInstance: 7,
    lighting: 9,
  }]);
  const [matrix] = instancesIn(heap, classifier), [row] = rowsIn(heap, classifier);
  assertClose(matrix, [0, -8, 0, 9, 2, 0, 0, 0, 0, 0, 6, 0, 12, 20, 30, 0x0102]);
  assertClose(measuresOf(row), [204, 404, 36, 8, 206, 404, 30, 60, 120]);
  assertEquals(wordsOf(row), [0x50000007, [3], true]);
});

Deno.test("a particle has its own pose, scale and translucency", () => {
  const heap = new Heap(), classifier = new Classifier(heap);
  const particles = Float32Array.of(...Array(9).fill(NaN), 1, 2, 3, 0, 0, 0, 1, 2, 1);
  classifier.addParticle(0x0102, new Shape(heap, [PART], [PIECE]), 7, 9, particles, 1);
  classifier.run();
  const [matrix] = instancesIn(heap, classifier);
  assertClose(matrix, [-2, 0, 0, 9, 0, -2, 0, 4095 * 4096, 0, 0, 2, 0, 1, 2, 3, 0x0102]);
  assertEquals(rowsIn(heap, classifier)[0].groups, [4]);
});

Deno.test("the classification kernel equals its twin", async () => {
  const agrees = (jobs) => {
    const heap = new Heap(), classifier = classifyAll(heap, jobs), twin = classifyTwin(jobs);
    const instances = instancesIn(heap, classifier), rows = rowsIn(heap, classifier);
    assertClose(instances.flat(), twin.instances.flat());
    assertClose(rows.flatMap(measuresOf), twin.rows.flatMap(measuresOf));
    assertEquals(instances.map(lastRowOf), twin.instances.map(lastRowOf));
    assertEquals(rows.map(wordsOf), twin.rows.map(wordsOf));
  };
  await fc.assert(fc.property(jobsOf(tame), agrees), { seed: 1, numRuns: 100 });
});

Deno.test("whatever the numbers, classification keeps to its buffers and spoils no word", async () => {
  const staysWithin = (jobs) => {
    const heap = new GuardedHeap(), classifier = classifyAll(heap, jobs), twin = classifyTwin(jobs);
    heap.assertGuardsHold();
    assertEquals(instancesIn(heap, classifier).map(lastRowOf), twin.instances.map(lastRowOf));
    assertEquals(rowsIn(heap, classifier).map(wordsOf), twin.rows.map(wordsOf));
  };
  await fc.assert(fc.property(jobsOf(wild), staysWithin), { seed: 2, numRuns: 100 });
});

Deno.test("a shape refuses a piece that would send the kernel outside it", () => {
  const heap = new Heap();
  for (
    const junk of [{ part: 1 }, { part: -1 }, { part: 0.5 }, { part: NaN }, { fadedGroups: [] }]
  ) {
    assertThrows(() => new Shape(heap, [PART], [{ ...PIECE, ...junk }]), RangeError);
  }
});
