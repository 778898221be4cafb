import { array, list } from "../binary/lists.ts";
import { u32 } from "../binary/numbers.ts";
import { recursive } from "../binary/recursive.ts";
import { ostr, str16 } from "../binary/strings.ts";
import { countOf, struct } from "../binary/struct.ts";
import { phash } from "../binary/tables.ts";
import type { Position } from "../space/places.ts";
import { position } from "./common.ts";
import { inPortal, type RecordType, recordType } from "./record_type.ts";

/** A folder or an entry in the administrators' menu of objects. */
export interface ObjHierarchyNode {
  /** What the menu shows. */
  menuName: string;
  /** The server's class of object. */
  wcid: number;
  /** What a folder holds. */
  children: ObjHierarchyNode[];
}

/** The administrators' menu of objects. */
export interface ObjectHierarchy {
  /** The record's id. */
  id: number;
  /** The top folder. */
  rootNode: ObjHierarchyNode;
}

/** The menu of objects, at 0x0E00000D. */
export const ObjectHierarchy: RecordType<ObjectHierarchy> = recordType(
  "ObjectHierarchy",
  inPortal(0x0E00000D),
  struct<ObjectHierarchy>({
    id: u32,
    rootNode: recursive<ObjHierarchyNode>((node) =>
      struct<ObjHierarchyNode>({ menuName: ostr, wcid: u32, children: list(node) })
    ),
  }),
);

/** The server's classes of object that are marked as bad. */
export interface BadDataTable {
  /** The record's id. */
  id: number;
  /** From a class to 1. */
  badIds: Map<number, number>;
}

/** The bad classes, at 0x0E00001A. */
export const BadDataTable: RecordType<BadDataTable> = recordType(
  "BadDataTable",
  inPortal(0x0E00001A),
  struct<BadDataTable>({ id: u32, badIds: phash(u32, u32) }),
);

/** A quest, as the player's tracker shows it. The `questflag` fields name flags on the server. */
export interface Contract {
  /** The version of this entry. */
  version: number;
  /** Its own key. */
  contractId: number;
  /** Its title. */
  contractName: string;
  /** What to do. */
  description: string;
  /** The text that shows how far the player is. */
  descriptionProgress: string;
  /** Who gives it. */
  nameNPCStart: string;
  /** Who rewards it. */
  nameNPCEnd: string;
  /** Set when it is taken. */
  questflagStamped: string;
  /** Set when it is begun. */
  questflagStarted: string;
  /** Set when it is done. */
  questflagFinished: string;
  /** Counts its steps. */
  questflagProgress: string;
  /** Times it. */
  questflagTimer: string;
  /** Times the wait before it can be repeated. */
  questflagRepeatTime: string;
  /** Where the giver is. */
  locationNPCStart: Position;
  /** Where the rewarder is. */
  locationNPCEnd: Position;
  /** Where it takes place. */
  locationQuestArea: Position;
}

/** Every contract. */
export interface ContractTable {
  /** The record's id. */
  id: number;
  /** By `contractId`. */
  contracts: Map<number, Contract>;
}

/** The contracts, at 0x0E00001D. */
export const ContractTable: RecordType<ContractTable> = recordType(
  "ContractTable",
  inPortal(0x0E00001D),
  struct<ContractTable>({
    id: u32,
    contracts: phash(
      u32,
      struct<Contract>({
        version: u32,
        contractId: u32,
        contractName: str16,
        description: str16,
        descriptionProgress: str16,
        nameNPCStart: str16,
        nameNPCEnd: str16,
        questflagStamped: str16,
        questflagStarted: str16,
        questflagFinished: str16,
        questflagProgress: str16,
        questflagTimer: str16,
        questflagRepeatTime: str16,
        locationNPCStart: position,
        locationNPCEnd: position,
        locationQuestArea: position,
      }),
    ),
  }),
);

/** A selection of the stats of the server's objects, as lists of their numbers. */
export interface QualityFilter {
  /** The record's id. */
  id: number;
  /** Stats that are integers. */
  intStatFilter: number[];
  /** 64-bit integers. */
  int64StatFilter: number[];
  /** Booleans. */
  boolStatFilter: number[];
  /** Floats. */
  floatStatFilter: number[];
  /** Ids of records. */
  dataIdStatFilter: number[];
  /** Ids of objects. */
  instanceIdStatFilter: number[];
  /** Strings. */
  stringStatFilter: number[];
  /** Positions. */
  positionStatFilter: number[];
  /** Attributes. */
  attributeStatFilter: number[];
  /** Vitals. */
  attribute2ndStatFilter: number[];
  /** Skills. */
  skillStatFilter: number[];
}

/** Selections of stats, 0x0E010000 to 0x0E01FFFF. */
export const QualityFilter: RecordType<QualityFilter> = recordType(
  "QualityFilter",
  inPortal(0x0E010000, 0x0E01FFFF),
  struct<QualityFilter>({
    id: u32,
    _numInts: countOf(u32, "intStatFilter"),
    _numInt64s: countOf(u32, "int64StatFilter"),
    _numBools: countOf(u32, "boolStatFilter"),
    _numFloats: countOf(u32, "floatStatFilter"),
    _numDataIds: countOf(u32, "dataIdStatFilter"),
    _numInstanceIds: countOf(u32, "instanceIdStatFilter"),
    _numStrings: countOf(u32, "stringStatFilter"),
    _numPositions: countOf(u32, "positionStatFilter"),
    intStatFilter: array(u32, "_numInts"),
    int64StatFilter: array(u32, "_numInt64s"),
    boolStatFilter: array(u32, "_numBools"),
    floatStatFilter: array(u32, "_numFloats"),
    dataIdStatFilter: array(u32, "_numDataIds"),
    instanceIdStatFilter: array(u32, "_numInstanceIds"),
    stringStatFilter: array(u32, "_numStrings"),
    positionStatFilter: array(u32, "_numPositions"),
    _numAttributes: countOf(u32, "attributeStatFilter"),
    _numVitals: countOf(u32, "attribute2ndStatFilter"),
    _numSkills: countOf(u32, "skillStatFilter"),
    attributeStatFilter: array(u32, "_numAttributes"),
    attribute2ndStatFilter: array(u32, "_numVitals"),
    skillStatFilter: array(u32, "_numSkills"),
  }),
);
