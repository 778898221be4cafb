import { readContent } from "../../content.ts";
import { memorySource } from "../../src/platform/bytes.ts";

export const bytesOf = (text) => typeof text === "string" ? new TextEncoder().encode(text) : text;

/** Reads `{ name: text }`, and gives the content with the messages of its problems. */
export function readFiles(files) {
  const problems = [];
  const sources = Object.entries(files).map(([name, text]) => memorySource(name, bytesOf(text)));
  return { content: readContent(sources, { warn: (p) => problems.push(p.message) }), problems };
}

/** Content from SQL that must be sound. */
export function contentOf(...sql) {
  return readContent([memorySource("a.sql", bytesOf(sql.flat().join("\n")))]);
}

const literal = (value) => typeof value === "string" ? `'${value.replaceAll("'", "''")}'` : value;

/** An INSERT of rows given as `{ column: value }`. */
export function insert(table, ...rows) {
  return rows.map((row) =>
    `INSERT INTO ${table} (${Object.keys(row)}) VALUES (${Object.values(row).map(literal)});`
  ).join("\n");
}

/** `[cell, x, y, z, w, qx, qy, qz]` as columns. */
export function frameOf([cell, x = 0, y = 0, z = 0, w = 1, qx = 0, qy = 0, qz = 0]) {
  const origin = { origin_X: x, origin_Y: y, origin_Z: z };
  return { obj_Cell_Id: cell, ...origin, angles_W: w, angles_X: qx, angles_Y: qy, angles_Z: qz };
}

/** The SQL of a weenie. Properties are `{ number: value }`, by the last part of their table's name. */
export function weenie(wcid, name, type, tables = {}) {
  const owned = (table, rows) =>
    insert(`weenie_properties_${table}`, ...rows.map((row) => ({ object_Id: wcid, ...row })));
  const rowsOf = (table, given) =>
    Array.isArray(given)
      ? given
      : Object.entries(given).map(([key, value]) =>
        table === "position" ? { position_Type: +key, ...frameOf(value) } : { type: +key, value }
      );
  const all = { ...tables, string: { 1: name, ...tables.string } };
  all.d_i_d = { 1: 0x02000001, ...tables.d_i_d };
  return [
    `DELETE FROM weenie WHERE class_Id = ${wcid};`,
    insert("weenie", { class_Id: wcid, class_Name: `class${wcid}`, type }),
    ...Object.entries(all).map(([table, given]) => owned(table, rowsOf(table, given))),
  ].join("\n");
}

export function instance(guid, wcid, frame, isChild = false) {
  const row = { guid, weenie_Class_Id: wcid, ...frameOf(frame), is_Link_Child: isChild };
  return insert("landblock_instance", row);
}

export const link = (parent, child) =>
  insert("landblock_instance_link", { parent_GUID: parent, child_GUID: child });
