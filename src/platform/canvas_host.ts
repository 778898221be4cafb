import type { CanvasEvents, PageCanvas, PagePointerEvent, PageWindow } from "./page_types.ts";
import { Pointers } from "./pointers.ts";
import type { ViewEvent, ViewHost } from "./view_host.ts";

const page = globalThis as unknown as PageWindow;

const BUTTONS = ["left", "middle", "right"] as const;

/** What one notch of a wheel reports, by `WheelEvent.deltaMode`: pixels, lines, pages. */
const WHEEL_NOTCH = [100, 3, 1];

/** These keep their meaning for the browser, so that the keyboard can always leave the canvas. */
const BROWSER_KEYS = /^(Tab|F\d+)$/;

/** For those without a mouse: what each press of a key drags, or turns the wheel. */
const KEY_DRAGS: Record<string, [dx: number, dy: number]> = {
  ArrowLeft: [-20, 0],
  ArrowRight: [20, 0],
  ArrowUp: [0, -20],
  ArrowDown: [0, 20],
};
const KEY_WHEEL: Record<string, number> = { "+": 1, "=": 1, "-": -1 };

/** A canvas of a page as the viewer's host. It has the size that the page's style gives it. */
export class CanvasHost implements ViewHost {
  /** The one that the browser prefers. */
  readonly format: GPUTextureFormat = navigator.gpu.getPreferredCanvasFormat();
  /** Pixels across. */
  width = 0;
  /** Pixels down. */
  height = 0;
  /** Pixels for each of the page's. */
  pixelRatio = 1;
  /** Whether the last input was a finger, or before any, whether the device is made for them. */
  isTouched: boolean = page.matchMedia("(pointer: coarse)").matches;

  readonly #canvas: PageCanvas;
  readonly #context: GPUCanvasContext;
  readonly #largestSide: number;
  readonly #listening = new AbortController();
  #events: ViewEvent[] = [];
  #wantsCursor = false;
  #isLeavingFlight = false;

  /** Configures the canvas for `device`, and starts to listen to its keys and pointer. */
  constructor(canvas: PageCanvas, device: GPUDevice) {
    this.#canvas = canvas;
    this.#context = canvas.getContext("webgpu") as GPUCanvasContext;
    this.#context.configure({ device, format: this.format, alphaMode: "opaque" });
    this.#largestSide = device.limits.maxTextureDimension2D;
    this.#listenToKeys();
    this.#listenToPointer();
    this.#measure();
  }

  /** The events since the last call. */
  poll(): readonly ViewEvent[] {
    if (this.#measure()) {
      this.#events.push({ type: "resize", width: this.width, height: this.height });
    }
    // Outside flight Escape would close the viewer, so it goes first, and only if flight is still on.
    if (this.#isLeavingFlight && this.#wantsCursor) {
      const escape = { code: "Escape", repeat: false };
      this.#events.unshift({ type: "keyDown", ...escape }, { type: "keyUp", ...escape });
    }
    this.#isLeavingFlight = false;
    return this.#events.splice(0);
  }

  currentView(): GPUTextureView | undefined {
    // Behind a dialog the last frame can stay, which leaves the processor to the dialog.
    const isSeen = this.width > 0 && !page.document.querySelector("dialog[open]");
    return isSeen ? this.#context.getCurrentTexture().createView() : undefined;
  }

  /** The browser shows the canvas by itself. */
  present(): void {}

  nextFrame(): Promise<void> {
    return new Promise((resolve) => page.requestAnimationFrame(() => resolve()));
  }

  captureCursor(captured: boolean): void {
    this.#wantsCursor = captured;
    this.#isLeavingFlight = false;
    // A browser may refuse, as it does just after Escape. A click then asks again.
    if (captured && !this.isTouched) this.#canvas.requestPointerLock()?.catch(() => {});
    else if (!captured && this.#hasCursor) page.document.exitPointerLock();
  }

  /** The tab's title is the page's to set. */
  setTitle(): void {}

  /** Stops listening, and frees the canvas. */
  [Symbol.dispose](): void {
    this.#listening.abort();
    this.captureCursor(false);
    this.#context.unconfigure();
  }

  get #hasCursor(): boolean {
    return page.document.pointerLockElement === this.#canvas;
  }

