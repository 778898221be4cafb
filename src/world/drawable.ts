/**
 * An entity as drawing sees it.
 *
 * @module
 */
import type { EntityPlacement } from "../landblock/placement.ts";
import type { DetailLevel, ModelPart } from "../mesh/model.ts";

/** A model whose meshes have been asked for. */
export interface LoadedModel {
  readonly parts: readonly (Pick<ModelPart, "frame" | "scale" | "sortCenter"> & {
    readonly levels: readonly (Omit<DetailLevel, "gfxObjId"> & { meshId: number })[];
  })[];
}

/** The living particles of one emitter, good until its entity next advances. */
export interface Particles {
  readonly gfxObjId: number;
  readonly count: number;
  /** The emitter's x, y and z in the landblock. From farther than `drawDistance`, none shows. */
  readonly origin: ArrayLike<number>;
  readonly drawDistance: number;
  /** For each: x, y and z in the landblock, a quaternion w, x, y, z, scale and translucency. */
  readonly particles: Float32Array;
}

/** What drawing needs of something that changes with time. Its arrays are updated in place. */
export interface Motion {
  readonly behaviour: {
    /** If not, it only emits particles, and its body can be cached like any static. */
    readonly changesParts: boolean;
    /** Around the origin, a radius that holds its parts' origins and its whole particles. */
    readonly reach: number;
    readonly largestScale: number;
    /** Every model that its particles may have. */
    readonly particleGfxObjIds: readonly number[];
    readonly emitters?: ReadonlyMap<number, Pick<Particles, "drawDistance">>;
  };
  /** For each part: x, y, z and a quaternion w, x, y, z. */
  readonly poses: Float32Array;
  /** For each part: translucency, luminosity, and what to add to u and v. */
  readonly looks: Float32Array;
  /** In place of the entity's own. */
  readonly scale: number;
  readonly hidden: boolean;
  readonly emitters: readonly Particles[];
  advanceTo(seconds: number): unknown;
}

/** An entity as it is to be drawn from now on. It is replaced, never changed. */
export interface Drawable extends EntityPlacement {
  /** The entity's. */
  readonly id: number;
  /** `null` if it could not be read. */
  readonly model: LoadedModel | null;
  /** Shows, in one pose, from where the levels of a model with moving parts end. */
  readonly distantModel?: LoadedModel | undefined;
  readonly motion?: Motion | undefined;
  /** In the order of `motion.behaviour.particleGfxObjIds`. */
  readonly particles?: readonly (LoadedModel | null)[];
  /** The time at which its motion began, if not 0. */
  readonly startedAt?: number;
}
