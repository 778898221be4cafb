// What the tests of DatReaderWriter and Dereth assert of retail's tables and language dat.

import { PropertyType } from "../../records/properties.ts";
import { fields, type Pattern } from "./pattern.ts";
import type { RecordFacts } from "./world_facts.ts";

const named = (name: string): Pattern => ({ name });
const vital = fields("attribute1", "attribute2", "divisor");
const component = fields("name", "type", "icon");
const skillCosts = fields("name", "iconId", "trainedCost", "specializedCost", "minLevel");
const HERITAGE_SKILLS = [{ id: 14, normalCost: 0, primaryCost: 2 }];

// deno-fmt-ignore
const skill = (attribute1: number, attribute2: number): Record<string, Pattern> => ({
  category: 1, chargenUse: true, upperBound: 900, lowerBound: 120, learnMod: 1,
  formula: { ...vital(attribute1, attribute2, 3), attribute1Multiplier: 1, attribute2Multiplier: 1 },
});

// deno-fmt-ignore
const maneuver = (attackHeight: number, motion: number): Pattern =>
  ({ style: 0x8000003C, attackType: 1, minSkillLevel: 0, attackHeight, motion });

// deno-fmt-ignore
export const TABLE_FACTS: RecordFacts = {
  0x0E000002: { startingAreas: ["Holtburg", "Shoushi", "Yaraq", "Sanamar", "OlthoiLair"].map(named),
    heritageGroups: { count: 13,
      1: { name: "Aluvian", iconId: 0x060004C6, skillCredits: 52, skills: HERITAGE_SKILLS,
        templates: { count: 7,
          last: { strength: 100, coordination: 100, primarySkills: { count: 4 } } },
        genders: { 1: named("Male"), 2: named("Female") } },
      13: { name: "OlthoiAcid", skillCredits: 52, skills: HERITAGE_SKILLS } } },
  0x0E000003: { health: vital(2, 0, 2), stamina: vital(2, 0, 1), mana: vital(6, 0, 1) },
  0x0E000004: { skills: { count: 38,
    6: { ...skillCosts("Melee Defense", 0x06000165, 10, 20, 1), ...skill(3, 4) },
    54: { ...skillCosts("Summoning", 0x0600740C, 8, 12, 2), ...skill(2, 6) } } },
  0x0E000007: { chatPoses: { count: 309, waving: "WAVESTATE", kisses: "BlowKiss" },
    chatEmotes: { count: 74, Cringe: {}, ATOYOT: {} } },
  0x0E00000D: { rootNode: { menuName: "", wcid: 0, children: [
    { menuName: "PlayDay", wcid: 0, children: { count: 3 } },
    { menuName: "WeenieObjects", wcid: 0 }] } },
  0x0E00000E: { spells: { count: 6266, 1: { name: "Strength Other I", displayOrder: 10412 },
    6340: { name: "Gauntlet Vitality III", displayOrder: 3850, metaSpellId: 6340 } },
    spellsSets: { count: 139, 138: { spellSetTiers: { count: 50 } } } },
  0x0E00000F: { components: { count: 163, 1: component("Lead Scarab", 1, 0x060013E7),
    198: component("Essence of Kemeroi", 4, 0x06006E33) } },
  0x0E000018: { attributes: { count: 191, 0: 0, last: 4019438644 },
    vitals: { count: 197, 0: 0, last: 4285430197 },
    trainedSkills: { count: 209, 0: 0, last: 4203819496 },
    specializedSkills: { count: 227, 0: 0, last: 4100490438 },
    levels: { count: 276, 0: "0", 1: "0", 2: "1000", last: "191226310247" },
    skillCredits: { count: 276, 0: 0, 1: 0, last: 1 } },
  0x0E00001A: { badIds: { count: 1660 } },
  0x0E00001D: { contracts: { count: 322, 200: { version: 0, contractId: 200,
    contractName: "Jailbreak: Ardent Leader", nameNPCStart: "Avarin", nameNPCEnd: "Avarin",
    questflagProgress: "FreebooterKillTaskBoss10809",
    questflagRepeatTime: "FreebooterKillTaskBoss1Wait0809",
    questflagStamped: "", questflagStarted: "", questflagFinished: "", questflagTimer: "" } } },
  0x0E00001E: { audienceToBannedPatterns: { count: 32 } },
  0x0E000020: { languageData: { count: 1, 1: { maximumSameCharactersInARow: 2,
    maximumVowelsInARow: 3, firstNCharactersMustHaveAVowel: 4, vowelContainingSubstringLength: 5,
    extraAllowedCharacters: "", compoundLetterGroups: ["th", "ch", "ph"] } } },
  0x0E010001: { attribute2ndStatFilter: [1, 3, 5], attributeStatFilter: [], stringStatFilter: [],
    skillStatFilter: { count: 47, 0: 1, 1: 2, 45: 53, 46: 54 } },
  0x14000000: { name: "gmDefaultMap", guidMap: "451f8ccc-a7e9-4df4-9a6b-f4a7c706f300",
    devices: [{ type: 1 }, { type: 2 }], metaKeys: { count: 9 }, inputMaps: { count: 14 } },
  0x18000000: { materialId: 0x16000000, materialType: 2, modifierRefs: [0x17000000],
    allowStencilShadows: true, wantDiscardGeometry: false },
  0x22000014: { idToStringMap: { count: 3, 0: "Invalid", 1: "All", 2: "Default" } },
  0x2200001B: { baseEnumMap: 0x22000027, idToStringMap: { count: 1765 } },
  0x25000014: { clientEnumToID: { count: 2, 0: 0, 1: 0x13000000 },
    clientEnumToName: { count: 2, 0: "Undef", 1: "Dereth" },
    serverEnumToID: { count: 0 }, serverEnumToName: { count: 0 } },
  0x26000000: { stringTableId: 0x23000005, inputMaps: { count: 27 },
    conflictingMaps: { count: 16 } },
  0x30000001: { combatManeuvers:
    [maneuver(1, 0x10000062), maneuver(2, 0x10000063), maneuver(3, 0x10000064)] },
  0x31000010: { value: { begins: "Sho men's names", ends: "Shui Chon-Po." } },
  0x39000001: { enumMapper: { idToStringMap: { count: 384, 0: "Invalid",
    0x36: "UICore_Element_container", 0x10000037: "UI_Radar_XCoordField" } },
    properties: { count: 383, 1: { name: 1, data: 0x2200001B } } },
  0x78000000: { properties: { count: 1, 210: { propertyType: PropertyType.Array,
    value: [{ propertyType: PropertyType.Struct }, { propertyType: PropertyType.Struct }] } } },
  0x78000001: { properties: { count: 3 } },
};

// deno-fmt-ignore
export const LOCAL_FACTS: RecordFacts = {
  0x21000000: { width: 800, height: 600, elements: { count: 2, 0x1000041A: { readOrder: 0,
    elementId: 0x1000041A, type: 3, baseElement: 0, baseLayoutId: 0, defaultState: 0,
    stateDesc: { incorporationFlags: 63 }, children: { count: 7 } } } },
  0x23000001: { language: 1, strings: { count: 502, 0x052BA517: { dataId: 0 } } },
  0x41000000: { base: 10, groupingSize: 3, numerals: "01234567890ABCDEF",
    decimalSeperator: ".", groupingSeperator: ",", malePlayerLetters: "mn",
    femalePlayerLetters: "fn", additionalSettings: "", additionalFlags: 0xCDCDCDCD,
    candColorBase: 0xFFFFFFFE, candColorBorder: 0xFF000001, candColorText: 0,
    compColorInput: 0xFFFF00, compColorTargetConv: 0xFF, compColorConverted: 0xFF00,
    compColorTargetNotConv: 0xFF0000, compColorInputErr: 0xFF0000, compTranslucence: 0x80,
    compColorText: 1 },
};