  #on<Name extends keyof CanvasEvents>(
    name: Name,
    listener: (event: Event & CanvasEvents[Name]) => void,
  ): void {
    this.#canvas.addEventListener(name, listener as EventListener, {
      signal: this.#listening.signal,
    });
  }

  #key(type: "keyDown" | "keyUp", code: string, repeat = false): void {
    this.#events.push({ type, code, repeat });
  }

  /** An F that has not been read yet would start flight again. */
  #leaveFlight(): void {
    this.#isLeavingFlight = true;
    this.#events = this.#events.filter((event) =>
      event.type !== "keyDown" || event.code !== "KeyF"
    );
  }

  #listenToKeys(): void {
    this.#on("keydown", (event) => {
      // So Ctrl does not descend here: with W it closes the tab, and no page can stop that.
      if (event.ctrlKey || event.metaKey || event.altKey) return;
      this.isTouched = false;
      if (!BROWSER_KEYS.test(event.code)) event.preventDefault();
      if (event.code === "Escape") this.#leaveFlight();
      else if (event.key in KEY_DRAGS) {
        const [dx, dy] = KEY_DRAGS[event.key];
        this.#events.push({ type: "mouseMove", x: 0, y: 0, dx, dy, dragging: true });
      } else if (event.key in KEY_WHEEL) {
        this.#events.push({ type: "wheel", steps: KEY_WHEEL[event.key] });
      } else this.#key("keyDown", event.code, event.repeat);
    });
    this.#on("keyup", ({ code }) => this.#key("keyUp", code));
    this.#on("blur", () => {
      this.#leaveFlight();
      this.#events.push({ type: "focusLost" });
    });
    // The browser keeps to itself the Escape that frees the cursor.
    page.document.addEventListener("pointerlockchange", () => {
      if (!this.#hasCursor && this.#wantsCursor) this.#leaveFlight();
    }, { signal: this.#listening.signal });
  }

  #listenToPointer(): void {
    const at = ({ offsetX, offsetY }: PagePointerEvent): { x: number; y: number } => ({
      x: offsetX * this.width / this.#canvas.clientWidth,
      y: offsetY * this.height / this.#canvas.clientHeight,
    });
    const button = (type: "buttonDown" | "buttonUp", event: PagePointerEvent): void => {
      const button = BUTTONS[event.button];
      if (button) this.#events.push({ type, button, ...at(event) });
    };
    const fingers = new Pointers();
    this.#on("pointerdown", (event) => {
      this.isTouched = event.pointerType === "touch";
      if (this.isTouched) fingers.press(event);
      else if (this.#wantsCursor) this.captureCursor(true);
      else if (!this.#hasCursor) this.#canvas.setPointerCapture(event.pointerId);
      button("buttonDown", event);
    });
    this.#on("pointerup", (event) => {
      fingers.release(event);
      if (!(this.isTouched && fingers.wasPinch)) button("buttonUp", event);
    });
    this.#on("pointercancel", (event) => fingers.release(event));
    let hadCursor = false;
    this.#on("pointermove", (event) => {
      const gesture = fingers.move(event);
      if (gesture) {
        const { count, dx, dy, scale } = gesture;
        if (count > 1) this.#events.push({ type: "pinch", dx, dy, scale });
        else this.#events.push({ type: "mouseMove", ...at(event), dx, dy, dragging: true });
        return;
      }
      // Catching or freeing the cursor makes it leap.
      if (hadCursor !== this.#hasCursor) return void (hadCursor = !hadCursor);
      const { movementX: dx, movementY: dy, buttons } = event;
      // In flight every move turns the view, which a cursor on its way to a button must not.
      if (this.#wantsCursor && !this.#hasCursor && buttons === 0) return;
      this.#events.push({ type: "mouseMove", ...at(event), dx, dy, dragging: buttons !== 0 });
    });
    this.#on("wheel", (event) => {
      event.preventDefault();
      this.#events.push({ type: "wheel", steps: -event.deltaY / WHEEL_NOTCH[event.deltaMode] });
    });
  }

  /** Reads the size, which is 0 while the canvas is hidden, and says whether it changed. */
  #measure(): boolean {
    const { clientWidth, clientHeight } = this.#canvas;
    const scale = clientWidth * clientHeight === 0
      ? 0
      : Math.min(page.devicePixelRatio, this.#largestSide / Math.max(clientWidth, clientHeight));
    this.pixelRatio = scale || 1;
    const [width, height] = [Math.ceil(clientWidth * scale), Math.ceil(clientHeight * scale)];
    if (width === this.width && height === this.height) return false;
    [this.width, this.height] = [width, height];
    if (width > 0) Object.assign(this.#canvas, { width, height });
    return true;
  }
}
