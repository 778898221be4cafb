import { assertEquals } from "@std/assert";
import manifest from "../../deno.json" with { type: "json" };
import { repoPath } from "../support/fixtures.js";
import { needing } from "../support/test.js";
import { filesIn, folderOf, importsFrom } from "./sources.js";

const test = await needing("run");

let rows;

/** The row of a folder in the manual's table, counted from the top. */
function rowOf(folder) {
  rows ??= Deno.readTextFileSync(repoPath("docs/architecture.md")).match(/^\| `[^|]+/gm);
  return rows.findIndex((row) => row.includes(`\`${folder}\``));
}

let reading;
const graph = () =>
  reading ??= Promise.all(
    [...Object.values(manifest.exports), "src/explorer/page.ts", "src/wiki/tiles/page_script.ts"]
      .map(importsFrom),
  )
    .then((graphs) => new Map(graphs.flatMap((one) => [...one])));

test("every module of src/ is in a folder of the table, and an entry point reaches it", async () => {
  const reached = await graph();
  const isStray = (path) => rowOf(folderOf(path)) < 0 || !reached.has(path);
  assertEquals(filesIn("src", ".ts").filter(isStray), []);
});

test("imports go only down the table, those of types too", async () => {
  const wrong = [];
  for (const [from, imports] of await graph()) {
    const folder = folderOf(from);
    for (const { path } of folder ? imports : []) {
      const isAllowed = folderOf(path) === folder || rowOf(folderOf(path)) > rowOf(folder) ||
        path.startsWith("npm:") || path.startsWith("node:") && folder === "cli";
      if (!isAllowed) wrong.push(`${from} imports ${path}`);
    }
  }
  assertEquals(wrong, []);
});

/** The shortest chain of imports that leads from a module back to it, if there is one. */
function circleThrough(start, imports) {
  const chains = new Map([[start, [start]]]);
  for (const [from, chain] of chains) {
    for (const { path } of imports.get(from) ?? []) {
      if (path === start) return chain;
      if (!chains.has(path)) chains.set(path, [...chain, path]);
    }
  }
}

Deno.test("a circle of imports is found", () => {
  const imports = new Map(
    Object.entries({ a: "b", b: "cd", c: "a", d: "" }).map((
      [from, to],
    ) => [from, [...to].map((path) => ({ path }))]),
  );
  assertEquals([..."abd"].map((start) => circleThrough(start, imports)?.join("")), [
    "abc",
    "bca",
    undefined,
  ]);
});

test("no files import one another in a circle, even for types", async () => {
  const imports = await graph();
  const circles = filesIn("src", ".ts").map((path) =>
    circleThrough(path, imports)?.toSorted().join(" ")
  );
  assertEquals([...new Set(circles.filter(Boolean))], []);
});

test("only platform and cli use Deno's or Node's own APIs", () => {
  const code = (path) =>
    Deno.readTextFileSync(repoPath(path)).replace(/\/\*.*?\*\/|\/\/[^\n]*/gs, "");
  const uses = /\bDeno\s*\??[.[]|\.Deno\b|\bprocess\.|\bBuffer\.|\bbuiltin\(/;
  const users = filesIn("src", ".ts").filter((path) => uses.test(code(path)));
  assertEquals(new Set(users.map(folderOf)), new Set(["cli", "platform"]), users.join("\n"));
});

test("nothing sets a flag of V8, which would change the whole of a user's program", () => {
  const sets = (path) => Deno.readTextFileSync(repoPath(path)).includes("setFlagsFromString");
  assertEquals(
    filesIn("src", ".ts").filter((path) => !path.includes("generated") && sets(path)),
    [],
  );
});

/** The folders of src/ and the npm packages that importing `entry` runs. */
async function loadedBy(entry) {
  const imports = await graph(), paths = new Set([entry]);
  for (const from of paths) {
    for (const { path, isLoaded } of imports.get(from) ?? []) if (isLoaded) paths.add(path);
  }
  return new Set(
    [...paths].flatMap((path) => folderOf(path) ?? /^npm:\/?(.[^@]*)/.exec(path)?.[1] ?? []),
  );
}

test("the records entry point loads nothing above the dats", async () => {
  const loaded = [...await loadedBy("records.ts")];
  assertEquals(loaded.filter((name) => rowOf(name) <= rowOf("dat")), ["dat"]);
});

const DRAWING = ["render", "viewer", "dispatch", "explorer"];
const EXPORTING = ["export", "@gltf-transform/core", "fast-png"];
const COMMAND = ["cli", "commander"];

for (
  const [entry, needed, unwanted] of [
    ["mod.ts", "landblock", [...DRAWING, ...EXPORTING, ...COMMAND, "demo"]],
    ["demo.ts", "demo", [...DRAWING, ...EXPORTING, ...COMMAND]],
    ["export.ts", "export", ["@gltf-transform/core", ...DRAWING, ...COMMAND, "demo"]],
    ["render.ts", "render", [...EXPORTING, ...COMMAND, "explorer", "demo"]],
    ["cli.ts", "commander", [...EXPORTING, "render", "demo"]],
  ]
) {
  test(`importing ${entry} loads none of ${unwanted.join(", ")}`, async () => {
    const loaded = await loadedBy(entry);
    assertEquals([needed, ...unwanted].filter((name) => loaded.has(name)), [needed]);
  });
}
