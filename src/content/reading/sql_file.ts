// Compiles a SQL file, a piece at a time. It only ever reads rows: nothing in it is executed.

import leven from "leven";
import { DatError } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { CONTENT_LIMITS } from "../limits.ts";
import { type Column, Kind, MODIFIED, type Table, TABLES, TABLES_BY_NAME } from "../tables.ts";
import { readPlainRow } from "./plain_row.ts";
import { END_PADDING, NEEDS_MORE, QuoteError, Token } from "./sql_scanner.ts";
import {
  CLOSE,
  COMMA,
  EQUALS,
  numberFor,
  OPEN,
  SEMICOLON,
  SqlValues,
  textFor,
} from "./sql_values.ts";
import { defaultRow, type Edit, Op, type StatementWriter, storeNumber } from "./statements.ts";

/** The statement that the end of a window cuts is read twice, so a window holds several. */
const WINDOW_SIZE = 16 * 2 ** 20;

/** These change no rows. */
const SKIPPED = new Set(
  "alter analyze begin commit flush grant lock optimize select show start unlock use".split(" "),
);

const INDEX_WORDS = /^(primary|unique|key|index|constraint|foreign|fulltext|check)$/;

const MAX_COLUMNS = 256;

const DEFAULT_ROWS = TABLES.map(defaultRow);

/** The one table of ACE's that is skipped, though its name is close to that of one which is kept. */
const BOOK_TABLE = "weenie_properties_book";

/** A mistyped table would be skipped like any other that is not kept. */
function checkSpelling(name: string): void {
  const meant = TABLES.find((table) =>
    Math.abs(table.name.length - name.length) <= 1 && leven(table.name, name) === 1
  );
  if (!meant || name === BOOK_TABLE) return;
  throw new DatError("invalid", `there is no table ${name}; did you mean ${meant.name}?`);
}

/** The columns that an insert gives. Those that are not kept are `undefined`. */
type Given = (Column | undefined)[];

class SqlFile {
  readonly sql = new SqlValues();
  readonly #out: StatementWriter;
  readonly #skippedTables = new Set<string>();
  /** A dump's inserts list no columns, and follow its CREATE TABLE. */
  readonly #orders = new Map<Table, readonly string[]>();
  #line = 0;

  constructor(out: StatementWriter) {
    this.#out = out;
  }

  /** Compiles the statements at hand, and leaves `sql.at` at the start of one that is cut off. */
  compile(): void {
    const sql = this.sql, out = this.#out;
    for (let isDone = false; !isDone;) {
      const { at, line } = sql, { length } = out;
      try {
        try {
          this.#line = 0;
          isDone = !this.#statement();
        } catch (error) {
          if (!(error instanceof DatError)) throw error;
          out.length = length;
          this.#recover(error);
        }
      } catch (error) {
        if (error !== NEEDS_MORE) throw error;
        [sql.at, sql.line, out.length, isDone] = [at, line, length, true];
      }
    }
  }

