// Compiles the JSON that ACE imports and exports: a weenie, a landblock, or a list of landblocks.

import { DatError } from "../../base/errors.ts";
import { formatCount } from "../../base/format_count.ts";
import { jsonDocuments } from "../../base/json_documents.ts";
import { refuse } from "../../base/json_fields.ts";
import { CONTENT_LIMITS } from "../limits.ts";
import * as tables from "../tables.ts";
import { defaultRow, Op, type StatementWriter, storeNumber } from "./statements.ts";

const PROPERTY_LISTS = Object.entries({
  intStats: tables.INTS,
  int64Stats: tables.INT64S,
  boolStats: tables.BOOLS,
  floatStats: tables.FLOATS,
  stringStats: tables.STRINGS,
  didStats: tables.DATA_IDS,
  iidStats: tables.INSTANCE_IDS,
});

const GUIDS_PER_LANDBLOCK = 4096;
const FIRST_STATIC_GUID = 0x70000000;

const encoder = new TextEncoder();

/** A value in parsed JSON, with the path to it for messages. */
class Node {
  constructor(readonly json: unknown, readonly path = "") {}

  get exists(): boolean {
    return this.json !== undefined && this.json !== null;
  }

  /** The server reads keys in any letter case. */
  get(key: string): Node {
    const object = Object(this.json), folded = key.toLowerCase();
    const found = key in object ? key : Object.keys(object).find((k) => k.toLowerCase() === folded);
    return new Node(found && object[found], this.path ? `${this.path}.${key}` : key);
  }

  list(): Node[] {
    if (!this.exists) return [];
    if (!Array.isArray(this.json)) refuse(this.json, this.path, "a list");
    return this.json.map((item, index) => new Node(item, `${this.path}[${index}]`));
  }

  number(): number {
    const { json } = this;
    const isNumeric = typeof json === "string" ? json.trim() !== "" : typeof json !== "object";
    return isNumeric && Number.isFinite(Number(json))
      ? Number(json)
      : refuse(json, this.path, "a number");
  }
}

function insert(
  out: StatementWriter,
  table: tables.Table,
  fields: Record<string, Node | number | string>,
): void {
  out.statement(Op.replace, table, 0);
  const row = out.row(defaultRow(table));
  for (const column of table.columns) {
    const given = fields[column.field];
    const node = given instanceof Node ? given : new Node(given, column.field);
    if (!node.exists && column.fallback !== undefined) continue;
    if (column.kind === tables.Kind.text) {
      if (typeof node.json !== "string") refuse(node.json, node.path, "text");
      out.text(row + column.word, encoder.encode(node.json));
      continue;
    }
    const value = node.number();
    try {
      // Other tools write flags as unsigned numbers.
      const isFlags = column.kind === tables.Kind.signed && value === value >>> 0;
      storeNumber(out.words, row, column, isFlags ? value | 0 : value);
    } catch {
      refuse(node.json, node.path, `within the range of ${column.name}`);
    }
  }
}

function frameFields(position: Node): Record<string, Node> {
  const frame = position.get("frame");
  return Object.fromEntries([
    ["cellId", position.get("objcell_id")],
    ...[..."xyz"].map((axis) => [axis, frame.get("origin").get(axis)]),
    ...[..."wxyz"].map((axis) => [`q${axis}`, frame.get("angles").get(axis)]),
  ]);
}

