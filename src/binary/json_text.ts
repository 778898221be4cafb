// JSON is written as bytes: joining strings makes several times its size in garbage. Each `put`
// takes an offset and gives the next. A text that outgrows the buffer is begun again in a larger one.

import type { Json } from "./json.ts";

/** Writes one value that stands `indent` spaces in. `step` is 0 for one line. */
export type Put = (at: number, indent: number, step: number) => number;

/** JSON in which a value may write itself. */
export type Document = Json | Put | { [field: string]: Document };

const [NEWLINE, SPACE, QUOTE, COMMA, ZERO, BACKSLASH, TILDE] = Array.from(
  '\n ",0\\~',
  (character) => character.charCodeAt(0),
);

/** JSON allows these in a string, but they could steer a terminal. */
const CONTROLS = /[\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g;

const escaped = (control: string): string =>
  `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

/** Where the text goes. Compiled code writes here too. */
export const output = { view: new DataView(new ArrayBuffer(1 << 16)) };

/** Room for what compiled code stores between two checks. */
const SLACK = 1 << 12;
let room = output.view.byteLength - SLACK;

class Overflow extends Error {}

/** Not left to the view's own check, since V8 never again inlines a store that has failed once. */
export function viewUpTo(end: number): DataView {
  if (end <= room) return output.view;
  room = Math.ceil(1.5 * end);
  output.view = new DataView(output.view.buffer.transfer(room + SLACK));
  throw new Overflow();
}

function putAscii(at: number, text: string): number {
  const view = viewUpTo(at + text.length);
  for (let index = 0; index < text.length; index++) view.setUint8(at++, text.charCodeAt(index));
  return at;
}

export function putString(start: number, text: string): number {
  const view = viewUpTo(start + text.length);
  let at = start;
  view.setUint8(at++, QUOTE);
  for (let index = 0; index < text.length; index++) {
    const code = text.charCodeAt(index);
    if (code < SPACE || code > TILDE || code === QUOTE || code === BACKSLASH) {
      const bytes = encoder.encode(JSON.stringify(text).replace(CONTROLS, escaped));
      new Uint8Array(viewUpTo(start + bytes.length).buffer).set(bytes, start);
      return start + bytes.length;
    }
    view.setUint8(at++, code);
  }
  view.setUint8(at, QUOTE);
  return at + 1;
}

export function putNumber(at: number, value: number): number {
  let rest = value | 0;
  if (rest !== value || rest < 0) return putAscii(at, `${value}`);
  if (rest === 0 && 1 / value < 0) return putAscii(at, "-0");
  const view = viewUpTo(at);
  for (let power = 1; power === 1 || power <= rest; power *= 10) at++;
  let digit = at;
  do {
    const tens = rest / 10 | 0;
    view.setUint8(--digit, ZERO + rest - 10 * tens);
    rest = tens;
  } while (rest > 0);
  return at;
}

export function putNewLine(at: number, indent: number): number {
  const end = at + 1 + indent, view = viewUpTo(end);
  view.setUint8(at++, NEWLINE);
  for (; at < end; at += 4) view.setInt32(at, 0x20202020);
  return end;
}

/** Each byte's digits and a comma. */
let byteTexts: Int32Array | undefined;

/** Pixels and samples are most of a dump. */
function putByteItems(at: number, items: Uint8Array): number {
  const texts = byteTexts ??= Int32Array.from(
    { length: 256 },
    (_, byte) => new Int32Array(encoder.encode(`${byte},`.padEnd(4)).buffer)[0],
  );
  const view = viewUpTo(at + 4 * items.length);
  for (let index = 0; index < items.length; index++) {
    const item = items[index];
    view.setInt32(at, texts[item], true);
    // Without a branch, which pixels would mispredict.
    at += 2 + (9 - item >>> 31) + (99 - item >>> 31);
  }
  return at;
}

/** Takes back the comma after the last item, if there was one. A negative `indent` stays in line. */
export function putEnd(at: number, bracket: string, indent: number): number {
  if (output.view.getUint8(at - 1) === COMMA) at = indent < 0 ? at - 1 : putNewLine(at - 1, indent);
  return putAscii(at, bracket);
}

export function putJson(at: number, json: Document, indent: number, step: number): number {
  if (typeof json === "number") return putNumber(at, json);
  if (typeof json === "string") return putString(at, json);
  if (typeof json === "function") return json(at, indent, step);
  if (typeof json !== "object" || json === null) return putAscii(at, `${json}`);
  if (json instanceof Uint8Array) return putEnd(putByteItems(putAscii(at, "["), json), "]", -1);
  const deeper = indent + step;
  if (Array.isArray(json)) {
    const isFlat = step === 0 || typeof json[0] === "number";
    at = putAscii(at, "[");
    for (const item of json) {
      at = putAscii(putJson(isFlat ? at : putNewLine(at, deeper), item, deeper, step), ",");
    }
    return putEnd(at, "]", isFlat ? -1 : indent);
  }
  at = putAscii(at, "{");
  for (const [name, item] of json instanceof Map ? json : Object.entries(json)) {
    at = putAscii(putString(step ? putNewLine(at, deeper) : at, `${name}`), step ? ": " : ":");
    at = putAscii(putJson(at, item, deeper, step), ",");
  }
  return putEnd(at, "}", step ? indent : -1);
}

function bytesOf(json: Document, step: number, ending: string, start: number): Uint8Array {
  for (;;) {
    try {
      const length = putAscii(putJson(start, json, 0, step), ending);
      return new Uint8Array(output.view.buffer, 0, length);
    } catch (error) {
      if (!(error instanceof Overflow)) throw error;
    }
  }
}

/**
 * {@link stringifyJson} and a newline, as UTF-8 in a view that the next call overwrites. It comes
 * after the first `kept` bytes of the last one.
 */
export function jsonLine(json: Document, step = 0, kept = 0): Uint8Array {
  return bytesOf(json, step, "\n", kept);
}

/** JSON text that keeps -0 and the order of keys. `step` spaces indent all but lists of numbers. */
export function stringifyJson(json: Document, step = 0): string {
  return decoder.decode(bytesOf(json, step, "", 0));
}
