import { fileURLToPath } from "node:url";
import { runInNewContext } from "node:vm";
import { inflateSync } from "node:zlib";
import { assertEquals } from "@std/assert";
import jpeg from "jpeg-js";
import { repoPath } from "../support/fixtures.js";
import { needing } from "../support/test.js";

const test = await needing("run");

test("a plain bundle has the codecs, where there is neither Deno nor Node", async () => {
  const esbuild = await import("esbuild");
  const pathOf = (name) => [name, fileURLToPath(import.meta.resolve(name))];
  const { outputFiles } = await esbuild.build({
    entryPoints: [repoPath("src/platform/codecs.ts")],
    alias: Object.fromEntries(["crc-32", "fflate/browser", "jpeg-js"].map(pathOf)),
    bundle: true,
    globalName: "codecs",
    write: false,
    logLevel: "error",
  }).finally(esbuild.stop);
  const { crc32, jpegJs, quickZlib } = runInNewContext(`${outputFiles[0].text}; codecs`, {
    Uint8Array,
  });

  const data = new Uint8Array(8 * 8 * 4).fill(255);
  assertEquals(new Uint8Array(inflateSync(quickZlib(data))), data);
  const file = jpeg.encode({ width: 8, height: 8, data }).data;
  assertEquals(jpegJs().decode(file, { useTArray: true }).data, data);
  const digits = new TextEncoder().encode("123456789");
  assertEquals(crc32(digits.subarray(4), crc32(digits.subarray(0, 4))), 0xCBF43926);
});
