/**
 * The part of `@std/assert` that the tests use, with the same signatures, so that they also run
 * where JSR cannot be reached. deno.json links it in.
 *
 * @module
 */
import { AssertionError, deepStrictEqual, notDeepStrictEqual, strictEqual } from "node:assert";

// deno-lint-ignore no-explicit-any
type ErrorClass<E extends Error> = abstract new (...args: any[]) => E;

export function fail(message = "Failed assertion"): never {
  throw new AssertionError({ message });
}

export function assert(condition: unknown, message?: string): asserts condition {
  if (!condition) fail(message ?? "Expected a truthy value");
}

export function assertFalse(condition: unknown, message?: string): void {
  assert(!condition, message ?? "Expected a falsy value");
}

/** Node drops its diff when it is given a message; this keeps both. */
function labelled(message: string | undefined, check: () => void): void {
  try {
    check();
  } catch (error) {
    fail(message ? `${message}: ${(error as Error).message}` : (error as Error).message);
  }
}

export function assertEquals<T>(actual: T, expected: T, message?: string): void {
  labelled(message, () => deepStrictEqual(actual, expected));
}

export function assertNotEquals<T>(actual: T, expected: T, message?: string): void {
  labelled(message, () => notDeepStrictEqual(actual, expected));
}

export function assertStrictEquals<T>(actual: unknown, expected: T, message?: string): void {
  labelled(message, () => strictEqual(actual, expected));
}

export function assertAlmostEquals(
  actual: number,
  expected: number,
  tolerance = 1e-7,
  message?: string,
): void {
  const near = Object.is(actual, expected) || Math.abs(actual - expected) <= tolerance;
  labelled(message, () => assert(near, `${actual} is not within ${tolerance} of ${expected}`));
}

export function assertStringIncludes(actual: string, expected: string, message?: string): void {
  labelled(message, () => assert(actual.includes(expected), `"${actual}" lacks "${expected}"`));
}

export function assertMatch(actual: string, expected: RegExp, message?: string): void {
  labelled(message, () => assert(expected.test(actual), `"${actual}" does not match ${expected}`));
}

function checkError<E extends Error>(error: unknown, type?: ErrorClass<E>, includes?: string): E {
  if (type && !(error instanceof type)) fail(`Expected a ${type.name}, but got ${error}`);
  if (includes) assertStringIncludes((error as Error).message, includes);
  return error as E;
}

export function assertThrows<E extends Error>(
  action: () => unknown,
  type?: ErrorClass<E>,
  includes?: string,
  message?: string,
): E {
  try {
    action();
  } catch (error) {
    return checkError(error, type, includes);
  }
  fail(message ?? "Expected the function to throw");
}

export async function assertRejects<E extends Error>(
  action: () => PromiseLike<unknown>,
  type?: ErrorClass<E>,
  includes?: string,
  message?: string,
): Promise<E> {
  try {
    await action();
  } catch (error) {
    return checkError(error, type, includes);
  }
  fail(message ?? "Expected the function to reject");
}
