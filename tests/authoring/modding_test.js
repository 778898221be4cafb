// A modder's round: extract, edit, look through overlays, patch.
import { assertEquals, assertThrows } from "@std/assert";
import { writeDemo } from "../../demo.ts";
import { overlayFiles, patchDats } from "../../export.ts";
import { DatError, openDats, verifyDats } from "../../mod.ts";
import { acdatOutput } from "../support/cli.js";
import { needing, tempFolder } from "../support/test.js";
import { datsOf, jsonLines, palSet, writeDats, writeFiles } from "../support/dats.js";

const test = await needing("run");

const palSetJson = (id, ...palettes) =>
  JSON.stringify({ type: "PalSet", id, value: { id, palettes } });

/** Lays one file over the dats, and gives the result and the warnings. */
function overlaid(dats, name, content) {
  using folder = tempFolder();
  const warnings = [], warn = ({ reason }) => warnings.push(reason);
  return [overlayFiles(dats, [writeFiles(folder.path, { [name]: content })], { warn }), warnings];
}

test("deleting needs a type, and says when there is nothing to delete", () => {
  using dats = datsOf({ portal: [palSet(0x0F000001, 1)] });
  const untyped = '{"id": "0x0F000001", "value": null}';
  assertThrows(() => overlaid(dats, "a.json", untyped), DatError, 'give its "type"');
  const absent = '{"id": "0x0F000002", "type": "PalSet", "value": null}';
  assertEquals(overlaid(dats, "a.json", absent)[1], ["no such record to delete"]);
});

test("several overlays all count", async () => {
  using folder = tempFolder();
  const dats = writeDats(`${folder.path}/dats`, {});
  const overlays = [0x0F000001, 0x0F000002]
    .flatMap((
      id,
    ) => ["--overlay", writeFiles(`${folder.path}/${id}`, { "a.json": palSetJson(id) })]);
  const changes = jsonLines(await acdatOutput("diff", dats, "--json", ...overlays));
  assertEquals(changes.map(({ id }) => id), ["0x0F000001", "0x0F000002"]);
});

test("an iteration is set though the files change nothing", () => {
  using folder = tempFolder();
  using dats = datsOf({ portal: [palSet(0x0F000001, 1)] });
  const files = [writeFiles(`${folder.path}/mod`, { "a.json": palSetJson(0x0F000001, 1) })];
  patchDats(dats, `${folder.path}/out`, { files, iteration: 3000 });
  using patched = openDats(`${folder.path}/out`);
  assertEquals(verifyDats(patched).dats.map(({ iteration }) => iteration), [3000, 3000]);
});

test("a demo does not replace a patched copy of one", () => {
  using folder = tempFolder();
  writeDemo(`${folder.path}/demo`, { scale: 0.001 });
  using dats = openDats(`${folder.path}/demo`);
  patchDats(dats, `${folder.path}/mine`);
  assertThrows(() => writeDemo(`${folder.path}/mine`), DatError, "not from a demo");
});
