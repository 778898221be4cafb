// The parts that SQL statements share: names, values and conditions.

import { DatError } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { CONTENT_LIMITS } from "../limits.ts";
import { type Column, Kind, type Table } from "../tables.ts";
import { SqlScanner, Token } from "./sql_scanner.ts";
import type { Condition, Operator } from "./statements.ts";

// deno-fmt-ignore
export const OPEN = 40, CLOSE = 41, PLUS = 43, COMMA = 44, MINUS = 45, DOT = 46, SEMICOLON = 59,
  EQUALS = 61;

/** Text stays bytes, and NULL and DEFAULT are `undefined`. */
export type Value = number | Uint8Array | undefined;

const NUMERIC_TEXT = /^\s*[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?\s*$/i;

const OPERATORS = new Map<string, Operator>(
  [...(["=", "<>", "<", "<=", ">", ">="] as const).map((sign) => [sign, sign] as const), [
    "!=",
    "<>",
  ]],
);

const decoder = new TextDecoder();
const encoder = new TextEncoder();

/** The number that a value means in a column. MySQL takes numbers in quotes too. */
export function numberFor(column: Column, value: number | Uint8Array): number {
  if (typeof value === "number") return value;
  // A dump writes a bit as a text of one byte.
  if (column.kind === Kind.bit && value.length <= 1 && !(value[0] > 1)) return value[0] ?? 0;
  const text = decoder.decode(value.subarray(0, 100));
  if (value.length <= 100 && NUMERIC_TEXT.test(text)) return Number(text);
  throw new DatError("invalid", `${column.name} must be a number, not '${text}'`);
}

export function textFor(value: number | Uint8Array): Uint8Array {
  return typeof value === "number" ? encoder.encode(String(value)) : value;
}

/** Each method starts at the current token, and ends at the token after what it read. */
export class SqlValues extends SqlScanner {
  /** What `SET @name = …` gave a plain value. */
  readonly variables = new Map<string, Value>();

  expected(wanted: string): DatError {
    return new DatError("invalid", `expected ${wanted}, but found ${this.quoted()}`);
  }

  /** Passes the token if it is this one. */
  takes(token: number): boolean {
    return this.token === token && (this.next(), true);
  }

  takesWord(word: string): boolean {
    return this.token === Token.word && this.name() === word && (this.next(), true);
  }

  expect(token: number): void {
    if (!this.takes(token)) throw this.expected(`"${String.fromCharCode(token)}"`);
  }

  expectWord(word: string): void {
    if (!this.takesWord(word)) throw this.expected(word.toUpperCase());
  }

  /** The name of a table or a column, without that of its database or table. */
  lastName(what: string): string {
    for (;;) {
      if (this.token !== Token.word && this.token !== Token.quotedName) throw this.expected(what);
      const name = this.name();
      if (this.next() !== DOT) return name;
      this.next();
    }
  }

  /** Gives `undefined` for a column that the server has and acdat does not keep. */
  column(table: Table): Column | undefined {
    const name = this.lastName("the name of a column"), column = table.byName.get(name);
    if (column || table.order.includes(name)) return column;
    throw new DatError("invalid", `${table.name} has no column "${name}"`);
  }

  /** Text is good until the next value is read. */
  value(): Value {
    const token = this.token;
    let value: Value;
    if (token === Token.number) value = this.number;
    else if (token === Token.text) value = this.text();
    else if (token === MINUS || token === PLUS) {
      if (this.next() !== Token.number) throw this.expected("a number");
      value = token === MINUS ? 0 - this.number : this.number;
    } else if (token === Token.word) {
      const word = this.name();
      if (word === "true" || word === "false") value = word === "true" ? 1 : 0;
      else if (this.variables.has(word)) value = this.variables.get(word);
      else if (/^(_binary|_utf8.*|n)$/.test(word) && this.next() === Token.text) {
        value = this.text();
      } else if (word !== "null" && word !== "default") throw this.#notAValue(word);
    } else throw this.expected("a value");
    this.next();
    return value;
  }

  /** Passes a value that is not kept, which may be any expression, such as NOW(). */
  skipValue(): void {
    if (this.token === COMMA || this.token === CLOSE) throw this.expected("a value");
    for (let depth = 0, token = this.token;; token = this.next()) {
      if (token === SEMICOLON || token === Token.end) return;
      if (depth === 0 && (token === COMMA || token === CLOSE)) return;
      if (token === Token.word && this.#endsValue()) return;
      depth += token === OPEN ? 1 : token === CLOSE ? -1 : 0;
    }
  }

  /** A value in the form that a condition or an UPDATE keeps. */
  valueFor(column: Column): number | string {
    const value = this.value() ?? column.fallback;
    if (value === undefined) throw new DatError("invalid", `${column.name} cannot be NULL`);
    return column.kind === Kind.text ? decoder.decode(textFor(value)) : numberFor(column, value);
  }

  /** Comparisons, BETWEEN and IN, joined by AND, OR and brackets. */
  condition(table: Table, depth = 0): Condition {
    if (depth > CONTENT_LIMITS.brackets) throw pastLimit(CONTENT_LIMITS.brackets, "bracket");
    const any: Condition = [];
    let size = 0;
    do {
      let all = this.#term(table, depth), allSize = sizeOf(all);
      while (this.takesWord("and")) {
        const term = this.#term(table, depth);
        checkSize(allSize = allSize * term.length + sizeOf(term) * all.length);
        if (term.length === 1) { for (const list of all) list.push(...term[0]); }
        else all = all.flatMap((list) => term.map((more) => list.concat(more)));
      }
      checkSize(size += allSize);
      for (const list of all) any.push(list);
    } while (this.takesWord("or"));
    return any;
  }

  #term(table: Table, depth: number): Condition {
    if (this.takes(OPEN)) {
      const inner = this.condition(table, depth + 1);
      this.expect(CLOSE);
      return inner;
    }
    const given = this.quoted(), column = this.column(table);
    if (!column) {
      throw new DatError("unsupported", `acdat does not keep ${given}, so cannot find rows by it`);
    }
    const { name } = column;
    if (this.takesWord("between")) {
      const low = this.valueFor(column);
      this.expectWord("and");
      return [[[name, ">=", low], [name, "<=", this.valueFor(column)]]];
    }
    if (this.takesWord("in")) {
      const any: Condition = [];
      this.expect(OPEN);
      do checkSize(any.push([[name, "=", this.valueFor(column)]])); while (this.takes(COMMA));
      this.expect(CLOSE);
      return any;
    }
    let sign = "";
    while (sign.length < 2 && this.token > 0 && "!<=>".includes(String.fromCharCode(this.token))) {
      sign += String.fromCharCode(this.token);
      this.next();
    }
    if (!OPERATORS.has(sign)) throw this.expected("=, <>, <, >, BETWEEN or IN");
    return [[[name, OPERATORS.get(sign)!, this.valueFor(column)]]];
  }

  #endsValue(): boolean {
    return this.name() === "where" || this.startsStatement(this.start);
  }

  #notAValue(word: string): DatError {
    return word.startsWith("@")
      ? new DatError("unsupported", `${word} was not SET to a plain value in this file`)
      : this.expected("a number or a text in quotes");
  }
}

function pastLimit(limit: number, unit: string): DatError {
  return new DatError("limit", `its WHERE is past the limit of ${formatCount(limit, unit)}`);
}

function sizeOf(condition: Condition): number {
  return condition.reduce((sum, list) => sum + list.length, 0);
}

function checkSize(size: number): void {
  if (size > CONTENT_LIMITS.comparisons) throw pastLimit(CONTENT_LIMITS.comparisons, "comparison");
}
