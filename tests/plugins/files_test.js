import { assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { loadPlugins } from "../../src/plugins/plugin_files.ts";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("write");

const plugin = (id) =>
  `export default { id: "${id}", name: "${id}", initialize() {}, enable() {}, disable() {} };\n`;

function write(folder, files) {
  Deno.mkdirSync(folder, { recursive: true });
  for (const [name, text] of Object.entries(files)) {
    Deno.writeTextFileSync(`${folder}/${name}`, text);
  }
}

async function load(path) {
  const warnings = [];
  const plugins = await loadPlugins(path, ({ message }) => warnings.push(message));
  return { ids: plugins.map(({ id }) => id), warnings };
}

test("every module of a folder loads in order, whatever its name and letter case", async () => {
  using temp = tempFolder();
  const folder = `${temp.path}/my plugins #1 100%`;
  write(folder, {
    "a #2.JS": `\uFEFF${plugin("a").replace("\n", "\r\n")}`,
    "b é.TS": `const typed: number = 1;\n${plugin("b")}`,
    "c.mjs": plugin("c"),
    "notes.txt": "not code",
    "types.d.ts": "export type A = 1;",
    "._c.mjs": "\0\0",
  });
  write(`${folder}/lib.js`, { "helper.js": plugin("helper") });
  assertEquals(await load(folder), { ids: ["a", "b", "c"], warnings: [] });
  assertEquals(await load(`${folder}/a #2.JS`), { ids: ["a"], warnings: [] });
});

test("a module that fails is named, and the rest go on", async () => {
  using temp = tempFolder();
  const faults = {
    "1.js": ["export default {", "not loaded: SyntaxError"],
    "2.js": ['throw new Error("on purpose");', "not loaded: on purpose"],
    "3.js": ['import "./absent.js";', "absent.js"],
    "4.js": ["export const a = 1;", "it has no default export"],
    "5.js": [plugin("5").replace("enable", "start"), '"enable" is not a function'],
  };
  for (const [name, [text]] of Object.entries(faults)) write(temp.path, { [name]: text });
  write(temp.path, { "6.js": plugin("good") });
  const { ids, warnings } = await load(temp.path);
  assertEquals([ids, warnings.length], [["good"], 5]);
  Object.entries(faults).forEach(([name, [, reason]], index) => {
    assertStringIncludes(warnings[index], `${temp.path}/${name}: `);
    assertStringIncludes(warnings[index], reason);
  });
});

test("a path with no plugin at it says so", async () => {
  using temp = tempFolder();
  write(temp.path, { "plugin.dll": "" });
  assertStringIncludes((await load(temp.path)).warnings[0], "it holds no .js");
  await assertRejects(() => load(`${temp.path}/plugin.dll`), DatError, "a plugin is a .js");
  await assertRejects(() => load(`${temp.path}/absent.js`), DatError, "no such file or folder");
});
