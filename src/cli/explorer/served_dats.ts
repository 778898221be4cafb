// The server keeps no dat open, so it neither locks one nor mixes parts of two versions of one.

import { DatError } from "../../base/errors.ts";
import { DAT_KINDS, type DatLocation, type DatsOrigin, sourceAt } from "../../dat/dats.ts";
import { type DatsManifest, packOverlay } from "../../explorer/manifest.ts";
import type { ByteSource } from "../../platform/bytes.ts";
import { exists, nameOf } from "../../platform/files.ts";

/** Differs once the file has been written, replaced or removed. */
function versionOf(location: DatLocation): string {
  if (typeof location !== "string" || !exists(location)) return "";
  const { size, mtime, ctime } = Deno.statSync(location);
  return [size, mtime, ctime].map(Number).join("-");
}

/** Gives what `use` makes of a dat, if that is still as it was when `version` was listed. */
export function withDat<Result>(
  location: DatLocation,
  version: string | null,
  use: (dat: ByteSource) => Result,
): Result {
  const check = (): void => {
    if (versionOf(location) !== version) throw new DatError("io", "it has changed on disk");
  };
  check();
  const dat = sourceAt(location);
  try {
    const result = use(dat);
    check();
    return result;
  } finally {
    dat.close();
  }
}

/** Lists the dats as they are now. */
export function manifestOf(origin: DatsOrigin, key: string): DatsManifest {
  const manifest: DatsManifest = { key, files: {}, overlay: packOverlay(origin.overlay) };
  for (const kind of DAT_KINDS.filter((kind) => origin[kind])) {
    const version = versionOf(origin[kind]!);
    const url = `dats/${kind}?${new URLSearchParams({ key, version })}`;
    manifest.files[kind] = withDat(origin[kind]!, version, ({ name, size }) => (
      { name: nameOf(name), url, size }
    ));
  }
  return manifest;
}
