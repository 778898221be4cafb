// What CharGen offers, and a player's choices as people type them.

import { DatError } from "../../base/errors.ts";
import { CharGen } from "../../records/char_gen.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { wornOf } from "./clothes.ts";
import { type Character, checkedBody, type FaceChoice, listsOf, SHADES } from "./face.ts";
import { gripOf, slotsOf } from "./gear.ts";
import type { Item } from "./items.ts";

/** One sex of one heritage in CharGen. */
export interface CharacterBody {
  /** Such as `Aluvian Female`. */
  name: string;
  /** The number of the heritage. */
  heritage: number;
  /** The number of the sex. */
  sex: number;
  /** Its Setup, unless a hair style has another. */
  setupId: number;
  /** How many there are to choose from, for `hairStyle`, `eyes` and so on. */
  choices: Record<FaceChoice, number>;
}

const plain = (text: string): string => text.toLowerCase().replace(/[^\p{L}\d]/gu, "");

/** The bodies that a new character can have. It throws if CharGen is missing or bad. */
export function listCharacters(source: RecordSource): CharacterBody[] {
  return [...source.get(CharGen, CharGen.firstId).heritageGroups].flatMap(([heritage, group]) =>
    Array.from(group.genders, ([sex, body]) => ({
      ...{ name: `${group.name} ${body.name}`, heritage, sex, setupId: body.setupId },
      choices: Object.fromEntries(
        Object.entries(listsOf(body)).map(([choice, { length }]) => [choice, length]),
      ) as CharacterBody["choices"],
    }))
  ).sort((a, b) => a.heritage - b.heritage || a.sex - b.sex);
}

/**
 * Reads text such as `Aluvian female hairStyle=3 skinShade=0.5`, in any letter case. Without a sex
 * it is the heritage's first. It throws a `DatError` unless CharGen offers all of it.
 */
export function parseCharacter(source: RecordSource, text: string): Character {
  const refuse = (reason: string): never => {
    throw new DatError("invalid", reason, { type: CharGen.name, id: CharGen.firstId });
  };
  const words = text.split("=").map((piece) => piece.trim()).join("=")
    .replace(/(?<=shade=\d),(?=\d)/gi, ".").split(/[\s,]+/).filter(Boolean);
  const names = words.filter((word) => !word.includes("=")), bodies = listCharacters(source);
  const typed = [names, [...names.slice(1), ...names.slice(0, 1)]].map((all) =>
    plain(all.join(""))
  );
  const charGen = source.get(CharGen, CharGen.firstId);
  const body = bodies.find(({ name, heritage, sex }) =>
    typed.includes(plain(name)) ||
    typed[0] === plain(charGen.heritageGroups.get(heritage)!.name) ||
    names.join() === `${heritage},${sex}`
  ) ?? refuse(`it has no "${names.join(" ")}", but ${bodies.map(({ name }) => name).join(", ")}`);
  const character: Character = { heritage: body.heritage, sex: body.sex };
  const fields = [...Object.keys(body.choices) as FaceChoice[], ...SHADES];
  for (const word of words.filter((word) => word.includes("="))) {
    const at = word.indexOf("="), name = word.slice(0, at), value = word.slice(at + 1);
    const field = fields.find((field) => plain(field) === plain(name).replace("colour", "color")) ??
      refuse(`"${name}" is none of ${fields.join(", ")}`);
    if (!value || Number.isNaN(Number(value))) refuse(`${field} must be a number, not "${value}"`);
    character[field] = Number(value);
  }
  checkedBody(charGen, character);
  return character;
}

/** Throws a `DatError` for an item that would not show on a body, or for two in one hand. */
export function checkGear(source: RecordSource, gear: readonly Item[]): void {
  const hands = new Map<number | undefined, string>();
  for (const item of gear) {
    const { wcid, name } = item.weenie, hand = gripOf(item)?.location;
    const refuse = (reason: string): never => {
      throw new DatError("invalid", `weenie ${wcid} ${JSON.stringify(name)} ${reason}`);
    };
    if (hands.has(hand)) refuse(`needs the hand that holds ${JSON.stringify(hands.get(hand))}`);
    if (hand !== undefined) hands.set(hand, name);
    else if (!slotsOf(item) || wornOf(source, [item], () => {}).length === 0) {
      refuse("is neither clothing nor something to hold");
    }
  }
}
