import { assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { acdat, scriptCommand } from "../support/cli.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { eventually } from "../support/xvfb.js";

const test = await needing("browser", "gpu");

/** Runs `view` until it opens a browser, which here only notes the address. */
async function viewUntilOpened(args, env) {
  using folder = tempFolder();
  const [BROWSER, noted] = ["browser", "address"].map((name) => `${folder.path}/${name}`);
  Deno.writeTextFileSync(noted, "");
  Deno.writeTextFileSync(BROWSER, `#!/bin/sh\necho "$1" > '${noted}'\n`, { mode: 0o755 });
  const all = ["view", WORLD, "--port", "0", ...args];
  const child = scriptCommand("cli.ts", all, { env: { BROWSER, ...env } }).spawn();
  const output = child.output();
  const seen = {};
  try {
    await eventually(() => seen.url = Deno.readTextFileSync(noted).trim(), () => "a browser");
    seen.page = await (await fetch(seen.url)).text();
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

test("on a desktop where no window can be opened, view says why and opens the explorer", async () => {
  // SDL is kept from the display, which therefore need not exist.
  const env = { DISPLAY: "unused", SDL_VIDEODRIVER: "offscreen" };
  const { stderr } = await viewUntilOpened(["--radius", "0", "--far", "0", "--top-down"], env);
  assertMatch(stderr, /Cannot open a window: .+\nOpening the explorer in a browser instead/);
  assertStringIncludes(stderr, "the explorer does without --top-down");
});
