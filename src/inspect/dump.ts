import { tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { type Document, jsonLine, stringifyJson } from "../binary/json_text.ts";
import type { Dats } from "../dat/dats.ts";
import { sha256Hex } from "../platform/hash.ts";
import { codecOf } from "../records/record_type.ts";
import {
  datsWith,
  listRecords,
  type RecordFilter,
  type StoredRecord,
  withRecord,
} from "../dat/stored_records.ts";

const INDENT = 2;

/** Gives what `print` makes of a record's JSON. */
export function printRecord<Text>(
  dats: Dats,
  record: StoredRecord,
  mayNameDat: boolean,
  print: (document: Document) => Text,
): Text {
  const { dat, type, id } = record;
  const document: Record<string, Document> = { id: formatId(id), type: type.name };
  if (mayNameDat && datsWith(dats, record).length > 1) document.dat = dat;
  return withRecord(dats, record, (value, bytes) => {
    document.size = bytes.length;
    document.sha256 = sha256Hex(bytes);
    document.value = codecOf(type).toDocument(value);
    return print(document);
  });
}

/**
 * A record as indented JSON: `{ id, type, size, sha256, value }`. It also has `dat` where several
 * dats hold that id and type. `patchDats` reads this form.
 */
export function recordToJson(dats: Dats, record: StoredRecord): string {
  return printRecord(dats, record, true, (json) => stringifyJson(json, INDENT));
}

/** {@link recordToJson} as the bytes of a file, in a view that the next JSON overwrites. */
export function recordToJsonFile(dats: Dats, record: StoredRecord): Uint8Array {
  return printRecord(dats, record, true, (json) => jsonLine(json, INDENT));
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
    const read = (): string => printRecord(dats, record, !filter.dat, stringifyJson);
    const line = warn ? tolerate(warn, read) : read();
    if (line) yield line;
  }
}
