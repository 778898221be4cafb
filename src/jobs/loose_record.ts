// What a loose file says of one record, before it is known which dat that goes in.

import { DatError, tolerate, type Warn } from "../base/errors.ts";
import { formatId, parseId } from "../base/ids.ts";
import { DAT_KINDS, type Dats } from "../dat/dats.ts";
import { isPaletted, PixelFormat, RenderSurface } from "../records/images.ts";
import type { DatKind, RecordType } from "../records/record_type.ts";
import { Wave } from "../records/sounds.ts";
import { decodeWithPalette } from "../texture/read_image.ts";
import { keepCutOuts } from "./cut_outs.ts";
import { fieldChanges, firstDifference, jsonOf } from "./field_changes.ts";
import { readPng } from "./png_import.ts";
import { decodeRecord, ownIdOf, readRecord, type StoredRecord } from "./records.ts";
import { nearestTypes, recordTypeNamed } from "./type_names.ts";
import { clientHeader, readWav } from "./wav_import.ts";

/** What a file's name, or the user, says of the record in it. */
export interface Label {
  id?: number;
  dat?: DatKind;
}

/** A file's content, read as one type. */
export interface Reading {
  /** Whether a stored record already says the same, so that its bytes can stay as they are. */
  equals(stored: StoredRecord): boolean;
  /** The bytes that replace `stored`, or `null` to delete it. */
  encode(stored: StoredRecord | undefined, warn: Warn): Uint8Array | null;
}

export interface LooseRecord extends Label {
  id: number;
  type?: RecordType;
  /** Throws a `DatError` if the content is not of that type. */
  readAs(type: RecordType): Reading;
}

const invalid = (reason: string): DatError => new DatError("invalid", reason);
const isSame = (a: Uint8Array, b: Uint8Array): boolean => firstDifference(a, b) < 0;

function requireId({ id }: Label): number {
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

export function loosePng(dats: Dats, label: Label, file: Uint8Array): LooseRecord {
  const id = requireId(label);
  const { width, height, pixels } = readPng(file);
  const reading: Reading = {
    equals(stored): boolean {
      const image = decodeWithPalette(dats, decodeRecord(dats, stored) as RenderSurface, {});
      return image.width === width && isSame(image.pixels, pixels);
    },
    encode(stored, warn): Uint8Array {
      const old = stored && tolerate(warn, () => decodeRecord(dats, stored) as RenderSurface);
      const sourceData = pixels.slice();
      if (old && isPaletted(old.format)) {
        warn(invalid("it replaces a paletted image, which can then no longer be dyed"));
        tolerate(warn, () => keepCutOuts(dats, old, { width, height, pixels: sourceData }, warn));
      }
      for (let at = 0; at < sourceData.length; at += 4) {
        const red = sourceData[at];
        sourceData[at] = sourceData[at + 2];
        sourceData[at + 2] = red;
      }
      const rest = { dataCategory: old?.dataCategory ?? 0, defaultPaletteId: 0 };
      const format = PixelFormat.A8R8G8B8;
      return RenderSurface.encode({ id, width, height, format, sourceData, ...rest });
    },
  };
  return { ...label, id, type: RenderSurface, readAs: () => reading };
}

export function looseWav(dats: Dats, label: Label, file: Uint8Array): LooseRecord {
  const id = requireId(label);
  const { header, data } = readWav(file);
  const reading: Reading = {
    equals(stored): boolean {
      const old = decodeRecord(dats, stored) as Wave;
      return isSame(old.header, header) && isSame(old.data, data);
    },
    encode: () => Wave.encode({ id, header: clientHeader(header), data }),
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

function looseValue(dats: Dats, label: Label, json: unknown, named?: RecordType): LooseRecord {
  const id = requireId(label);
  function readAs(type: RecordType): Reading {
    if (json === null && named) return { equals: () => false, encode: () => null };
    const value = type.fromJson(json);
    checkOwnId(value, id);
    return {
      equals: (stored) =>
        fieldChanges(jsonOf(type, decodeRecord(dats, stored)), jsonOf(type, value)).next().done!,
      encode: () => type.encode(value),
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

function idIn(given: unknown): number | undefined {
  const id = typeof given === "string" ? parseId(given) : given;
  if (given === undefined || (typeof id === "number" && id === id >>> 0)) return id as number;
  throw invalid(`${JSON.stringify(given)} is not an id, such as "0x0600202E"`);
}

const WRAPPER_FIELDS = ["id", "type", "dat", "size", "sha256", "value"];

/** Takes `{ id, type, value }`, as a dump has it, or a value by itself. */
export function looseJson(dats: Dats, label: Label, json: unknown): LooseRecord {
  if (json?.constructor !== Object) throw invalid("expected a record, which is a JSON object");
  const { id: givenId, type, dat, value } = json as Record<string, unknown>;
  const id = idIn(givenId) ?? label.id;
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
