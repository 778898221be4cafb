import type { Warn } from "../../base/errors.ts";
import type { Dats } from "../../dat/dats.ts";
import { jsonOf } from "../../inspect/field_changes.ts";
import {
  decodeRecord,
  findRecord,
  keyOf,
  openKinds,
  type StoredRecord,
} from "../../dat/stored_records.ts";
import { namedByEach, referencesTo, typesWithIds } from "../../inspect/refs.ts";
import { type Usage, usageOf } from "../../inspect/usage.ts";
import { isReadFailure } from "../failures.ts";
import { fieldsNaming } from "../named_ids.ts";
import { type Link, linkOf, type RecordAddress } from "./links.ts";
import { mayUse } from "./may_use.ts";
import { Reporter } from "./reporter.ts";

export interface UsersRequest extends RecordAddress {
  channel: string;
  /** What the types that an earlier search read say of this record. */
  known: Map<string, { users: number[]; problems: string[] }>;
}

export interface Users {
  /** One for each field that names the record. */
  users: Link[];
  /** The records, or parts of a directory, that could not be looked into. */
  problems: string[];
  /** The types that had to be read, by dat and name, for the searches to come. */
  read: Map<string, { usage: Usage; problems: string[] }>;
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
export function usersOf(dats: Dats, request: UsersRequest, warn: Warn): Users {
  using reporter = new Reporter(request.channel);
  const used = keyOf(request.dat, request.id), users: Link[] = [];
  let problems = new Set<string>();
  const onBadRecord: Warn = (problem) => {
    if (isReadFailure(problem)) throw problem;
    problems.add(problem.message);
    warn(problem);
  };
  function add(user: StoredRecord): void {
    for (const link of linksFrom(dats, user, used)) {
      users.push(link);
      reporter.add(link);
    }
  }
  if (used.dat === "cell") {
    referencesTo(dats, used, onBadRecord).forEach(add);
    return { users, read: new Map(), problems: [...problems] };
  }

  const read: Users["read"] = new Map(), met = new Set<string>();
  for (const dat of openKinds(dats)) {
    for (const type of typesWithIds(dat).filter((type) => mayUse(type, used.type))) {
      const name = `${dat} ${type.name}`, known = request.known.get(name);
      const addUser = (id: number): void => {
        add(findRecord(dats, id, dat));
        reporter.reach({ dat, type, id });
      };
      if (known) known.users.forEach(addUser);
      else {
        problems = new Set();
        const usage = usageOf(
          namedByEach(dats, dat, type, onBadRecord).map((pair) => {
            if (pair[1].includes(used.id)) addUser(pair[0]);
            else reporter.reach({ dat, type, id: pair[0] });
            return pair;
          }),
        );
        read.set(name, { usage, problems: [...problems] });
      }
      for (const problem of known?.problems ?? problems) met.add(problem);
    }
  }
  users.sort((a, b) => Number(a.dat === "cell") - Number(b.dat === "cell") || a.id - b.id);
  return { users, read, problems: [...met] };
}
