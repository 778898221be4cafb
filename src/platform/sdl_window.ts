import { decodeEvent, EVENT_BYTES } from "./sdl_events.ts";
import { cannotOpen, cString, lastError, type Sdl, startSdl, unitScale } from "./sdl_library.ts";
import { nativeHandles } from "./sdl_surface.ts";
import type { ViewEvent, ViewHost } from "./view_host.ts";

const POSITION_CENTRED = 0x2FFF0000;
const HIDDEN = 0x08;
const RESIZABLE = 0x20;
const MINIMISED = 0x40;
const HIGH_DPI = 0x2000;

/** A surface that fails again and again is configured anew no more often than this. */
const RENEWAL_INTERVAL_MS = 1000;

/** How a window starts. Its size is in the desktop's units; a dense display gives more pixels. */
export interface WindowOptions {
  title: string;
  width: number;
  height: number;
}

/**
 * Opens a native window that `device` draws in, one at a time in a process. If it cannot, it throws
 * a `PlatformError` that names the cause and the remedy.
 */
export async function openWindow(device: GPUDevice, options: WindowOptions): Promise<ViewHost> {
  if (!Deno.UnsafeWindowSurface) throw cannotOpen("run Deno with --unstable-webgpu");
  const sdl = startSdl();
  const { title } = options;
  const [width, height] = [options.width, options.height].map((side) =>
    Math.round(side * unitScale(sdl, 0))
  );
  const at = POSITION_CENTRED;
  const handle = sdl.SDL_CreateWindow(cString(title), at, at, width, height, RESIZABLE | HIGH_DPI);
  if (!handle) throw cannotOpen(lastError(sdl));
  const native = nativeHandles(sdl, handle);

  device.pushErrorScope("validation");
  try {
    const surface = new Deno.UnsafeWindowSurface({ ...native, width, height });
    const window = new SdlWindow(sdl, handle, surface, device);
    presentBlank(window, device);
    return window;
  } catch (error) {
    sdl.SDL_HideWindow(handle);
    throw cannotOpen(
      `the GPU driver cannot present to it (${(error as Error).message}). ` +
        "Install a Vulkan driver (on Debian or Ubuntu, `sudo apt-get install mesa-vulkan-drivers`)",
    );
  } finally {
    await device.popErrorScope();
  }
}

/** Only a real frame shows whether an adapter can present. Deno's OpenGL fallback cannot. */
function presentBlank(host: ViewHost, device: GPUDevice): void {
  const view = host.currentView();
  if (!view) return;
  const encoder = device.createCommandEncoder({ label: "blank frame" });
  encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: "clear", storeOp: "store" }] })
    .end();
  device.queue.submit([encoder.finish()]);
  host.present();
}

export class SdlWindow implements ViewHost {
  readonly format = "bgra8unorm";
  width = 0;
  height = 0;
  pixelRatio = 1;

  readonly #sdl: Sdl;
  readonly #handle: Deno.PointerValue;
  readonly #surface: Deno.UnsafeWindowSurface;
  readonly #context: GPUCanvasContext;
  readonly #device: GPUDevice;
  readonly #largestSide: number;
  readonly #events: ViewEvent[] = [];
  readonly #eventBytes = new Uint8Array(EVENT_BYTES);
  readonly #event = new DataView(this.#eventBytes.buffer);
  readonly #outWidth = new Int32Array(1);
  readonly #outHeight = new Int32Array(1);
  /** An SDL_DisplayMode: format, width, height, refresh rate and a pointer. */
  readonly #displayMode = new Int32Array(6);
  #pixelsPerUnit = 1;
  #unitScale = 1;
  #needsConfiguring = true;
  #mayRenewAt = 0;
  #view: GPUTextureView | undefined;
  #frameDue = 0;

  constructor(
    sdl: Sdl,
    handle: Deno.PointerValue,
    surface: Deno.UnsafeWindowSurface,
    device: GPUDevice,
  ) {
    this.#sdl = sdl;
    this.#handle = handle;
    this.#surface = surface;
    this.#context = surface.getContext("webgpu") as GPUCanvasContext;
    this.#device = device;
    this.#largestSide = device.limits.maxTextureDimension2D;
    this.#measure();
  }

