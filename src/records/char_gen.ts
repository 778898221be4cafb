import { never, when } from "../binary/conditions.ts";
import type { Layout } from "../binary/layout.ts";
import { array, clist } from "../binary/lists.ts";
import { bool8, i32, idOf, u32 } from "../binary/numbers.ts";
import { pstr } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { ihash } from "../binary/tables.ts";
import type { Position } from "../space/places.ts";
import { type ObjDesc, objDesc } from "./appearance.ts";
import { imageId, position } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** A garment that a new character may choose. */
export interface GearCG {
  /** What the player sees. */
  name: string;
  /** A ClothingTable. */
  clothingTable: number;
  /** The server's class of object for it. */
  weenieDefault: number;
}

/** The body of one sex of a heritage, and its choices of look. */
export interface SexCG {
  /** "Male" or "Female". */
  name: string;
  /** In percent. 0 in files from before 2010. */
  scale: number;
  /** The body, a Setup. */
  setupId: number;
  /** A SoundTable. */
  soundTable: number;
  /** A RenderSurface. */
  iconId: number;
  /** A LanguageString, only in files from 2005 and 2006. */
  namingHelp?: number;
  /** A Palette. */
  basePalette: number;
  /** The skin tones, a PalSet. */
  skinPalSet: number;
  /** A PhysicsScriptTable. 0 in files from before 2010, as are the next two. */
  physicsTable: number;
  /** A MotionTable. */
  motionTable: number;
  /** A CombatTable. */
  combatTable: number;
  /** The look before any choice. */
  baseObjDesc: ObjDesc;
  /** PalSets. */
  hairColors: number[];
  /** `alternateSetup` is another body, or 0, as it always is before 2012. */
  hairStyles: { iconId: number; bald: boolean; alternateSetup: number; objDesc: ObjDesc }[];
  /** Palettes. */
  eyeColors: number[];
  /** Eyes, each with a version for a bald head. */
  eyeStrips: { iconId: number; baldIconId: number; objDesc: ObjDesc; baldObjDesc: ObjDesc }[];
  /** Noses. */
  noseStrips: { iconId: number; objDesc: ObjDesc }[];
  /** Mouths. */
  mouthStrips: { iconId: number; objDesc: ObjDesc }[];
  /** Hats. */
  headgears: GearCG[];
  /** Shirts. */
  shirts: GearCG[];
  /** Trousers. */
  pants: GearCG[];
  /** Shoes. */
  footwear: GearCG[];
  /** Dyes, as keys of a ClothingTable's `clothingSubPalEffects`. */
  clothingColors: number[];
}

/** A ready-made profession. */
export interface TemplateCG {
  /** What the player sees. */
  name: string;
  /** A RenderSurface. */
  iconId: number;
  /** The number of a title; in files from 2005 and 2006, a LanguageString. */
  title: number;
  /** Starting Strength. */
  strength: number;
  /** Starting Endurance. */
  endurance: number;
  /** Starting Coordination. */
  coordination: number;
  /** Starting Quickness. */
  quickness: number;
  /** Starting Focus. */
  focus: number;
  /** Starting Self. */
  self: number;
  /** The skills that it trains, as keys of the SkillTable. */
  normalSkills: number[];
  /** The skills that it specialises. */
  primarySkills: number[];
}

/** A people that a new character can belong to. */
export interface HeritageGroupCG {
  /** Such as "Aluvian". */
  name: string;
  /** A RenderSurface. */
  iconId: number;
  /** A Setup. */
  setupId: number;
  /** A LanguageString, only in files from 2005 and 2006. */
  description?: number;
  /** The backdrop, a Setup. */
  environmentSetupId: number;
  /** Points to spend on attributes. */
  attributeCredits: number;
  /** Points to spend on skills. */
  skillCredits: number;
  /** Indices into `startingAreas`. */
  primaryStartAreas: number[];
  /** More of them. */
  secondaryStartAreas: number[];
  /** Its own costs to train and to specialise some skills. */
  skills: { id: number; normalCost: number; primaryCost: number }[];
  /** Its professions. */
  templates: TemplateCG[];
  /** 1 is male and 2 female. */
  genders: Map<number, SexCG>;
}

