import { assert, assertEquals, assertStringIncludes } from "@std/assert";
import { unzipSync } from "fflate/browser";
import { extractRecords, overlayFiles } from "../../export.ts";
import { listRecords, openDats, PalSet, Wave } from "../../mod.ts";
import { ZipPacker } from "../../src/export/zip_piece.ts";
import { ZipWriter } from "../../src/export/zip_writer.ts";
import { assertShowsTexture, datsOf, namesIn, palSet, pixel, record } from "../support/dats.js";
import { expectedWorld, hex, readPng, WORLD } from "../support/fixtures.js";
import { needing, tempFolder } from "../support/test.js";

const test = await needing("write");

test("the world comes out in natural forms, and goes back in as no change", async () => {
  using folder = tempFolder();
  using dats = openDats(WORLD);
  let progress;
  const options = { onProgress: (...told) => progress = told };
  const { files } = await extractRecords(dats, folder.path, options);
  const total = [...listRecords(dats)].length;
  assertEquals([namesIn(folder.path).length, progress], [total, [total, total]]);
  assertEquals([files.glb, files.wav], [52 + 7, 1]);

  const byId = Map.groupBy(expectedWorld("textures").textures, ({ id }) => id);
  for (const [id, copies] of byId) {
    for (const texture of copies) {
      const dat = copies.length > 1 && texture.dat === "portal" ? ".portal" : "";
      assertShowsTexture(`${folder.path}/RenderSurface/${id}${dat}.png`, texture);
    }
  }
  const startOf = (name) => Deno.readTextFileSync(`${folder.path}/${name}`).slice(0, 4);
  assertEquals(["Setup/0x02000001.glb", "Wave/0x0A000001.wav"].map(startOf), ["glTF", "RIFF"]);

  using overlaid = overlayFiles(dats, [folder.path]);
  assertEquals(overlaid.origin.overlay, {});
});

test("a zip holds what a folder does, and the same bytes with any number of workers", async () => {
  using folder = tempFolder();
  using dats = openDats(WORLD);
  const at = (name) => `${folder.path}/${name}`;
  await extractRecords(dats, at("loose"));
  await extractRecords(dats, at("one.zip"), { workers: 1 });
  await extractRecords(dats, at("two.ZIP"), { workers: 2 });
  const zip = Deno.readFileSync(at("one.zip"));
  assert(zip.toHex() === Deno.readFileSync(at("two.ZIP")).toHex());
  const files = unzipSync(zip);
  assertEquals(Object.keys(files).sort(), namesIn(at("loose")));
  for (const name in files) assertEquals(files[name], Deno.readFileSync(at(`loose/${name}`)), name);
});

test("a bad record is named and gives no file, and the rest finish", async () => {
  using folder = tempFolder();
  const dats = datsOf({
    portal: [
      pixel(0x06000001, 1, 2, 3, 4),
      pixel(0x06000002, 1),
      record(Wave, { id: 0x0A000001, header: hex("5500".padEnd(60, "0")), data: hex("FFFB") }),
      [0x0B000001, hex("0102")],
      [0x0F000001, hex("00")],
      palSet(0x0F000002),
    ],
    highres: [pixel(0x06000001, 5, 6, 7, 8)],
  });
  const bad = [];
  const onBadRecord = ({ location }) => bad.push(location.id);
  const { failed } = await extractRecords(dats, folder.path, { warn: onBadRecord });
  assertEquals([failed, bad], [2, [0x06000002, 0x0F000001]]);
  assertEquals(namesIn(folder.path).filter((name) => !name.startsWith("Iteration")), [
    "PalSet/0x0F000002.json",
    "RenderSurface/0x06000001.png",
    "RenderSurface/0x06000001.portal.png",
    "Unknown/0x0B000001.portal.bin",
    "Wave/0x0A000001.mp3",
  ]);
  assertEquals([...readPng(`${folder.path}/RenderSurface/0x06000001.png`).data], [7, 6, 5, 8]);
});

test("a zip of nothing is still a zip", async () => {
  using folder = tempFolder();
  await extractRecords(datsOf({}), `${folder.path}/none.zip`, { types: [PalSet] });
  assertEquals(namesIn(folder.path), ["none.zip"]);
  assertEquals(Object.keys(unzipSync(Deno.readFileSync(`${folder.path}/none.zip`))), []);
});

test("a zip holds more than 65,535 files, each with its checksum", () => {
  using folder = tempFolder();
  using zip = new ZipWriter(`${folder.path}/many.zip`);
  const packer = new ZipPacker();
  const digits = new TextEncoder().encode("123456789");
  for (let index = 0; index < 66_000; index++) packer.add(`${index}`, digits, false);
  zip.add(packer.take());
  zip.commit();
  const bytes = Deno.readFileSync(`${folder.path}/many.zip`);
  assertEquals(bytes.subarray(14, 18), hex("2639F4CB")); // The check value of CRC-32.
  assertEquals(unzipSync(bytes, { filter: ({ name }) => name === "65999" })[65999], digits);
});

test("a file past 4 GB of a zip has its offset in a ZIP64 field", () => {
  using folder = tempFolder();
  const [path, start] = [`${folder.path}/far.zip`, 5 * 2 ** 30];
  using zip = new ZipWriter(path, start); // What lies before is a hole, and takes no room.
  const packer = new ZipPacker();
  packer.add("a", hex("00"), false);
  zip.add(packer.take());
  zip.commit();
  using file = Deno.openSync(path);
  file.seekSync(start, Deno.SeekMode.Start);
  const tail = new Uint8Array(256);
  file.readSync(tail);
  // The offset's marker, the name, the field's tag and size, the offset, and the ZIP64 end record.
  assertStringIncludes(
    tail.toHex(),
    hex("FFFFFFFF 61 0100 0800 0000004001000000 504B0606").toHex(),
  );
});
