import { assert, assertEquals, assertRejects } from "@std/assert";
import { vec3 } from "wgpu-matrix";
import { listMotions, toGlb } from "../../export.ts";
import { buildMesh, CharGen, DatError, GfxObj, matrixOf, openDats, readModel } from "../../mod.ts";
import { readBehaviour } from "../../src/animation/behaviour.ts";
import { checkedAnimation } from "../../src/animation/choice.ts";
import { Animator } from "../../src/world/animator/animator.ts";
import { frameAt } from "../../src/space/frame.ts";
import { demo, rethrow } from "../demo/worlds.js";
import { BODY, dressingRecords } from "../mesh/dressing.js";
import { frame, listener, setup, sourceOf, vector } from "../mesh/records.js";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { assertClose } from "../support/geometry.js";
import { needing } from "../support/test.js";
import { gameMatrix, named, namesIn, readGlb, seek, skinnedPoints } from "./glb.js";

const readingTest = await needing("read");

/** Compares the skinned mesh with each part's own vertices, placed by its matrix. */
function assertPose(root, source, id, matrices, tolerance) {
  const skinned = [...skinnedPoints(root)];
  readModel(source, id).parts.forEach(({ levels: [{ gfxObjId }] }, part) => {
    const { vertices, indices } = buildMesh(source, source.get(GfxObj, gfxObjId));
    const expected = Array.from(
      indices,
      (at) => vec3.transformMat4(vertices.subarray(8 * at), matrices[part]),
    );
    const [, actual] = skinned.find(([name]) => name.startsWith(`part ${part} `));
    for (const [some, others] of [[actual, expected], [expected, actual]]) {
      assert(
        some.every((a) => others.some((b) => vec3.distance(a, b) < tolerance)),
        `part ${part}`,
      );
    }
  });
}

readingTest("the skinned windmill has ACE's poses", async () => {
  using dats = openDats(WORLD);
  const { id, frames } = expectedWorld("objects").animated;
  const { position: [x, y, z], rotation: [qx, qy, qz, w] } = expectedWorld("objects").objects
    .find((object) => object.id === id);
  const root = await readGlb(toGlb(dats, Number(id)));
  named(root, id).setTranslation([x + 192 * 0xA9, z, -y - 192 * 0xB4]).setRotation([
    qx,
    qz,
    -qy,
    w,
  ]);
  for (const { frame, matrices } of frames) {
    seek(root.listAnimations()[0], frame / 30);
    assertPose(root, dats, Number(id), matrices, 0.02);
  }
});

Deno.test("every motion of a jointed body has the viewer's poses", async () => {
  const dats = demo();
  const { setupId, motionTable: id } = dats.get(CharGen, CharGen.firstId).heritageGroups.get(1)
    .genders.get(1);
  const root = await readGlb(toGlb(dats, setupId, { animation: { id, motion: "all" } }));
  const model = readModel(dats, setupId);
  assertEquals([
    root.listSkins().length,
    root.listMeshes().length,
    namesIn(named(root, "root")).length,
  ], [1, 1, 1]);
  assertEquals(root.listAnimations().length, 3);
  for (const animation of root.listAnimations()) {
    const behaviour = readBehaviour(
      dats,
      setupId,
      rethrow,
      checkedAnimation({ id, motion: animation.getName() }),
    );
    const animator = new Animator(behaviour, model, { frame: frameAt(0, 0, 0), scale: 1 }, 1);
    for (const seconds of [0, 0.3, 0.9]) {
      animator.advanceTo(seconds);
      seek(animation, seconds);
      const matrices = model.parts.map(({ scale }, part) => {
        const [x, y, z, w, ...axis] = animator.poses.subarray(7 * part, 7 * part + 7);
        return matrixOf({ origin: vector(x, y, z), orientation: { w, ...vector(...axis) } }, scale);
      });
      assertPose(root, dats, setupId, matrices, 0.001);
    }
  }
});

const TABLE = 0x09000001, ANIMATION = 0x03000001;

