import { list } from "../binary/lists.ts";
import { idOf, u32, u8 } from "../binary/numbers.ts";
import { pstr } from "../binary/strings.ts";
import { struct } from "../binary/struct.ts";
import { dict, hlist, ihash } from "../binary/tables.ts";
import { guid } from "../binary/wide_values.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** Something that a key can be bound to. */
export interface ActionMapValue {
  /** 0 in retail. */
  magic: number;
  /** Its meaning is not known. */
  unknown: number;
  /** 1 is momentary, 2 a toggle, 3 an impulse, 4 repeating and 5 continuous. */
  toggleType: number;
  /** Empty in retail, and unused by the client. */
  dummyList: number[];
  /** How the options show it. The name and description are keys of the map's StringTable. */
  userBinding: { actionClass: number; actionName: number; actionDescription: number };
}

/** Every action of the interface. */
export interface ActionMap {
  /** The record's id. */
  id: number;
  /** By input map, which is a context such as chat or combat, and then by action. */
  inputMaps: Map<number, Map<number, ActionMapValue>>;
  /** The StringTable that names the actions. */
  stringTableId: number;
  /** For each input map, those with which it cannot share a key. */
  conflictingMaps: Map<number, { inputMap: number; conflictingInputMaps: number[] }>;
}

const action = struct<ActionMapValue>({
  magic: u32,
  unknown: u8,
  toggleType: u32,
  dummyList: list(u32),
  userBinding: struct({ actionClass: u32, actionName: u32, actionDescription: u32 }),
});

/** Actions, 0x26000000 to 0x2600FFFF. */
export const ActionMap: RecordType<ActionMap> = recordType(
  "ActionMap",
  inPortal(0x26000000, 0x2600FFFF),
  struct<ActionMap>({
    id: u32,
    inputMaps: hlist(u32, hlist(u32, action)),
    stringTableId: idOf("StringTable"),
    conflictingMaps: ihash(u32, struct({ inputMap: u32, conflictingInputMaps: list(u32) })),
  }),
);

/** A key, button or axis. */
export interface ControlSpecification {
  /** From the low end: 8 bits for the device's index, 8 for a sub-control, 16 of DirectInput code. */
  key: number;
  /** Bits for the meta keys that go with it. */
  modifier: number;
}

/** One binding. */
export interface InputMapping {
  /** What the player presses. */
  key: ControlSpecification;
  /** How it must be pressed. */
  activation: number;
  /** The action that it triggers. The name is that of the other libraries. */
  unknown: number;
}

/** A default set of key bindings. */
export interface MasterInputMap {
  /** The record's id. */
  id: number;
  /** Its name. */
  name: string;
  /** Its GUID. */
  guidMap: string;
  /** `type` is 1 for a keyboard, 2 a mouse, 3 a joystick and 4 a virtual device. */
  devices: { type: number; guid: string }[];
  /** Shift, Ctrl and their like. */
  metaKeys: ControlSpecification[];
  /** The bindings of each input map. */
  inputMaps: Map<number, { mappings: InputMapping[] }>;
}

const control = struct<ControlSpecification>({ key: u32, modifier: u32 });
const mapping = struct<InputMapping>({ key: control, activation: u32, unknown: u32 });

/** Key bindings, 0x14000000 to 0x1400FFFF. */
export const MasterInputMap: RecordType<MasterInputMap> = recordType(
  "MasterInputMap",
  inPortal(0x14000000, 0x1400FFFF),
  struct<MasterInputMap>({
    id: u32,
    name: pstr,
    guidMap: guid,
    devices: list(struct({ type: u8, guid })),
    metaKeys: list(control),
    inputMaps: dict(u32, struct({ mappings: list(mapping) })),
  }),
);
