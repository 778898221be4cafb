import { FlyCamera } from "./fly_camera.ts";
import { OrbitCamera } from "./orbit_camera.ts";

const SHIFT_BOOST = 4;
/** In flight, two fingers go as far in a pixel as a key does in this time. */
const SECONDS_PER_PIXEL = 0.004;

/** Which camera is in use. */
export type CameraMode = "orbit" | "fly";

/** What a {@link CameraController} announces. */
export interface CameraListener {
  /** The mode has changed. The cursor should be captured in fly mode, and free otherwise. */
  onModeChange?(mode: CameraMode): void;
  /** Escape was pressed in orbit mode. */
  onClose?(): void;
}

/** Steers an orbit and a fly camera by mouse and keys, which are named as in `KeyboardEvent.code`. */
export class CameraController {
  /** The camera at the start. */
  readonly orbit: OrbitCamera = new OrbitCamera();
  /** The camera after F. */
  readonly fly: FlyCamera = new FlyCamera();
  readonly #listener: CameraListener;
  readonly #held = new Set<string>();
  #mode: CameraMode = "orbit";

  /** Starts in orbit mode. */
  constructor(listener: CameraListener = {}) {
    this.#listener = listener;
  }

  /** The camera in use. */
  get camera(): OrbitCamera | FlyCamera {
    return this.#mode === "fly" ? this.fly : this.orbit;
  }

  /** Which camera is in use. Changing it keeps the eye and the direction. */
  get mode(): CameraMode {
    return this.#mode;
  }

  set mode(mode: CameraMode) {
    if (mode === this.#mode) return;
    if (mode === "fly") this.fly.place(this.orbit.eye, this.orbit.heading, this.orbit.pitch);
    else this.orbit.takeOver(this.fly);
    this.#mode = mode;
    this.#listener.onModeChange?.(mode);
  }

  /** Gives both cameras the shape of the picture. */
  resize(width: number, height: number): void {
    this.orbit.aspect = this.fly.aspect = width / height;
  }

  /** The mouse moved by some pixels. In flight that looks around; in orbit only a drag turns. */
  mouseMove(dx: number, dy: number, dragging: boolean): void {
    if (this.#mode === "fly") this.fly.look(dx, dy);
    else if (dragging) this.orbit.drag(dx, dy);
  }

  /** The wheel turned away from the user. In orbit that zooms in; in flight it raises the speed. */
  wheel(steps: number): void {
    if (this.#mode === "fly") this.fly.accelerate(steps);
    else this.orbit.zoom(steps);
  }

  /** Two fingers spread by a factor. In orbit that zooms in; in flight it moves along the view. */
  pinch(scale: number): void {
    const { fly, orbit } = this;
    if (this.#mode === "orbit") return orbit.magnify(scale);
    const metres = fly.speed * Math.log(scale);
    fly.place(
      fly.eye.map((value, axis) => value + fly.forward[axis] * metres),
      fly.heading,
      fly.pitch,
    );
  }

  /** Two fingers moved by some pixels, and take the world with them. The camera stays as high. */
  pan(dx: number, dy: number): void {
    if (this.#mode === "orbit") this.orbit.pan(dx, dy);
    else this.fly.move(dy, -dx, 0, Math.hypot(dx, dy) * SECONDS_PER_PIXEL);
  }

  /** F switches the mode; Escape leaves fly mode, or asks to close. A held key acts only once. */
  keyDown(code: string): void {
    if (this.#held.has(code)) return;
    this.#held.add(code);
    if (code === "KeyF") this.mode = this.#mode === "fly" ? "orbit" : "fly";
    if (code !== "Escape") return;
    if (this.#mode === "fly") this.mode = "orbit";
    else this.#listener.onClose?.();
  }

  /** A key was let go. */
  keyUp(code: string): void {
    this.#held.delete(code);
  }

  /** Lets go of every key. Call it on losing the focus, when releases stop arriving. */
  releaseKeys(): void {
    this.#held.clear();
  }

  /** Flies for a frame by the keys that are held: W, A, S, D, Space, Ctrl or C, and Shift for speed. */
  update(seconds: number): void {
    if (this.#mode !== "fly") return;
    const ahead = this.#holds("KeyW") - this.#holds("KeyS");
    const right = this.#holds("KeyD") - this.#holds("KeyA");
    const up = this.#holds("Space") -
      (this.#holds("ControlLeft", "ControlRight") || this.#holds("KeyC"));
    const boost = this.#holds("ShiftLeft", "ShiftRight") ? SHIFT_BOOST : 1;
    this.fly.move(ahead, right, up, seconds * boost);
  }

  #holds(code: string, twin = code): number {
    return Number(this.#held.has(code) || this.#held.has(twin));
  }
}
