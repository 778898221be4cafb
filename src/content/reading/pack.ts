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
const GUID = wordOf(tables.INSTANCE, "guid");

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

/** In order, with those that a section had before. Some may come twice. */
function allKeys(keys: Iterable<number>, section: number, before?: PackedContent): Uint32Array {
  return new Uint32Array([...keys, ...before?.keys(section) ?? []]).sort();
}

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
    let last;
    for (const key of keys) {
      if (key === last) continue;
      last = key;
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

  copy(from: PackedContent, section: number, key: number): void {
    this.raw(from.group(section, from.find(section, key)));
  }

  /** Adds the rows of a landblock to the totals or, with a `sign` of -1, takes them off. */
  count(sign: number, instances: number, links: number, encounters: number): void {
    this.header[Header.instances] += sign * instances;
    this.header[Header.links] += sign * links;
    this.header[Header.encounters] += sign * encounters;
    this.header[Header.populatedLandblocks] += instances > 0 ? sign : 0;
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

/** For each wcid, the landblocks that place it, in order. */
type Placed = Map<number, number[]>;

/** Writes the rows of a landblock, and notes what they place. Landblocks must come in order. */
function packLandblock(
  database: Database,
  packer: Packer,
  landblock: number,
  placed: Placed,
): void {
  const instances = database.rows(tables.INSTANCE), links = database.rows(tables.LINK);
  const encounters = database.rows(tables.ENCOUNTER);
  const note = ({ table, words }: TableRows, rows: number[]): void => {
    const word = wordOf(table, "wcid");
    for (const row of rows) {
      const wcid = words[row * table.width + word], landblocks = placed.get(wcid);
      if (!landblocks) placed.set(wcid, [landblock]);
      else if (landblocks.at(-1) !== landblock) landblocks.push(landblock);
    }
  };
  const own = orderedRows(instances, landblock), met = encounters.rowsOf(landblock);
  const linked: number[] = [];
  for (const row of own) {
    orderedRows(links, instances.words[row * tables.INSTANCE.width + GUID], linked);
  }
  packer.table(instances, own);
  packer.table(links, linked);
  packer.table(encounters, met);
  note(instances, own);
  note(encounters, met);
  packer.count(1, own.length, linked.length, met.length);
}

function packLandblocks(
  database: Database,
  packer: Packer,
  before: PackedContent | undefined,
): void {
  const { scope } = database, placed: Placed = new Map(), stale = new Set<number>();
  if (scope) {
    packer.header.set(before!.header.subarray(Header.instances, Header.sections), Header.instances);
  }
  for (const landblock of scope?.landblocks ?? []) {
    const index = before!.find(Section.landblocks, landblock);
    const [instances, links, encounters] = [tables.INSTANCE, tables.LINK, tables.ENCOUNTER]
      .map((table) => before!.rows<{ wcid: number }>(Section.landblocks, index, table));
    for (const { wcid } of instances.concat(encounters)) stale.add(wcid);
    packer.count(-1, instances.length, links.length, encounters.length);
  }
  const owners = [tables.INSTANCE, tables.ENCOUNTER].flatMap((table) =>
    database.rows(table).owners.all()
  );
  const landblocks = allKeys(
    owners.filter((key) => key <= 0xFFFF),
    Section.landblocks,
    scope && before,
  );
  packer.section(Section.landblocks, landblocks, (landblock) => {
    if (scope && !scope.landblocks.has(landblock)) {
      packer.copy(before!, Section.landblocks, landblock);
    } else packLandblock(database, packer, landblock, placed);
  });
  packer.section(
    Section.placed,
    allKeys(placed.keys(), Section.placed, scope && before),
    (wcid) => {
      if (!placed.has(wcid) && !stale.has(wcid)) return packer.copy(before!, Section.placed, wcid);
      const kept = scope
        ? before!.landblocksOf(wcid).filter((other) => !scope.landblocks.has(other))
        : [];
      packer.raw(new Uint16Array(kept.concat(placed.get(wcid) ?? [])).sort());
    },
  );
}

/**
 * Properties of no weenie, and links of no parent, are left out. What lies outside the database's
 * scope is copied from `before`.
 */
export function pack(database: Database, before?: PackedContent): Uint8Array<ArrayBuffer> {
  const packer = new Packer(database.size), { scope } = database;
  const write = (list: readonly tables.Table[], key: number): void => {
    for (const table of list) {
      packer.table(database.rows(table), orderedRows(database.rows(table), key));
    }
  };
  const weenies = database.rows(tables.WEENIE);
  packer.section(
    Section.weenies,
    allKeys(weenies.owners.all(), Section.weenies, scope && before),
    (wcid) => {
      if (scope && !scope.wcids.has(wcid)) packer.copy(before!, Section.weenies, wcid);
      else if (weenies.rowsOf(wcid).length > 0) write(tables.WEENIE_TABLES, wcid);
    },
  );
  const types = allKeys(database.rows(tables.TREASURE).owners.all(), Section.treasure);
  packer.section(Section.treasure, types, (type) => write([tables.TREASURE], type));
  packer.section(Section.names, Uint32Array.of(0), () => {
    write([tables.POINT_OF_INTEREST, tables.EVENT], 0);
  });
  packLandblocks(database, packer, before);
  return packer.finish();
}
