import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { DatError, LIMITS } from "../../mod.ts";
import { edgeLinesOf } from "../../src/mesh/edge_lines.ts";
import { emptyMesh, meshIn } from "../../src/pak/prepared_mesh.ts";
import { preparedMesh, preparedTexture } from "../../src/pak/serializer.ts";
import { decode, encode } from "../../src/pak/wire.ts";
import { hex } from "../support/fixtures.js";
import { assertSame, firstDifference } from "./support.js";

// No two numbers are alike, so that a swapped field shows, and no fraction fits a float.
let last = 0;
const whole = () => ++last;
const id = () => 0xF0000000 + ++last;
const real = () => ++last + 0.1;
const vec3 = () => ({ x: real(), y: -real(), z: real() });
const sphere = () => ({ origin: vec3(), radius: real() });
const recolors = () => [{ paletteId: id(), offset: whole(), count: whole() }];

const batch = (slot, material = {}) => ({
  slot,
  firstIndex: whole(),
  indexCount: whole(),
  wraps: slot % 2 === 0,
  material: {
    surfaceId: id(),
    surfaceType: id(),
    texture: { imageId: id(), paletteId: id(), clip: slot % 2 === 1 },
    color: [real(), real(), real(), real()],
    luminosity: real(),
    blend: "opaque",
    cutout: slot % 2 === 0,
    isPlaceholder: slot % 3 === 0,
    ...material,
  },
});

const part = () => ({
  gfxObjId: id(),
  frame: { origin: vec3(), orientation: { w: real(), ...vec3() } },
  scale: { ...vec3(), z: -0 },
  sortCenter: vec3(),
  levels: [real(), Infinity].map((far) => ({ gfxObjId: id(), near: real(), far, mode: whole() })),
});

function emitter(isParentLocal) {
  const each = (names, make) => Object.fromEntries(names.split(" ").map((name) => [name, make()]));
  return {
    ...each("id unknown gfxObjId hwGfxObjId", id),
    ...each(
      "emitterType particleType maxParticles initialParticles totalParticles",
      () => -whole(),
    ),
    ...each("birthrate totalSeconds lifespan lifespanRand minOffset maxOffset", real),
    ...each("minA maxA minB maxB minC maxC", real),
    ...each("startScale finalScale scaleRand startTrans finalTrans transRand", real),
    ...each("offsetDir a b c", vec3),
    isParentLocal,
  };
}

const BLENDS = ["alpha", "inverseAlpha", "additive", "alphaAdditive", "inverseAlphaAdditive"];

const GROUPS = [
  { width: 0, height: 0, format: 0, batches: [batch(4, { texture: null })] },
  { width: 32, height: 256, format: 21, batches: [batch(3), batch(1)] },
  {
    width: 128,
    height: 8,
    format: 101,
    batches: BLENDS.map((blend, at) => batch(5 + at, { blend })),
  },
  { width: 128, height: 64, format: 41, batches: [batch(0)] },
  { width: 128, height: 64, format: 0x31545844, batches: [batch(2)] },
];

const triangles = () => ({
  vertices: Float32Array.from([...Array.from({ length: 21 }, real), NaN, -0, Infinity]),
  indices: Uint32Array.of(0, 2, 1, 0xFFFFFFFF),
  bounds: sphere(),
});

const cellBatches = () => ({
  groups: [{
    ...GROUPS[1],
    batches: [{ ...batch(7), cellShell: { mask: 9, surfaceType: 0x80000004 } }, batch(8)],
  }],
});

const nested = (depth) => ({
  ...emptyMesh(id()),
  ...depth > 0 && { cellGeometry: nested(depth - 1) },
});

const CASES = {
  "an empty mesh": {},
  "vertices with indices": triangles(),
  "several texture groups": { groups: GROUPS },
  "Setup parts": { parts: [part(), { ...part(), levels: [] }] },
  "emitters": { isAnimated: true, emitters: [emitter(true), emitter(false)] },
  "optionals that are present": {
    sortCenter: vec3(),
    degradeId: id(),
    selectionSphere: sphere(),
    parts: [{
      ...part(),
      skin: {
        textures: [{ oldTexture: id(), newTexture: id() }],
        recolors: recolors(),
        paletteId: id(),
      },
    }],
    groups: [{
      ...GROUPS[1],
      batches: [
        batch(0, { texture: { imageId: id(), paletteId: 0, clip: false, recolors: recolors() } }),
      ],
    }],
  },
  "optionals that are absent": { sortCenter: vec3(), parts: [part()], groups: [GROUPS[0]] },
  "edge lines": {
    edgeLines: [Uint32Array.of(0, 1, 1, 2), new Uint32Array(0), Uint32Array.of(70000, 3)],
  },
  "cell batches": cellBatches(),
  "nested cell geometry": { cellGeometry: { ...nested(2), ...triangles(), ...cellBatches() } },
};

const FULL = Object.assign(emptyMesh(id()), ...Object.values(CASES));

