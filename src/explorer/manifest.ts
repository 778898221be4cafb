// How a server tells the page which dats it offers.

import type { DatsOrigin } from "../dat/dats.ts";
import type { OverlaidRecord, Overlay } from "../dat/overlay.ts";
import type { DatKind } from "../records/record_type.ts";

/** A record without `base64` is hidden. */
interface PackedRecord {
  dat: DatKind;
  id: number;
  base64?: string;
  date?: number;
}

export interface DatsManifest {
  /** The secret of the server's run, which lets the page ask again. */
  key: string;
  /** Each `url` is relative to the manifest's. */
  files: Partial<Record<DatKind, { name: string; url: string; size: number }>>;
  overlay: PackedRecord[];
}

export function packOverlay(overlay: Overlay = {}): PackedRecord[] {
  return Object.entries(overlay).flatMap(([dat, records]) =>
    Array.from(records, ([id, record]) => (
      { dat: dat as DatKind, id, base64: record?.bytes.toBase64(), date: record?.date }
    ))
  );
}

/** The dats that a manifest lists, as a worker opens them. */
export function originOf(manifest: DatsManifest, manifestUrl: string): DatsOrigin {
  const overlay: Partial<Record<DatKind, Map<number, OverlaidRecord | null>>> = {};
  for (const { dat, id, base64, date = 0 } of manifest.overlay) {
    const record = base64 === undefined ? null : { bytes: Uint8Array.fromBase64(base64), date };
    (overlay[dat] ??= new Map()).set(id, record);
  }
  const files = Object.entries(manifest.files)
    .map(([kind, file]) => [kind, { ...file, url: new URL(file.url, manifestUrl).href }]);
  return { ...Object.fromEntries(files), overlay };
}
