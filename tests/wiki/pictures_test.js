import { assert, assertEquals, assertRejects, assertStringIncludes } from "@std/assert";
import * as fc from "fast-check";
import { unzipSync } from "fflate/browser";
import { loadContent, weenieLook, weeniesNamed } from "../../content.ts";
import { writeDemo } from "../../demo.ts";
import { extractIcons, extractPortraits, IconPainter, toPng } from "../../export.ts";
import { Viewer } from "../../render.ts";
import { DatError, Dats, openDats, SpellComponentTable, SpellTable } from "../../mod.ts";
import { pictureNames } from "../../src/wiki/file_names.ts";
import { contentOf, weenie } from "../content/support.js";
import { namesIn } from "../support/dats.js";
import { readPng } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { CLEAR, pixelAt, SQL, wikiOrigin } from "./support.js";

const test = await needing("write"), gpuTest = await needing("write", "gpu");

const namesOf = (
  ...names
) => [...pictureNames(names.map((name, at) => [at + 1, { name }])).values()];
const colorsOf = (image) => [0, 1, 2, 3].map((x) => pixelAt(image, x).join());

Deno.test("a name becomes that of a file which any system takes", () => {
  assertEquals(
    namesOf(
      "Door",
      "DOOR",
      "Door (2)",
      "../a/b\\c",
      "nul",
      "Com1.txt",
      "",
      "-rf.",
      "a_b",
      "a b",
      "e\u0301",
      "É",
      "a\u202Eb?",
    ),
    [
      "Door",
      "DOOR (2)",
      "Door (2) (3)",
      "a b c",
      "(nul)",
      "(Com1).txt",
      "(7)",
      "rf",
      "a b",
      "a b (10)",
      "é",
      "É (12)",
      "a b (13)",
    ]
      .map((stem) => `${stem}.png`),
  );
});

Deno.test("whatever the names, their files differ in more than case, and stay in the folder", () => {
  const piece = fc.constantFrom(
    ..."aA ./\\:ßİ😀\0\uD800",
    "(1)",
    "(2)",
    "..",
    "con",
    "ss",
    "😀".repeat(90),
  );
  const name = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(""));
  fc.assert(
    fc.property(fc.array(name, { maxLength: 30 }), (names) => {
      const files = namesOf(...names);
      assertEquals(new Set(files.map((file) => file.toUpperCase())).size, names.length);
      for (const file of files) {
        assert(
          !/[/\\:\p{C}]|^[. ]|^con\./iu.test(file) && new TextEncoder().encode(file).length < 200,
          file,
        );
      }
    }),
    { seed: 1 },
  );
});

test("a spell lies on its scarab's ground, with an outline and a mark that its flags choose", () => {
  const dats = new Dats(wikiOrigin()), painter = new IconPainter(dats);
  const { spells } = dats.get(SpellTable, SpellTable.firstId);
  assertEquals([1, 2, 3].map((id) => colorsOf(painter.spell(spells.get(id)))), [
    ["9,9,9,255", "107,1,0,255", "104,2,0,255", "104,3,0,255"],
    ["9,9,9,255", "106,1,0,255", "105,2,0,255", "108,0,0,255"],
    ["9,9,9,255", "107,1,0,255", "104,2,0,255", "109,0,0,255"],
  ]);
  const scarab = dats.get(SpellComponentTable, SpellComponentTable.firstId).components.get(1);
  assertEquals(colorsOf(painter.component(scarab)), [
    "9,9,9,255",
    "0,0,0,255",
    "0,0,0,0",
    "0,0,0,0",
  ]);
});

test("a weenie has its type's ground, its underlay and overlay, and the outline of its first effect", () => {
  const painter = new IconPainter(new Dats(wikiOrigin())), content = contentOf(SQL);
  assertEquals([20, 21].map((wcid) => colorsOf(painter.weenie(content.weenie(wcid)))), [
    ["80,80,80,255", "103,1,0,255", "70,70,70,255", "103,3,0,255"],
    ["9,9,9,255", "0,1,0,255", "102,2,0,255", "102,3,0,255"],
  ]);
  assertEquals(painter.weenie(content.weenie(14)), undefined);
});

