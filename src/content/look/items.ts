// What a creature is given when it is made.

import type { Content } from "../content.ts";
import { Float, Int } from "../property_numbers.ts";
import type { TreasureRow, Weenie } from "../weenie.ts";
import type { Dice } from "./dice.ts";

/** A weenie with a dye, which is its own unless one is given. */
export interface Item {
  /** What it is. */
  weenie: Weenie;
  /** Its palette template. */
  template?: number | undefined;
  /** From 0 to 1. */
  shade?: number | undefined;
}

const WIELDED = 0x2, BY_CHANCE = 0x8;

export function dyeOf({ weenie, template, shade }: Item): Pick<Item, "template" | "shade"> {
  return {
    template: template ?? weenie.ints.get(Int.PaletteTemplate),
    shade: shade ?? weenie.floats.get(Float.Shade),
  };
}

/** In a row, 0 leaves the weenie its own. */
export const aboveZero = (value: number): number | undefined => value > 0 ? value : undefined;

function itemOf(content: Content, wcid: number, template: number, shade?: number): Item[] {
  const weenie = content.weenie(wcid);
  return weenie ? [{ weenie, template: aboveZero(template), shade }] : [];
}

/** One roll that picks at most one of some rows. The server adds their shares up as 32-bit floats. */
class Draw {
  readonly #roll: number;
  #total = 0;

  constructor(dice: Dice) {
    this.#roll = dice.roll();
  }

  get isFull(): boolean {
    return this.#total >= 1;
  }

  picks(probability: number): boolean {
    const before = this.#total;
    this.#total = Math.fround(before + probability);
    return this.#roll >= before && this.#roll < this.#total;
  }
}

/** The items of a creature's create list that it may wear or hold. */
export function listedItems(content: Content, { createList }: Weenie, dice: Dice): Item[] {
  let draw = new Draw(dice);
  dice.spend(createList.length);
  return createList.flatMap(({ destination, wcid, template, shade }) => {
    if (!(destination & WIELDED)) return [];
    if (!(destination & BY_CHANCE)) return itemOf(content, wcid, template, shade);
    if (shade !== 0 && draw.isFull) draw = new Draw(dice);
    return shade === 0 || draw.picks(shade) ? itemOf(content, wcid, template) : [];
  });
}

/** The items that a table of wielded treasure gives. */
export function treasureItems(content: Content, rows: TreasureRow[], dice: Dice): Item[] {
  // The innermost set is last. A subset counts only if the row before it was picked.
  const sets = [{ draw: new Draw(dice), counts: true }];
  dice.spend(rows.length);
  return rows.flatMap((row) => {
    if (row.continuesPreviousSet) sets.pop();
    const set = sets.at(-1);
    if (!set) return [];
    if (row.startsSet || set.draw.isFull) set.draw = new Draw(dice);
    const isPicked = set.counts && set.draw.picks(row.probability);
    if (row.hasSubSet) sets.push({ draw: new Draw(dice), counts: isPicked });
    return isPicked ? itemOf(content, row.wcid, row.template, aboveZero(row.shade)) : [];
  });
}
