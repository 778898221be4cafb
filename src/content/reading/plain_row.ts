// A shortcut for the rows that make up nearly all of a dump, which spares making tokens of them.

import { type Column, Kind } from "../tables.ts";
import { storeNumber } from "./statements.ts";

// deno-fmt-ignore
const SPACE = 32, QUOTE = 39, CLOSE = 41, COMMA = 44, MINUS = 45, DOT = 46, ZERO = 48,
  BACKSLASH = 92;

/** So many digits fit a 32-bit integer, in which they add up fastest. */
const MAX_DIGITS = 9;
const POWERS_OF_TEN = Float64Array.from({ length: MAX_DIGITS + 1 }, (_, at) => Number(`1e${at}`));

const float = new Float32Array(1), floatWord = new Int32Array(float.buffer);

/**
 * Reads a row, from just after its "(", if it holds only short decimal numbers, a dump's bits, and
 * plain text in columns that are not kept. Gives the place after its ")". For any other row it gives
 * -1, having stored only values that the row does have.
 */
export function readPlainRow(
  bytes: Uint8Array,
  at: number,
  columns: readonly (Column | undefined)[],
  words: Uint32Array,
  row: number,
): number {
  for (let index = 0; index < columns.length; index++) {
    const column = columns[index];
    let byte = bytes[at];
    while (byte === SPACE) byte = bytes[++at];
    if (byte === QUOTE) {
      byte = bytes[++at];
      if (!column) {
        while (byte >= SPACE && byte !== QUOTE && byte !== BACKSLASH) byte = bytes[++at];
      } else if (
        column.kind === Kind.bit && (byte === 1 || byte === BACKSLASH && bytes[++at] === ZERO)
      ) {
        words[row + column.word] = byte === 1 ? 1 : 0;
        byte = bytes[++at];
      } else return -1;
      if (byte !== QUOTE) return -1;
      byte = bytes[++at];
    } else {
      const sign = byte === MINUS ? -1 : 1;
      if (sign < 0) byte = bytes[++at];
      const start = at;
      let whole = 0, last = -1, fraction = 0, decimals = 0;
      for (; byte - ZERO >>> 0 < 10 && at < start + MAX_DIGITS; byte = bytes[++at]) {
        whole = Math.imul(whole, 10) + byte - ZERO | 0;
      }
      if (at === start) return -1;
      if (byte - ZERO >>> 0 < 10) {
        // An id can have one digit more.
        last = byte - ZERO;
        byte = bytes[++at];
      } else if (byte === DOT && whole < 1e6) {
        for (byte = bytes[++at]; byte - ZERO >>> 0 < 10 && decimals < MAX_DIGITS; decimals++) {
          fraction = Math.imul(fraction, 10) + byte - ZERO | 0;
          byte = bytes[++at];
        }
      }
      if (byte !== COMMA && byte !== CLOSE) return -1;
      if (column) {
        const { kind, word } = column, scale = POWERS_OF_TEN[decimals];
        const isWhole = decimals === 0;
        if (kind === Kind.unsigned && isWhole && sign > 0 && whole < 429_496_729) {
          words[row + word] = last < 0 ? whole : Math.imul(whole, 10) + last;
        } else if (last >= 0) return -1;
        else if (kind === Kind.signed && isWhole) words[row + word] = Math.imul(sign, whole);
        else if (kind === Kind.float) {
          float[0] = 0 + sign * (whole * scale + fraction) / scale;
          words[row + word] = floatWord[0];
        } else if (kind === Kind.double) {
          storeNumber(words, row, column, sign * (whole * scale + fraction) / scale);
        } else return -1;
      }
    }
    if (byte !== (index === columns.length - 1 ? CLOSE : COMMA)) return -1;
    at++;
  }
  return at;
}
