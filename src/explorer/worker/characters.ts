import { DatError, type Warn } from "../../base/errors.ts";
import type { Content } from "../../content/content.ts";
import { checkGear } from "../../content/look/character.ts";
import type { Character } from "../../content/look/face.ts";
import type { Item } from "../../content/look/items.ts";
import { characterLook, type Look } from "../../content/look/look.ts";
import { parseWorn } from "../../content/look/worn_text.ts";
import { findWeenies, weeniesNamed } from "../../content/names.ts";
import type { Dats } from "../../dat/dats.ts";

const MOST_SUGGESTED = 5;

export interface CharacterRequest {
  character: Character;
  /** A list such as `Tunic:14:0.5, Staff`. */
  wear: string;
}

function itemIn(content: Content | undefined, text: string): Item {
  const { name, ...dye } = parseWorn(text);
  if (!content) throw new DatError("missing", `To wear “${name}” takes a server's content.`);
  const named = weeniesNamed(content, name);
  const found = named.length > 0 ? [named[0]] : findWeenies(content, name);
  if (found.length === 1) return { weenie: content.weenie(found[0].wcid)!, ...dye };
  const alike = found.slice(0, MOST_SUGGESTED).map(({ name }) => name).join(", ");
  throw new DatError("missing", `No weenie is called “${name}”.${alike && ` Try ${alike}.`}`);
}

export function dressedCharacter(
  dats: Dats,
  content: Content | undefined,
  { character, wear }: CharacterRequest,
  warn: Warn,
): Look {
  const gear = wear.split(",").filter((text) => text.trim()).map((text) => itemIn(content, text));
  checkGear(dats, gear);
  return characterLook(dats, character, { gear, warn });
}
