/**
 * The layout of loaded content: one buffer, which is cheap to cache, to post and to serve.
 *
 * It has a header of 32-bit words, then for each section its sorted keys and the offsets of their
 * groups. A group holds, for each table that has rows in it, the table's index in a byte, the length
 * of its rows in 32 bits, and the rows. An integer is a varint of its difference from the row before.
 * A float is a varint of its bytes in reverse, which makes round numbers short.
 *
 * @module
 */
import { DatError } from "../base/errors.ts";
import { firstIndex } from "../base/first_index.ts";
import { type Column, Kind, LINK, type Table, TABLES } from "./tables.ts";

/** Raise it when this layout, or what reading makes of a file, changes. Caches then start anew. */
export const FORMAT_VERSION = 1;

export const MAGIC = 0x54434341;

/** The keys are wcids, landblocks, treasure types, 0, and wcids again. */
export const Section = {
  weenies: 0,
  landblocks: 1,
  treasure: 2,
  names: 3,
  /** Its groups are plain lists of the landblocks that place a weenie, in 16 bits each. */
  placed: 4,
} as const;

/** Places in the header. A section has two words: where its keys are, and how many. */
export const Header = {
  magic: 0,
  version: 1,
  size: 2,
  instances: 3,
  links: 4,
  encounters: 5,
  populatedLandblocks: 6,
  sections: 7,
  length: 17,
} as const;

export const TABLE_HEADER_SIZE = 5;

/** A row's owner is its group's key. But links lie with their parent's landblock. */
export const STORED_COLUMNS: readonly (readonly Column[])[] = TABLES.map((table) =>
  table.columns.slice(table === LINK ? 0 : 1)
);

export function reverseBytes(word: number): number {
  return word << 24 | (word & 0xFF00) << 8 | word >>> 8 & 0xFF00 | word >>> 24;
}

const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
const scratch = new DataView(new ArrayBuffer(8));

/** Finds groups in packed content, and decodes their rows. */
export class PackedContent {
  readonly bytes: Uint8Array<ArrayBuffer>;
  readonly header: Uint32Array;
  readonly #view: DataView;
  readonly #keys: Uint32Array[] = [];
  readonly #offsets: Uint32Array[] = [];
  #at = 0;

  constructor(given: Uint8Array<ArrayBuffer>) {
    const bytes = this.bytes = given.byteOffset % 4 === 0 ? given : given.slice();
    const words = new Uint32Array(bytes.buffer, bytes.byteOffset, bytes.length >>> 2);
    const header = this.header = words.subarray(0, Header.length);
    this.#view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    if (header[Header.magic] !== MAGIC || header[Header.size] !== bytes.length) {
      throw new DatError("corrupt", "these are not the bytes of content, or not all of them");
    }
    if (header[Header.version] !== FORMAT_VERSION) {
      throw new DatError("unsupported", "another version of acdat loaded this content");
    }
    for (let at = Header.sections; at < Header.length; at += 2) {
      const start = header[at] / 4, count = header[at + 1];
      this.#keys.push(words.subarray(start, start + count));
      this.#offsets.push(words.subarray(start + count, start + 2 * count + 1));
    }
  }

  keys(section: number): Uint32Array {
    return this.#keys[section];
  }

  /** The index of a key in its section, or -1. */
  find(section: number, key: number): number {
    const keys = this.#keys[section], index = firstIndex(keys.length, (at) => keys[at] >= key);
    return keys[index] === key ? index : -1;
  }

  /** The bytes of the group at an index. There are none at -1. */
  group(section: number, index: number): Uint8Array {
    const offsets = this.#offsets[section];
    return this.bytes.subarray(offsets[index] ?? 0, index < 0 ? 0 : offsets[index + 1]);
  }

  /** The landblocks that place a weenie. */
  landblocksOf(wcid: number): number[] {
    const bytes = this.group(Section.placed, this.find(Section.placed, wcid)), landblocks = [];
    for (let at = 0; at < bytes.length; at += 2) landblocks.push(bytes[at] | bytes[at + 1] << 8);
    return landblocks;
  }

  /** Whether the group at an index has the same bytes as the group of its key in other content. */
  isSameIn(other: PackedContent, section: number, index: number): boolean {
    const found = other.find(section, this.#keys[section][index]),
      offsets = other.#offsets[section];
    const start = this.#offsets[section][index], end = this.#offsets[section][index + 1];
    if (found < 0 || offsets[found + 1] - offsets[found] !== end - start) return false;
    const shift = offsets[found] - start, mine = this.#view, theirs = other.#view;
    let at = start;
    while (at + 4 <= end && mine.getInt32(at, true) === theirs.getInt32(at + shift, true)) at += 4;
    while (at < end && mine.getUint8(at) === theirs.getUint8(at + shift)) at++;
    return at === end;
  }

  /** The first `most` rows of a table in the group at an index, with their columns' fields. */
  rows<Row>(section: number, index: number, table: Table, most: number = Infinity): Row[] {
    const offsets = this.#offsets[section], rows: Row[] = [];
    for (let at = offsets[index]; at < offsets[index + 1];) {
      const end = at + TABLE_HEADER_SIZE + this.#view.getUint32(at + 1, true);
      if (this.bytes[at] === table.index) {
        const columns = STORED_COLUMNS[table.index], before = columns.map(() => 0);
        for (this.#at = at + TABLE_HEADER_SIZE; this.#at < end && rows.length < most;) {
          rows.push(this.#row(columns, before) as Row);
        }
        break;
      }
      at = end;
    }
    return rows;
  }

  #row(columns: readonly Column[], before: number[]): unknown {
    const row: Record<string, unknown> = {};
    for (let index = 0; index < columns.length; index++) {
      const { kind, field } = columns[index], word = this.#varint();
      if (kind < Kind.float) {
        const value = before[index] = before[index] + (word >>> 1 ^ -(word & 1)) | 0;
        row[field] = kind === Kind.bit ? value !== 0 : kind === Kind.signed ? value : value >>> 0;
      } else if (kind === Kind.text) {
        row[field] = decoder.decode(this.bytes.subarray(this.#at, this.#at += word >>> 0));
      } else if (kind === Kind.float) {
        scratch.setInt32(0, word);
        row[field] = scratch.getFloat32(0, true);
      } else {
        scratch.setInt32(0, word);
        scratch.setInt32(4, this.#varint());
        row[field] = scratch.getFloat64(0, true);
      }
    }
    return row;
  }

  #varint(): number {
    let value = 0;
    for (let shift = 0, byte = 0x80; byte >= 0x80; shift += 7) {
      value |= ((byte = this.bytes[this.#at++]) & 0x7F) << shift;
    }
    return value;
  }
}
