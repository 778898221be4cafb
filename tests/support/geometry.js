import { assert, assertEquals } from "@std/assert";

export const xyz = ({ x, y, z }) => [x, y, z];
export const vec = (x, y, z) => ({ x, y, z });
export const quat = (w, x, y, z) => ({ w, x, y, z });

/** Two lists of numbers agree, item by item. */
export function assertClose(actual, expected, tolerance = 1e-4, what = "") {
  assertEquals(actual.length, expected.length, `${what} length`);
  assert(
    [...actual].every((value, index) => Math.abs(value - expected[index]) <= tolerance),
    `${what} [${[...actual]}] is not within ${tolerance} of [${[...expected]}]`,
  );
}

/** A quaternion is the rotation `[x, y, z, w]`, with either sign. */
export function assertRotation({ x, y, z, w }, expected, tolerance = 1e-4, what = "") {
  const actual = [x, y, z, w];
  const sign = Math.sign(actual.reduce((sum, value, index) => sum + value * expected[index], 0));
  assertClose(actual.map((value) => sign * value), expected, tolerance, what);
}

/** A matrix relative to a landblock is an expected one, which is in world space. */
export function assertWorldMatrix(matrix, landblock, expected, what = "") {
  const [x, y, z] = expected.slice(12);
  const local = [x - 192 * (landblock >> 8), y - 192 * (landblock & 0xFF), z];
  assertClose(matrix.slice(0, 12), expected.slice(0, 12), 1e-4, what);
  assertClose(matrix.slice(12, 15), local, 0.002, what);
}
