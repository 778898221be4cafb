import { assert, assertEquals, assertNotEquals } from "@std/assert";
import * as fc from "fast-check";
import { frameAt } from "../../../src/space/frame.ts";
import {
  animation,
  assertNear,
  call,
  create,
  emitter,
  hook,
  particlesOf,
  SCRIPT,
  script,
  stage,
  vec,
} from "./support.js";

const between = (min, max) => fc.integer({ min: 100 * min, max: 100 * max }).map((n) => n / 100);
const vectors = fc.tuple(between(-3, 3), between(-3, 3), between(-3, 3)).map((v) => vec(...v));

const emitters = fc.record({
  emitterType: fc.constantFrom(1, 1, 2),
  particleType: fc.integer({ min: 1, max: 12 }),
  isParentLocal: fc.boolean(),
  birthrate: between(0, 0.5),
  maxParticles: fc.integer({ min: 1, max: 12 }),
  totalParticles: fc.constantFrom(0, 0, 9),
  ...{ lifespan: between(0.5, 3), lifespanRand: between(0, 1), scaleRand: between(0, 1) },
  ...{ a: vectors, b: vectors, c: vectors, offsetDir: vectors, maxOffset: between(0, 2) },
  ...{ minA: between(-2, 2), maxB: between(-2, 2), maxC: between(-2, 2) },
}).map(emitter);

const emitterId = fc.nat(2);
const creations = fc.record({ emitterId, partIndex: fc.nat(2) })
  .map((fields) => create({ ...fields, offset: frameAt(1, -1, 2) }));
const hooks = fc.oneof(
  creations,
  emitterId.map((emitterId) => hook("StopParticle", { emitterId })),
  vectors.map((axis) => hook("SetOmega", { axis })),
  between(0.5, 3).map((end) => hook("Scale", { end, time: 0.7 })),
  between(0, 1).map((end) => hook("Transparent", { start: 1, end, time: 0.4 })),
  fc.boolean().map((noDraw) => hook("NoDraw", { noDraw })),
);

const worlds = fc.tuple(emitters, creations, fc.array(fc.tuple(between(0, 2), hooks)), hooks)
  .map(([emitter, first, entries, frameHook]) => [
    emitter,
    script([[0, first], ...entries, [2, call(SCRIPT, 1)]]),
    animation(23, { 5: [frameHook] }),
  ]);

const stateOf = (animator) => ({
  numbers: [...animator.poses, ...animator.looks, animator.scale, animator.hidden],
  particles: particlesOf(animator),
});

const QUICK = { seed: 4, numRuns: 30 };

Deno.test("the state at a time does not depend on how it was reached", async () => {
  const times = fc.array(fc.oneof(between(0, 9), between(150, 250), between(0, 1e6)), {
    minLength: 1,
    maxLength: 3,
  });
  const options = { frame: frameAt(5, 6, 7, 30), scale: 1.2, seed: 77 };
  await fc.assert(
    fc.property(worlds, times, (records, times) => {
      const { at } = stage(records, options);
      for (const time of times) for (let frame = 200; frame >= 0; frame--) at(time - frame / 47);
      const end = times.at(-1);
      assertEquals(stateOf(at(end)), stateOf(stage(records, options).at(end)));
    }),
    QUICK,
  );
});

Deno.test("reach holds every part's origin and every particle", async () => {
  await fc.assert(
    fc.property(worlds, (records) => {
      // The animation would dwarf the particles' share.
      const { at, behaviour } = stage(records, { frame: frameAt(0, 0, 0, 30), play: null });
      for (let time = 0; time < 8; time += 0.2) {
        const animator = at(time);
        const distances = [
          Math.hypot(...animator.poses.subarray(7, 10)) * animator.scale,
          ...particlesOf(animator).map((p) => Math.hypot(p[0], p[1], p[2]) + 0.5 * p[7]),
        ];
        assert(Math.max(...distances) <= behaviour.reach + 1e-4);
      }
    }),
    QUICK,
  );
  assertEquals(stage([animation(23)]).behaviour.reach, 22);
});

const SMOKE = [
  script([[0, create()]]),
  emitter({
    ...{ particleType: 2, a: vec(0, 0, 1), maxA: 2, maxOffset: 1, lifespanRand: 1 },
    ...{ birthrate: 0.2, maxParticles: 30, totalParticles: 0 },
  }),
];

Deno.test("another seed gives other particles", () => {
  const withSeed = (seed) => particlesOf(stage(SMOKE, { seed }).at(5));
  assertNotEquals(withSeed(1), withSeed(2));
});

Deno.test("smoke rises on where the effects loop", () => {
  const { at } = stage(SMOKE);
  const columns = (step) => new Set(particlesOf(at(step / 30)).map(([x]) => x));
  let before = columns(5000);
  for (let step = 5001; step < 5500; step++) {
    const now = columns(step);
    assert(now.size > 4 && now.difference(before).size <= 1, `at step ${step}`);
    before = now;
  }
});

Deno.test("what happens once is not repeated, however late it is", () => {
  const { at } = stage([script([[400, create()]]), emitter()]);
  const counts = [399, 401, 403].map((time) => at(time).emitters.length);
  assertEquals(counts, [0, 1, 0]);
  for (let time = 1000; time < 1200; time++) assertEquals(at(time).emitters.length, 0);
});

Deno.test("a time that is negative or no number counts as the start", () => {
  const { at } = stage([animation(9, {}, undefined, 5)]);
  assertNear([-1, NaN, Infinity].map((time) => at(time).poses[0]), [5, 5, 5]);
});

Deno.test("advancing tells whether there was anything to do", () => {
  const { at, placement } = stage(SMOKE);
  const animator = at(1);
  assertEquals([animator.advanceTo(1.01), animator.advanceTo(1.04)], [false, true]);
  placement.scale = 2;
  assertEquals([animator.advanceTo(1.04), animator.scale], [true, 2]);
});
