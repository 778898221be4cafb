// A shipped mod says which dats it was made for.

import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { jsonDocuments } from "../base/json_documents.ts";
import type { Dats } from "../dat/dats.ts";
import { iterationOf } from "../inspect/describe.ts";
import type { DatKind } from "../records/record_type.ts";

export const MANIFEST_NAME = "acdat-mod.json";

const FORMAT = 1;

interface Manifest {
  format: number;
  /** The dats that it changes. */
  madeFor: Partial<Record<DatKind, { iteration?: number }>>;
}

const levelOf = (dats: Dats, dat: DatKind): number | undefined =>
  dats.file(dat) && tolerate(() => {}, () => iterationOf(dats, dat));

export function manifestOf(dats: Dats, changed: DatKind[]): Uint8Array {
  const madeFor = Object.fromEntries(
    changed.map((dat) => [dat, { iteration: levelOf(dats, dat) }]),
  );
  return new TextEncoder().encode(
    `${JSON.stringify({ format: FORMAT, madeFor } satisfies Manifest, null, 2)}\n`,
  );
}

export function checkManifest(dats: Dats, file: Uint8Array, warn: Warn): void {
  const [{ json }] = jsonDocuments([file]),
    { format = FORMAT, madeFor } = (json ?? {}) as Partial<Manifest>;
  if (format > FORMAT) {
    throw new DatError("unsupported", `the mod has format ${format}; update acdat`);
  }
  for (const { kind } of dats.files) {
    const wanted = madeFor?.[kind]?.iteration, level = levelOf(dats, kind);
    if (wanted === undefined || wanted === level) continue;
    const reason =
      `the mod was made for a ${kind} dat of iteration ${wanted}, and this one has ${level}`;
    warn(new DatError("invalid", reason));
  }
}
