import { expectFields } from "./json.ts";
import { compilable } from "./json_compiler.ts";
import { inside } from "./layout_error.ts";
import type { ElementJson } from "./lists.ts";
import { checkInteger } from "./numbers.ts";

/** The lowest bit and the width of each field of a word. */
export type BitFields = Record<string, [shift: number, width: number]>;

/** Shows a word in JSON as named fields. */
export function bitFields(fields: BitFields): ElementJson {
  const parts = Object.entries(fields)
    .map(([name, [shift, width]]) => ({ name, shift, max: 2 ** width - 1 }));
  return {
    toJson: compilable(
      (word) =>
        Object.fromEntries(parts.map(({ name, shift, max }) => [name, word >>> shift & max])),
      (code, word) =>
        code.object(
          parts.map(({ name, shift, max }) => [name, () =>
            code.number(`${word} >>> ${shift} & ${max}`)]
          ),
        ),
    ),
    fromJson(json): number {
      const given = expectFields(json, Object.keys(fields));
      return parts.reduce((word, { name, shift, max }) => {
        try {
          return word + checkInteger(given[name], 0, max) * 2 ** shift;
        } catch (error) {
          throw inside(error, name);
        }
      }, 0);
    },
  };
}
