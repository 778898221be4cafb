// A weenie's properties, with names in place of the numbers that stand for something.

import { tolerate, type Warn } from "../../base/errors.ts";
import type { Content } from "../../content/content.ts";
import { validPosition } from "../../content/positions.ts";
import type { WeenieProperty } from "../../content/property_names.ts";
import { Attribute, SkillTable } from "../../records/character_tables.ts";
import { ContractTable } from "../../records/game_tables.ts";
import type { RecordSource, RecordType } from "../../records/record_type.ts";
import { SpellComponentTable } from "../../records/spell_components.ts";
import { SpellTable } from "../../records/spells.ts";
import { formatLoc, type Position } from "../../space/places.ts";
import { bitsCell, enumCell, idCell } from "./columns.ts";
import type { TableCell } from "./csv.ts";
import * as names from "./value_names.ts";

type Naming = (value: number) => TableCell;

/** Below this, a data id is a key of a server's table, and no record. */
const FIRST_RECORD_ID = 0x01000000;

/** Gives a function that makes the cell of a property, among all those of its weenie. */
export function propertyCells(
  source: RecordSource,
  content: Content,
  warn: Warn,
): (property: WeenieProperty, all: readonly WeenieProperty[]) => TableCell {
  const read = <Value>(type: RecordType<Value>): Value | undefined =>
    tolerate(
      warn,
      () => source.has(type, type.firstId) ? source.get(type, type.firstId) : undefined,
    );
  const spells = read(SpellTable)?.spells, components = read(SpellComponentTable)?.components;
  const skills = read(SkillTable)?.skills, contracts = read(ContractTable)?.contracts;
  const among = (list: readonly string[]): Naming => (value) => list[value] || undefined;
  const bits = (list: readonly string[]): Naming => (value) => bitsCell(list, value);
  const skill: Naming = (value) => skills?.get(value)?.name ?? names.SKILLS[value];
  const attribute: Naming = (value) => enumCell(Attribute, value);
  const namings: [properties: string, Naming][] = [
    ["ItemType TargetType MerchandiseItemTypes HookItemType", bits(names.ITEM_TYPE_BITS)],
    ["ValidLocations CurrentWieldedLocation", bits(names.LOCATION_BITS)],
    ["DamageType ResistanceModifierType", bits(names.DAMAGE_TYPE_BITS)],
    ["UiEffects", bits(names.UI_EFFECT_BITS)],
    ["AttackType", bits(names.ATTACK_TYPE_BITS)],
    ["HookType", bits(names.HOOK_TYPE_BITS)],
    ["HouseType", among(names.HOUSE_TYPES)],
    ["Attuned", among(names.ATTUNEMENTS)],
    ["Bonded", (value) => names.BONDS[value + 2]],
    ["AmmoType", bits(names.AMMO_TYPE_BITS)],
    ["PortalBitmask", bits(names.PORTAL_BITS)],
    ["CreatureType SlayerCreatureType FriendType FoeType", among(names.CREATURE_TYPES)],
    ["MaterialType GemType", among(names.MATERIALS)],
    ["WeaponType", among(names.WEAPON_TYPES)],
    ["CombatUse", among(names.COMBAT_USES)],
    ["Gender", among(names.GENDERS)],
    ["HeritageGroup HeritageSpecificArmor", among(names.HERITAGES)],
    [
      "WieldRequirements WieldRequirements2 WieldRequirements3 WieldRequirements4",
      among(names.WIELD_REQUIREMENTS),
    ],
    [
      "WeaponSkill AppraisalItemSkill SkillToBeAltered UseRequiresSkill UseRequiresSkillSpec",
      skill,
    ],
    ["ItemSkillLimit ItemSpecializedOnly", skill],
    ["TransferFromAttribute TransferToAttribute", attribute],
    [
      "Spell DeathSpell ProcSpell BlueSurgeSpell YellowSurgeSpell RedSurgeSpell",
      (value) => spells?.get(value)?.name,
    ],
    ["SpellComponent", (value) => components?.get(value)?.name],
    ["UseCreatesContractId", (value) => contracts?.get(value)?.contractName],
    [
      "PetClass UseCreateItem AlternateCurrency AugmentationCreateItem LinkedPortalOne LinkedPortalTwo",
      (value) => content.summary(value)?.name,
    ],
  ];
  const byProperty = new Map(
    namings.flatMap(([properties, naming]) => properties.split(" ").map((name) => [name, naming])),
  );
  /** What a WieldSkillType is depends on the WieldRequirements that goes with it. */
  const wielded = (name: string, all: readonly WeenieProperty[]): Naming | undefined => {
    const partner = name.replace("SkillType", "Requirements");
    const kind = names.WIELD_REQUIREMENTS[Number(all.find(({ name }) => name === partner)?.value)];
    return /^(Raw)?Attrib/.test(kind) ? attribute : /Skill|Training/.test(kind) ? skill : undefined;
  };

  return ({ kind, name, value }, all) => {
    if (kind === "positions") return formatLoc(validPosition(value as Position));
    if (kind === "instanceIds") return idCell(value as number);
    if (typeof value !== "number" || kind !== "ints" && kind !== "dataIds") {
      return value as TableCell;
    }
    if (kind === "dataIds" && value >= FIRST_RECORD_ID) return idCell(value);
    const naming = name.startsWith("WieldSkillType") ? wielded(name, all) : byProperty.get(name);
    return naming?.(value) ?? value;
  };
}
