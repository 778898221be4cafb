// What all commands share: help, exit statuses, paths, pipes, places and the overlay.

import { assert, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { CharGen, formatId, openDats, parsePlace, townsIn } from "../../mod.ts";
import { placeArgument, UsageError } from "../../src/cli/arguments.ts";
import { COMMANDS } from "../../src/cli/commands.ts";
import {
  datsOf,
  jsonLines,
  namesIn,
  palSet,
  pixel,
  writeDats,
  writeFiles,
} from "../support/dats.js";
import { acdat, acdatOutput, runScript, scriptCommand } from "../support/cli.js";
import { expectedRecords, readPng, RECORDS, repoPath, WORLD } from "../support/fixtures.js";
import { findProgram, needing, tempFolder } from "../support/test.js";

const test = await needing("run");

test("every command explains itself, and takes an overlay if it takes dats", async () => {
  const help = await acdatOutput("--help");
  for (const command of COMMANDS.map((make) => make())) {
    const name = command.name();
    assertStringIncludes(help, `\n  ${name} `);
    const parts = [...command.registeredArguments, ...command.options];
    assert(command.description() && parts.every(({ description }) => description), name);
    const readsDats = command.registeredArguments[0]?.name() === "datdir";
    assertEquals(command.options.some(({ long }) => long === "--overlay"), readsDats, name);
  }
  assertMatch(await acdatOutput("patch", "--help"), /^Usage: acdat patch .*--iteration/s);
});

async function assertFails(status, cases) {
  for (const [args, message] of cases) {
    const { code, stdout, stderr } = await acdat(...args);
    assertEquals([code, stdout], [status, ""], `${args}: ${stderr}`);
    assertMatch(stderr, message);
    assert(!/^\s+at |a bug in acdat/m.test(stderr), stderr);
  }
}

test("bad usage ends with status 2, and suggests what was meant", () =>
  assertFails(2, [
    [[], /Usage: acdat/],
    [["export", WORLD, "02000001", "-o", "a.glb", "--stance", "1", "--stance", "2"], /only once/],
    [["extrct", WORLD], /Did you mean extract\?/],
    [["ls", WORLD, "--tpye", "Setup"], /Did you mean --type\?/],
    [["ls", WORLD, "--type", "GfxObj,textures"], /Did you mean RenderSurface\?/],
    [["dump", WORLD, "--dat", "portl"], /one of portal, cell/],
    [["cat", WORLD, "0x123456789"], /hexadecimal/],
    [["extract", WORLD], /--output/],
    [["extract", WORLD, "02000001", "--type", "Setup", "-o", "unused"], /not both/],
    [["find", WORLD, " "], /empty/],
    [["diff", WORLD], /second folder/],
    [["patch", WORLD, "-o", "unused", "--iteration", "0"], /from 1 to 100000/],
  ]));

test("bad or missing data ends with status 1, and names the cause", async () => {
  using folder = tempFolder();
  const cut = writeDats(`${folder.path}/cut`, {});
  Deno.truncateSync(`${cut}/client_cell_1.dat`, 2000);
  await assertFails(1, [
    [["info", `${folder.path}/nowhere`], /nowhere: no such file or folder/],
    [["verify", folder.path], /has no client_portal.dat/],
    [["ls", cut], /client_cell_1.dat: truncated/],
    [["ls", WORLD, "--overlay", `${folder.path}/mods`], /mods: no such file or folder/],
    [["dump", WORLD, "--dat", "local"], /no local dat/],
    [["cat", WORLD, "0200ffff"], /0x0200FFFF: no such record/],
    [["cat", WORLD, "FFFF0001"], /portal \(Iteration\) or cell .*--dat/],
    [["refs", WORLD, "0200ffff"], /no such record/],
    [["extract", WORLD, "-o", `${cut}/client_portal.dat`], /client_portal.dat: /],
    [["patch", WORLD, `${folder.path}/0x0F000001.json`, "-o", cut], /0x0F000001.json: no such/],
  ]);
});

test("paths are relative to where the user stands", async () => {
  using folder = tempFolder();
  writeDats(`${folder.path}/Asheron's Call`, { portal: [palSet(0x0F000001)] });
  const args = ["extract", "Asheron's Call", "0F000001", "-o"];
  await runScript("cli.ts", [...args, "direct"], { cwd: folder.path });
  await new Deno.Command(Deno.execPath(), {
    args: ["task", "--config", repoPath("deno.json"), "acdat", ...args, "task"],
    cwd: folder.path,
    clearEnv: true,
    env: Object.fromEntries(Object.entries(Deno.env.toObject()).filter(([n]) => n !== "INIT_CWD")),
  }).output();
  for (const output of ["direct", "task"]) {
    assertEquals(namesIn(`${folder.path}/${output}`), ["PalSet/0x0F000001.json"]);
  }
});

test("dump ends quietly when its reader has had enough", async () => {
  const child = scriptCommand("cli.ts", ["dump", RECORDS]).spawn();
  const reader = child.stdout.getReader();
  await reader.read();
  await reader.cancel();
  assertEquals([await new Response(child.stderr).text(), (await child.status).code], ["", 0]);
});

test("a starting town is a place, in any letter case", () => {
  using dats = openDats(RECORDS);
  const { startingAreas } = expectedRecords("portal").find(({ type }) => type === "CharGen").value;
  const towns = startingAreas.filter(({ name, locations }) => name && locations.length > 0);
  assert(towns.length > 0);
  for (const { name, locations: [{ cellId, frame }] } of towns) {
    const { landblock, point } = placeArgument(dats, ` ${name.toUpperCase()}`);
    assertEquals([landblock, point], [cellId >>> 16, frame.origin]);
  }
  assertThrows(() => placeArgument(dats, "Atlantis"), UsageError, towns[0].name);
  assertThrows(() => placeArgument(datsOf({}), "Holtburg"), UsageError, "these dats name none");
});

Deno.test("a town whose characters start in an academy stands for the town itself", () => {
  const frame = { origin: { x: 12.3, y: -28.5, z: 0 }, orientation: { w: 1, x: 0, y: 0, z: 0 } };
  const landblocksOf = (starts) => {
    const startingAreas = Object.entries(starts)
      .map(([name, cellId]) => ({ name, locations: [{ cellId, frame }] }));
    return townsIn({ has: (type) => type === CharGen, get: () => ({ startingAreas }) })
      .map(({ place }) => place.landblock);
  };
  assertEquals(
    landblocksOf({
      Holtburg: 0x860201AD,
      Shoushi: 0x7F0301AD,
      Yaraq: 0x8C0401AD,
      Sanamar: 0x720301AD,
    }),
    ["42.1N, 33.6E", "33.5S, 72.8E", "21.5S, 1.8W", "72.1N, 60.9W"]
      .map((coordinates) => parsePlace(coordinates).landblock),
  );
  assertEquals(landblocksOf({ Holtburg: 0x12340001, Lair: 0x56780100 }), [0x1234, 0x5678]);
});

test("a command and its options are in any case, and a place needs no quotation marks", async () => {
  for (const place of ["42.1N, 33.6E", "0xA9B40019 [84 7.1 94] 0.996917 0 0 -0.078459"]) {
    const expected = await acdatOutput("landblock", WORLD, place, "--json");
    assertEquals(JSON.parse(expected).id, "0xA9B4");
    assertEquals(await acdatOutput("LandBlock", WORLD, ...place.split(" "), "--JSON"), expected);
  }
  using folder = tempFolder();
  const ids = ["06002000", "06002001", "06002002", "06002003"];
  await acdatOutput("extract", WORLD, ...ids, `--Output=${folder.path}/Art`);
  assertEquals(namesIn(`${folder.path}/Art`).length, ids.length);
});

test("an overlay reaches the commands and their workers, and writes nothing", async () => {
  using folder = tempFolder();
  const dats = writeDats(`${folder.path}/dats`, { portal: [pixel(0x06000001, 0, 0, 0, 0)] });
  const before = Deno.readFileSync(`${dats}/client_portal.dat`);
  const mods = writeFiles(`${folder.path}/mods`, {
    "0x06000001.bin": pixel(0x06000001, 1, 2, 3, 4)[1],
    "deep/0x0F000001.bin": palSet(0x0F000001, 0x04000009)[1],
  });
  const run = (command, ...args) => acdatOutput(command, dats, ...args, "--overlay", mods);
  await run("extract", "-o", `${folder.path}/out`);
  assertEquals([...readPng(`${folder.path}/out/RenderSurface/0x06000001.png`).data], [3, 2, 1, 4]);
  assertEquals(await run("refs", "0F000001"), "0x04000009  Palette  (missing)\n");
  assertEquals(jsonLines(await run("diff", "--json")).map(({ id, change }) => [id, change]), [
    [formatId(0x06000001), "changed"],
    [formatId(0x0F000001), "added"],
  ]);
  assertEquals(Deno.readFileSync(`${dats}/client_portal.dat`), before);
});

if (Deno.build.os === "linux") {
  test("extract shows a progress bar on a terminal", async () => {
    assert(findProgram("script"), "this needs `script`, from util-linux");
    using folder = tempFolder();
    const { stdout } = await new Deno.Command("script", {
      args: ["-qc", '"$DENO" run -qA cli.ts extract "$DATS" -o "$ZIP"', "/dev/null"],
      cwd: repoPath(""),
      env: { SHELL: "/bin/sh", DENO: Deno.execPath(), DATS: WORLD, ZIP: `${folder.path}/all.zip` },
    }).output();
    const shown = new TextDecoder().decode(stdout);
    assertMatch(shown, /extract \[[#-]{30}\] \d+ of 426/);
    assertMatch(shown, /\[K[^\r]*all.zip: 59 glb/);
  });
}
