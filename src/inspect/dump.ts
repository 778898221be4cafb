import { tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import type { Json } from "../binary/json.ts";
import { jsonLine, stringifyJson } from "../binary/json_text.ts";
import type { Dats } from "../dat/dats.ts";
import { sha256Hex } from "../platform/hash.ts";
import { jsonOf } from "./field_changes.ts";
import {
  datsWith,
  decodeRecord,
  listRecords,
  readRecord,
  type RecordFilter,
  type StoredRecord,
} from "../dat/stored_records.ts";

const INDENT = 2;

function documentOf(dats: Dats, record: StoredRecord, mayNameDat: boolean): Json {
  const bytes = readRecord(dats, record);
  return {
    id: formatId(record.id),
    type: record.type.name,
    ...mayNameDat && datsWith(dats, record).length > 1 && { dat: record.dat },
    size: bytes.length,
    sha256: sha256Hex(bytes),
    value: jsonOf(record.type, decodeRecord(dats, record)),
  };
}

/**
 * A record as indented JSON: `{ id, type, size, sha256, value }`. It also has `dat` where several
 * dats hold that id and type. `patchDats` reads this form.
 */
export function recordToJson(dats: Dats, record: StoredRecord): string {
  return stringifyJson(documentOf(dats, record, true), INDENT);
}

/** {@link recordToJson} as the bytes of a file, in a view that the next JSON overwrites. */
export function recordToJsonFile(dats: Dats, record: StoredRecord): Uint8Array {
  return jsonLine(documentOf(dats, record, true), INDENT);
}

function* documentsOf(dats: Dats, filter: RecordFilter, onBadRecord?: Warn): Generator<Json> {
  for (const record of listRecords(dats, filter, onBadRecord)) {
    const read = (): Json => documentOf(dats, record, !filter.dat);
    const document = onBadRecord ? tolerate(onBadRecord, read) : read();
    if (document) yield document;
  }
}

/**
 * Each record as one line of JSON, in the form of {@link recordToJson} and the order of
 * `listRecords`. The lines of a single dat never name it. Given `onBadRecord`, it reports a bad
 * record there and goes on.
 */
export function* dumpRecords(
  dats: Dats,
  filter: RecordFilter = {},
  onBadRecord?: Warn,
): Generator<string> {
  for (const document of documentsOf(dats, filter, onBadRecord)) yield stringifyJson(document);
}

/** {@link dumpRecords} as bytes, with their newlines. Each line overwrites the one before. */
export function* dumpLines(
  dats: Dats,
  filter: RecordFilter,
  onBadRecord?: Warn,
): Generator<Uint8Array> {
  for (const document of documentsOf(dats, filter, onBadRecord)) yield jsonLine(document);
}
