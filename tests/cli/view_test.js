import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { runScript } from "../support/cli.js";
import { readPng, repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("run", "gpu");

const SMALL = ["--size", "64x48", "--radius", "0", "--far", "0"];
const NO_DISPLAY = { DISPLAY: "", WAYLAND_DISPLAY: "", SDL_VIDEODRIVER: "offscreen" };

/** Runs the view task as if from `folder`. */
const view = (folder, args, env = {}) =>
  runScript("examples/view.ts", args, {
    env: { INIT_CWD: folder.path, AC_DAT_DIR: "", ACDREAM_DAT_DIR: "", ...NO_DISPLAY, ...env },
  });

test("the example plugin's total is the number of entities spawned, a spawns file's included", async () => {
  using folder = tempFolder();
  const chest = { setup: "0x02000004", loc: "0xA9B40019 [84 70 65] 1 0 0 0" };
  Deno.writeTextFileSync(
    `${folder.path}/my spawns.json`,
    `\uFEFF${JSON.stringify([chest, chest])}\r\n`,
  );
  const { code, stdout, stderr } = await view(folder, [
    ...[WORLD, ...SMALL, "--screenshot", "a.PNG", "--stats", "--cross-check"],
    ...["--plugin", repoPath("examples/plugin.ts"), "--spawns", "my spawns.json"],
  ]);
  assertEquals(code, 0, stderr);
  const landblock = await runScript("cli.ts", ["landblock", WORLD, "A9B4", "--json"]);
  const total = JSON.parse(landblock.stdout).entities.length + 2;
  assertStringIncludes(stderr, "enabled, and sees 0 entities");
  assertStringIncludes(stderr, `disabled, after ${total} entities were spawned`);
  assertStringIncludes(stdout, `entities spawned ${total},`);
  assertStringIncludes(stdout, "classified 0, static matrices uploaded 0");
  assertStringIncludes(stderr, "The cross-check found 0 differences.");
  const { width, height } = readPng(`${folder.path}/a.PNG`);
  assertEquals([width, height], [64, 48]);
});

test("with no display it writes a screenshot and says where, of the dats that AC_DAT_DIR names", async () => {
  using folder = tempFolder();
  const { code, stderr } = await view(folder, SMALL, { AC_DAT_DIR: WORLD });
  assertEquals(code, 0, stderr);
  assertStringIncludes(stderr, "from AC_DAT_DIR");
  assertStringIncludes(stderr, `Wrote ${folder.path}/acdat.png`);
  assertEquals(readPng(`${folder.path}/acdat.png`).width, 64);
});

test("with no dats it shows the demo world, with no warning, and leaves nothing behind", async () => {
  using folder = tempFolder();
  const { code, stderr } = await view(folder, [...SMALL, "--screenshot", "demo.png"], {
    TMPDIR: folder.path,
  });
  assertEquals(code, 0, stderr);
  assertStringIncludes(stderr, "Showing the demo world");
  assert(!stderr.includes("warning"), stderr);
  assertEquals([...Deno.readDirSync(folder.path)].map(({ name }) => name), ["demo.png"]);
});

test("a screenshot is the same each time, has no HUD unless asked, and follows --time", async () => {
  using folder = tempFolder();
  const bytesOf = async (...args) => {
    const { code, stderr } = await view(folder, [
      WORLD,
      ...SMALL,
      "--screenshot",
      "a.png",
      ...args,
    ]);
    assertEquals(code, 0, stderr);
    return Deno.readFileSync(`${folder.path}/a.png`).toHex();
  };
  const dusk = await bytesOf("--time", "18:00");
  assertEquals(await bytesOf("--time", " 0.75"), dusk);
  assert(await bytesOf("--time", "18:00", "--hud") !== dusk);
  assert(await bytesOf() !== dusk);
});

test("--model makes a thumbnail on a transparent ground", async () => {
  using folder = tempFolder();
  const args = [WORLD, "--model", "2000006", "--animation", "03000001", "--screenshot", "mill.png"];
  const { code, stderr } = await view(folder, args);
  assertEquals(code, 0, stderr);
  const { width, height, channels, data } = readPng(`${folder.path}/mill.png`);
  assertEquals([width, height, channels], [512, 512, 4]);
  assertEquals([data[3], data[4 * (512 * 300 + 256) + 3]], [0, 255]);
});

test("each failure has its message and status, and no stack trace", async () => {
  using folder = tempFolder();
  const noAdapter = {
    VK_ICD_FILENAMES: "/nonexistent",
    __EGL_VENDOR_LIBRARY_FILENAMES: "/nonexistent",
  };
  for (
    const [args, status, message, env] of [
      [["nowhere"], 1, /nowhere: .*no such/i],
      [[WORLD, "--at", "4040"], 1, /client_cell_1.dat: LandBlock 0x4040FFFF: there is no land/],
      [[WORLD, "--model", "0200DEAD"], 1, /Setup 0x0200DEAD: no such record/],
      [[WORLD, "--spawns", "none.json"], 1, /none.json/],
      [[WORLD, "--at", "Atlantis"], 2, /"Atlantis" is not a place/],
      [[WORLD, "--time", "teatime"], 2, /18:30/],
      [[WORLD, "--screenshot", "a.jpg"], 2, /must end in .png/],
      [[WORLD, "--clothing", "10000001"], 2, /need --model/],
      ...Deno.build.os === "linux" ? [[[WORLD], 1, /install mesa-vulkan-drivers/, noAdapter]] : [],
    ]
  ) {
    const { code, stderr } = await view(folder, args, env);
    assertEquals(code, status, stderr);
    assertMatch(stderr, message);
    assert(!/^\s+at /m.test(stderr), stderr);
  }
  assertEquals([...Deno.readDirSync(folder.path)], []);
});
