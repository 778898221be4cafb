import type { Compiler } from "./compiler.ts";
import { expectObject } from "./json.ts";
import type { Layout } from "./layout.ts";
import { inside, mismatch } from "./layout_error.ts";
import { type Fields, struct } from "./struct.ts";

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

/** A field that is not in the bytes, because it follows from elsewhere: the tag of one case. */
export function implied(tag: number): Layout<number> {
  return {
    minSize: 0,
    emit: () => String(tag),
    write(): void {},
    toJson: () => tag,
    fromJson: () => tag,
    empty: () => tag,
  };
}

/**
 * One of several structs, which all have the field `tag` to tell them apart. `tags` is an enum, and
 * `fieldsOf` gives the fields for each of its names.
 */
export function variants<T, Name extends string>(
  tag: string,
  select: Selector,
  tags: Record<Name, number>,
  fieldsOf: (name: Name) => object,
): Layout<T> {
  const cases: Record<number, Layout<T>> = {};
  for (const name in tags) cases[tags[name]] = struct(fieldsOf(name) as Fields<T>);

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