  /** Finds the next statement, and then names the problem. */
  #recover(error: DatError): void {
    const sql = this.sql, line = sql.startLine;
    try {
      if (error instanceof QuoteError) throw error;
      // A statement that lacks its semicolon fails at the first word of the next.
      const isAtNext = sql.token === Token.word && line > this.#line &&
        sql.startsStatement(sql.start);
      if (isAtNext) sql.back();
      else if (sql.token !== SEMICOLON) sql.skipStatement();
    } catch (error) {
      if (!(error instanceof QuoteError)) throw error;
      sql.skipToStatementLine();
    }
    const from = this.#line && line !== this.#line
      ? `, in the statement from line ${this.#line}`
      : "";
    this.#out.problem(line, { code: error.code, reason: error.reason + from });
  }

  /** Reads one statement with its semicolon. Gives false at the end of the file. */
  #statement(): boolean {
    const sql = this.sql;
    if (sql.next() === Token.end) return false;
    if (sql.token === SEMICOLON) return true;
    this.#line = sql.startLine;
    const verb = sql.token === Token.word ? sql.name() : "";
    if (verb === "insert" || verb === "replace") this.#insert(verb);
    else if (verb === "delete") this.#delete();
    else if (verb === "update") this.#update();
    else if (verb === "set") this.#set();
    else if (verb === "create") this.#create();
    else if (verb === "drop" || verb === "truncate") this.#drop(verb);
    else if (verb === "delimiter") this.#skipRoutines();
    else if (SKIPPED.has(verb)) sql.next(), this.#skip();
    else throw sql.expected("a statement, such as INSERT or DELETE");
    return true;
  }

  #skip(): void {
    const sql = this.sql;
    if (sql.token === SEMICOLON) return;
    sql.back();
    if (sql.skipStatement()) return;
    sql.next();
    throw sql.expected('";"');
  }

  #finish(): void {
    const { token } = this.sql;
    if (token !== SEMICOLON && token !== Token.end) throw this.sql.expected('";"');
  }

  /** Skips the statement unless its table is one that is kept. */
  #table(): Table | undefined {
    const name = this.sql.lastName("the name of a table"), table = TABLES_BY_NAME.get(name);
    if (table) return table;
    if (!this.#skippedTables.has(name)) checkSpelling(name);
    this.#skippedTables.add(name);
    this.#skip();
  }

  #insert(verb: string): void {
    const sql = this.sql;
    sql.next();
    const op = verb === "replace"
      ? Op.replace
      : sql.takesWord("ignore")
      ? Op.insertIgnore
      : Op.insert;
    sql.takesWord("into");
    const table = this.#table();
    if (!table) return;
    const order = this.#orders.get(table) ?? table.order;
    const isListed = sql.token === OPEN;
    const given = isListed ? this.#columnList(table) : order.map((name) => table.byName.get(name));
    for (const column of table.columns) {
      if (column.fallback !== undefined || given.includes(column)) continue;
      throw new DatError("invalid", `a row of ${table.name} needs ${column.name}`);
    }
    if (!sql.takesWord("value")) sql.expectWord("values");
    // Files from before 2019 lack the last column.
    const least = given.length - (!isListed && order.at(-1) === MODIFIED ? 1 : 0);
    this.#out.statement(op, table, this.#line);
    do this.#row(table, given, least); while (sql.takes(COMMA));
    this.#finish();
  }

  #columnList(table: Table): Given {
    const given: Given = [];
    do {
      this.sql.next();
      const column = this.sql.column(table);
      if (column && given.includes(column)) {
        throw new DatError("invalid", `the column ${column.name} is listed twice`);
      }
      if (given.push(column) > table.order.length) throw this.sql.expected("fewer columns");
    } while (this.sql.token === COMMA);
    this.sql.expect(CLOSE);
    return given;
  }

  #row(table: Table, given: Given, least: number): void {
    const sql = this.sql, out = this.#out;
    if (sql.token !== OPEN) throw sql.expected('"("');
    const row = out.row(DEFAULT_ROWS[table.index]);
    const end = readPlainRow(sql.bytes, sql.at, given, out.words, row);
    if (end >= 0) {
      sql.at = end;
      sql.next();
      return;
    }
    let count = 0;
    do {
      const column = given[count++];
      sql.next();
      if (!column) {
        sql.skipValue();
        continue;
      }
      const value = sql.value();
      if (value === undefined) {
        if (column.fallback !== undefined) continue;
        throw new DatError("invalid", `${column.name} cannot be NULL`);
      }
      if (column.kind === Kind.text) out.text(row + column.word, textFor(value));
      else storeNumber(out.words, row, column, numberFor(column, value));
    } while (sql.token as number === COMMA);
    if (sql.token as number !== CLOSE) throw sql.expected('"," or ")"');
    if (count < least || count > given.length) {
      const columns = formatCount(given.length, "column");
      throw new DatError("invalid", `a row has ${formatCount(count, "value")} for ${columns}`);
    }
    sql.next();
  }

  #delete(): void {
    this.sql.next();
    this.sql.expectWord("from");
    const table = this.#table();
    if (table) this.#edit(table);
  }

  #update(): void {
    const sql = this.sql, set: Edit["set"] = [];
    sql.next();
    const table = this.#table();
    if (!table) return;
    sql.expectWord("set");
    do {
      const column = sql.column(table);
      sql.expect(EQUALS);
      if (!column) sql.skipValue();
      else if (set.push([column.name, sql.valueFor(column)]) > table.columns.length) {
        throw sql.expected("fewer columns");
      }
    } while (sql.takes(COMMA));
    this.#edit(table, set);
  }

  #edit(table: Table, set?: Edit["set"]): void {
    const where = this.sql.takesWord("where") ? this.sql.condition(table) : [[]];
    this.#finish();
    this.#out.edit(table, this.#line, { where, set });
  }

  /** Keeps `@name = value`. Anything else that SET does is for the server alone. */
  #set(): void {
    const sql = this.sql;
    do {
      if (sql.next() !== Token.word || !/^@[^@]/.test(sql.name())) break;
      const name = sql.name();
      if (sql.next() === ":".charCodeAt(0)) sql.next();
      sql.expect(EQUALS);
      sql.variables.delete(name);
      const isPlain = sql.token !== OPEN &&
        (sql.token !== Token.word || sql.variables.has(sql.name()));
      if (!isPlain) break;
      const value = sql.value();
      if (sql.token !== COMMA && sql.token !== SEMICOLON) break;
      sql.variables.set(name, typeof value === "object" ? value.slice() : value);
    } while (sql.token === COMMA);
    this.#skip();
  }

  #create(): void {
    const sql = this.sql;
    sql.next();
    if (!sql.takesWord("table")) return this.#skip();
    for (const word of ["if", "not", "exists"]) sql.takesWord(word);
    const table = this.#table(), order: string[] = [];
    if (!table) return;
    sql.expect(OPEN);
    do {
      const isIndex = sql.token === Token.word && INDEX_WORDS.test(sql.name());
      const name = sql.lastName("the name of a column");
      if (!isIndex && order.push(name) > MAX_COLUMNS) throw sql.expected("fewer columns");
      sql.skipValue();
    } while (sql.takes(COMMA));
    this.#skip();
    this.#orders.set(table, order);
  }

  #drop(verb: string): void {
    const sql = this.sql, tables = new Set<Table | undefined>();
    sql.next();
    if (sql.takesWord("table") || verb === "truncate") {
      for (const word of ["if", "exists"]) sql.takesWord(word);
      do tables.add(TABLES_BY_NAME.get(sql.lastName("the name of a table"))); while (
        sql.takes(COMMA)
      );
    }
    this.#skip();
    for (const table of tables) if (table) this.#out.statement(Op.truncate, table, this.#line);
  }

  /** The statements between two DELIMITER lines are the bodies of procedures and triggers. */
  #skipRoutines(): void {
    const sql = this.sql;
    if (sql.next() === SEMICOLON && sql.bytes[sql.at] !== SEMICOLON) return;
    while (sql.next() !== Token.end && !(sql.token === Token.word && sql.name() === "delimiter"));
    if (sql.token !== Token.end) return;
    sql.startLine = this.#line;
    throw new DatError("unsupported", 'no "DELIMITER ;" follows, so the rest is left out');
  }
}

