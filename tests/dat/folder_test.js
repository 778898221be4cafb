import { assertEquals } from "@std/assert";
import { openDats } from "../../src/dat/open.ts";
import { needing, tempFolder } from "../support/test.js";
import { assertRefuses, datOf } from "./handmade.js";

const test = await needing("write");

const REQUIRED = ["client_portal.dat", "client_cell_1.dat"];

function folderWith(...names) {
  const folder = tempFolder();
  for (const name of names) {
    const type = /cell/i.test(name) ? 2 : /local/i.test(name) ? 3 : 1;
    Deno.writeFileSync(`${folder.path}/${name}`, datOf([], { type, blocks: 20 }));
  }
  return folder;
}

function namesOpened(path, options) {
  using dats = openDats(path, options);
  return dats.files.map(({ name }) => name.split("/").at(-1));
}

test("dats are found in any letter case", () => {
  const names = [
    "CLIENT_PORTAL.DAT",
    "Client_Cell_1.dat",
    "client_HighRes.dat",
    "client_local_english.DAT",
  ];
  using folder = folderWith(...names);
  assertEquals(namesOpened(folder.path), names);
});

test("highres and language dats are optional, and highres can be left closed", () => {
  using bare = folderWith(...REQUIRED, "client_portal.dat.bak");
  assertEquals(namesOpened(bare.path), REQUIRED);
  using full = folderWith(...REQUIRED, "client_highres.dat");
  assertEquals(namesOpened(full.path, { highres: false }), REQUIRED);
});

test("the language is the one asked for, else English, else the only one", () => {
  const [english, french, german] = ["English", "French", "German"]
    .map((language) => `client_local_${language}.dat`);
  using both = folderWith(...REQUIRED, english, german);
  assertEquals(namesOpened(both.path).at(-1), english);
  assertEquals(namesOpened(both.path, { language: "german" }).at(-1), german);
  assertEquals(namesOpened(`${both.path}/${german}`).at(-1), german);
  assertRefuses(() => openDats(both.path, { language: "French" }), "missing", french);
  using one = folderWith(...REQUIRED, german);
  assertEquals(namesOpened(one.path).at(-1), german);
  using unclear = folderWith(...REQUIRED, french, german);
  assertRefuses(() => openDats(unclear.path), "invalid", `${french} or ${german}`);
});

test("a final slash or one of the dats stands for the folder, but no other file does", () => {
  using folder = folderWith(...REQUIRED, "client_portal_backup.dat");
  assertEquals(namesOpened(`${folder.path}/`), REQUIRED);
  assertEquals(namesOpened(`${folder.path}/client_cell_1.dat`), REQUIRED);
  const backup = `${folder.path}/client_portal_backup.dat`;
  assertRefuses(() => openDats(backup), "invalid", backup, "give the folder");
});

test("a missing folder, a missing dat and a truncated one are named", () => {
  using folder = folderWith("client_portal.dat");
  const { path } = folder;
  assertRefuses(() => openDats(`${path}/nowhere`), "missing", "nowhere: no such file or folder");
  assertRefuses(() => openDats(path), "missing", `${path}: this folder has no client_cell_1.dat`);
  Deno.writeFileSync(`${path}/client_cell_1.dat`, datOf([]).subarray(0, 2000));
  assertRefuses(() => openDats(path), "corrupt", "client_cell_1.dat: truncated");
});

test("a dat that shrinks while it is open gives an error that names it", () => {
  using folder = folderWith(...REQUIRED);
  using dats = openDats(folder.path);
  Deno.truncateSync(`${folder.path}/client_cell_1.dat`, 500);
  assertRefuses(() => dats.file("cell").ids(), "io", "client_cell_1.dat", "became shorter");
});

test("a folder from before 2005 is refused by name", () => {
  using folder = folderWith("portal.dat", "cell.dat");
  for (const path of [folder.path, `${folder.path}/cell.dat`]) {
    assertRefuses(() => openDats(path), "unsupported", "portal.dat", "before June 2005");
  }
});
