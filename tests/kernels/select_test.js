import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { Heap } from "../../src/kernels/heap.ts";
import { Selector } from "../../src/kernels/select.ts";
import { drawsIn } from "../support/draws.js";
import { selectTwin } from "../twins/select.ts";
import { classifyAll, GROUP_COUNT, jobsOf, rowsIn, tame, wild } from "./entities.js";
import { GuardedHeap } from "./guarded_heap.js";

function framesOf(number) {
  const plane = fc.tuple(number(1), number(1), number(1), number(200).map((d) => d + 250));
  return fc.record({
    jobs: jobsOf(number),
    view: fc.record({
      planes: fc.tuple(plane, plane, plane, plane).map((planes) => planes.flat()),
      eye: fc.tuple(number(100), number(100), number(100)),
      usesLevels: fc.boolean(),
    }),
    order: fc.shuffledSubarray([...Array(GROUP_COUNT).keys()], { minLength: GROUP_COUNT }),
    before: fc.nat(GROUP_COUNT),
  });
}

/** `room` is how many picks of each sort to allow for, if not as many as the rows can give. */
function select({ jobs, view, order, before }, room) {
  const heap = new GuardedHeap(), classifier = classifyAll(heap, jobs);
  const selector = new Selector(heap), rows = rowsIn(heap, classifier);
  selector.setOrder(order, before);
  selector.begin(view, ...room ?? [classifier.unsortedCount, classifier.sortedCount]);
  const entitiesDrawn = selector.select(classifier.rows.address, classifier.rowCount);
  selector.finish();
  heap.assertGuardsHold();
  const draws = drawsIn(heap, selector);
  assertEquals(selector.pickCount, draws.flatMap(({ instances }) => instances).length);
  return { kernel: { draws, entitiesDrawn }, twin: selectTwin(rows, view, order, before) };
}

for (const [numbers, number] of Object.entries({ ordinary: tame, "NaN and extreme": wild })) {
  Deno.test(`selection equals its twin and keeps to its buffers, with ${numbers} numbers`, async () => {
    let draws = 0;
    const agrees = (frame) => {
      const { kernel, twin } = select(frame);
      assertEquals(kernel, twin);
      draws += kernel.draws.length;
    };
    await fc.assert(fc.property(framesOf(number), agrees), { seed: 1, numRuns: 150 });
    assert(draws > 100, "too little was in view to show anything");
  });
}

Deno.test("selection drops the picks that it has no room for", async () => {
  const staysWithin = (frame, room) => {
    const { draws } = select(frame, room).kernel;
    assert(draws.flatMap(({ instances }) => instances).length <= room[0] + room[1]);
  };
  const rooms = fc.tuple(fc.nat(3), fc.nat(3));
  await fc.assert(fc.property(framesOf(tame), rooms, staysWithin), { seed: 2, numRuns: 100 });
});

Deno.test("a selector refuses an order that is not of every group once", () => {
  const selector = new Selector(new Heap());
  for (const order of [[1], [0, 0], [0, 2], [0, -1], [0, NaN], [0, 0.5]]) {
    assertThrows(() => selector.setOrder(order, 0), RangeError);
  }
  for (const before of [-1, 3, NaN]) {
    assertThrows(() => selector.setOrder([1, 0], before), RangeError);
  }
});
