// The parts of the DOM that `CanvasHost` uses. A Deno project has no DOM types unless it asks for
// them, and JSR lets no package ask on its behalf.

/** Of a `PointerEvent`. */
export interface PagePointerEvent {
  pointerId: number;
  pointerType: string;
  isPrimary: boolean;
  button: number;
  buttons: number;
  offsetX: number;
  offsetY: number;
  movementX: number;
  movementY: number;
}

interface PageKeyEvent extends Record<"ctrlKey" | "metaKey" | "altKey" | "repeat", boolean> {
  code: string;
  key: string;
}

export interface CanvasEvents
  extends Record<`pointer${"down" | "up" | "move" | "cancel"}`, PagePointerEvent> {
  keydown: PageKeyEvent;
  keyup: PageKeyEvent;
  blur: unknown;
  wheel: { deltaY: number; deltaMode: number };
}

/** An `HTMLCanvasElement`. */
export interface PageCanvas extends EventTarget {
  /** In the page's pixels. */
  readonly clientWidth: number;
  /** In the page's pixels. */
  readonly clientHeight: number;
  /** Gives a `GPUCanvasContext`. */
  getContext(kind: "webgpu"): unknown;
  /** Older browsers give no promise. */
  requestPointerLock(): Promise<void> | undefined;
  /** Keeps a drag going outside the canvas. */
  setPointerCapture(pointerId: number): void;
}

export interface PageWindow {
  readonly devicePixelRatio: number;
  readonly document: EventTarget & {
    readonly pointerLockElement: unknown;
    exitPointerLock(): void;
    querySelector(selectors: string): unknown;
  };
  matchMedia(query: string): { matches: boolean };
  requestAnimationFrame(callback: () => void): unknown;
}
