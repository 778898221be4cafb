import { assertEquals } from "@std/assert";
import * as records from "../../records.ts";
import { LISTING, listingOf, readExports } from "../../tools/api.ts";
import { repoPath } from "../support/fixtures.js";
import { filesIn } from "./sources.js";
import { needing } from "../support/test.js";

const test = await needing("run");

let reading;
const entries = () => reading ??= readExports();
const symbols = async () => [...(await entries()).values()].flat();

test("the exports are those listed; `deno task api` accepts a change", async () => {
  assertEquals(listingOf(await entries()), Deno.readTextFileSync(LISTING));
});

/** `deno doc --lint` misses some, such as those of a constructor's parameters. */
function* ownTypesIn(node) {
  if (typeof node !== "object" || node === null || node.accessibility === "private") return;
  if (["local", "import"].includes(node.resolution?.kind)) yield node.typeName;
  for (const child of Object.values(node)) yield* ownTypesIn(child);
}

test("every type that an export names is exported", async () => {
  const all = await symbols();
  const named = new Set(ownTypesIn(all));
  assertEquals(named.has("Dats"), true);
  assertEquals([...named.difference(new Set(all.map(({ name }) => name)))], []);
});

test("functions are camelCase, types PascalCase, and a name means one thing", async () => {
  const strays = [], homes = new Map();
  for (const { name, declarations } of await symbols()) {
    for (const { kind, location } of declarations.filter(({ kind }) => kind !== "reference")) {
      const style = { function: /^[a-z][a-zA-Z\d]*$/, variable: /^[A-Z]([A-Z\d_]*|[a-zA-Z\d]*)$/ };
      if (!(style[kind] ?? /^[A-Z][a-zA-Z\d]*$/).test(name)) strays.push(name);
      if ((homes.get(name) ?? location.filename) !== location.filename) strays.push(name);
      homes.set(name, location.filename);
    }
  }
  assertEquals(strays, []);
});

test("every function and class is named in a page of the manual", async () => {
  const code = filesIn("docs", ".md").map((page) => Deno.readTextFileSync(repoPath(page)))
    .flatMap((text) => text.match(/```.*?```|`[^`]+`/gs));
  const shown = new Set(code.join(" ").match(/\w+/g));
  const callable = (await symbols()).filter(({ declarations }) =>
    declarations.some(({ kind }) => kind === "function" || kind === "class")
  );
  assertEquals(callable.some(({ name }) => name === "openDats"), true);
  assertEquals(callable.map(({ name }) => name).filter((name) => !shown.has(name)), []);
});

test("problems that stop nothing always go to a `warn`, which can be left out", async () => {
  const ways = listingOf(await entries()).match(/\w+\??(?=: Warn\b)/g);
  assertEquals(new Set(ways), new Set(["warn?"]));
});

Deno.test("every record type is exported under its name", () => {
  assertEquals(records.RECORD_TYPES.filter((type) => records[type.name] !== type), []);
});
