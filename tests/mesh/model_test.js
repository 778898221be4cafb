import { assertEquals, assertThrows } from "@std/assert";
import { mat4, vec3 } from "wgpu-matrix";
import { DatError, matrixOf, openDats, readModel } from "../../mod.ts";
import { nearestGfxObjId } from "../../src/mesh/model.ts";
import { expectedWorld, WORLD } from "../support/fixtures.js";
import { assertClose } from "../support/geometry.js";
import { needing } from "../support/test.js";
import { assertPlaced, frame, gfxObj, listener, setup, sourceOf, vector } from "./records.js";

const readingTest = await needing("read");

const PART = 0x01000001;

function partsOf(fields, records, warn) {
  const source = sourceOf({
    [PART]: gfxObj([]),
    0x02000001: setup([PART, PART], fields),
    ...records,
  });
  return readModel(source, 0x02000001, warn).parts;
}

const placements = (poses) =>
  new Map(Object.entries(poses).map(([key, frames]) => [Number(key), { frames }]));

function partWith(...levels) {
  const degrades = levels.map(([id, maxDist, degradeMode = 1]) => ({ id, maxDist, degradeMode }));
  return partsOf({}, {
    [PART]: { ...gfxObj([]), didDegrade: 0x11000001 },
    0x11000001: { degrades },
  })[0];
}

Deno.test("the pose is Resting, else Default, else the identity, whatever parentIndex says", () => {
  const pose = (z) => [frame(0, 0, z), frame(0, 0, z + 1)];
  const heights = (poses) =>
    partsOf({ placementFrames: placements(poses), parentIndex: [0xFFFFFFFF, 0] }).map(({ frame }) =>
      frame.origin.z
    );
  assertEquals(heights({ 0: pose(10), 1: pose(20), 0x65: pose(30) }), [30, 31]);
  assertEquals(heights({ 0: pose(10), 1: pose(20) }), [10, 11]);
  assertEquals(heights({ 1: pose(20) }), [0, 0]);
});

Deno.test("a part's scale moves its vertices but not its position", () => {
  const place = (turn, defaultScale, size) => {
    const [part] = partsOf({
      placementFrames: placements({ 0: [frame(0, 2, 1, turn)] }),
      defaultScale,
    });
    const object = matrixOf(frame(10, 20, 30, -90), vector(size, size, size));
    return vec3.transformMat4([1, 0, 0], mat4.multiply(object, matrixOf(part.frame, part.scale)));
  };
  assertClose(place(0, [], 1), [12, 19, 31]);
  assertClose(place(90, [vector(2, 1, 1)], 1.5), [16, 20, 31.5]);
});

Deno.test("a level reaches 50 m past its maxDist, and level 0 need not be the part itself", () => {
  const part = partWith([0x01001787, 50], [0x01000002, 100, 5], [0, 200]);
  assertEquals(part.levels, [
    { gfxObjId: 0x01001787, near: 0, far: 100, mode: 1 },
    { gfxObjId: 0x01000002, near: 100, far: 150, mode: 5 },
  ]);
  assertEquals([part.gfxObjId, nearestGfxObjId(part)], [PART, 0x01001787]);
});

Deno.test("the last level, or a part with no table, shows at any distance", () => {
  const always = [{ gfxObjId: PART, near: 0, far: Infinity, mode: 1 }];
  assertEquals(partWith([PART, 10]).levels, always);
  assertEquals(partsOf({})[0].levels, always);
});

Deno.test("a marker is hidden by its degrade table", () => {
  assertEquals(partWith([PART, 0], [0, 100]).levels, []);
  assertEquals(nearestGfxObjId(partWith([PART, 0], [0, 100])), undefined);
});

Deno.test("a missing part or a bad pose costs only that part", () => {
  const [warn, messages] = listener();
  const parts = partsOf(
    {
      parts: [0x01000BAD, PART, PART],
      placementFrames: placements({ 0: [frame(0, 0, 0), frame(NaN, 0, 0), frame(0, 0, 0)] }),
    },
    {},
    warn,
  );
  assertEquals(parts.map(nearestGfxObjId), [undefined, undefined, PART]);
  assertEquals(messages, [
    "GfxObj 0x01000BAD: no such record",
    "Setup 0x02000001: the pose of part 1 is not a number",
  ]);
  assertThrows(() => readModel(sourceOf({}), 0x02000001), DatError, "no such record");
  assertThrows(() => readModel(sourceOf({}), 0x06000001), DatError, "neither a GfxObj nor a Setup");
});

readingTest("every part in the conformance world stands where ACE puts it", () => {
  using dats = openDats(WORLD);
  const objects = expectedWorld("objects").objects.filter(({ id }) => id !== "0x0200DEAD");
  assertEquals(objects.length, 142 + 18 + 18 - 1);
  for (const { id, landblock, position, rotation: [x, y, z, w], parts: expected } of objects) {
    const object = matrixOf({ origin: vector(...position), orientation: { w, x, y, z } });
    const { parts } = readModel(dats, Number(id));
    assertEquals(
      parts.map(({ gfxObjId }) => gfxObjId),
      expected.map(({ gfxObj }) => Number(gfxObj)),
    );
    parts.forEach(({ frame, scale }, index) => {
      assertPlaced(
        mat4.multiply(object, matrixOf(frame, scale)),
        expected[index].matrix,
        Number(landblock),
        id,
      );
    });
  }
});
