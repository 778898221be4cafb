import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { loadContent, populate } from "../../content.ts";
import { writeDemo } from "../../demo.ts";
import { openDats, readInterior } from "../../mod.ts";
import { cellAt } from "../../src/landblock/interior.ts";
import { writeFiles } from "../support/dats.js";
import { acdat, acdatOutput, runScript } from "../support/cli.js";
import { needing, tempFolder } from "../support/test.js";
import { instance, weenie } from "./support.js";

const test = await needing("run"), gpuTest = await needing("run", "gpu");

let demoPath;

/** A folder with the demo's dats and content, which these tests share. */
function demo() {
  if (demoPath) return demoPath;
  const folder = tempFolder();
  addEventListener("unload", () => folder[Symbol.dispose]());
  writeDemo(folder.path);
  return demoPath = folder.path;
}

const inDemo = (command, ...args) => acdatOutput(command, demo(), "--content", demo(), ...args);
const jsonLines = (text) => text.trim().split("\n").map((line) => JSON.parse(line));

test("content lists its rows, names what it cannot read, and says so by its status", async () => {
  using folder = tempFolder();
  writeFiles(folder.path, {
    "a.sql": weenie(7, "Gate\x1B", 7, { float: { 39: 1.1 }, position: { 2: [256, 0.1] } }) +
      instance(9, 7, [0x10000, 0.1]) + instance(8, 7, [0x20000], true),
    "b.sql": "\nDELETE weenie;",
  });
  const { code, stdout, stderr } = await acdat("content", folder.path, "--json");
  assertEquals(code, 1);
  assertMatch(stderr, /^error: .*b\.sql: line 2: expected FROM/);
  const { weenies, instances } = JSON.parse(stdout),
    at = { position: [0.1, 0, 0], rotation: [1, 0, 0, 0] };
  assertEquals(weenies, [{
    ...{ wcid: 7, className: "class7", name: "Gate\x1B", type: 7, setup: 0x02000001, scale: 1.1 },
    destination: { cell: 256, ...at },
  }]);
  assertEquals([instances[0].guid, instances[1]], [8, {
    guid: 9,
    wcid: 7,
    cell: 0x10000,
    ...at,
    isLinkChild: false,
  }]);
  const env = { AC_CONTENT: `${folder.path}/a.sql:${folder.path}/a.sql` };
  assertMatch(
    (await runScript("cli.ts", ["content"], { env })).stdout,
    /^1 weenie\n2 instances in 2 landblocks/,
  );
  assertEquals((await runScript("cli.ts", ["content"], { env: { AC_CONTENT: "" } })).code, 2);
});

test("the demo's content is whole: nothing is missing, and each thing is in its room", () => {
  using dats = openDats(demo());
  const content = loadContent(demo()), problems = [];
  const placed = content.landblocks()
    .flatMap((landblock) =>
      populate(dats, content, landblock, { warn: (p) => problems.push(p.message) })
    );
  assertEquals(problems, []);
  for (const { name, position: { cellId, frame: { origin } } } of placed) {
    const room = cellAt(readInterior(dats, cellId >>> 16), { ...origin, z: origin.z + 0.5 });
    assertEquals(room?.id, cellId & 0xFF00 ? cellId & 0xFFFF : undefined, name);
  }
  const named = Object.groupBy(placed, ({ name }) => name);
  assertEquals(named["Watchman Aldous"][0].look.held.map(({ name }) => name).sort(), [
    "Round Shield",
    "Spear",
  ]);
  assertEquals([named["Crypt Rat"].length, named["Door"][0].look.animation.motion], [
    4,
    0x4000000C,
  ]);
  assert(named["Portal to Sunken Crypt"][0].look.script && named["Wharf Rat"].length >= 4);
});

test("landblock takes a dungeon's name, and lists its weenies", async () => {
  const { id, name, entities } = JSON.parse(await inDemo("landblock", "SUNKEN crypt", "--json"));
  const weenies = entities.filter(({ kind }) => kind === "weenie");
  assertEquals([id, name, weenies.length], ["0x0190", "Sunken Crypt", 9]);
  assertEquals([weenies[0].name, weenies[0].guid, weenies[0].wcid], [
    "Surface Portal",
    0x70190000,
    100020,
  ]);
  const { code, stderr } = await acdat("landblock", demo(), "crypt door", "--content", demo());
  assertEquals([code, stderr.match(/^ {2}"Crypt Door", a weenie at 0x0190/gm).length], [2, 2]);
  assertEquals((await acdat("info", demo(), "--content", `${demo()}/none`)).code, 1);
});

test("find and refs know weenies and their places", async () => {
  assertMatch(await inDemo("find", "sunken"), /dungeon +"Sunken Crypt".*\n100019 +weenie +Portal/);
  const [setup] = jsonLines(await inDemo("refs", "Wharf Rat", "--json"));
  const users = jsonLines(await inDemo("refs", setup.id, "--to", "--json")).filter(({ wcid }) =>
    wcid
  );
  assertEquals(users.map(({ name, as }) => [name, as]), [["Wharf Rat", "Setup"], [
    "Crypt Rat",
    "Setup",
  ]]);
  const places = jsonLines(await inDemo("refs", `${users[0].wcid}`, "--to", "--json"));
  assertEquals(places.map(({ kind }) => kind), ["instance", "encounter", "encounter", "weenie"]);
});

test("export --weenie gives the scaled and animated model, by any of its names", async () => {
  using folder = tempFolder();
  const files = [];
  for (const name of ["100023", "crypt RAT"]) {
    await inDemo("export", "--weenie", name, "-o", `${folder.path}/a.glb`);
    files.push(Deno.readFileSync(`${folder.path}/a.glb`));
  }
  assertEquals(files[0], files[1]);
  const length = new DataView(files[0].buffer).getUint32(12, true);
  const { nodes, animations } = JSON.parse(
    new TextDecoder().decode(files[0].subarray(20, 20 + length)),
  );
  assert(animations.length === 1 && nodes.some(({ scale }) => scale?.join() === "2,2,2"));
  const { code, stderr } = await acdat(
    "export",
    demo(),
    "--content",
    demo(),
    "--weenie",
    "rat",
    "-o",
    "a.glb",
  );
  assertEquals(code, 2);
  assertStringIncludes(stderr, '100010 "Wharf Rat" (wharfrat)');
});

gpuTest("view without a folder has the demo's content, whatever AC_CONTENT says", async () => {
  using folder = tempFolder();
  const path = `${folder.path}/a.png`,
    env = { AC_DAT_DIR: "", ACDREAM_DAT_DIR: "", AC_CONTENT: "/none" };
  const args = ["view", "--weenie", "reeve isolde", "--size", "64x64", "--screenshot", path];
  const { code, stderr } = await runScript("cli.ts", args, { env });
  assertEquals(code, 0, stderr);
  const { data } = (await import("fast-png")).decode(Deno.readFileSync(path));
  const opaque = Array.from({ length: 64 * 64 }, (_, at) => data.subarray(4 * at, 4 * at + 4))
    .filter(([, , , alpha]) => alpha === 255);
  const blue = opaque.filter(([red, , blue]) => blue > 1.5 * red);
  assert(blue.length > opaque.length / 2, "her dress is blue");
});
