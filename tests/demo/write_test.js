import { assert, assertEquals, assertStringIncludes, assertThrows } from "@std/assert";
import { DatError } from "../../src/base/errors.ts";
import { DatWriter } from "../../src/dat/dat_writer.ts";
import { openDats } from "../../src/dat/open.ts";
import { buildDemo, writeDemo } from "../../src/demo/demo.ts";
import { MemorySink } from "../../src/platform/bytes.ts";
import { listFolder } from "../../src/platform/files.ts";
import { LandBlockInfo } from "../../src/records/land_block.ts";
import { acdat, acdatOutput } from "../support/cli.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("write");

function usersDat() {
  const sink = new MemorySink();
  new DatWriter(sink, "portal").finish();
  return sink.bytes;
}

function village(path) {
  using dats = openDats(path);
  return LandBlockInfo.toJson(dats.get(LandBlockInfo, 0xA9B4FFFE));
}

test("writeDemo makes its folder, and replaces its own dats and no others", () => {
  using folder = tempFolder();
  const path = `${folder.path}/new/demo`;
  writeDemo(path);
  assertEquals(listFolder(path), ["client_cell_1.dat", "client_portal.dat", "content.sql"]);
  const first = village(path);

  Deno.renameSync(`${path}/client_cell_1.dat`, `${path}/Client_Cell_1.DAT`);
  Deno.writeTextFileSync(`${path}/notes.txt`, "mine");
  writeDemo(path, { seed: 2 });
  assertEquals(listFolder(path), [
    "client_cell_1.dat",
    "client_portal.dat",
    "content.sql",
    "notes.txt",
  ]);
  const second = village(path);
  assert(second !== first);

  Deno.writeFileSync(`${path}/client_portal.dat`, usersDat());
  assertThrows(() => writeDemo(path), DatError, "client_portal.dat");
  assertEquals(Deno.readFileSync(`${path}/client_portal.dat`), usersDat());
  assertEquals(village(path), second);
});

test("writeDemo refuses a folder that holds any other dat, and leaves it as it was", () => {
  const cases = [
    ["client_portal.dat", usersDat()],
    ["CLIENT_CELL_1.DAT", usersDat()],
    ["client_highres.dat", usersDat()],
    ["Client_Local_English.dat", usersDat()],
    ["portal.dat", new Uint8Array(2048)],
    ["client_portal.dat", new Uint8Array()],
  ];
  for (const [name, bytes] of cases) {
    using folder = tempFolder();
    Deno.writeFileSync(`${folder.path}/${name}`, bytes);
    const error = assertThrows(() => writeDemo(folder.path), DatError, name);
    assertStringIncludes(error.message, folder.path);
    assertEquals(listFolder(folder.path), [name]);
    assertEquals(Deno.readFileSync(`${folder.path}/${name}`), bytes);
  }
});

test("writeDemo keeps content that has been edited", () => {
  using folder = tempFolder();
  writeDemo(folder.path);
  const path = `${folder.path}/content.sql`;
  const edited = Deno.readTextFileSync(path).replace("Old Perrin", "Old Parrin");
  Deno.writeTextFileSync(path, edited);
  assertThrows(() => writeDemo(folder.path), DatError, "content.sql has been edited");
  assertEquals(Deno.readTextFileSync(path), edited);
});

test("writeDemo refuses the path of a file", () => {
  using folder = tempFolder();
  const path = `${folder.path}/client_portal.dat`;
  Deno.writeFileSync(path, usersDat());
  assertThrows(() => writeDemo(path), DatError, path);
  assertEquals(Deno.readFileSync(path), usersDat());
});

Deno.test("a seed that is no 32-bit whole number is refused", () => {
  for (const seed of [-1, 1.5, 2 ** 32, NaN]) {
    const sinks = { portal: new MemorySink(), cell: new MemorySink() };
    assertThrows(() => buildDemo(sinks, { seed }), DatError, `not ${seed}`);
  }
});

test("a scaled world adds a highres dat, which the next island removes", () => {
  using folder = tempFolder();
  writeDemo(folder.path, { scale: 0.001 });
  assertEquals(listFolder(folder.path), [
    "client_cell_1.dat",
    "client_highres.dat",
    "client_portal.dat",
  ]);
  writeDemo(folder.path);
  assertEquals(listFolder(folder.path), ["client_cell_1.dat", "client_portal.dat", "content.sql"]);
});

const cliTest = await needing("run", "write");

cliTest("acdat demo takes a scale, and refuses a bad one or a user's dats", async () => {
  using folder = tempFolder();
  await acdatOutput("demo", `${folder.path}/small`, "--scale", " 0.001");
  assert(listFolder(`${folder.path}/small`).includes("client_highres.dat"));
  for (const scale of ["2", "", "huge"]) {
    const { code, stderr } = await acdat("demo", folder.path, "--scale", scale);
    assertEquals(code, 2);
    assertStringIncludes(stderr, "from 0.001 to 1");
  }
  Deno.writeFileSync(`${folder.path}/client_portal.dat`, usersDat());
  const { code, stderr } = await acdat("demo", folder.path, "--scale", "Retail");
  assertEquals(code, 1);
  assertStringIncludes(stderr, "not from a demo");
  assertEquals(listFolder(folder.path), ["client_portal.dat", "small"]);
});
