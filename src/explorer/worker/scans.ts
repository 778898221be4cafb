// Work that reads much of a dat.

import { tolerate, type Warn } from "../../base/errors.ts";
import { parseId } from "../../base/ids.ts";
import type { Dats } from "../../dat/dats.ts";
import { findText } from "../../jobs/find.ts";
import {
  keyOf,
  listRecords,
  openKinds,
  type RecordKey,
  type StoredRecord,
} from "../../jobs/records.ts";
import { referencesTo } from "../../jobs/refs.ts";
import type { DatKind, RecordType } from "../../records/record_type.ts";
import { recordTypeOf } from "../../records/registry.ts";
import { type Link, linkOf, linkTo, type RecordAddress } from "./links.ts";
import { mayUse } from "./may_use.ts";

/** How far a scan has come. */
export interface Report {
  /** From 0 to 1, once that can be told. */
  share?: number;
  /** What it has found since the last report. */
  found: Link[];
}

/** The records of one type in one dat, by ascending id. */
export interface TypeIndex {
  dat: DatKind;
  type: string;
  ids: Uint32Array;
  sizes: Uint32Array;
}

export interface Match extends Link {
  /** The string, and the field that holds it. A record that was found by its id has neither. */
  text?: string;
  field?: string;
}

const REPORT_INTERVAL_MS = 150;

/** Reports now and then. A worker that is busy can still post to a channel. */
export class Reporter implements Disposable {
  readonly #channel: BroadcastChannel;
  readonly #found: Link[] = [];
  #due = 0;

  constructor(channel: string) {
    this.#channel = new BroadcastChannel(channel);
  }

  add(link: Link): void {
    this.#found.push(link);
  }

  at(share?: number): void {
    if (performance.now() < this.#due) return;
    this.#due = performance.now() + REPORT_INTERVAL_MS;
    this.#channel.postMessage({ share, found: this.#found.splice(0) } satisfies Report);
  }

  /** The ids of the cell dat, whose directory is by far the largest, cross the map from west to east. */
  reach({ dat, id }: RecordKey): void {
    this.at(dat === "cell" ? id / 2 ** 32 : undefined);
  }

  [Symbol.dispose](): void {
    this.#channel.close();
  }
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

/** The records with this id, in any dat. */
function recordsWithId(dats: Dats, id: number): Link[] {
  return openKinds(dats).filter((dat) => dats.file(dat)!.entry(id))
    .map((dat) => linkOf(keyOf(dat, id)));
}

/** The records that `text` is the id of, then the strings that hold it. */
export function search(dats: Dats, text: string, warn: Warn): Match[] {
  const id = parseId(text);
  const matches: Match[] = id === undefined
    ? []
    : tolerate(warn, () => recordsWithId(dats, id)) ?? [];
  for (const match of findText(dats, text, warn)) {
    // Whoever looks up a name in a table of ids wants what it names.
    const type = match.namedId && recordTypeOf("portal", match.namedId);
    const named = type && linkTo(dats, type, match.namedId!);
    const target = named && !named.missing ? named : { ...linkOf(match), field: match.path };
    matches.push({ ...target, text: match.text });
  }
  return matches;
}

export function usersOf(
  dats: Dats,
  { dat, id }: RecordAddress,
  channel: string,
  warn: Warn,
): Link[] {
  using reporter = new Reporter(channel);
  const key = keyOf(dat, id);
  // In the order of the files, which a browser can read in few and large pieces.
  function* recordsOf(all: RecordType[]): Generator<StoredRecord> {
    const types = all.filter((type) => mayUse(type, key.type));
    const records = openKinds(dats).flatMap((dat) =>
      [...listRecords(dats, { dat, types }, warn)].sort((a, b) => a.entry.offset - b.entry.offset)
    );
    for (const [index, record] of records.entries()) {
      reporter.at(index / records.length);
      yield record;
    }
  }
  return Array.from(referencesTo(dats, key, warn, recordsOf), (user) => {
    reporter.add(linkOf(user));
    return linkOf(user);
  }).sort((a, b) => Number(a.dat === "cell") - Number(b.dat === "cell") || a.id - b.id);
}
