import { type Layout, LayoutError, mismatch, type Scope } from "./layout.ts";
import { u16, u32 } from "./numbers.ts";
import type { Reader } from "./reader.ts";
import type { Writer } from "./writer.ts";

const windows1252 = new TextDecoder("windows-1252");

let byteOfCharacter: Map<string, number> | undefined;

/** The decoder maps all 256 bytes one to one, so its inverse rewrites any text exactly. */
function toWindows1252(text: string): Uint8Array {
  byteOfCharacter ??= new Map(
    Array.from({ length: 256 }, (_, byte) => [windows1252.decode(Uint8Array.of(byte)), byte]),
  );
  return Uint8Array.from(text, (character) => {
    const byte = byteOfCharacter!.get(character);
    if (byte !== undefined) return byte;
    throw new LayoutError("invalid", `"${character}" is not in Windows-1252, which this text uses`);
  });
}

function checkText(value: unknown): string {
  if (typeof value !== "string") throw mismatch("a string", value);
  return value;
}

const LONG_LENGTH = 0xFFFF;

function readStr16(reader: Reader): string {
  const start = reader.at;
  let length = reader.view.getUint16(start, true);
  const isLong = length === LONG_LENGTH;
  if (isLong) length = reader.view.getUint32(start + 2, true);
  reader.at += isLong ? 6 : 2;
  const bytes = reader.take(length);
  const countsNul = bytes[length - 1] === 0;
  const text = windows1252.decode(countsNul ? bytes.subarray(0, -1) : bytes);
  if (countsNul || isLong) reader.remember(str16, text, start, reader.at);
  reader.at += -reader.at & 3;
  return text;
}

function writeStr16(out: Writer, text: string, scope: Scope): void {
  // Reading drops one final NUL, so text that really ends in one needs a second.
  const bytes = toWindows1252(text.endsWith("\0") ? `${text}\0` : text);
  u16.write(out, Math.min(bytes.length, LONG_LENGTH), scope);
  if (bytes.length >= LONG_LENGTH) u32.write(out, bytes.length, scope);
  out.append(bytes);
}

/** Windows-1252 text after a 16-bit length, padded to four bytes. */
export const str16: Layout<string> = {
  minSize: 2,
  emit: (code) => code.call(readStr16),
  write(out, text, scope): void {
    if (!out.respell(str16, checkText(text))) writeStr16(out, text, scope);
    out.align();
  },
  toJson: (text) => text,
  fromJson: checkText,
  empty: () => "",
};
