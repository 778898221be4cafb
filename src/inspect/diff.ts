import { rethrow, tolerate, type Warn } from "../base/errors.ts";
import { DAT_KINDS, type Dats } from "../dat/dats.ts";
import {
  decodeRecord,
  keyOf,
  listRecords,
  readRecord,
  type RecordFilter,
  type RecordKey,
  type StoredRecord,
} from "../dat/stored_records.ts";
import type { DatKind } from "../records/record_type.ts";
import { type FieldChange, fieldChanges, firstDifference, jsonOf } from "./field_changes.ts";

/** A record that is not the same in two sets of dats. */
export interface RecordChange extends RecordKey {
  /** What happened to it. */
  change: "added" | "removed" | "changed";
  /**
   * What changed in it. There is nothing here if a side does not decode, or if the bytes differ
   * only in padding, hash buckets or the order of a dictionary.
   */
  fields: FieldChange[];
}

/** One side's place among the records of one dat. */
class Walk {
  record: StoredRecord | undefined;
  /** Whether records may lie unread between the last one and this. */
  followsDamage = false;
  readonly #records: Iterator<StoredRecord, undefined>;

  constructor(dats: Dats, filter: RecordFilter & { dat: DatKind }, warn: Warn) {
    const onDamage: Warn = (problem) => {
      this.followsDamage = true;
      warn(problem);
    };
    this.#records = dats.file(filter.dat) ? listRecords(dats, filter, onDamage) : [].values();
    this.advance();
  }

  advance(): void {
    this.followsDamage = false;
    this.record = this.#records.next().value;
  }
}

/** Two sides of one record, of which one can be absent. */
type Pair = [old: StoredRecord | undefined, now: StoredRecord | undefined];

function* pairsOfWalks(
  sides: Dats[],
  filter: RecordFilter & { dat: DatKind },
  warn: Warn,
): Generator<Pair> {
  const [olds, nows] = sides.map((dats) => new Walk(dats, filter, warn));
  while (olds.record || nows.record) {
    const id = Math.min(olds.record?.id ?? Infinity, nows.record?.id ?? Infinity);
    const [old, now] = [olds, nows].map(({ record }) => record?.id === id ? record : undefined);
    if ((old || !olds.followsDamage) && (now || !nows.followsDamage)) yield [old, now];
    if (old) olds.advance();
    if (now) nows.advance();
  }
}

/** Where both sides have one file, only what lies over it can differ. */
function* pairsOfOverlays(
  sides: Dats[],
  { dat, types }: RecordFilter & { dat: DatKind },
  warn: Warn,
): Generator<Pair> {
  const ids = new Set(sides.flatMap(({ origin }) => [...origin.overlay?.[dat]?.keys() ?? []]));
  for (const key of Array.from(Uint32Array.from(ids).sort(), (id) => keyOf(dat, id))) {
    const entries = tolerate(warn, () => sides.map((dats) => dats.file(dat)!.entry(key.id)));
    if (entries?.some(Boolean) && (types?.includes(key.type) ?? true)) {
      yield entries.map((entry) => entry && { ...key, entry }) as Pair;
    }
  }
}

function* changedPairs(
  before: Dats,
  after: Dats,
  warn: Warn,
  filter: RecordFilter,
): Generator<Pair> {
  for (const dat of filter.dat ? [filter.dat] : DAT_KINDS) {
    const pairsOf = before.origin[dat] === after.origin[dat] ? pairsOfOverlays : pairsOfWalks;
    for (const [old, now] of pairsOf([before, after], { ...filter, dat }, warn)) {
      const differs = !old || !now ||
        tolerate(
          warn,
          () => firstDifference(readRecord(before, old), readRecord(after, now)) >= 0,
        );
      if (differs) yield [old, now];
    }
  }
}

/** The records of {@link diffDats}, without their fields. */
export function* changedRecords(
  before: Dats,
  after: Dats,
  warn: Warn,
  filter: RecordFilter = {},
): Generator<RecordKey> {
  for (const [old, now] of changedPairs(before, after, warn, filter)) {
    const { dat, type, id } = (old ?? now)!;
    yield { dat, type, id };
  }
}

/**
 * The records whose bytes differ between two sets of dats, down to their fields, in the order of
 * `listRecords`. A dat that only one side has counts as empty on the other. A record that cannot be
 * read goes to `warn`, and so does a damaged part of a directory, whose ids are left out.
 */
export function* diffDats(
  before: Dats,
  after: Dats,
  warn: Warn = rethrow,
  filter: RecordFilter = {},
): Generator<RecordChange> {
  for (const [old, now] of changedPairs(before, after, warn, filter)) {
    const { dat, type, id } = (old ?? now)!;
    const fields = old && now && tolerate(warn, () => [
      ...fieldChanges(
        jsonOf(type, decodeRecord(before, old)),
        jsonOf(type, decodeRecord(after, now)),
      ),
    ]);
    yield {
      dat,
      type,
      id,
      change: !old ? "added" : now ? "changed" : "removed",
      fields: fields ?? [],
    };
  }
}
