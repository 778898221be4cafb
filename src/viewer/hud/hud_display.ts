import type { CameraController } from "../../camera/camera_controller.ts";
import type { HudLayer } from "../../compositor/hud_layer.ts";
import type { ViewHost } from "../../platform/view_host.ts";
import { OverlayPass } from "../../render/overlay_pass.ts";
import type { FrameStats } from "../../render/renderer.ts";
import type { Target } from "../../render/target.ts";
import type { Timing } from "../../render/timings.ts";
import { cellId } from "../../space/landblocks.ts";
import { soleHolder } from "../../streaming/asset_holder.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { KEY_HELP, KEY_HELP_WITH_CONTENT, TOUCH_HELP } from "../controls.ts";
import type { WorldScene } from "../scene.ts";
import { Hud } from "./hud.ts";
import type { HudRow, HudState, HudTerrain } from "./hud_state.ts";
import { Labels } from "./labels.ts";

const MESSAGE_MILLISECONDS = 2500;

const OUTSIDE_DUNGEON = { text: "Outside the dungeon. R goes back in.", until: Infinity };

function counterRows(stats: FrameStats, hasTimes: boolean): HudRow[] {
  const timeRow = (label: string, timing: Timing | undefined): HudRow[] =>
    hasTimes && timing
      ? [[label, `${timing.median.toFixed(2)} / ${timing.p95.toFixed(2)} ms`]]
      : [];
  return [
    ["Entities", `${stats.entitiesDrawn} of ${stats.entitiesSeen}`],
    ["Cache hits", `${stats.cacheHits}`],
    ["Instances", `${stats.instances}`],
    ["Draws", `${stats.draws} of ${stats.groups}`],
    ["Missing", `${stats.meshesMissing}`],
    ...timeRow("CPU", stats.frameTime),
    ...timeRow("GPU", stats.gpuTime),
  ];
}

/** Tells the HUD what a scene is doing, and draws it over the picture. */
export class HudDisplay {
  readonly #hud = new Hud((id) => this.#imageOf(id));
  readonly #device: GPUDevice;
  readonly #scene: WorldScene;
  readonly #cameras: CameraController;
  readonly #isTopDown: boolean;
  readonly #labels: Labels;
  readonly #passes = new Map<GPUTextureFormat, OverlayPass>();
  readonly #labelPasses = new Map<GPUTextureFormat, OverlayPass>();
  readonly #images = new Map<number, RgbaImage | undefined>();
  readonly #terrain: HudTerrain;
  readonly #state: HudState;
  #isStill = false;

  constructor(device: GPUDevice, scene: WorldScene, cameras: CameraController, isTopDown: boolean) {
    this.#device = device;
    this.#scene = scene;
    this.#cameras = cameras;
    this.#isTopDown = isTopDown;
    this.#labels = new Labels(scene);
    const { landblocks } = scene.world.registry;
    this.#terrain = { groundOf: (block) => landblocks.get(block)?.ground, colors: [], version: 0 };
    this.#state = {
      width: 0,
      height: 0,
      now: 0,
      eye: cameras.camera.eye,
      heading: 0,
      cameraMode: cameras.mode,
      loaded: 0,
      wanted: 100,
      counters: () => counterRows(scene.renderer.stats, !this.#isStill),
      keys: KEY_HELP,
    };
  }

  get visible(): boolean {
    return this.#hud.visible;
  }

  set visible(visible: boolean) {
    this.#hud.visible = visible;
  }

  get picked(): HudState["picked"] {
    return this.#state.picked;
  }

  set picked(picked: HudState["picked"]) {
    this.#state.picked = picked;
  }

