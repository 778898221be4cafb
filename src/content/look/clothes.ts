// What worn items do to their wearer, and in what order.

import { tolerate, type Warn } from "../../base/errors.ts";
import { type Appearance, readChanges } from "../../mesh/appearance.ts";
import { ClothingTable } from "../../records/appearance.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { Setup } from "../../records/setup.ts";
import { Bool, DataId, Int } from "../property_numbers.ts";
import { HEAD } from "./face.ts";
import { ARMOR_ITEM, coverageOf, intOf, Slot, slotsOf } from "./gear.ts";
import { dyeOf, type Item } from "./items.ts";

const CLOTHING_ITEM = 4;

/** The slots of armour, hats, gloves and shoes; and with those, all that show on a body. */
const OUTER_SLOTS = 0x7F21, BODY_SLOTS = 0x7FFF | Slot.Cloak;

const HUMAN = 0x02000001;
const EMPTY_PART = 0x010001EC;

/** The parts of a human, from those whose armour goes on first: thighs, shins, chest and so on. */
const PARTS_BY_LAYER = [[1, 5], [2, 6], [9], [0], [10, 13], [11, 14], [16], [12, 15], [3, 4, 7, 8]];

function tableOf(source: RecordSource, { weenie }: Item, warn: Warn): ClothingTable | undefined {
  const id = weenie.dataIds.get(DataId.ClothingBase);
  return id ? tolerate(warn, () => source.get(ClothingTable, id)) : undefined;
}

function layerOf(source: RecordSource, item: Item, warn: Warn): number {
  const table = slotsOf(item) & OUTER_SLOTS ? tableOf(source, item, warn) : undefined;
  const effects = table?.clothingBaseEffects.get(HUMAN)?.cloObjectEffects;
  const covered = effects?.reduce((bits, { index }) => {
    const layer = PARTS_BY_LAYER.findIndex((parts) => parts.includes(index));
    return layer < 0 ? bits : bits | 1 << layer;
  }, 0);
  const isOnTop = item.weenie.bools.get(Bool.TopLayerPriority);
  return (covered ?? -1) + 1024 * (isOnTop === undefined ? 1 : isOnTop ? 2 : 0);
}

/** The clothes and armour among some gear, innermost first. */
export function wornOf(source: RecordSource, gear: readonly Item[], warn: Warn): Item[] {
  const isOuter = (item: Item): boolean =>
    intOf(item, Int.ItemType) === ARMOR_ITEM || (slotsOf(item) & OUTER_SLOTS) !== 0;
  const inner = gear.filter((item) =>
    !isOuter(item) && intOf(item, Int.ItemType) === CLOTHING_ITEM
  );
  const outer = gear.filter(isOuter).map((item) => ({ item, layer: layerOf(source, item, warn) }));
  return [
    ...inner.sort((a, b) => coverageOf(a) - coverageOf(b)),
    ...outer.sort((a, b) => a.layer - b.layer).map(({ item }) => item),
  ];
}

function changesOf(
  source: RecordSource,
  table: ClothingTable,
  wearer: number,
  dye: Pick<Item, "template" | "shade">,
  warn: Warn,
): Appearance {
  // A body or a dye that a table lacks is everyday to a server.
  const unlessOfTable: Warn = (problem) => problem.location.id !== table.id && warn(problem);
  const clothing = [{ tableId: table.id, ...dye }], model = { id: wearer, partCount: Infinity };
  const { parts, textures, recolors } = readChanges(source, model, { clothing }, unlessOfTable);
  return { parts, textures, recolors };
}

/** A worn item is always dyed. One with no ClothingTable lends the wearer its own parts. */
export function wornAppearance(
  source: RecordSource,
  item: Item,
  wearer: number,
  warn: Warn,
): Appearance {
  const { dataIds } = item.weenie, { template = 0, shade } = dyeOf(item);
  if (!(slotsOf(item) & BODY_SLOTS)) return {};
  if (dataIds.has(DataId.ClothingBase)) {
    const table = tableOf(source, item, warn);
    return table ? changesOf(source, table, wearer, { template, shade }, warn) : {};
  }
  const id = dataIds.get(DataId.Setup), setup = id && tolerate(warn, () => source.get(Setup, id));
  const parts = Array.from(
    setup ? setup.parts : [],
    (partId, partIndex) => ({ partIndex, partId }),
  );
  return {
    parts: parts.filter(({ partIndex, partId }) => partIndex !== HEAD || partId !== EMPTY_PART),
  };
}

/** What a weenie's own ClothingBase does to it. With no dye at all, its colours stay. */
export function ownAppearance(
  source: RecordSource,
  item: Item,
  setupId: number,
  warn: Warn,
): Appearance {
  const table = tableOf(source, item, warn), { template, shade } = dyeOf(item);
  if (!table?.clothingBaseEffects.has(setupId)) return {};
  const dye = (template ?? shade) === undefined ? {} : { template: template ?? 0, shade };
  return changesOf(source, table, setupId, dye, warn);
}

/** A dye brings its own icon. */
export function dyedIcon(source: RecordSource, item: Item, setupId: number): number | undefined {
  const table = tableOf(source, item, () => {}), { template, shade } = dyeOf(item);
  const keepsIcon = item.weenie.bools.get(Bool.IgnoreCloIcons) || (template ?? shade) === undefined;
  if (keepsIcon || !table?.clothingBaseEffects.has(setupId)) return undefined;
  const dyes = table.clothingSubPalEffects;
  return (dyes.get(template ?? 0) ?? dyes.values().next().value)?.icon || undefined;
}
