import type { Json } from "../../binary/json.ts";
import { stringifyJson } from "../../binary/json_text.ts";
import { formatId } from "../../base/ids.ts";
import { pathTo } from "../field_changes.ts";

/**
 * What part of a value in JSON form should be. A list gives every item. An object gives only some
 * fields, indices or keys, or these views: `count`, `first` and `last`; `sorted`, of numbers;
 * `byKey`, of items that have a `key`; `begins` and `ends`, of text.
 */
export type Pattern = number | string | boolean | null | Pattern[] | { [step: string]: Pattern };

/** Told of each single fact, with what is wrong if it does not hold. */
export type OnFact = (fault?: string) => void;

const isU32 = (json: unknown): json is number => typeof json === "number" && json === json >>> 0;
const IS_AMOUNT = /(size|count)$|^(bytes|records)\./i;

/** Both sides are in hexadecimal if retail's looks like an id or an offset. */
function contrast(json: Json | undefined, retail: Json, path: string): string {
  const isId = isU32(retail) && retail >= 0x20000 && !IS_AMOUNT.test(path);
  const show = (json: Json): string =>
    isId && isU32(json) ? formatId(json) : stringifyJson(json).slice(0, 80);
  return `${path} is ${json === undefined ? "missing" : show(json)}, but ${show(retail)} in retail`;
}

function select(json: Json, step: string, pattern: Pattern): Json | undefined {
  if (typeof json === "string") {
    const { length } = pattern as string;
    return step === "begins" ? json.slice(0, length) : json.slice(-length);
  }
  if (typeof json !== "object" || json === null) return undefined;
  if (json.constructor === Object) return (json as Record<string, Json>)[step];
  const items = json instanceof Map ? [...json.values()] : json as Json[];
  switch (step) {
    case "count":
      return items.length;
    case "first":
    case "last":
      return items.at(step === "first" ? 0 : -1);
    case "sorted":
      return (items as number[]).toSorted((a, b) => a - b);
    case "byKey":
      return new Map((items as { key: number }[]).map((item) => [item.key, item]));
    default:
      return json instanceof Map ? json.get(step) ?? json.get(Number(step)) : items[Number(step)];
  }
}

/** Compares `json` with a pattern. A number also matches what it becomes as an f32. */
export function match(json: Json | undefined, pattern: Pattern, onFact: OnFact, path = ""): void {
  if (typeof pattern !== "object" || pattern === null) {
    const isF32 = typeof pattern === "number" && (!Number.isInteger(pattern) || pattern < 0);
    const holds = json === pattern || (isF32 && json === Math.fround(pattern));
    return onFact(holds ? undefined : contrast(json, pattern, path));
  }
  if (json === undefined || json === null) return onFact(`${path} is missing, but retail has it`);
  const steps = Object.entries(
    Array.isArray(pattern) ? { count: pattern.length, ...pattern } : pattern,
  );
  if (steps.length === 0) onFact();
  for (const [step, inner] of steps) {
    const isIndex = /^\d+$/.test(step);
    match(select(json, step, inner), inner, onFact, pathTo(path, isIndex ? +step : step, !isIndex));
  }
}

/** Gives the function that makes a pattern of values for the named fields, in that order. */
export function fields(...names: string[]): (...values: Pattern[]) => Record<string, Pattern> {
  return (...values) => Object.fromEntries(values.map((value, index) => [names[index], value]));
}
