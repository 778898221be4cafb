import type { RecordType } from "../records/record_type.ts";
import { RECORD_TYPES } from "../records/registry.ts";
import { Unknown } from "./stored_records.ts";

const TYPES = [...RECORD_TYPES, Unknown];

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

/** No name is near this long, and the cost of a comparison grows with it. */
const MAX_COMPARED = 40;

const fold = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** The record type with this name or the one that other tools use, in any letter case. */
export function recordTypeNamed(name: string): RecordType | undefined {
  const wanted = fold(OTHER_NAMES.get(fold(name)) ?? name);
  return TYPES.find((type) => type.name === name) ??
    TYPES.find((type) => fold(type.name) === wanted);
}

function editDistance(from: string, to: string): number {
  let row = Array.from({ length: to.length + 1 }, (_, index) => index);
  for (const letter of from) {
    const above = row;
    row = [above[0] + 1];
    for (let at = 0; at < to.length; at++) {
      row.push(Math.min(row[at] + 1, above[at + 1] + 1, above[at] + Number(letter !== to[at])));
    }
  }
  return row[to.length];
}

/** The names of one to three types that `text` may have meant. */
export function nearestTypes(text: string): string[] {
  const typed = fold(text).slice(0, MAX_COMPARED);
  const stem = typed.replace(/s$/, "");
  const names = TYPES.map(({ name }) => name)
    .sort((a, b) => editDistance(typed, fold(a)) - editDistance(typed, fold(b)));
  const meant = recordTypeNamed(stem)?.name;
  if (meant) return [meant];
  const containing = names.filter((name) => fold(name).includes(stem));
  return containing.length > 0 ? containing.slice(0, 3) : [names[0]];
}
