// Fills a window with one colour and prints its events. Keys make it act; Escape ends it in the way
// that its argument names.

import { PlatformError } from "../../../src/base/errors.ts";
import { openWindow } from "../../../src/platform/sdl_window.ts";

const adapter = await navigator.gpu.requestAdapter();
const device = await adapter.requestDevice();
device.addEventListener("uncapturederror", ({ error }) => console.error(error.message));

const host = await openWindow(device, { title: "probe", width: 320, height: 200 }).catch(
  (error) => {
    if (!(error instanceof PlatformError)) throw error;
    console.log(error.message);
  },
);

function draw() {
  const view = host.currentView();
  if (!view) return console.log("skipped");
  const encoder = device.createCommandEncoder();
  const clearValue = [0.2, 0.4, 0.8, 1];
  encoder.beginRenderPass({
    colorAttachments: [{ view, clearValue, loadOp: "clear", storeOp: "store" }],
  }).end();
  device.queue.submit([encoder.finish()]);
}

/** No X server loses a surface on request, so this throws what Deno does when one has. */
function loseSurfaceOnce() {
  const { getCurrentTexture } = GPUCanvasContext.prototype;
  GPUCanvasContext.prototype.getCurrentTexture = () => {
    GPUCanvasContext.prototype.getCurrentTexture = getCurrentTexture;
    throw new Error("Invalid Surface Status");
  };
}

const ENDINGS = {
  natural() {},
  dispose: () => host[Symbol.dispose](),
  exit: () => Deno.exit(),
  throw() {
    host.currentView();
    throw new Error("in the middle of a frame");
  },
};

let open = Boolean(host);
const ACTIONS = {
  KeyC: () => host.captureCursor(true),
  KeyT: () => host.setTitle("Dereth é"),
  KeyL: loseSurfaceOnce,
  Escape: () => open = false,
};

while (open) {
  for (const event of host.poll()) {
    if (event.type === "keyDown") ACTIONS[event.code]?.();
    console.log(Object.values(event).join(" "));
  }
  draw();
  host.present();
  await host.nextFrame();
}
if (host) ENDINGS[Deno.args[0] ?? "dispose"]();
