import { clamp } from "../base/math.ts";
import { PerspectiveCamera } from "./perspective_camera.ts";

const RADIANS_PER_PIXEL = 0.005;
const LOWEST = 0.1;
const HIGHEST = 1.5;
const ZOOM_STEP = 0.9;
const NEAREST = 0.5;
const FARTHEST = 100_000;
/** A pan goes this share of the distance for each pixel, and no slower than from 8 m. */
const PAN_PER_PIXEL = 0.002;
const LEAST_PAN_DISTANCE = 8;

/** A camera that circles a target. */
export class OrbitCamera extends PerspectiveCamera {
  /** What it looks at, in world metres. */
  readonly target: Float64Array = new Float64Array(3);
  #distance = 300;

  /** Starts 300 m from the origin, looking north and down at it. */
  constructor() {
    super();
    this.#circle(0, 0.6);
  }

  /** Metres from the eye to the target. */
  get distance(): number {
    return this.#distance;
  }

  /**
   * Looks at `target` from `distance` metres, facing `heading` and from `elevation` above it. Both
   * are radians, and `elevation` is `-pitch`.
   */
  place(target: ArrayLike<number>, distance: number, heading: number, elevation: number): void {
    this.target.set(target);
    this.#distance = distance;
    this.#circle(heading, elevation);
  }

  /** Takes the eye and direction of another camera, and circles the point at `distance` ahead. */
  takeOver({ eye, forward, heading, pitch }: PerspectiveCamera): void {
    for (let axis = 0; axis < 3; axis++) {
      this.target[axis] = eye[axis] + forward[axis] * this.#distance;
    }
    this.#circle(heading, -pitch);
  }

  /** Turns the world with the mouse, whose `dx` is to the right and `dy` down, in pixels. */
  drag(dx: number, dy: number): void {
    // A flight can end outside the limits. From there the view may only come nearer, without a jump.
    const from = -this.pitch;
    const to = clamp(
      from + dy * RADIANS_PER_PIXEL,
      Math.min(from, LOWEST),
      Math.max(from, HIGHEST),
    );
    this.#circle(this.heading + dx * RADIANS_PER_PIXEL, to);
  }

  /** Comes a tenth nearer for each step of the wheel, or backs away. */
  zoom(steps: number): void {
    this.magnify(ZOOM_STEP ** -steps);
  }

  /** Makes what is at the target look larger by a factor. */
  magnify(factor: number): void {
    this.#distance = clamp(this.#distance / factor, NEAREST, FARTHEST);
    this.#circle(this.heading, -this.pitch);
  }

  /** Moves the target level, so that the world follows `dx` to the right and `dy` down, in pixels. */
  pan(dx: number, dy: number): void {
    const step = PAN_PER_PIXEL * Math.max(this.#distance, LEAST_PAN_DISTANCE);
    const [sin, cos] = [Math.sin(this.heading), Math.cos(this.heading)];
    this.target[0] += (dy * sin - dx * cos) * step;
    this.target[1] += (dy * cos + dx * sin) * step;
    this.#circle(this.heading, -this.pitch);
  }

  #circle(heading: number, elevation: number): void {
    this.aim(heading, -elevation);
    for (let axis = 0; axis < 3; axis++) {
      this.eye[axis] = this.target[axis] - this.forward[axis] * this.#distance;
    }
  }
}
