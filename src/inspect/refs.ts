import { checkId } from "../base/checks.ts";
import { DatError, rethrow, tolerate, type Warn, warnOnce } from "../base/errors.ts";
import type { Dats } from "../dat/dats.ts";
import {
  copiesOf,
  decodeRecord,
  findRecord,
  keyOf,
  openKinds,
  type RecordKey,
  type StoredRecord,
  Unknown,
} from "../dat/stored_records.ts";
import { EnvCell, PortalFlags } from "../records/env_cell.ts";
import { LandBlock, LandBlockInfo } from "../records/land_block.ts";
import { checkType, codecOf, type DatKind, type RecordType } from "../records/record_type.ts";
import { RECORD_TYPES, recordTypeOf } from "../records/registry.ts";
import { FIRST_INDOOR_CELL } from "../space/places.ts";

/** A record that another one names. */
export interface Reference {
  /** Its type, by its id; `Unknown` if no type has that id. */
  type: RecordType;
  /** Its id. */
  id: number;
  /** Whether the dats hold it. */
  exists: boolean;
}

const LAND_BLOCK_INFO = 0xFFFE;

/** The records of its own landblock that a value of the cell dat implies, as low halves of ids. */
function impliedCells(type: RecordType, value: unknown): number[] {
  if (type === LandBlock) return (value as LandBlock).hasObjects ? [LAND_BLOCK_INFO] : [];
  let cells: number[];
  if (type === LandBlockInfo) {
    const { numCells, buildings } = value as LandBlockInfo;
    const length = Math.min(numCells, LAND_BLOCK_INFO - FIRST_INDOOR_CELL);
    cells = Array.from({ length }, (_, index) => FIRST_INDOOR_CELL + index).concat(
      buildings.flatMap(({ portals }) => portals)
        .flatMap(({ otherCellId, stabList }) => [otherCellId, ...stabList]),
    );
  } else if (type === EnvCell) {
    const { cellPortals, visibleCells } = value as EnvCell;
    cells = cellPortals.filter(({ flags }) => !(flags & PortalFlags.Outdoors))
      .map(({ otherCellId }) => otherCellId).concat(visibleCells);
  } else return [];
  return cells.filter((cell) => EnvCell.owns(cell));
}

function impliedIds({ type, id }: RecordKey, value: unknown): number[] {
  return impliedCells(type, value).map((cell) => (id & 0xFFFF0000 | cell) >>> 0);
}

function visitIds(type: RecordType, value: unknown, visit: (id: number) => void): void {
  codecOf(type).layoutOf(value).visitIds?.(value, visit);
}

/** A layout's ids are never those of the cell dat, so their range tells their type. */
function typeOfNamedId(id: number): RecordType {
  return recordTypeOf("portal", id) ?? recordTypeOf("local", id) ?? Unknown;
}

/**
 * What a record uses, each once, in the order of its fields. That includes the links that are only
 * implied: from a LandBlock to its LandBlockInfo, on to its EnvCells, and between those.
 */
export function referencesFrom(dats: Dats, record: StoredRecord): Reference[] {
  const value = decodeRecord(dats, record);
  const named = new Set<number>();
  visitIds(record.type, value, (id) => named.add(id));
  return [
    ...Array.from(named, (id) => ({ type: typeOfNamedId(id), id })),
    ...Array.from(new Set(impliedIds(record, value)), (id) => keyOf("cell", id)),
  ].map(({ type, id }) => ({ type, id, exists: copiesOf(dats, type, id).length > 0 }));
}

/** The record that a user means by an id. If there is none, `warn` is told, and the range decides. */
export function targetOf(
  dats: Dats,
  id: number,
  dat: DatKind | undefined,
  warn: Warn,
): Pick<RecordKey, "type" | "id"> {
  try {
    return findRecord(dats, id, dat);
  } catch (error) {
    if (!(error instanceof DatError) || error.code !== "missing") throw error;
    warn(error);
    const type = dat ? keyOf(dat, id).type : typeOfNamedId(id);
    return type === Unknown && !dat ? keyOf("cell", id) : { type, id };
  }
}

function* usersOfCell(dats: Dats, id: number, warn: Warn): Generator<StoredRecord> {
  const firstId = (id & 0xFFFF0000) >>> 0;
  for (const entry of dats.file("cell")!.entries(firstId, firstId + 0xFFFF, warn)) {
    const record = { ...keyOf("cell", entry.id), entry };
    const implied = tolerate(warn, () => impliedIds(record, decodeRecord(dats, record)));
    if (implied?.includes(id)) yield record;
  }
}

function unlessUnreadable(warn: Warn): Warn {
  return (problem) => {
    if (problem.code === "io") throw problem;
    warn(problem);
  };
}

/** The types of a dat whose records can name an id. */
export function typesWithIds(dat: DatKind): RecordType[] {
  return RECORD_TYPES.filter((type) => type.dats.includes(dat) && codecOf(type).eras[0].visitIds);
}

/** Each record of a type in one dat, with the ids that it names. */
export function* namedByEach(
  dats: Dats,
  dat: DatKind,
  type: RecordType,
  warn: Warn,
): Generator<[user: number, named: number[]]> {
  const context = { propertyType: dats.context.propertyType, sharesBytes: true };
  for (const [id, value] of dats.file(dat)!.all(type, context, warn)) {
    const named: number[] = [];
    visitIds(type, value, (id) => named.push(id));
    yield [id, named];
  }
}

/**
 * Each use of one of `ids`, which are not of the cell dat, by dat and ascending id. A record can
 * have several.
 */
export function* usesOfAny(
  dats: Dats,
  ids: ReadonlySet<number>,
  warn: Warn,
  only?: RecordType,
): Generator<{ user: RecordKey; used: number[] }> {
  // The types of a dat share the nodes of its directory, and so their faults.
  warn = warnOnce(warn);
  for (const dat of ids.size > 0 ? openKinds(dats) : []) {
    const uses = [];
    for (const type of typesWithIds(dat).filter((type) => !only || type === only)) {
      for (const [id, named] of namedByEach(dats, dat, type, warn)) {
        const used = named.filter((id) => ids.has(id));
        if (used.length > 0) uses.push({ user: { dat, type, id }, used });
      }
    }
    yield* uses.sort((a, b) => a.user.id - b.user.id);
  }
}

/**
 * The records that use a record, which need not exist. It reads every record that could, and those
 * that are bad go to `warn`; a file that cannot be read ends the search.
 */
export function* referencesTo(
  dats: Dats,
  { type, id }: Pick<RecordKey, "type" | "id">,
  warn: Warn = rethrow,
): Generator<StoredRecord> {
  checkType(type);
  id = checkId(id);
  warn = unlessUnreadable(warn);
  if (type.dats[0] === "cell") return yield* usersOfCell(dats, id, warn);
  for (const { user } of usesOfAny(dats, new Set([id]), warn)) {
    yield findRecord(dats, user.id, user.dat);
  }
}
