import { assertEquals, assertMatch, assertStringIncludes, assertThrows } from "@std/assert";
import { encode } from "fast-png";
import { overlayFiles } from "../../export.ts";
import {
  DatError,
  GfxObjDegradeInfo,
  LanguageString,
  openDats,
  PalSet,
  PixelFormat,
  RenderSurface,
  Wave,
} from "../../mod.ts";
import { hex, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { datsOf, noProblem, palSet, pixel, record, writeFiles } from "./support.js";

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
  assertThrows(() => overlaid(files), DatError, "changed twice");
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

test("raw bytes must be a record, and a file must be named for one", () => {
  assertRefused("0x0F000001.bin", hex("0100000F 05"), "PalSet");
  assertRefused("stone.png", hex("00"), "must begin with the record's id");
});

test("other files in a folder are skipped with one warning", () => {
  const warnings = [];
  overlaid({ "notes.txt": "", "Thumbs.db": "", ".git/x.json": "" }, (w) => warnings.push(w.reason));
  assertEquals(warnings.length, 1);
  assertMatch(warnings[0], /Thumbs.db and 1 more/);
});

const png = (options, data) => encode({ width: 2, height: 1, data, ...options });

test("a PNG of any kind is stored as A8R8G8B8", () => {
  const bytes = (...values) => Uint8Array.from(values);
  const cases = [
    [png({ channels: 4 }, bytes(1, 2, 3, 4, 5, 6, 7, 8)), "03020104 07060508"],
    [png({ channels: 3 }, bytes(255, 0, 0, 0, 0, 255)), "0000FFFF FF0000FF"],
    [png({ channels: 2 }, bytes(9, 1, 8, 2)), "09090901 08080802"],
    [png({ channels: 1, depth: 16 }, Uint16Array.of(0xFFFF, 0x8080)), "FFFFFFFF 808080FF"],
    [png({ channels: 1, depth: 1 }, bytes(0x80)), "FFFFFFFF 000000FF"],
    [
      png({ channels: 1, palette: [[1, 2, 3, 0], [4, 5, 6, 255]] }, bytes(1, 0)),
      "060504FF 03020100",
    ],
  ];
  for (const [file, expected] of cases) {
    const image = overlaid({ "0x06000001.PNG": file }).get(RenderSurface, 0x06000001);
    const { width, format, dataCategory, sourceData } = image;
    assertEquals([width, format, dataCategory], [2, PixelFormat.A8R8G8B8, 6]);
    assertEquals(sourceData, hex(expected));
  }
});

test("a PNG that is damaged or too large is refused", () => {
  const file = png({ channels: 3 }, new Uint8Array(6));
  assertRefused("0x06000001.png", file.subarray(0, 45), "damaged");
  assertRefused("0x06000001.png", hex("FFD8FFE0"), "not a PNG");
  assertRefused("0x06000001.png", file.with(17, 1), "4096");
  assertRefused("0x02000001.png", file, "not the id of a RenderSurface");
});

test("a PNG over a paletted image warns that it can no longer be dyed", () => {
  using world = openDats(WORLD);
  const warnings = [];
  const files = { "0x0600202E.png": png({ channels: 3 }, new Uint8Array(6)) };
  using _ = overlaid(files, ({ message }) => warnings.push(message), world);
  assertEquals(warnings.length, 1);
  assertMatch(warnings[0], /0x0600202E.png: .*no longer be dyed/);
});

test("a WAV from an editor is stored as the client's are", () => {
  const format = "0100 0100 112B0000 22560000 0200 1000";
  const wav = (format) =>
    hex(`52494646 34000000 57415645  666D7420 10000000 ${format}
      4C495354 03000000 616263 00  64617461 04000000 01020304`);
  const { header, data } = overlaid({ "0x0A000001.wav": wav(format) }).get(Wave, 0x0A000001);
  assertEquals([header, data], [hex(`${format} 0000`), hex("01020304")]);
  assertRefused("0x0A000001.wav", wav(format.replace(/1000$/, "1800")), "24 bits");
  assertRefused("0x0A000001.wav", wav(format).subarray(0, -1), "ends before");
  assertRefused("0x0A000001.mp3", hex("FFFB"), "convert it to WAV");
});
