import type { Dats } from "../../dat/dats.ts";
import { copiesOf, type RecordKey } from "../../dat/stored_records.ts";
import type { DatKind, RecordType } from "../../records/record_type.ts";

/** Names a record between the page and its workers. */
export interface RecordAddress {
  dat: DatKind;
  id: number;
}

export interface Link extends RecordAddress {
  /** The name of its type. */
  type: string;
  /** Set if the dats lack it. */
  missing?: boolean;
  /** The path of the field that it leads to, and the name of what holds that, such as a spell. */
  field?: string;
  label?: string;
}

export function linkOf({ dat, type, id }: RecordKey): Link {
  return { dat, type: type.name, id };
}

/** Leads to the copy that the client would read. */
export function linkTo(dats: Dats, type: RecordType, id: number): Link {
  const [copy] = copiesOf(dats, type, id);
  return copy ? linkOf(copy) : { dat: type.dats.at(-1)!, type: type.name, id, missing: true };
}
