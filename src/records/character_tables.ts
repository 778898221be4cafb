import type { Layout } from "../binary/layout.ts";
import { LayoutError } from "../binary/layout_error.ts";
import { array, list } from "../binary/lists.ts";
import { bool32, f64, i32, u32 } from "../binary/numbers.ts";
import { str16 } from "../binary/strings.ts";
import { countOf, struct } from "../binary/struct.ts";
import { phash } from "../binary/tables.ts";
import { u64 } from "../binary/wide_values.ts";
import { imageId } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The attributes that a {@link SkillFormula} can name. */
export const Attribute = {
  /** No attribute. */
  None: 0,
  /** Strength. */
  Strength: 1,
  /** Endurance. */
  Endurance: 2,
  /** Quickness. */
  Quickness: 3,
  /** Coordination. */
  Coordination: 4,
  /** Focus. */
  Focus: 5,
  /** Self. */
  Self: 6,
} as const;

/** How a skill or vital follows from up to two attributes. */
export interface SkillFormula {
  /** Added before dividing. */
  additiveBonus: number;
  /** The weight of the first attribute. */
  attribute1Multiplier: number;
  /** The weight of the second. */
  attribute2Multiplier: number;
  /** Divides the sum. */
  divisor: number;
  /** An {@link Attribute}. */
  attribute1: number;
  /** Another. */
  attribute2: number;
}

const formula = struct<SkillFormula>({
  additiveBonus: i32,
  attribute1Multiplier: i32,
  attribute2Multiplier: i32,
  divisor: i32,
  attribute1: u32,
  attribute2: u32,
});

/** How the three vitals follow from the attributes. */
export interface VitalTable {
  /** The record's id. */
  id: number;
  /** The most health. */
  health: SkillFormula;
  /** The most stamina. */
  stamina: SkillFormula;
  /** The most mana. */
  mana: SkillFormula;
}

/** The vitals, at 0x0E000003. */
export const VitalTable: RecordType<VitalTable> = recordType(
  "VitalTable",
  inPortal(0x0E000003),
  struct<VitalTable>({ id: u32, health: formula, stamina: formula, mana: formula }),
);

/** One skill. */
export interface SkillBase {
  /** What it does. */
  description: string;
  /** Its name. */
  name: string;
  /** A RenderSurface. */
  iconId: number;
  /** The credits to train it. */
  trainedCost: number;
  /** The credits to specialise it, training included. */
  specializedCost: number;
  /** 1 is combat, 2 other and 3 magic. */
  category: number;
  /** Whether character creation offers it. */
  chargenUse: boolean;
  /** 1 if it can be used untrained, 2 if it must be trained. */
  minLevel: number;
  /** Its value before any training. */
  formula: SkillFormula;
  /** With the next two, tunes how the skill rises through use. */
  upperBound: number;
  /** See `upperBound`. */
  lowerBound: number;
  /** See `upperBound`. */
  learnMod: number;
}

/** Every skill. */
export interface SkillTable {
  /** The record's id. */
  id: number;
  /** By the number of the skill. */
  skills: Map<number, SkillBase>;
}

/** The skills, at 0x0E000004. */
export const SkillTable: RecordType<SkillTable> = recordType(
  "SkillTable",
  inPortal(0x0E000004),
  struct<SkillTable>({
    id: u32,
    skills: phash(
      i32,
      struct<SkillBase>({
        description: str16,
        name: str16,
        iconId: imageId,
        trainedCost: i32,
        specializedCost: i32,
        category: u32,
        chargenUse: bool32,
        minLevel: u32,
        formula,
        upperBound: f64,
        lowerBound: f64,
        learnMod: f64,
      }),
    ),
  }),
);

/** The total experience that each rank takes, from rank 0. */
export interface ExperienceTable {
  /** The record's id. */
  id: number;
  /** For an attribute. */
  attributes: number[];
  /** For a vital. */
  vitals: number[];
  /** For a trained skill. */
  trainedSkills: number[];
  /** For a specialised skill. */
  specializedSkills: number[];
  /** For the character's level. */
  levels: bigint[];
  /** The skill credits that each level brings. */
  skillCredits: number[];
}

/** A count that is stored as the highest index. */
const rankCount: Layout<number> = {
  ...u32,
  emit: (code) => code.let(`${u32.emit(code)} + 1`),
  write(out, count, scope): void {
    if (count === 0) throw new LayoutError("invalid", "the list must have an item for rank 0");
    u32.write(out, count - 1, scope);
  },
};

/** The costs of advancement, at 0x0E000018. */
export const ExperienceTable: RecordType<ExperienceTable> = recordType(
  "ExperienceTable",
  inPortal(0x0E000018),
  struct<ExperienceTable>({
    id: u32,
    _numAttributes: countOf(rankCount, "attributes"),
    _numVitals: countOf(rankCount, "vitals"),
    _numTrained: countOf(rankCount, "trainedSkills"),
    _numSpecialized: countOf(rankCount, "specializedSkills"),
    _numLevels: countOf(rankCount, "levels"),
    attributes: array(u32, "_numAttributes"),
    vitals: array(u32, "_numVitals"),
    trainedSkills: array(u32, "_numTrained"),
    specializedSkills: array(u32, "_numSpecialized"),
    levels: array(u64, "_numLevels"),
    skillCredits: array(u32, "_numLevels"),
  }),
);

/** The motion for one kind of attack. */
export interface CombatManeuver {
  /** The stance. */
  style: number;
  /** 1 is high, 2 medium and 3 low. */
  attackHeight: number;
  /** Bits for a punch, a thrust, a slash and so on. */
  attackType: number;
  /** The skill that it takes. */
  minSkillLevel: number;
  /** The command to play. */
  motion: number;
}

/** How a creature attacks. */
export interface CombatTable {
  /** The record's id. */
  id: number;
  /** Its attacks. */
  combatManeuvers: CombatManeuver[];
}

/** Attack tables, 0x30000000 to 0x3000FFFF. */
export const CombatTable: RecordType<CombatTable> = recordType(
  "CombatTable",
  inPortal(0x30000000, 0x3000FFFF),
  struct<CombatTable>({
    id: u32,
    combatManeuvers: list(struct<CombatManeuver>({
      style: u32,
      attackHeight: u32,
      attackType: u32,
      minSkillLevel: u32,
      motion: u32,
    })),
  }),
);
