// Parsers of arguments and option values, in the form that commander takes.

import { resolve } from "node:path";
import { type Command, InvalidArgumentError } from "commander";
import { DatError } from "../base/errors.ts";
import { formatId, idReadings } from "../base/ids.ts";
import type { Content } from "../content/content.ts";
import type { Dats } from "../dat/dats.ts";
import { nearestTypes } from "../dat/nearest_types.ts";
import { recordTypeNamed } from "../dat/type_names.ts";
import { AmbiguousPlace, placeIn } from "../landblock/towns.ts";
import type { RecordType } from "../records/record_type.ts";
import type { Place } from "../space/places.ts";

/** Bad usage that shows only once a command runs. It ends with status 2. */
export class UsageError extends Error {
  /** `details` are further lines, such as a list to choose from. */
  constructor(message: string, readonly details: string[] = []) {
    super(message);
  }
}

/** A path from where the user stands: `deno task` moves to the project's folder first. */
export function userPath(text: string): string {
  if (text === "") throw new InvalidArgumentError("A path cannot be empty.");
  const mayAsk = Deno.permissions.querySync({ name: "env", variable: "INIT_CWD" });
  return resolve(mayAsk.state === "granted" && Deno.env.get("INIT_CWD") || ".", text);
}

/** Gives the parser of an output's path. Asking for its extension also keeps a dat from being it. */
export function outputFile(extension: string): (text: string) => string {
  return (text) => {
    if (text.toLowerCase().endsWith(extension)) return userPath(text);
    throw new InvalidArgumentError(`Its name must end in ${extension}.`);
  };
}

export const ID_HELP = "An id is hexadecimal, as 0x0600202E, or decimal, as 100671534.";

/** An id as it was typed. Which base it is in can depend on the dats, and `resolveId` decides. */
export function idText(text: string): string {
  if (idReadings(text).length > 0) return text;
  throw new InvalidArgumentError(ID_HELP);
}

/** Gives the parser of an id of one of `types`. No digits fit a type in both bases. */
export function idOf(...types: RecordType[]): (text: string) => number {
  return (text) => {
    const readings = idReadings(idText(text));
    const id = readings.find((id) => types.some((type) => type.owns(id)));
    if (id !== undefined) return id;
    const kinds = types.map(({ name, firstId }) => `${name} ids start at ${formatId(firstId)}`);
    throw new InvalidArgumentError(
      `${formatId(readings[0])} is of another type: ${kinds.join(", ")}.`,
    );
  };
}

export function typeArgument(text: string): RecordType {
  const type = recordTypeNamed(text);
  if (type) return type;
  const nearest = nearestTypes(text).join(" or ");
  throw new InvalidArgumentError(`Did you mean ${nearest}? \`acdat info\` lists the types.`);
}

/** Gives the parser of a whole number from `min` to `max`. */
export function wholeNumber(min: number, max: number): (text: string) => number {
  return (text) => {
    const number = /^\s*[-+]?\d+\s*$/.test(text) ? Number(text) : NaN;
    if (number >= min && number <= max) return number;
    throw new InvalidArgumentError(`It must be a whole number from ${min} to ${max}.`);
  };
}

/** Gives the parser of any number from `min` to `max`. */
export function numberWithin(min: number, max: number): (text: string) => number {
  return (text) => {
    if (text.trim() !== "" && Number(text) >= min && Number(text) <= max) return Number(text);
    throw new InvalidArgumentError(`It must be a number from ${min} to ${max}.`);
  };
}

/** Gives the parser of `WxH`, with neither side past `maxSide`. */
export function sizeUpTo(maxSide: number): (text: string) => { width: number; height: number } {
  return (text) => {
    const [, width, height] = /^\s*(\d+)\s*[x×]\s*(\d+)\s*$/i.exec(text)?.map(Number) ?? [];
    if (Math.min(width, height) >= 1 && Math.max(width, height) <= maxSide) {
      return { width, height };
    }
    throw new InvalidArgumentError(`A size is like 1280x720, with sides from 1 to ${maxSide}.`);
  };
}

/** Gives the parser of one of `words`, in any letter case. */
export function oneOf<Word extends string>(words: readonly Word[]): (text: string) => Word {
  return (text) => {
    const word = words.find((word) => word.toLowerCase() === text.trim().toLowerCase());
    if (word) return word;
    throw new InvalidArgumentError(`It must be one of ${words.join(", ")}.`);
  };
}

const repeatable = new WeakSet<object>();

/** Gives the parser of an argument or option that may be given several times. */
export function several<T>(parse: (text: string) => T | T[]): (text: string, earlier?: T[]) => T[] {
  const parser = (text: string, earlier?: T[]): T[] => {
    // It is false after an option such as --no-content.
    earlier ||= [];
    earlier.push(...[parse(text)].flat() as T[]);
    return earlier;
  };
  repeatable.add(parser);
  return parser;
}

/** Makes a second value for an option bad usage. Commander would keep only the last. */
export function refuseRepeats(command: Command): Command {
  for (const option of command.options) {
    if (option.parseArg && repeatable.has(option.parseArg)) continue;
    const values = new Set<unknown>();
    command.on(`option:${option.name()}`, (value) => {
      if (values.add(value).size > 1) throw new UsageError(`Give ${option.long} only once.`);
    });
  }
  return command;
}

/** Reads a place, which takes the open dats. Text that is no place is bad usage. */
export function placeArgument(dats: Dats, text: string, content?: Content, read = placeIn): Place {
  try {
    return read(dats, text, content);
  } catch (error) {
    if (error instanceof AmbiguousPlace) {
      throw new UsageError(error.lines[0], error.lines.slice(1).map((line) => `  ${line}`));
    }
    const isMistyped = error instanceof DatError && error.code === "invalid";
    throw isMistyped ? new UsageError(error.message) : error;
  }
}
