import { DatError, tolerate, type Warn } from "../../base/errors.ts";
import { idReadings } from "../../base/ids.ts";
import type { Json } from "../../binary/json.ts";
import type { Dats } from "../../dat/dats.ts";
import type { DatEntry } from "../../dat/node.ts";
import { jsonOf } from "../../inspect/field_changes.ts";
import { decodeRecord, findRecord, recordsNamedBy } from "../../dat/stored_records.ts";
import { referencesFrom } from "../../inspect/refs.ts";
import { RenderSurface } from "../../records/images.ts";
import { isReadFailure } from "../failures.ts";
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

/**
 * The record that a typed id names, or the choice, if it names several. A bad record does not throw:
 * it still has an entry, and bytes to save.
 */
export function detailsOf(
  dats: Dats,
  text: string,
  dat: DatKind | undefined,
  warn: Warn,
): Details | Link[] {
  const named = recordsNamedBy(dats, text, dat);
  const id = named[0]?.id ?? idReadings(text)[0];
  if (id === undefined) throw new DatError("invalid", `“${text}” is not an id like 0x0600202E.`);
  // If an image is in two dats, this is the copy that the client reads.
  const isOne = named.length < 2 ||
    named.every((copy) => copy.type === RenderSurface && copy.id === id);
  if (!isOne) return named.map(linkOf);
  const record = findRecord(dats, id, dat);
  const file = dats.file(record.dat)!.name;
  const details: Details = { ...linkOf(record), file, entry: record.entry, uses: [] };
  tolerate(
    (problem) => isReadFailure(problem) ? warn(problem) : details.problem = problem.message,
    () => {
      const value = decodeRecord(dats, record);
      details.fields = jsonOf(record.type, value);
      details.uses = referencesFrom(dats, record).map(({ type, id }) => linkTo(dats, type, id));
      details.preview = previewOf(dats, record, value, warn);
    },
  );
  return details;
}
