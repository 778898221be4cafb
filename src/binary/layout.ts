/**
 * A layout states once how a value is stored. Decoding, encoding, JSON and the search for ids all
 * follow from it. The other files here build layouts from smaller ones.
 *
 * @module
 */
import type { Compiler } from "./compiler.ts";
import type { ToJson } from "./json_compiler.ts";
import type { Writer } from "./writer.ts";

export interface Layout<T> {
  /** The fewest bytes that a value takes, which bounds a count before anything is allocated. */
  readonly minSize: number;
  /** Adds the statements that decode one value, and returns the variable that holds it. */
  emit(code: Compiler): string;
  write(out: Writer, value: T, scope: Scope): void;
  toJson: ToJson<T>;
  fromJson(json: unknown): T;
  /** The value of a field that a condition leaves out of the bytes. */
  empty(): T;
  /** Reports every id in a value. Absent where there can be none. */
  visitIds?(value: T, visit: IdVisitor): void;
}

/** Receives an id and the name of the record type that the layout says it has. */
export type IdVisitor = (id: number, type: string) => void;

/** While writing: the fields of the structs that are open, which counts and conditions name. */
export interface Scope {
  readonly fields: Record<string, unknown>;
  readonly hidden?: Record<string, unknown>;
  readonly outer?: Scope;
}

/** The value of `name` or `name.member`, from the innermost struct that has it. */
export function lookUp(scope: Scope | undefined, name: string): unknown {
  for (let at = scope; at; at = at.outer) {
    const value = at.hidden?.[name] ?? at.fields[name];
    if (value !== undefined) return value;
  }
  const dot = name.lastIndexOf(".");
  if (dot < 0) throw new Error(`A layout names the field ${name}, which is not in scope`);
  return (lookUp(scope, name.slice(0, dot)) as Record<string, unknown>)[name.slice(dot + 1)];
}
