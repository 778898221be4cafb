import { assert, assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { unzipSync, zipSync } from "fflate/browser";
import { Command } from "commander";
import { writeDemo } from "../../demo.ts";
import { landblocksToGlbs } from "../../export.ts";
import { EnvCell, openDats } from "../../mod.ts";
import { addModelOptions, appearanceOf } from "../../src/cli/model_options.ts";
import { acdat, acdatOutput, runScript } from "../support/cli.js";
import { readPng, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { named, namesIn, readGlb } from "./glb.js";

const test = await needing("run");

function choiceOf(line) {
  const command = addModelOptions(new Command()).exitOverride().configureOutput({ writeErr() {} });
  const appearance = appearanceOf(command.parse(line.split(" "), { from: "user" }).opts());
  return JSON.parse(JSON.stringify({ appearance }));
}

Deno.test("model options become an appearance", () => {
  const line =
    "--clothing 1000000a --clothing 0x10000002:3:1 --template 14 --shade .5 --part 16:0100005a " +
    "--texture 0:05000001:05000002 --palette 04000001 --palette 04000002:192:64 --base-palette 0400007E";
  assertEquals(choiceOf(line), {
    appearance: {
      clothing: [{ tableId: 0x1000000A, template: 14, shade: 0.5 }, {
        tableId: 0x10000002,
        template: 3,
        shade: 1,
      }],
      parts: [{ partIndex: 16, partId: 0x0100005A }],
      textures: [{ partIndex: 0, oldTexture: 0x05000001, newTexture: 0x05000002 }],
      recolors: [{ paletteId: 0x04000001, offset: 0, count: 2048 }, {
        paletteId: 0x04000002,
        offset: 192,
        count: 64,
      }],
      paletteId: 0x0400007E,
    },
  });
});

Deno.test("a model option that is malformed or would do nothing says why", () => {
  for (
    const [line, reason] of [
      ["--part 0100005A", "like 16:0x0100005A"],
      ["--texture 0:06000001:05000002", "SurfaceTexture ids start at 0x05000000"],
      ["--clothing 10000001:1:2", "from 0 to 1"],
      ["--animation 03000001 --motion 5", "need a MotionTable"],
      ["--motion Wave,Wlak", '"Wlak" is no motion'],
      ["--stance Lazy", "like NonCombat"],
      ["--wear Hat", "needs --character"],
      ["--wear Tunic:14:7", "The shade of Tunic must be from 0 to 1, not 7"],
      ["--template 3", "need --clothing"],
      ["--clothing 10000001 --shade 1", "add --template"],
      ["--base-palette 04000001", "add --palette"],
    ]
  ) assertThrows(() => choiceOf(line), Error, reason);
});

/** Runs `export`, and gives its result with the file's `root` and the name of its `scene`. */
async function exported(...args) {
  using folder = tempFolder();
  const path = `${folder.path}/new folder/out.GLB`;
  const result = await acdat("export", WORLD, ...args, "-o", path);
  if (result.code !== 0) {
    assertEquals([...Deno.readDirSync(folder.path)], []);
    return result;
  }
  const root = await readGlb(Deno.readFileSync(path));
  return { ...result, root, scene: root.getDefaultScene().getName() };
}

test("export takes a model, a cell, a dungeon or land", async () => {
  const [model, cell, dungeon, land] = await Promise.all([
    exported("2000004", "--part", "1:0100000a", "--animation", "03000001"),
    exported("0x01d90103"),
    exported("0x01D90100 [60 -10 0] 1 0 0 0"),
    exported("42.1N, 33.6E", "--radius", "1", "--ground-size", "4"),
  ]);
  assertEquals([model, cell, dungeon, land].map(({ scene }) => scene), [
    "0x02000004",
    "0x01D90103",
    "dungeon 0x01D9",
    "land 0xA9B4",
  ]);
  assertEquals(model.root.listSkins()[0].listJoints()[2].getExtras(), { id: "0x0100000A" });
  assertEquals(model.root.listAnimations()[0].getName(), "0x03000001");
  assertEquals(namesIn(named(land.root, "land 0xA9B4")).length, 9);
  assertStringIncludes(land.stderr, "0x0200DEAD");
});

test("an id that is both a model and a cell is the model, unless --dat says otherwise", async () => {
  using dats = openDats(WORLD), overlay = tempFolder();
  const cell = { ...dats.get(EnvCell, 0x01D90101), id: 0x01000100 };
  const json = `{"id": "0x01000100", "type": "EnvCell", "value": ${EnvCell.toJson(cell)}}`;
  Deno.writeTextFileSync(`${overlay.path}/0x01000100.json`, json);
  const [model, room] = await Promise.all(
    [[], ["--dat", "cell"]].map((more) => exported("01000100", "--overlay", overlay.path, ...more)),
  );
  assertStringIncludes(model.stderr, "add --dat cell");
  assertEquals([model, room].map(({ root }) => root.listMeshes()[0].getName().slice(0, 4)), [
    "0x01",
    "0x0D",
  ]);
});

test("export names what it cannot do, and writes nothing", async () => {
  await Promise.all([
    [["0200DEAD"], 1, "Setup 0x0200DEAD: no such record"],
    [["06002000"], 2, "`acdat extract` writes this RenderSurface"],
    [["A9B4", "--palette", "04000001"], 2, "Only a model"],
    [["02000004", "--motion", "Wave"], 1, "Setup 0x02000004: it names no MotionTable"],
    [["A9B4", "--radius", "9"], 2, "Add --split"],
    [["A9B4", "--split"], 2, "-o is a folder"],
    [["02000004", "--radius", "1"], 2, "are for land"],
  ].map(async ([args, status, reason]) => {
    const { code, stderr } = await exported(...args);
    assertStringIncludes(stderr, reason);
    assertEquals(code, status);
  }));
});

test("the command writes the library's bytes, also with a file for each landblock", async () => {
  using dats = openDats(WORLD), folder = tempFolder();
  await acdatOutput(
    "export",
    WORLD,
    "A9B4",
    "--radius",
    "1",
    "--split",
    "--collision",
    "-o",
    folder.path,
  );
  const files = [...landblocksToGlbs(dats, 0xA9B4, { radius: 1, collision: true })];
  assert(files[0].bytes.length > 2 ** 20, "it is moved in several blocks");
  assertEquals([...Deno.readDirSync(folder.path)].length, 9);
  for (const { landblock, bytes } of files) {
    assertEquals(
      Deno.readFileSync(`${folder.path}/0x${landblock.toString(16).toUpperCase()}.glb`),
      bytes,
    );
  }
});

test("a weenie or a character comes dressed and armed, with motions by name", async () => {
  using folder = tempFolder();
  writeDemo(folder.path);
  const run = (...args) => acdat("export", folder.path, "--content", folder.path, ...args);
  const glb = async (name, ...args) => {
    const { code, stderr } = await run(...args, "-o", `${folder.path}/${name}.glb`);
    assertEquals([code, stderr], [0, ""]);
    return readGlb(Deno.readFileSync(`${folder.path}/${name}.glb`));
  };
  const player = ["--character", "islander FEMALE, hair-colour = 2"];
  const [guard, woman, motions, bodies, clash] = await Promise.all([
    glb("a", "--weenie", "Watchman Aldous", "--motion", "ALL"),
    glb("b", ...player, "--wear", "dress:14:0.5", "--wear", "staff", "--motion", "wave,0x45000005"),
    run("--weenie", "door", "--motion", "list"),
    run("--character", "list"),
    run(...player, "--wear", "staff", "--wear", "spear", "-o", `${folder.path}/c.glb`),
  ]);
  const actionsOf = (root) => root.listAnimations().map((animation) => animation.getName());
  const holderOf = (root, name) => named(root, name).getParentNode().getName().slice(0, 7);
  assertEquals(actionsOf(guard), ["NonCombat Ready", "NonCombat WalkForward", "NonCombat Wave"]);
  assertEquals([holderOf(guard, "Spear"), holderOf(guard, "Round Shield")], ["part 15", "part 11"]);
  assertEquals(actionsOf(woman), ["NonCombat Wave", "NonCombat WalkForward"]);
  assertEquals([named(woman, "Islander Female").getScale(), holderOf(woman, "Staff")], [[
    0.95,
    0.95,
    0.95,
  ], "part 15"]);
  const jointsOf = (root) => root.listSkins()[0].listJoints().map((joint) => joint.getName());
  assertEquals(jointsOf(woman), jointsOf(guard), "outfits share their joints");
  assertMatch(motions.stdout, /^NonCombat Off to On +link +0.70 s$/m);
  assertMatch(bodies.stdout, /^Islander Female +hairStyle=0..1 hairColor=0..4/m);
  assertStringIncludes(clash.stderr, 'needs the hand that holds "Staff"');
});

test("map draws the world, or the plan of a dungeon, and only to a PNG", async () => {
  using folder = tempFolder();
  const map = (name, ...args) => acdat("map", WORLD, ...args, "-o", `${folder.path}/${name}`);
  const [, plan, dat] = await Promise.all([
    map("world.png"),
    map("plan.png", "01d9", "--size", "64"),
    map("client_portal.dat"),
  ]);
  const sizes = ["world", "plan"].map((name) => readPng(`${folder.path}/${name}.png`)).map((
    { width, height },
  ) => [width, height]);
  assertEquals(sizes, [[2041, 2041], [44, 64]]);
  assertStringIncludes(plan.stdout, "1 m a pixel, top left at x 43 y -3, floors from -6 m");
  assertEquals([dat.code, [...Deno.readDirSync(folder.path)].length], [2, 2]);
});

test("the town example writes the village and the land around it", async () => {
  using folder = tempFolder();
  const path = `${folder.path}/town.glb`;
  const { code, stderr } = await runScript("examples/town.ts", [WORLD, "42.1N, 33.6E", path]);
  assertEquals(code, 0, stderr);
  const root = await readGlb(Deno.readFileSync(path));
  assertEquals(namesIn(named(root, "land 0xA9B4")).length, 9);
  assert(namesIn(named(root, "0xA9B4")).includes("buildings"));
});

test("--split keeps a file that was edited, unless it is forced", async () => {
  using folder = tempFolder();
  const split = (...more) =>
    acdat("export", WORLD, "A9B4", "--split", "--ground-size", "4", "-o", folder.path, ...more);
  const file = `${folder.path}/0xA9B4.glb`;
  assertEquals([(await split()).code, (await split()).code], [0, 0]);
  Deno.writeTextFileSync(file, "mine");
  assertEquals([(await split()).code, Deno.readTextFileSync(file)], [1, "mine"]);
  assertEquals([(await split("--force")).code, Deno.readTextFileSync(file).slice(0, 4)], [
    0,
    "glTF",
  ]);
});

test("extract replaces its own zip, and another only if it is forced", async () => {
  using folder = tempFolder();
  const zip = `${folder.path}/a.zip`,
    extract = (...more) => acdat("extract", WORLD, ...more, "-o", zip);
  assertEquals([(await extract("0x0A000001")).code, (await extract("0x0600202A")).code], [0, 0]);
  const edited = zipSync({
    ...unzipSync(Deno.readFileSync(zip)),
    "art/mine.txt": new Uint8Array(1),
  });
  Deno.writeFileSync(zip, edited);
  assertEquals([(await extract("0x0A000001")).code, Deno.readFileSync(zip)], [1, edited]);
  assertEquals((await extract("0x0A000001", "--force")).code, 0);
  assertEquals(Object.keys(unzipSync(Deno.readFileSync(zip))).length, 1);
});
