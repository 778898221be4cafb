// Questions that need one table of every weenie, and none of the rest.

import { type Content, packOf } from "./content.ts";
import { Section } from "./packed.ts";
import { DataId, Where } from "./property_numbers.ts";
import * as tables from "./tables.ts";
import type { GeneratorRow } from "./weenie.ts";

/** A weenie that uses a record or another weenie. */
export interface WeenieUse {
  /** The user. */
  wcid: number;
  /** Through what: a property such as `"Setup"`, or a list such as `"generator"`. */
  as: string;
}

/** Gives a function that works something out once for each content. */
export function once<Value>(make: (content: Content) => Value): (content: Content) => Value {
  const known = new WeakMap<Content, Value>();
  return (content) => {
    if (!known.has(content)) known.set(content, make(content));
    return known.get(content)!;
  };
}

/** Calls `visit` for each row of one of the weenies' tables. */
export function eachRow<Row>(
  content: Content,
  table: tables.Table,
  visit: (wcid: number, row: Row) => void,
): void {
  const pack = packOf(content);
  pack.keys(Section.weenies).forEach((wcid, index) => {
    for (const row of pack.rows<Row>(Section.weenies, index, table)) visit(wcid, row);
  });
}

/** For each wcid, the weenies that make, carry or may be given it. */
export const usersIn: (content: Content) => Map<number, WeenieUse[]> = once((content) => {
  const users = new Map<number, WeenieUse[]>(), treasure = new Map<number, Set<number>>();
  const add = (used: number, wcid: number, as: string): void => {
    const list = users.get(used);
    if (!list) users.set(used, [{ wcid, as }]);
    else if (list.at(-1)!.wcid !== wcid || list.at(-1)!.as !== as) list.push({ wcid, as });
  };
  eachRow<GeneratorRow>(content, tables.GENERATOR, (wcid, row) => {
    if (!(row.whereCreate & Where.Treasure)) add(row.wcid, wcid, "generator");
  });
  eachRow<{ wcid: number }>(content, tables.CREATE_LIST, (wcid, row) => {
    add(row.wcid, wcid, "create_list");
  });
  eachRow<{ type: number; value: number }>(content, tables.DATA_IDS, (wcid, { type, value }) => {
    if (type !== DataId.WieldedTreasureType) return;
    if (!treasure.has(value)) {
      treasure.set(
        value,
        new Set(content.treasure(value).map((row) => row.wcid)),
      );
    }
    for (const item of treasure.get(value)!) add(item, wcid, "treasure_wielded");
  });
  return users;
});