  get #keys(): readonly HudRow[] {
    return this.#scene.world.content ? KEY_HELP_WITH_CONTENT : KEY_HELP;
  }

  /** Suits the help and the least size of text to a host. Call it before each of its frames. */
  follow({ isTouched, pixelRatio }: ViewHost, isOutsideDungeon: boolean): void {
    const state = this.#state;
    state.keys = isTouched ? TOUCH_HELP : this.#keys;
    state.pixelRatio = pixelRatio;
    if (isOutsideDungeon && !isTouched) state.message = OUTSIDE_DUNGEON;
    else if (state.message === OUTSIDE_DUNGEON) state.message = undefined;
  }

  say(text: string): void {
    this.#state.message = { text, until: performance.now() + MESSAGE_MILLISECONDS };
  }

  layer(pluginIndex: number): HudLayer {
    return this.#hud.layer(pluginIndex);
  }

  /** Waits for the images from the dats that plugins show. */
  async loadImages(): Promise<void> {
    this.#whileVisible(() =>
      this.#hud.snapshot().forEach(({ imageId }) => imageId && this.#hud.image(imageId))
    );
    await this.#scene.world.tasks.idle();
  }

  /** For a screenshot: with this frame's counters but no timings. Labels show either way. */
  drawStill(target: Target, picture: GPUTextureView, hasPanels: boolean): void {
    if (!hasPanels && !this.#scene.layers.labels) return;
    this.#hud.recount();
    this.#isStill = true;
    this.#state.pixelRatio = 1;
    if (this.#state.keys !== TOUCH_HELP) this.#state.keys = this.#keys;
    this.#whileVisible(() => this.draw(target, picture), hasPanels);
    this.#isStill = false;
  }

  /** After the scene has been drawn in the same picture. */
  draw({ width, height, kind: { format } }: Target, picture: GPUTextureView): void {
    const hud = this.#hud;
    this.#state.width = width;
    this.#state.height = height;
    this.#readScene();
    hud.update(this.#state);
    if (this.#scene.layers.labels && this.#scene.layers.weenies) {
      const { stack } = this.#labels;
      this.#labels.update(width, height, hud.font);
      this.#labelPasses.getOrInsertComputed(
        format,
        () => new OverlayPass(this.#device, format, (id) => stack.image(id)),
      )
        .draw(stack.compositor.snapshot(), picture, width, height);
    }
    if (!hud.visible) return;
    if (!this.#passes.has(format)) {
      this.#passes.set(format, new OverlayPass(this.#device, format, hud.image));
    }
    this.#passes.get(format)!.draw(hud.snapshot(), picture, width, height);
  }

  #whileVisible(action: () => void, isVisible = true): void {
    const { visible } = this;
    this.visible = isVisible;
    action();
    this.visible = visible;
  }

  #readScene(): void {
    const state = this.#state, { camera, mode } = this.#cameras;
    const { world, world: { focus, registry, visibility: { eyeInterior, eyeCell } } } = this.#scene;
    const isLand = focus?.kind === "land";
    state.now = performance.now();
    state.isPlaceless = this.#isTopDown || focus?.kind === "model";
    state.eye = camera.eye;
    state.heading = camera.heading;
    state.cameraMode = mode;
    state.cellId = eyeCell && cellId(eyeInterior!.landblock, eyeCell.id);
    state.timeOfDay = isLand ? world.sky.time : undefined;
    state.loaded = Math.floor(state.wanted * world.progress);
    state.terrain = isLand && world.terrain.version > 0 ? this.#terrain : undefined;
    state.dungeon = focus?.kind === "dungeon"
      ? registry.landblocks.get(focus.centre)?.interior ?? undefined
      : undefined;
    this.#terrain.colors = world.terrain.colors;
    this.#terrain.version = registry.landblocksVersion + world.terrain.version;
  }

  #imageOf(id: number): RgbaImage | undefined {
    if (!this.#images.has(id)) {
      this.#images.set(id, undefined);
      soleHolder(this.#scene.world.loader, "image", (image) => this.#images.set(id, image)).hold(
        id,
      );
    }
    return this.#images.get(id);
  }
}
