import { rethrow, tolerate, type Warn } from "../base/errors.ts";
import { foldText } from "../base/fold_text.ts";
import type { Dats } from "../dat/dats.ts";
import {
  decodeRecord,
  listRecords,
  type RecordFilter,
  type RecordKey,
} from "../dat/stored_records.ts";
import { ClothingTable, PalSet } from "../records/appearance.ts";
import { ParticleEmitter, PhysicsScript, PhysicsScriptTable } from "../records/effects.ts";
import { GfxObjDegradeInfo } from "../records/gfx_obj.ts";
import { DualEnumIDMap, EnumIDMap } from "../records/mappers.ts";
import { checkType, type RecordType } from "../records/record_type.ts";
import { RECORD_TYPES } from "../records/registry.ts";
import { Scene } from "../records/scene.ts";
import { SoundTable } from "../records/sounds.ts";
import { pathTo } from "./field_changes.ts";

/** A string in a record. */
export interface TextMatch extends RecordKey {
  /** The way to it, such as `spells[1].name`. */
  path: string;
  /** The whole string. */
  text: string;
  /** For a name in an EnumIDMap or DualEnumIDMap, the id that it stands for. */
  namedId?: number;
}

/** Nearly all of the dats' bytes are in the cell dat and below the tables, and none is text. */
const FIRST_TABLE_ID = 0x0E000000;

/** Nor do these thousands of small records hold any, which are slow to gather in a browser. */
const TEXTLESS: readonly RecordType[] = [
  PalSet,
  ClothingTable,
  GfxObjDegradeInfo,
  Scene,
  SoundTable,
  ParticleEmitter,
  PhysicsScript,
  PhysicsScriptTable,
];

const mayHoldText = (type: RecordType): boolean =>
  type.firstId >= FIRST_TABLE_ID && !TEXTLESS.includes(type);

type Found = Pick<TextMatch, "path" | "text">;

function* stringsIn(value: unknown, path: string): Generator<Found> {
  if (typeof value === "string") yield { path, text: value };
  else if (value instanceof Map || Array.isArray(value)) {
    for (const [key, item] of value.entries()) {
      if (typeof key === "string") yield { path: pathTo(path, key, false), text: key };
      if (typeof item !== "number") yield* stringsIn(item, pathTo(path, key, false));
    }
  } else if (value?.constructor === Object) {
    for (const [name, item] of Object.entries(value)) {
      if (typeof item === "number" || name === "_encoding") continue;
      yield* stringsIn(item, pathTo(path, name, true));
    }
  }
}

function idNamedAt(map: EnumIDMap, path: string): number | undefined {
  const ids = path.startsWith("client") ? map.clientEnumToID : map.serverEnumToID;
  return ids.get(Number(/\d+/.exec(path)));
}

/**
 * Every string that contains `text`, in any letter case: names and descriptions of spells, skills
 * and components, string tables, the names in enum and id mappers, and so on. A record that cannot
 * be read goes to `warn`.
 */
export function* findText(
  dats: Dats,
  text: string,
  warn: Warn = rethrow,
  { dat, types = RECORD_TYPES }: RecordFilter = {},
): Generator<TextMatch> {
  const wanted = foldText(text).trim();
  for (
    const record of listRecords(
      dats,
      { dat, types: types.map(checkType).filter(mayHoldText) },
      warn,
    )
  ) {
    const { entry: _, ...key } = record;
    const value = tolerate(warn, () => decodeRecord(dats, record));
    for (const found of stringsIn(value, "")) {
      if (!foldText(found.text).includes(wanted)) continue;
      const isIdMap = key.type === EnumIDMap || key.type === DualEnumIDMap;
      const namedId = isIdMap && idNamedAt(value as EnumIDMap, found.path);
      yield { ...key, ...found, ...namedId ? { namedId } : {} };
    }
  }
}
