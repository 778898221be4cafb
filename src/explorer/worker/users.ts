import type { Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { jsonOf } from "../../inspect/field_changes.ts";
import {
  decodeRecord,
  keyOf,
  listRecords,
  openKinds,
  type StoredRecord,
} from "../../dat/stored_records.ts";
import { referencesTo } from "../../inspect/refs.ts";
import type { RecordType } from "../../records/record_type.ts";
import { isReadFailure } from "../failures.ts";
import { fieldsNaming } from "../named_ids.ts";
import { type Link, linkOf, type RecordAddress } from "./links.ts";
import { mayUse } from "./may_use.ts";
import { Reporter } from "./reporter.ts";

export interface Users {
  /** One for each field that names the record. */
  users: Link[];
  /** How many records, or parts of a directory, could not be looked into. */
  damaged: number;
}

/** These fields lead to a record without holding its id. */
const IMPLYING_FIELDS: Record<string, string> = {
  LandBlock: "hasObjects",
  LandBlockInfo: "numCells",
};

function linksFrom(dats: Dats, user: StoredRecord, used: RecordAddress): Link[] {
  const fields = fieldsNaming(user, jsonOf(user.type, decodeRecord(dats, user)), used);
  if (fields.length === 0) fields.push({ field: IMPLYING_FIELDS[user.type.name] });
  return fields.map((field) => ({ ...linkOf(user), ...field }));
}

/** Throws if a file cannot be read. */
export function usersOf(dats: Dats, used: RecordAddress, channel: string, warn: Warn): Users {
  using reporter = new Reporter(channel);
  const key = keyOf(used.dat, used.id);
  const problems = new Set<string>();
  const onBadRecord: Warn = (problem) => {
    if (isReadFailure(problem)) throw problem;
    problems.add(problem.message);
    warn(problem);
  };
  // In the order of the files, which a browser can read in few and large pieces.
  function* recordsOf(all: RecordType[]): Generator<StoredRecord> {
    const types = all.filter((type) => mayUse(type, key.type));
    const records = openKinds(dats).flatMap((dat) =>
      [...listRecords(dats, { dat, types }, onBadRecord)].sort((a, b) =>
        a.entry.offset - b.entry.offset
      )
    );
    for (const [index, record] of records.entries()) {
      reporter.at(index / records.length);
      yield record;
    }
  }
  const users = Array.from(referencesTo(dats, key, onBadRecord, recordsOf), (user) => {
    const links = linksFrom(dats, user, used);
    for (const link of links) reporter.add(link);
    return links;
  }).flat().sort((a, b) => Number(a.dat === "cell") - Number(b.dat === "cell") || a.id - b.id);
  return { users, damaged: problems.size };
}
