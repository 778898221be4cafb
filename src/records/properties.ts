import { when, where } from "../binary/conditions.ts";
import { type Layout, lookUp } from "../binary/layout.ts";
import { inside, LayoutError, mismatch } from "../binary/layout_error.ts";
import { list } from "../binary/lists.ts";
import { bool8, f32, i32, idOf, u32, u8 } from "../binary/numbers.ts";
import type { Reader } from "../binary/reader.ts";
import { recursive } from "../binary/recursive.ts";
import { pstr, wstr } from "../binary/strings.ts";
import { derived, struct } from "../binary/struct.ts";
import { ihash } from "../binary/tables.ts";
import { implied, peek, type Selector, variants } from "../binary/variants.ts";
import { u64 } from "../binary/wide_values.ts";
import type { Vec3 } from "../space/frame.ts";
import { type Color, color, vec3 } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** The kinds of property whose layout is known, which are all that retail stores values of. */
export const PropertyType = {
  /** A boolean. */
  Bool: 1,
  /** A signed 32-bit number. */
  Integer: 2,
  /** A 32-bit float. */
  Float: 4,
  /** A vector. */
  Vector: 5,
  /** A colour. */
  Color: 6,
  /** A {@link StringInfo}. */
  StringInfo: 8,
  /** A value of an enum. */
  Enum: 9,
  /** The id of a record. */
  DataId: 10,
  /** The id of an object on the server. */
  InstanceId: 12,
  /** 32 bits. */
  Bitfield32: 15,
  /** 64 bits, as a `bigint`. */
  Bitfield64: 16,
  /** A list of properties. */
  Array: 17,
  /** Properties by their ids. */
  Struct: 18,
} as const;

/** A text of the interface, given either as itself or as a message in a StringTable. */
export interface StringInfo {
  /** 1 if it is `literalValue`; otherwise 0, or 2 for a generated message. */
  override: number;
  /** The text itself. */
  literalValue: string;
  /** The message's key. */
  stringId: number;
  /** Its StringTable. */
  tableId: number;
  /** The message's name; empty in retail, as are the fields below. */
  token: string;
  /** Its English text. */
  english: string;
  /** A note for translators. */
  comment: string;
  /** Always empty: the layout of an entry is not known. */
  variables: Map<number, never>;
}

/** A value, with the {@link PropertyType} that the MasterProperty gives it. */
export type PropertyValue =
  | { propertyType: 1; value: boolean }
  | { propertyType: 2 | 4 | 9 | 10 | 12 | 15; value: number }
  | { propertyType: 5; value: Vec3 }
  | { propertyType: 6; value: Color }
  | { propertyType: 8; value: StringInfo }
  | { propertyType: 16; value: bigint }
  | { propertyType: 17; value: Property[] }
  | { propertyType: 18; value: Map<number, Property> };

/** A setting of the interface. */
export type Property = PropertyValue & {
  /** Its key in the MasterProperty's `properties`. */
  masterPropertyId: number;
};

function refuseVariable(): never {
  throw new LayoutError("unsupported", "the layout of a text's variables is not known");
}

const variable: Layout<never> = {
  minSize: 0,
  emit: (code) => code.call(refuseVariable),
  write: refuseVariable,
  toJson: refuseVariable,
  fromJson: refuseVariable,
  empty: refuseVariable,
};

const isInTable = where("override", (override) => override !== 1);
const note = when(where("_hasStrings"), pstr);

export const stringInfo: Layout<StringInfo> = struct<StringInfo>({
  override: u8,
  literalValue: when(where("override", (override) => override === 1), wstr),
  stringId: when(isInTable, u32),
  tableId: when(isInTable, idOf("StringTable")),
  _hasStrings: derived(
    bool8,
    (info: StringInfo) => Boolean(info.token || info.english || info.comment),
  ),
  token: note,
  english: note,
  comment: note,
  variables: ihash(u32, variable),
});

/** One struct for each kind of property: the `head` fields, then the type and the value. */
function valuesBy<T>(select: Selector, property: Layout<Property>, head?: object): Layout<T> {
  const values: Record<keyof typeof PropertyType, Layout<unknown>> = {
    Bool: bool8,
    Integer: i32,
    Float: f32,
    Vector: vec3,
    Color: color,
    StringInfo: stringInfo,
    Enum: u32,
    DataId: idOf("any"),
    InstanceId: u32,
    Bitfield32: u32,
    Bitfield64: u64,
    Array: list(property),
    Struct: ihash(u32, property),
  };
  return variants("propertyType", select, PropertyType, (name) => ({
    ...head,
    propertyType: implied(PropertyType[name]),
    value: values[name],
  }));
}

function typeOfProperty(reader: Reader, id: number): number {
  if (!reader.context.propertyType) {
    const reason = "its properties cannot be read without a context that has the MasterProperty";
    throw new LayoutError("missing", reason);
  }
  return reader.context.propertyType(id) ??
    reader.refuse(`property ${id} is not in the MasterProperty`);
}

const property = recursive<Property>((self) =>
  valuesBy((code) => code.call(typeOfProperty, peek(u32)(code)), self, { masterPropertyId: u32 })
);

export const properties: Layout<Map<number, Property>> = ihash(u32, property);

const valueOfOwnType = valuesBy<PropertyValue>((code) => code.lookUp("type"), property);

/** A value with no id before it, of the `type` in the struct around it. */
export const bareValue: Layout<PropertyValue> = {
  ...valueOfOwnType,
  write(out, value, scope): void {
    valueOfOwnType.write(out, value, scope);
    const type = lookUp(scope, "type");
    if (value.propertyType === type) return;
    throw inside(mismatch(`the property's type, ${type}`, value.propertyType), "propertyType");
  },
};

/** A collection of settings. Reading it takes the MasterProperty. */
export interface DBProperties {
  /** The record's id. */
  id: number;
  /** By `masterPropertyId`. */
  properties: Map<number, Property>;
}

/** Settings, 0x78000000 to 0x7FFFFFFF. */
export const DBProperties: RecordType<DBProperties> = recordType(
  "DBProperties",
  inPortal(0x78000000, 0x7FFFFFFF),
  struct<DBProperties>({ id: u32, properties }),
);
