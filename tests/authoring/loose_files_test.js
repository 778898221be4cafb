import { assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { overlayFiles, toPng } from "../../export.ts";
import {
  DatError,
  diffDats,
  GfxObjDegradeInfo,
  LandBlock,
  LanguageString,
  PalSet,
  readImage,
  REGION_ID,
  RenderSurface,
} from "../../mod.ts";
import { hex, RECORDS } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { datsOf, noProblem, palSet, pixel, record, writeFiles } from "../support/dats.js";

const test = await needing("write");

const STORED = {
  portal: [pixel(0x06000001, 0, 0, 0, 255), palSet(0x0F000001, 1), palSet(0x0F000003, 3)],
};

function overlaid(files, warn = noProblem, dats = datsOf(STORED)) {
  using folder = tempFolder();
  return overlayFiles(dats, [writeFiles(folder.path, files)], { warn });
}

function assertRefused(name, data, ...parts) {
  const { message } = assertThrows(() => overlaid({ [name]: data }), DatError);
  for (const part of [name, ...parts]) assertStringIncludes(message, part);
}

const PNG = toPng({ width: 1, height: 1, pixels: hex("01020304") });
const VALUE = { id: 0x31000001, value: "Café’s" };
const WRAPPED = { id: "0x31000001", type: "LanguageString", value: VALUE };
const INDENTED = JSON.stringify(WRAPPED, null, 2);

test("JSON reads the same however an editor saved it", () => {
  const saved = {
    "clean.json": INDENTED,
    "notepad.json": `\uFEFF${INDENTED.replaceAll("\n", "\r\n")}\r\n`,
    "tabs.JSON": `\n\n${JSON.stringify(WRAPPED, null, "\t")}\n\n`,
    "escaped.json": INDENTED.replace("é", "\\u00e9"),
    "reordered.json": JSON.stringify({ value: VALUE, type: " languagestring", id: "31000001" }),
    "lines.jsonl": `\uFEFF\r\n${JSON.stringify(WRAPPED)}\r\n${JSON.stringify(WRAPPED)}\r\n`,
    "list.json": `[${INDENTED}]`,
    "my mod/0X31000001 - Copy.json": JSON.stringify(VALUE),
  };
  for (const [name, text] of Object.entries(saved)) {
    assertEquals(overlaid({ [name]: text }).get(LanguageString, VALUE.id), VALUE, name);
  }
});

test("a typed decimal that is already stored, as the nearest float, changes nothing", () => {
  const level = { id: 0, degradeMode: 1, minDist: 0.1, idealDist: 2.1, maxDist: 50 };
  const value = { id: 0x11000001, degrades: [level] };
  const dats = datsOf({ portal: [record(GfxObjDegradeInfo, value)] });
  const { origin } = overlaid({ "0x11000001.json": JSON.stringify(value) }, noProblem, dats);
  assertEquals(origin.overlay, {});
});

test("JSON that cannot be read names the file and the cause", () => {
  const units = (text) => Array.from(text, (letter) => letter.charCodeAt(0));
  const utf16 = new Uint8Array(Uint16Array.from(units(`\uFEFF${INDENTED}`)).buffer);
  const withValue = (value) => JSON.stringify({ ...WRAPPED, value });
  assertRefused("powershell.json", utf16, "save it as UTF-8");
  assertRefused("ansi.json", Uint8Array.from(units(INDENTED)), "save it as UTF-8");
  assertRefused("empty.json", "\r\n", "empty");
  assertRefused("comma.json", INDENTED.replace(/\n}$/, ",\n}"), "not valid JSON", "line 8");
  assertRefused("cut.jsonl", `${JSON.stringify(WRAPPED)}\n{"id":`, "line 2");
  assertRefused("twice.json", INDENTED.replace('"value": "', '"value": "{", "value": "'), "line 6");
  assertRefused("type.json", INDENTED.replace("LanguageS", "LangageS"), "mean LanguageString");
  assertRefused("range.json", INDENTED.replace("LanguageString", "Setup"), "not the id of a Setup");
  assertRefused("field.json", withValue({ ...VALUE, valeu: "" }), '"valeu"');
  assertRefused("kind.json", withValue({ ...VALUE, value: 3 }), "0x31000001", "found 3");
  assertRefused("own.json", withValue({ ...VALUE, id: 0x31000002 }), "0x31000002");
  assertRefused("0x31000002.json", INDENTED, "is named for 0x31000002");
});

test("two files that disagree about a record are refused", () => {
  const files = { "a.json": INDENTED, "b.json": INDENTED.replace("Caf", "Th") };
  assertThrows(() => overlaid(files), DatError, "changed twice, in different ways, here and in");
});

