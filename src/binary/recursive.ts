import { LIMITS } from "../base/limits.ts";
import { compile, type Decoder } from "./compiler.ts";
import { compilable, compileJson, type Printer } from "./json_compiler.ts";
import type { Layout } from "./layout.ts";
import { type Reader, tooDeep } from "./reader.ts";

let depth = 0;

function nested<T>(action: () => T): T {
  if (depth >= LIMITS.nesting) throw tooDeep();
  depth++;
  try {
    return action();
  } finally {
    depth--;
  }
}

/**
 * A layout that contains itself, up to the nesting limit. It decodes in a function of its own, so
 * it cannot name fields of the structs around it.
 */
export function recursive<T>(define: (self: Layout<T>) => Layout<T>): Layout<T> {
  let decode: Decoder<T> | undefined;
  const read = (reader: Reader): T => {
    if (++reader.depth > LIMITS.nesting) throw tooDeep();
    const value = (decode ??= compile(body))(reader);
    reader.depth--;
    return value;
  };
  const printers = new Map<number, Printer<T>>();
  function printerFor(step: number): Printer<T> {
    let print: Printer<T> | undefined;
    return printers.getOrInsert(
      step,
      (value, at, indent) =>
        nested(() => (print ??= compileJson(body.toJson, step))(value, at, indent)),
    );
  }
  const self: Layout<T> = {
    minSize: 1,
    emit: (code) => code.call(read),
    write: (out, value, scope) => nested(() => body.write(out, value, scope)),
    toJson: compilable(
      (value) => nested(() => body.toJson(value)),
      (code, value) => code.call(printerFor(code.step), value),
    ),
    fromJson: (json) => nested(() => body.fromJson(json)),
    empty: () => body.empty(),
    visitIds: (value, visit) => body.visitIds?.(value, visit),
  };
  const body = define(self);
  return self;
}
