import type { Frame } from "../space/frame.ts";
import type { PlacedBy } from "../space/placed_by.ts";

/** What put an entity in the world. All but `spawn` come from the dats. */
export type EntityKind = "static" | "building" | "scenery" | "cell" | "cellStatic" | "spawn";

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
}

/** Buildings and cells are shells: they show only textured slots, so that doorways are open. */
export function isShell(kind: EntityKind): boolean {
  return kind === "building" || kind === "cell";
}
