// Whole-dat work, as the library offers it. `extractRecords` is not here: it loads the exporter.

export { type DatSummary, describeDats, type RecordTotals } from "./describe.ts";
export { diffDats, type RecordChange } from "./diff.ts";
export { dumpRecords, recordToJson } from "./dump.ts";
export type { FieldChange } from "./field_changes.ts";
export { findText, type TextMatch } from "./find.ts";
export { type LooseFileOptions, overlayFiles } from "./loose_files.ts";
export { patchDats, type PatchedDat, type PatchOptions } from "./patch.ts";
export {
  decodeRecord,
  findRecord,
  listRecords,
  type OnProgress,
  readRecord,
  type RecordFilter,
  type RecordKey,
  type StoredRecord,
  Unknown,
} from "./records.ts";
export { type Reference, referencesFrom, referencesTo } from "./refs.ts";
export { type Finding, verifyDats, type VerifyOptions, type VerifyReport } from "./verify.ts";
