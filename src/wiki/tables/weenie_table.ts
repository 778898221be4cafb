// A row for each weenie, and a column for each property that one of them has.

import type { Warn } from "../../base/errors.ts";
import type { Content } from "../../content/content.ts";
import { placesOf } from "../../content/places.ts";
import { destinationOf } from "../../content/positions.ts";
import * as lists from "../../content/property_lists.ts";
import { propertiesOf, type WeenieProperty, weenieTypeName } from "../../content/property_names.ts";
import { Where } from "../../content/property_numbers.ts";
import type { Weenie } from "../../content/weenie.ts";
import type { RecordSource } from "../../records/record_type.ts";
import { frameAt } from "../../space/frame.ts";
import { cellId } from "../../space/landblocks.ts";
import { weeniePictureNames } from "../weenie_choice.ts";
import type { Whereabouts } from "../../landblock/whereabouts.ts";
import { listCell, type Table } from "./columns.ts";
import type { TableCell } from "./csv.ts";
import { propertyCells } from "./property_cells.ts";

/** In the order of their columns: what a kind of property is called, and the names that it has. */
const KINDS: Record<WeenieProperty["kind"], [label: string, names: string]> = {
  ints: ["Int", lists.INTS],
  int64s: ["Int64", lists.INT64S],
  floats: ["Float", lists.FLOATS],
  bools: ["Bool", lists.BOOLS],
  strings: ["String", lists.STRINGS],
  dataIds: ["DataId", lists.DATA_IDS],
  instanceIds: ["InstanceId", lists.INSTANCE_IDS],
  positions: ["Position", lists.POSITIONS],
};
const KIND_ORDER = Object.keys(KINDS);

/** A door stands in thousands of places. */
const LISTED_PLACES = 10;

/** Bits of a create list's `destination`. */
const CARRIED = 0x1, WIELDED = 0x2, SOLD = 0x4, BY_CHANCE = 0x8;

interface Placing {
  count: number;
  /** One more than are listed, if there are more. */
  places: Set<string>;
}

function placingsOf(content: Content, whereabouts: Whereabouts): Map<number, Placing> {
  const placings = new Map<number, Placing>();
  for (const landblock of content.landblocks()) {
    for (const { wcid, position } of content.landblock(landblock).instances) {
      const placing = placings.getOrInsertComputed(wcid, () => ({ count: 0, places: new Set() }));
      placing.count++;
      const place = placing.places.size <= LISTED_PLACES && whereabouts.describe(position);
      if (place) placing.places.add(place);
    }
  }
  return placings;
}

function generatedPlaces(content: Content, wcid: number, whereabouts: Whereabouts): Set<string> {
  const places = new Set<string>();
  for (const { place: { landblock, cell, point } } of placesOf(content, wcid)) {
    const frame = frameAt(point!.x, point!.y, 0);
    const place = whereabouts.describe({ cellId: cellId(landblock, cell!), frame });
    if (place && places.add(place).size > LISTED_PLACES) break;
  }
  return places;
}

function leadingColumns(
  content: Content,
  whereabouts: Whereabouts,
): Record<string, (weenie: Weenie) => TableCell> {
  const files = weeniePictureNames(content), placings = placingsOf(content, whereabouts);
  const namesOf = (rows: readonly { wcid: number }[]): TableCell =>
    listCell([
      ...new Set(rows.flatMap(({ wcid }) => wcid ? content.summary(wcid)?.name ?? wcid : [])),
    ]);
  const listed = (bits: number, unless: number) => ({ createList }: Weenie): TableCell =>
    namesOf(createList.filter(({ destination }) => destination & bits && !(destination & unless)));
  return {
    Wcid: ({ wcid }) => wcid,
    Name: ({ name }) => name,
    ClassName: ({ className }) => className,
    WeenieType: ({ type }) => weenieTypeName(type),
    File: ({ wcid }) => files.get(wcid),
    Instances: ({ wcid }) => placings.get(wcid)?.count ?? 0,
    Places({ wcid }): TableCell {
      const places = placings.get(wcid)?.places ?? generatedPlaces(content, wcid, whereabouts);
      return listCell([...places].fill("and more", LISTED_PLACES));
    },
    LeadsTo(weenie): TableCell {
      const destination = destinationOf(weenie);
      return destination && whereabouts.describe(destination);
    },
    Sells: listed(SOLD, 0),
    Wields: listed(WIELDED, 0),
    Carries: listed(CARRIED | BY_CHANCE, WIELDED | SOLD),
    Generates: ({ generatorRows }) =>
      namesOf(generatorRows.filter(({ whereCreate }) => !(whereCreate & Where.Treasure))),
  };
}

/** A number that is unique among all properties, and sorts as their columns do. */
const keyOf = ({ kind, number }: WeenieProperty): number =>
  KIND_ORDER.indexOf(kind) * 2 ** 32 + number;

/** One without a name has no column, so that no content can make the table as wide as it is long. */
const isNamed = ({ name, number }: WeenieProperty): boolean => name !== String(number);

/** Of two kinds of property that share a name, the later has its kind added. */
function columnOf({ kind, name }: WeenieProperty): string {
  const [first] = Object.values(KINDS).find(([, names]) => names.split(/\s+/).includes(name))!;
  return first === KINDS[kind][0] ? name : name + KINDS[kind][0];
}

export function weenieTable(
  source: RecordSource,
  content: Content,
  wcids: readonly number[],
  whereabouts: Whereabouts,
  warn: Warn,
): Table {
  const leading = leadingColumns(content, whereabouts),
    cellOf = propertyCells(source, content, warn);
  const ownProperties = (weenie: Weenie): WeenieProperty[] =>
    propertiesOf(weenie).filter(({ name }) => name !== "Name");
  const used = new Map<number, WeenieProperty>();
  for (const wcid of wcids) {
    for (const property of ownProperties(content.weenie(wcid)!).filter(isNamed)) {
      used.set(keyOf(property), property);
    }
  }
  const columns = Object.keys(leading), places = new Map<number, number>();
  for (const [key, property] of [...used].sort(([a], [b]) => a - b)) {
    places.set(key, columns.push(columnOf(property)) - 1);
  }
  const rowOf = (wcid: number): TableCell[] => {
    const weenie = content.weenie(wcid)!, all = ownProperties(weenie), others = [];
    const row = Object.values(leading).map((read) => read(weenie));
    while (row.length < columns.length) row.push(undefined);
    for (const property of all) {
      const cell = cellOf(property, all);
      if (isNamed(property)) row[places.get(keyOf(property))!] = cell;
      else others.push(`${KINDS[property.kind][0]} ${property.number}: ${cell}`);
    }
    return [...row, listCell(others)];
  };
  return {
    columns: [...columns, "OtherProperties"],
    rows: { [Symbol.iterator]: () => wcids.values().map(rowOf) },
  };
}
