import { type BitFields, bitFields } from "../binary/bit_fields.ts";
import { bits, when } from "../binary/conditions.ts";
import { expectObject } from "../binary/json.ts";
import { compilable, listJson } from "../binary/json_compiler.ts";
import type { Layout } from "../binary/layout.ts";
import { array, bytes, list, typedArray } from "../binary/lists.ts";
import { bool32, u16, u32 } from "../binary/numbers.ts";
import { align, countOf, derived, struct } from "../binary/struct.ts";
import { phash } from "../binary/tables.ts";
import type { Frame } from "../space/frame.ts";
import { frame, modelId, type Stab, stab } from "./common.ts";
import { inCell, type RecordType, recordType } from "./record_type.ts";

/** The ground of one landblock. Vertex (x, y), each from 0 to 8, is item `9 * x + y`. */
export interface LandBlock {
  /** The record's id, `0xXXYYFFFF`. */
  id: number;
  /** Whether the landblock has a LandBlockInfo. */
  hasObjects: boolean;
  /** 81 words; see {@link terrainRoad}, {@link terrainType} and {@link terrainScenery}. */
  terrain: Uint16Array;
  /** 81 indices into the Region's `landHeightTable`. */
  height: Uint8Array;
}

/** The road bits of a terrain word; 0 is no road. */
export function terrainRoad(word: number): number {
  return word & 0x3;
}

/** The kind of ground in a terrain word, from 0 to 31. */
export function terrainType(word: number): number {
  return word >> 2 & 0x1F;
}

/** Which of its terrain type's 32 scenes a terrain word picks. */
export function terrainScenery(word: number): number {
  return word >> 11;
}

const TERRAIN_FIELDS: BitFields = { road: [0, 2], type: [2, 5], scenery: [11, 5] };

/** Bits 7 to 10 of a terrain word, where servers keep an encounter's index. Retail has 0 there. */
export const ENCOUNTER_BITS = 0x780;

const wholeWord = bitFields({ ...TERRAIN_FIELDS, encounter: [7, 4] });
const [plainWords, wholeWords] = [bitFields(TERRAIN_FIELDS), wholeWord]
  .map(({ toJson }) => listJson<number, Uint16Array>(toJson));
const hasEncounter = (words: Uint16Array): boolean => words.some((word) => word & ENCOUNTER_BITS);

/** JSON shows `encounter` only in a landblock that has one. */
const terrain: Layout<Uint16Array> = {
  ...typedArray<Uint16Array>(Uint16Array, 81, {
    ...wholeWord,
    fromJson: (json) => wholeWord.fromJson({ encounter: 0, ...expectObject(json) }),
  }),
  toJson: compilable(
    (words) => (hasEncounter(words) ? wholeWords : plainWords)(words),
    (code, words) =>
      code.branch(
        `!${code.constant(hasEncounter)}(${words})`,
        () => code.value(plainWords, words),
        wholeWords,
        words,
      ),
  ),
};

/** Terrain, in the cell dat at `0xXXYYFFFF`. */
export const LandBlock: RecordType<LandBlock> = recordType(
  "LandBlock",
  inCell(0xFFFF),
  struct<LandBlock>({
    id: u32,
    hasObjects: bool32,
    terrain,
    height: bytes(81),
    _padding: align,
  }),
);

/** A door or window of a building. */
export interface BuildingPortal {
  /** 0x1: it matches the room's opening exactly. 0x2: the outdoors is on its positive side. */
  flags: number;
  /** The room behind it, as the low half of an id. */
  otherCellId: number;
  /** Which of that room's portals leads back out; 0xFFFF is none. */
  otherPortalId: number;
  /** The cells that can be seen through it. */
  stabList: number[];
}

/** The outer shell of a building. Its rooms are EnvCells. */
export interface BuildingInfo {
  /** A GfxObj or a Setup. */
  modelId: number;
  /** Relative to the landblock. */
  frame: Frame;
  /** The number of leaves in its drawing tree. */
  numLeaves: number;
  /** Its openings. */
  portals: BuildingPortal[];
}

/** What stands on a landblock. Most landblocks have no such record. */
export interface LandBlockInfo {
  /** The record's id, `0xXXYYFFFE`. */
  id: number;
  /** The number of EnvCells, which count up from 0x0100. */
  numCells: number;
  /** Static objects. */
  objects: Stab[];
  /** Buildings. */
  buildings: BuildingInfo[];
  /** From a cell to the server object that says who may enter it. */
  restrictionTable: Map<number, number>;
}

const buildingPortal = struct<BuildingPortal>({
  flags: u16,
  otherCellId: u16,
  otherPortalId: u16,
  stabList: array(u16, u16),
  _padding: align,
});

/** Statics and buildings, in the cell dat at `0xXXYYFFFE`. */
export const LandBlockInfo: RecordType<LandBlockInfo> = recordType(
  "LandBlockInfo",
  inCell(0xFFFE),
  struct<LandBlockInfo>({
    id: u32,
    numCells: u32,
    objects: list(stab),
    _numBuildings: countOf(u16, "buildings"),
    _packMask: derived(u16, (info: LandBlockInfo) => info.restrictionTable?.size ? 1 : 0),
    buildings: array(
      struct<BuildingInfo>({ modelId, frame, numLeaves: u32, portals: list(buildingPortal) }),
      "_numBuildings",
    ),
    restrictionTable: when(bits("_packMask", 1), phash(u32, u32, 8)),
  }),
);
