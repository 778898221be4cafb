// A mod's folder and its zip, written and read again.
import { assert, assertEquals, assertMatch, assertThrows } from "@std/assert";
import { unzipSync, zipSync } from "fflate/browser";
import {
  DatError,
  diffDats,
  LandBlock,
  LandBlockInfo,
  openDats,
  PalSet,
  readImage,
  Wave,
} from "../../mod.ts";
import {
  overlayFiles,
  patchDats,
  placeObject,
  putImage,
  saveMod,
  watchFiles,
} from "../../modding.ts";
import { acdat, acdatOutput } from "../support/cli.js";
import { datsOf, namesIn, noProblem, palSet, record, writeFiles } from "../support/dats.js";
import { RECORDS, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("run");
const [A, B] = [0x0F000001, 0x0F000002];
const palSetJson = (id, ...palettes) =>
  JSON.stringify({ id, type: "PalSet", value: { id, palettes } });

test("every conformance record comes back from a zip with its bytes", () => {
  using folder = tempFolder(), records = openDats(RECORDS);
  const empty = datsOf({ highres: [], local: [] }), zip = `${folder.path}/all.zip`;
  // The properties in other records are read by this one.
  const master = records.file("portal").entry(0x39000001);
  empty.apply([{
    dat: "portal",
    id: master.id,
    record: { bytes: records.file("portal").read(master), date: 0 },
  }]);
  saveMod(records, zip, { original: empty });
  using back = overlayFiles(empty, [zip], { warn: noProblem });
  assertEquals([...diffDats(records, back, noProblem)], []);
});

test("images, deletions and cleared encounter bits come back from a folder", () => {
  using folder = tempFolder(), dats = openDats(WORLD);
  const land = dats.get(LandBlock, 0xA9B4FFFF);
  dats.put(LandBlock, land.id, { ...land, terrain: land.terrain.map((word) => word | 0x80) });
  using changed = dats.fork();
  changed.put(LandBlock, land.id, land);
  changed.delete(Wave, 0x0A000001);
  for (const id of [0x0600202A, 0x06FF0001]) putImage(changed, id, readImage(dats, 0x0600202B));
  saveMod(changed, folder.path, { original: dats });
  using back = overlayFiles(dats, [folder.path], { warn: noProblem });
  assertEquals([...diffDats(changed, back, noProblem)], []);
  assert(namesIn(folder.path).includes("RenderSurface/0x06FF0001.portal.A8R8G8B8.png"));
});

test("steps add up in a mod, and none writes over an edit unless it is forced", async () => {
  using folder = tempFolder(), dats = openDats(WORLD);
  const mod = `${folder.path}/mod`, file = `${mod}/LandBlockInfo/0xA9B4FFFE.json`;
  const place = (...more) =>
    acdat("edit", WORLD, "place", "0x01000006", "0xA9B40019", "-o", mod, ...more);
  const count = dats.get(LandBlockInfo, 0xA9B4FFFE).objects.length;
  assertEquals(
    [(await place()).stdout, (await place()).stdout],
    [0, 1].map((at) => `0xA9B4FFFE.objects.${count + at}\n`),
  );
  const json = JSON.parse(Deno.readTextFileSync(file));
  json.value.objects[0].frame.origin.z = 99;
  Deno.writeTextFileSync(file, JSON.stringify(json));
  const refused = await place();
  assertEquals([refused.code, Deno.readTextFileSync(file)], [1, JSON.stringify(json)]);
  assertMatch(refused.stderr, /0xA9B4FFFE.json: it was edited/);
  await place("--force");
  using overlaid = overlayFiles(dats, [mod]);
  const { objects } = overlaid.get(LandBlockInfo, 0xA9B4FFFE);
  assertEquals([objects.length, objects[0].frame.origin.z], [count + 3, 99]);
});

test("a step that undoes another leaves a mod that changes nothing", async () => {
  using folder = tempFolder();
  const edit = (...args) => acdatOutput("edit", WORLD, ...args, "-o", folder.path);
  await edit("remove", (await edit("place", "0x01000003", "0xA9B40001")).trim());
  assertEquals(await acdatOutput("diff", WORLD, "--overlay", folder.path), "");
});

test("a file that changes several records is never rewritten", () => {
  using folder = tempFolder();
  const original = datsOf({}), lines = `${palSetJson(A, 1)}\n${palSetJson(B, 2)}`;
  using dats = overlayFiles(original, [writeFiles(folder.path, { "all.jsonl": lines })]);
  dats.put(PalSet, A, { id: A, palettes: [9] });
  assertThrows(() => saveMod(dats, folder.path, { force: true }), DatError, "changes others too");
  assertEquals(namesIn(folder.path), ["all.jsonl"]);
});

test("diff makes a zip that patch takes, and that says which dats it was made for", async () => {
  using folder = tempFolder(), dats = openDats(WORLD);
  const at = (name) => `${folder.path}/${name}`;
  dats.put(PalSet, 0x0F00F001, { id: 0x0F00F001, palettes: [] });
  patchDats(dats, at("modded"), { iteration: "next" });
  await acdatOutput("diff", WORLD, at("modded"), "-o", at("mod.zip"));
  const manifest = JSON.parse(
    new TextDecoder().decode(unzipSync(Deno.readFileSync(at("mod.zip")))["acdat-mod.json"]),
  );
  assertEquals(manifest, { format: 1, madeFor: { portal: { iteration: 2072 } } });
  await acdatOutput("patch", WORLD, at("mod.zip"), "-o", at("again"));
  assertEquals(await acdatOutput("diff", at("modded"), at("again")), "");
  assertMatch(
    (await acdat("ls", at("modded"), "--overlay", at("mod.zip"))).stderr,
    /made for a portal dat of iteration 2072/,
  );
});

test("nothing in a zip is written anywhere, and two mods that touch one record are named", () => {
  using folder = tempFolder();
  const bytes = (text) => new TextEncoder().encode(text), dats = datsOf({ portal: [palSet(A, 1)] });
  const first = zipSync({
    "../../a.json": bytes(palSetJson(A, 2)),
    "__MACOSX/._a.json": bytes("junk"),
  });
  writeFiles(folder.path, {
    "in/first.zip": first,
    "in/second.ZIP": zipSync({ "b.json": bytes(palSetJson(A, 3)) }),
  });
  const paths = ["first.zip", "second.ZIP"].map((name) => `${folder.path}/in/${name}`);
  assertEquals(overlayFiles(dats, paths.slice(0, 1), { warn: noProblem }).get(PalSet, A).palettes, [
    2,
  ]);
  assertMatch(
    assertThrows(() => overlayFiles(dats, paths), DatError).message,
    /second.ZIP.*changed twice.*first.zip/,
  );
  assertEquals(namesIn(folder.path), ["in/first.zip", "in/second.ZIP"]);

  const view = new DataView(first.buffer), directory = view.getUint32(first.length - 6, true);
  view.setUint32(directory + 24, 2 ** 31, true);
  writeFiles(folder.path, { "in/first.zip": first });
  assertThrows(() => overlayFiles(dats, paths.slice(0, 1)), DatError, "past the limit");
});

test("watched files change the dats as they are saved, but not while they are bad", async () => {
  using folder = tempFolder();
  const dats = datsOf({ portal: [record(PalSet, { id: A, palettes: [1] })] });
  let next = Promise.withResolvers();
  const after = (change) => (next = Promise.withResolvers(), change(), next.promise);
  writeFiles(folder.path, { "a.json": palSetJson(A, 2), "b.json": palSetJson(B, 5) });
  using _ = watchFiles(dats, [folder.path], { warn: ({ message }) => next.resolve(message) });
  dats.onChange((changes) => next.resolve(changes.map(({ id }) => id)));
  const save = (text) => () => writeFiles(folder.path, { "a.json": text }),
    shown = () => dats.get(PalSet, A).palettes;
  assertEquals([await after(save(palSetJson(A, 33))), shown()], [[A], [33]]);
  assertMatch(await after(save('{"id": 2516')), /a.json: this is not valid JSON/);
  assertEquals(shown(), [33]);
  assertEquals([await after(() => Deno.removeSync(`${folder.path}/a.json`)), shown()], [[A], [1]]);
});

const COPY_SQL = `INSERT INTO weenie (class_Id, class_Name, type) VALUES (9, 'rat', 10);
  INSERT INTO landblock_instance (guid, weenie_Class_Id, obj_Cell_Id, origin_X, origin_Y, origin_Z,
    angles_W, angles_X, angles_Y, angles_Z, is_Link_Child)
  VALUES (0x701D9000, 9, 0x01D90100, 60, -10, 0, 1, 0, 0, 0, false);`;

test("a zip has the mod's SQL, and replaces no file unless it is forced", async () => {
  using folder = tempFolder();
  const at = (name) => `${folder.path}/${name}`;
  writeFiles(folder.path, { "mod/a.json": palSetJson(0x0F00F001), "mod/content/a.sql": COPY_SQL });
  const zip = (...more) => acdat("diff", WORLD, "--overlay", at("mod"), "-o", at("m.zip"), ...more);
  await zip();
  const files = unzipSync(Deno.readFileSync(at("m.zip")));
  assertEquals(new TextDecoder().decode(files["content/a.sql"]), COPY_SQL);
  const mine = zipSync({ "../../out.sql": new Uint8Array(1) });
  writeFiles(folder.path, { "m.zip": mine });
  assertEquals([(await zip()).code, Deno.readFileSync(at("m.zip"))], [1, mine]);
  await acdatOutput("diff", WORLD, "--overlay", at("m.zip"), "-o", at("in/side"));
  assertEquals(namesIn(at("in")), ["side/.acdat-saved.json", "side/out.sql"]);
  assertEquals((await zip("--force")).code, 0);
});

test("a script can save again, but over the steps of edit only if it has built on them", async () => {
  using folder = tempFolder(), original = openDats(WORLD);
  const mod = folder.path,
    INFO = 0xA9B4FFFE,
    { length } = original.get(LandBlockInfo, INFO).objects;
  const script = (base, at) => {
    using dats = overlayFiles(original, base);
    placeObject(dats, 0x01000006, at);
    saveMod(dats, mod);
    return overlayFiles(original, [mod]).get(LandBlockInfo, INFO).objects.length - length;
  };
  assertEquals([script([], "0xA9B40001"), script([], "0xA9B40002")], [1, 1]);
  await acdatOutput("edit", WORLD, "place", "0x01000006", "0xA9B40003", "-o", mod);
  assertThrows(() => script([], "0xA9B40004"), DatError, "holds earlier changes");
  assertEquals(script([mod], "0xA9B40004"), 3);
});

test("a forced step sets aside a file that it does not rewrite, and an undone one leaves none", async () => {
  using folder = tempFolder();
  const edit = (...args) => acdatOutput("edit", WORLD, ...args, "-o", folder.path);
  await edit("remove", (await edit("place", "0x01000006", "0xA9B40001")).trim());
  assertEquals(namesIn(folder.path), [".acdat-saved.json"]);
  await edit("place", "0x01000006", "0xA9B40001");
  const name = "LandBlockInfo/0xA9B4FFFE.json",
    text = Deno.readTextFileSync(`${folder.path}/${name}`);
  Deno.renameSync(`${folder.path}/${name}`, `${folder.path}/mine.json`);
  await edit("place", "0x01000006", "0xA9B40002", "--force");
  assertEquals(namesIn(folder.path), [".acdat-saved.json", ".replaced/1/mine.json", name]);
  assertEquals(Deno.readTextFileSync(`${folder.path}/.replaced/1/mine.json`), text);
});

test("a dungeon is copied to a place once, and lint checks the instances of the copy", async () => {
  using folder = tempFolder();
  writeFiles(folder.path, { "w.sql": COPY_SQL });
  const mod = `${folder.path}/mod`, content = ["--content", `${folder.path}/w.sql`];
  const copy = (from, to) => acdat("edit", WORLD, "copy-dungeon", from, to, ...content, "-o", mod);
  await copy("01D9", "0300");
  assertMatch((await copy("01D9", "0300")).stderr, /has this copy already/);
  await copy("01D9", "0301");
  await copy("0301", "0300");
  const all = [...content, "--content", `${mod}/content`];
  const { instances } = JSON.parse(await acdatOutput("content", all[1], all[3], "--json"));
  assertEquals(instances.map(({ guid }) => guid), [0x701D9000, 0x70300000, 0x70300001, 0x70301000]);
  const file = `${mod}/content/0301 from 01D9.sql`;
  Deno.writeTextFileSync(file, Deno.readTextFileSync(file).replace("0x03010100", "0x03010177"));
  const { code, stdout } = await acdat("lint", WORLD, "--overlay", mod, ...all);
  assertEquals(code, 1);
  assertMatch(stdout, /0x70301000.*0x03010177 does not exist/);
});
