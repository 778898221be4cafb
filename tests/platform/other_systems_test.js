// What macOS and Windows do, by their documentation, played by stand-ins for SDL and the surface.

import { assert, assertEquals } from "@std/assert";
import { decodeEvent, EVENT_BYTES } from "../../src/platform/sdl_events.ts";
import { unitScale } from "../../src/platform/sdl_library.ts";
import { SdlWindow } from "../../src/platform/sdl_window.ts";

function fakeWindow() {
  const state = { flags: 0, isCovered: false, configured: 0 };
  const size = (_, width, height) => [width[0], height[0]] = [640, 480];
  const sdl = {
    SDL_GetWindowSize: size,
    SDL_Vulkan_GetDrawableSize: size,
    SDL_GetWindowFlags: () => state.flags,
    SDL_GetWindowDisplayIndex: () => 0,
    SDL_GetDisplayDPI() {},
    SDL_PollEvent: () => 0,
  };
  const context = {
    configure: () => state.configured++,
    unconfigure() {},
    getCurrentTexture() {
      if (state.isCovered) throw new Error("Invalid Surface Status");
      return { createView: () => "view" };
    },
  };
  const surface = { getContext: () => context, present() {} };
  const window = new SdlWindow(sdl, null, surface, { limits: { maxTextureDimension2D: 8192 } });
  const frame = () => {
    window.poll();
    const view = window.currentView();
    window.present();
    return view;
  };
  return { state, frame };
}

Deno.test("a covered or hidden window is not configured in every frame, and then draws again", () => {
  const { state, frame } = fakeWindow();
  assertEquals(frame(), "view");
  for (const change of [{ isCovered: true }, { isCovered: true, flags: 0x08 }]) {
    Object.assign(state, change, { configured: 0 });
    for (let count = 0; count < 100; count++) assertEquals(frame(), undefined);
    assert(state.configured <= (state.flags ? 0 : 2), `${state.configured} times`);
    Object.assign(state, { isCovered: false, flags: 0 });
    assertEquals(frame(), "view");
  }
});

Deno.test("at 150% on Windows, a drag counts in the desktop's units and a click in pixels", () => {
  const sdl = { SDL_GetDisplayDPI: (_, dpi) => dpi[0] = 144 };
  assertEquals(["windows", "linux", "darwin"].map((os) => unitScale(sdl, 0, os)), [1.5, 1, 1]);
  const motion = new Int32Array(EVENT_BYTES / 4);
  motion.set([0x400, 0, 0, 0, 1, 300, 150, 30, -15]);
  assertEquals(
    decodeEvent(new DataView(motion.buffer), 1, 1.5),
    { type: "mouseMove", x: 300, y: 150, dx: 20, dy: -10, dragging: true },
  );
});
