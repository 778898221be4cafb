import { assertAlmostEquals, assertEquals } from "@std/assert";
import * as fc from "fast-check";
import { vec3 } from "wgpu-matrix";
import {
  dot,
  frameAt,
  headingOf,
  isFiniteFrame,
  placePlane,
  placePoint,
  rotate,
  rotateAfter,
  turnTo,
} from "../../src/space/frame.ts";
import { matrixOf } from "../../src/space/matrix.ts";
import { assertClose, assertRotation, quat, vec, xyz } from "../support/geometry.js";

const metres = fc.integer({ min: -2000, max: 2000 }).map((value) => value / 10);
const points = fc.record({ x: metres, y: metres, z: metres });
const rotations = fc.tuple(metres, metres, metres, metres).filter((parts) => parts.some(Boolean))
  .map((parts) => quat(...parts.map((part) => part / Math.hypot(...parts))));
const frames = fc.record({ origin: points, orientation: rotations });
const always = (...args) => fc.assert(fc.property(...args), { seed: 4 });

Deno.test("a frame turns a point and then moves it", () => {
  const quarter = { origin: vec(10, -30, 0), orientation: quat(0.707107, 0, 0, 0.707107) };
  const half = { origin: vec(20, -10, -6), orientation: quat(0, 0, 0, 1) };
  assertClose(xyz(placePoint(quarter, vec(5, -5, 0))), [15, -25, 0]);
  assertClose(xyz(placePoint(half, vec(5, 2, 3))), [15, -12, -3]);
});

Deno.test("a heading is a compass angle", () => {
  assertRotation(turnTo(90), [0, 0, -0.707107, 0.707107]);
  assertClose(xyz(rotate(turnTo(90), vec(0, 1, 0))), [1, 0, 0]);
  assertAlmostEquals(headingOf(quat(0.996917, 0, 0, -0.078459)), 9, 0.01);
  assertAlmostEquals(headingOf(quat(0.577145, 0, 0, -0.816642)), 109.5, 0.01);
  assertAlmostEquals(headingOf(turnTo(-90)), 270, 1e-9);
  assertEquals(headingOf(quat(1, 0, 0, 0)), 0);
});

Deno.test("a frame's matrix scales first, and then does what the frame does", async () => {
  await always(frames, points, (frame, { x, y, z }) => {
    const moved = vec3.transformMat4([x, y, z], matrixOf(frame, vec(1, 2, 3)));
    assertClose(moved, xyz(placePoint(frame, vec(x, 2 * y, 3 * z))), 0.001);
  });
});

Deno.test("rotations compose from the right", async () => {
  await always(rotations, rotations, points, (a, b, point) => {
    assertClose(xyz(rotate(rotateAfter(a, b), point)), xyz(rotate(a, rotate(b, point))));
  });
});

Deno.test("a frame keeps a point's distance from a plane", async () => {
  const plane = { normal: vec(0.6, 0, 0.8), d: -3 };
  await always(frames, points, (frame, point) => {
    const { normal, d } = placePlane(frame, plane);
    assertClose([dot(normal, placePoint(frame, point)) + d], [dot(plane.normal, point) + plane.d]);
  });
});

Deno.test("a frame with a NaN or an infinity is not finite", () => {
  const given = [frameAt(1, 2, 3), frameAt(1, NaN, 3), frameAt(Infinity, -Infinity, 0)];
  assertEquals([...given, frameAt(0, 0, 0, NaN)].map(isFiniteFrame), [true, false, false, false]);
});
