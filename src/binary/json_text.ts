// JSON is written as bytes: joining strings makes several times its size in garbage.

import type { Json } from "./json.ts";

const [NEWLINE, SPACE, QUOTE, COMMA, ZERO, COLON, BACKSLASH, TILDE] = Array.from(
  '\n ",0:\\~',
  (character) => character.charCodeAt(0),
);

/** JSON allows these in a string, but they could steer a terminal. */
const CONTROLS = /[\x7F-\x9F\u202A-\u202E\u2066-\u2069]/g;

const escaped = (control: string): string =>
  `\\u${control.charCodeAt(0).toString(16).padStart(4, "0")}`;

const [encoder, decoder] = [new TextEncoder(), new TextDecoder()];

class JsonWriter {
  #bytes = new Uint8Array(1 << 12);
  #length = 0;
  #step = 0;

  write(json: Json, step: number, ending: string): Uint8Array {
    this.#length = 0;
    this.#step = step;
    this.#value(json, 0);
    this.#ascii(ending);
    return this.#bytes.subarray(0, this.#length);
  }

  /** Makes room for `size` more bytes. */
  #reserve(size: number): Uint8Array {
    if (this.#length + size > this.#bytes.length) {
      const larger = new Uint8Array(Math.max(this.#length + size, 2 * this.#bytes.length));
      larger.set(this.#bytes);
      this.#bytes = larger;
    }
    return this.#bytes;
  }

  #ascii(text: string): void {
    const bytes = this.#reserve(text.length);
    let end = this.#length;
    for (let at = 0; at < text.length; at++) bytes[end++] = text.charCodeAt(at);
    this.#length = end;
  }

  #string(text: string): void {
    const bytes = this.#reserve(text.length + 2);
    let end = this.#length;
    bytes[end++] = QUOTE;
    for (let at = 0; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < SPACE || code > TILDE || code === QUOTE || code === BACKSLASH) {
        return this.#escapedString(text);
      }
      bytes[end++] = code;
    }
    bytes[end++] = QUOTE;
    this.#length = end;
  }

  #escapedString(text: string): void {
    const quoted = JSON.stringify(text).replace(CONTROLS, escaped);
    const room = this.#reserve(3 * quoted.length).subarray(this.#length);
    this.#length += encoder.encodeInto(quoted, room).written;
  }

  /** Pixels and samples are most of a dump. */
  #byteItems(items: Uint8Array): void {
    const bytes = this.#reserve(4 * items.length);
    let end = this.#length;
    for (let at = 0; at < items.length; at++) {
      const item = items[at];
      // A leading zero is written and then written over, since branches on pixels mispredict.
      bytes[end] = ZERO + (item / 100 | 0);
      end += 99 - item >>> 31;
      bytes[end] = ZERO + (item / 10 | 0) % 10;
      end += 9 - item >>> 31;
      bytes[end++] = ZERO + item % 10;
      bytes[end++] = COMMA;
    }
    this.#length = end;
  }

  #newLine(indent: number): void {
    if (this.#step === 0) return;
    const bytes = this.#reserve(1 + indent);
    let end = this.#length;
    bytes[end++] = NEWLINE;
    while (indent-- > 0) bytes[end++] = SPACE;
    this.#length = end;
  }

  #item(json: Json, indent: number): void {
    this.#value(json, indent);
    this.#reserve(1)[this.#length++] = COMMA;
  }

  #field(name: string, json: Json, indent: number): void {
    this.#newLine(indent);
    this.#string(name);
    this.#reserve(2)[this.#length++] = COLON;
    if (this.#step > 0) this.#bytes[this.#length++] = SPACE;
    this.#item(json, indent);
  }

  /** Takes back the comma after the last item, if there was one. */
  #close(bracket: string, indent?: number): void {
    if (this.#bytes[this.#length - 1] === COMMA) {
      this.#length--;
      if (indent !== undefined) this.#newLine(indent);
    }
    this.#ascii(bracket);
  }

  #value(json: Json, indent: number): void {
    if (typeof json === "number") return this.#ascii(Object.is(json, -0) ? "-0" : `${json}`);
    if (typeof json === "string") return this.#string(json);
    if (typeof json !== "object" || json === null) return this.#ascii(`${json}`);
    const deeper = indent + this.#step;
    if (Array.isArray(json)) {
      const isFlat = typeof json[0] === "number";
      this.#ascii("[");
      for (let at = 0; at < json.length; at++) {
        if (!isFlat) this.#newLine(deeper);
        this.#item(json[at], deeper);
      }
      this.#close("]", isFlat ? undefined : indent);
    } else if (json instanceof Uint8Array) {
      this.#ascii("[");
      this.#byteItems(json);
      this.#close("]");
    } else {
      this.#ascii("{");
      if (json instanceof Map) json.forEach((item, key) => this.#field(`${key}`, item, deeper));
      else for (const name in json) this.#field(name, json[name], deeper);
      this.#close("}", indent);
    }
  }
}

const writer = new JsonWriter();

/** {@link stringifyJson} and a newline, as UTF-8 in a view that the next call overwrites. */
export function jsonLine(json: Json, step = 0): Uint8Array {
  return writer.write(json, step, "\n");
}

/** JSON text that keeps -0 and the order of keys. `step` spaces indent all but lists of numbers. */
export function stringifyJson(json: Json, step = 0): string {
  return decoder.decode(writer.write(json, step, ""));
}
