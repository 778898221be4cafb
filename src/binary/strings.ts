import type { Layout } from "./layout.ts";
import { LayoutError, mismatch } from "./layout_error.ts";
import { cu, readCompressed, u16, u32 } from "./numbers.ts";
import type { Reader } from "./reader.ts";

/** How characters become bytes. */
interface Charset {
  /** The bytes in each unit that a length counts. */
  readonly width: number;
  decode(bytes: Uint8Array): string;
  encode(text: string): Uint8Array;
}

const decoder = new TextDecoder("windows-1252");

let byteOfUnit: Map<number, number> | undefined;

/** The decoder maps all 256 bytes one to one, so its inverse rewrites any text exactly. */
function toWindows1252(text: string): Uint8Array {
  byteOfUnit ??= new Map(
    Array.from({ length: 256 }, (_, byte) => [
      decoder.decode(Uint8Array.of(byte)).charCodeAt(0),
      byte,
    ]),
  );
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) {
    const byte = byteOfUnit.get(text.charCodeAt(at));
    if (byte === undefined) {
      const character = String.fromCodePoint(text.codePointAt(at)!);
      throw new LayoutError(
        "invalid",
        `"${character}" is not in Windows-1252, which this text uses`,
      );
    }
    bytes[at] = byte;
  }
  return bytes;
}

const windows1252: Charset = {
  width: 1,
  decode: (bytes) => decoder.decode(bytes),
  encode: toWindows1252,
};

const swapNibbles = (bytes: Uint8Array): Uint8Array => bytes.map((byte) => byte << 4 | byte >> 4);

const obfuscated: Charset = {
  width: 1,
  decode: (bytes) => decoder.decode(swapNibbles(bytes)),
  encode: (text) => swapNibbles(toWindows1252(text)),
};

/** Unit by unit, because a TextDecoder would replace half a surrogate pair. */
const utf16: Charset = {
  width: 2,
  decode: (bytes) =>
    Array.from(new Uint16Array(new Uint8Array(bytes).buffer), (unit) => String.fromCharCode(unit))
      .join(""),
  encode: (text) =>
    new Uint8Array(Uint16Array.from(text.split(""), (unit) => unit.charCodeAt(0)).buffer),
};

function checkText(value: unknown): string {
  if (typeof value !== "string") throw mismatch("a string", value);
  return value;
}

function textLayout(
  minSize: number,
  read: (reader: Reader) => string,
  write: Layout<string>["write"],
): Layout<string> {
  return {
    minSize,
    emit: (code) => code.call(read),
    write: (out, text, scope) => write(out, checkText(text), scope),
    toJson: (text) => text,
    fromJson: checkText,
    empty: () => "",
  };
}

const LONG_LENGTH = 0xFFFF;

function paddedText(kind: string, { decode, encode }: Charset): Layout<string> {
  return textLayout(2, (reader) => {
    const start = reader.at;
    let length = reader.view.getUint16(start, true);
    const isLong = length === LONG_LENGTH;
    if (isLong) length = reader.view.getUint32(start + 2, true);
    reader.at += isLong ? 6 : 2;
    const bytes = reader.take(length);
    const countsNul = bytes[length - 1] === 0;
    const text = decode(countsNul ? bytes.subarray(0, -1) : bytes);
    if (countsNul || isLong) reader.remember(kind, text, start, reader.at);
    reader.at += -reader.at & 3;
    return text;
  }, (out, text, scope) => {
    if (!out.respell(kind, text)) {
      // Reading drops one final NUL, so text that really ends in one needs a second.
      const bytes = encode(text.endsWith("\0") ? `${text}\0` : text);
      u16.write(out, Math.min(bytes.length, LONG_LENGTH), scope);
      if (bytes.length >= LONG_LENGTH) u32.write(out, bytes.length, scope);
      out.append(bytes);
    }
    out.align();
  });
}

function packedText({ width, decode, encode }: Charset): Layout<string> {
  const read = (reader: Reader): string => decode(reader.take(readCompressed(reader) * width));
  return textLayout(1, read, (out, text, scope) => {
    cu.write(out, text.length, scope);
    out.append(encode(text));
  });
}

/** Windows-1252 text after a 16-bit length, padded to four bytes. */
export const str16: Layout<string> = paddedText("str16", windows1252);

/** A {@link str16} with the two halves of each byte swapped. */
export const ostr: Layout<string> = paddedText("ostr", obfuscated);

/** Windows-1252 text after a compressed length. */
export const pstr: Layout<string> = packedText(windows1252);

/** UTF-16 text after a compressed length. */
export const wstr: Layout<string> = packedText(utf16);

/** The client's hash of 8-bit text, which takes each byte as signed. */
export function hashText(text: string): number {
  let hash = 0;
  for (const byte of new Int8Array(toWindows1252(text).buffer)) {
    hash = (hash << 4) + byte;
    hash = (hash ^ (hash & 0xF0000000) >>> 24) & 0x0FFFFFFF;
  }
  return hash;
}
