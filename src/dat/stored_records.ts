// Records as whole-dat work sees them: by dat and id, whatever their type.

import { checkId } from "../base/checks.ts";
import { DatError, type DatErrorLocation, tolerate, type Warn } from "../base/errors.ts";
import { formatId, idReadings } from "../base/ids.ts";
import { bytes, rest } from "../binary/lists.ts";
import type { DatFile } from "./dat_file.ts";
import { DAT_KINDS, type Dats, noSuchDat } from "./dats.ts";
import type { DatEntry } from "./node.ts";
import { GfxObj } from "../records/gfx_obj.ts";
import { RenderSurface } from "../records/images.ts";
import { checkType, type DatKind, type RecordType, recordType } from "../records/record_type.ts";
import { recordTypeOf } from "../records/registry.ts";
import { Setup } from "../records/setup.ts";

/** Names a record. An id alone does not: 0x0100FFFE can be a GfxObj and a LandBlockInfo. */
export interface RecordKey {
  /** The dat that holds it. */
  dat: DatKind;
  /** Its type, or {@link Unknown}. */
  type: RecordType;
  /** Its id. */
  id: number;
}

/** A record that exists. */
export interface StoredRecord extends RecordKey {
  /** What the directory says of it. */
  entry: DatEntry;
}

/** Narrows a job to some of the records. */
export interface RecordFilter {
  /** Only those in this dat. */
  dat?: DatKind;
  /** Only those of these types. */
  types?: readonly RecordType[];
}

/** Told now and then how many of a job's records are done. */
export type OnProgress = (done: number, total: number) => void;

/** Stands for the type of an id that lies in no type's range. Its value is its bytes. */
export const Unknown: RecordType<Uint8Array> = recordType(
  "Unknown",
  { dats: DAT_KINDS, firstId: 0, lastId: 0xFFFFFFFF },
  bytes(rest),
);

export function keyOf(dat: DatKind, id: number): RecordKey {
  return { dat, type: recordTypeOf(dat, id) ?? Unknown, id };
}

export function locationOf(dats: Dats, { dat, type, id }: RecordKey): DatErrorLocation {
  return { file: dats.file(dat)?.name, type: type.name, id };
}

export function requireFile(dats: Dats, dat: DatKind): DatFile {
  const file = dats.file(dat);
  if (file) return file;
  throw noSuchDat(dat);
}

/** The kinds of the open dats, or just `only`, which must be open. */
export function openKinds(dats: Dats, only?: DatKind): DatKind[] {
  if (only) requireFile(dats, only);
  return only ? [only] : DAT_KINDS.filter((dat) => dats.file(dat));
}

/**
 * The records of each dat in turn, by ascending id. Given `warn`, it reports a damaged part of
 * a directory there and goes on with the rest.
 */
export function* listRecords(
  dats: Dats,
  { dat: only, types }: RecordFilter = {},
  warn?: Warn,
): Generator<StoredRecord> {
  for (const dat of openKinds(dats, only)) {
    const wanted = types?.filter((type) => checkType(type).dats.includes(dat)) ?? [Unknown];
    if (wanted.length === 0) continue;
    const firstId = Math.min(...wanted.map((type) => type.firstId));
    const lastId = Math.max(...wanted.map((type) => type.lastId));
    for (const entry of dats.file(dat)!.entries(firstId, lastId, warn)) {
      const { type, id } = keyOf(dat, entry.id);
      if (!types || wanted.includes(type)) yield { dat, type, id, entry };
    }
  }
}

export function countRecords(dats: Dats, filter?: RecordFilter): number {
  return listRecords(dats, filter, () => {}).reduce((count) => count + 1, 0);
}

function storedIn(dats: Dats, kinds: readonly DatKind[], id: number): StoredRecord[] {
  return kinds.flatMap((dat) => {
    const entry = dats.file(dat)?.entry(id);
    return entry ? { ...keyOf(dat, id), entry } : [];
  });
}

