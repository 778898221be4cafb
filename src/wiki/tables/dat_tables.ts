// The tables that are records of the portal dat.

import { tolerate, type Warn } from "../../base/errors.ts";
import {
  Attribute,
  ExperienceTable,
  type SkillFormula,
  SkillTable,
} from "../../records/character_tables.ts";
import { type Contract, ContractTable } from "../../records/game_tables.ts";
import type { RecordSource } from "../../records/record_type.ts";
import {
  ComponentType,
  type SpellComponentBase,
  SpellComponentTable,
} from "../../records/spell_components.ts";
import { MagicSchool, SpellTable, SpellType } from "../../records/spells.ts";
import { formatLoc, type Position } from "../../space/places.ts";
import { pictureNames } from "../file_names.ts";
import { scarabOf } from "../scarabs.ts";
import type { Whereabouts } from "../../landblock/whereabouts.ts";
import {
  bitsCell,
  type Columns,
  enumCell,
  floatCell,
  idCell,
  listCell,
  type Table,
  tableOf,
} from "./columns.ts";
import { ITEM_TYPE_BITS, SKILL_CATEGORIES, SPELL_FLAG_BITS } from "./value_names.ts";

/** The herb says the first word, and the powder and the potion a half of the second each. */
function wordsOf(formula: (SpellComponentBase | undefined)[]): string {
  const [first, ...halves] = [ComponentType.Herb, ComponentType.Powder, ComponentType.Potion]
    .map((type) => formula.findLast((component) => component?.type === type)?.text ?? "");
  const second = halves[0] + halves[1].toLowerCase();
  return `${first} ${second.charAt(0).toUpperCase()}${second.slice(1)}`.trim();
}

export function spellTable(source: RecordSource, warn: Warn): Table {
  const { spells } = source.get(SpellTable, SpellTable.firstId), files = pictureNames(spells);
  const known = tolerate(warn, () => source.get(SpellComponentTable, SpellComponentTable.firstId))
    ?.components;
  return tableOf(spells, {
    Id: (_, id) => id,
    Name: ({ name }) => name,
    Description: ({ description }) => description,
    School: ({ school }) => enumCell(MagicSchool, school),
    Level: (spell) => scarabOf(spell)?.level,
    Type: ({ metaSpellType }) => enumCell(SpellType, metaSpellType),
    Category: ({ category }) => category,
    Difficulty: ({ power }) => power,
    Mana: ({ baseMana }) => baseMana,
    ManaPerTarget: ({ manaMod }) => manaMod,
    Seconds: ({ duration, portalLifetime }) => duration || portalLifetime || undefined,
    Range: ({ baseRangeConstant }) => floatCell(baseRangeConstant),
    RangePerSkillPoint: ({ baseRangeMod }) => floatCell(baseRangeMod),
    Targets: ({ nonComponentTargetType }) => bitsCell(ITEM_TYPE_BITS, nonComponentTargetType),
    Flags: ({ bitfield }) => bitsCell(SPELL_FLAG_BITS, bitfield),
    Components: ({ components }) => listCell(components.map((key) => known?.get(key)?.name ?? key)),
    Words: ({ components }) => wordsOf(components.map((key) => known?.get(key))),
    ComponentLoss: ({ componentLoss }) => floatCell(componentLoss),
    DisplayOrder: ({ displayOrder }) => displayOrder,
    Icon: ({ icon }) => idCell(icon),
    File: (_, id) => files.get(id),
  });
}

export function componentTable(source: RecordSource): Table {
  const { components } = source.get(SpellComponentTable, SpellComponentTable.firstId);
  const files = pictureNames(components);
  return tableOf(components, {
    Id: (_, id) => id,
    Name: ({ name }) => name,
    Type: ({ type }) => enumCell(ComponentType, type),
    Word: ({ text }) => text,
    Seconds: ({ time }) => floatCell(time),
    LossFactor: ({ cdm }) => floatCell(cdm),
    Gesture: ({ gesture }) => idCell(gesture),
    Icon: ({ icon }) => idCell(icon),
    File: (_, id) => files.get(id),
  });
}

