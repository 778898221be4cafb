import type { Reader } from "./reader.ts";

export type Decoder<T> = (reader: Reader) => T;

/**
 * Collects the source of one decoding function. Straight-line code with object literals is several
 * times faster than walking the layout, where every field goes through one megamorphic call.
 *
 * The source may use `reader`, `view`, `end` and the offset `at`. It is made from layouts alone:
 * nothing read from a file ever becomes code.
 */
export class Compiler {
  readonly #lines: string[] = [];
  readonly #constants: unknown[] = [];
  readonly #scopes: Map<string, string>[] = [];
  #variables = 0;
  /** The name of the field being emitted, for messages. */
  field = "";

  add(statement: string): void {
    this.#lines.push(statement);
  }

  /** Declares a new variable and returns its name. */
  let(initial = "undefined"): string {
    const name = `v${this.#variables++}`;
    this.add(`let ${name} = ${initial};`);
    return name;
  }

  /** The name under which the source sees a value of ours. */
  constant(value: unknown): string {
    if (!this.#constants.includes(value)) this.#constants.push(value);
    return `k${this.#constants.indexOf(value)}`;
  }

  /** Emits `head { body }`. */
  block(head: string, body: () => void): void {
    this.add(`${head} {`);
    body();
    this.add("}");
  }

  repeat(count: string, body: (index: string) => void): void {
    const index = this.let("0");
    this.block(`for (; ${index} < ${count}; ${index}++)`, () => body(index));
  }

  /** Calls ordinary code that reads from the {@link Reader}, and returns the result's variable. */
  call(read: (reader: Reader, ...values: never[]) => unknown, ...values: string[]): string {
    this.add("reader.at = at;");
    const result = this.let(`${this.constant(read)}(${["reader", ...values]})`);
    this.add("at = reader.at;");
    return result;
  }

  /** Runs `body` with a new scope, in which it can name its fields for the layouts inside. */
  scoped<T>(body: (fields: Map<string, string>) => T): T {
    this.#scopes.unshift(new Map());
    const result = body(this.#scopes[0]);
    this.#scopes.shift();
    return result;
  }

  /** The expression for an earlier field, `name` or `name.member`, innermost first. */
  lookUp(path: string): string {
    const [name, ...members] = path.split(".");
    const variable = this.#scopes.find((scope) => scope.has(name))?.get(name);
    if (!variable) throw new Error(`A layout names the field ${name}, which is not in scope`);
    return [variable, ...members].join(".");
  }

  /** The decoder, which gives the value of `result`. */
  finish<T>(result: string, ...parameters: string[]): Decoder<T> {
    return this.toFunction(
      `decode(${["reader", ...parameters]})`,
      "const view = reader.view, end = reader.bytes.length; let at = reader.at;",
      `reader.at = at; return ${result};`,
    );
  }

  toFunction<Compiled>(head: string, first: string, last: string): Compiled {
    const body = [first, ...this.#lines, last].join("\n");
    const names = this.#constants.map((_, index) => `k${index}`);
    const source = `"use strict"; return function ${head} {\n${body}\n};`;
    return new Function(...names, source)(...this.#constants);
  }
}

export function compile<T>(layout: { emit(code: Compiler): string }): Decoder<T> {
  const code = new Compiler();
  return code.finish(layout.emit(code));
}
