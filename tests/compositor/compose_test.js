import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { compose, DatError, LIMITS, openDats, runScript } from "../../mod.ts";
import { decodePng } from "../../src/texture/decode_png.ts";
import * as cli from "../support/cli.js";
import { WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const testWithFiles = await needing("write");
const testWithCli = await needing("run");

const pngAt = (path) => decodePng(Deno.readFileSync(path));
const reference = (id) => pngAt(`${WORLD}/expected/textures/${id}.png`);
const pixelAt = ({ width, pixels }, x, y) => [...pixels.subarray(4 * (y * width + x)).slice(0, 4)];

const SCRIPT = [
  ["set-texture", "0x0600202E", 1],
  ["set-texture", "0x0600DEAD", 2, "#FF00FF"],
  ["draw-texture", 30, 1, 8, 16, 20, 10, 4, 2],
  ["draw-texture", 20, 2, 0, 0, 4, 4, 0, 0],
  ["draw-texture", 10, 3, 0, 0, 1, 1, 0, 0],
];

testWithCli("compose draws a script, lists it and warns of a missing image", async () => {
  using folder = tempFolder();
  const [script, output] = [`${folder.path}/s.json`, `${folder.path}/out.png`];
  Deno.writeTextFileSync(script, JSON.stringify(SCRIPT));
  const { code, stdout, stderr } = await cli.acdat(
    "compose",
    WORLD,
    script,
    "-o",
    output,
    "--list",
  );
  assertEquals(code, 0, stderr);
  assertStringIncludes(stderr, "0x0600DEAD: no such record");
  assertEquals(stdout.trimEnd().split("\n"), [
    "10     blank       0,0 1x1 -> 0,0",
    "20     0x0600DEAD  0,0 4x4 -> 0,0  key 0xFFFF00FF",
    "30     0x0600202E  8,16 20x10 -> 4,2",
  ]);
  const [picture, wood] = [pngAt(output), reference("0600202E")];
  assertEquals([picture.width, picture.height], [24, 12]);
  for (let y = 0; y < 12; y++) {
    for (let x = 0; x < 24; x++) {
      const expected = x >= 4 && y >= 2 ? pixelAt(wood, x + 4, y + 14) : [0, 0, 0, 0];
      assertEquals(pixelAt(picture, x, y), expected);
    }
  }
  await cli.acdatOutput("compose", WORLD, script, "-o", output, "--size", "10x40");
  assertEquals([pngAt(output).width, pngAt(output).height], [10, 40]);
});

testWithCli("compose names a bad command, and writes over nothing", async () => {
  using folder = tempFolder();
  const [script, output] = [`${folder.path}/s.json`, `${folder.path}/out.png`];
  Deno.writeTextFileSync(script, JSON.stringify(SCRIPT));
  assertEquals((await cli.acdat("compose", WORLD, script, "-o", script)).code, 2);
  assertEquals(JSON.parse(Deno.readTextFileSync(script)), SCRIPT);

  Deno.writeTextFileSync(script, JSON.stringify(SCRIPT.with(2, ["draw-texture", 1])));
  Deno.writeTextFileSync(output, "old");
  const { code, stderr } = await cli.acdat("compose", WORLD, script, "-o", output);
  assertEquals([code, Deno.readTextFileSync(output)], [1, "old"]);
  assertStringIncludes(stderr, "s.json: command 3: draw-texture takes");
});

testWithFiles("a script file may be indented, from Windows, or a command on each line", () => {
  using folder = tempFolder();
  const read = (text) => {
    Deno.writeTextFileSync(`${folder.path}/s.json`, text);
    return runScript(`${folder.path}/s.json`);
  };
  const lines = SCRIPT.map((command) => JSON.stringify(command));
  const texts = [
    `\uFEFF${JSON.stringify(SCRIPT, null, "\t").replaceAll("\n", "\r\n")}\r\n\r\n`,
    `[${lines.join(",\n")}]`,
    lines.join("\n"),
  ];
  for (const text of texts) assertEquals(read(text), runScript(SCRIPT));
  assertEquals(read(lines[2]), runScript([SCRIPT[2]]));
  assertEquals(read("[]"), []);
  assertThrows(() => read(""), DatError, "s.json: the file is empty");
  assertThrows(() => read('[["hide", 0x1]]'), DatError, "s.json: this is not valid JSON");
  assertThrows(() => read(" ".repeat(LIMITS.scriptSize + 1)), DatError, "past the limit");
});

testWithFiles("compose refuses a picture with no size, or too much of one", () => {
  using dats = openDats(WORLD);
  const draw = (handle, dx) => ["draw-texture", handle, 1, 0, 0, 128, 128, dx, 0];
  const composed = (script, options) =>
    compose(dats, runScript([["set-texture", "0x06002024", 1], ...script]), options);
  assertThrows(() => composed([draw(1, -128)]), DatError, "no object is in view");
  assertThrows(() => composed([draw(7, 4000)]), DatError, "handle 7 reaches to (4128, 128)");
  assertEquals(composed([draw(7, 4000)], { size: { width: 8, height: 8 } }).width, 8);
  assertThrows(() => composed([], { size: { width: 5000, height: 8 } }), DatError, "limit");
  const pile = Array.from({ length: LIMITS.composedPixels / 128 ** 2 + 1 }, (_, at) => draw(at, 0));
  assertThrows(() => composed(pile), DatError, `the limit of ${LIMITS.composedPixels} pixels`);
  assertThrows(() => compose(dats, runScript(SCRIPT)), DatError, "0x0600DEAD");
});

testWithCli("the example lays an icon between its underlay and its overlay", async () => {
  using folder = tempFolder();
  const [ids, output] = [["0600203B", "0600204F", "0600204C"], `${folder.path}/icon.png`];
  const { code, stderr } = await cli.runScript("examples/item_icon.ts", [WORLD, output, ...ids]);
  assertEquals(code, 0, stderr);
  const [icon, layers] = [pngAt(output), ids.map(reference)];
  assertEquals([icon.width, icon.height], [32, 32]);
  for (let y = 0; y < 32; y++) {
    for (let x = 0; x < 32; x++) {
      const expected = layers.filter(({ width, height }) => x < width && y < height)
        .map((layer) => pixelAt(layer, x, y))
        .reduce((below, top) =>
          below.map((c, at) => at < 3 ? c + (top[at] - c) * top[3] / 255 : c)
        );
      const actual = pixelAt(icon, x, y);
      assert(actual.every((c, at) => Math.abs(c - expected[at]) <= 1), `${x},${y}: ${actual}`);
    }
  }
});
