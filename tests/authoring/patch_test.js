import { assertEquals, assertMatch, assertThrows } from "@std/assert";
import { patchDats } from "../../export.ts";
import {
  DatError,
  dumpRecords,
  Iteration,
  ITERATION_ID,
  openDats,
  PalSet,
  RenderSurface,
  verifyDats,
} from "../../mod.ts";
import { acdatOutput, scriptCommand } from "../support/cli.js";
import { expectedRecords, hex, RECORD_DATS, RECORDS } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";
import { datsOf, namesIn, palSet, pixel, writeDats, writeFiles } from "../support/dats.js";

const test = await needing("run");
const KINDS = Object.keys(RECORD_DATS);

test("a dump, patched into empty dats, gives back the same values", () => {
  using folder = tempFolder();
  using original = openDats(RECORDS);
  const dumps = KINDS.map((
    dat,
  ) => [`all.${dat}.jsonl`, [...dumpRecords(original, { dat })].join("\n")]);
  const files = [writeFiles(`${folder.path}/dumps`, Object.fromEntries(dumps))];
  patchDats(datsOf({ highres: [], local: [] }), `${folder.path}/out`, { files, force: true });

  using patched = openDats(`${folder.path}/out`);
  const valueOf = ({ id, type, value }) => ({ id, type, value });
  for (const dat of KINDS) {
    const lines = [...dumpRecords(patched, { dat }).map((line) => JSON.parse(line))];
    assertEquals(lines.map(valueOf), expectedRecords(dat).map(valueOf));
  }
  const { records, identical, failures, notes } = verifyDats(patched);
  assertEquals([records, identical, failures, notes], [5183, 5183, [], []]);
});

test("what is not edited keeps its bytes and its entry, in a container as the client's", () => {
  using folder = tempFolder();
  using original = openDats(RECORDS);
  writeFiles(folder.path, { "all.jsonl": [...dumpRecords(original)].join("\n") });
  patchDats(original, folder.path, { files: [`${folder.path}/all.jsonl`] });
  using patched = openDats(folder.path);
  const contentOf = (file) =>
    Array.from(file.entries(), (entry) => {
      const { id, version, date, iteration } = entry;
      return [id, version, date, iteration, file.read(entry).toHex()];
    });
  assertEquals(patched.files.map(contentOf), original.files.map(contentOf));
  assertEquals(verifyDats(patched).notes, []);
});

test("patch replaces, adds, deletes and sets the iteration of the dats that change", () => {
  using folder = tempFolder();
  const image = pixel(0x06000001, 0, 0, 0, 0);
  const dats = datsOf({ portal: [palSet(0x0F000001, 1), image], highres: [image] });
  const mod = writeFiles(`${folder.path}/mod`, {
    "0x0F000001.bin": palSet(0x0F000001, 2)[1],
    "0x0F000002.json": '{"id": 251658242, "palettes": [3]}',
  });
  const written = patchDats(dats, folder.path, {
    files: [mod],
    remove: [0x06000001],
    iteration: 9,
  });
  assertEquals(
    written.map(({ dat, replaced, added, removed }) => [dat, replaced, added, removed]),
    [["portal", 2, 1, 1], ["cell", 0, 0, 0], ["highres", 1, 0, 1]],
  );
  using patched = openDats(folder.path);
  assertEquals([...patched.all(PalSet).map(([, { palettes }]) => palettes[0])], [2, 3]);
  assertEquals(patched.has(RenderSurface, 0x06000001), false);
  assertEquals(patched.file("portal").entry(0x0F000002).iteration, 9);
  const [portal, cell] = patched.files;
  assertEquals(portal.read(portal.entry(ITERATION_ID)), hex("09000000 F7FFFFFF 01000000"));
  assertEquals(cell.decode(Iteration, cell.entry(ITERATION_ID)).currentIteration, 1);
});

test("a patch that fails leaves nothing behind", () => {
  using folder = tempFolder();
  const dats = datsOf({ cell: [[0x0101FFFF, new Uint8Array(600)]] });
  const patch = (options) => patchDats(dats, `${folder.path}/out`, options);
  assertThrows(() => patch({ remove: [0x0F000001] }), DatError, "no such record");
  assertThrows(() => patch({ remove: [ITERATION_ID], dat: "cell" }), DatError, "without it");
  assertEquals([...Deno.readDirSync(folder.path)], []);

  dats.origin.cell.bytes.fill(0, 0x400, 0x404);
  assertThrows(() => patch({}), DatError, "0x0101FFFF: its chain");
  assertEquals([...Deno.readDirSync(folder.path)], []);
  assertEquals(patch({ remove: [0x0101FFFF] })[1].removed, 1);
});

