// What a loose file says of one record, before it is known which dat that goes in.

import { DatError, tolerate } from "../base/errors.ts";
import { formatId, idReadings } from "../base/ids.ts";
import type { Annotated } from "../binary/encoding.ts";
import { DAT_KINDS, type Dats } from "../dat/dats.ts";
import { nearestTypes } from "../dat/nearest_types.ts";
import {
  decodeRecord,
  ownIdOf,
  readRecord,
  resolveId,
  type StoredRecord,
} from "../dat/stored_records.ts";
import { recordTypeNamed } from "../dat/type_names.ts";
import { fieldChanges, firstDifference, jsonOf } from "../inspect/field_changes.ts";
import { ENCOUNTER_BITS, LandBlock } from "../records/land_block.ts";
import type { DatKind, RecordType } from "../records/record_type.ts";
import { Wave } from "../records/sounds.ts";
import type { Label } from "./loose_names.ts";
import { clientSound, readWav } from "./wav.ts";

/** A file's content, read as one type. */
export interface Reading {
  /** Whether a stored record already says the same, so that its bytes can stay as they are. */
  equals(stored: StoredRecord): boolean;
  /** The bytes that replace `stored`, or `null` to delete it. */
  encode(stored: StoredRecord | undefined): Uint8Array | null;
}

export interface LooseRecord extends Label {
  id: number;
  type?: RecordType;
  /** Throws a `DatError` if the content is not of that type. */
  readAs(type: RecordType): Reading;
}

const invalid = (reason: string): DatError => new DatError("invalid", reason);
const isSame = (a: Uint8Array, b: Uint8Array): boolean => firstDifference(a, b) < 0;

export function requireId({ id }: Label): number {
  if (id !== undefined) return id;
  throw invalid("the file's name must begin with the record's id, such as 0x0600202E");
}

function checkOwnId(value: unknown, id: number): void {
  const ownId = ownIdOf(value) ?? id;
  if (ownId === id) return;
  throw invalid(`the id in its value is ${ownId} (${formatId(ownId)}), but must be ${id}`);
}

export function looseBytes(dats: Dats, label: Label, bytes: Uint8Array): LooseRecord {
  const id = requireId(label);
  const equals = (stored: StoredRecord): boolean => isSame(readRecord(dats, stored), bytes);
  function readAs(type: RecordType): Reading {
    checkOwnId(type.decode(bytes, dats.context), id);
    return { equals, encode: () => bytes };
  }
  return { ...label, id, readAs };
}

export function looseWav(dats: Dats, label: Label, file: Uint8Array): LooseRecord {
  const id = requireId(label);
  const { header, data } = readWav(file);
  const reading: Reading = {
    equals(stored): boolean {
      const old = decodeRecord(dats, stored) as Wave;
      return isSame(old.header, header) && isSame(old.data, data);
    },
    encode: () => Wave.encode({ id, ...clientSound({ header, data }) }),
  };
  return { ...label, id, type: Wave, readAs: () => reading };
}

/** An MP3 has no WAVEFORMATEX to store, so it passes only as it was extracted. */
export function looseMp3(dats: Dats, label: Label, file: Uint8Array): LooseRecord {
  const reading: Reading = {
    equals: (stored) => isSame((decodeRecord(dats, stored) as Wave).data, file),
    encode(): never {
      throw new DatError("unsupported", "an MP3 cannot be stored; convert it to WAV");
    },
  };
  return { ...label, id: requireId(label), type: Wave, readAs: () => reading };
}

/** What JSON does not say stays as it is in the record that it replaces. */
function completed(type: RecordType, json: unknown, stored: unknown): unknown {
  const { era, _encoding } = (stored ?? {}) as Annotated;
  const value = type.fromJson(json);
  if (value?.constructor !== Object) return value;
  if (type === LandBlock && stored) {
    (json as { terrain: object[] }).terrain.forEach((word, at) => {
      if ("encounter" in word) return;
      (value as LandBlock).terrain[at] |= (stored as LandBlock).terrain[at] & ENCOUNTER_BITS;
    });
  }
  return { era, ...value, _encoding };
}

