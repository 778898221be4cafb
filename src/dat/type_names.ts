import type { RecordType } from "../records/record_type.ts";
import { RECORD_TYPES } from "../records/registry.ts";
import { Unknown } from "./stored_records.ts";

export const TYPES = [...RECORD_TYPES, Unknown];

/** What ACE calls a type, or what people do, where spelling would not lead to acdat's name. */
const OTHER_NAMES = new Map(Object.entries({
  texture: "RenderSurface",
  image: "RenderSurface",
  icon: "RenderSurface",
  sound: "Wave",
  model: "Setup",
  setupmodel: "Setup",
  mesh: "GfxObj",
  paletteset: "PalSet",
  regiondesc: "Region",
  xptable: "ExperienceTable",
  generatortable: "ObjectHierarchy",
  secondaryattributetable: "VitalTable",
  combatmaneuvertable: "CombatTable",
  keymap: "MasterInputMap",
  didmapper: "EnumIDMap",
  dualdidmapper: "DualEnumIDMap",
}));

export const foldTypeName = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** The record type with this name or the one that other tools use, in any letter case. */
export function recordTypeNamed(name: string): RecordType | undefined {
  const wanted = foldTypeName(OTHER_NAMES.get(foldTypeName(name)) ?? name);
  return TYPES.find((type) => type.name === name) ??
    TYPES.find((type) => foldTypeName(type.name) === wanted);
}