for (const [name, fields] of Object.entries(CASES)) {
  Deno.test(`a round trip keeps ${name}`, () => {
    const mesh = { ...emptyMesh(id()), ...fields };
    assertSame(decode(preparedMesh, encode(preparedMesh, mesh)), mesh);
  });
}

Deno.test("the comparator and the bytes both notice a change to any one number", () => {
  const mesh = structuredClone(FULL), before = encode(preparedMesh, FULL);
  let changed = 0;
  (function change(value, path) {
    for (const [key, field] of Object.entries(value ?? {})) {
      if (typeof field === "object") change(field, `${path}.${key}`);
      if (typeof field !== "number") continue;
      value[key] = field === 5 ? 6 : 5;
      assertEquals(firstDifference(mesh, FULL), `${path}.${key}`);
      assert(firstDifference(encode(preparedMesh, mesh), before), `${path}.${key} is not stored`);
      value[key] = field;
      changed++;
    }
  })(mesh, "");
  assert(changed > 200);
  assertEquals(firstDifference({ a: undefined }, {}), ".a");
  assertEquals(firstDifference(Uint32Array.of(1), Float32Array.of(1)), "");
});

Deno.test("the bytes are little-endian, with counts and presence bytes", () => {
  const mesh = {
    ...emptyMesh(0x01000002),
    vertices: Float32Array.of(1),
    indices: Uint32Array.of(3, 258),
    degradeId: 0x11000004,
    selectionSphere: { origin: { x: 0, y: 0, z: 0 }, radius: 2 },
  };
  const zeros = (doubles) => "00".repeat(8 * doubles);
  const expected = hex(`02000001  01000000 0000803F  02000000 03000000 02010000
    00000000 00000000 00000000 00 00000000 ${zeros(4)} ${zeros(3)} 04000011
    01 ${zeros(3)} 0000000000000040  00`);
  assertSame(encode(preparedMesh, mesh), expected);
});

Deno.test("the same mesh twice, and its groups in any order, give identical bytes", async () => {
  const bytes = encode(preparedMesh, { ...FULL, groups: GROUPS });
  assertSame(encode(preparedMesh, structuredClone({ ...FULL, groups: GROUPS })), bytes);
  await fc.assert(
    fc.property(
      fc.shuffledSubarray(GROUPS, { minLength: GROUPS.length }),
      (groups) => assertSame(encode(preparedMesh, { ...FULL, groups }), bytes),
    ),
    { seed: 1, numRuns: 30 },
  );
});

Deno.test("grouped batches come back in the order of their slots", () => {
  const { batches } = meshIn({ ...emptyMesh(1), groups: GROUPS });
  assertEquals(batches.map(({ slot }) => slot), [0, 1, 2, 3, 4, 5, 6, 7, 8, 9]);
});

Deno.test("nesting past the limit is refused, in writing and in reading", () => {
  const deepest = encode(preparedMesh, nested(LIMITS.meshNesting));
  decode(preparedMesh, deepest);
  assertThrows(() => encode(preparedMesh, nested(LIMITS.meshNesting + 1)), DatError, "limit of 4");
  const outer = encode(preparedMesh, emptyMesh(1));
  const tooDeep = Uint8Array.of(...outer.with(-1, 1), ...deepest);
  assertThrows(() => decode(preparedMesh, tooDeep), DatError, "limit of 4");
});

Deno.test("bytes that are cut, extended or changed give a DatError or a mesh, and no crash", () => {
  const bytes = encode(preparedMesh, FULL);
  assertThrows(() => decode(preparedMesh, Uint8Array.of(...bytes, 0)), DatError, "past its end");
  for (let at = 0; at < bytes.length; at++) {
    assertThrows(() => decode(preparedMesh, bytes.subarray(0, at)), DatError);
    try {
      decode(preparedMesh, bytes.with(at, 0xFF));
    } catch (error) {
      assert(error instanceof DatError, `at byte ${at}: ${error}`);
    }
  }
});

Deno.test("a round trip keeps a texture", () => {
  for (const format of ["rgba8unorm", "bc1-rgba-unorm", "bc2-rgba-unorm", "bc3-rgba-unorm"]) {
    const levels = [Uint8Array.of(1, 2, 3), Uint8Array.of(4)];
    const texture = { key: "0x06000001 clip", width: 2, height: 1, format, levels };
    assertSame(decode(preparedTexture, encode(preparedTexture, texture)), texture);
  }
});

Deno.test("each batch lists each of its edges once", () => {
  const lines = edgeLinesOf({
    vertices: new Float32Array(8 * 4),
    indices: Uint32Array.of(0, 1, 2, 0, 2, 3, 0, 2, 1, 3, 3, 1),
    batches: [{ firstIndex: 0, indexCount: 9 }, { firstIndex: 9, indexCount: 3 }],
  });
  assertSame(lines, [Uint32Array.of(0, 1, 1, 2, 2, 0, 2, 3, 3, 0), Uint32Array.of(3, 1)]);
});
