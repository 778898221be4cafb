import { DatError } from "../../base/errors.ts";

/** A weenie as it was typed, with the dye that was asked for. */
export interface Worn {
  name: string;
  template?: number;
  shade?: number;
}

/** Reads `Tunic`, `Tunic:14` or `Tunic:14:0.5`. A name can have colons of its own. */
export function parseWorn(text: string): Worn {
  const [, name, ...dye] = /^(.*?)(?:\s*:\s*(\d+)(?:\s*:\s*(-?[\d.]+))?)?$/s.exec(text.trim())!;
  const [template, shade] = dye.map((digits) => digits ? Number(digits) : undefined);
  if (shade === undefined || shade >= 0 && shade <= 1) return { name, template, shade };
  throw new DatError("invalid", `The shade of ${name} must be from 0 to 1, not ${dye[1]}.`);
}
