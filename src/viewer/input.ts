import type { CameraController } from "../camera/camera_controller.ts";
import type { ViewEvent } from "../platform/view_host.ts";

/** Passes an event to the cameras, if it concerns them. */
export function steer(cameras: CameraController, event: ViewEvent): void {
  switch (event.type) {
    case "keyDown":
      return cameras.keyDown(event.code);
    case "keyUp":
      return cameras.keyUp(event.code);
    case "focusLost":
      return cameras.releaseKeys();
    case "mouseMove":
      return cameras.mouseMove(event.dx, event.dy, event.dragging);
    case "wheel":
      return cameras.wheel(event.steps);
  }
}
