import { tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { type Document, jsonLines, stringifyJson } from "../binary/json_text.ts";
import type { Dats } from "../dat/dats.ts";
import { sha256Hex } from "../platform/hash.ts";
import { codecOf } from "../records/record_type.ts";
import {
  datsWith,
  listRecords,
  type RecordFilter,
  requireFile,
  type StoredRecord,
} from "../dat/stored_records.ts";

const INDENT = 2;

export function documentOf(dats: Dats, record: StoredRecord, mayNameDat: boolean): Document {
  const { dat, type, id, entry } = record;
  const document: Record<string, Document> = { id: formatId(id), type: type.name };
  if (mayNameDat && datsWith(dats, record).length > 1) document.dat = dat;
  return requireFile(dats, dat).withBytes(entry, (bytes) => {
    document.size = bytes.length;
    document.sha256 = sha256Hex(bytes);
    document.value = codecOf(type).toDocument(type.decode(bytes, dats.context));
    return document;
  });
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
  return jsonLines([documentOf(dats, record, true)], INDENT);
}

/**
 * Each record as one line of JSON, in the form of {@link recordToJson} and the order of
 * `listRecords`. The lines of a single dat never name it. Given `warn`, it reports a bad
 * record there and goes on.
 */
export function* dumpRecords(
  dats: Dats,
  filter: RecordFilter = {},
  warn?: Warn,
): Generator<string> {
  for (const record of listRecords(dats, filter, warn)) {
    const read = (): string => stringifyJson(documentOf(dats, record, !filter.dat));
    const line = warn ? tolerate(warn, read) : read();
    if (line) yield line;
  }
}
