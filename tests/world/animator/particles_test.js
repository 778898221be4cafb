import { assert, assertEquals } from "@std/assert";
import { ParticleType } from "../../../src/records/effects.ts";
import { frameAt } from "../../../src/space/frame.ts";
import {
  animation,
  assertNear,
  CARD,
  create,
  emitter,
  hook,
  particlesOf,
  script,
  sourceOf,
  stage,
  vec,
} from "./support.js";

const emitting = (fields, options, hookFields) =>
  stage([script([[0, create(hookFields)]]), emitter(fields)], options);
const countsAt = ({ at }, ...times) => times.map((time) => particlesOf(at(time)).length);
const firstAt = ({ at }, time) => particlesOf(at(time))[0];
const crowd = (fields, time = 0) =>
  particlesOf(emitting({ maxParticles: 500, initialParticles: 500, ...fields }).at(time));

const EXAMPLE = { a: vec(1, 0, 2), b: vec(0, 0, -4), c: vec(0.6, 0, 0.8) };
/** Facing east, local (x, y, z) is the world's (y, -x, z). */
const EAST = { frame: frameAt(0, 0, 0, 90) };
const HALF = Math.SQRT1_2;

function assertSpans(values, low, high) {
  assertNear([Math.min(...values), Math.max(...values)], [low, high], (high - low) / 30);
}

Deno.test("the worked examples: parabolic, Swarm and Explode", () => {
  const at = (particleType) => firstAt(emitting({ ...EXAMPLE, particleType }), 0.5).slice(0, 3);
  assertNear(at(ParticleType.ParabolicLVGA), [0.5, 0, 0.5]);
  assertNear(at(ParticleType.Swarm), [1.1, 0, 0.667083]);
  // Explode draws its final C by lot, in the plane of this one. (0.6, 0, 0.8) gives (0.3, 0, 0.4).
  const exploded = crowd({ ...EXAMPLE, particleType: ParticleType.Explode }, 0.5);
  for (const [x, y, z] of exploded) assertNear([Math.hypot(x, z), y], [0.5, 0]);
  assert(exploded.some(([x, , z]) => Math.hypot(x - 0.3, z - 0.4) < 0.02));
  assertSpans(exploded.map(([x]) => x), -0.5, 0.5);
});

Deno.test("each type takes the right vectors in its emitter's axes", () => {
  const vectors = { a: vec(1, 0, 0), b: vec(0, 4, 0), c: vec(0, 0, 0) };
  const expected = {
    Still: [0, 0],
    LocalVelocity: [0, -1],
    GlobalVelocity: [1, 0],
    ParabolicLVGA: [0, 1],
    ParabolicLVGAGR: [0, 1],
    ParabolicLVLA: [2, -1],
    ParabolicLVLALR: [2, -1],
    ParabolicGVGA: [1, 2],
    ParabolicGVGAGR: [1, 2],
    Swarm: [0, -1],
    Explode: [0, 4],
    Implode: [0, 4],
  };
  assertEquals(Object.keys(expected).sort(), Object.keys(ParticleType).sort());
  for (const [name, place] of Object.entries(expected)) {
    const particle = firstAt(emitting({ ...vectors, particleType: ParticleType[name] }, EAST), 1);
    assertNear(particle.slice(0, 3), [...place, 0]);
  }
});

Deno.test("the spinning types start as their emitter is turned, and turn by C about their own axes", () => {
  const rotation = (name, time) =>
    firstAt(emitting({ c: vec(Math.PI, 0, 0), particleType: ParticleType[name] }, EAST), time)
      .slice(3, 7);
  assertNear(rotation("ParabolicLVGA", 1), [1, 0, 0, 0]);
  assertNear(rotation("ParabolicLVGAGR", 0), [HALF, 0, 0, -HALF]);
  assertNear(rotation("ParabolicLVGAGR", 1), [0, HALF, -HALF, 0]);
  assertNear(rotation("ParabolicGVGAGR", 1), [0, HALF, -HALF, 0]);
  // Its C is turned at birth as well, to the south, and the particle's own south is the west.
  assertNear(rotation("ParabolicLVLALR", 1), [0, -HALF, -HALF, 0]);
});

