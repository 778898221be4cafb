// Splits MySQL's dialect into tokens, straight from its bytes.

import { DatError } from "../../base/errors.ts";

/** Any other token is one character, and is its code. */
export const Token = { end: -1, word: -2, quotedName: -3, number: -4, text: -5 } as const;

/** Thrown when the bytes at hand end and more will come. The statement is then read again. */
export const NEEDS_MORE: Error = new Error("The statement goes on past the bytes at hand");

/** The zero bytes that must follow the end, so that no loop needs a second test. */
export const END_PADDING = 4;

const code = (character: string): number => character.charCodeAt(0);

// deno-fmt-ignore
const NEWLINE = 10, RETURN = 13, SPACE = 32, DOUBLE_QUOTE = 34, HASH = 35, QUOTE = 39, STAR = 42,
  PLUS = 43, MINUS = 45, DOT = 46, SLASH = 47, ZERO = 48, SEMICOLON = 59, BACKSLASH = 92,
  BACKTICK = 96, LOWER_CASE = 32;

function byteSet(pattern: RegExp): Uint8Array {
  return Uint8Array.from({ length: 256 }, (_, byte) => +pattern.test(String.fromCharCode(byte)));
}

const IS_WORD = byteSet(/[\w$@\x80-\xFF]/);
const STOPS_SKIPPING = byteSet(/[\0\n"#'\-/;`]/);
const HEX_DIGITS = Int8Array.from({ length: 256 }, (_, byte) => {
  const digit = parseInt(String.fromCharCode(byte), 16);
  return digit >= 0 ? digit : -1;
});

const ESCAPES = new Map(
  Object.entries({ 0: 0, b: 8, n: 10, r: 13, t: 9, Z: 26 }).map(([key, to]) => [code(key), to]),
);

/** Up to here a double holds every whole number and every power of ten exactly. */
const EXACT_DIGITS = 15;
const POWERS_OF_TEN = Array.from({ length: EXACT_DIGITS + 1 }, (_, power) => Number(`1e${power}`));

const STATEMENT_START = /^[ \t]*(?:(?:insert|replace)\s+into|delete\s+from)\b/i;
const MAY_START_STATEMENT = byteSet(/[idr]/i);

const decoder = new TextDecoder();
const strictDecoder = new TextDecoder("utf-8", { fatal: true });

/** Names by a hash of their bytes. Decoding each anew would take longer than all the rest. */
const knownNames = new Map<number, string>();
const MAX_KNOWN_NAMES = 4096;

const NO_BYTES = new Uint8Array(END_PADDING);
let unescaped = new Uint8Array(256);

export class SqlScanner {
  bytes: Uint8Array = NO_BYTES;
  /** Where the bytes at hand end, and whether the file ends there too. */
  end = 0;
  isLast = false;
  /** Where the next token is looked for, and the line of that place. */
  at = 0;
  line = 1;

  /** The last token, and where it starts. */
  token: number = Token.end;
  start = 0;
  startLine = 1;
  /** The value of a number. */
  number = 0.5;

  #isPlainText = true;
  #isAscii = true;

  /** Moves on to the next token, and gives it. */
  next(): number {
    const bytes = this.bytes;
    let at = this.at, byte = bytes[at];
    if (byte <= SPACE || byte === SLASH || byte === MINUS || byte === HASH || byte === 0xEF) {
      byte = bytes[at = this.#skipBlanks(at)];
    }
    this.start = at;
    this.startLine = this.line;
    if (at >= this.end) return this.#reachEnd(), this.token = Token.end;
    if (byte - ZERO >>> 0 < 10 || byte === DOT && bytes[at + 1] - ZERO >>> 0 < 10) {
      return this.token = this.#number(at);
    }
    if (byte === QUOTE || byte === DOUBLE_QUOTE || byte === BACKTICK) {
      this.at = this.#skipQuoted(at);
      return this.token = byte === BACKTICK ? Token.quotedName : Token.text;
    }
    if (IS_WORD[byte]) return this.token = this.#word(at);
    this.at = at + 1;
    return this.token = byte;
  }

  /** The last word or quoted name, in lower case. */
  name(): string {
    const bytes = this.bytes, trim = this.token === Token.quotedName ? 1 : 0;
    const start = this.start + trim, length = this.at - trim - start;
    let hash = length;
    for (let at = 0; at < length; at++) hash = Math.imul(hash, 31) + (bytes[start + at] | 32) | 0;
    const known = knownNames.get(hash &= 0x3FFFFFFF);
    let isSame = known?.length === length;
    for (let at = 0; isSame && at < length; at++) {
      const byte = bytes[start + at];
      isSame = known!.charCodeAt(at) === (byte - 65 >>> 0 < 26 ? byte | LOWER_CASE : byte);
    }
    if (isSame) return known!;
    const name = decoder.decode(bytes.subarray(start, start + length)).toLowerCase();
    if (knownNames.size < MAX_KNOWN_NAMES && length < 100) knownNames.set(hash, name);
    return name;
  }

  /** The UTF-8 of the last text or number. The next call may overwrite it. */
  text(): Uint8Array {
    if (this.token !== Token.text) return this.bytes.subarray(this.start, this.at);
    const raw = this.bytes.subarray(this.start + 1, this.at - 1);
    try {
      if (!this.#isAscii) strictDecoder.decode(raw);
    } catch {
      throw new DatError("invalid", "this text is not UTF-8; save the file as UTF-8");
    }
    if (this.#isPlainText) return raw;
    if (unescaped.length < raw.length) unescaped = new Uint8Array(2 * raw.length);
    const text = unescaped, quote = this.bytes[this.start];
    let length = 0;
    for (let at = 0; at < raw.length; at++) {
      let byte = raw[at];
      if (byte === quote || byte === RETURN && raw[at + 1] === NEWLINE) byte = raw[++at];
      else if (byte === BACKSLASH) {
        byte = raw[++at];
        if (byte === code("%") || byte === code("_")) text[length++] = BACKSLASH;
        byte = ESCAPES.get(byte) ?? byte;
      }
      text[length++] = byte;
    }
    return text.subarray(0, length);
  }

  /** The last token as it stands in the file, for a message. */
  quoted(): string {
    if (this.token === Token.end) return "the end of the file";
    const end = Math.min(this.at, this.start + 40);
    const text = decoder.decode(this.bytes.subarray(this.start, end))
      .replaceAll("\u00A0", "<no-break space>").replace(/\s+/g, " ");
    return `"${text}${end < this.at ? "…" : ""}"`;
  }

  /** Makes the last token the next one again. */
  back(): void {
    this.at = this.start;
    this.line = this.startLine;
  }

  /**
   * Goes to the end of the statement, many times faster than by tokens. If a line starts another
   * statement before any semicolon, it stops there and gives false.
   */
  skipStatement(): boolean {
    const bytes = this.bytes;
    for (let at = this.at;;) {
      while (!STOPS_SKIPPING[bytes[at]]) at++;
      const byte = bytes[at];
      if (byte === SEMICOLON) return this.at = at + 1, true;
      if (at >= this.end) return this.#reachEnd(), true;
      if (byte === QUOTE || byte === DOUBLE_QUOTE || byte === BACKTICK) at = this.#skipQuoted(at);
      else if (byte !== NEWLINE) at = Math.max(at + 1, this.#skipComment(at));
      else if (this.line++, this.startsStatement(++at)) return this.at = at, false;
    }
  }

  /** Goes to the next line that starts a statement. Once a quote is wrong, only lines can be trusted. */
  skipToStatementLine(): void {
    for (let at = this.start, line = this.startLine; at < this.end;) {
      if (this.bytes[at++] !== NEWLINE) continue;
      this.line = ++line;
      if (this.startsStatement(this.at = at)) return;
    }
    this.#reachEnd();
  }

  /** Whether an INSERT, REPLACE or DELETE starts at `at`. */
  startsStatement(at: number): boolean {
    const bytes = this.bytes;
    while (bytes[at] === SPACE || bytes[at] === 9) at++;
    return MAY_START_STATEMENT[bytes[at]] === 1 &&
      STATEMENT_START.test(decoder.decode(bytes.subarray(at, Math.min(at + 32, this.end))));
  }

  #reachEnd(): void {
    if (!this.isLast) throw NEEDS_MORE;
    this.at = this.end;
  }

  #skipBlanks(at: number): number {
    const bytes = this.bytes;
    while (at < this.end) {
      const byte = bytes[at];
      if (byte <= SPACE) {
        if (byte === NEWLINE) this.line++;
        at++;
      } else if (byte === 0xEF && bytes[at + 1] === 0xBB && bytes[at + 2] === 0xBF) {
        // Files that were joined into one keep their byte order marks.
        at += 3;
      } else {
        const after = this.#skipComment(at);
        if (after === at) break;
        at = after;
      }
    }
    return at;
  }

  /** Gives the end of the comment at `start`, or `start` if none is there. */
  #skipComment(start: number): number {
    const bytes = this.bytes, end = this.end, first = bytes[start], second = bytes[start + 1];
    let at = start;
    if (first === SLASH && second === STAR) {
      const line = this.line;
      for (at += 2; at < end; at++) {
        const byte = bytes[at];
        if (byte === NEWLINE) this.line++;
        else if (byte === STAR && bytes[at + 1] === SLASH) return at + 2;
      }
      throw this.#unclosed(start, line, "this comment is never closed");
    }
    if (first === HASH || first === MINUS && second === MINUS) {
      while (at < end && bytes[at] !== NEWLINE) at++;
    }
    return at;
  }

  #skipQuoted(start: number): number {
    const bytes = this.bytes, end = this.end, quote = bytes[start], line = this.line;
    let isPlain = true, bits = 0;
    for (let at = start + 1; at < end; at++) {
      const byte = bytes[at];
      bits |= byte;
      if (byte > QUOTE && byte !== BACKSLASH && byte !== BACKTICK) continue;
      if (byte === quote && bytes[at + 1] !== quote) {
        // Nothing valid has a letter right after a text, so this is an apostrophe.
        if (quote === QUOTE && IS_WORD[bytes[at + 1]] && !this.#isKeywordAt(at + 1)) {
          throw this.#misquoted(start, line, "a quote is missing, or one in a text is not doubled");
        }
        this.#isPlainText = isPlain;
        this.#isAscii = bits < 128;
        return at + 1;
      }
      if (byte === quote || byte === BACKSLASH && quote !== BACKTICK) {
        isPlain = false;
        bits |= bytes[++at];
      } else if (byte === RETURN) isPlain = false;
      if (bytes[at] === NEWLINE) this.line++;
    }
    throw this.#unclosed(start, line, "this quote is never closed");
  }

  #isKeywordAt(at: number): boolean {
    if (at + 8 > this.end && !this.isLast) throw NEEDS_MORE;
    return /^(and|or|where)\b/i.test(decoder.decode(this.bytes.subarray(at, at + 8)));
  }

  #unclosed(start: number, line: number, reason: string): Error {
    return this.isLast ? this.#misquoted(start, line, reason) : NEEDS_MORE;
  }

  #misquoted(start: number, line: number, reason: string): QuoteError {
    this.start = start;
    this.startLine = line;
    return new QuoteError("invalid", reason);
  }

  #word(start: number): number {
    const bytes = this.bytes;
    let at = start;
    while (IS_WORD[bytes[at]]) at++;
    this.at = at;
    if (bytes[at] !== QUOTE || at > start + 1) return Token.word;
    const radix = { b: 2, x: 16 }[String.fromCharCode(bytes[start] | LOWER_CASE)];
    if (!radix) return Token.word;
    const end = this.#digits(at + 1, radix);
    if (bytes[end] !== QUOTE) return Token.word;
    this.at = end + 1;
    return Token.number;
  }

  #digits(at: number, radix: number): number {
    let value = 0;
    for (let digit; (digit = HEX_DIGITS[this.bytes[at]]) >>> 0 < radix; at++) {
      value = value * radix + digit;
    }
    this.number = value;
    return at;
  }

  #number(start: number): number {
    const bytes = this.bytes;
    let at = start, value = 0, digit;
    while ((digit = bytes[at] - ZERO) >>> 0 < 10) value = value * 10 + digit, at++;
    const point = at;
    if (bytes[at] === DOT) {
      while ((digit = bytes[++at] - ZERO) >>> 0 < 10) value = value * 10 + digit;
    }
    if (IS_WORD[bytes[at]] || at - start > EXACT_DIGITS) return this.#unusualNumber(start, at);
    this.number = at > point ? value / POWERS_OF_TEN[at - point - 1] : value;
    this.at = at;
    return Token.number;
  }

  /** One that is hexadecimal, long, or has an exponent. `at` is past its first digits. */
  #unusualNumber(start: number, at: number): number {
    const bytes = this.bytes, letter = bytes[at] | LOWER_CASE;
    if (at === start + 1 && bytes[start] === ZERO && letter === code("x")) {
      at = HEX_DIGITS[bytes[at + 1]] < 0 ? at : this.#digits(at + 1, 16);
    } else {
      const sign = bytes[at + 1] === PLUS || bytes[at + 1] === MINUS ? 1 : 0;
      if (letter === code("e") && bytes[at + 1 + sign] - ZERO >>> 0 < 10) {
        at = this.#digits(at + 1 + sign, 10);
      }
      this.number = Number(decoder.decode(bytes.subarray(start, at)));
    }
    const token = IS_WORD[bytes[at]] ? Token.word : Token.number;
    while (IS_WORD[bytes[at]]) at++;
    this.at = at;
    return token;
  }
}

/** After this error, what is in quotes and what is not can no longer be told. */
export class QuoteError extends DatError {}
