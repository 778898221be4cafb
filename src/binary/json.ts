import { mismatch } from "./layout.ts";

/**
 * A record's JSON before it becomes text. A dictionary is a `Map`, because an object would reorder
 * its integer keys, and bytes stay in their array.
 */
export type Json =
  | null
  | boolean
  | number
  | string
  | Uint8Array
  | Json[]
  | Map<number | string, Json>
  | { [field: string]: Json };

const [ZERO, COMMA] = [0x30, 0x2C];
const decoder = new TextDecoder();

/** Pixels and samples are most of a dump, and `join` is several times slower at them. */
function listOfBytes(bytes: Uint8Array): string {
  if (bytes.length < 256) return `[${bytes.join(",")}]`;
  const text = new Uint8Array(4 * bytes.length);
  let length = 0;
  for (let at = 0; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte >= 100) text[length++] = ZERO + byte / 100;
    if (byte >= 10) text[length++] = ZERO + (byte / 10 | 0) % 10;
    text[length++] = ZERO + byte % 10;
    text[length++] = COMMA;
  }
  return `[${decoder.decode(text.subarray(0, length - 1))}]`;
}

/** JSON text that keeps -0 and the order of keys. `step` indents; lists of numbers take one line. */
export function stringifyJson(json: Json, step = "", indent = ""): string {
  if (typeof json === "number") return Object.is(json, -0) ? "-0" : String(json);
  if (typeof json !== "object" || json === null) return JSON.stringify(json);
  if (json instanceof Uint8Array) return listOfBytes(json);
  const isList = Array.isArray(json);
  const isFlat = !step || (isList && json.length > 0 && typeof json[0] === "number");
  const deeper = indent + step;
  const [first, colon] = [isFlat ? "" : `\n${deeper}`, step ? ": " : ":"];
  const later = `,${first}`;
  let text = "";
  if (isList) {
    for (const item of json) text += (text ? later : first) + stringifyJson(item, step, deeper);
  } else if (json instanceof Map) {
    for (const [key, item] of json) {
      text += (text ? later : first) + JSON.stringify(String(key)) + colon +
        stringifyJson(item, step, deeper);
    }
  } else {
    for (const name in json) {
      text += `${text ? later : first}"${name}"${colon}${stringifyJson(json[name], step, deeper)}`;
    }
  }
  if (text && !isFlat) text += `\n${indent}`;
  return isList ? `[${text}]` : `{${text}}`;
}

export function expectObject(value: unknown): Record<string, unknown> {
  if (typeof value !== "object" || value === null || Array.isArray(value)) {
    throw mismatch("an object", value);
  }
  return value as Record<string, unknown>;
}

export function expectList<T = unknown>(value: unknown): T[] {
  if (!Array.isArray(value)) throw mismatch("a list", value);
  return value;
}
