import { never, when, where } from "../binary/conditions.ts";
import type { Layout } from "../binary/layout.ts";
import { list } from "../binary/lists.ts";
import { f32, f64, i32, oneOf, u32 } from "../binary/numbers.ts";
import { ostr } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { dict, phash } from "../binary/tables.ts";
import { imageId } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";
import { formula } from "./spell_components.ts";

/** The values of {@link SpellBase.school}. */
export const MagicSchool = {
  /** War Magic. */
  War: 1,
  /** Life Magic. */
  Life: 2,
  /** Item Enchantment. */
  Item: 3,
  /** Creature Enchantment. */
  Creature: 4,
  /** Void Magic. */
  Void: 5,
} as const;

/** The values of {@link SpellBase.metaSpellType}. */
export const SpellType = {
  /** Lasts for a time. */
  Enchantment: 1,
  /** Flies at the target. */
  Projectile: 2,
  /** Raises or lowers a vital at once. */
  Boost: 3,
  /** Moves points from one vital to another. */
  Transfer: 4,
  /** Remembers a portal or lifestone. */
  PortalLink: 5,
  /** Goes to a remembered place. */
  PortalRecall: 6,
  /** Opens a portal. */
  PortalSummon: 7,
  /** Sends the target to a set place. */
  PortalSending: 8,
  /** Removes enchantments. */
  Dispel: 9,
  /** A projectile made of one of the caster's vitals. */
  LifeProjectile: 10,
  /** A Boost for a whole fellowship. */
  FellowBoost: 11,
  /** An Enchantment for a whole fellowship. */
  FellowEnchantment: 12,
  /** A PortalSending for a whole fellowship. */
  FellowPortalSending: 13,
  /** A Dispel for a whole fellowship. */
  FellowDispel: 14,
  /** A projectile that enchants what it hits. */
  EnchantmentProjectile: 15,
} as const;

/** One spell. */
export interface SpellBase {
  /** Its name. */
  name: string;
  /** What it does. */
  description: string;
  /** A {@link MagicSchool}. */
  school: number;
  /** A RenderSurface. */
  icon: number;
  /** Spells of one category do not add up. */
  category: number;
  /** Bits for resistible, beneficial, self-targeted and so on. */
  bitfield: number;
  /** Its cost. */
  baseMana: number;
  /** Its reach with no skill. */
  baseRangeConstant: number;
  /** The reach that each point of skill adds. */
  baseRangeMod: number;
  /** Its difficulty. */
  power: number;
  /** A factor of the spell economy. */
  spellEconomyMod: number;
  /** How the tapers vary from one account to another. */
  formulaVersion: number;
  /** Scales the chance that a cast uses components up. */
  componentLoss: number;
  /** A {@link SpellType}. */
  metaSpellType: number;
  /** The spell's own number. */
  metaSpellId: number;
  /** An enchantment's seconds. */
  duration: number;
  /** How fast an enchantment weakens. */
  degradeModifier: number;
  /** How far it weakens. */
  degradeLimit: number;
  /** A summoned portal's seconds. */
  portalLifetime: number;
  /** Up to eight keys of the SpellComponentTable, deciphered. */
  components: number[];
  /** A key of the caster's PhysicsScriptTable. */
  casterEffect: number;
  /** A key of the target's. */
  targetEffect: number;
  /** A key of the caster's, for a cast that fails. */
  fizzleEffect: number;
  /** How often the spell economy recovers. */
  recoveryInterval: number;
  /** By how much. */
  recoveryAmount: number;
  /** Its place in the spellbook. */
  displayOrder: number;
  /** Bits for the kinds of object that it can target. */
  nonComponentTargetType: number;
  /** The further cost for each target. */
  manaMod: number;
}

/** The spells that a set of equipment gives. */
export interface SpellSet {
  /** By the number of pieces worn. */
  spellSetTiers: Map<number, { spells: number[] }>;
}

/** Every spell. */
export interface SpellTable {
  /** The record's id. */
  id: number;
  /** By the number of the spell. */
  spells: Map<number, SpellBase>;
  /** By equipment set. Files from 2005 and early 2006 have none. */
  spellsSets: Map<number, SpellSet>;
  /** 1 if it has the layout from before equipment sets. */
  era?: number;
}

const isEnchantment = where(
  "metaSpellType",
  (type) => type === SpellType.Enchantment || type === SpellType.FellowEnchantment,
);

const spells = phash(
  u32,
  struct<SpellBase>({
    name: ostr,
    description: ostr,
    school: i32,
    icon: imageId,
    category: u32,
    bitfield: i32,
    baseMana: u32,
    baseRangeConstant: f32,
    baseRangeMod: f32,
    power: u32,
    spellEconomyMod: f32,
    formulaVersion: u32,
    componentLoss: f32,
    metaSpellType: oneOf(u32, ...Object.values(SpellType)),
    metaSpellId: u32,
    duration: when(isEnchantment, f64),
    degradeModifier: when(isEnchantment, f32),
    degradeLimit: when(isEnchantment, f32),
    portalLifetime: when(where("metaSpellType", (type) => type === SpellType.PortalSummon), f64),
    components: formula,
    casterEffect: u32,
    targetEffect: u32,
    fizzleEffect: u32,
    recoveryInterval: f64,
    recoveryAmount: f32,
    displayOrder: u32,
    nonComponentTargetType: u32,
    manaMod: u32,
  }),
);

/** The client takes this table's count as 24 bits, so the bucket size's low byte has to be 0. */
const SET_BUCKETS = 256;

const spellSets = phash(
  i32,
  struct<SpellSet>({ spellSetTiers: dict(u32, struct({ spells: list(u32) })) }),
  SET_BUCKETS,
);

function spellTable(spellsSets: Layout<SpellTable["spellsSets"]>): Layout<SpellTable> {
  return struct<SpellTable>({ id: u32, spells, spellsSets });
}

/** The spells, at 0x0E00000E. The layout from before equipment sets is read too. */
export const SpellTable: RecordType<SpellTable> = recordType(
  "SpellTable",
  inPortal(0x0E00000E),
  spellTable(spellSets),
  spellTable(when(never, spellSets)),
);
