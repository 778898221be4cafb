import type { Layout } from "../binary/layout.ts";
import { idOf, u32 } from "../binary/numbers.ts";
import { pstr } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { ihash } from "../binary/tables.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The names of the values of one of the client's enums. */
export interface EnumMapper {
  /** The record's id. */
  id: number;
  /** An EnumMapper that it adds to, or 0. */
  baseEnumMap: number;
  /** From a value to its name. */
  idToStringMap: Map<number, string>;
}

export const names: Layout<Map<number, string>> = ihash(u32, pstr);

/** Enum names, 0x22000000 to 0x22FFFFFF. */
export const EnumMapper: RecordType<EnumMapper> = recordType(
  "EnumMapper",
  inPortal(0x22000000, 0x22FFFFFF),
  struct<EnumMapper>({ id: u32, baseEnumMap: idOf("EnumMapper"), idToStringMap: names }),
);

/** Gives ids a name, by way of an enum. 0x25000000 names the other maps. */
export interface EnumIDMap {
  /** The record's id. */
  id: number;
  /** From a value of the client's enum to an id. */
  clientEnumToID: Map<number, number>;
  /** From the same value to a name. */
  clientEnumToName: Map<number, string>;
  /** From a value that only the server has to an id. */
  serverEnumToID: Map<number, number>;
  /** From the same value to a name. */
  serverEnumToName: Map<number, string>;
}

/** An {@link EnumIDMap} that is looked up both ways. Its ids are the server's classes of object. */
export interface DualEnumIDMap extends EnumIDMap {}

function idMap(id: Layout<number>): Layout<EnumIDMap> {
  return struct<EnumIDMap>({
    id: u32,
    clientEnumToID: ihash(u32, id),
    clientEnumToName: names,
    serverEnumToID: ihash(u32, id),
    serverEnumToName: names,
  });
}

/** Names of records, 0x25000000 to 0x25FFFFFF. */
export const EnumIDMap: RecordType<EnumIDMap> = recordType(
  "EnumIDMap",
  inPortal(0x25000000, 0x25FFFFFF),
  idMap(idOf("any")),
);

/** Two-way maps, 0x27000000 to 0x27FFFFFF. */
export const DualEnumIDMap: RecordType<DualEnumIDMap> = recordType(
  "DualEnumIDMap",
  inPortal(0x27000000, 0x27FFFFFF),
  idMap(u32),
);
