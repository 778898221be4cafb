// Turns a layout's `toJson` into code that writes the same text without building the JSON first.

import { Compiler } from "./compiler.ts";
import type { Json } from "./json.ts";
import {
  output,
  putEnd,
  putJson,
  putNewLine,
  putNumber,
  putString,
  viewUpTo,
} from "./json_text.ts";

/** Adds the statements that write the value of an expression. */
type Emit = (code: JsonCompiler, value: string) => void;

/**
 * A layout's `toJson`. What it takes to compile it lies on the function, so that a layout which
 * replaces the one cannot keep the other. Without `emit` it is simply called.
 */
export type ToJson<T> = { of(value: T): Json }["of"] & { emit?: Emit; isNumber?: boolean };

export type Printer<T> = (value: T, at: number, indent: number) => number;

export function compilable<T>(toJson: (value: T) => Json, emit: Emit | undefined): ToJson<T> {
  return Object.assign(toJson, { emit });
}

/** For a `toJson` that gives a finite number as it is. */
export function numberJson(toJson: (value: number) => Json): ToJson<number> {
  return Object.assign(toJson, { isNumber: true });
}

/** For a list or a typed array. */
export function listJson<T, List extends ArrayLike<T>>(item: ToJson<T>): ToJson<List> {
  const toJson = (items: List): Json => Array.from(items, (value) => item(value));
  const emit: Emit = (code, items) => {
    const list = (): void =>
      code.list("0", `${items}.length`, item.isNumber, (at) => code.value(item, `${items}[${at}]`));
    // Whether a list stays on one line depends on its first item, and a NaN is a string.
    if (item.isNumber) code.branch(`Number.isFinite(${items}[0] ?? 0)`, list, toJson, items);
    else list();
  };
  return compilable(toJson, item.emit || item.isNumber ? emit : undefined);
}

/** The source may use `view`, the offset `at`, and `indent`. It is made from layouts alone. */
export class JsonCompiler {
  readonly #code = new Compiler();
  readonly step: number;
  #depth = 0;
  /** Fixed text is gathered, to be stored eight bytes at a time. */
  #text = "";

  constructor(step: number) {
    this.step = step;
  }

  constant(value: unknown): string {
    return this.#code.constant(value);
  }

  value<T>(toJson: ToJson<T>, expression: string): void {
    const value = this.#code.let(expression);
    if (toJson.emit) toJson.emit(this, value);
    else if (!toJson.isNumber) this.#called(toJson, value);
    else this.branch(`Number.isFinite(${value})`, () => this.number(value), toJson, value);
  }

  number(expression: string): void {
    this.#put(putNumber, expression);
  }

  /** Emits `usual` under a condition, and otherwise calls `toJson`. */
  branch<T>(condition: string, usual: () => void, toJson: ToJson<T>, value: string): void {
    this.either(condition, usual, () => this.#called(toJson, value));
  }

  either(condition: string, yes: () => void, no: () => void): void {
    this.#block(`if (${condition})`, yes);
    this.#block("else", no);
  }

  text(text: string): void {
    this.#text += text;
  }

  object(fields: [name: string, emit: () => void][]): void {
    this.text("{");
    this.#inside(() =>
      fields.forEach(([name, emit], index) => {
        if (index > 0) this.text(",");
        this.#newLine();
        this.text(`"${name}"${this.step ? ": " : ":"}`);
        emit();
      })
    );
    if (fields.length > 0) this.#newLine();
    this.text("}");
  }

  list(from: string, to: string, isFlat: boolean | undefined, item: (at: string) => void): void {
    const at = this.#code.let(from);
    this.#items("[]", `for (; ${at} < ${to}; ${at}++)`, isFlat, () => item(at));
  }

  /** An object with a field for each `[key, item]` of an expression. */
  dictionary(pairs: string, item: (item: string) => void): void {
    const [key, value] = [this.#code.let(), this.#code.let()];
    this.#items("{}", `for ([${key}, ${value}] of ${pairs})`, false, () => {
      this.#put(putString, `"" + ${key}`);
      this.text(this.step ? ": " : ":");
      item(value);
    });
  }

  /** An object with a field for each of some numbers. `item` is given its index. */
  numbered(keys: string, item: (at: string) => void): void {
    const at = this.#code.let("0");
    this.#items("{}", `for (; ${at} < ${keys}.length; ${at}++)`, false, () => {
      this.text('"');
      this.number(`${keys}[${at}]`);
      this.text(this.step ? '": ' : '":');
      item(at);
    });
  }

  /** Leaves a value to a function of its own. */
  call<T>(print: Printer<T>, value: string): void {
    this.#flush();
    this.#code.add(`at = ${this.constant(print)}(${value}, at, ${this.#indent()});`);
  }

  finish<T>(): Printer<T> {
    this.#flush();
    return this.#code.toFunction(
      "print(value, at, indent)",
      `const view = ${this.constant(output)}.view;`,
      "return at;",
    );
  }

  #called<T>(toJson: ToJson<T>, value: string): void {
    this.#put(putJson, `${this.constant(toJson)}(${value})`, this.#indent(), `${this.step}`);
  }

  #items(brackets: string, loop: string, isFlat: boolean | undefined, item: () => void): void {
    this.text(brackets[0]);
    this.#inside(() =>
      this.#block(loop, () => {
        this.#code.add(`${this.constant(viewUpTo)}(at);`);
        if (!isFlat) this.#newLine();
        item();
        this.text(",");
      })
    );
    this.#put(putEnd, `"${brackets[1]}"`, this.step && !isFlat ? this.#indent() : "-1");
  }

  #inside(emit: () => void): void {
    this.#depth++;
    emit();
    this.#depth--;
  }

  #indent(): string {
    return `indent + ${this.#depth * this.step}`;
  }

  #newLine(): void {
    if (this.step > 0) this.#put(putNewLine, this.#indent());
  }

  #block(head: string, body: () => void): void {
    this.#flush();
    this.#code.block(head, () => (body(), this.#flush()));
  }

  #put(put: (at: number, ...rest: never[]) => number, ...values: string[]): void {
    this.#flush();
    this.#code.add(`at = ${this.constant(put)}(at, ${values});`);
  }

  #flush(): void {
    const { length } = this.#text;
    if (length === 0) return;
    // Eight ASCII characters are never a NaN, whose bits a store might change.
    const bytes = new TextEncoder().encode(this.#text.padEnd(length + 7 & ~7));
    new Float64Array(bytes.buffer).forEach((eight, index) =>
      this.#code.add(`view.setFloat64(at + ${8 * index}, ${eight}, true);`)
    );
    this.#code.add(`at += ${length};`);
    this.#text = "";
  }
}

export function compileJson<T>(toJson: ToJson<T>, step: number): Printer<T> {
  const code = new JsonCompiler(step);
  code.value(toJson, "value");
  return code.finish();
}
