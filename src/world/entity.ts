import type { AssetKey } from "../assets/requests.ts";
import type { EntityPlacement } from "../landblock/placement.ts";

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
    readonly switchesLights?: boolean;
    /** Every model that its particles may have. */
    readonly particleGfxObjIds: readonly number[];
  };
  /** For each part: x, y, z and a quaternion w, x, y, z. */
  readonly poses: Float32Array;
  /** For each part: translucency, luminosity, and what to add to u and v. */
  readonly looks: Float32Array;
  /** In place of the entity's own. */
  readonly scale: number;
  readonly hidden: boolean;
  readonly lightsOn: boolean;
  readonly emitters: readonly Particles[];
  advanceTo(seconds: number): unknown;
}

/** Something that lives in a world. */
export interface Entity extends EntityPlacement {
  /** Unique in its world, whatever the landblock. */
  readonly id: number;
  /** The model that it shows, if that is not simply `sourceId`. */
  readonly modelKey?: AssetKey;
  readonly motion?: Motion;
  /** The time at which its motion began, if not 0. */
  readonly startedAt?: number;
}
