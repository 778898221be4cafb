// Writes a database in the layout of packed.ts. Equal rows give equal bytes, however they were read.

import {
  FORMAT_VERSION,
  Header,
  MAGIC,
  type PackedContent,
  reverseBytes,
  Section,
  STORED_COLUMNS,
  TABLE_HEADER_SIZE,
} from "../packed.ts";
import * as tables from "../tables.ts";
import type { Database } from "./database.ts";
import type { TableRows } from "./table_rows.ts";

const { Kind, wordOf } = tables;

const MAX_VARINT_SIZE = 5;

/** The word that orders a table's rows within their group. Others keep the order of insertion. */
const SORT_WORDS = tables.TABLES.map(({ columns }) =>
  columns.find(({ field }) => ["type", "guid", "child"].includes(field))?.word
);

const KINDS = STORED_COLUMNS.map((columns) =>
  // The two words of a double are each stored as a float is.
  Uint8Array.from(
    columns.flatMap(({ kind }) => kind === Kind.double ? [Kind.float, Kind.float] : kind),
  )
);

const ascending = (keys: Iterable<number>): Uint32Array => Uint32Array.from(keys).sort();

/** Adds an owner's rows to `into`, in the order in which they are stored. */
function orderedRows(rows: TableRows, owner: number, into: number[] = []): number[] {
  const { words, table: { width, index } } = rows, word = SORT_WORDS[index], start = into.length;
  rows.rowsOf(owner, into);
  for (let at = start + 1; word !== undefined && at < into.length; at++) {
    if (words[into[at - 1] * width + word] < words[into[at] * width + word]) continue;
    const sorted = into.splice(start).sort((a, b) =>
      words[a * width + word] - words[b * width + word]
    );
    for (const row of sorted) into.push(row);
    break;
  }
  return into;
}

class Packer {
  readonly header = new Uint32Array(Header.length);
  #bytes: Uint8Array<ArrayBuffer>;
  #length = this.header.byteLength;
  readonly #before = new Int32Array(32);

  constructor(capacity: number) {
    this.#bytes = new Uint8Array(this.#length + capacity);
  }