function looseValue(dats: Dats, label: Label, json: unknown, named?: RecordType): LooseRecord {
  const id = requireId(label);
  function readAs(type: RecordType): Reading {
    if (json === null && named) return { equals: () => false, encode: () => null };
    checkOwnId(type.fromJson(json), id);
    return {
      equals(stored): boolean {
        const old = decodeRecord(dats, stored);
        return fieldChanges(jsonOf(type, old), jsonOf(type, completed(type, json, old))).next()
          .done!;
      },
      encode(stored): Uint8Array {
        const old = stored && tolerate(() => {}, () => decodeRecord(dats, stored));
        return type.encode(completed(type, json, old));
      },
    };
  }
  return { ...label, id, type: named, readAs };
}

function datIn(given: unknown): DatKind {
  const dat = DAT_KINDS.find((kind) => kind === String(given).trim().toLowerCase());
  if (dat) return dat;
  throw invalid(`its "dat" is ${JSON.stringify(given)}, not one of ${DAT_KINDS.join(", ")}`);
}

function typeIn(given: unknown): RecordType {
  const type = recordTypeNamed(String(given));
  if (type) return type;
  const nearest = nearestTypes(String(given)).join(" or ");
  throw invalid(`${JSON.stringify(given)} is not the name of a type; did you mean ${nearest}?`);
}

function idIn(dats: Dats, given: unknown, type?: RecordType): number | undefined {
  if (given === undefined || given === Number(given) >>> 0) return given as number;
  const readings = typeof given === "string" ? idReadings(given) : [];
  const fitting = readings.filter((id) => type?.owns(id));
  if (readings.length > 0) return fitting.length === 1 ? fitting[0] : resolveId(dats, `${given}`);
  throw invalid(`${JSON.stringify(given)} is not an id, such as "0x0600202E"`);
}

/** Below this, a number in an `id` field is no record's. */
const FIRST_PORTAL_ID = 0x01000000;

/** Whether JSON is meant as a record, and not as a mod's manifest or a tool's settings. */
export function looksLikeRecord(json: unknown): boolean {
  const { id, type, value } = (json ?? {}) as Record<string, unknown>;
  const ids = typeof id === "string" ? idReadings(id) : [Number(id)];
  return ids.some((id) => id >= FIRST_PORTAL_ID) ||
    value !== undefined && (id ?? type) !== undefined;
}

const WRAPPER_FIELDS = ["id", "type", "dat", "size", "sha256", "value"];

/** Takes `{ id, type, value }`, as a dump has it, or a value by itself. */
export function looseJson(dats: Dats, label: Label, json: unknown): LooseRecord {
  if (json?.constructor !== Object) throw invalid("expected a record, which is a JSON object");
  const { id: givenId, type, dat, value } = json as Record<string, unknown>;
  const named = typeof type === "string" ? typeIn(type) : undefined;
  const id = idIn(dats, givenId, named) ?? label.id;
  if (label.id !== undefined && id !== label.id) {
    throw invalid(`it holds ${formatId(id!)}, but is named for ${formatId(label.id)}`);
  }
  // No value has a string for its id or its type.
  if (typeof givenId !== "string" && typeof type !== "string") {
    return looseValue(dats, { ...label, id }, json);
  }
  const stray = Object.keys(json).find((field) => !WRAPPER_FIELDS.includes(field));
  if (stray !== undefined) {
    throw invalid(`${JSON.stringify(stray)} does not belong beside "id", "type" and "value"`);
  }
  if (id === undefined) throw invalid('it has no "id"');
  if (value === null && type === undefined) {
    throw invalid('to delete a record, give its "type" too');
  }
  return looseValue(
    dats,
    { id, dat: dat === undefined ? label.dat : datIn(dat) },
    value,
    type === undefined ? undefined : typeIn(type),
  );
}
