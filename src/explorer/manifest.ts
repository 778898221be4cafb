// How a server tells the page which dats it offers.

import type { DatsOrigin } from "../dat/dats.ts";
import { changedOverlay, type OverlayChange } from "../dat/overlay.ts";
import type { DatKind } from "../records/record_type.ts";
import type { SpawnOptions } from "../world/entities.ts";

/** An `OverlayChange` as JSON. */
interface PackedChange {
  dat: DatKind;
  id: number;
  record?: { base64: string; date: number } | null | undefined;
}

/** The changes of the server's dats since some version of them. */
export interface DatsUpdate {
  /** How many times they have changed. */
  version: number;
  changes: PackedChange[];
  /** Goes up when the server's content changes. */
  contentVersion?: number;
}

/** Its changes are all that lies over the files. */
export interface DatsManifest extends DatsUpdate {
  /** The secret of the server's run, which lets the page ask again. */
  key: string;
  /** Each `url` is relative to the manifest's. */
  files: Partial<Record<DatKind, { name: string; url: string; size: number }>>;
  /** Where to ask for a {@link DatsUpdate}, with `&since=version`, if anything can change. */
  updateUrl?: string | undefined;
  /** Where to get the bytes of a `Content`, if the server has one. */
  contentUrl?: string | undefined;
  /** What the server's spawns files list. */
  spawns?: SpawnOptions[] | undefined;
}

export function packChanges(changes: readonly OverlayChange[]): PackedChange[] {
  return changes.map(({ dat, id, record }) => (
    { dat, id, record: record && { base64: record.bytes.toBase64(), date: record.date } }
  ));
}

export function changesIn({ changes }: DatsUpdate): OverlayChange[] {
  return changes.map(({ dat, id, record }) => (
    {
      dat,
      id,
      record: record && { bytes: Uint8Array.fromBase64(record.base64), date: record.date },
    }
  ));
}

/** The dats that a manifest lists, as a worker opens them. */
export function originOf(manifest: DatsManifest, manifestUrl: string): DatsOrigin {
  const files = Object.entries(manifest.files)
    .map(([kind, file]) => [kind, { ...file, url: new URL(file.url, manifestUrl).href }]);
  return { ...Object.fromEntries(files), overlay: changedOverlay({}, changesIn(manifest)) };
}