/** Every copy of a record, in the order in which the client asks the dats. */
export function copiesOf(dats: Dats, type: RecordType, id: number): StoredRecord[] {
  return storedIn(dats, type.dats, id).filter((record) => record.type === type);
}

/**
 * The dats that hold a record, or may: one whose directory is damaged there counts, so that naming
 * a sound copy never fails.
 */
export function datsWith(dats: Dats, { type, id }: RecordKey): readonly DatKind[] {
  if (type.dats.length === 1) return type.dats;
  return type.dats.filter((dat) =>
    tolerate(() => {}, () => storedIn(dats, [dat], id).some((copy) => copy.type === type)) ?? true
  );
}

export function ambiguity(keys: readonly RecordKey[]): DatError {
  const choices = keys.map(({ dat, type }) => `${dat} (${type.name})`).join(" or ");
  const reason = `${formatId(keys[0].id)} could be in ${choices}; say which, as with --dat`;
  return new DatError("invalid", reason);
}

/**
 * The record that has an id. Of an image in both the highres and the portal dat, it is the highres
 * one. Any other id that several dats hold needs `dat`, or it is a `DatError`.
 */
export function findRecord(dats: Dats, id: number, dat?: DatKind): StoredRecord {
  const records = storedIn(dats, openKinds(dats, dat), id = checkId(id));
  if (records.length === 1) return records[0];
  if (records.length === 0) {
    const file = dat && dats.file(dat)!.name;
    throw new DatError("missing", "no such record", { file, id });
  }
  if (records.some(({ type }) => type !== RenderSurface)) throw ambiguity(records);
  return copiesOf(dats, RenderSurface, id)[0];
}

/** Every record that typed text names, in hexadecimal or in decimal. */
export function recordsNamedBy(dats: Dats, text: string, dat?: DatKind): StoredRecord[] {
  return idReadings(text).flatMap((id) => storedIn(dats, openKinds(dats, dat), id));
}

/** The id that typed text means: the reading that names a record. Two that do are a `DatError`. */
export function resolveId(dats: Dats, text: string, dat?: DatKind): number {
  const readings = idReadings(text);
  if (readings.length === 1) return readings[0];
  const named = new Set(recordsNamedBy(dats, text, dat).map(({ id }) => id));
  if (named.size > 1) {
    const [hexadecimal, decimal] = readings.map(formatId);
    const reason = `${text.trim()} names ${hexadecimal} in hexadecimal and ${decimal} in decimal`;
    throw new DatError("invalid", `${reason}; give one of these two`);
  }
  const isModel = (id: number): boolean => GfxObj.owns(id) || Setup.owns(id);
  return [...named][0] ?? readings.find(isModel) ?? readings[0];
}

/** The bytes of a record, inflated if they are stored compressed. */
export function readRecord(dats: Dats, { dat, entry }: StoredRecord): Uint8Array<ArrayBuffer> {
  return requireFile(dats, dat).read(entry);
}

/** The value of a record. */
export function decodeRecord(dats: Dats, { dat, type, entry }: StoredRecord): unknown {
  return requireFile(dats, dat).decode(type, entry, dats.context);
}

/** Lends `use` a record's value and bytes. It must keep neither, and so no pixels are copied. */
export function withRecord<Result>(
  dats: Dats,
  { dat, type, entry }: StoredRecord,
  use: (value: unknown, bytes: Uint8Array) => Result,
): Result {
  const context = { propertyType: dats.context.propertyType, sharesBytes: true };
  return requireFile(dats, dat).withBytes(
    entry,
    (bytes) => use(type.decode(bytes, context), bytes),
  );
}

/** The id that a value gives itself. A few types store none. */
export function ownIdOf(value: unknown): number | undefined {
  return (value as { id?: number }).id;
}

/** A bug that one record brings out should name that record, and not end a job over all of them. */
export function asDatError(error: unknown): DatError {
  return error instanceof DatError
    ? error
    : new DatError("unsupported", `a bug in acdat: ${error}`);
}
