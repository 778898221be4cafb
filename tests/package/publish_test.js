import { readdirSync } from "node:fs";
import { assert, assertEquals } from "@std/assert";
import manifest from "../../deno.json" with { type: "json" };
import { repoPath } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { deno, filesIn } from "./sources.js";

const test = await needing("run");

const ENTRY_POINTS = Object.values(manifest.exports).map((path) => path.slice("./".length));

test("the package holds the entry points, src/ and its papers, and nothing else", async () => {
  // `deno task check` does this with the types.
  const { stderr } = await deno(["publish", "--dry-run", "--allow-dirty", "--no-check"]);
  const root = new URL("../../", import.meta.url).href;
  const held = Array.from(
    stderr.matchAll(/^ +(file:\S+) \(/gm),
    ([, url]) => url.slice(root.length),
  );
  const wanted = [...ENTRY_POINTS, ...filesIn("src", ".ts"), "deno.json", "LICENSE", "README.md"];
  assertEquals(new Set(held), new Set(wanted));
});

test("the entry points are the modules at the root, which `deno task check` goes by", () => {
  const atRoot = readdirSync(repoPath("")).filter((name) => name.endsWith(".ts"));
  assertEquals(new Set(atRoot), new Set(ENTRY_POINTS));
});

test("no example escapes the type check", () => {
  const pages = [...ENTRY_POINTS, ...filesIn("src", ".ts"), ...filesIn("docs", ".md"), "README.md"];
  const fences = pages.flatMap((page) =>
    (Deno.readTextFileSync(repoPath(page)).match(/```[jt]s\b.*/g) ?? []).map((f) => `${page}: ${f}`)
  );
  assert(fences.length > 0);
  assertEquals(fences.filter((fence) => /ignore/.test(fence)), []);
});
