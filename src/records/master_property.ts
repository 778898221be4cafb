import { DatError } from "../base/errors.ts";
import { optional, where } from "../binary/conditions.ts";
import { bool8, f32, i32, idOf, u32, u8 } from "../binary/numbers.ts";
import type { DecodeContext } from "../binary/reader.ts";
import { derived, struct } from "../binary/struct.ts";
import { ihash } from "../binary/tables.ts";
import { names } from "./mappers.ts";
import { bareValue, type PropertyValue } from "./properties.ts";
import { inPortal, type RecordSource, type RecordType, recordType } from "./record_type.ts";

/** The id of the MasterProperty that the client uses. */
export const MASTER_PROPERTY_ID = 0x39000001;

/** What one property is. Most of the flags concern the engine's servers and tools. */
export interface BasePropertyDesc {
  /** Its key in `enumMapper.idToStringMap`. */
  name: number;
  /** A `PropertyType`. */
  type: number;
  /** The group that it belongs to. */
  group: number;
  /** What supplies its value. */
  provider: number;
  /** Depends on the type. */
  data: number;
  /** Bits that concern patching. */
  patchFlags: number;
  /** Its value where none is given. */
  defaultValue: PropertyValue | null;
  /** Its least value. */
  minValue: PropertyValue | null;
  /** Its greatest value. */
  maxValue: PropertyValue | null;
  /** How long the client's guess at a new value holds. */
  predictionTimeout: number;
  /** How it is inherited. */
  inheritanceType: number;
  /** Whether the client's files hold it, or the server's, or both. */
  datFileType: number;
  /** How a change crosses the network. */
  propagationType: number;
  /** How it is cached. */
  cachingType: number;
  /** It must have a value. */
  required: boolean;
  /** It cannot be changed. */
  readOnly: boolean;
  /** It is not saved. */
  noCheckpoint: boolean;
  /** Changes are recorded. */
  recorded: boolean;
  /** They are not played back. */
  doNotReplay: boolean;
  /** A time in it is absolute. */
  absoluteTimeStamp: boolean;
  /** It can be grouped with others. */
  groupable: boolean;
  /** Children take its value. */
  propagateToChildren: boolean;
  /** The properties that an Array or Struct may hold. */
  availableProperties: Map<number, number>;
}

/** The name and type of every property. Properties themselves store neither. */
export interface MasterProperty {
  /** The record's id. */
  id: number;
  /** The names. */
  enumMapper: { baseEnumMap: number; unknown: number; idToStringMap: Map<number, string> };
  /** By `masterPropertyId`. */
  properties: Map<number, BasePropertyDesc>;
}

const propertyDesc = struct<BasePropertyDesc>({
  name: u32,
  type: u32,
  group: u32,
  provider: u32,
  data: u32,
  patchFlags: i32,
  _hasDefault: derived(bool8, (desc: BasePropertyDesc) => desc.defaultValue !== null),
  defaultValue: optional(where("_hasDefault"), bareValue),
  _hasMin: derived(bool8, (desc: BasePropertyDesc) => desc.minValue !== null),
  minValue: optional(where("_hasMin"), bareValue),
  _hasMax: derived(bool8, (desc: BasePropertyDesc) => desc.maxValue !== null),
  maxValue: optional(where("_hasMax"), bareValue),
  predictionTimeout: f32,
  inheritanceType: u8,
  datFileType: u8,
  propagationType: u8,
  cachingType: u8,
  required: bool8,
  readOnly: bool8,
  noCheckpoint: bool8,
  recorded: bool8,
  doNotReplay: bool8,
  absoluteTimeStamp: bool8,
  groupable: bool8,
  propagateToChildren: bool8,
  availableProperties: ihash(u32, u32),
});

/** Property definitions, 0x39000000 to 0x39FFFFFF; see {@link MASTER_PROPERTY_ID}. */
export const MasterProperty: RecordType<MasterProperty> = recordType(
  "MasterProperty",
  inPortal(0x39000000, 0x39FFFFFF),
  struct<MasterProperty>({
    id: u32,
    enumMapper: struct({ baseEnumMap: idOf("EnumMapper"), unknown: u32, idToStringMap: names }),
    properties: ihash(u32, propertyDesc),
  }),
);

/** A context that reads the MasterProperty from `source`, once, when a property first needs it. */
export function contextOf(source: Pick<RecordSource, "get">): DecodeContext {
  let known: MasterProperty["properties"] | DatError | undefined;
  function load(): void {
    // Ends the circle if a default value in the MasterProperty holds properties itself.
    known = new Map();
    try {
      known = source.get(MasterProperty, MASTER_PROPERTY_ID).properties;
    } catch (error) {
      if (!(error instanceof DatError)) throw error;
      known = new DatError(error.code, `its properties cannot be read: ${error.message}`);
    }
  }
  return {
    propertyType(id): number | undefined {
      if (!known) load();
      if (known instanceof DatError) throw known;
      return known!.get(id)?.type;
    },
  };
}
