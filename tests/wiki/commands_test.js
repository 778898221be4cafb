import { pathToFileURL } from "node:url";
import { assert, assertAlmostEquals, assertEquals, assertStringIncludes } from "@std/assert";
import manifest from "../../deno.json" with { type: "json" };
import { acdat, acdatOutput } from "../support/cli.js";
import { jsonLines, namesIn, writeFiles } from "../support/dats.js";
import { expectedWorld, repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { writeWiki } from "./support.js";

const test = await needing("run"), gpuTest = await needing("run", "gpu");

test("dump --csv writes a table, and of weenies those of a place", async () => {
  using folder = tempFolder();
  const wiki = writeWiki(folder.path);
  const { bytes, stdout } = await acdat("dump", ...wiki, "--CSV", "Spells");
  assertEquals([...bytes.subarray(0, 3)], [0xEF, 0xBB, 0xBF]);
  assertStringIncludes(
    stdout,
    `\r\n3,"'=HYPERLINK(""x"")","Two,\n""lines""",Creature,1,Enchantment,0,0,0,0,,-1.5,`,
  );
  const lair = await acdatOutput("dump", ...wiki, "--csv", "weenies", "--at", "rat lair");
  assertEquals(lair.match(/^\d+/gm), ["11", "13", "14", "15", "16"]);
});

test("--at selects the same records in ls, dump and extract", async () => {
  using folder = tempFolder();
  const select = [WORLD, "--at", "42.1N,", "33.6E", "--radius", "1", "--type", "LandBlock"];
  const [listed, dumped] = await Promise.all([
    acdatOutput("ls", ...select, "--json"),
    acdatOutput("dump", ...select),
    acdatOutput("extract", ...select, "-o", folder.path),
  ]);
  const ids = ["A8", "A9", "AA"].flatMap((x) => ["B3", "B4", "B5"].map((y) => `0x${x}${y}FFFF`));
  for (const text of [listed, dumped]) assertEquals(jsonLines(text).map(({ id }) => id), ids);
  assertEquals(namesIn(folder.path), ids.map((id) => `LandBlock/${id}.json`));
});

test("landblock gives the height that ACE gives, and a /loc there", async () => {
  const { ground } = expectedWorld("terrain").landblocks.find(({ id }) => /A9B4/.test(id));
  const [x, y, z] = ground.find(([x, y]) => x % 24 && y % 24);
  const groundAt = async (place) =>
    JSON.parse(await acdatOutput("landblock", WORLD, place, "--json")).ground;
  const [own, fromNeighbour, ...others] = await Promise.all(
    [`0xA9B40001 [${x} ${y} 0]`, `0xA8B40001 [${x + 192} ${y} 0]`, "A9B4", "0x01D90100 [60 -10 0]"]
      .map(groundAt),
  );
  assertAlmostEquals(own.height, z, 0.002);
  assertStringIncludes(own.loc, ` [${x.toFixed(6)} ${y.toFixed(6)} ${own.height.toFixed(6)}]`);
  assertEquals([fromNeighbour, ...others], [own, undefined, undefined]);
  assertStringIncludes(
    await acdatOutput("landblock", WORLD, "42.1N, 33.6E"),
    "At 42.1N, 33.6E the ground is",
  );
});

test("map and extract write plans, tiles and icons, and say what they made", async () => {
  using folder = tempFolder();
  const wiki = writeWiki(folder.path), out = (name) => ["-o", `${folder.path}/${name}`];
  const [plan, land, tiles, icon] = await Promise.all([
    acdatOutput("map", ...wiki, "rat lair", ...out("lair.SVG")),
    acdatOutput("map", ...wiki, "Village", "--mark", "Portals, vendors", ...out("land.png")),
    acdatOutput("map", ...wiki, "--tiles", "--zoom", "1", ...out("site")),
    acdatOutput("extract", ...wiki, "--icons", "--weenie", "fiery", ...out("mail.png")),
  ]);
  assertStringIncludes(plan, "2 levels, 1 portal, 1 vendor, 2 creatures, 1 door");
  assertStringIncludes(land, ", 1 portal (violet discs), 1 vendor (yellow squares)\n");
  assertStringIncludes(tiles, "index.html: levels 0 to 1, 5 tiles");
  assertStringIncludes(icon, "mail.png: 1 png");
});

test("options that do not go together are bad usage, and nothing is written", async () => {
  using folder = tempFolder();
  await Promise.all([
    ["dump --csv weenies", "needs --content"],
    ["dump --csv spells --at A9B4", "only that of weenies"],
    ["dump --csv spells --type Setup", "cannot be used with"],
    ["ls --radius 1", "--radius needs --at"],
    ["extract 02000001 --at A9B4 -o @", "ids or --at"],
    ["extract --weenie rat -o @", "needs --icons or --portraits"],
    ["extract --portraits --type Wave -o @", "of Setups and GfxObjs"],
    ["map --tiles -o @.png", "writes a folder"],
    ["map -o @.svg", "need a place"],
    ["map --zoom 3 -o @.png", "need --tiles"],
    ["map --mark portals -o @.png", "need --content"],
  ].map(async ([line, reason]) => {
    const [command, ...args] = line.split(" ").map((word) =>
      word.replace("@", `${folder.path}/out`)
    );
    const { code, stderr } = await acdat(command, WORLD, "--no-content", ...args);
    assertEquals(code, 2, line);
    assertStringIncludes(stderr, reason);
  }));
  assertEquals(namesIn(folder.path), []);
});

gpuTest("the scripts in docs/wiki.md and docs/maps.md run", async () => {
  using folder = tempFolder();
  writeWiki(folder.path);
  const locate = (_, entry) =>
    JSON.stringify(pathToFileURL(repoPath(manifest.exports[`.${entry}`])));
  for (const page of ["wiki", "maps"]) {
    const [, code] = /^```ts\n(.*?)^```/ms.exec(Deno.readTextFileSync(repoPath(`docs/${page}.md`)));
    writeFiles(folder.path, { "script.ts": code.replace(/"@acdat\/acdat(.*?)"/g, locate) });
    const { success, stderr } = await new Deno.Command(Deno.execPath(), {
      args: ["run", "-RW", "--config", repoPath("deno.json"), "script.ts"],
      cwd: folder.path,
    }).output();
    assert(success, new TextDecoder().decode(stderr));
  }
  const written = namesIn(folder.path);
  for (
    const file of [
      "spells.csv",
      "icons.zip",
      "bestiary/portraits/Grey Rat.png",
      "rooms.svg",
      "site/6/42/18.png",
    ]
  ) {
    assert(written.includes(file), file);
  }
});
