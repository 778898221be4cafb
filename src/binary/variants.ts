import type { Compiler } from "./compiler.ts";
import { expectObject } from "./json.ts";
import { inside, type Layout, mismatch } from "./layout.ts";

/** Emits code that finds which case comes next, without moving on, and returns its variable. */
export type Selector = (code: Compiler) => string;

/** Selects by the next number in the bytes, which each case then reads again as a field. */
export function peek(tag: Layout<number>): Selector {
  return (code) => {
    const start = code.let("at");
    const value = tag.emit(code);
    code.add(`at = ${start};`);
    return value;
  };
}

/** One of several structs, which all have the field `tag` to tell them apart. */
export function variants<T>(
  tag: string,
  select: Selector,
  cases: Record<number, Layout<T>>,
): Layout<T> {
  function caseOf(value: unknown): Layout<T> {
    const key = expectObject(value)[tag];
    if (typeof key === "number" && key in cases) return cases[key];
    throw inside(mismatch(`one of ${Object.keys(cases).join(", ")}`, key), tag);
  }
  return {
    minSize: Math.min(...Object.values(cases).map((layout) => layout.minSize)),
    emit(code): string {
      const key = select(code);
      const value = code.let();
      code.block(`switch (${key})`, () => {
        for (const [label, layout] of Object.entries(cases)) {
          code.block(`case ${label}:`, () => code.add(`${value} = ${layout.emit(code)}; break;`));
        }
        code.add(`default: reader.refuse("${tag} " + ${key} + " has no known layout", at);`);
      });
      return value;
    },
    write: (out, value, scope) => caseOf(value).write(out, value, scope),
    toJson: (value) => caseOf(value).toJson(value),
    fromJson: (json) => caseOf(json).fromJson(json),
    empty: () => Object.values(cases)[0].empty(),
    visitIds: (value, visit) => caseOf(value).visitIds?.(value, visit),
  };
}