const playing = (framerate, fields) => (
  { anims: [{ animId: ANIMATION, lowFrame: 0, highFrame: -1, framerate }], ...fields }
);

/** A body with a table whose numbers are those of ACE's MotionCommand. */
function creature(body, animation) {
  const records = dressingRecords(), links = (...all) => ({ motionData: new Map(all) });
  Object.assign(records[BODY], { defaultMotionTable: TABLE }, body);
  return sourceOf({
    ...records,
    0x02000002: setup([0x01000003], {
      placementFrames: new Map([[0, { frames: [frame(9, 9, 9)] }], [1, {
        frames: [frame(0, 0, 0.5)],
      }]]),
    }),
    [ANIMATION]: {
      partFrames: [0, 1, 2, 3].map((x) => ({ frames: [frame(x, 0, 0, 90)], hooks: [] })),
      ...animation,
    },
    [TABLE]: {
      defaultStyle: 0x8000003D,
      styleDefaults: new Map([[0x8000003D, 0x41000003], [0x8000003E, 0x41000003]]),
      cycles: new Map([
        [0x003E0003, playing(4)],
        [0x003D0003, playing(2)],
        [0x003D0005, playing(4, { velocity: vector(0, 3, 0) })],
        [0x003D0006, playing(-4)],
        [0x003D000D, playing(4, { omega: vector(0, 0, -Math.PI / 2) })],
        [0x003D0011, playing(0)],
        [0x003D0015, { anims: [] }],
      ]),
      links: new Map([
        [
          0x003D0003,
          links(
            [0x13000087, { anims: [...playing(4).anims, ...playing(-2).anims] }],
            [0x40000011, playing(8)],
            [0x8000003E, playing(8)],
            [0x10000FFF, { anims: [{ animId: 0x03000BAD }] }],
          ),
        ],
        [0x003D0000, links([0x13000087, playing(1)])],
        [0x003E0003, links([0x1000005B, playing(8)])],
      ]),
    },
  });
}

const actionsOf = async (animation, warn) =>
  (await readGlb(toGlb(creature(), BODY, { animation, warn }))).listAnimations().map((action) =>
    action.getName()
  );

Deno.test("all motions are listed and exported under the game's names, the idle one first", async () => {
  const listed = listMotions(creature(), BODY);
  assertEquals(listed.map(({ name, loops, seconds }) => `${name}, ${loops}, ${seconds}`), [
    "NonCombat Ready, true, 2",
    "SwordCombat Ready, true, 1",
    "NonCombat WalkForward, true, 1",
    "NonCombat WalkBackwards, true, 1",
    "NonCombat TurnRight, true, 1",
    "NonCombat Dead, true, 0",
    "NonCombat Wave, false, 3",
    "NonCombat Ready to Dead, false, 0.5",
    "NonCombat Ready to SwordCombat, false, 0.5",
    "NonCombat 0x10000FFF, false, undefined",
    "NonCombat Any to Wave, false, 4",
    "SwordCombat SlashHigh, false, 0.5",
  ]);
  const names = listed.filter(({ seconds }) => seconds !== undefined).map(({ name }) => name);
  const [warn, messages] = listener();
  assertEquals(await actionsOf({ motion: ["all", "Wave"] }, warn), names);
  assertEquals(messages, ["Animation 0x03000BAD: no such record"]);
  assertEquals(await actionsOf({ motion: names }), names);
  assertEquals(await actionsOf({ motion: "all", stance: "sword combat" }), [
    "SwordCombat Ready",
    "SwordCombat SlashHigh",
  ]);
});

