import { assert, assertEquals } from "@std/assert";
import { frameAt } from "../../../src/space/frame.ts";
import { ANIMATOR_LIMITS } from "../../../src/animation/steps.ts";
import {
  animation,
  assertNear,
  call,
  create,
  EMITTER,
  emitter,
  hook,
  particlesOf,
  SCRIPT,
  script,
  stage,
  stretch,
  table,
  vec,
} from "./support.js";

const scripted = (...entries) => stage([script(entries)]);
const countsAt = ({ at }, ...times) => times.map((time) => particlesOf(at(time)).length);
const HALF = Math.SQRT1_2;

Deno.test("translucency and luminosity ramp, for all parts or for one", () => {
  const ramp = { start: 0.2, end: 1, time: 2 };
  const looksAt = (time, name, partIndex) =>
    scripted([1, hook(name, { ...ramp, partIndex })]).at(time).looks;
  assertNear(looksAt(0.9, "Transparent"), [0, 0, 0, 0, 0, 0, 0, 0]);
  assertNear(looksAt(2, "Transparent"), [0.6, 0, 0, 0, 0.6, 0, 0, 0]);
  assertNear(looksAt(1, "TransparentPart", 1), [0, 0, 0, 0, 0.2, 0, 0, 0]);
  assertNear(looksAt(9999, "Luminous"), [0, 1, 0, 0, 0, 1, 0, 0]);
  assertNear(looksAt(1.5, "LuminousPart", 0), [0, 0.4, 0, 0, 0, 0, 0, 0]);
  assertNear(looksAt(2, "LuminousPart", 2), [0, 0, 0, 0, 0, 0, 0, 0]);
});

Deno.test("a ramp of less than 0.0002 s is immediate", () => {
  const { at } = scripted([0, hook("Transparent", { start: 0, end: 0.5, time: 0.0001 })]);
  assertEquals(at(0).looks[0], 0.5);
});

Deno.test("Scale goes from the present scale", () => {
  const grow = [[1, hook("Scale", { end: 4, time: 2 })], [2, hook("Scale", { end: 1, time: 1 })]];
  const { at, behaviour } = stage([script(grow)], { scale: 2 });
  assertNear([0, 1.5, 2, 2.5, 9].map((time) => at(time).scale), [2, 2.5, 3, 2, 1]);
  assertNear([behaviour.largestScale, behaviour.reach], [4, 4 * Math.sqrt(5)]);
});

Deno.test("NoDraw and SetLight switch, in order of time whatever the order in the script", () => {
  const { at } = scripted(
    [2, hook("NoDraw", { noDraw: false })],
    [1, hook("NoDraw", { noDraw: true })],
    [2, hook("SetLight", { lightsOn: false })],
  );
  assertEquals(
    [0, 1, 2, 0].map((time) => [at(time).hidden, at(time).lightsOn]),
    [[false, true], [true, true], [false, false], [false, true]],
  );
});

Deno.test("SetOmega of 0.0268 makes a circle in 7.8 s, and never jumps", () => {
  const spin = hook("SetOmega", { axis: vec(0, 0, 0.0268) });
  const { at } = stage([animation(11, { 0: [spin] })]);
  assertNear(at(7.85).poses.subarray(7, 10), [0, 2, 1], 0.03);
  for (const step of [59, 5200, 30 * 86400]) {
    const angle = 0.0268 * (step - 1);
    const expected = [-2 * Math.sin(angle), 2 * Math.cos(angle), 1];
    assertNear(at(step / 30).poses.subarray(7, 10), expected);
  }
});

Deno.test("SetOmega turns about the world's axis, and a new one starts from there", () => {
  const entries = [
    [0, hook("SetOmega", { axis: vec(Math.PI / 60, 0, 0) })],
    [1, hook("SetOmega", { axis: vec(0, 0, 0) })],
  ];
  // Facing east, the world's X is the object's Y.
  const { at } = stage([script(entries)], { frame: frameAt(0, 0, 0, 90) });
  for (const time of [1, 500]) assertNear(at(time).poses.subarray(7), [1, 2, 0, HALF, 0, HALF, 0]);
});