Deno.test("what is drawn by lot spans its range, and is clamped", () => {
  const column = (fields, index, time) => crowd(fields, time).map((particle) => particle[index]);
  assertSpans(column({ startScale: 2, scaleRand: 1 }, 7), 1, 3);
  assertSpans(column({ startScale: 5, scaleRand: 50 }, 7), 0.1, 10);
  assertSpans(column({ startTrans: 0.8, transRand: 0.5 }, 8), 0.3, 1);
  assertSpans(column({ particleType: 2, a: vec(2, 0, 0), minA: 1, maxA: 3 }, 0, 1), 2, 6);
  assertSpans(column({ particleType: 3, b: vec(2, 0, 0), minB: 1, maxB: 3 }, 0, 1), 1, 3);
  assertSpans(column({ particleType: 5, c: vec(2, 0, 0), minC: 1, maxC: 3 }, 0), 2, 6);
  const alive = [0.99, 2, 3].map((time) => crowd({ lifespanRand: 1 }, time).length);
  assertNear(alive, [500, 250, 0], 30);
  const ring = crowd({ offsetDir: vec(0, 0, 1), minOffset: 1, maxOffset: 2 });
  assertSpans(ring.map(([x, y]) => Math.hypot(x, y)), 1, 2);
  assertSpans(ring.map(([x, y]) => Math.atan2(y, x)), -Math.PI, Math.PI);
  assert(ring.every(([, , z]) => z === 0));
  // The client does not make the direction a unit vector, so a short one leaves a ball.
  const ball = crowd({ offsetDir: vec(0, 0, 0.1), minOffset: 1, maxOffset: 1 });
  assertSpans(ball.map(([, , z]) => z), -1, 1);
});

Deno.test("an emitter's type is bits, of which time comes first", () => {
  const fields = { birthrate: 0.49, maxParticles: 9, totalParticles: 0, initialParticles: 0 };
  const counts = [0, 1, 2, 3].map((emitterType) =>
    countsAt(emitting({ ...fields, emitterType }), 1)
  );
  assertEquals(counts, [[0], [2], [0], [2]]);
});

Deno.test("an emitter shows as far as its particle's last level but one reaches, or 100 m", () => {
  const distanceWith = (...reaches) => {
    const degrades = reaches.map((maxDist) => ({ id: CARD, degradeMode: 2, maxDist }));
    const card = { ...sourceOf([]).get(null, CARD), didDegrade: reaches.length && 0x11000001 };
    const records = [card, { id: 0x11000001, degrades }, script([[0, create()]]), emitter()];
    return stage(records).at(0).emitters[0].drawDistance;
  };
  assertEquals([distanceWith(), distanceWith(40), distanceWith(40, 3e38)], [100, 40, 40]);
  assertEquals(distanceWith(16, 64, 3e38), 64);
  const onPart = emitting({}, EAST, { partIndex: 1, offset: frameAt(0, 1, 5) });
  assertNear([...onPart.at(0).emitters[0].origin], [3, 0, 6]);
});

Deno.test("an emitter is on its part, or on the object for an index of 0xFFFFFFFF", () => {
  const place = { frame: frameAt(10, 20, 30, 90), scale: 1.5 };
  const at = (partIndex) =>
    firstAt(emitting({}, place, { partIndex, offset: frameAt(1, 0, 0, 45) }), 0).slice(0, 3);
  assertNear(at(0xFFFFFFFF), [10, 19, 30]);
  assertNear(at(1), [13, 19, 31.5]);
  assertNear(at(2), [10, 19, 30]);
});

Deno.test("a particle stays where it was born, unless it is local to its parent", () => {
  const xOf = (isParentLocal) => {
    const entries = [[0.1, create({ partIndex: 0 })], [0.2, hook("Scale", { end: 2, time: 0 })]];
    const play = stage([animation(60), script(entries), emitter({ isParentLocal })]);
    const before = firstAt(play, 1)[0];
    play.placement.frame = frameAt(100, 0, 0);
    return [before, firstAt(play, 1)[0]];
  };
  assertEquals(xOf(false), [3, 3]);
  assertEquals(xOf(true), [60, 160]);
});
