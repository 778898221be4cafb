import { tolerate, type Warn } from "../../base/errors.ts";
import type { Json } from "../../binary/json.ts";
import type { Dats } from "../../dat/dats.ts";
import type { DatEntry } from "../../dat/node.ts";
import { jsonOf } from "../../jobs/field_changes.ts";
import { decodeRecord, findRecord } from "../../jobs/records.ts";
import { referencesFrom } from "../../jobs/refs.ts";
import { type Link, linkOf, linkTo } from "./links.ts";
import { type Preview, previewOf } from "./previews.ts";
import type { DatKind } from "../../records/record_type.ts";

/** All that the page shows of one record. */
export interface Details extends Link {
  file: string;
  entry: DatEntry;
  /** Absent if it cannot be decoded. */
  fields?: Json;
  uses: Link[];
  preview?: Preview;
  /** Why the fields or the preview are absent. */
  problem?: string;
}

/** Throws only if there is no such record: a bad one still has an entry, and bytes to save. */
export function detailsOf(dats: Dats, id: number, dat: DatKind | undefined, warn: Warn): Details {
  const record = findRecord(dats, id, dat);
  const file = dats.file(record.dat)!.name;
  const details: Details = { ...linkOf(record), file, entry: record.entry, uses: [] };
  tolerate(({ message }) => details.problem = message, () => {
    const value = decodeRecord(dats, record);
    details.fields = jsonOf(record.type, value);
    details.uses = referencesFrom(dats, record).map(({ type, id }) => linkTo(dats, type, id));
    details.preview = previewOf(dats, record, value, warn);
  });
  return details;
}
