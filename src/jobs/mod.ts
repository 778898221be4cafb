// Whole-dat work that reads only dats. What reads or writes PNG or glTF is in the export entry point.

export type { PakScope } from "../pak/identity.ts";
export { type BakeOptions, bakePak, type BakeSummary } from "./bake.ts";
export { type DatSummary, describeDats, type RecordTotals } from "./describe.ts";
export { diffDats, type RecordChange } from "./diff.ts";
export { dumpRecords, recordToJson } from "./dump.ts";
export type { FieldChange } from "./field_changes.ts";
export { findText, type TextMatch } from "./find.ts";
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
export { recordTypeNamed } from "./type_names.ts";
export {
  type Finding,
  type TypeOutcome,
  verifyDats,
  type VerifyOptions,
  type VerifyReport,
} from "./verify.ts";
