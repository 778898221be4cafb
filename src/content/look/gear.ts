// Which of its items a creature puts on and takes in hand, as the server chooses.

import type { Content } from "../content.ts";
import { Bool, DataId, Int, WeenieType } from "../property_numbers.ts";
import type { Weenie } from "../weenie.ts";
import type { Dice } from "./dice.ts";
import { type Item, listedItems, treasureItems } from "./items.ts";

/** Bits of ValidLocations. */
export const Slot = {
  MeleeWeapon: 0x100000,
  Shield: 0x200000,
  MissileWeapon: 0x400000,
  Held: 0x1000000,
  TwoHanded: 0x2000000,
  Cloak: 0x8000000,
  AnyHand: 0x3700000,
} as const;

/** Head, chest, upper arms, lower arms, hands, thighs, abdomen, shins and feet: the order of arming. */
const ARMOR_SLOTS = [0x1, 0x202, 0x808, 0x1010, 0x20, 0x2040, 0x400, 0x4080, 0x100];

/** Bits of ClothingPriority. */
const Covers = { pants: 0x6, shirt: 0x68, outerwear: 0x1FF00 } as const;

const Style = { Bow: 0x10, Crossbow: 0x20, Thrown: 0x80, DualWield: 0x100, Atlatl: 0x400 } as const;

export const ARMOR_ITEM = 2;
const USED_AS_SHIELD = 4, TWO_HANDED_SKILL = 41;

const WEAPON_TYPES: readonly number[] = [
  WeenieType.MeleeWeapon,
  WeenieType.MissileLauncher,
  WeenieType.Missile,
  WeenieType.Caster,
];

export const intOf = ({ weenie }: Item, property: number): number => weenie.ints.get(property) ?? 0;
export const slotsOf = (item: Item): number => intOf(item, Int.ValidLocations);
export const coverageOf = (item: Item): number => intOf(item, Int.ClothingPriority);

const hasStyle = (item: Item, ...styles: number[]): boolean =>
  styles.includes(intOf(item, Int.DefaultCombatStyle));
const isLauncher = (item: Item): boolean => hasStyle(item, Style.Bow, Style.Crossbow, Style.Atlatl);
const isForLeftHand = ({ weenie }: Item): boolean => weenie.bools.get(Bool.AutowieldLeft) ?? false;

/** Keys of the holder's `holdingLocations` and of the item's `placementFrames`, if it is held. */
export function gripOf(item: Item): { location: number; placement: number } | undefined {
  switch (slotsOf(item)) {
    case Slot.MissileWeapon:
      return hasStyle(item, Style.Bow, Style.Crossbow)
        ? { location: 2, placement: 3 }
        : { location: 1, placement: 1 };
    case Slot.Shield:
      return intOf(item, Int.ItemType) === ARMOR_ITEM
        ? { location: 3, placement: 6 }
        : { location: 8, placement: 2 };
    case Slot.MeleeWeapon:
    case Slot.Held:
    case Slot.TwoHanded:
      return { location: 1, placement: 1 };
  }
}

function clashes(item: Item, worn: Item): boolean {
  const grip = gripOf(item);
  if (grip) return grip.location === gripOf(worn)?.location;
  return item.weenie.type === WeenieType.Clothing
    ? (coverageOf(item) & coverageOf(worn)) !== 0
    : (slotsOf(item) & slotsOf(worn)) !== 0;
}

/** The server sorts upward and then reverses, which also reverses the order of equals. */
function highestFirst(items: Item[], rank: (item: Item) => number): Item[] {
  return items.toSorted((a, b) => rank(a) - rank(b)).reverse();
}

function chooseClothes(inventory: Item[]): (Item | undefined)[] {
  const slotCount = (item: Item): number => slotsOf(item).toString(2).replaceAll("0", "").length;
  const clothes = highestFirst(
    inventory.filter(({ weenie }) => weenie.type === WeenieType.Clothing),
    slotCount,
  );
  const [pants, shirt] = [Covers.pants, Covers.shirt]
    .map((bits) => clothes.find((item) => coverageOf(item) & bits));
  const cloak = clothes.find((item) => slotsOf(item) & Slot.Cloak);
  const armor = highestFirst(
    clothes.filter((item) => coverageOf(item) & Covers.outerwear),
    (item) => intOf(item, Int.ArmorLevel),
  );
  return [
    ...[pants, shirt, cloak],
    ...ARMOR_SLOTS.flatMap((slots) => armor.filter((item) => slotsOf(item) & slots)),
  ];
}

function chooseWeapons(creature: Weenie, inventory: Item[], dice: Dice): (Item | undefined)[] {
  const isPeaceful = creature.bools.get(Bool.Attackable) === false &&
    !creature.ints.get(Int.TargetingTactic);
  const ammunition = new Set(
    inventory.filter(({ weenie }) => weenie.type === WeenieType.Ammunition)
      .map((item) => intOf(item, Int.AmmoType)),
  );
  // A townsman holds anything, and needs no arrows for a bow.
  const weapons = inventory.filter((item) =>
    WEAPON_TYPES.includes(item.weenie.type)
      ? isPeaceful || !isLauncher(item) || ammunition.has(intOf(item, Int.AmmoType))
      : isPeaceful && slotsOf(item) & Slot.AnyHand
  );
  const weapon = dice.pick(weapons.filter((item) => !isForLeftHand(item)));
  const hasTwo = (creature.ints.get(Int.AiAllowedCombatStyle) ?? 0) & Style.DualWield &&
    weapon?.weenie.type === WeenieType.MeleeWeapon &&
    intOf(weapon, Int.WeaponSkill) !== TWO_HANDED_SKILL;
  const isRanged = weapon && (isLauncher(weapon) || hasStyle(weapon, Style.Thrown));
  const shields = inventory.filter((item) => intOf(item, Int.CombatUse) === USED_AS_SHIELD);
  return [
    weapon,
    hasTwo ? dice.pick(weapons.filter(isForLeftHand)) : undefined,
    isRanged ? undefined : dice.pick(shields),
  ];
}

/** What a creature wears and holds: first from its create list, then from its wielded treasure. */
export function gearOf(content: Content, creature: Weenie, dice: Dice): Item[] {
  const treasureType = creature.dataIds.get(DataId.WieldedTreasureType);
  const treasure = treasureType ? content.treasure(treasureType) : [];
  const gear: Item[] = [];
  let inventory: Item[] = [];
  for (
    const given of [listedItems(content, creature, dice), treasureItems(content, treasure, dice)]
  ) {
    inventory = inventory.concat(given);
    const chosen = new Set([
      ...chooseClothes(inventory),
      ...chooseWeapons(creature, inventory, dice),
    ]);
    for (const item of chosen) {
      dice.spend(gear.length);
      if (item && slotsOf(item) && !gear.some((worn) => clashes(item, worn))) gear.push(item);
    }
    inventory = inventory.filter((item) => !chosen.has(item));
  }
  return gear;
}
