// What the tables share: how columns are stated, and how values are written in them.

import { formatId } from "../../base/ids.ts";
import type { TableCell } from "./csv.ts";

/** Rows under named columns. */
export interface Table {
  /** Their names, each unique. */
  columns: string[];
  /** In order of their ids. They are made as they are read, and can be read again. */
  rows: Iterable<TableCell[]>;
}

export type Columns<Item> = Record<string, (item: Item, id: number) => TableCell>;

export function tableOf<Item>(items: ReadonlyMap<number, Item>, columns: Columns<Item>): Table {
  const ids = [...items.keys()].sort((a, b) => a - b), readers = Object.values(columns);
  const rowOf = (id: number): TableCell[] => readers.map((read) => read(items.get(id)!, id));
  return {
    columns: Object.keys(columns),
    rows: { [Symbol.iterator]: () => ids.values().map(rowOf) },
  };
}

/** Several values in one cell. Names can have commas in them. */
export function listCell(values: readonly (string | number)[]): string | undefined {
  return values.length > 0 ? values.join("; ") : undefined;
}

export function idCell(id: number): string | undefined {
  return id ? formatId(id) : undefined;
}

/** The shortest decimal that is the same 32-bit float: 0.1, and not 0.10000000149011612. */
export function floatCell(value: number): number {
  for (let digits = 1; digits <= 9; digits++) {
    const short = Number(value.toPrecision(digits));
    if (Math.fround(short) === value) return short;
  }
  return value;
}

/** The name that a value has in an enum; or the number, if it has none. */
export function enumCell(names: Record<string, number>, value: number): string | number {
  return Object.keys(names).find((name) => names[name] === value) ?? value;
}

/** The names of the bits that are set, from the lowest. One that has none is given in hexadecimal. */
export function bitsCell(names: readonly string[], bits: number): string | undefined {
  const set = [...Array(32).keys()].filter((bit) => bits >>> bit & 1);
  return listCell(set.map((bit) => names[bit] || formatId(2 ** bit)));
}
