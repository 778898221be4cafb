import { assert, assertEquals, assertThrows } from "@std/assert";
import * as fc from "fast-check";
import { DatError } from "../../src/base/errors.ts";
import { formatNumber } from "../../src/explorer/format.ts";
import { originOf, packChanges } from "../../src/explorer/manifest.ts";
import { Picks } from "../../src/explorer/picks.ts";
import { hashOf, routeOf } from "../../src/explorer/route.ts";
import { cachedSource } from "../../src/platform/cached_source.ts";

const MIB = 2 ** 20;

/** A file whose every word is its own index, and the sizes of the reads that reach it. */
function countingFile(size) {
  const words = new Uint32Array(Math.ceil(size / 4)).map((_, index) => index);
  const bytes = new Uint8Array(words.buffer, 0, size);
  const reads = [];
  const source = cachedSource("file", size, (start, end) => {
    assert(start < end && end <= size, `${start} to ${end} is outside the file`);
    reads.push(end - start);
    return bytes.slice(start, end);
  });
  return { bytes, reads, source };
}

Deno.test("a cached source gives the file's bytes, whatever the order of the reads", async () => {
  const size = 20 * MIB + 12345; // More than it keeps.
  const { bytes, source } = countingFile(size);
  source.read(new Uint8Array(size), 0);
  const positions = fc.oneof(fc.nat(size - 1), fc.nat(99).map((back) => size - 1 - back));
  await fc.assert(
    fc.property(positions, fc.nat(100_000), (position, length) => {
      const into = new Uint8Array(Math.min(length, size - position));
      source.read(into, position);
      return into.every((byte, index) => byte === bytes[position + index]);
    }),
    { seed: 7, numRuns: 200 },
  );
});

Deno.test("a cached source fetches little for a look-up, and in few requests for a walk", () => {
  const { reads, source } = countingFile(32 * MIB);
  const page = new Uint8Array(8192);
  for (const position of [9 * MIB, 0, 20 * MIB, 9 * MIB]) source.read(page, position);
  assertEquals(reads.splice(0), [32768, 32768, 32768]);
  for (let position = 21 * MIB; position < 31 * MIB; position += 20_000) {
    source.read(page, position);
  }
  assert(reads.length < 80, `${reads.length} requests for 320 chunks`);
});

const picked = (...paths) =>
  paths.map((path) => {
    const folders = path.split("/");
    return { file: new File([], folders.pop()), folder: folders.join("/") };
  });

function originOfFiles(files) {
  const picks = new Picks();
  picks.add(files);
  return picks.origin();
}

Deno.test("picked dats are found in any letter case, and a backup below them is passed over", () => {
  const files = picked(
    "AC/old/client_portal.dat",
    "AC/old/client_highres.dat",
    "AC/acclient.exe",
    "AC/Client_Portal.DAT",
    "AC/client_cell_1.dat",
  );
  const { name, origin } = originOfFiles(files);
  assertEquals(name, "AC");
  assert(origin.portal.blob === files[3].file && origin.cell.blob === files[4].file);
  assertEquals(origin.highres, undefined);
});

Deno.test("a choice of files that cannot be opened says what is wrong with it", () => {
  const refuses = (paths, words) =>
    assertThrows(() => originOfFiles(picked(...paths)), DatError, words);
  refuses([], "none of the game's dats");
  refuses(["client_portal.dat", "CLIENT_PORTAL.DAT", "client_cell_1.dat"], "unclear which");
  refuses(["AC/portal.dat", "AC/cell.dat"], "before June 2005");
  refuses(["x/a/client_portal.dat", "x/b/client_portal.dat"], "Both x/a and x/b");
});

Deno.test("an overlay reaches the page whole", () => {
  const overlay = { cell: new Map([[7, { bytes: Uint8Array.of(0, 255), date: 9 }], [8, null]]) };
  const changes = Array.from(overlay.cell, ([id, record]) => ({ dat: "cell", id, record }));
  const manifest = JSON.parse(JSON.stringify({ files: {}, changes: packChanges(changes) }));
  assertEquals(originOf(manifest, "http://localhost/"), { overlay });
});

Deno.test("an address keeps any text", async () => {
  await fc.assert(
    fc.property(fc.string({ unit: "grapheme", minLength: 1 }), (q) => {
      const route = { view: "records", q, field: `names["a&b=#%+"]` };
      assertEquals(routeOf(new URL(hashOf(route), "http://localhost/").hash), route);
    }),
    { seed: 7 },
  );
});

Deno.test("a 32-bit float shows the digits that it was written with", () => {
  const floats = [0.1, -64.94, 1e-7, NaN, 16777216].map(Math.fround);
  assertEquals(floats.map(formatNumber), ["0.1", "-64.94", "1e-7", "NaN", "16777216"]);
});
