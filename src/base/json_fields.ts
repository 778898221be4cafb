/**
 * Reads JSON that people write by hand. Each reader is told where its value is, such as
 * `appearance.parts[0]`, and names that in the `DatError` that it throws.
 *
 * @module
 */
import { DatError } from "./errors.ts";

export type Read<T> = (json: unknown, path: string) => T;

function shown(json: unknown): string {
  if (typeof json === "object" && json !== null) {
    return Array.isArray(json) ? "a list" : "an object";
  }
  const text = typeof json === "string" ? JSON.stringify(json) : String(json);
  return text.length > 100 ? `${text.slice(0, 100)}…` : text;
}

export function refuse(json: unknown, path: string, wanted: string): never {
  const found = json === undefined ? "missing" : shown(json);
  throw new DatError("invalid", `${path || "it"} is ${found}, but must be ${wanted}`);
}

/** A number, which may be in quotes. */
export function numberThat(isValid: (value: number) => boolean, wanted: string): Read<number> {
  return (json, path) => {
    const value = typeof json === "string" && json.trim() !== "" ? Number(json) : json;
    return typeof value === "number" && isValid(value) ? value : refuse(json, path, wanted);
  };
}

export function wholeUpTo(max: number): Read<number> {
  const isValid = (value: number): boolean => Number.isInteger(value) && value >= 0 && value <= max;
  return numberThat(isValid, `a whole number from 0 to ${max}`);
}

export function optional<T>(read: Read<T>): Read<T | undefined> {
  return (json, path) => json === undefined || json === null ? undefined : read(json, path);
}

/** A list. One item may stand without the brackets. */
export function listOf<T>(read: Read<T>): Read<T[]> {
  return (json, path) =>
    Array.isArray(json)
      ? json.map((item, index) => read(item, `${path}[${index}]`))
      : [read(json, path)];
}

const plain = (name: string): string => name.toLowerCase().replace(/[\s_-]/g, "");

/** An object with no other fields than these, by their names or aliases in any letter case. */
export function objectOf<T>(
  fields: { [Key in keyof T]-?: Read<T[Key]> },
  aliases: Record<string, keyof T & string> = {},
): Read<T> {
  const readers = Object.entries<Read<unknown>>(fields);
  const names = new Map(readers.map(([name]) => [plain(name), name]));
  const known = [...names.values()].join(", ");
  for (const [alias, name] of Object.entries(aliases)) names.set(plain(alias), name);
  return (json, path) => {
    if (typeof json !== "object" || json === null || Array.isArray(json)) {
      return refuse(json, path, `an object, whose fields are ${known}`);
    }
    const given = new Map<string, unknown>();
    for (const [key, value] of Object.entries(json)) {
      const name = names.get(plain(key));
      if (name === undefined || given.has(name)) {
        const fault = name
          ? `gives ${name} twice, the second time as ${shown(key)}`
          : `has a field ${shown(key)} that is none of ${known}`;
        throw new DatError("invalid", `${path || "it"} ${fault}`);
      }
      given.set(name, value);
    }
    const entries = readers.map(([name, read]) => {
      return [name, read(given.get(name), path ? `${path}.${name}` : name)];
    });
    return Object.fromEntries(entries.filter(([, value]) => value !== undefined));
  };
}
