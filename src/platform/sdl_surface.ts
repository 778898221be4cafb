// From an SDL window to the handles that WebGPU draws on.

import { cannotOpen, NO_DISPLAY, type Sdl } from "./sdl_library.ts";

type Handles = Omit<ConstructorParameters<typeof Deno.UnsafeWindowSurface>[0], "width" | "height">;

const SYSWM = { windows: 1, x11: 2, cocoa: 4, wayland: 6 };

/** Reads SDL_SysWMinfo: a version, the window system at byte 4, and its pointers from byte 8. */
export function nativeHandles(sdl: Sdl, window: Deno.PointerValue): Handles {
  const info = new Uint8Array(128);
  const view = new DataView(info.buffer);
  const pointer = (index: number): Deno.PointerValue =>
    Deno.UnsafePointer.create(view.getBigUint64(8 + 8 * index, true));
  sdl.SDL_GetVersion(info);
  // With no display SDL starts all the same, on its offscreen driver, and only this call fails.
  const known = sdl.SDL_GetWindowWMInfo(window, info);
  switch (known && view.getUint32(4, true)) {
    case SYSWM.x11:
      return { system: "x11", displayHandle: pointer(0), windowHandle: pointer(1) };
    case SYSWM.wayland:
      return { system: "wayland", displayHandle: pointer(0), windowHandle: pointer(1) };
    case SYSWM.windows: // HWND, HDC, HINSTANCE
      return { system: "win32", windowHandle: pointer(0), displayHandle: pointer(2) };
    case SYSWM.cocoa: {
      // The info holds only the NSWindow. Deno draws on an NSView, and refuses a null windowHandle.
      const nsView = sdl.SDL_Metal_CreateView(window);
      return { system: "cocoa", windowHandle: nsView, displayHandle: nsView };
    }
    default:
      throw cannotOpen(NO_DISPLAY);
  }
}
