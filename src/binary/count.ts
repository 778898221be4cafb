import type { Compiler } from "./compiler.ts";
import { type Layout, lookUp, type Scope } from "./layout.ts";
import { LayoutError } from "./layout_error.ts";
import type { Writer } from "./writer.ts";

/** How many items follow: a fixed number, the name of an earlier field, or a prefix of its own. */
export type Count = number | string | Layout<number>;

export function minSizeOf(count: Count, itemSize: number): number {
  if (typeof count === "number") return count * itemSize;
  return typeof count === "string" ? 0 : count.minSize;
}

/** Reads a count, and refuses one that the rest of the record could not hold. */
export function emitCount(code: Compiler, count: Count, itemSize: number): string {
  const items = typeof count === "object"
    ? count.emit(code)
    : code.let(typeof count === "string" ? code.lookUp(count) : String(count));
  const refuse = `reader.refuseCount("${code.field}: a count", ${items}, at)`;
  code.add(`if (${items} < 0 || ${items} * ${Math.max(1, itemSize)} > end - at) ${refuse};`);
  return items;
}

export function writeCount(out: Writer, count: Count, items: number, scope: Scope): void {
  if (typeof count === "object") return count.write(out, items, scope);
  const expected = typeof count === "string" ? lookUp(scope, count) : count;
  if (items !== expected) {
    throw new LayoutError("invalid", `expected ${expected} items, but found ${items}`);
  }
}
