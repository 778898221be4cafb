/**
 * Something that the user did. Keys are named by position, as in `KeyboardEvent.code`.
 *
 * `x` and `y` are pixels of the picture, from its top left. `dx` and `dy` are in the desktop's
 * units instead, so that a drag turns as far on any display. A wheel's `steps` are positive away
 * from the user, and fractions on a touchpad. A `pinch` is two fingers, which moved together and
 * spread by the factor `scale`.
 */
export type ViewEvent =
  | { type: "quit" }
  | { type: "resize"; width: number; height: number }
  | { type: "focusLost" }
  | { type: "keyDown" | "keyUp"; code: string; repeat: boolean }
  | { type: "mouseMove"; x: number; y: number; dx: number; dy: number; dragging: boolean }
  | { type: "buttonDown" | "buttonUp"; button: "left" | "middle" | "right"; x: number; y: number }
  | { type: "pinch"; dx: number; dy: number; scale: number }
  | { type: "wheel"; steps: number };

/**
 * Where the viewer draws and gets its input: a window or a canvas, configured for one GPU device.
 * A frame is `poll`, `currentView`, a submit, `present` and `await nextFrame()`.
 */
export interface ViewHost extends Disposable {
  /** The format of the picture. It is never an `-srgb` one: the game blends stored values. */
  readonly format: GPUTextureFormat;
  /** The picture's width in pixels, 0 while minimised. Only `poll` changes it, with an event. */
  readonly width: number;
  /** The picture's height, likewise. */
  readonly height: number;
  /** Pixels for each of the desktop's units. The default is 1. */
  readonly pixelRatio?: number;
  /** Whether the user has fingers at hand, and not a mouse and keys. */
  readonly isTouched?: boolean;
  /** The events since the last call, in an array that the next call reuses. */
  poll(): readonly ViewEvent[];
  /** This frame's target, or `undefined` if there is nothing to draw on and it is to be skipped. */
  currentView(): GPUTextureView | undefined;
  /** Shows what was submitted for the current view. It does nothing in a skipped frame. */
  present(): void;
  /** Waits until the next frame is due. Messages from workers are delivered meanwhile. */
  nextFrame(): Promise<void>;
  /** Hides and holds the cursor, so that the mouse can move without end, or frees it. */
  captureCursor(captured: boolean): void;
  /** Sets the title of the window. */
  setTitle(title: string): void;
}
