// Arbitrary entities for the classification and selection kernels, and their words as objects.
import * as fc from "fast-check";
import { Classifier } from "../../src/kernels/classify.ts";
import { INSTANCE_FLOATS } from "../../src/kernels/instance.generated.ts";
import { ROW_WORDS } from "../../src/kernels/layout.ts";
import { Shape, SORTED } from "../../src/kernels/shape.ts";

export const GROUP_COUNT = 6;

/** Numbers from `-limit` to `limit`, spread evenly. */
export const tame = (limit) =>
  fc.noBias(fc.integer({ min: -64, max: 64 })).map((n) => n * limit / 64);

/** The same, and now and then any float at all. */
export const wild = (limit) =>
  fc.oneof({ arbitrary: tame(limit), weight: 30 }, fc.float(), fc.constantFrom(NaN, Infinity));

const list = (item, maxLength) => fc.array(item, { maxLength, size: "max" });

export function jobsOf(number) {
  const triple = (limit) => fc.record({ x: number(limit), y: number(limit), z: number(limit) });
  const turn = fc.tuple(number(1), number(1), number(1), number(1)).map((terms) => {
    const length = Math.hypot(...terms) || 1;
    const [w, x, y, z] = terms.map((term) => term / length);
    return { w, x, y, z };
  });
  const frame = (limit) => fc.record({ origin: triple(limit), orientation: turn });
  const floats = (most) => list(number(1.25), most).map((values) => Float32Array.from(values));
  // The last ids are of no group.
  const group = fc.tuple(fc.nat(GROUP_COUNT + 1), fc.constantFrom(0, SORTED)).map(([a, b]) =>
    a + b
  );
  const piece = fc.record({
    part: fc.nat(11),
    bounds: fc.record({ origin: triple(2), radius: number(8).map(Math.abs) }),
    sortCenter: triple(2),
    near: fc.oneof(fc.constant(0), number(100).map(Math.abs)),
    far: fc.oneof(fc.constant(Infinity), number(400).map(Math.abs)),
    mode: fc.nat(7),
    batches: list(fc.tuple(group, group), 3),
    fades: fc.boolean(),
  });
  const posed = fc.record({ scale: number(2), poses: floats(30), looks: floats(18) });
  const job = fc.record({
    landblock: fc.constantFrom(0x0000, 0x0001, 0x0100, 0xA9B4),
    frame: frame(128),
    scale: number(2),
    parts: list(fc.record({ frame: frame(4), scale: triple(2) }), 4),
    pieces: list(piece, 6),
    firstInstance: fc.nat(2 ** 27),
    lighting: fc.integer({ min: -1, max: 9999 }),
    posed: fc.option(posed, { nil: undefined, freq: 2 }),
  });
  const fitted = (job) => ({
    ...job,
    pieces: job.parts.length === 0 ? [] : job.pieces.map(({ batches, fades, ...piece }) => ({
      ...piece,
      part: piece.part % job.parts.length,
      groups: batches.map(([group]) => group),
      fadedGroups: fades ? batches.map(([, group]) => group) : undefined,
    })),
  });
  return list(job.map(fitted), 8);
}

export function classifyAll(heap, jobs) {
  const classifier = new Classifier(heap);
  classifier.begin();
  for (const job of jobs) {
    const shape = new Shape(heap, job.parts, job.pieces);
    classifier.add(job, shape, job.firstInstance, job.lighting, job.posed);
  }
  classifier.run();
  return classifier;
}

export function instancesIn({ f32 }, { instances, instanceCount }) {
  return Array.from({ length: instanceCount }, (_, index) => {
    const at = (instances.address >> 2) + INSTANCE_FLOATS * index;
    return [...f32.subarray(at, at + INSTANCE_FLOATS)];
  });
}

export function rowsIn({ f32, u32 }, { rows, rowCount }) {
  return Array.from({ length: rowCount }, (_, index) => {
    const at = (rows.address >> 2) + ROW_WORDS * index, groupsAt = u32[at + 10] >> 2;
    return {
      centre: [...f32.subarray(at, at + 3)],
      radius: f32[at + 3],
      sortCenter: [...f32.subarray(at + 4, at + 7)],
      nearSquared: f32[at + 7],
      farSquared: f32[at + 8],
      instance: u32[at + 9],
      groups: [...u32.subarray(groupsAt, groupsAt + u32[at + 11] % 2 ** 31)],
      startsEntity: u32[at + 11] >= 2 ** 31,
    };
  });
}
