import { fail } from "@std/assert";
import { memorySource } from "../../src/platform/bytes.ts";
import { Pak } from "../../src/pak/pak.ts";

/** The path of the first field in which two values differ, if any. Floats must match to the bit. */
export function firstDifference(actual, expected, path = "") {
  const kindOf = (value) => Object.prototype.toString.call(value);
  if (kindOf(actual) !== kindOf(expected)) return path;
  if (actual === null || typeof actual !== "object") {
    return Object.is(actual, expected) ? undefined : path;
  }
  if (actual instanceof Map) return firstDifference([...actual], [...expected], path);
  if (ArrayBuffer.isView(actual)) {
    if (actual.length !== expected.length) return `${path}.length`;
    const at = actual.findIndex((value, index) => !Object.is(value, expected[index]));
    return at < 0 ? undefined : `${path}.${at}`;
  }
  for (const key of new Set([...Object.keys(expected), ...Object.keys(actual)])) {
    if (key in actual !== key in expected) return `${path}.${key}`;
    const difference = firstDifference(actual[key], expected[key], `${path}.${key}`);
    if (difference !== undefined) return difference;
  }
}

export function assertSame(actual, expected, what = "the value") {
  const path = firstDifference(actual, expected);
  if (path !== undefined) fail(`${what} differs at ${path || "its root"}`);
}

export function rethrow(problem) {
  throw problem;
}

/** A `warn` that keeps its `messages`. */
export function listening() {
  const messages = [];
  return Object.assign(({ message }) => messages.push(message), { messages });
}

export const pakAt = (path, warn = rethrow) =>
  new Pak(memorySource(path, Deno.readFileSync(path)), warn);

/** Changes a file. `edit` gets its bytes and a `DataView` of them, and may give other bytes. */
export function editFile(path, edit) {
  const bytes = Deno.readFileSync(path);
  const edited = edit(bytes, new DataView(bytes.buffer));
  Deno.writeFileSync(path, edited instanceof Uint8Array ? edited : bytes);
}

/** Flips a bit in the blob of that name, which must not be deflated. */
export function damage(path, name) {
  editFile(path, (bytes) => {
    const at = new TextDecoder("latin1").decode(bytes).indexOf(name);
    if (at < 0) fail(`${path} has no ${name}`);
    bytes[at + name.length + 20] ^= 1;
  });
}

export const namesIn = (folder) => Array.from(Deno.readDirSync(folder), ({ name }) => name).sort();
