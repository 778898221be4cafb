import { tolerate, type Warn } from "../base/errors.ts";
import { formatId } from "../base/ids.ts";
import { stringifyJson } from "../binary/json.ts";
import type { Dats } from "../dat/dats.ts";
import { sha256Hex } from "../platform/hash.ts";
import { jsonOf } from "./field_changes.ts";
import {
  decodeRecord,
  isInSeveralDats,
  listRecords,
  readRecord,
  type RecordFilter,
  type StoredRecord,
} from "./records.ts";

function toText(dats: Dats, record: StoredRecord, step: string, mayNameDat: boolean): string {
  const bytes = readRecord(dats, record);
  return stringifyJson({
    id: formatId(record.id),
    type: record.type.name,
    ...mayNameDat && isInSeveralDats(dats, record) && { dat: record.dat },
    size: bytes.length,
    sha256: sha256Hex(bytes),
    value: jsonOf(record.type, decodeRecord(dats, record)),
  }, step);
}

/**
 * A record as indented JSON: `{ id, type, size, sha256, value }`. It also has `dat` where several
 * dats hold that id and type. `patchDats` reads this form.
 */
export function recordToJson(dats: Dats, record: StoredRecord): string {
  return toText(dats, record, "  ", true);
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
  for (const record of listRecords(dats, filter, onBadRecord)) {
    const toLine = (): string => toText(dats, record, "", !filter.dat);
    const line = onBadRecord ? tolerate(onBadRecord, toLine) : toLine();
    if (line) yield line;
  }
}
