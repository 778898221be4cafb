import type { DatKind } from "../records/record_type.ts";

/** Something that `verifyDats` found. */
export interface Finding {
  /** The dat that it is in. */
  dat: DatKind;
  /** The record, unless it is about the container or a whole type. */
  id?: number;
  /** The name of the record's type. */
  type?: string;
  /** What was found. */
  reason: string;
}
