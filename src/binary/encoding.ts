/**
 * What a record's fields do not show of its bytes. It is plain data in the decoded value's
 * `_encoding`, so that a copy of the value encodes as the original does. Most records need none.
 *
 * @module
 */

/**
 * An unusual way to store a value: a boolean that is 7, a NaN's payload, a string that counts its
 * NUL. Writing repeats it as long as the same value lands at the same offset.
 */
export interface Spelling {
  /** Tells apart the layouts that could lie at one offset. */
  kind: string;
  value: unknown;
  stored: unknown;
}

/** The header of a hash table whose bucket field is not the one that a new table gets. */
export interface TableHeader {
  kind: string;
  field: number;
  count: number;
}

export interface Encoding {
  /** By offset. */
  spellings?: Map<number, Spelling>;
  /** By the number of hash tables that begin earlier in the record. */
  tables?: Map<number, TableHeader>;
}

/** What a record's value can have beside the fields of its layout. */
export interface Annotated {
  /** How many layouts back from the newest it is. */
  era?: number;
  _encoding?: Encoding;
}