/** Such as `(Quickness + Coordination) / 3`. */
function formulaText(formula: SkillFormula): string | undefined {
  const term = (times: number, attribute: number): string[] =>
    times && attribute
      ? [`${times === 1 ? "" : `${times} * `}${enumCell(Attribute, attribute)}`]
      : [];
  const terms = [
    ...term(formula.attribute1Multiplier, formula.attribute1),
    ...term(formula.attribute2Multiplier, formula.attribute2),
    ...formula.additiveBonus ? [formula.additiveBonus] : [],
  ];
  if (terms.length === 0) return undefined;
  const sum = terms.join(" + ");
  return formula.divisor === 1
    ? sum
    : `${terms.length > 1 ? `(${sum})` : sum} / ${formula.divisor}`;
}

const USABLE_UNTRAINED = 1;

export function skillTable(source: RecordSource): Table {
  const { skills } = source.get(SkillTable, SkillTable.firstId), files = pictureNames(skills);
  return tableOf(skills, {
    Id: (_, id) => id,
    Name: ({ name }) => name,
    Description: ({ description }) => description,
    Category: ({ category }) => SKILL_CATEGORIES[category] || category,
    Formula: ({ formula }) => formulaText(formula),
    CreditsToTrain: ({ trainedCost }) => trainedCost,
    CreditsToSpecialize: ({ trainedCost, specializedCost }) => specializedCost - trainedCost,
    UsableUntrained: ({ minLevel }) => minLevel <= USABLE_UNTRAINED,
    OfferedAtCreation: ({ chargenUse }) => chargenUse,
    Icon: ({ iconId }) => idCell(iconId),
    File: (_, id) => files.get(id),
  });
}

export function experienceTable(source: RecordSource): Table {
  const table = source.get(ExperienceTable, ExperienceTable.firstId);
  const lists = {
    Level: table.levels,
    SkillCredits: table.skillCredits,
    Attribute: table.attributes,
    Vital: table.vitals,
    TrainedSkill: table.trainedSkills,
    SpecializedSkill: table.specializedSkills,
  };
  const length = Math.max(...Object.values(lists).map(({ length }) => length));
  return {
    columns: ["Rank", ...Object.keys(lists)],
    rows: Array.from(
      { length },
      (_, rank) => [rank, ...Object.values(lists).map((list) => list[rank])],
    ),
  };
}

export function contractTable(source: RecordSource, whereabouts: Whereabouts): Table {
  const placeColumns = (name: string, at: (contract: Contract) => Position): Columns<Contract> => ({
    [`${name}Place`]: (contract) => whereabouts.describe(at(contract)),
    [`${name}Loc`]: (contract) => at(contract).cellId ? formatLoc(at(contract)) : undefined,
  });
  return tableOf(source.get(ContractTable, ContractTable.firstId).contracts, {
    Id: (_, id) => id,
    Name: ({ contractName }) => contractName,
    Description: ({ description }) => description,
    Progress: ({ descriptionProgress }) => descriptionProgress,
    StartNpc: ({ nameNPCStart }) => nameNPCStart,
    ...placeColumns("Start", ({ locationNPCStart }) => locationNPCStart),
    EndNpc: ({ nameNPCEnd }) => nameNPCEnd,
    ...placeColumns("End", ({ locationNPCEnd }) => locationNPCEnd),
    ...placeColumns("Quest", ({ locationQuestArea }) => locationQuestArea),
    StampedFlag: ({ questflagStamped }) => questflagStamped,
    StartedFlag: ({ questflagStarted }) => questflagStarted,
    FinishedFlag: ({ questflagFinished }) => questflagFinished,
    ProgressFlag: ({ questflagProgress }) => questflagProgress,
    TimerFlag: ({ questflagTimer }) => questflagTimer,
    RepeatTimeFlag: ({ questflagRepeatTime }) => questflagRepeatTime,
  });
}
