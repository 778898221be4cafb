import { assert, assertAlmostEquals, assertEquals, assertMatch } from "@std/assert";
import { toPng } from "../../export.ts";
import { formatId, GfxObj, openDats, parsePlace, Surface } from "../../mod.ts";
import { readMaterial } from "../../src/mesh/material.ts";
import { headingOf } from "../../src/space/frame.ts";
import { instance, weenie } from "../content/support.js";
import { repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { eventually, startXvfb } from "../support/xvfb.js";
import { isHue } from "./looking.js";

const test = await needing("window");

const view = (...args) => [
  ...["run", "--quiet", "--allow-all", "--unstable-webgpu", repoPath("examples/view.ts"), WORLD],
  ...["--radius", "0", "--far", "1", "--size", "480x320", ...args],
];

test("drag, wheel, F, W and Escape twice drive the real window, which then exits with 0", async () => {
  await using screen = await startXvfb();
  await using program = screen.deno(view("--stats"));
  const id = await screen.focus("acdat - .* - orbit$");
  /** Waits until the camera that `--stats` prints passes a test. */
  const camera = async (passes = () => true) => {
    for (let tries = 0; tries < 20; tries++) {
      const [, mode, loc] = /^(\w+) camera at (.*)/.exec(await program.line(/ camera at /));
      const { landblock, point: { x, y, z }, orientation } = parsePlace(loc);
      const eye = [192 * (landblock >> 8) + x, 192 * (landblock & 255) + y, z];
      const state = { mode, eye, heading: headingOf(orientation) };
      if (passes(state)) return state;
    }
    throw new Error(`The camera never came to ${passes}`);
  };
  const middle = [192 * 0xA9 + 96, 192 * 0xB4 + 96, 64.9375];
  const apart = (a, b) => Math.hypot(...a.map((value, axis) => value - b[axis]));
  const start = await camera();

  await screen.xdotool(..."mousedown 1 mousemove_relative 100 0 mouseup 1".split(" "));
  const dragged = await camera(({ heading }) => Math.abs(heading - start.heading) > 1);
  assertAlmostEquals(dragged.heading - start.heading, 100 * 0.005 * 180 / Math.PI, 0.1);
  assertAlmostEquals(apart(dragged.eye, middle), apart(start.eye, middle), 0.01);

  await screen.xdotool("click", 4);
  const zoomed = await camera(({ eye }) => apart(eye, middle) < apart(start.eye, middle) - 1);

  await screen.xdotool("key", "f");
  const flying = await camera(({ mode }) => mode === "fly");
  assertAlmostEquals(apart(flying.eye, zoomed.eye), 0, 0.01);
  await screen.xdotool("keydown", "w");
  const flown = await camera(({ eye }) => apart(eye, flying.eye) > 5);
  await screen.xdotool("keyup", "w");
  const [east, north, up] = flown.eye.map((value, axis) => value - flying.eye[axis]);
  assertAlmostEquals(up, 0, 0.01);
  assertAlmostEquals(Math.atan2(east, north) * 180 / Math.PI, flown.heading, 0.5);

  await screen.xdotool("key", "Escape");
  await camera(({ mode }) => mode === "orbit");
  assertMatch(await screen.xdotool("getwindowname", id), /^acdat - \d/);
  await screen.xdotool("key", "Escape");
  const { code, signal, stderr } = await program.exit();
  assertEquals([code, signal], [0, null], stderr);
});

test("a click prints what is there, H hides the HUD, [ turns the clock back, and it resizes", async () => {
  await using screen = await startXvfb();
  await using program = screen.deno(view("--at", "0xA9B40001 [45 62 66.2] 1 0 0 0"));
  const id = await screen.focus("acdat - .* - orbit$");
  await screen.xdotool("windowmove", "--sync", id, 0, 0);
  const shows = (x, y, what, passes) =>
    eventually(() => passes(screen.capture()(x, y)), () => `${what}: ${screen.capture()(x, y)}`);
  const isOrange = ([red, green, blue]) => red > 1.4 * green && green > 2.5 * blue;
  await shows(240, 160, "the orange block", isOrange);

  await screen.xdotool("mousemove", "--window", id, 240, 160, "click", 1);
  await program.line(
    /^picked static 0x0100000B \(entity \d+\) at 0xA9B4000B \[45\.0+ 66\.0+ 64\.93.*, placed by 0xA9B4FFFE\.objects\.25$/,
  );

  await shows(12, 12, "a dark panel", ([, , blue]) => blue < 110);
  await screen.xdotool("key", "h");
  await shows(12, 12, "the sky", ([, , blue]) => blue > 200);
  // A click on the sky takes the gold off the block.
  await screen.xdotool("mousemove", "--window", id, 12, 12, "click", 1);
  await screen.xdotool("key", "--delay", 5, ...Array(40).fill("bracketleft"));
  await shows(240, 160, "a darker block", ([red]) => red < 150);

  assert(!isOrange(screen.capture()(350, 250)));
  await screen.xdotool("windowsize", id, 700, 500);
  await shows(
    350,
    250,
    "the block in the new middle",
    ([red, , blue]) => red > 2 * blue && red > 25,
  );
  await screen.xdotool("key", "Escape");
  assertEquals((await program.exit()).code, 0);
});

test("Ctrl+C closes the window and disables the plugins", async () => {
  await using screen = await startXvfb();
  await using program = screen.deno(view("--plugin", repoPath("examples/plugin.ts")));
  await screen.focus("acdat - .* - orbit$");
  program.kill("SIGINT");
  const { signal, stderr } = await program.exit();
  assertEquals(signal, null);
  assertMatch(stderr, /disabled, after \d+ entities/);
});

test("the window's drag stays under the ceiling, and from outside a dungeon R leads back", async () => {
  await using screen = await startXvfb();
  await using program = screen.deno(view("--at", "0x01D90100 [60 -10 5] 0 0 0 1", "--stats"));
  await screen.focus("acdat - dungeon 0x01D9 - orbit$");
  await screen.xdotool(..."mousedown 1 mousemove_relative 0 200 mouseup 1".split(" "));
  await program.line(/camera at 0x01D90100 \[\S+ \S+ 5\.70*\]/);
  await screen.xdotool("key", "f", "keydown", "space");
  await screen.xdotool("search", "--sync", "--name", "outside dungeon");
  await screen.xdotool("keyup", "space", "key", "r");
  await program.line(/fly camera at 0x01D90100 \[\S+ \S+ 1\.70*\]/);
});

test("what a click picks turns gold", async () => {
  await using screen = await startXvfb();
  // Before the plain green board.
  await using program = screen.deno(view("--at", "0xA9B4000B [40.75 69 66.4] 0 0 0 1"));
  const id = await screen.focus("acdat - .* - orbit$");
  await screen.xdotool("windowmove", "--sync", id, 0, 0, "key", "h");
  const redness = () => screen.capture()(240, 160)[0] / screen.capture()(240, 160)[1];
  await eventually(() => redness() < 0.6, () => `green, not ${redness()}`);
  await screen.xdotool("mousemove", "--window", id, 240, 160, "click", 1);
  await program.line(/^picked static 0x0100000C/);
  await eventually(() => redness() > 0.7, () => `gold, not ${redness()}`);
});

test("a saved PNG or record shows in the window, and a bad file is named and changes nothing", async () => {
  using mod = tempFolder();
  using dats = openDats(WORLD);
  await using screen = await startXvfb();
  await using program = screen.deno(
    view("--at", "0xA9B40013 [49.25 64 65.4] 1 0 0 0", "--overlay", mod.path, "--cross-check"),
  );
  await screen.xdotool("windowmove", "--sync", await screen.focus("acdat - .* - orbit$"), 0, 0);
  const middle = () => screen.capture()(240, 160),
    shows = (hue) => eventually(() => isHue(hue, middle()), () => `${hue}, not ${middle()}`);
  const [surfaceId] = dats.get(GfxObj, 0x01000006).surfaces;
  const png = `${mod.path}/${formatId(readMaterial(dats, surfaceId).texture.imageId)}.png`;
  const plain = (...rgb) =>
    toPng({ width: 8, height: 8, pixels: new Uint8Array(256).map((_, at) => rgb[at % 4] ?? 255) });
  Deno.writeFileSync(png, plain(0, 0, 255));
  await shows("blue");
  Deno.writeFileSync(png, plain(0, 255, 0).subarray(0, 50));
  await eventually(() => program.stderr().includes(`warning: ${png}`), program.stderr);
  await shows("blue");
  const value = {
    ...dats.get(Surface, surfaceId),
    type: 1,
    origTextureId: 0,
    colorValue: { red: 255, green: 0, blue: 0, alpha: 255 },
  };
  const json = {
    id: formatId(surfaceId),
    type: "Surface",
    value: JSON.parse(Surface.toJson(value)),
  };
  Deno.writeTextFileSync(`${mod.path}/surface.json`, JSON.stringify(json));
  await shows("red");
  Deno.removeSync(`${mod.path}/surface.json`);
  await shows("blue");
  await screen.xdotool("key", "Escape");
  const { code, stderr } = await program.exit();
  assertEquals(code, 0, stderr);
  assertMatch(stderr, /The cross-check found 0 differences/);
});

const portal = (setup, name = 'Way "Down"') =>
  weenie(9, name, 7, { d_i_d: { 1: setup }, position: { 2: [0x01D90100, 60, -10, 0] } }) +
  instance(0x7A9B4001, 9, [0xA9B40025, 96, 100, 199.5]);
const [BLOCK, CRATE] = [0x0100000B, 0x01000006];

test("saved content shows, a click names a portal, N labels it, and E enters it", async () => {
  using folder = tempFolder();
  const file = `${folder.path}/portal.sql`;
  Deno.writeTextFileSync(file, portal(CRATE, "Box"));
  await using screen = await startXvfb();
  await using program = screen.deno(
    view("--at", "0xA9B40025 [96 96 200] 1 0 0 0", "--content", folder.path, "--cross-check"),
  );
  const id = await screen.focus("acdat - .* - orbit$");
  await screen.xdotool("windowmove", "--sync", id, 0, 0);
  const middle = () => screen.capture()(240, 160);
  const showsBlock = () => eventually(() => isHue("orange", middle()), () => `${middle()}`);
  Deno.writeTextFileSync(file, portal(BLOCK));
  await showsBlock();
  Deno.writeTextFileSync(file, portal(CRATE).slice(0, -20));
  await eventually(() => program.stderr().includes(`warning: ${file}`), program.stderr);
  await showsBlock();

  const darkPixels = () => {
    const at = screen.capture();
    return Array.from({ length: 150 }, (_, y) => at(240, y)).filter(([, , blue]) => blue < 140)
      .length;
  };
  const before = darkPixels();
  await screen.xdotool("key", "n");
  await eventually(() => darkPixels() > before + 5, () => "no label");

  await screen.xdotool("mousemove", "--window", id, 240, 160, "click", 1);
  await program.line(
    /^picked weenie 0x0100000B .*, wcid 9 "Way \\"Down\\"", guid 0x7A9B4001, leads to 0x01D90100 \[60/,
  );
  await screen.xdotool("key", "e");
  await screen.focus("acdat - dungeon 0x01D9");
  await screen.xdotool("key", "Escape");
  const { code, stderr } = await program.exit();
  assertEquals(code, 0, stderr);
  assertMatch(stderr, /The cross-check found 0 differences/);
});

test("--weenie follows its file", async () => {
  using folder = tempFolder();
  const file = `${folder.path}/portal.sql`;
  Deno.writeTextFileSync(file, portal(CRATE));
  await using screen = await startXvfb();
  await using program = screen.deno(view("--weenie", "9", "--content", file));
  await screen.xdotool("windowmove", "--sync", await screen.focus("acdat - model - orbit$"), 0, 0);
  const middle = () => screen.capture()(240, 160);
  assert(!isHue("orange", middle()));
  Deno.writeTextFileSync(file, portal(BLOCK));
  await eventually(() => isHue("orange", middle()), () => `${middle()}`);
  await screen.xdotool("key", "Escape");
  assertEquals((await program.exit()).code, 0);
});
