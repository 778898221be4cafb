import { DatError } from "../base/errors.ts";
import { parseId } from "../base/ids.ts";
import { LIMITS } from "../base/limits.ts";
import { position, quote, word } from "./checks.ts";
import type { Compositor } from "./compositor.ts";

/** `[command, …arguments]`, with the command by name or number: `["set-texture", "0x0600202E", 1]`. */
export type CompositorCommand = readonly (string | number)[];

/** What a command list drives: a {@link Compositor}, or a layer of the HUD. */
export type CommandTarget = Pick<
  Compositor,
  "createTexture" | "setTexture" | "drawTexture" | "hide" | "show" | "erase"
>;

interface CommandKind {
  name: string;
  number?: number;
  method: keyof CommandTarget;
  /** One in brackets may be left out. */
  parameters: string[];
}

const KINDS: CommandKind[] = [
  { name: "create-texture", number: 0x1F8, method: "createTexture", parameters: ["slot"] },
  {
    name: "set-texture",
    number: 0x1F9,
    method: "setTexture",
    parameters: ["image", "slot", "[key]"],
  },
  {
    name: "draw-texture",
    number: 0x1FB,
    method: "drawTexture",
    parameters: ["handle", "slot", "sx", "sy", "w", "h", "dx", "dy"],
  },
  { name: "hide", method: "hide", parameters: ["first", "[count]"] },
  { name: "show", method: "show", parameters: ["first", "[count]"] },
  { name: "erase", method: "erase", parameters: ["first", "[count]"] },
];

/** JSON has no hexadecimal, so a number may be in quotes. */
function unquoted(value: unknown): unknown {
  return typeof value === "string" && /^\s*(0x[\da-f]+|[-+]?\d+)\s*$/i.test(value)
    ? Number(value)
    : value;
}

function imageIdOf(value: unknown): number {
  const id = typeof value === "string" ? parseId(value) : word("image", value);
  if (id !== undefined) return id;
  throw new DatError("invalid", `image must be an id such as "0x0600202E", not ${quote(value)}`);
}

function colorKeyOf(value: unknown): number {
  if (typeof value !== "string") return word("key", value);
  // With its alpha set, black is a key too.
  const key = parseId(value.trim().replace(/^#(?=[\da-f]{6}$)/i, "FF"));
  if (key !== undefined) return key;
  throw new DatError("invalid", `key must be a colour such as "#FF00FF", not ${quote(value)}`);
}

function argumentOf(parameter: string, value: unknown): number {
  const name = parameter.replace(/\W/g, "");
  if (name === "image") return imageIdOf(value);
  if (name === "key") return colorKeyOf(value);
  return (/^[sd][xy]$/.test(name) ? position : word)(name, unquoted(value));
}

function kindOf(given: unknown): CommandKind {
  const key = unquoted(typeof given === "string" ? given.trim().toLowerCase() : given);
  const kind = KINDS.find(({ name, number = name }) => key === name || key === number);
  if (kind) return kind;
  const known = KINDS.map(({ name, number }) =>
    number ? `${name} (0x${number.toString(16).toUpperCase()})` : name
  );
  throw new DatError("invalid", `${quote(given)} is not one of ${known.join(", ")}`);
}

function runCommand(target: CommandTarget, command: unknown): void {
  if (!Array.isArray(command) || command.length === 0) {
    const found = Array.isArray(command) ? "an empty list" : quote(command);
    throw new DatError("invalid", `it must be a list such as ["create-texture", 1], not ${found}`);
  }
  const [first, ...values] = command;
  const { name, method, parameters } = kindOf(first);
  const required = parameters.filter((parameter) => !parameter.startsWith("["));
  if (values.length < required.length || values.length > parameters.length) {
    const given = `${values.length} argument${values.length === 1 ? "" : "s"}`;
    throw new DatError("invalid", `${name} takes ${parameters.join(", ")}, but has ${given}`);
  }
  const numbers = values.map((value, index) => argumentOf(parameters[index], value));
  Reflect.apply(target[method], target, numbers);
}

/**
 * Runs a command list, which may come straight from `JSON.parse`. It stops at a bad command, with a
 * `DatError` that gives its position, counted from 1.
 */
export function runCommands(target: CommandTarget, script: readonly CompositorCommand[]): void {
  if (!Array.isArray(script)) {
    throw new DatError("invalid", `a script must be a list of commands, not ${quote(script)}`);
  }
  if (script.length > LIMITS.scriptCommands) {
    throw new DatError(
      "limit",
      `the script is past the limit of ${LIMITS.scriptCommands} commands`,
    );
  }
  for (const [index, command] of script.entries()) {
    try {
      runCommand(target, command);
    } catch (error) {
      if (!(error instanceof DatError)) throw error;
      throw new DatError(error.code, `command ${index + 1}: ${error.reason}`);
    }
  }
}
