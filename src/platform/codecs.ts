// Loading these packages takes longer than opening the dats, and most scripts never need them.
// Reading is synchronous, so `import()` cannot put that off, but `require` can.

import type * as Crc32 from "crc-32";
import type * as Fflate from "fflate/browser";
import type * as JpegJs from "jpeg-js";
import { builtin, hasBuiltins } from "./builtin.ts";

/** Only in a bundle, whose bundler has taken in each package that a literal call names. */
declare const require: (name: string) => unknown;

/** `_dependency` is never called. It tells Deno to install the package. */
function load(url: string, _dependency: () => unknown): unknown {
  return builtin("node:module").createRequire(url)(builtin("node:url").fileURLToPath(url));
}

let loadedFflate: unknown, loadedJpegJs: unknown;

// Publishing rewrites the name in `import.meta.resolve`, but not within another call's arguments.

export function fflate(): typeof Fflate {
  if (typeof require === "function") return require("fflate/browser") as typeof Fflate;
  if (!loadedFflate) {
    const url = import.meta.resolve("fflate/browser");
    loadedFflate = load(url, () => import("fflate/browser"));
  }
  return loadedFflate as typeof Fflate;
}

export function jpegJs(): typeof JpegJs {
  if (typeof require === "function") return require("jpeg-js") as typeof JpegJs;
  if (!loadedJpegJs) {
    const url = import.meta.resolve("jpeg-js");
    loadedJpegJs = load(url, () => import("jpeg-js"));
  }
  return loadedJpegJs as typeof JpegJs;
}

/** A zlib stream, made quickly. Native code is several times faster, but browsers make it wait. */
export function quickZlib(bytes: Uint8Array): Uint8Array {
  return hasBuiltins()
    ? builtin("node:zlib").deflateSync(bytes, { level: 2 })
    : fflate().zlibSync(bytes, { level: 1 });
}

/** The CRC-32 of `bytes`, going on from that of the bytes before them. */
export function crc32(bytes: Uint8Array, before: number = 0): number {
  if (hasBuiltins()) return builtin("node:zlib").crc32(bytes, before);
  return (require("crc-32") as typeof Crc32).buf(bytes, before) >>> 0;
}

/** Native deflating and inflating, with zlib's own options. Browsers have none. */
export function zlib(): ReturnType<typeof builtin<"node:zlib">> {
  return builtin("node:zlib");
}
