import { ITERATION_ID } from "../records/iteration.ts";
import type { DatKind } from "../records/record_type.ts";
import type { DatEntry } from "./node.ts";

/** A record that lies over a dat. */
export interface OverlaidRecord {
  /** Its bytes, not compressed. */
  bytes: Uint8Array;
  /** When it was made, in Unix seconds. */
  date: number;
  /** The loose file that it was read from, if any. */
  file?: string;
  /** Otherwise the loose file that it was changed from, if any. */
  basis?: string;
}

/** Records that replace or add to those of one dat, by id. `null` hides a record. */
export type DatOverlay = ReadonlyMap<number, OverlaidRecord | null>;

/** Changes to the dats that exist only in memory. */
export type Overlay = Partial<Record<DatKind, DatOverlay>>;

/** A change to what lies over one record. */
export interface OverlayChange {
  /** The dat that holds it. */
  dat: DatKind;
  /** Its id. */
  id: number;
  /** `null` hides the record, and `undefined` shows the file's own again. */
  record: OverlaidRecord | null | undefined;
}

/** The version that a new entry gets. */
export function usualVersion(id: number): number {
  return id === ITERATION_ID ? 1 : 2;
}

/** The entry that shows through an overlay. One of the overlay's own has the offset 0. */
export function entryThrough(
  overlay: DatOverlay,
  id: number,
  stored: DatEntry | undefined,
): DatEntry | undefined {
  const record = overlay.get(id);
  if (!record) return record === null ? undefined : stored;
  const { version = usualVersion(id), iteration = 1 } = stored ?? {};
  const { bytes: { length: size }, date } = record;
  return { id, flags: 0, version, offset: 0, size, date, iteration };
}

/** An overlay with some more changes. */
export function changedOverlay(overlay: Overlay = {}, changes: readonly OverlayChange[]): Overlay {
  const changed = { ...overlay };
  for (const [dat, group] of Map.groupBy(changes, ({ dat }) => dat)) {
    const records = changed[dat] = new Map(overlay[dat]);
    for (const { id, record } of group) {
      if (record === undefined) records.delete(id);
      else records.set(id, record);
    }
  }
  return changed;
}
