import type { Compiler } from "./compiler.ts";
import { compilable } from "./json_compiler.ts";
import { type Layout, lookUp, type Scope } from "./layout.ts";
import { LayoutError } from "./layout_error.ts";

/** A test of earlier fields that decides whether a later one is in the bytes. */
export interface Condition {
  /** The fields that decide, for messages. */
  readonly fields: readonly string[];
  emit(code: Compiler): string;
  holds(scope: Scope): boolean;
}

/** Holds when `test` passes on the values of the named fields; by default, when one is true. */
export function where(
  names: string | string[],
  test: (...values: number[]) => boolean = Boolean,
): Condition {
  const fields = [names].flat();
  return {
    fields,
    emit: (code) => `${code.constant(test)}(${fields.map((name) => code.lookUp(name))})`,
    holds: (scope) => test(...fields.map((name) => lookUp(scope, name) as number)),
  };
}

/** Holds when a field has any of the bits of `mask`. */
export function bits(field: string, mask: number): Condition {
  return {
    fields: [field],
    emit: (code) => `(${code.lookUp(field)} & ${mask}) !== 0`,
    holds: (scope) => ((lookUp(scope, field) as number) & mask) !== 0,
  };
}

export const never: Condition = {
  fields: ["this layout"],
  emit: () => "false",
  holds: () => false,
};

export interface ConditionalLayout<T> extends Layout<T> {
  readonly condition: Condition;
  readonly present: Layout<unknown>;
}

function isEmpty(value: unknown): boolean {
  if (typeof value !== "object" || value === null) return !value;
  if (value instanceof Map) return value.size === 0;
  if ("key" in value && ArrayBuffer.isView(value.key)) return value.key.byteLength === 0;
  return "length" in value ? value.length === 0 : Object.values(value).every(isEmpty);
}

function deepFreeze<T>(value: T): T {
  if (typeof value !== "object" || value === null || ArrayBuffer.isView(value)) return value;
  Object.values(value).forEach(deepFreeze);
  return Object.freeze(value);
}

/** An absent struct is one shared, frozen object: BSP trees have them by the million. */
function emitEmpty(code: Compiler, empty: unknown): string {
  if (typeof empty !== "object" || empty === null) return JSON.stringify(empty);
  if (Array.isArray(empty)) return "[]";
  return empty instanceof Map ? "new Map()" : code.constant(deepFreeze(empty));
}

function conditional<T>(
  condition: Condition,
  layout: Layout<T>,
  present: Layout<unknown>,
  fits: (value: T) => boolean,
): ConditionalLayout<T> {
  return {
    condition,
    present,
    minSize: 0,
    toJson: layout.toJson,
    fromJson: layout.fromJson,
    empty: layout.empty,
    visitIds: layout.visitIds,
    emit(code): string {
      const value = code.let();
      code.block(
        `if (${condition.emit(code)})`,
        () => code.add(`${value} = ${present.emit(code)};`),
      );
      code.add(`else ${value} = ${emitEmpty(code, layout.empty())};`);
      return value;
    },
    write(out, value, scope): void {
      if (condition.holds(scope)) return present.write(out, value, scope);
      if (fits(value)) return;
      const deciding = condition.fields.join(" and ");
      throw new LayoutError("invalid", `it would be lost, since ${deciding} leaves it out`);
    },
  };
}

/** A field that is in the bytes only under a condition, and is otherwise zero or empty. */
export function when<T>(condition: Condition, layout: Layout<T>): ConditionalLayout<T> {
  return conditional(condition, layout, layout, isEmpty);
}

/** A field that is in the bytes only under a condition, and is otherwise `null`. */
export function optional<T>(condition: Condition, layout: Layout<T>): Layout<T | null> {
  const nullable: Layout<T | null> = {
    ...layout,
    toJson: compilable(
      (value) => value === null ? null : layout.toJson(value),
      layout.toJson.emit &&
        ((code, value) =>
          code.either(
            `${value} === null`,
            () => code.text("null"),
            () => code.value(layout.toJson, value),
          )),
    ),
    fromJson: (json) => json === null ? null : layout.fromJson(json),
    empty: () => null,
    visitIds: layout.visitIds && ((value, visit) => {
      if (value !== null) layout.visitIds!(value, visit);
    }),
  };
  return conditional(condition, nullable, layout, (value) => value === null);
}
