import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { writeDemo } from "../../demo.ts";
import { instance, weenie } from "../content/support.js";
import { acdat, scriptCommand } from "../support/cli.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { eventually } from "../support/xvfb.js";

const test = await needing("browser", "gpu");

/** Runs `view` until it opens a browser, which here only notes the address. */
async function viewUntilOpened(args, env, dats = WORLD) {
  using folder = tempFolder();
  const [BROWSER, noted] = ["browser", "address"].map((name) => `${folder.path}/${name}`);
  Deno.writeTextFileSync(noted, "");
  Deno.writeTextFileSync(BROWSER, `#!/bin/sh\necho "$1" > '${noted}'\n`, { mode: 0o755 });
  const all = ["view", dats, "--port", "0", ...args];
  const child = scriptCommand("cli.ts", all, { env: { BROWSER, ...env } }).spawn();
  const output = child.output();
  const seen = {};
  try {
    await eventually(() => seen.url = Deno.readTextFileSync(noted).trim(), () => "a browser");
    seen.page = await (await fetch(seen.url)).text();
    seen.manifest = await (await fetch(seen.url.replace("/?", "/dats.json?"))).json();
  } finally {
    child.kill();
    seen.stderr = new TextDecoder().decode((await output).stderr);
  }
  return seen;
}

test("view --browser serves the page, and opens it at the place that was asked for", async () => {
  const { url, page } = await viewUntilOpened([
    "--browser",
    "--at",
    "42.1N, 33.6E",
    "--radius",
    "0",
  ]);
  assertMatch(
    url,
    /^http:\/\/127\.0\.0\.1:\d+\/\?key=[\w-]{36}#world\?at=42\.1N%2C\+33\.6E&radius=0$/,
  );
  assertStringIncludes(page, "<title>acdat explorer</title>");
  assertEquals((await acdat("view", WORLD, "--browser", "--screenshot", "a.png")).code, 2);
});

test("view --browser opens at a name, a weenie or a character, and serves spawns", async () => {
  using folder = tempFolder();
  const [sql, spawns] = ["mine.sql", "spawns.json"].map((name) => `${folder.path}/${name}`);
  writeDemo(folder.path);
  Deno.writeTextFileSync(
    sql,
    weenie(9, "Well, Dry", 1, { d_i_d: { 1: 0 } }) + instance(0x7A9B4FFF, 9, [0xA9B40001, 5, 6, 7]),
  );
  Deno.writeTextFileSync(spawns, `[{ "setup": "0x02000001", "loc": "well, dry" }]`);
  const opened = (...args) =>
    viewUntilOpened(["--browser", "--content", sql, ...args], {}, folder.path);

  const { url, manifest } = await opened("--at", "Well, dry", "--spawns", spawns);
  assertEquals(new URL(url).hash, "#world?at=Well%2C+dry");
  assertEquals(manifest.spawns.map(({ at }) => at.point), [{ x: 5, y: 6, z: 7 }]);
  assertEquals(new URL((await opened("--weenie", "dry")).url).hash, "#records?weenie=9");
  const content = ["--content", `${folder.path}/content.sql`];
  assertEquals(
    new URL((await opened(...content, "--character", "islander", "--wear", "hat:2")).url).hash,
    "#records?id=0x0E000002&character=islander&wear=hat%3A2",
  );
});

test("on a desktop where no window can be opened, view says why and opens the explorer", async () => {
  // SDL is kept from the display, which therefore need not exist.
  const env = { DISPLAY: "unused", SDL_VIDEODRIVER: "offscreen" };
  const { stderr } = await viewUntilOpened(["--radius", "0", "--far", "0", "--top-down"], env);
  assertMatch(stderr, /Cannot open a window: .+\nOpening the explorer in a browser instead/);
  assertStringIncludes(stderr, "the explorer does without --top-down");
});