/** The choices of character creation. */
export interface CharGen {
  /** The record's id. */
  id: number;
  /** The id again. */
  dataId: number;
  /** Seven LanguageStrings, only in files from 2005 and 2006. */
  help?: number[];
  /** Where a new character can start. */
  startingAreas: { name: string; locations: Position[] }[];
  /** By the number of the heritage. */
  heritageGroups: Map<number, HeritageGroupCG>;
  /** 1, 2 or 3 if it has the layout of 2010, 2009 or 2005. */
  era?: number;
}

const setupId = idOf("Setup");
const textId = idOf("LanguageString");
const faceStrips = clist(struct({ iconId: imageId, objDesc }));
const gear = clist(
  struct<GearCG>({ name: pstr, clothingTable: idOf("ClothingTable"), weenieDefault: u32 }),
);

/** The layout in the files of one year. */
function charGen(year: 2012 | 2010 | 2009 | 2005): Layout<CharGen> {
  const since = (first: number, field: Layout<number>): Layout<number> =>
    year >= first ? field : when(never, field);
  const hasTexts = year === 2005;

  const sex = struct<SexCG>({
    name: pstr,
    scale: since(2010, u32),
    setupId,
    soundTable: idOf("SoundTable"),
    iconId: imageId,
    ...hasTexts && { namingHelp: textId },
    basePalette: idOf("Palette"),
    skinPalSet: idOf("PalSet"),
    physicsTable: since(2010, idOf("PhysicsScriptTable")),
    motionTable: since(2010, idOf("MotionTable")),
    combatTable: since(2010, idOf("CombatTable")),
    baseObjDesc: objDesc,
    hairColors: clist(idOf("PalSet")),
    hairStyles: clist(
      struct({ iconId: imageId, bald: bool8, alternateSetup: since(2012, setupId), objDesc }),
    ),
    eyeColors: clist(idOf("Palette")),
    eyeStrips: clist(
      struct({ iconId: imageId, baldIconId: imageId, objDesc, baldObjDesc: objDesc }),
    ),
    noseStrips: faceStrips,
    mouthStrips: faceStrips,
    headgears: gear,
    shirts: gear,
    pants: gear,
    footwear: gear,
    clothingColors: clist(u32),
  });

  const heritage = struct<HeritageGroupCG>({
    name: pstr,
    iconId: imageId,
    setupId,
    ...hasTexts && { description: textId },
    environmentSetupId: setupId,
    attributeCredits: u32,
    skillCredits: u32,
    primaryStartAreas: clist(i32),
    secondaryStartAreas: clist(i32),
    skills: clist(struct({ id: i32, normalCost: i32, primaryCost: i32 })),
    templates: clist(struct<TemplateCG>({
      name: pstr,
      iconId: imageId,
      title: hasTexts ? textId : u32,
      strength: i32,
      endurance: i32,
      coordination: i32,
      quickness: i32,
      focus: i32,
      self: i32,
      normalSkills: clist(i32),
      primarySkills: clist(i32),
    })),
    genders: ihash(i32, sex),
  });

  return struct<CharGen>({
    id: u32,
    dataId: u32,
    ...hasTexts && { help: array(textId, 7) },
    startingAreas: clist(struct({ name: pstr, locations: clist(position) })),
    heritageGroups: ihash(u32, heritage),
  });
}

/** Character creation, at 0x0E000002. The layouts of 2005, 2009 and 2010 are read too. */
export const CharGen: RecordType<CharGen> = recordType(
  "CharGen",
  inPortal(0x0E000002),
  charGen(2012),
  charGen(2010),
  charGen(2009),
  charGen(2005),
);
