import { assertEquals, assertThrows } from "@std/assert";
import { strFromU8, strToU8, zipSync } from "fflate/browser";
import { DatError } from "../../src/base/errors.ts";
import { memorySource } from "../../src/platform/bytes.ts";
import { listZip } from "../../src/platform/zip_reader.ts";

const list = (bytes, limits) =>
  listZip(memorySource("a.zip", bytes), { entries: 10, size: 1e7, ...limits });
const textsOf = (bytes) => list(bytes).map((entry) => [entry.name, strFromU8(entry.read())]);

const LONG = Array.from({ length: 99_000 }, (_, index) => index * 7919 % 100_003).join();

Deno.test("stored and deflated files come back whole, and folders are left out", () => {
  const zip = zipSync({
    d: { "é.txt": strToU8(LONG) },
    "d\\stored": [strToU8(LONG), { level: 0 }],
    empty: new Uint8Array(),
  });
  assertEquals(textsOf(zip), [["d/é.txt", LONG], ["d/stored", LONG], ["empty", ""]]);
});

Deno.test("a ZIP64 file with a comment, as Info-ZIP's `zip -fz -z` wrote it, is read", () => {
  const zip = Uint8Array.fromBase64(
    "UEsDBC0AAAAAAGSMnV0AAAAA//////////8CABQAZC8BABAAAAAAAAAAAAAAAAAAAAAAAFBLAwQtAAAACABkjJ1daAIxZv//////////BwAUAGQvYS50eHQBABAAHgAAAAAAAAAMAAAAAAAAAMtIzcnJV8jATnIBAFBLAQIeAwoAAAAAAGSMnV0AAAAAAAAAAP////8CAAwAAAAAAAAAEADtQQAAAABkLwEACAAAAAAAAAAAAFBLAQIeAy0AAAAIAGSMnV1oAjFmDAAAAP////8HAAwAAAAAAAEAAACkgTQAAABkL2EudHh0AQAIAB4AAAAAAAAAUEsGBiwAAAAAAAAAHgMtAAAAAAAAAAAAAgAAAAAAAAACAAAAAAAAAH0AAAAAAAAAeQAAAAAAAABQSwYHAAAAAPYAAAAAAAAAAQAAAFBLBQYAAAAAAgACAH0AAAD/////BABub3Rl",
  );
  assertEquals(textsOf(zip), [["d/a.txt", "hello hello hello hello hello\n"]]);
});

Deno.test("a zip past a limit is refused before it is inflated", () => {
  const zip = zipSync({ a: new Uint8Array(600), b: new Uint8Array(600) });
  assertThrows(() => list(zip, { entries: 1 }), DatError, "a.zip: the zip is past the limit of 1");
  assertThrows(() => list(zip, { size: 1000 }), DatError, "limit of 1,000 bytes");
});

Deno.test("a file that holds more than it states gives none of the excess", () => {
  const zip = zipSync({ a: new Uint8Array(5e6) });
  const view = new DataView(zip.buffer);
  view.setUint32(view.getUint32(zip.length - 6, true) + 24, 10, true);
  assertThrows(
    () => list(zip)[0].pieces().next(),
    DatError,
    "a.zip/a: it does not hold the stated",
  );
});

Deno.test("damage anywhere gives a DatError or the right bytes", () => {
  const text = LONG.slice(0, 200), zip = zipSync({ a: strToU8(text) });
  let refused = 0;
  for (let at = 0; at < zip.length; at++) {
    for (const mutant of [zip.with(at, zip[at] ^ 1), zip.with(at, 255), zip.subarray(0, at)]) {
      try {
        for (const [, read] of textsOf(mutant)) assertEquals(read, text);
      } catch (error) {
        if (!(error instanceof DatError)) throw error;
        refused++;
      }
    }
  }
  assertEquals(refused > 2 * zip.length, true);
});
