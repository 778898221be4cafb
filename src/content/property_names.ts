import type { Position } from "../space/places.ts";
import * as lists from "./property_lists.ts";
import type { Weenie } from "./weenie.ts";

/** One property of a weenie. */
export interface WeenieProperty {
  /** The field of the weenie that holds it. A name is unique only within its kind. */
  kind:
    | "ints"
    | "int64s"
    | "bools"
    | "floats"
    | "strings"
    | "dataIds"
    | "instanceIds"
    | "positions";
  /** Its key there. */
  number: number;
  /** Such as `"Level"`; or its number, if it has no known name. */
  name: string;
  /** What it holds. */
  value: number | boolean | string | Position;
}

const LISTS: Record<WeenieProperty["kind"], string> = {
  strings: lists.STRINGS,
  ints: lists.INTS,
  int64s: lists.INT64S,
  floats: lists.FLOATS,
  bools: lists.BOOLS,
  dataIds: lists.DATA_IDS,
  instanceIds: lists.INSTANCE_IDS,
  positions: lists.POSITIONS,
};

const parsed = new Map<string, string[]>();

function nameIn(list: string, number: number): string {
  if (!parsed.has(list)) {
    const names = [""];
    for (const word of list.trim().split(/\s+/)) {
      if (Number(word)) names.length = Number(word);
      else names.push(word);
    }
    parsed.set(list, names);
  }
  return parsed.get(list)![number] || String(number);
}

export function dataIdName(number: number): string {
  return nameIn(lists.DATA_IDS, number);
}

/** The name of a weenie's `type`, such as `"Portal"`; or its number, if it has no known name. */
export function weenieTypeName(type: number): string {
  return nameIn(lists.TYPES, type);
}

/** All the properties of a weenie, with their names. */
export function propertiesOf(weenie: Weenie): WeenieProperty[] {
  return (Object.keys(LISTS) as WeenieProperty["kind"][]).flatMap((kind) =>
    Array.from<[number, WeenieProperty["value"]], WeenieProperty>(
      weenie[kind],
      ([number, value]) => ({ kind, number, name: nameIn(LISTS[kind], number), value }),
    )
  );
}
