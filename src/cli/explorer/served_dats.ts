// The server keeps no dat open, so it neither locks one nor mixes parts of two versions of one.

import { DatError } from "../../base/errors.ts";
import { DAT_KINDS, type DatLocation, type DatsOrigin, sourceAt } from "../../dat/dats.ts";
import type { OverlayChange } from "../../dat/overlay.ts";
import { type DatsManifest, type DatsUpdate, packChanges } from "../../explorer/manifest.ts";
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
export function manifestOf(origin: DatsOrigin, key: string, version: number): DatsManifest {
  const overlay = DAT_KINDS.flatMap((dat) =>
    Array.from(origin.overlay?.[dat] ?? [], ([id, record]) => ({ dat, id, record }))
  );
  const manifest: DatsManifest = { key, files: {}, version, changes: packChanges(overlay) };
  for (const kind of DAT_KINDS.filter((kind) => origin[kind])) {
    const version = versionOf(origin[kind]!);
    const url = `dats/${kind}?${new URLSearchParams({ key, version })}`;
    manifest.files[kind] = withDat(origin[kind]!, version, ({ name, size }) => (
      { name: nameOf(name), url, size }
    ));
  }
  return manifest;
}

/** The last change of each record, for pages that ask what they have missed. */
export class ChangeLog {
  version = 0;
  readonly #latest = new Map<string, OverlayChange & { version: number }>();

  add(changes: readonly OverlayChange[]): void {
    const version = ++this.version;
    for (const change of changes) {
      this.#latest.set(`${change.dat} ${change.id}`, { ...change, version });
    }
  }

  since(known: number): DatsUpdate {
    const changes = known < this.version
      ? this.#latest.values().filter(({ version }) => version > known)
      : [];
    return { version: this.version, changes: packChanges([...changes]) };
  }
}