test("an overlay replaces, adds and hides records, in the order of ids", () => {
  const dats = overlaid({
    "0x0F000001.bin": palSet(0x0F000001, 7)[1],
    "0f000002.bin": palSet(0x0F000002, 8)[1],
    "gone.json": '{"id": "0x0F000003", "type": "PalSet", "value": null}',
  });
  assertEquals([...dats.all(PalSet).map(([id, { palettes }]) => [id, ...palettes])], [
    [0x0F000001, 7],
    [0x0F000002, 8],
  ]);
  assertEquals(dats.has(PalSet, 0x0F000003), false);
});

test("raw bytes must be a record, and a file that is given by name must be named for one", () => {
  assertRefused("0x0F000001.bin", hex("0100000F 05"), "PalSet");
  using folder = tempFolder();
  const path = `${writeFiles(folder.path, { "stone.png": PNG })}/stone.png`;
  assertThrows(() => overlayFiles(datsOf(STORED), [path]), DatError, "begin with the record's id");
});

test("files that are plainly no records are skipped, each by name", () => {
  const others = {
    "notes.txt": "",
    "preview.png": PNG,
    "06122026 screenshot.png": PNG,
    "mod.json": '{"id": "my-mod", "type": "textures", "version": 2}',
    "0x06000001.psd": "",
  };
  const warnings = [];
  const dats = overlaid({ ...others, ".git/x.json": "" }, ({ reason }) => warnings.push(reason));
  assertEquals([warnings.length, dats.origin.overlay], [1, {}]);
  for (const name in others) assertStringIncludes(warnings[0], name);
});

test("a file that is named for a record but cannot be read is refused", () => {
  assertRefused("0x06000001.dds", "DDS ", "save it as PNG");
  assertRefused("0x0A000001.ogg", "OggS", "WAV");
  assertRefused("0x0A000001.mp3", hex("FFFB"), "convert it to WAV");
  assertRefused("0x06000001.png", "GIF89a", "not a PNG");
  assertRefused("0x02000001.png", PNG, "not the id of a RenderSurface");
});

test("an id in a name or in JSON may be decimal", () => {
  const json = { id: `${0x0F000001}`, type: "PalSet", value: { id: 0x0F000001, palettes: [9] } };
  const dats = overlaid({ [`${0x06000001}.png`]: PNG, "a.json": JSON.stringify(json) });
  assertEquals(dats.get(RenderSurface, 0x06000001).sourceData, hex("03020104"));
  assertEquals(dats.get(PalSet, 0x0F000001).palettes, [9]);
});

test("an edited and an untouched copy of one record are no conflict", () => {
  const untouched = toPng(readImage(datsOf(STORED), 0x06000001));
  const dats = overlaid({ "a/0x06000001.png": untouched, "b/0x06000001.png": PNG });
  assertEquals(dats.get(RenderSurface, 0x06000001).sourceData, hex("03020104"));
});

test("released JSON, which lacks them, keeps a landblock's encounter bits", () => {
  const terrain = new Uint16Array(81).fill(0x0784), height = new Uint8Array(81);
  const block = { id: 0xA9B4FFFF, hasObjects: false, terrain, height };
  const stored = datsOf({ cell: [record(LandBlock, block)] });
  const value = {
    ...block,
    terrain: Array(81).fill({ road: 0, type: 1, scenery: 0 }),
    height: [...height],
  };
  const lay = (value) => overlaid({ "0xA9B4FFFF.json": JSON.stringify(value) }, noProblem, stored);
  assertEquals(lay(value).origin.overlay, {});
  value.terrain[0] = { road: 1, type: 1, scenery: 0 };
  value.terrain[1] = { road: 0, type: 1, scenery: 0, encounter: 0 };
  const edited = lay(value);
  assertEquals([...edited.get(LandBlock, block.id).terrain.slice(0, 3)], [0x0785, 0x0004, 0x0784]);
  const [{ fields }] = diffDats(stored, edited, noProblem);
  assertEquals(fields.map(({ path }) => path), ["terrain[0].road", "terrain[1].encounter"]);
});

test("released JSON of an old Region keeps the old layout", () => {
  const vectors = JSON.parse(Deno.readTextFileSync(`${RECORDS}/expected/vectors.json`));
  const { hex: digits, value } = vectors.find(({ name }) => name.includes("8-word"));
  const stored = datsOf({ portal: [[REGION_ID, hex(digits)]] });
  const files = { "0x13000000.json": JSON.stringify({ ...value, version: 9 }) };
  const file = overlaid(files, noProblem, stored).file("portal");
  assertEquals(file.read(file.entry(REGION_ID)), hex(digits).with(8, 9));
});
