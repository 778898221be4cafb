import { assertEquals } from "@std/assert";
import { mat4 } from "wgpu-matrix";
import { openDats } from "../../../src/dat/open.ts";
import { readModel } from "../../../src/mesh/model.ts";
import { LandBlockInfo } from "../../../src/records/land_block.ts";
import { frameAt } from "../../../src/space/frame.ts";
import { matrixOf } from "../../../src/space/matrix.ts";
import { Animator } from "../../../src/world/animator/animator.ts";
import { readBehaviour } from "../../../src/animation/behaviour.ts";
import { expectedWorld, WORLD } from "../../support/fixtures.js";
import { needing } from "../../support/test.js";
import {
  ANIMATION,
  animation,
  assertNear,
  CARD,
  create,
  emitter,
  hook,
  script,
  sourceOf,
  stage,
  stretch,
  TABLE,
  table,
  vec,
} from "./support.js";

const test = await needing("read");

const framesAt = ({ at }, ...times) => times.map((seconds) => at(seconds).poses[0]);
const playing = (...anims) => stage([animation(60), table(anims)]);

test("the windmill has the expected part matrices, on its first turn and a day later", () => {
  using dats = openDats(WORLD);
  const { index, frames } = expectedWorld("objects").animated;
  const { id, frame } = dats.get(LandBlockInfo, 0xA9B4FFFE).objects[index];
  const model = readModel(dats, id);
  const behaviour = readBehaviour(dats, id, (problem) => assertEquals(problem, undefined));
  const animator = new Animator(behaviour, model, { frame, scale: 1 }, 1);
  assertEquals(frames.length, 5);
  for (const start of [0, 86400]) {
    for (const expected of frames) {
      animator.advanceTo(start + expected.frame / 30);
      expected.matrices.forEach((matrix, part) => {
        const [x, y, z, w, ...axis] = animator.poses.subarray(7 * part, 7 * part + 7);
        const pose = { origin: vec(x, y, z), orientation: { w, ...vec(...axis) } };
        const actual = mat4.multiply(matrixOf(frame), matrixOf(pose, model.parts[part].scale));
        assertNear(actual.subarray(0, 12), matrix.slice(0, 12), 1e-4);
        const local = [matrix[12] - 0xA9 * 192, matrix[13] - 0xB4 * 192, matrix[14]];
        assertNear(actual.subarray(12, 15), local, 0.002);
      });
    }
  }
});

Deno.test("a stretch loops at its rate, in either direction", () => {
  assertEquals(framesAt(playing(stretch(0, 59, 30)), 2.5), [15]);
  assertEquals(framesAt(playing(stretch(10, 19, 15)), 1.1), [16]);
  assertEquals(framesAt(playing(stretch(0, 29, -30)), 0.25), [22]);
  assertEquals(framesAt(playing(stretch(7, 29, 0)), 0, 5), [7, 7]);
  assertEquals(framesAt(playing(stretch(0, 59, 90)), 0.1), [9]);
});

Deno.test("ends out of range are brought within the animation", () => {
  const steps = [0, 1 / 30, 2 / 30];
  assertEquals(framesAt(playing(stretch(58, -1, 30)), ...steps), [58, 59, 58]);
  assertEquals(framesAt(playing(stretch(58, 900, 30)), ...steps), [58, 59, 58]);
  assertEquals(framesAt(playing(stretch(900, 3, 30)), ...steps), [59, 59, 59]);
  assertEquals(framesAt(playing(stretch(9, 3, 30)), ...steps), [9, 9, 9]);
});

Deno.test("stretches play in order, and only the last loops", () => {
  const play = playing(stretch(0, 9, 10), stretch(20, 24, 10));
  assertEquals(framesAt(play, 0, 0.9, 1, 1.4, 1.5, 1000.1), [0, 9, 20, 24, 20, 21]);
});

Deno.test("a part beyond the animation's count keeps its resting pose", () => {
  assertNear(stage([animation(4)]).at(0.1).poses, [3, 0, 0, 1, 0, 0, 0, 0, 2, 1, 1, 0, 0, 0]);
});

Deno.test("a change of motion or stance plays the link once", () => {
  const links = new Map([
    [0x45000005, { anims: [stretch(10, 12, 10)] }],
    [0x8000003C, { anims: [stretch(40, 40, 10)] }],
  ]);
  const cycles = [
    [0x003D0005, { anims: [stretch(20, 21, 10)] }],
    [0x003C0003, { anims: [stretch(50, 51, 10)] }],
  ];
  const records = [
    animation(60),
    table([stretch(1, 2, 10)], cycles, [[0x003D0003, { motionData: links }]]),
  ];
  const frames = (play) => framesAt(stage(records, { play }), 0, 0.2, 0.3, 0.4, 0.5);
  const walk = { id: TABLE, motion: 0x45000005 };
  assertEquals(frames(walk), [20, 20, 21, 20, 21]);
  assertEquals(frames({ ...walk, previous: {} }), [10, 12, 20, 21, 20]);
  assertEquals(frames({ id: TABLE, previous: walk }), [1, 1, 2, 1, 2]);
  assertEquals(frames({ id: TABLE, stance: 0x8000003C, previous: {} }), [40, 51, 50, 51, 50]);
});

Deno.test("there is no behaviour where nothing would change", () => {
  assertEquals(readBehaviour(sourceOf([]), CARD, () => {}), null);
  assertEquals(stage([]).behaviour, null);
  assertEquals(stage([animation(1)]).behaviour, null);
  assertEquals(stage([animation(9)], { play: null }).behaviour, null);
  const unseen = [hook("Sound", { id: 1 }), hook("Diffuse", { start: 0, end: 1, time: 1 })];
  assertEquals(stage([script(unseen.map((hook) => [0, hook]))]).behaviour, null);
});

Deno.test("a thing that only emits leaves its parts alone, also when it is held still", () => {
  const fire = [script([[0, create()]]), emitter()];
  for (const { behaviour } of [stage(fire), stage([...fire, animation(9)], { play: null })]) {
    assertEquals([behaviour.changesParts, behaviour.particleGfxObjIds], [false, [CARD]]);
  }
  assertEquals(stage([...fire, animation(9)]).behaviour.changesParts, true);
});

Deno.test("a missing animation or cycle is reported, and the script still runs", () => {
  const records = [script([[0, create()]]), emitter(), table([])];
  const missing = stage(records, { play: { id: ANIMATION } });
  assertEquals(missing.warnings, ["Animation 0x03000001: not there"]);
  assertEquals(missing.at(0).emitters.length, 1);
  assertEquals(stage(records, { play: { id: TABLE, motion: 0x45000005 } }).warnings, [
    "MotionTable 0x09000001: it has no motion 0x45000005 in stance 0x8000003D",
  ]);
});

Deno.test("poses that are not numbers are reported once, and rest instead", () => {
  const broken = animation(4);
  broken.partFrames[1].frames[0] = broken.partFrames[2].frames[0] = frameAt(NaN, 0, 0);
  const play = stage([broken]);
  assertEquals(framesAt(play, 1 / 30, 2 / 30, 3 / 30), [0, 0, 3]);
  assertEquals(play.warnings, ["Animation 0x03000001: a pose of part 0 is not a number"]);
});
