// What is known of the four retail files as wholes.

import type { DatKind } from "../../records/record_type.ts";
import { fields, type Pattern } from "./pattern.ts";

export interface DatFacts {
  /** Of `{ header, iteration, rootIsLeaf, rootIds, records, bytes }`, the last two by type. */
  firm: Pattern;
  /**
   * What no test asserts, and what differs between honest copies. Offsets follow a copy's history
   * of patches, and a player's cell dat holds only the places visited.
   */
  soft: Pattern;
  /** Facts of directory entries, by id. `null` is an id that retail lacks. */
  entries: Record<number, Pattern>;
}

const MAJOR_VERSION = "d2d7a7342f72464c8ab4ef514f856ffd";

/** A player's cell dat holds only the places visited, and so fewer. */
export const COMPLETE_CELL_RECORDS = 805348;

const header = (...values: number[]): Pattern => ({
  ...fields("type", "subSet", "blockSize", "engineVersion", "gameVersion", "masterMapId")(
    ...values,
  ),
  magic: 0x5442,
  majorVersion: MAJOR_VERSION,
  minorVersion: 6657,
});
const history = fields(
  "fileSize",
  "rootBlock",
  "freeBlockCount",
  "firstFreeBlock",
  "lastFreeBlock",
);
const root = fields("count", "first", "last");
const NO_GAME_OR_MAP = { gameVersion: 0, masterMapId: 0 };

const all = (pattern: Pattern, keys: (number | string)[]): Record<string, Pattern> =>
  Object.fromEntries(keys.map((key) => [key, pattern]));

// deno-fmt-ignore
export const DAT_FACTS: Record<DatKind, DatFacts> = {
  portal: {
    firm: { header: header(1, 0, 1024, 110, 0, 0x25000000), iteration: 2072, rootIsLeaf: false,
      records: { all: 79694, Unknown: 0, RenderSurface: 20684, GfxObj: 15318, SurfaceTexture: 7221,
        Surface: 6152, Setup: 5935, GfxObjDegradeInfo: 4131, Environment: 772 } },
    soft: { header: history(926941184, 0x0232D400, 2052, 0x37386800, 0x37381C00),
      rootIds: root(58, 0x01000D8E, 0x33000C0F), bytes: { Palette: 37072200 },
      records: { Animation: 2066, Wave: 786, Palette: 4521, PhysicsScript: 4248, PalSet: 2681,
        ParticleEmitter: 2051, ClothingTable: 1917, MotionTable: 436, SoundTable: 190, Scene: 179,
        PhysicsScriptTable: 164, CombatTable: 71, Font: 49, EnumMapper: 40, LanguageString: 28,
        EnumIDMap: 22, DualEnumIDMap: 5,
        ...all(2, ["MasterInputMap", "RenderTexture", "DBProperties", "QualityFilter"]),
        ...all(1, ["CharGen", "VitalTable", "SkillTable", "ChatPoseTable", "ObjectHierarchy",
          "SpellTable", "SpellComponentTable", "ExperienceTable", "BadDataTable", "ContractTable",
          "TabooTable", "NameFilterTable", "Region", "RenderMaterial", "MaterialModifier",
          "MaterialInstance", "ActionMap", "MasterProperty"]) } },
    entries: { 0xFFFF0001: { size: 12, date: 0x557B4E39, iteration: 1 },
      ...all(null, [0x06001C4C, 0x04001737, 0x0A000999]),
      ...all({}, [0x01000331, 0x01001B2A, 0x010022A8, 0x01003E17, 0x01004E57, 0x0300055B,
        0x03000968, 0x03000DD8, 0x06004A07, 0x08001947, 0x0A000014, 0x0A0005AC, 0x0D000098,
        0x0D0003B5, 0x0D000444, 0x0E010002, 0x10000001, 0x10000863, 0x11000001, 0x12000080,
        0x14000002, 0x16000000, 0x20000002, 0x20000003, 0x25000000, 0x2500000C, 0x30000000,
        0x30000003, 0x30000008, 0x31000004, 0x3100000D, 0x3100000F, 0x31000013, 0x3200000C,
        0x3200002B, 0x320009D1, 0x33000008, 0x33000009, 0x33000421, 0x34000005, 0x34000006,
        0x40000001, 0x40000002]) },
  },
  cell: {
    firm: { header: header(2, 1, 256, 22), iteration: 982, rootIsLeaf: false,
      records: { Unknown: 0 } },
    soft: { header: { ...history(348127232, 0x01B77400, 3238, 0x14B35A00, 0x14BFFF00),
        ...NO_GAME_OR_MAP },
      rootIds: root(21, 0x003A044F, 0xC95B0159), bytes: { LandBlock: 16386300 },
      records: { all: COMPLETE_CELL_RECORDS, LandBlock: 65025, LandBlockInfo: 5346, EnvCell: 734976 } },
    entries: { 0xFB21FFFF: { size: 252 }, ...all(null, [0xFFFFFFFF, 0xFCFCFFFE, 0x00010088]),
      ...all({}, [0x040FFFFF, 0xFEFBFFFF, 0x0001FFFE, 0x9682FFFE, 0x00010100, 0x5644012B,
        0x7D7E0111]) },
  },
  highres: {
    firm: { header: header(1, 0x69466948, 1024, 110), iteration: 497, rootIsLeaf: false,
      records: { all: 2295, RenderSurface: 2294 } },
    soft: { header: { ...history(133169152, 0x06811800, 363), ...NO_GAME_OR_MAP },
      rootIds: [0x060043BE] },
    entries: {},
  },
  local: {
    firm: { header: header(3, 1, 1024, 110), iteration: 994, rootIsLeaf: false,
      records: { all: 118, Unknown: 0 } },
    soft: { header: { ...history(1048576, 0x0002B000, 270), ...NO_GAME_OR_MAP },
      rootIds: root(2, 0x21000026, 0x21000045), bytes: { LanguageInfo: 166 },
      records: { LayoutDesc: 101, StringTable: 15, LanguageInfo: 1 } },
    entries: all({}, [0x21000001, 0x21000028, 0x21000075, 0x23000002, 0x23000003]),
  },
};
