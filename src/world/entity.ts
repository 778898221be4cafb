import type { Frame } from "../space/frame.ts";

/** What put an entity in the world. */
export type EntityKind = "static" | "building";

/** A model and where it stands. */
export interface EntityPlacement {
  /** What put it there. A building shows only its textured slots, so that its doorways are open. */
  readonly kind: EntityKind;
  /** A GfxObj or a Setup. */
  readonly sourceId: number;
  /** The landblock that owns it, `0xXXYY`. */
  readonly landblock: number;
  /** The low half of its cell's id, if it is indoors. */
  readonly cell?: number;
  /** Relative to the landblock's south-west corner. */
  readonly frame: Frame;
  /** Scales the whole model. */
  readonly scale: number;
}

/** Something that lives in a world. */
export interface Entity extends EntityPlacement {
  /** Unique in its world, whatever the landblock. */
  readonly id: number;
  /**
   * If it is animated, the pose of each part as x, y, z and a quaternion w, x, y, z. Every frame
   * reads these numbers and `frame` anew, so they can be changed in place.
   */
  readonly poses?: Float32Array;
}
