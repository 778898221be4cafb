import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { bakePak, Dats, openDats } from "../../mod.ts";
import { Viewer } from "../../render.ts";
import { acdat, acdatOutput, scriptCommand } from "../support/cli.js";
import { repoPath, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { assertSame, damage, firstDifference, listening, namesIn, pakAt } from "./support.js";

const testGpu = await needing("write", "gpu");
const testCli = await needing("run");
const testBoth = await needing("run", "gpu");

const SIZE = { width: 200, height: 150 };
const SMALL = repoPath("tests/fixtures/pak");
const SAMPLE_ROW = "0xA9B40013 [58 45 66] 1 0 0 0";
const DUNGEON = "01D9";

async function picturesOf(dats, options) {
  const warn = listening(), said = [], log = { info: (message) => said.push(message) };
  using viewer = await Viewer.open(dats, {
    at: SAMPLE_ROW,
    radius: 0,
    far: 1,
    warn,
    log,
    ...options,
  });
  const pictures = [await viewer.screenshot(SIZE)];
  viewer.layers = { wireframe: true };
  pictures.push(await viewer.screenshot(SIZE));
  await viewer.goTo(DUNGEON);
  pictures.push(await viewer.screenshot(SIZE));
  return { pictures, warnings: warn.messages, said };
}

testGpu("the pictures and warnings are identical with a pak, even a damaged one", async () => {
  using folder = tempFolder();
  using dats = openDats(WORLD);
  const pak = `${folder.path}/a.pak`;
  const live = await picturesOf(dats, {});
  const said = [`Baking ${pak}, since it does not exist yet.`];
  assertSame(await picturesOf(dats, { pak }), { ...live, said });
  assertEquals(pakAt(pak).header.scope, { landblock: 0xA9B4, radius: 0 });

  await bakePak(dats, pak, { workers: 1 });
  damage(pak, "model 0x01000006");
  const damaged = await picturesOf(dats, { pak });
  assertSame(damaged.pictures, live.pictures);
  assertEquals([damaged.said, damaged.warnings.length], [[], live.warnings.length + 1]);
  assertMatch(damaged.warnings.join(), /the blob of model 0x01000006 is damaged/);
});

testGpu("stale geometry is never drawn, also on a device without BCn", async () => {
  using folder = tempFolder();
  using dats = openDats(WORLD);
  const pak = `${folder.path}/a.pak`, file = dats.file("portal");
  await bakePak(dats, pak, { workers: 1 });
  const portal = new Map([[0x01000006, {
    bytes: file.read(file.entry(0x01000004)).with(0, 6),
    date: 0,
  }]]);
  using modded = new Dats({ ...dats.origin, overlay: { portal } });
  const options = { compressedTextures: false };
  const said = [`Baking ${pak}, since it was baked without an overlay.`];
  assertSame(await picturesOf(modded, { ...options, pak }), {
    ...await picturesOf(modded, options),
    said,
  });
});

testGpu("the wireframe draws lines on a model and nowhere else, and leaves no trace", async () => {
  using dats = openDats(WORLD);
  using viewer = await Viewer.open(dats, { model: { sourceId: 0x01000006 } });
  assertEquals(viewer.layers.wireframe, false);
  const plain = await viewer.screenshot(SIZE);
  viewer.layers = { wireframe: true };
  const { pixels } = await viewer.screenshot(SIZE);
  let [covered, lined] = [0, 0];
  for (let at = 0; at < pixels.length; at += 4) {
    const isNear = (step) => plain.pixels[at + 3 + step] > 0;
    if (isNear(0)) covered++;
    if (!firstDifference(pixels.subarray(at, at + 4), plain.pixels.subarray(at, at + 4))) continue;
    lined++;
    const steps = [-1, 0, 1].flatMap((y) => [-1, 0, 1].map((x) => 4 * (y * SIZE.width + x)));
    assert(steps.some(isNear), `pixel ${at / 4} is off the crate`);
  }
  assert(lined > 0.05 * covered && lined < 0.5 * covered, `${lined} of ${covered} pixels`);
  viewer.layers = { wireframe: false };
  assertSame(await viewer.screenshot(SIZE), plain);
});

testBoth(
  "view --pak uses what bake wrote, says why it bakes again, and spares other files",
  async () => {
    using folder = tempFolder();
    const [pak, png] = [`${folder.path}/my town.pak`, `${folder.path}/a.png`];
    const baked = await acdatOutput("bake", WORLD, "-o", pak, "--at", "a9b4", "--radius", "1");
    assertMatch(
      baked,
      /my town.pak: \d+ meshes, \d+ textures, 1 left to the dats; [\d,]+ bytes in /,
    );
    const view = (...args) =>
      acdat(
        "view",
        WORLD,
        ..."--radius 0 --far 0 --size 64x48 --screenshot".split(" "),
        png,
        ...args,
      );
    const used = await view("--pak", pak);
    assertEquals([used.code, used.stderr.includes("Baking")], [0, false]);
    const { stderr } = await view("--pak", pak, "--no-highres");
    assertStringIncludes(stderr, `Baking ${pak}, since it was baked with a highres dat.`);
    assertEquals(pakAt(pak).header.scope, { landblock: 0xA9B4, radius: 1 });

    const picture = Deno.readFileSync(png), refused = await view("--pak", png);
    assertEquals(refused.code, 1);
    assertStringIncludes(refused.stderr, `${png}: it is not a pak`);
    assertSame(Deno.readFileSync(png), picture);
  },
);

testCli(
  "an interrupted bake leaves the old pak whole, and Ctrl+C leaves nothing else",
  async () => {
    using folder = tempFolder();
    const pak = `${folder.path}/a.pak`, old = Deno.readFileSync(`${SMALL}/format1.pak`);
    Deno.writeFileSync(pak, old);
    for (const signal of ["SIGINT", "SIGKILL"]) {
      const child = scriptCommand("cli.ts", ["bake", WORLD, "-o", pak]).spawn();
      const ended = child.output();
      for (let isOver = false; !isOver && namesIn(folder.path).length === 1;) {
        isOver = await Promise.race([ended, new Promise((resolve) => setTimeout(resolve, 2))]);
      }
      child.kill(signal);
      const { code } = await ended;
      assertSame(Deno.readFileSync(pak), old);
      if (signal === "SIGINT") assertEquals([code, namesIn(folder.path)], [130, ["a.pak"]]);
    }
  },
);
