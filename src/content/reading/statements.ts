/**
 * A file, compiled to just the statements that matter, as 32-bit words. Running them is many times
 * quicker than reading the file, so after an edit only the edited file is read again.
 *
 * A statement has a header: its `Op` with its table's index in the next byte, its line, an operand,
 * and its length in words. An insert's rows follow, and a row's text follows the row. Text is padded
 * to whole words.
 *
 * @module
 */
import { DatError, type DatErrorCode } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { CONTENT_LIMITS } from "../limits.ts";
import { type Column, Kind, type Table } from "../tables.ts";

/** The operand of the first three is a count of rows. From `edit` on it is the length of JSON. */
export const Op = {
  insert: 0,
  insertIgnore: 1,
  replace: 2,
  /** Deletes the rows of the owner in the operand. */
  deleteOwner: 3,
  /** Empties a table, and leaves the rows that depend on it. */
  truncate: 4,
  edit: 5,
  /** Names the file in a zip that the next statements come from. */
  file: 6,
  problem: 7,
} as const;

export const HEADER_WORDS = 4;

/** Many files share a block of memory. Its pages cost nothing until they are written. */
const BLOCK_WORDS = 2 ** 18;

export type Operator = "=" | "<>" | "<" | "<=" | ">" | ">=";
export type Comparison = [column: string, operator: Operator, value: number | string];

/** It holds for a row if all the comparisons of any one list do. */
export type Condition = Comparison[][];

/** An UPDATE or, without `set`, a DELETE. */
export interface Edit {
  where: Condition;
  set?: [column: string, value: number | string][];
}

const decoder = new TextDecoder();
const encoder = new TextEncoder();
const double = new Float64Array(1), doubleWords = new Uint32Array(double.buffer);
const float = new Float32Array(1), floatWord = new Uint32Array(float.buffer);

export const wordsFor = (bytes: number): number => bytes + 3 >>> 2;

/** Stores a number in the row at `at`. As in MySQL, an integer column rounds it. */
export function storeNumber(words: Uint32Array, at: number, column: Column, value: number): void {
  const { kind, word } = column;
  if (kind === Kind.double && Number.isFinite(value)) {
    double[0] = value + 0;
    words[at + word] = doubleWords[0];
    words[at + word + 1] = doubleWords[1];
    return;
  }
  if (kind === Kind.float && Number.isFinite(float[0] = Math.fround(value) + 0)) {
    words[at + word] = floatWord[0];
    return;
  }
  const whole = value < 0 ? -Math.round(-value) : Math.round(value);
  const fits = kind === Kind.unsigned
    ? whole === whole >>> 0
    : kind === Kind.signed
    ? whole === (whole | 0)
    : kind === Kind.bit && (whole === 0 || whole === 1);
  if (!fits) throw new DatError("invalid", `${value} is out of range for ${column.name}`);
  words[at + word] = whole;
}

export function loadNumber(words: Uint32Array, at: number, { kind, word }: Column): number {
  const first = words[at + word];
  if (kind < Kind.float) return kind === Kind.signed ? first | 0 : first;
  if (kind === Kind.float) return floatWord[0] = first, float[0];
  doubleWords[0] = first;
  doubleWords[1] = words[at + word + 1];
  return double[0];
}

export function checkRowBytes(size: number): void {
  if (size <= CONTENT_LIMITS.rowBytes) return;
  const limit = formatCount(CONTENT_LIMITS.rowBytes, "byte");
  throw new DatError("limit", `the content's rows are past the limit of ${limit}`);
}

export function nextStatement(words: Uint32Array, at: number): number {
  return at + words[at + 3];
}

export function bytesAt(words: Uint32Array, at: number, length: number): Uint8Array {
  return new Uint8Array(words.buffer, words.byteOffset + 4 * at, length);
}

/** What the statement at `at` holds, if it is one that holds JSON. */
export function jsonAt<Json>(words: Uint32Array, at: number): Json {
  return JSON.parse(decoder.decode(bytesAt(words, at + HEADER_WORDS, words[at + 2])));
}

/** The place after the row at `at` and its text. */
export function nextRow(words: Uint32Array, at: number, { width, text }: Table): number {
  return at + width + (text ? wordsFor(words[at + text.word]) : 0);
}

/** Writes statements. To take the last one back, set `length` to what it was before. */
export class StatementWriter {
  words: Uint32Array<ArrayBuffer> = new Uint32Array();
  length = 0;
  #statement = 0;
  #problems = 0;

  statement(op: number, table: Table | undefined, line: number, operand = 0): void {
    this.#statement = this.length;
    const at = this.#reserve(HEADER_WORDS);
    this.words[at] = op | (table?.index ?? 0) << 8;
    this.words[at + 1] = line;
    this.words[at + 2] = operand;
  }

  /** Adds a copy of `defaults` as a row of the last insert, and gives its place. */
  row(defaults: Uint32Array): number {
    const at = this.#reserve(defaults.length), words = this.words;
    for (let word = 0; word < defaults.length; word++) words[at + word] = defaults[word];
    words[this.#statement + 2]++;
    return at;
  }

  /** Adds text after what was written last, and stores its length in the word at `lengthAt`. */
  text(lengthAt: number, text: Uint8Array): void {
    const at = this.#reserve(wordsFor(text.length));
    bytesAt(this.words, at, text.length).set(text);
    this.words[lengthAt] = text.length;
  }

  edit(table: Table, line: number, edit: Edit): void {
    const [[name, operator, value] = [], ...others] = edit.where.flat();
    const isByOwner = name === table.columns[0].name && operator === "=" && others.length === 0;
    if (!edit.set && isByOwner && value === Number(value) >>> 0) {
      this.statement(Op.deleteOwner, table, line, value);
    } else this.#json(Op.edit, table, line, edit);
  }

  file(name: string): void {
    this.#problems = 0;
    this.#json(Op.file, undefined, 0, name);
  }

  /** A `line` of 0 is none. */
  problem(line: number, { code, reason }: { code: DatErrorCode; reason: string }): void {
    const count = ++this.#problems - CONTENT_LIMITS.problems;
    if (count > 1) return;
    const problem = count === 1 ? ["limit", "more problems follow from here on"] : [code, reason];
    this.#json(Op.problem, undefined, line, problem);
  }

  /** Gives what was written, and starts again. */
  take(): { statements: Uint32Array<ArrayBuffer>; isValid: boolean } {
    const statements = this.words.subarray(0, this.length), isValid = this.#problems === 0;
    this.words = this.words.subarray(this.length);
    this.length = this.#problems = 0;
    return { statements, isValid };
  }

  #json(op: number, table: Table | undefined, line: number, value: unknown): void {
    this.statement(op, table, line);
    this.text(this.#statement + 2, encoder.encode(JSON.stringify(value)));
  }

  #reserve(count: number): number {
    const at = this.length;
    if (at + count > this.words.length) {
      checkRowBytes(4 * (at + count));
      const block = new Uint32Array(Math.max(BLOCK_WORDS, 4 * (at + count)));
      block.set(this.words.subarray(0, at));
      this.words = block;
    }
    this.length += count;
    this.words[this.#statement + 3] = this.length - this.#statement;
    return at;
  }
}

/** A row of a table with every column at its fallback. */
export function defaultRow(table: Table): Uint32Array {
  const row = new Uint32Array(table.width);
  for (const column of table.columns) {
    if (column.fallback) storeNumber(row, 0, column, column.fallback);
  }
  return row;
}
