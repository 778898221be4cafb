// Work that reads much of a dat.

import { tolerate, type Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { findText } from "../../inspect/find.ts";
import { listRecords, recordsNamedBy } from "../../dat/stored_records.ts";
import type { DatKind } from "../../records/record_type.ts";
import { recordTypeOf } from "../../records/registry.ts";
import { type Link, linkOf, linkTo } from "./links.ts";
import { Reporter } from "./reporter.ts";

/** The records of one type in one dat, by ascending id. */
export interface TypeIndex {
  dat: DatKind;
  type: string;
  ids: Uint32Array;
  sizes: Uint32Array;
}

export interface Match extends Link {
  /** The string. A record that was found by its id has none. */
  text?: string;
}

export function indexOf(dats: Dats, dat: DatKind, channel: string, warn: Warn): TypeIndex[] {
  using reporter = new Reporter(channel);
  const lists: Record<string, { ids: number[]; sizes: number[] }> = {};
  let count = 0;
  for (const record of listRecords(dats, { dat }, warn)) {
    const { ids, sizes } = lists[record.type.name] ??= { ids: [], sizes: [] };
    ids.push(record.id);
    sizes.push(record.entry.size);
    if (++count % 256 === 0) reporter.reach(record);
  }
  return Object.entries(lists).map(([type, { ids, sizes }]) => (
    { dat, type, ids: new Uint32Array(ids), sizes: new Uint32Array(sizes) }
  ));
}

/** The records that `text` is the id of, in hexadecimal or decimal, then the strings that hold it. */
export function search(dats: Dats, text: string, warn: Warn): Match[] {
  const matches: Match[] = tolerate(warn, () => recordsNamedBy(dats, text).map(linkOf)) ?? [];
  for (const match of findText(dats, text, warn)) {
    // A hit in a table of names and ids leads to the record that it names.
    const type = match.namedId && recordTypeOf("portal", match.namedId);
    const named = type && linkTo(dats, type, match.namedId!);
    const target = named && !named.missing ? named : { ...linkOf(match), field: match.path };
    matches.push({ ...target, text: match.text });
  }
  return matches;
}