function compileWeenie(weenie: Node, out: StatementWriter): void {
  const owner = weenie.get("wcid");
  insert(out, tables.WEENIE, { owner, className: "", type: weenie.get("weenieType") });
  for (const [key, table] of PROPERTY_LISTS) {
    for (const item of weenie.get(key).list()) {
      insert(out, table, { owner, type: item.get("key"), value: item.get("value") });
    }
  }
  for (const item of weenie.get("posStats").list()) {
    insert(out, tables.POSITIONS, {
      owner,
      type: item.get("key"),
      ...frameFields(item.get("value")),
    });
  }
  for (const item of weenie.get("createList").list()) {
    const [wcid, destination] = ["wcid", "destination"].map((key) => item.get(key));
    insert(out, tables.CREATE_LIST, {
      owner,
      wcid: wcid.exists ? wcid : 0,
      destination: destination.exists ? destination : 0,
      stackSize: item.get("stack_size"),
      template: item.get("palette"),
      shade: item.get("shade"),
    });
  }
  for (const item of weenie.get("generatorTable").list()) {
    insert(out, tables.GENERATOR, {
      owner,
      wcid: item.get("type"),
      probability: item.get("probability"),
      initCreate: item.get("initCreate"),
      maxCreate: item.get("maxNum"),
      whereCreate: item.get("whereCreate"),
      template: item.get("ptid"),
      shade: item.get("shade"),
      ...frameFields(item),
    });
  }
}

/** It replaces the whole landblock. An id outside the landblock's range of guids gets a free one. */
function compileLandblock(json: Node, out: StatementWriter): void {
  const landblock = json.get("key").number() >>> 16, value = json.get("value");
  const first = FIRST_STATIC_GUID + GUIDS_PER_LANDBLOCK * landblock;
  const weenies = value.get("weenies").list(), ids = weenies.map((item) => item.get("id").number());
  const taken = new Set(ids), guids = new Map<number, number>();
  let free = first;
  out.statement(Op.deleteOwner, tables.INSTANCE, 0, landblock);
  ids.forEach((id, index) => {
    let guid = id;
    if (guid < first || guid >= first + GUIDS_PER_LANDBLOCK || guids.has(guid)) {
      while (taken.has(free)) free++;
      guid = free++;
    }
    if (guid >= first + GUIDS_PER_LANDBLOCK) {
      throw new DatError("limit", `a landblock has room for ${GUIDS_PER_LANDBLOCK} instances`);
    }
    if (!guids.has(id)) guids.set(id, guid);
    ids[index] = guid;
  });
  const links = value.get("links").list().map((link) => {
    const [parent, child] = ["target", "source"].map((key) => guids.get(link.get(key).number()));
    return parent && child ? [{ parent, child }] : [];
  }).flat();
  const children = new Set(links.map(({ child }) => child));
  weenies.forEach((item, index) => {
    insert(out, tables.INSTANCE, {
      guid: ids[index],
      wcid: item.get("wcid"),
      isLinkChild: +children.has(ids[index]),
      ...frameFields(item.get("pos")),
    });
  });
  for (const link of links) insert(out, tables.LINK, link);
}

/** Gives false for other JSON, such as a recipe or a quest. */
function compileDocument(json: Node, out: StatementWriter): boolean {
  if (Array.isArray(json.json)) {
    return json.list().map((item) => !Array.isArray(item.json) && compileDocument(item, out))
      .includes(true);
  }
  if (json.get("wcid").exists) compileWeenie(json, out);
  else if (json.get("value").get("weenies").exists) compileLandblock(json, out);
  else if (!json.get("landblocks").exists) return false;
  else for (const landblock of json.get("landblocks").list()) compileLandblock(landblock, out);
  return true;
}

function* limited(pieces: Iterable<Uint8Array>): Generator<Uint8Array> {
  let size = 0;
  for (const piece of pieces) {
    if ((size += piece.length) > CONTENT_LIMITS.jsonSize) {
      const limit = formatCount(CONTENT_LIMITS.jsonSize, "byte");
      throw new DatError("limit", `it is past the limit of ${limit} for JSON`);
    }
    yield piece;
  }
}

/** Gives whether it held any content. For a fault it throws, and leaves nothing in `out`. */
export function compileJson(pieces: Iterable<Uint8Array>, out: StatementWriter): boolean {
  const { length } = out;
  try {
    return Array.from(
      jsonDocuments(limited(pieces)),
      ({ json }) => compileDocument(new Node(json), out),
    )
      .includes(true);
  } catch (error) {
    out.length = length;
    throw error;
  }
}
