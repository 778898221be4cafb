// Which records and weenies a weenie uses, and which weenies use one.

import { formatId } from "../base/ids.ts";
import type { Content } from "./content.ts";
import { dataIdName } from "./property_names.ts";
import { DataId, Where } from "./property_numbers.ts";
import { eachRow, usersIn, type WeenieUse } from "./scans.ts";
import * as tables from "./tables.ts";

export type { WeenieUse };

function distinct(uses: WeenieUse[]): WeenieUse[] {
  const byKey = new Map(uses.map((use) => [`${formatId(use.wcid)} ${use.as}`, use]));
  return [...byKey.keys()].sort().map((key) => byKey.get(key)!);
}

/** The weenies that name a record of the portal dat, in order of wcid. */
export function weeniesUsing(content: Content, id: number): WeenieUse[] {
  const uses: WeenieUse[] = [];
  eachRow<{ type: number; value: number }>(content, tables.DATA_IDS, (wcid, { type, value }) => {
    if (value === id) uses.push({ wcid, as: dataIdName(type) });
  });
  for (const table of [tables.ANIM_PARTS, tables.TEXTURE_MAP, tables.PALETTES]) {
    const as = table.name.replace("weenie_properties_", "");
    eachRow<object>(content, table, (wcid, row) => {
      if (Object.values(row).includes(id)) uses.push({ wcid, as });
    });
  }
  return distinct(uses);
}

/** The weenies that make, carry, sell or may be given another, in order of wcid. */
export function weeniesHaving(content: Content, wcid: number): WeenieUse[] {
  return distinct(usersIn(content).get(wcid) ?? []);
}

/** The data ids of a weenie that exists, and the weenies that it makes, carries or may be given. */
export function usesOf(
  content: Content,
  wcid: number,
): { records: { id: number; as: string }[]; weenies: WeenieUse[] } {
  const weenie = content.weenie(wcid)!;
  const ids = (as: string, list: number[]): { id: number; as: string }[] =>
    Array.from(new Set(list), (id) => ({ id, as }));
  const wcids = (as: string, rows: readonly { wcid: number }[]): WeenieUse[] =>
    rows.filter(({ wcid }) => wcid !== 0).map(({ wcid }) => ({ wcid, as }));
  const treasureType = weenie.dataIds.get(DataId.WieldedTreasureType);
  return {
    records: [
      ...Array.from(weenie.dataIds, ([type, id]) => ({ id, as: dataIdName(type) })),
      ...ids("anim_part", weenie.animPartChanges.map(({ partId }) => partId)),
      ...ids(
        "texture_map",
        weenie.textureChanges.flatMap((swap) => [swap.oldTexture, swap.newTexture]),
      ),
      ...ids("palette", weenie.subPalettes.map(({ subId }) => subId)),
    ],
    weenies: distinct([
      ...wcids(
        "generator",
        weenie.generatorRows.filter((row) => !(row.whereCreate & Where.Treasure)),
      ),
      ...wcids("create_list", weenie.createList),
      ...wcids("treasure_wielded", treasureType ? content.treasure(treasureType) : []),
    ]),
  };
}