test("icons go to a folder or a zip under their names, and an edited one is kept", async () => {
  using folder = tempFolder();
  const dats = new Dats(wikiOrigin()),
    content = contentOf(SQL),
    out = `${folder.path}/out`,
    warnings = [];
  const { failed } = await extractIcons(dats, out, {
    content,
    warn: ({ message }) => warnings.push(message),
  });
  const names = namesIn(out);
  assertEquals(names.filter((name) => !name.startsWith("components/")), [
    "skills/Melee Defense.png",
    "spells/=HYPERLINK( x ).png",
    "spells/Strength Other I.png",
    "spells/Weakness Self VII.png",
    "weenies/Fiery Mail.png",
    "weenies/Épée a b.png",
  ]);
  assertEquals([failed, warnings.length], [1, 1]);
  assertStringIncludes(warnings[0], "no spells/STRENGTH OTHER I (4).png");
  await extractIcons(dats, `${out}.zip`, { content });
  assertEquals(Object.keys(unzipSync(Deno.readFileSync(`${out}.zip`))).sort(), names);

  const edited = `${out}/weenies/Fiery Mail.png`;
  Deno.writeTextFileSync(edited, "mine");
  assertEquals((await extractIcons(dats, out, { content, weenies: [20] })).kept, [edited]);
  assertEquals(Deno.readTextFileSync(edited), "mine");
  await extractIcons(dats, out, { content, weenies: [20], force: true });
  assertEquals(pixelAt(readPng(edited), 2), [70, 70, 70, 255]);
  await assertRejects(
    () => extractIcons(dats, `${out}.png`),
    DatError,
    "one file holds one picture",
  );
});

gpuTest(
  "portraits are transparent around the thing, from one start of the GPU and in any order alike",
  async () => {
    using folder = tempFolder();
    const dats = new Dats(wikiOrigin()),
      content = contentOf(SQL, weenie(1, "Lost", 1, { d_i_d: { 1: 0x0200DEAD } }));
    const { gpu } = navigator, request = gpu.requestAdapter;
    let starts = 0;
    gpu.requestAdapter = (options) => (starts++, request.call(gpu, options));
    const { files, failed } = await extractPortraits(dats, folder.path, { content, size: 48 })
      .finally(() => delete gpu.requestAdapter);
    assertEquals([starts, files.png, failed], [1, 9, 1]);
    assert(!namesIn(folder.path).some((name) => /Hidden|Generator|Lost/.test(name)));

    // The chest is the one with a red lid.
    const chest = readPng(`${folder.path}/portraits/grey rat (16).png`);
    const colors = Array.from({ length: 48 * 48 }, (_, at) => pixelAt(chest, at));
    assertEquals([chest.width, colors[0], pixelAt(chest, 24, 24)[3]], [48, CLEAR, 255]);
    assert(colors.some(([red, green, , alpha]) => alpha === 255 && red > 2 * green));
    const again = await extractPortraits(dats, folder.path, {
      content,
      weenies: [21],
      models: [0x02000004],
      size: 48,
    });
    assertEquals([again.files.png, again.kept], [2, []]);
    assertEquals(readPng(`${folder.path}/models/0x02000004.png`).data, chest.data);
  },
);

gpuTest("a portrait is the viewer's picture, with what is held and seen through", async () => {
  using folder = tempFolder();
  writeDemo(folder.path);
  using dats = openDats(folder.path);
  const content = loadContent(`${folder.path}/content.sql`), file = `${folder.path}/a.png`;
  const [{ wcid }] = weeniesNamed(content, "The Pale Warden"),
    model = weenieLook(dats, content, wcid);
  assert(model.held.length > 0 && model.translucency > 0);
  await extractPortraits(dats, file, { content, weenies: [wcid], size: 64 });
  using viewer = await Viewer.open(dats, { model });
  assertEquals(Deno.readFileSync(file), toPng(await viewer.screenshot({ width: 64, height: 64 })));
});
