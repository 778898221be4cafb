import type { CameraController } from "../camera/camera_controller.ts";
import type { ViewHost } from "../platform/view_host.ts";
import type { Gpu } from "../render/gpu.ts";
import { Target, type TargetKind } from "../render/target.ts";
import { formatLandblock } from "../space/landblocks.ts";
import { formatCoordinates } from "../space/places.ts";
import type { Controls } from "./controls.ts";
import type { HudDisplay } from "./hud/hud_display.ts";
import type { Navigator } from "./navigator.ts";
import type { WorldScene } from "./scene.ts";

/** After a long frame, the camera should not jump. */
const LONGEST_STEP_SECONDS = 0.25;
const TITLE_INTERVAL_MS = 250;
/** Loading gets this share of the time of a frame, and never less than so many milliseconds. */
const LOADING_SHARE = 0.1;
const LEAST_LOADING_MS = 1.5;
/** Until the first view has loaded, speed matters more than a smooth frame rate. */
const FIRST_LOADING_MS = 12;

/** The parts of a viewer that a frame needs. */
export interface ViewerParts {
  gpu: Gpu;
  scene: WorldScene;
  cameras: CameraController;
  navigator: Navigator;
  controls: Controls;
  hud: HudDisplay;
}

/** Draws frame after frame on a host, until it is stopped. */
export class FrameLoop {
  readonly host: ViewHost;
  readonly #parts: ViewerParts;
  readonly #kind: TargetKind;
  #target: Target | undefined;
  #isStopped = false;
  #hasLoaded = false;
  #drawnAt = performance.now();
  #titledAt = -Infinity;

  constructor(host: ViewHost, parts: ViewerParts) {
    this.host = host;
    this.#parts = parts;
    this.#kind = { format: host.format, samples: parts.gpu.isSoftware ? 1 : 4 };
  }

  async run(): Promise<void> {
    try {
      while (!this.#isStopped) {
        this.#frame();
        await this.host.nextFrame();
      }
    } finally {
      this.#target?.[Symbol.dispose]();
      this.#parts.scene.world.tasks.allow(Infinity);
    }
  }

  stop(): void {
    this.#isStopped = true;
  }

  #frame(): void {
    const { host } = this, { gpu, scene, cameras, navigator, controls, hud } = this.#parts;
    const { tasks } = scene.world;
    gpu.check();
    if (tasks.failure) throw tasks.failure.error;
    const events = host.poll();
    for (let index = 0; index < events.length; index++) controls.handle(events[index]);

    const now = performance.now(), milliseconds = now - this.#drawnAt;
    const seconds = Math.min(LONGEST_STEP_SECONDS, milliseconds / 1000);
    this.#drawnAt = now;
    cameras.update(seconds);
    scene.seconds += seconds;
    navigator.follow();
    this.#hasLoaded ||= scene.world.progress === 1;
    const least = this.#hasLoaded ? LEAST_LOADING_MS : FIRST_LOADING_MS;
    tasks.allow(Math.max(least, LOADING_SHARE * milliseconds));
    if (now - this.#titledAt > TITLE_INTERVAL_MS) {
      host.setTitle(this.#title());
      this.#titledAt = now;
    }

    const picture = host.currentView();
    if (!picture) return;
    if (this.#target?.width !== host.width || this.#target.height !== host.height) {
      this.#target?.[Symbol.dispose]();
      this.#target = new Target(gpu.device, this.#kind, host.width, host.height);
    }
    // Only for this draw, so that screenshots and picking see the entity as it is.
    scene.renderer.highlightedId = hud.picked?.id;
    scene.draw(navigator.cameraFor(host.width, host.height, true), this.#target, picture);
    scene.renderer.highlightedId = undefined;
    hud.follow(host, navigator.isOutsideDungeon);
    hud.draw(this.#target, picture);
    host.present();
  }

  #title(): string {
    const { cameras: { mode, camera: { eye } }, scene: { world: { focus, progress } } } =
      this.#parts;
    const place = focus?.kind === "dungeon"
      ? `${this.#parts.navigator.isOutsideDungeon ? "outside " : ""}dungeon ${
        formatLandblock(focus.centre)
      }`
      : focus?.kind === "model"
      ? "model"
      : formatCoordinates(eye[0], eye[1]);
    return `acdat - ${place} - ${mode}${progress < 1 ? " - loading" : ""}`;
  }
}
