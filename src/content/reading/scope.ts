// How much of the content a change to some files can reach, so that only that much is run again.

import { ENCOUNTER, INSTANCE, LINK, type Table, TABLES, WEENIE_TABLES, wordOf } from "../tables.ts";
import { type Edit, HEADER_WORDS, jsonAt, nextRow, nextStatement, Op } from "./statements.ts";

/**
 * The rows of one wcid affect those of no other. Those of landblocks affect one another only through
 * guids, so a scope has every landblock that shares a range of guids with one of its own.
 */
export interface Scope {
  readonly wcids: Set<number>;
  readonly landblocks: Set<number>;
  /** Guids without their last 12 bits. By custom each landblock has one such range. */
  readonly guidRanges: Set<number>;
}

const GUID = wordOf(INSTANCE, "guid"), CELL = wordOf(INSTANCE, "cellId");

/** If landblocks share guids in a longer chain than this, running everything is quicker. */
const MAX_PASSES = 8;

export const isWeenieTable = ({ index }: Table): boolean => index < WEENIE_TABLES.length;

/** Which of the scope's sets has a table's rows. The few rows of other tables are always run. */
export function keysFor(scope: Scope, table: Table): Set<number> | undefined {
  if (isWeenieTable(table)) return scope.wcids;
  if (table === LINK) return scope.guidRanges;
  return table === INSTANCE || table === ENCOUNTER ? scope.landblocks : undefined;
}

const keyOfOwner = (table: Table, owner: number): number => table === LINK ? owner >>> 12 : owner;

/** What stands for the inserted row at `at` in that set. */
export function keyOfRow(table: Table, words: Uint32Array, at: number): number {
  return table === INSTANCE ? words[at + CELL] >>> 16 : keyOfOwner(table, words[at]);
}

/** Whether an UPDATE can move rows out of one scope and into another. */
export function crossesScopes(table: Table, { set }: Edit): boolean {
  const moving = [table.columns[0].name, ...table === INSTANCE ? ["guid", "obj_cell_id"] : []];
  return Boolean(set?.some(([name]) => moving.includes(name)));
}

/** Gives false unless the edit names the owners or the guids of the rows that it changes. */
function addEdit(scope: Scope, table: Table, edit: Edit): boolean {
  return !crossesScopes(table, edit) && edit.where.every((all) => {
    const [owner, guid] = [table.columns[0].name, "guid"].map((column) =>
      all.find(([name, operator]) => name === column && operator === "=")?.[2] as number | undefined
    );
    if (guid !== undefined) return scope.guidRanges.add(guid >>> 12);
    return owner !== undefined && keysFor(scope, table)!.add(keyOfOwner(table, owner));
  });
}

/** Gives false if the statements can reach anything. */
function addStatements(scope: Scope, words: Uint32Array): boolean {
  for (let at = 0; at < words.length; at = nextStatement(words, at)) {
    const op = words[at] & 0xFF, table = TABLES[words[at] >>> 8], keys = keysFor(scope, table);
    if (op === Op.file || op === Op.problem || !keys) continue;
    if (op === Op.truncate || op === Op.edit && !addEdit(scope, table, jsonAt(words, at))) {
      return false;
    }
    if (op === Op.deleteOwner) keys.add(keyOfOwner(table, words[at + 2]));
    if (op > Op.replace) continue;
    for (
      let row = at + HEADER_WORDS;
      row < nextStatement(words, at);
      row = nextRow(words, row, table)
    ) {
      keys.add(keyOfRow(table, words, row));
      if (table !== INSTANCE) continue;
      // A guid that is left to the database depends on all that came before.
      if (words[row + GUID] === 0) return false;
      scope.guidRanges.add(words[row + GUID] >>> 12);
    }
  }
  return true;
}

/** Adds the landblocks and ranges of guids that any instance joins to those in the scope. */
function widen({ landblocks, guidRanges }: Scope, words: Uint32Array): void {
  for (let at = 0; at < words.length; at = nextStatement(words, at)) {
    if ((words[at] & 0xFF) > Op.replace || words[at] >>> 8 !== INSTANCE.index) continue;
    for (let row = at + HEADER_WORDS; row < nextStatement(words, at); row += INSTANCE.width) {
      const landblock = words[row + CELL] >>> 16, range = words[row + GUID] >>> 12;
      if (!landblocks.has(landblock) && !guidRanges.has(range)) continue;
      landblocks.add(landblock);
      guidRanges.add(range);
    }
  }
}

/** The scope of the statements that came or went, among `all` that there now are. `undefined` is everything. */
export function scopeOf(
  changed: readonly Uint32Array[],
  all: readonly Uint32Array[],
): Scope | undefined {
  const scope: Scope = { wcids: new Set(), landblocks: new Set(), guidRanges: new Set() };
  if (!changed.every((words) => addStatements(scope, words))) return undefined;
  const size = (): number => scope.landblocks.size + scope.guidRanges.size;
  for (let pass = 0, before = 0; size() > before; pass++) {
    if (pass === MAX_PASSES) return undefined;
    before = size();
    for (const words of all) widen(scope, words);
  }
  return scope;
}
