// A script without type checking can pass anything, and must not get a wrong answer for it.

import { DatError } from "./errors.ts";
import { unsignedId } from "./ids.ts";

/** Gives back a 32-bit id, as an unsigned number, and refuses anything else. */
export function checkId(id: number): number {
  const unsigned = unsignedId(id);
  if (unsigned === unsigned >>> 0) return unsigned;
  const given = typeof id === "string" ? `the text "${id}"` : String(id);
  throw new DatError("invalid", `an id must be a 32-bit whole number, not ${given}`);
}

/** Gives back an option that is one of `words`, and refuses any other. */
export function checkOneOf<Word>(name: string, value: Word, words: readonly Word[]): Word {
  if (words.includes(value)) return value;
  const reason = `${name} must be one of ${words.join(", ")}, not ${JSON.stringify(value)}`;
  throw new DatError("invalid", reason);
}