  /** A key whose group stays empty is left out. */
  section(section: number, keys: Uint32Array, writeGroup: (key: number) => void): void {
    const kept: number[] = [], offsets = [this.#length];
    for (const key of keys) {
      writeGroup(key);
      if (this.#length === offsets.at(-1)) continue;
      kept.push(key);
      offsets.push(this.#length);
    }
    this.#length = this.#length + 3 & ~3;
    this.header.set([this.#length, kept.length], Header.sections + 2 * section);
    this.raw(Uint32Array.from(kept.concat(offsets)));
  }

  raw({ buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const bytes = new Uint8Array(buffer, byteOffset, byteLength);
    this.#reserve(this.#length + byteLength).set(bytes, this.#length);
    this.#length += byteLength;
  }

  table({ table, words, texts }: TableRows, rows: number[]): void {
    if (rows.length === 0) return;
    const kinds = KINDS[table.index], before = this.#before, first = table.width - kinds.length;
    const start = this.#length + TABLE_HEADER_SIZE;
    let size = rows.length * kinds.length * MAX_VARINT_SIZE;
    if (table.text) {
      for (const row of rows) size += texts[words[row * table.width + table.text.word]].length;
    }
    const bytes = this.#reserve(start + size);
    let at = start;
    for (let column = 0; column < kinds.length; column++) before[column] = 0;
    for (let index = 0; index < rows.length; index++) {
      const row = rows[index] * table.width + first;
      for (let column = 0; column < kinds.length; column++) {
        const kind = kinds[column], word = words[row + column] | 0;
        let value;
        if (kind === Kind.float) value = reverseBytes(word);
        else if (kind === Kind.text) value = texts[word].length;
        else {
          const step = word - before[column] | 0;
          before[column] = word;
          value = step << 1 ^ step >> 31;
        }
        for (; value & ~0x7F; value >>>= 7) bytes[at++] = value | 0x80;
        bytes[at++] = value;
        if (kind !== Kind.text) continue;
        bytes.set(texts[word], at);
        at += texts[word].length;
      }
    }
    bytes[start - TABLE_HEADER_SIZE] = table.index;
    for (let byte = 0; byte < 4; byte++) bytes[start - 4 + byte] = at - start >>> 8 * byte;
    this.#length = at;
  }

  finish(): Uint8Array<ArrayBuffer> {
    this.header.set([MAGIC, FORMAT_VERSION, this.#length], Header.magic);
    this.#bytes.set(new Uint8Array(this.header.buffer));
    return new Uint8Array(this.#bytes.buffer.transferToFixedLength(this.#length));
  }

  #reserve(length: number): Uint8Array {
    if (length <= this.#bytes.length) return this.#bytes;
    return this.#bytes = new Uint8Array(this.#bytes.buffer.transfer(2 * length));
  }
}

/** Gives, for each wcid, the landblocks that place it. */
function packLandblocks(database: Database, packer: Packer): Map<number, number[]> {
  const [instances, links, encounters] = [tables.INSTANCE, tables.LINK, tables.ENCOUNTER]
    .map((table) => database.rows(table));
  const placed = new Map<number, number[]>(), guid = wordOf(tables.INSTANCE, "guid");
  const note = ({ table, words }: TableRows, rows: number[], landblock: number): void => {
    const word = wordOf(table, "wcid");
    for (const row of rows) {
      const wcid = words[row * table.width + word], landblocks = placed.get(wcid);
      if (!landblocks) placed.set(wcid, [landblock]);
      else if (landblocks.at(-1) !== landblock) landblocks.push(landblock);
    }
  };
  const keys = ascending(new Set(instances.owners.all().concat(encounters.owners.all())));
  packer.section(Section.landblocks, keys.filter((key) => key <= 0xFFFF), (landblock) => {
    const own = orderedRows(instances, landblock), met = encounters.rowsOf(landblock);
    const linked: number[] = [];
    for (const row of own) {
      orderedRows(links, instances.words[row * tables.INSTANCE.width + guid], linked);
    }
    packer.table(instances, own);
    packer.table(links, linked);
    packer.table(encounters, met);
    note(instances, own, landblock);
    note(encounters, met, landblock);
    packer.header[Header.instances] += own.length;
    packer.header[Header.links] += linked.length;
    packer.header[Header.encounters] += met.length;
    packer.header[Header.populatedLandblocks] += own.length > 0 ? 1 : 0;
  });
  return placed;
}

/**
 * Properties of no weenie, and links of no parent, are left out. What lies outside the database's
 * scope is copied from `before`.
 */
export function pack(database: Database, before?: PackedContent): Uint8Array<ArrayBuffer> {
  const packer = new Packer(database.size), { scope } = database;
  const copy = (section: number, key: number): void =>
    packer.raw(before!.group(section, before!.find(section, key)));
  const write = (list: readonly tables.Table[], key: number): void => {
    for (const table of list) {
      packer.table(database.rows(table), orderedRows(database.rows(table), key));
    }
  };

  const weenies = database.rows(tables.WEENIE);
  const wcids = new Set([...weenies.owners.all(), ...scope ? before!.keys(Section.weenies) : []]);
  packer.section(Section.weenies, ascending(wcids), (wcid) => {
    if (scope && !scope.wcids.has(wcid)) copy(Section.weenies, wcid);
    else if (weenies.rowsOf(wcid).length > 0) write(tables.WEENIE_TABLES, wcid);
  });
  const types = ascending(database.rows(tables.TREASURE).owners.all());
  packer.section(Section.treasure, types, (type) => write([tables.TREASURE], type));
  packer.section(Section.names, Uint32Array.of(0), () => {
    write([tables.POINT_OF_INTEREST, tables.EVENT], 0);
  });

  if (scope?.hasLandblocks === false) {
    packer.header.set(before!.header.subarray(Header.instances, Header.sections), Header.instances);
    for (const section of [Section.landblocks, Section.placed]) {
      packer.section(section, before!.keys(section), (key) => copy(section, key));
    }
  } else {
    const placed = packLandblocks(database, packer);
    packer.section(Section.placed, ascending(placed.keys()), (wcid) => {
      packer.raw(Uint16Array.from(placed.get(wcid)!));
    });
  }
  return packer.finish();
}
