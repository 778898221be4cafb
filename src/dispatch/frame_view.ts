import type { VisibleSet } from "../world/visibility.ts";

/** What a frame is to show. */
export interface FrameView extends VisibleSet {
  /** The time of animations. */
  readonly seconds: number;
  /** Whether the eye is in a cell. */
  readonly isEyeIndoors?: boolean;
  /** Whether emitters show from any distance, as they should on a model that is shown by itself. */
  readonly showsFarEmitters?: boolean;
}
