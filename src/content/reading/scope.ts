// How much of the content a change to some files can reach, so that only that much is run again.

import { ENCOUNTER, INSTANCE, LINK, type Table, TABLES, WEENIE_TABLES } from "../tables.ts";
import { type Edit, jsonAt, nextStatement, Op, rowsOfInsert } from "./statements.ts";

/**
 * No statement lets the rows of one wcid affect those of another, so weenies can be run one by one.
 * Instances can take one another's guids, so the landblocks are run all together or not at all.
 */
export interface Scope {
  wcids: ReadonlySet<number>;
  hasLandblocks: boolean;
}

export const isWeenieTable = ({ index }: Table): boolean => index < WEENIE_TABLES.length;

export const isLandblockTable = (table: Table): boolean =>
  table === INSTANCE || table === LINK || table === ENCOUNTER;

/** The one exception: an UPDATE that gives rows to another wcid. */
export function changesWcid(table: Table, { set }: Edit): boolean {
  return isWeenieTable(table) && Boolean(set?.some(([name]) => name === table.columns[0].name));
}

/** Given the statements that came or went. `undefined` is everything. */
export function scopeOf(files: readonly Uint32Array[]): Scope | undefined {
  const scope = { wcids: new Set<number>(), hasLandblocks: false };
  for (const words of files) {
    for (let at = 0; at < words.length; at = nextStatement(words, at)) {
      const op = words[at] & 0xFF, table = TABLES[words[at] >>> 8];
      if (op === Op.file || op === Op.problem) continue;
      scope.hasLandblocks ||= isLandblockTable(table);
      if (!isWeenieTable(table)) continue;
      if (op === Op.truncate) return undefined;
      if (op === Op.deleteOwner) scope.wcids.add(words[at + 2]);
      else if (op !== Op.edit) {
        for (const row of rowsOfInsert(words, at)) scope.wcids.add(words[row]);
      } else if (!addOwners(table, jsonAt(words, at), scope.wcids)) return undefined;
    }
  }
  return scope;
}

/** Gives false unless the edit names the wcids whose rows it changes. */
function addOwners(table: Table, edit: Edit, wcids: Set<number>): boolean {
  return !changesWcid(table, edit) && edit.where.every((all) => {
    const owner = all.find(([name, operator]) =>
      name === table.columns[0].name && operator === "="
    );
    return owner && wcids.add(owner[2] as number);
  });
}
