// Which record a number in a field names.

import type { Json } from "../binary/json.ts";
import { pathTo } from "../inspect/field_changes.ts";
import { ENVIRONMENT_BASE, SURFACE_BASE } from "../records/env_cell.ts";
import type { Link, RecordAddress } from "./worker/links.ts";

/** The fields of the cell dat that hold the low half of an id in the record's own landblock. */
const NEIGHBOUR_FIELDS = ["otherCellId", "visibleCells", "stabList"];
const SHORT_ID_BASES: Record<string, number> = {
  surfaces: SURFACE_BASE,
  environmentId: ENVIRONMENT_BASE,
};

/** The full id for a number in the field `name`. An id of the cell dat can also be another dat's. */
export function idIn(
  record: RecordAddress,
  name: string,
  value: number,
): { isCell: boolean; id: number } {
  if (record.dat !== "cell") return { isCell: false, id: value };
  return NEIGHBOUR_FIELDS.includes(name)
    ? { isCell: true, id: (record.id & 0xFFFF0000 | value) >>> 0 }
    : { isCell: false, id: (SHORT_ID_BASES[name] ?? 0) + value };
}

/** Each field of `user` that names `used`, with the name of what holds it, such as a spell. */
export function fieldsNaming(
  user: RecordAddress,
  fields: Json,
  used: RecordAddress,
): Pick<Link, "field" | "label">[] {
  const found: Pick<Link, "field" | "label">[] = [];
  function names(value: Json, name: string): boolean {
    if (typeof value !== "number") return false;
    const { isCell, id } = idIn(user, name, value);
    return id === used.id && isCell === (used.dat === "cell");
  }
  function walk(value: Json, field: string, name: string, label?: string): void {
    if (names(value, name) && field !== "id") found.push({ field, label });
    else if (value instanceof Map || Array.isArray(value)) {
      for (const [key, item] of value.entries()) {
        const path = pathTo(field, key, false);
        if (value instanceof Map && names(key, "")) found.push({ field: path, label });
        walk(item, path, name, label);
      }
    } else if (value?.constructor === Object) {
      const struct = value as Record<string, Json>;
      if (typeof struct.name === "string") label = struct.name;
      for (const name in struct) walk(struct[name], pathTo(field, name, true), name, label);
    }
  }
  walk(fields, "", "");
  return found;
}