/** Small files share one window, since there are 113,000 of them. */
let sharedWindow: Uint8Array | undefined;

/** A statement that cannot be read becomes a problem in `out`, and the rest goes on. */
export function compileSql(
  pieces: Iterable<Uint8Array>,
  out: StatementWriter,
  windowSize: number = WINDOW_SIZE,
): void {
  const file = new SqlFile(out), { sql } = file;
  let window = sharedWindow ??= new Uint8Array(2 ** 18);
  let [filled, wanted, isFirst] = [0, windowSize, true];
  const compile = (isLast: boolean): void => {
    // UTF-16 has a byte order mark, or a zero in its first character.
    if (isFirst && filled > 1 && (window[0] >= 0xFE || window[0] === 0 || window[1] === 0)) {
      throw new DatError("invalid", "this is not UTF-8 text; save it as UTF-8");
    }
    isFirst = false;
    window.fill(0, filled, filled + END_PADDING);
    [sql.bytes, sql.at, sql.end, sql.isLast] = [window, 0, filled, isLast];
    file.compile();
    window.copyWithin(0, sql.at, filled);
    filled -= sql.at;
    // Doubling keeps the time of a long statement in step with its length.
    wanted = Math.min(Math.max(windowSize, 2 * filled), CONTENT_LIMITS.statementSize + 1);
    if (filled <= CONTENT_LIMITS.statementSize) return;
    const limit = formatCount(CONTENT_LIMITS.statementSize, "byte");
    const reason = `a statement is past the limit of ${limit}, so the rest of the file is left out`;
    throw new DatError("limit", `line ${sql.line}: ${reason}`);
  };
  for (const piece of pieces) {
    for (let done = 0; done < piece.length;) {
      const part = piece.subarray(done, done += wanted - filled);
      if (filled + part.length + END_PADDING > window.length) {
        const larger = new Uint8Array(wanted + END_PADDING);
        larger.set(window.subarray(0, filled));
        window = larger;
      }
      window.set(part, filled);
      if ((filled += part.length) === wanted) compile(false);
    }
  }
  compile(true);
}
