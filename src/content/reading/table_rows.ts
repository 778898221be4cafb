import type { Quota } from "../../base/quota.ts";
import type { Table } from "../tables.ts";

export const NO_ROW = -1;

const decoder = new TextDecoder();

/** Numbers the owners of rows from 0. A weenie's tables share one, and ask for one wcid in turn. */
export class Owners {
  readonly #numbers = new Map<number, number>();
  #lastOwner: number | undefined;
  #lastNumber = 0;

  /** Gives -1 for an owner that has no number, unless it `isNew` and gets one. */
  numberOf(owner: number, isNew: boolean): number {
    if ((owner |= 0) === this.#lastOwner) return this.#lastNumber;
    let number = this.#numbers.get(owner);
    if (number === undefined) {
      if (!isNew) return -1;
      this.#numbers.set(owner, number = this.#numbers.size);
    }
    this.#lastOwner = owner;
    return this.#lastNumber = number;
  }

  all(): number[] {
    return Array.from(this.#numbers.keys(), (owner) => owner >>> 0);
  }
}

function grown<List extends Int32Array | Uint32Array | Uint8Array>(
  list: List,
  length: number,
): List {
  const larger = new (list.constructor as new (length: number) => List)(length);
  larger.set(list);
  return larger;
}

/** The rows of one table while statements run, to be found by their owner or by their key. */
export class TableRows {
  readonly table: Table;
  readonly owners: Owners;
  /** Row `r` starts at `r * table.width`. Rows are only added, so their order is that of insertion. */
  words: Uint32Array = new Uint32Array();
  count = 0;
  /** The word of a text column is an index into these. */
  readonly texts: Uint8Array[] = [];
  #isDeleted = new Uint8Array();
  /** Each owner's rows are a chain, from its last one back. That one is stored plus one. */
  #earlier = new Int32Array();
  #lastOfOwner = new Int32Array(64);
  /** For each owner, the highest value that the last column of the key has had. */
  #highest = new Uint32Array(64);
  readonly #keyWords: number[];
  /** For a key that does not begin with the owner: a guid or a name. */
  readonly #byKey: Map<number | string, number> | undefined;
  readonly #searched: Quota;
  #firstLiving = 0;

  constructor(table: Table, owners: Owners, searched: Quota) {
    this.table = table;
    this.owners = owners;
    this.#searched = searched;
    this.#keyWords = table.key.map(({ word }) => word);
    if (this.#keyWords[0] > 0) this.#byKey = new Map();
  }

  /** Makes room for this many more rows. */
  reserve(rows: number): void {
    if (this.count + rows <= this.#earlier.length) return;
    const capacity = 2 * this.count + rows;
    this.words = grown(this.words, capacity * this.table.width);
    this.#earlier = grown(this.#earlier, capacity);
    this.#isDeleted = grown(this.#isDeleted, capacity);
  }

  /** Copies a row to the place after the last, where it is not yet part of the table. */
  draft(source: Uint32Array, at: number): number {
    const { width } = this.table, { words } = this, to = this.count * width;
    for (let word = 0; word < width; word++) words[to + word] = source[at + word];
    return to;
  }

  /** The living row that has the draft's key. */
  rivalOfDraft(): number {
    const { words } = this, { width } = this.table, keys = this.#keyWords, at = this.count * width;
    if (keys.length === 0) return NO_ROW;
    if (this.#byKey) {
      const row = this.#byKey.get(this.#keyOf(this.count));
      return row === undefined || this.#isDeleted[row] ? NO_ROW : row;
    }
    const owner = this.owners.numberOf(words[at], false), last = keys[keys.length - 1];
    // Keys nearly always count up, and then there is nothing to search.
    if (this.#lastRow(owner) === NO_ROW || words[at + last] > this.#highest[owner]) return NO_ROW;
    let row = this.#lastRow(owner), steps = 0;
    for (; row !== NO_ROW; row = this.#earlier[row], steps++) {
      if (words[row * width + last] !== words[at + last] || this.#isDeleted[row]) continue;
      let key = 1;
      while (key < keys.length && words[row * width + keys[key]] === words[at + keys[key]]) key++;
      if (key === keys.length) break;
    }
    this.#searched.spend(steps);
    return row;
  }

  /** Makes the draft a row. Any rival must have been deleted. */
  addDraft(): void {
    const row = this.count++, at = row * this.table.width, keys = this.#keyWords;
    const owner = this.owners.numberOf(this.words[at], true);
    if (owner >= this.#lastOfOwner.length) {
      this.#lastOfOwner = grown(this.#lastOfOwner, 2 * owner);
      this.#highest = grown(this.#highest, 2 * owner);
    }
    this.#earlier[row] = this.#lastOfOwner[owner] - 1;
    this.#lastOfOwner[owner] = row + 1;
    if (this.#byKey) this.#byKey.set(this.#keyOf(row), row);
    else if (keys.length > 0) {
      const value = this.words[at + keys[keys.length - 1]];
      if (value > this.#highest[owner]) this.#highest[owner] = value;
    }
  }

  isLiving(row: number): boolean {
    return this.#isDeleted[row] === 0;
  }

  delete(row: number): void {
    this.#isDeleted[row] = 1;
  }

  deleteOwner(owner: number): void {
    const number = this.owners.numberOf(owner, false), last = this.#lastRow(number);
    if (last === NO_ROW) return;
    for (let row = last; row !== NO_ROW; row = this.#earlier[row]) this.#isDeleted[row] = 1;
    this.#lastOfOwner[number] = this.#highest[number] = 0;
  }

  deleteAll(): void {
    this.#isDeleted.fill(1, this.#firstLiving, this.count);
    this.#firstLiving = this.count;
  }

  /** Adds an owner's living rows to `into`, in the order of insertion. */
  rowsOf(owner: number, into: number[] = []): number[] {
    const earlier = this.#earlier, start = into.length;
    const last = this.#lastRow(this.owners.numberOf(owner, false));
    for (let row = last, later = last; row !== NO_ROW; row = earlier[row]) {
      // Deleted rows are unlinked, so that no walk passes them again.
      if (this.#isDeleted[row]) earlier[later] = earlier[row];
      else into.push(later = row);
    }
    for (let low = start, high = into.length - 1; low < high; low++, high--) {
      const row = into[low];
      into[low] = into[high];
      into[high] = row;
    }
    return into;
  }

  /** A row's text in lower case, as the server compares it. */
  textOf(row: number): string {
    const { width, text } = this.table;
    return decoder.decode(this.texts[this.words[row * width + text!.word]]).toLowerCase();
  }

  #lastRow(owner: number): number {
    return owner >= 0 && owner < this.#lastOfOwner.length ? this.#lastOfOwner[owner] - 1 : NO_ROW;
  }

  #keyOf(row: number): number | string {
    const { text, width } = this.table;
    return text ? this.textOf(row) : this.words[row * width + this.#keyWords[0]] | 0;
  }
}
