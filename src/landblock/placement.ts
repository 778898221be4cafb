import type { Frame } from "../space/frame.ts";
import type { PlacedBy } from "../space/placed_by.ts";
import type { Position } from "../space/places.ts";

/** What put an entity in the world: a server's content, a program, or for the rest, the dats. */
export type EntityKind =
  | "static"
  | "building"
  | "scenery"
  | "cell"
  | "cellStatic"
  | "weenie"
  | "spawn";

/** What a server's content says of an entity. */
export interface WeenieFacts {
  /** The number of its weenie. */
  readonly wcid: number;
  /** Unique in the world, and the same whenever its landblock loads. */
  readonly guid: number;
  /** What players see it called. */
  readonly name: string;
  /** Whether players do not see it. Such a one exists only while markers are shown. */
  readonly isHidden: boolean;
  /** Where it leads, if it is a portal. */
  readonly destination?: Readonly<Position>;
}

/** A model and where it stands. */
export interface EntityPlacement {
  /** What put it there. */
  readonly kind: EntityKind;
  /** A GfxObj or a Setup, or for a cell, the EnvCell. */
  readonly sourceId: number;
  /** The landblock that owns it, `0xXXYY`. */
  readonly landblock: number;
  /** The low half of its cell's id, if it is indoors. */
  readonly cell?: number;
  /**
   * For a static of a cell that sticks out of its building: about how much of it does, up to 1. It
   * then shows from outdoors too, and past a half it has the outdoor light.
   */
  readonly outdoorShare?: number;
  /** Relative to the landblock's south-west corner. */
  readonly frame: Frame;
  /** Scales the whole model. */
  readonly scale: number;
  /** The entry that places it. A cell has none, since its EnvCell is its `sourceId`. */
  readonly placedBy?: PlacedBy;
  /** Only for a weenie. */
  readonly weenie?: WeenieFacts;
}

/** Buildings and cells are shells: they show only textured slots, so that doorways are open. */
export function isShell(kind: EntityKind): boolean {
  return kind === "building" || kind === "cell";
}
