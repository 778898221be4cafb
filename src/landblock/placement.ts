import type { Frame } from "../space/frame.ts";

/** What put an entity in the world. All but `spawn` come from the dats. */
export type EntityKind = "static" | "building" | "scenery" | "cell" | "cellStatic" | "spawn";

/** A model and where it stands. */
export interface EntityPlacement {
  /** What put it there. Buildings and cells show only textured slots, so that doorways are open. */
  readonly kind: EntityKind;
  /** A GfxObj or a Setup, or for a cell, the EnvCell. */
  readonly sourceId: number;
  /** The landblock that owns it, `0xXXYY`. */
  readonly landblock: number;
  /** The low half of its cell's id, if it is indoors. */
  readonly cell?: number;
  /**
   * For a static of a room that sticks out of its building: about how much of it does, up to 1. It
   * then shows from outdoors too, and past a half it has the outdoor light.
   */
  readonly outdoorShare?: number;
  /** Relative to the landblock's south-west corner. */
  readonly frame: Frame;
  /** Scales the whole model. */
  readonly scale: number;
}
