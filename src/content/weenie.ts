/**
 * What a server's database says of a thing, and of where it stands.
 *
 * @module
 */
import type { SubPalette } from "../records/appearance.ts";
import type { Position } from "../space/places.ts";

/** What lists and searches need of a weenie. */
export interface WeenieSummary {
  /** Its number: the weenie class id. */
  readonly wcid: number;
  /** Its unique name, such as `"ratgrey"`. One that was read from JSON has none, which is `""`. */
  readonly className: string;
  /** What players see, such as `"Grey Rat"`; or else the class name. */
  readonly name: string;
  /** Its kind, such as 7 for a portal. */
  readonly type: number;
}

/** Something that a weenie wears, carries or sells. */
export interface CreateListRow {
  /** Bits: 0x1 is carried, 0x2 worn or held, 0x4 sold, and 0x8 left to chance. */
  readonly destination: number;
  /** The item, or 0 for nothing. */
  readonly wcid: number;
  /** How many. */
  readonly stackSize: number;
  /** Its dye, or 0 for its own. */
  readonly template: number;
  /** Its shade or, if it is left to chance, its probability. */
  readonly shade: number;
}

/** Something that a generator makes. */
export interface GeneratorRow {
  /** A running total over the rows, or -1 for always. */
  readonly probability: number;
  /** What it makes. */
  readonly wcid: number;
  /** How many at a time. */
  readonly initCreate: number;
  /** How many at most, or -1 for no limit. */
  readonly maxCreate: number;
  /** Bits: 0x2 is scattered, 0x4 at `position`, 0x8 or 0x20 inside it, and 0x40 treasure. */
  readonly whereCreate: number;
  /** The dye, or 0 for the weenie's own. */
  readonly template: number;
  /** The shade, or 0 for the weenie's own. */
  readonly shade: number;
  /** With a cell of 0, it is an offset from the generator. */
  readonly position: Position;
}

/** A kind of thing: a door, a rat, a shirt. Properties are keyed by their numbers. */
export interface Weenie extends WeenieSummary {
  /** Its integers. */
  readonly ints: ReadonlyMap<number, number>;
  /** Its large integers. */
  readonly int64s: ReadonlyMap<number, number>;
  /** Its switches. */
  readonly bools: ReadonlyMap<number, boolean>;
  /** Its fractions. */
  readonly floats: ReadonlyMap<number, number>;
  /** Its texts. */
  readonly strings: ReadonlyMap<number, string>;
  /** Its ids, most of which are those of records in the dats. */
  readonly dataIds: ReadonlyMap<number, number>;
  /** The guids of instances that it refers to. */
  readonly instanceIds: ReadonlyMap<number, number>;
  /** Its places. 2 is where a portal leads. */
  readonly positions: ReadonlyMap<number, Position>;
  /** What it wears, carries and sells. */
  readonly createList: readonly CreateListRow[];
  /** What it makes. A weenie that has any is a generator. */
  readonly generatorRows: readonly GeneratorRow[];
  /** With the next two, a ready-made look for a creature that wears nothing. */
  readonly animPartChanges: { partIndex: number; partId: number }[];
  /** Its swapped textures. */
  readonly textureChanges: { partIndex: number; oldTexture: number; newTexture: number }[];
  /** Its changed colours. */
  readonly subPalettes: SubPalette[];
}

/** A weenie put in the world. */
export interface Instance {
  /** Its number, which is unique in the world. */
  readonly guid: number;
  /** What it is. */
  readonly wcid: number;
  /** As stored: a cell may end in 0000 for outdoors, and a rotation may not be of unit length. */
  readonly position: Position;
  /** If so, it exists only through a link from a parent. */
  readonly isLinkChild: boolean;
}

/** Joins two instances: a generator to what it makes, or a door to its lever. */
export interface InstanceLink {
  /** The parent's guid. */
  readonly parent: number;
  /** The child's guid. */
  readonly child: number;
}

/** A generator that stands in the open land. */
export interface Encounter {
  /** The generator. */
  readonly wcid: number;
  /** Its cell's column, from 0 to 7. */
  readonly cellX: number;
  /** Its cell's row, from 0 to 7. */
  readonly cellY: number;
}

/** The rows of one landblock. */
export interface LandblockRows {
  /** In order of guid. */
  readonly instances: Instance[];
  /** Those whose parent is here. */
  readonly links: InstanceLink[];
  /** Its generators in the open land. */
  readonly encounters: Encounter[];
}

/** Something that a creature may be given to wear or hold. */
export interface TreasureRow {
  /** The item. */
  readonly wcid: number;
  /** Its dye, or 0 for its own. */
  readonly template: number;
  /** Its shade, or 0 for its own. */
  readonly shade: number;
  /** Its share of one roll for its set. */
  readonly probability: number;
  /** Whether a new set begins here. */
  readonly startsSet: boolean;
  /** Whether the next rows count only if this one was picked. */
  readonly hasSubSet: boolean;
  /** Whether such rows end before this one. */
  readonly continuesPreviousSet: boolean;
}
