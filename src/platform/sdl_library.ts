// Finds and starts SDL2.

import { PlatformError } from "../base/errors.ts";

const SYMBOLS = {
  SDL_SetHint: { parameters: ["buffer", "buffer"], result: "i32" },
  SDL_Init: { parameters: ["u32"], result: "i32" },
  SDL_GetError: { parameters: [], result: "pointer" },
  SDL_GetVersion: { parameters: ["buffer"], result: "void" },
  SDL_CreateWindow: {
    parameters: ["buffer", "i32", "i32", "i32", "i32", "u32"],
    result: "pointer",
  },
  SDL_HideWindow: { parameters: ["pointer"], result: "void" },
  SDL_SetWindowTitle: { parameters: ["pointer", "buffer"], result: "void" },
  SDL_GetWindowFlags: { parameters: ["pointer"], result: "u32" },
  SDL_GetWindowSize: { parameters: ["pointer", "buffer", "buffer"], result: "void" },
  // Good for any window, whatever its name, and older than SDL_GetWindowSizeInPixels (2.26).
  SDL_Vulkan_GetDrawableSize: { parameters: ["pointer", "buffer", "buffer"], result: "void" },
  SDL_GetWindowWMInfo: { parameters: ["pointer", "buffer"], result: "i32" },
  SDL_GetWindowDisplayIndex: { parameters: ["pointer"], result: "i32" },
  SDL_GetDisplayDPI: { parameters: ["i32", "buffer", "pointer", "pointer"], result: "i32" },
  SDL_GetCurrentDisplayMode: { parameters: ["i32", "buffer"], result: "i32" },
  SDL_Metal_CreateView: { parameters: ["pointer"], result: "pointer" },
  SDL_SetRelativeMouseMode: { parameters: ["i32"], result: "i32" },
  SDL_PollEvent: { parameters: ["buffer"], result: "i32" },
} as const;

export type Sdl = Deno.DynamicLibrary<typeof SYMBOLS>["symbols"];

const INIT_VIDEO = 0x20;

const HINTS = {
  // SDL would turn Ctrl+C into an event, which nobody reads once the window is closed.
  SDL_NO_SIGNAL_HANDLERS: "1",
  SDL_VIDEO_ALLOW_SCREENSAVER: "1",
  SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR: "0",
  // Both SDL2 and sdl2-compat then count in pixels on Windows. Only SDL2 has a hint for scaled
  // units, and sdl2-compat would otherwise have Windows stretch a small picture.
  SDL_WINDOWS_DPI_AWARENESS: "permonitorv2",
};

/** Where SDL2 may be, and how to get it. macOS searches neither Homebrew's folders nor MacPorts'. */
function sources(): { paths: string[]; remedy: string } {
  switch (Deno.build.os) {
    case "windows":
      return { paths: ["SDL2.dll"], remedy: "put SDL2.dll, from libsdl.org, in a folder on PATH" };
    case "darwin":
      return {
        paths: ["", "/opt/homebrew/lib/", "/usr/local/lib/", "/opt/local/lib/"]
          .map((folder) => `${folder}libSDL2-2.0.0.dylib`)
          .concat("/Library/Frameworks/SDL2.framework/SDL2"),
        remedy: "install it with `brew install sdl2`",
      };
    default:
      return {
        paths: ["libSDL2-2.0.so.0"],
        remedy: "install it (on Debian or Ubuntu, `sudo apt-get install libsdl2-2.0-0`)",
      };
  }
}

export const cString = (text: string): Uint8Array<ArrayBuffer> =>
  new TextEncoder().encode(`${text}\0`);

export const cannotOpen = (cause: string): PlatformError =>
  new PlatformError(`Cannot open a window: ${cause}`);

export const lastError = (sdl: Sdl): string =>
  Deno.UnsafePointerView.getCString(sdl.SDL_GetError()!);

export const NO_DISPLAY =
  "there is no display; run on a desktop, or set DISPLAY or WAYLAND_DISPLAY";

/** SDL's units for each of the desktop's. They differ only on Windows, where 96 DPI is 100%. */
export function unitScale(sdl: Sdl, display: number, os: string = Deno.build.os): number {
  const dpi = Float32Array.of(96);
  if (os === "windows") sdl.SDL_GetDisplayDPI(display, dpi, null, null);
  return dpi[0] / 96 || 1;
}

function load(): Sdl {
  const { paths, remedy } = sources();
  let firstFailure: string | undefined;
  for (const path of paths) {
    try {
      return Deno.dlopen(path, SYMBOLS).symbols;
    } catch (error) {
      if (error instanceof Deno.errors.NotCapable) throw cannotOpen("run Deno with --allow-ffi");
      firstFailure ??= (error as Error).message;
    }
  }
  throw cannotOpen(`SDL2 did not load; ${remedy}. ${firstFailure}`);
}

/** Loads SDL2 and starts its video system, or throws a `PlatformError` that says what is lacking. */
export function startSdl(): Sdl {
  const sdl = load();
  for (const [name, value] of Object.entries(HINTS)) sdl.SDL_SetHint(cString(name), cString(value));
  if (sdl.SDL_Init(INIT_VIDEO) !== 0) throw cannotOpen(`${NO_DISPLAY} (${lastError(sdl)})`);
  return sdl;
}