Deno.test("a spin that starts late or stops keeps its angle, however late it is", () => {
  const spin = (z) => hook("SetOmega", { axis: vec(0, 0, z) });
  const assertTurned = ({ poses }, angle) =>
    assertNear(poses.subarray(7, 9), [-2 * Math.sin(angle), 2 * Math.cos(angle)]);
  assertTurned(scripted([2, spin(0.01)]).at(1002), 300);
  assertTurned(scripted([0, spin(0.01)], [2, spin(0)]).at(1002), 0.6);
});

Deno.test("textures scroll by the fraction of time times speed", () => {
  const { at } = scripted(
    [0, hook("TextureVelocity", { uSpeed: 0.5, vSpeed: -0.1 })],
    [0, hook("TextureVelocityPart", { partIndex: 1, uSpeed: 0, vSpeed: 0.25 })],
  );
  for (const time of [3, 100003]) assertNear(at(time).looks, [0, 0, 0.5, 0.7, 0, 0, 0, 0.75]);
});

Deno.test("a frame's hooks fire as play moves past it, if they are for that direction", () => {
  const hiddenAt = (direction, rate, ...times) => {
    const hooks = { 2: [hook("NoDraw", { noDraw: true, direction })] };
    const { at } = stage([animation(10, hooks), table([stretch(0, 9, rate)])]);
    return times.map((time) => at(time).hidden);
  };
  assertEquals(hiddenAt(0, 10, 0.29, 0.3), [false, true]);
  assertEquals(hiddenAt(1, 10, 0.29, 0.3), [false, true]);
  assertEquals(hiddenAt(-1, 10, 5), [false]);
  assertEquals(hiddenAt(-1, -10, 0.79, 0.8), [false, true]);
  assertEquals(hiddenAt(1, -10, 5), [false]);
  assertEquals(hiddenAt(0, 1e30, 0, 1 / 30), [false, true]);
});

Deno.test("the hooks of a stretch that plays once fire once, and those of a loop every time", () => {
  const hooks = { 8: [create()], 18: [create()] };
  const motions = table([stretch(0, 9, 10), stretch(10, 19, 10)]);
  const play = stage([animation(20, hooks), motions, emitter({ lifespan: 2.5 })]);
  assertEquals(countsAt(play, 0.8, 0.9, 1.9, 2.9, 3.5, 999.9, 1000.5), [0, 1, 2, 3, 2, 3, 2]);
});

Deno.test("the hooks of the last frame of a stretch never fire, whichever way it plays", () => {
  const countAfter = (frame, framerate) => {
    const motions = table([stretch(0, 9, framerate)]);
    return countsAt(stage([animation(10, { [frame]: [create()] }), motions, emitter()]), 1.5)[0];
  };
  assertEquals([countAfter(9, 10), countAfter(0, -10)], [0, 0]);
  assertEquals([countAfter(0, 10), countAfter(9, -10)], [2, 2]);
});

Deno.test("a called script waits until those before it have ended, sounds and all", () => {
  const sound = hook("SoundTable", { soundType: 1 });
  const brief = emitter({ lifespan: 0.5 });
  const queued = stage([
    script([[0, call(SCRIPT + 1)], [0, call(SCRIPT + 1)], [2, sound]]),
    script([[0, create()], [1, sound]], SCRIPT + 1),
    brief,
  ]);
  assertEquals(countsAt(queued, 0.2, 1.9, 2.2, 2.9, 3.2, 4.2), [0, 0, 1, 0, 1, 0]);
  // So one that calls itself at once repeats at its own length.
  const loop = stage([script([[0, create()], [0, call(SCRIPT)], [2, sound]]), brief]);
  assertEquals(countsAt(loop, 0.2, 1.9, 2.2, 3.9, 4.2, 3000.2, 3001), [1, 0, 1, 0, 1, 1, 0]);
  assertEquals(loop.warnings, []);
});

Deno.test("an emitter's id makes a new one replace it, or if blocking, yield to it", () => {
  const twice = (emitterId, name) =>
    stage([script([[0, create({ emitterId })], [1, create({ emitterId }, name)]]), emitter()]);
  assertEquals(countsAt(twice(0), 1, 2.5), [2, 1]);
  assertEquals(countsAt(twice(7), 1, 2.5), [1, 1]);
  assertEquals(countsAt(twice(7, "CreateBlockingParticle"), 1, 2.5), [1, 0]);
  assertEquals(countsAt(twice(0, "CreateBlockingParticle"), 1, 2.5), [2, 1]);
});

