// Records made in memory, and an animator to play them.
import { assertAlmostEquals, assertEquals } from "@std/assert";
import { DatError } from "../../../src/base/errors.ts";
import { readModel } from "../../../src/mesh/model.ts";
import { HookType } from "../../../src/records/hooks.ts";
import { frameAt } from "../../../src/space/frame.ts";
import { Animator } from "../../../src/world/animator/animator.ts";
import { readBehaviour } from "../../../src/animation/behaviour.ts";

export const [CARD, SETUP, ANIMATION, TABLE] = [0x01000001, 0x02000001, 0x03000001, 0x09000001];
export const [EMITTER, SCRIPT, WHOLE_OBJECT] = [0x32000001, 0x33000001, 0xFFFFFFFF];

export const vec = (x, y, z) => ({ x, y, z });
export const hook = (name, fields) => ({ hookType: HookType[name], direction: 0, ...fields });
export const call = (pes, pause = 0) => hook("CallPES", { pes, pause });

export const create = (fields, name = "CreateParticle") =>
  hook(name, {
    emitterInfoId: EMITTER,
    partIndex: WHOLE_OBJECT,
    offset: frameAt(0, 0, 0),
    emitterId: 0,
    ...fields,
  });

/** Each entry is `[startTime, hook]`. */
export const script = (entries, id = SCRIPT) => ({
  id,
  scriptData: entries.map(([startTime, hook]) => ({ startTime, hook })),
});

/** Part 0 stands at x = the frame's number plus `from`, so that a pose tells which frame shows. */
export const animation = (frameCount, hooks = {}, id = ANIMATION, from = 0) => ({
  id,
  partFrames: Array.from({ length: frameCount }, (_, frame) => ({
    frames: [frameAt(from + frame, 0, 0)],
    hooks: hooks[frame] ?? [],
  })),
});

export const stretch = (lowFrame, highFrame, framerate, animId = ANIMATION) => ({
  animId,
  lowFrame,
  highFrame,
  framerate,
});

/** A table whose idle motion, Ready in NonCombat, plays `anims`. */
export const table = (anims, cycles = [], links = []) => ({
  id: TABLE,
  defaultStyle: 0x8000003D,
  styleDefaults: new Map([[0x8000003D, 0x41000003], [0x8000003C, 0x41000003]]),
  cycles: new Map([[0x003D0003, { anims }], ...cycles]),
  links: new Map(links),
});

/** By default it makes one still particle, which lives 2 s. */
export const emitter = (fields) => ({
  id: EMITTER,
  ...{ emitterType: 1, particleType: 1, gfxObjId: 0, hwGfxObjId: CARD, isParentLocal: false },
  ...{ birthrate: 1, maxParticles: 1, initialParticles: 1, totalParticles: 1, totalSeconds: 0 },
  ...{ lifespan: 2, lifespanRand: 0, offsetDir: vec(0, 0, 1), minOffset: 0, maxOffset: 0 },
  ...{ a: vec(0, 0, 0), minA: 1, maxA: 1, b: vec(0, 0, 0), minB: 1, maxB: 1 },
  ...{ c: vec(0, 0, 0), minC: 1, maxC: 1, startScale: 1, finalScale: 1, scaleRand: 0 },
  ...{ startTrans: 0, finalTrans: 0, transRand: 0 },
  ...fields,
});

/** A Setup of two parts, the second at (0, 2, 1). It names whichever defaults are among `records`. */
export function sourceOf(records) {
  const ifThere = (id) => records.some((record) => record.id === id) ? id : 0;
  const card = {
    id: CARD,
    sortCenter: vec(0, 0, 0),
    vertexArray: { vertices: { origin: Float32Array.of(0.3, 0, 0.4) } },
  };
  const setup = {
    id: SETUP,
    parts: [CARD, CARD],
    defaultScale: [],
    placementFrames: new Map([[0, { frames: [frameAt(0, 0, 0), frameAt(0, 2, 1)] }]]),
    defaultAnimation: ifThere(ANIMATION),
    defaultMotionTable: ifThere(TABLE),
    defaultScript: ifThere(SCRIPT),
  };
  const byId = new Map([card, setup, ...records].map((record) => [record.id, record]));
  return {
    has: (_, id) => byId.has(id),
    get(type, id) {
      if (byId.has(id)) return byId.get(id);
      throw new DatError("missing", "not there", { type: type.name, id });
    },
  };
}

export function stage(records, { frame = frameAt(0, 0, 0), scale = 1, seed = 1, play } = {}) {
  const [source, warnings, placement] = [sourceOf(records), [], { frame, scale }];
  const warn = ({ message }) => warnings.push(message);
  // A behaviour comes from a worker.
  const behaviour = structuredClone(readBehaviour(source, SETUP, warn, play));
  const animator = behaviour && new Animator(behaviour, readModel(source, SETUP), placement, seed);
  const at = (seconds) => (animator.advanceTo(seconds), animator);
  return { behaviour, placement, warnings, at };
}

/** Every particle, as its nine numbers. */
export const particlesOf = ({ emitters }) =>
  emitters.flatMap(({ count, particles }) =>
    Array.from({ length: count }, (_, i) => [...particles.subarray(9 * i, 9 * i + 9)])
  );

export function assertNear(actual, expected, tolerance = 1e-5) {
  assertEquals(actual.length, expected.length);
  expected.forEach((value, i) =>
    assertAlmostEquals(actual[i], value, tolerance, `[${[...actual]}] at ${i}`)
  );
}