Deno.test("a motion is taken as people type it, and a wrong one is named", async () => {
  for (
    const [motion, name] of [
      [" walk_forward ", "NonCombat WalkForward"],
      ["non combat walk forward", "NonCombat WalkForward"],
      ["45000005", "NonCombat WalkForward"],
      ["1157627909", "NonCombat WalkForward"],
      ["dead", "NonCombat Dead"],
      ["ready TO dead", "NonCombat Ready to Dead"],
      ["slashhigh", "SwordCombat SlashHigh"],
    ]
  ) assertEquals(await actionsOf({ motion }), [name]);
  for (
    const [animation, reason] of [
      [{ motion: "Wlak" }, 'animation.motion is "Wlak"'],
      [
        { motion: "SlashHigh", stance: "NonCombat" },
        "no motion SlashHigh (0x1000005B) in stance NonCombat",
      ],
      [{ motion: "all", stance: "Magic" }, "in stance Magic"],
      [{ motion: 0x10000FFF }, "Animation 0x03000BAD"],
      [{ id: ANIMATION, motion: "all" }, "only a MotionTable"],
    ]
  ) await assertRejects(() => actionsOf(animation), DatError, reason);
});

Deno.test("the viewer repeats all the clips of a link, each at its rate", () => {
  const source = creature(), choice = checkedAnimation({ id: TABLE, motion: "Wave" });
  const behaviour = readBehaviour(source, BODY, rethrow, choice);
  const animator = new Animator(behaviour, readModel(source, BODY), {
    frame: frameAt(0, 0, 0),
    scale: 1,
  }, 1);
  const frames = [0.1, 0.8, 1.3, 1.6, 2.9, 3.3, 4.6].map((
    seconds,
  ) => (animator.advanceTo(seconds), animator.poses[0]));
  assertEquals(frames, [0, 3, 3, 2, 0, 1, 2]);
});

Deno.test("root motion follows speeds and posFrames, and only when it is asked for", async () => {
  const endOf = async (motion, animation, rootMotion = true) => {
    const root = await readGlb(
      toGlb(creature({}, animation), BODY, { animation: { motion }, rootMotion }),
    );
    seek(root.listAnimations()[0], 1);
    const matrix = gameMatrix(named(root, "root"));
    return [matrix[12], matrix[13], matrix[4], matrix[5]];
  };
  const posFrames = Array(4).fill(frame(0, 0.5, 0));
  assertClose(await endOf("WalkForward"), [0, 3, 0, 1]);
  assertClose(await endOf("WalkForward", { posFrames }), [0, 5, 0, 1]);
  assertClose(await endOf("WalkForward", { posFrames }, false), [0, 0, 0, 1]);
  assertClose(await endOf("WalkBackwards", { posFrames }), [0, -2, 0, 1]);
  assertClose(await endOf("TurnRight"), [0, 0, 1, 0]);
});

Deno.test("parents, even in a circle, and scales leave each part where the game has it", async () => {
  const defaultScale = [vector(-1, 1, 1), vector(1, 2, 3)];
  for (const parentIndex of [[0xFFFFFFFF, 0], [1, 0], [0, 7]]) {
    const source = creature({ parentIndex, defaultScale }),
      root = await readGlb(toGlb(source, BODY));
    seek(root.listAnimations()[0], 1);
    const matrices = [frame(2, 0, 0, 90), frame(0, 0, 2)].map((at, part) =>
      matrixOf(at, defaultScale[part])
    );
    assertPose(root, source, BODY, matrices, 0.001);
  }
});

Deno.test("a held item has its placement's pose, and none of its part's scale", async () => {
  const look = { sourceId: 0x02000002, scale: 2, translucency: 0 };
  const held = [{
    wcid: 1,
    name: "Sword",
    look,
    partIndex: 1,
    frame: frame(0, 1, 0),
    placement: 1,
  }];
  for (const animation of [null, undefined]) {
    const matrix = gameMatrix(
      named(await readGlb(toGlb(creature(), BODY, { held, animation })), "Sword").listChildren()[0],
    );
    assertClose(matrix, [2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 1, 3, 1]);
  }
});

Deno.test("a small table that asks for too many poses is refused", async () => {
  const frames = Array(1024).fill(frame(0, 0, 0));
  const source = creature({ parts: Array(1024).fill(0x01000003) }, {
    partFrames: Array(9000).fill({ frames }),
  });
  await assertRejects(() => toGlb(source, BODY), DatError, "8388608 poses");
});
