import type { CameraController } from "../camera/camera_controller.ts";
import type { ViewEvent } from "../platform/view_host.ts";
import type { CameraCollision } from "./camera_collision.ts";
import type { HudRow } from "./hud/hud_state.ts";
import type { Layers } from "./scene.ts";

export const KEY_HELP: readonly HudRow[] = [
  ["Drag, wheel", "turn, zoom"],
  ["F", "fly or orbit"],
  ["W A S D", "fly; Shift is faster"],
  ["Space, C", "up, down"],
  ["Click", "pick"],
  ["[ ]", "time of day"],
  ["G", "wireframe"],
  ["H", "hide this"],
  ["Esc", "leave"],
];

export const KEY_HELP_WITH_CONTENT: readonly HudRow[] = KEY_HELP.toSpliced(
  5,
  0,
  ["E", "enter the picked portal"],
  ["N, X", "names, hidden things"],
);

const LAYER_KEYS: Record<string, keyof Layers | undefined> = {
  KeyG: "wireframe",
  KeyN: "labels",
  KeyX: "markers",
};

export const TOUCH_HELP: readonly HudRow[] = [
  ["Drag", "turn"],
  ["Pinch", "zoom"],
  ["Two fingers", "move"],
  ["Tap", "pick"],
];

/** What the keys and buttons do, besides steering. */
export interface Actions {
  close(): void;
  toggleHud(): void;
  toggleLayer(layer: keyof Layers): void;
  /** The one that is picked. */
  enterPortal(): void;
  /** From outside a dungeon. */
  returnInside(): void;
  /** By a fraction of the day. */
  shiftTime(by: number): void;
  /** At a pixel, or with none, at the middle of the picture. */
  pick(at?: { x: number; y: number }): void;
}

const TIME_STEP = 1 / 96;
/** A press that travels further than this many pixels is a drag, and no click. */
const CLICK_SLOP = 4;

/** Turns a host's events into camera moves and actions. */
export class Controls {
  readonly #cameras: CameraController;
  readonly #collision: CameraCollision;
  readonly #actions: Actions;
  #travel = Infinity;

  constructor(cameras: CameraController, collision: CameraCollision, actions: Actions) {
    this.#collision = collision;
    this.#cameras = cameras;
    this.#actions = actions;
  }

  handle(event: ViewEvent): void {
    const cameras = this.#cameras;
    switch (event.type) {
      case "quit":
        return this.#actions.close();
      case "keyDown":
        this.#press(event.code, event.repeat);
        return cameras.keyDown(event.code);
      case "keyUp":
        return cameras.keyUp(event.code);
      case "focusLost":
        return cameras.releaseKeys();
      case "wheel":
        return this.#collision.steer(() => cameras.wheel(event.steps), { isDrag: false });
      case "pinch":
        this.#travel = Infinity;
        this.#collision.steer(() => cameras.pinch(event.scale), { isDrag: false });
        return this.#collision.steer(() => cameras.pan(event.dx, event.dy), { isDrag: false });
      case "mouseMove":
        this.#travel += Math.abs(event.dx) + Math.abs(event.dy);
        if (!event.dragging) return cameras.mouseMove(event.dx, event.dy, false);
        return this.#collision.steer(() => cameras.mouseMove(event.dx, event.dy, true), {
          isDrag: true,
        });
      case "buttonDown":
        this.#travel = event.button === "left" ? 0 : Infinity;
        return;
      case "buttonUp":
        // In flight the cursor is hidden, and the middle of the picture is what one aims with.
        if (this.#travel <= CLICK_SLOP) {
          this.#actions.pick(cameras.mode === "fly" ? undefined : event);
        }
        this.#travel = Infinity;
    }
  }

  #press(code: string, isRepeat: boolean): void {
    if (code === "BracketLeft") this.#actions.shiftTime(-TIME_STEP);
    if (code === "BracketRight") this.#actions.shiftTime(TIME_STEP);
    if (isRepeat) return;
    if (LAYER_KEYS[code]) this.#actions.toggleLayer(LAYER_KEYS[code]);
    if (code === "KeyE") this.#actions.enterPortal();
    if (code === "KeyR") this.#actions.returnInside();
    if (code === "KeyH") this.#actions.toggleHud();
  }
}