test("patch refuses to write over its input, by any link or spelling", () => {
  using folder = tempFolder();
  const at = (name) => `${folder.path}/${name}`;
  const portal = `${writeDats(at("game"), { portal: [palSet(0x0F000001)] })}/client_portal.dat`;
  const before = Deno.readFileSync(portal);
  Deno.symlinkSync(at("game"), at("alias"));
  for (const [name, link] of [["soft", Deno.symlinkSync], ["hard", Deno.linkSync]]) {
    Deno.mkdirSync(at(name));
    for (const dat of namesIn(at("game"))) link(at(`game/${dat}`), at(`${name}/${dat}`));
  }
  const pairs = ["game", "game/", "soft/../game", "game/new/..", "alias", "soft", "hard"]
    .map((output) => ["game", output]).concat([["alias", "game"], ["soft", "game"]]);
  for (const [input, output] of pairs) {
    using dats = openDats(at(input));
    const patch = () => patchDats(dats, at(output), { remove: [0x0F000001] });
    assertThrows(patch, DatError, "one of the dats being read");
  }
  assertEquals(Deno.readFileSync(portal), before);
});

const contentsOf = (folder) =>
  Object.fromEntries(namesIn(folder).map((name) => [name, Deno.readFileSync(`${folder}/${name}`)]));

function edited(...palettes) {
  const dats = datsOf({ portal: [palSet(0x0F000001)], highres: [] });
  dats.put(PalSet, 0x0F000001, { id: 0x0F000001, palettes });
  return dats;
}

test("patch replaces only what an earlier patch wrote, unless it is forced", () => {
  using folder = tempFolder();
  const out = `${folder.path}/out`,
    palettesIn = () => {
      using dats = openDats(out);
      return dats.get(PalSet, 0x0F000001).palettes;
    };
  patchDats(edited(1), out);
  patchDats(edited(2), out);
  assertEquals(palettesIn(), [2]);
  const changes = [
    () => writeDats(out, {}),
    () => Deno.renameSync(`${out}/client_cell_1.dat`, `${out}/Client_Cell_1.DAT`),
    () => Deno.removeSync(`${out}/.acdat-patch.json`),
  ];
  for (const [index, change] of changes.entries()) {
    change();
    const before = contentsOf(out);
    assertThrows(() => patchDats(edited(9), out), DatError, "no patch wrote this dat");
    assertEquals(contentsOf(out), before);
    patchDats(edited(index), out, { force: true });
    assertEquals([palettesIn(), namesIn(out).length], [[index], 4]);
  }
  patchDats(datsOf({}), out);
  assertEquals(namesIn(out), [".acdat-patch.json", "client_cell_1.dat", "client_portal.dat"]);
});

test("every language dat is in the copy", () => {
  using folder = tempFolder();
  const game = writeDats(`${folder.path}/game`, { local: [] });
  Deno.copyFileSync(`${RECORDS}/client_local_English.dat`, `${game}/client_local_German.dat`);
  using dats = openDats(game);
  patchDats(dats, `${folder.path}/out`);
  const [before, after] = [game, `${folder.path}/out`].map(contentsOf);
  assertEquals(after["client_local_German.dat"], before["client_local_German.dat"]);
});

test("whichever rename fails, the folder stays as it was", () => {
  using folder = tempFolder();
  patchDats(edited(1), folder.path);
  const [before, rename] = [contentsOf(folder.path), Deno.renameSync];
  for (let failing = 0; failing < 8; failing++) {
    let count = 0;
    Deno.renameSync = (from, to) => {
      if (count++ === failing) throw new Error("the file is in use");
      rename(from, to);
    };
    try {
      assertThrows(() => patchDats(edited(2), folder.path), DatError, "in use");
    } finally {
      Deno.renameSync = rename;
    }
    assertEquals(contentsOf(folder.path), before);
  }
});

test("Ctrl+C leaves no file and no folder", async () => {
  using folder = tempFolder();
  const cell = Array.from({ length: 400_000 }, (_, at) => [0x01000100 + at, new Uint8Array(8)]);
  const [game, out] = [writeDats(`${folder.path}/game`, { cell }), `${folder.path}/new/out`];
  const child = scriptCommand("cli.ts", ["patch", game, "-o", out]).spawn();
  while (![...Deno.readDirSync(folder.path)].some(({ name }) => name === "new")) {
    await new Promise((resolve) => setTimeout(resolve, 2));
  }
  child.kill("SIGINT");
  assertEquals((await child.output()).code, 130);
  assertEquals(Array.from(Deno.readDirSync(folder.path), ({ name }) => name), ["game"]);
});

test("each added record is listed with its file", async () => {
  using folder = tempFolder();
  const mod = writeFiles(`${folder.path}/mod`, { "0x0F00F000 new.bin": palSet(0x0F00F000)[1] });
  const output = await acdatOutput("patch", RECORDS, mod, "-o", `${folder.path}/out`);
  assertMatch(output, /1 added.*\n {2}added PalSet 0x0F00F000 from .*0x0F00F000 new.bin/);
});
