import { assert, assertEquals } from "@std/assert";
import { cacheEntry, stampOf } from "../../src/platform/cache.ts";
import { isSameFile } from "../../src/platform/files.ts";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("run");

/** Replaces a method until the end of the `using` block. */
function replacing(object, name, replacement) {
  const original = object[name];
  object[name] = (...args) => replacement(original.bind(object), ...args);
  return { [Symbol.dispose]: () => object[name] = original };
}

test("a stamp changes with an edit whose size and time are as before", async () => {
  using folder = tempFolder();
  const path = `${folder.path}/a`,
    write = (text) => {
      Deno.writeTextFileSync(path, text);
      Deno.utimeSync(path, 1000, 1000);
    };
  write("one");
  assertEquals(stampOf(path), undefined);
  using _ = replacing(Date, "now", (now) => now() + 5000);
  const before = stampOf(path);
  await new Promise((resolve) => setTimeout(resolve, 1100));
  write("two");
  assert(before && stampOf(path) !== before);
});

test("the cache gives a value back only whole, and for the same stamp", () => {
  using folder = tempFolder();
  using _ = replacing(Deno.env, "get", () => folder.path);
  cacheEntry("a", "1").write(Uint8Array.of(7, 8));
  assertEquals([...cacheEntry("a", "1").read()], [7, 8]);
  for (const stamp of ["2", undefined]) assertEquals(cacheEntry("a", stamp).read(), undefined);
  const [{ name }] = Deno.readDirSync(`${folder.path}/acdat`);
  Deno.truncateSync(`${folder.path}/acdat/${name}`, 65);
  assertEquals(cacheEntry("a", "1").read(), undefined);
});

test("two files whose numbers round to one double are not taken for one", () => {
  using folder = tempFolder();
  const [a, b] = ["a", "b"].map((name) => `${folder.path}/${name}`);
  for (const path of [a, b]) Deno.writeTextFileSync(path, "");
  using _ = replacing(Deno, "statSync", (stat, path) => ({ ...stat(path), ino: 2 ** 60 }));
  assertEquals([isSameFile(a, b), isSameFile(a, a)], [false, true]);
});
