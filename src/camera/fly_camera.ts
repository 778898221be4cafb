import { clamp } from "../base/math.ts";
import { PerspectiveCamera } from "./perspective_camera.ts";

const RADIANS_PER_PIXEL = 0.003;
const SPEED_STEP = 1.25;
const SLOWEST = 1;
const FASTEST = 10_000;

/** A camera that flies freely. */
export class FlyCamera extends PerspectiveCamera {
  /** Metres a second. */
  speed = 100;

  /** Stands it at `eye`. Both angles are radians: `heading` from north, `pitch` up from level. */
  place(eye: ArrayLike<number>, heading: number, pitch: number): void {
    this.eye.set(eye);
    this.aim(heading, pitch);
  }

  /** Follows the mouse, whose `dx` is to the right and `dy` down, in pixels. */
  look(dx: number, dy: number): void {
    this.aim(this.heading + dx * RADIANS_PER_PIXEL, this.pitch - dy * RADIANS_PER_PIXEL);
  }

  /** Flies at `speed` in a direction whose `ahead` and `right` are level, whatever the pitch. */
  move(ahead: number, right: number, up: number, seconds: number): void {
    const length = Math.sqrt(ahead * ahead + right * right + up * up);
    if (length === 0) return;
    const step = this.speed * seconds / length;
    const sin = Math.sin(this.heading);
    const cos = Math.cos(this.heading);
    this.eye[0] += (ahead * sin + right * cos) * step;
    this.eye[1] += (ahead * cos - right * sin) * step;
    this.eye[2] += up * step;
  }

  /** Raises the speed by a quarter for each step of the wheel, or lowers it. */
  accelerate(steps: number): void {
    this.speed = clamp(this.speed * SPEED_STEP ** steps, SLOWEST, FASTEST);
  }
}
