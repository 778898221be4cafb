import { assert, assertEquals, assertMatch, assertStringIncludes } from "@std/assert";
import { LanguageString } from "../../mod.ts";
import { jsonLines, namesIn, palSet, record, writeDats, writeFiles } from "../support/dats.js";
import { acdat, acdatOutput } from "../support/cli.js";
import { expectedRecords, hex, RECORD_DATS, RECORDS, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("run");
const KINDS = Object.keys(RECORD_DATS);

const withoutAce = ({ ace: _, ...line }) => line;

/** A good record on either side of a bad one, with stale padding in the cell dat. */
function writeFlawedDats(folder) {
  return writeDats(folder, {
    portal: [
      palSet(0x0F000001, 0x04000001),
      [0x0F000002, hex("00")],
      palSet(0x0F000003, 0x04000001),
    ],
    cell: [[0x0101FFFF, hex("FFFF0101".padEnd(502, "0") + "07")]],
  });
}

for (const dat of KINDS) {
  test(`dump gives the expected lines of the ${dat} dat`, async () => {
    const lines = jsonLines(await acdatOutput("dump", RECORDS, "--dat", dat.toUpperCase()));
    assertEquals(lines, expectedRecords(dat).map(withoutAce));
  });
}

test("info counts each dat's records by type", async () => {
  const summaries = JSON.parse(await acdatOutput("info", RECORDS, "--json"));
  assertEquals(summaries.map(({ iteration }) => iteration), [2072, 982, 497, 994]);
  for (const { dat, types } of summaries) {
    assertEquals(
      Object.entries(types).map(([name, { records }]) => [name, records]),
      Array.from(Map.groupBy(expectedRecords(dat), ({ type }) => type), ([n, l]) => [n, l.length]),
    );
  }
  assertMatch(await acdatOutput("info", RECORDS), /iteration 982, .*\n +all +4,566 /s);
});

test("ls lists the records of some types, each line beginning with its id", async () => {
  const text = await acdatOutput("ls", RECORDS, "--type", "setup,wave", "--type", "LandBlock");
  assertEquals(
    text.trim().split("\n").map((line) => line.split(" ")[0]),
    KINDS.flatMap(expectedRecords).filter(({ type }) => /^(Setup|Wave|LandBlock)$/.test(type))
      .map(({ id }) => id),
  );
  const [{ id, dat, type, size }] = jsonLines(await acdatOutput("ls", RECORDS, "--json"));
  assertEquals([id, dat, type, size], ["0x01000001", "portal", "GfxObj", 795]);
});

test("cat gives a record as JSON, or its inflated bytes", async () => {
  const expected = withoutAce(expectedRecords("portal").find(({ id }) => id === "0x0400A592"));
  assertEquals(JSON.parse(await acdatOutput("cat", RECORDS, "400a592")), expected);
  const { bytes } = await acdat("cat", RECORDS, "0X0400A592", "--raw");
  assertEquals(
    new Uint8Array(await crypto.subtle.digest("SHA-256", bytes)).toHex(),
    expected.sha256,
  );
});

test("verify passes the conformance dats", async () => {
  const { records, identical, failures } = JSON.parse(
    await acdatOutput("verify", RECORDS, "--json"),
  );
  assertEquals([records, identical, failures], [5183, 5183, []]);
});

test("verify's report sets stale padding apart from failures, and names no path", async () => {
  using folder = tempFolder();
  const dats = writeFlawedDats(folder.path);
  const plain = await acdat("verify", dats);
  assertEquals(plain.code, 1);
  assertMatch(plain.stdout, /^acdat \d.*Deno \d/);
  assertMatch(
    plain.stdout,
    /Stale padding.*\n +cell LandBlock: 1 of 1\n\nFailures:\n +portal PalSet 0x0F000002: /,
  );
  const retail = await acdat("verify", dats, "--retail");
  assertStringIncludes(retail.stdout, "portal: iteration is 1, but 2072 in retail");
  assert(!retail.stdout.includes(dats));
  const { failures } = JSON.parse((await acdat("verify", dats, "--json")).stdout);
  assertEquals(failures.map(({ id }) => id), ["0x0F000002"]);
});

test("a bad record is named, the rest finish, and the status is 1", async () => {
  using folder = tempFolder();
  const dats = writeFlawedDats(`${folder.path}/dats`);
  const runs = [
    [["dump", dats], /0x0F000001.*0x0F000003/s],
    [["refs", dats, "04000001", "--to"], /0x0F000001.*0x0F000003/s],
    [["extract", dats, "--type", "PalSet", "-o", `${folder.path}/out`], /out: 2 json/],
  ];
  for (const [args, output] of runs) {
    const { code, stdout, stderr } = await acdat(...args);
    assertEquals(code, 1);
    assertMatch(stdout, output);
    assertMatch(
      stderr,
      /client_portal.dat: PalSet 0x0F000002: .*\n(.*\n)?error: 1 record failed\n$/,
    );
  }
});

test("extract takes ids, and names one that is not there", async () => {
  using folder = tempFolder();
  const { code, stderr } = await acdat("extract", WORLD, "0600202e", "0A00FFFF", "-o", folder.path);
  assertEquals([code, namesIn(folder.path)], [1, ["RenderSurface/0x0600202E.png"]]);
  assertStringIncludes(stderr, "0x0A00FFFF: no such record");
});

test("find prints what it finds, and no control character of it", async () => {
  using folder = tempFolder();
  const value = "Strength Other \x1B[2J\x9D";
  const dats = writeDats(folder.path, {
    portal: [record(LanguageString, { id: 0x31000001, value })],
  });
  assertMatch(
    await acdatOutput("find", dats, "strength", "other"),
    /^0x31000001 +portal +LanguageString +value = "Strength Other \\u001b\[2J\\u009d"\n$/,
  );
  assertEquals(jsonLines(await acdatOutput("find", dats, "OTHER", "--json"))[0].text, value);
  const { code, stdout, stderr } = await acdat("find", dats, "weakness");
  assertEquals([code, stdout, stderr], [0, "", 'No string contains "weakness".\n']);
});

test("refs goes both ways", async () => {
  assertEquals(await acdatOutput("refs", WORLD, "02000001"), "0x01000010  GfxObj\n");
  const users = jsonLines(await acdatOutput("refs", WORLD, "01000010", "--to", "--json"));
  assert(users.some(({ id, type }) => id === "0x02000001" && type === "Setup"));
});

test("a modder's round: cat, edit, patch, diff", async () => {
  using folder = tempFolder();
  const json = await acdatOutput("cat", WORLD, "02000001");
  writeFiles(folder.path, { "tree.json": json.replace("[16777232]", "[16777233]") });
  const out = `${folder.path}/out`;
  const changes = [`${folder.path}/tree.json`, "--delete", "0A000001", "--iteration", "2073"];
  assertMatch(
    await acdatOutput("patch", WORLD, ...changes, "-o", out),
    /client_portal.dat: 2 replaced, 0 added, 1 deleted/,
  );
  assertEquals((await acdatOutput("diff", WORLD, out)).replace(/ +/g, " ").split("\n"), [
    "0x02000001 portal Setup changed",
    " parts[0]: 16777232 (0x01000010) -> 16777233 (0x01000011)",
    "0x0A000001 portal Wave removed",
    "0xFFFF0001 portal Iteration changed",
    " currentIteration: 2072 -> 2073",
    " iterations[0].word: -2072 -> -2073",
    "",
  ]);
  const { code, stderr } = await acdat("patch", out, "-o", out);
  assertEquals(code, 1);
  assertStringIncludes(stderr, "write to another folder");
});

test("extract keeps a file that differs, unless it is forced", async () => {
  using folder = tempFolder();
  const extract = (...more) =>
    acdat("extract", WORLD, "--type", "Palette", "-o", folder.path, ...more);
  await extract();
  assertEquals((await extract()).code, 0);
  const [edited, ...others] = namesIn(folder.path), path = `${folder.path}/${edited}`;
  const original = Deno.readTextFileSync(path);
  Deno.writeTextFileSync(path, "mine");
  Deno.removeSync(`${folder.path}/${others[0]}`);
  const { code, stderr } = await extract();
  assertEquals([code, Deno.readTextFileSync(path)], [1, "mine"]);
  assertEquals(namesIn(folder.path), [edited, ...others]);
  assertStringIncludes(stderr, edited);
  assertEquals([(await extract("--force")).code, Deno.readTextFileSync(path)], [0, original]);
});

test("extract writes one record to a file of its kind, and refuses any other", async () => {
  using folder = tempFolder();
  const codeFor = async (name, ...ids) =>
    (await acdat("extract", WORLD, ...ids, "-o", `${folder.path}/new/${name}`)).code;
  assertEquals([await codeFor("x.png"), await codeFor("x.wav", "0600202E")], [1, 1]);
  assertEquals([...Deno.readDirSync(folder.path)], []);
  assertEquals([await codeFor("x.png", "100671534"), namesIn(folder.path)], [0, ["new/x.png"]]);
});

test("an id may be decimal", async () => {
  const id = `0x${(33554433).toString(16).padStart(8, "0")}`;
  assertEquals(
    await acdatOutput("cat", RECORDS, "33554433"),
    await acdatOutput("cat", RECORDS, id),
  );
});

test("refs --to does not call a record unused when it could not read the others", async () => {
  using folder = tempFolder();
  const { code, stderr } = await acdat("refs", writeFlawedDats(folder.path), "04000002", "--to");
  assertEquals([code, stderr.includes("No record uses")], [1, false]);
  assertStringIncludes(stderr, "may use 0x04000002");
});

test("verify reports a dat that does not open, and checks the others", async () => {
  using folder = tempFolder();
  writeFiles(writeFlawedDats(folder.path), { "client_cell_1.dat": "cut short" });
  const { code, stdout } = await acdat("verify", folder.path, "--json");
  const { failures, records } = JSON.parse(stdout);
  assertEquals([code, records, failures.map(({ dat }) => dat)], [1, 4, ["cell", "portal"]]);
  assertMatch(failures[0].reason, /^it cannot be opened: truncated/);
  assert(!stdout.includes(folder.path));
});