Deno.test("a stopped emitter's particles live on, and a destroyed one's do not", () => {
  const endless = emitter({ birthrate: 0.49, maxParticles: 9, totalParticles: 0 });
  const ended = (name, emitterId) =>
    stage([script([[0, create({ emitterId: 7 })], [1.2, hook(name, { emitterId })]]), endless]);
  assertEquals(countsAt(ended("StopParticle", 7), 1.2, 1.9, 2.9, 3), [3, 3, 1, 0]);
  assertEquals(countsAt(ended("DestroyParticle", 7), 1.1, 1.2), [3, 0]);
  assertEquals(countsAt(ended("DestroyParticle", 8), 1.9, 3), [4, 4]);
  assertEquals(ended("StopParticle", 7).at(3).emitters.length, 0);
});

Deno.test("CallPES starts a script within its pause", () => {
  const records = [script([[1, call(SCRIPT + 1, 2)]]), script([[0, create()]], SCRIPT + 1)];
  const started = (time) =>
    Array.from(
      { length: 100 },
      (_, seed) => stage([...records, emitter({ lifespan: 9 })], { seed }),
    )
      .filter(({ at }) => at(time).emitters.length > 0).length;
  assertEquals([started(0.9), started(3)], [0, 100]);
  assert(Math.abs(started(2) - 50) < 15);
});

Deno.test("a script loops by calling itself", () => {
  const play = stage([script([[0, create()], [3, call(SCRIPT)]]), emitter()]);
  assertEquals(countsAt(play, 1.9, 2, 2.9, 3, 3001, 3002.5), [1, 0, 0, 1, 1, 0]);
  assertEquals(play.warnings, []);
});

Deno.test("scripts that call each other with no delay are reported once, and kept within limits", () => {
  const { at, warnings } = stage([
    script([[0, create()], [0, call(SCRIPT + 1)], [0, call(SCRIPT + 1)]]),
    script([[0, call(SCRIPT)], [0, call(SCRIPT)]], SCRIPT + 1),
    emitter({ totalParticles: 0 }),
  ]);
  assertEquals(at(1e9).emitters.length, ANIMATOR_LIMITS.liveEmitters);
  assertEquals(warnings, [
    "PhysicsScript 0x33000001: it calls itself with no delay, so it runs at every step",
  ]);
});

Deno.test("an endless chain of scripts is cut at the limit", () => {
  const chain = Array.from(
    { length: 300 },
    (_, i) => script([[0, create()], [1, call(SCRIPT + i + 1)]], SCRIPT + i),
  );
  assertEquals(stage([...chain, emitter()]).warnings, [
    "PhysicsScript 0x33000101: it is past the limit of 256 scripts for one object",
  ]);
});

Deno.test("what is missing or not a number is reported, and the rest plays", () => {
  const bad = [1, 2, 3, 4].map((offset) => [0, create({ emitterInfoId: EMITTER + offset })]);
  const { at, warnings } = stage([
    script([
      [NaN, create()],
      [0, hook("Scale", { end: NaN, time: 1 })],
      [0, call(SCRIPT + 1)],
      ...bad,
      [0, create()],
    ]),
    emitter(),
    emitter({ id: EMITTER + 1, a: vec(0, Infinity, 0) }),
    emitter({ id: EMITTER + 2, particleType: 13 }),
    emitter({ id: EMITTER + 3, hwGfxObjId: 0x0100DEAD }),
  ]);
  assertEquals(particlesOf(at(1)), [[0, 0, 0, 1, 0, 0, 0, 1, 0]]);
  assertEquals(warnings, [
    "PhysicsScript 0x33000001: the time of a hook is not a number",
    "PhysicsScript 0x33000001: a hook of type 12 has a value that is not a number",
    "PhysicsScript 0x33000002: not there",
    "ParticleEmitter 0x32000002: it has a value that is not a number",
    "ParticleEmitter 0x32000003: there is no particle type 13",
    "GfxObj 0x0100DEAD: not there",
    "ParticleEmitter 0x32000005: not there",
  ]);
});
