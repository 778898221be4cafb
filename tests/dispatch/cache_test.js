import { assert, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { batch, entity, HOME, motion, NORTH, part, Rig } from "./rig.js";

const TWO_LEVELS = [{ meshId: 10, far: 50 }, { meshId: 11, near: 50, far: 80 }];

Deno.test("an entry is flat across parts and levels, so that no camera invalidates it", () => {
  const rig = new Rig().mesh(10, batch(1), batch(2)).mesh(11, batch(3)).prop(12);
  const { cache, counters } = rig.dispatcher;
  rig.model(13, part(TWO_LEVELS), part(12, 2)).add(entity(7, 13));
  assertEquals(rig.drawn(), [[1, 7], [2, 7], [12, 7]]);
  const { shape, chunk } = cache.entryOf(7);
  assertEquals([shape.partCount, shape.rowCount, chunk.landblock], [2, 3, HOME]);
  assertEquals(rig.drawn({ y: -40 }), [[3, 7], [12, 7]]);
  assertEquals(counters.classified, 0);
});

Deno.test("an entry may be empty, and is then a hit like any other", () => {
  const rig = new Rig().model(10).model(11, part([])).mesh(12).model(12, part(12)).prop(13);
  rig.arrive("models", 14, null).add(...[10, 11, 12, 13, 14].map((id) => entity(id, id))).frame();
  assertEquals(rig.drawn(), [[13, 13]]);
  const { cache, counters: { cacheHits, classified, entitiesDrawn } } = rig.dispatcher;
  assertEquals([cache.size, cacheHits, classified, entitiesDrawn], [5, 5, 0, 1]);
});

Deno.test("populating replaces an entry", () => {
  const rig = new Rig().prop(10).add(entity(1, 10), entity(2, 10, { x: 1 }));
  const { cache } = rig.dispatcher;
  rig.frame();
  cache.populate([{ ...cache.entryOf(1), entity: entity(1, 10, { x: 3 }) }]);
  assertEquals(rig.frame()[0].picks.map(({ id, x }) => [id, x]), [[2, 1], [1, 3]]);
  assertEquals(cache.size, 2);
});

Deno.test("an entity that is added again moves, even to another landblock, and keeps its groups", () => {
  const rig = new Rig().prop(10).add(entity(1, 10));
  const { dispatcher } = rig;
  rig.frame();
  dispatcher.groups.added.length = 0;
  rig.add(entity(1, 10, { x: 3, landblock: NORTH }));
  dispatcher.removeLandblock(HOME);
  assertEquals(rig.frame()[0].picks.map(({ id, x }) => [id, x]), [[1, 3]]);
  assertEquals(dispatcher.groups.added, []);
});

Deno.test("an entity that keeps moving out of view takes no more and more room", () => {
  const rig = new Rig().prop(10).add(entity(1, 10));
  for (let step = 0; step < 100; step++) rig.add(entity(2, 10, { x: step })).dispatcher.admit();
  assert(rig.dispatcher.cache.entryOf(2).chunk.rowCount <= 4);
});

Deno.test("invalidating an entity leaves its neighbours as they were", () => {
  const rig = new Rig().prop(10).prop(11).model(12, part(10), part(11, 1));
  rig.add(entity(1, 11), entity(2, 12), entity(3, 10, { x: 3 })).frame();
  rig.dispatcher.remove(2);
  assertEquals(rig.drawn(), [[10, 3], [11, 1]]);
  assertEquals(rig.dispatcher.cache.entryOf(2), undefined);
  rig.add(entity(4, 12)).dispatcher.remove(1);
  assertEquals(rig.drawn(), [[10, 3, 4], [11, 4]]);
});

Deno.test("only the matrices of entries that come are marked for upload", () => {
  const rig = new Rig().prop(10).add(...[0, 1, 2].map((id) => entity(id, 10)));
  const { dispatcher, dispatcher: { cache } } = rig;
  rig.frame();
  assertEquals(cache.changed.splice(0), [0, 3]);
  dispatcher.remove(0);
  rig.add(...[3, 4, 5].map((id) => entity(id, 10))).frame();
  assertEquals(cache.changed.splice(0), [3, 6]);
  rig.add(entity(6, 10)).frame();
  assertEquals(cache.changed, [0, 1]);
});

Deno.test("when most of each batch leaves again, the gaps are filled", () => {
  const rig = new Rig().prop(10), { dispatcher } = rig;
  for (let first = 0; first < 30_000; first += 100) {
    const ids = Array.from({ length: 100 }, (_, index) => first + index);
    rig.add(...ids.map((id) => entity(id, 10))).frame();
    for (const id of ids.toSpliced(50, 1)) dispatcher.remove(id);
  }
  assertEquals(dispatcher.cache.size, 300);
  assert(Math.max(...dispatcher.cache.changed) < 5000);
});

Deno.test("invalidating a landblock takes its statics, cells, movers and waiters, and no others", () => {
  const rig = new Rig().prop(10), { dispatcher } = rig;
  rig.add(entity(1, 10), entity(2, 10, { cell: 0x100 }), entity(3, 10, { motion: motion() }));
  rig.add(entity(4, 11), entity(5, 10, { landblock: NORTH })).frame();
  dispatcher.removeLandblock(HOME);
  assertEquals(rig.prop(11).drawn({ cells: [0xA9B40100 | 0] }), [[10, 5]]);
  assertEquals([dispatcher.cache.size, dispatcher.cache.outdoors.length], [1, 1]);
});

Deno.test("invalidating an unknown entity or landblock is harmless", () => {
  const rig = new Rig().prop(10).add(entity(1, 10), entity(2, 10)), { dispatcher } = rig;
  rig.frame();
  for (const id of [2, 2, 99, HOME]) dispatcher.remove(id);
  for (const id of [NORTH, 1, 0x1234FFFF]) dispatcher.removeLandblock(id);
  dispatcher.cache.invalidate(99);
  assertEquals(rig.drawn(), [[10, 1]]);
});

Deno.test("a reused id gets fresh data, and so does a model that is loaded again", () => {
  const rig = new Rig().prop(10).prop(11).add(entity(1, 10));
  rig.frame();
  rig.dispatcher.remove(1);
  const [{ group, picks: [{ x, scale }] }] = rig.add(entity(1, 11, { x: 3, scale: 2 })).frame();
  assertEquals([group.firstIndex, x, scale], [11, 3, 2]);
  assertEquals(rig.mesh(10, batch(77)).add(entity(1, 10)).drawn(), [[77, 1]]);
});

Deno.test("a steady frame classifies nothing and changes nothing, wherever the camera looks", () => {
  const rig = new Rig().prop(10).prop(11, { blend: "alpha" }).model(12, part(10), part(11));
  const { cache, groups, counters, heap } = rig.dispatcher;
  rig.add(entity(1, 12), entity(2, 12, { y: -20 }), entity(3, 12, { motion: motion() })).frame();
  assertEquals([counters.classified, cache.changed.splice(0)], [2, [0, 4]]);
  groups.added.length = 0;
  const state = () => [cache.instances.slice(), groups.version, heap.u32.length];
  const before = state();
  for (let heading = 0; heading < 7; heading++) {
    rig.frame({ heading, seconds: heading });
    assertEquals([counters.classified, cache.changed, groups.added], [0, [], []]);
  }
  assertEquals(state(), before);
});

Deno.test("after any comings and goings, a frame is that of a new dispatcher, and so is the GPU's copy", async () => {
  const furnished = (onDifference) =>
    new Rig(onDifference).prop(10).prop(11, { blend: "alpha" }).prop(12, { blend: "additive" })
      .model(13, part(10), part(11, 1), part(12, 2)).model(14, part(TWO_LEVELS)).model(15);
  const step = fc.record({
    action: fc.constantFrom("add", "add", "add", "animate", "remove", "unload", "frame"),
    id: fc.nat(7),
    model: fc.integer({ min: 10, max: 15 }),
    place: fc.record({
      y: fc.integer({ min: -30, max: 90 }),
      landblock: fc.constantFrom(HOME, NORTH),
    }),
  });
  const picksOf = (rig) =>
    rig.frame().flatMap(({ group, picks }) =>
      picks.map((pick) => JSON.stringify([group.key, pick]))
    ).sort();
  const holds = (steps) => {
    const rig = furnished((difference) => assert(false, difference)), { dispatcher } = rig;
    const living = new Map(), uploaded = new Float32Array(4096), { cache } = dispatcher;
    for (const { action, id, model, place } of [...steps, { action: "frame" }]) {
      if (action === "remove") {
        dispatcher.remove(id);
        living.delete(id);
      } else if (action === "unload") {
        dispatcher.removeLandblock(place.landblock);
        for (const [id, { landblock }] of living) {
          if (landblock === place.landblock) living.delete(id);
        }
      } else if (action === "frame") {
        assertEquals(picksOf(rig), picksOf(furnished().add(...living.values())));
        while (cache.changed.length > 0) {
          const [from, to] = cache.changed.splice(0, 2);
          uploaded.set(cache.instances.subarray(16 * from, 16 * to), 16 * from);
        }
        assertEquals(uploaded.subarray(0, cache.instances.length), cache.instances);
      } else {
        living.set(
          id,
          entity(id, model, { ...place, motion: action === "animate" ? motion() : undefined }),
        );
        rig.add(living.get(id));
      }
    }
    for (const id of living.keys()) dispatcher.remove(id);
    assertEquals([cache.size, cache.unsortedCount, cache.sortedCount, dispatcher.groups.size], [
      0,
      0,
      0,
      0,
    ]);
  };
  await fc.assert(fc.property(fc.array(step, { maxLength: 40, size: "max" }), holds), {
    seed: 1,
    numRuns: 60,
  });
});

Deno.test("landblocks that come and go leave no more memory in use", () => {
  const rig = new Rig().prop(10).model(11, part(10), part(10, 1));
  const { dispatcher, dispatcher: { heap } } = rig, { allocate, free } = heap;
  let bytesInUse = 0;
  heap.allocate = (bytes) => (bytesInUse += bytes, allocate.call(heap, bytes));
  heap.free = (address, bytes) => (bytesInUse -= bytes, free.call(heap, address, bytes));
  const sizesAfter = (rounds) => {
    for (let round = 0; round < rounds; round++) {
      for (let id = 0; id < 200; id++) rig.add(entity(id, 11));
      rig.frame({ heading: Math.PI });
      dispatcher.removeLandblock(HOME);
    }
    return [bytesInUse, dispatcher.cache.instances.length];
  };
  assertEquals(sizesAfter(1), sizesAfter(5));
});