  poll(): readonly ViewEvent[] {
    this.#events.length = 0;
    while (this.#sdl.SDL_PollEvent(this.#eventBytes)) {
      const event = decodeEvent(this.#event, this.#pixelsPerUnit, this.#unitScale);
      if (event) this.#events.push(event);
    }
    if (this.#measure()) {
      this.#events.push({ type: "resize", width: this.width, height: this.height });
    }
    return this.#events;
  }

  currentView(): GPUTextureView | undefined {
    if (this.#view || this.width === 0) return this.#view;
    if (this.#needsConfiguring) this.#configure();
    try {
      this.#view = this.#context.getCurrentTexture().createView();
      this.#mayRenewAt = 0;
    } catch (error) {
      // Deno's one word for an outdated, lost or timed-out surface, which configuring renews. It is
      // also its word for a window that macOS has covered, which SDL2 cannot tell.
      if (!(error as Error).message.includes("Invalid Surface Status")) throw error;
      this.#needsConfiguring = performance.now() >= this.#mayRenewAt;
      if (this.#needsConfiguring) this.#mayRenewAt = performance.now() + RENEWAL_INTERVAL_MS;
    }
    return this.#view;
  }

  present(): void {
    if (!this.#view) return;
    this.#view = undefined;
    this.#surface.present();
  }

  nextFrame(): Promise<void> {
    const display = this.#sdl.SDL_GetWindowDisplayIndex(this.#handle);
    this.#sdl.SDL_GetCurrentDisplayMode(display, this.#displayMode);
    // A little faster than the display, so that where presenting waits for it, that sets the pace.
    const interval = 1000 / ((this.#displayMode[3] || 60) + 1);
    const now = performance.now();
    this.#frameDue = Math.max(this.#frameDue + interval, now);
    return new Promise((resolve) => setTimeout(resolve, this.#frameDue - now));
  }

  captureCursor(captured: boolean): void {
    this.#sdl.SDL_SetRelativeMouseMode(Number(captured));
  }

  setTitle(title: string): void {
    this.#sdl.SDL_SetWindowTitle(this.#handle, cString(title));
  }

  /** Only hides it: Deno frees the surface at exit, and crashes if the window has gone by then. */
  [Symbol.dispose](): void {
    this.captureCursor(false);
    this.#sdl.SDL_HideWindow(this.#handle);
  }

  /** Reads the size, and says whether it changed. Moving to a denser display sends no size event. */
  #measure(): boolean {
    const sdl = this.#sdl;
    sdl.SDL_GetWindowSize(this.#handle, this.#outWidth, this.#outHeight);
    const units = this.#outWidth[0];
    sdl.SDL_Vulkan_GetDrawableSize(this.#handle, this.#outWidth, this.#outHeight);
    const empty = (sdl.SDL_GetWindowFlags(this.#handle) & (HIDDEN | MINIMISED)) !== 0 ||
      this.#outWidth[0] * this.#outHeight[0] === 0;
    const width = empty ? 0 : Math.min(this.#outWidth[0], this.#largestSide);
    const height = empty ? 0 : Math.min(this.#outHeight[0], this.#largestSide);
    if (width === this.width && height === this.height) return false;
    this.width = width;
    this.height = height;
    this.#pixelsPerUnit = this.#outWidth[0] / units || 1;
    this.#unitScale = unitScale(sdl, sdl.SDL_GetWindowDisplayIndex(this.#handle));
    this.pixelRatio = this.#pixelsPerUnit * this.#unitScale;
    this.#needsConfiguring = true;
    return true;
  }

  #configure(): void {
    // While it is configured, each of the two sizes would rebuild the swap chain.
    this.#context.unconfigure();
    this.#surface.width = this.width;
    this.#surface.height = this.height;
    this.#context.configure({ device: this.#device, format: this.format, alphaMode: "opaque" });
    this.#needsConfiguring = false;
  }
}
