import { DatError } from "../base/errors.ts";
import { finite, optionalFlag, trueOrFalse } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import { CameraController } from "../camera/camera_controller.ts";
import type { Content } from "../content/content.ts";
import { openWindow } from "../platform/sdl_window.ts";
import type { ViewHost } from "../platform/view_host.ts";
import { PluginHost } from "../plugins/plugin_host.ts";
import { Gpu } from "../render/gpu.ts";
import { checkPictureSize, drawOffscreen } from "../render/offscreen.ts";
import type { FrameStats } from "../render/renderer.ts";
import { MIDDAY, type Rgb } from "../sky/daylight.ts";
import {
  DEFAULT_LANDBLOCK,
  type Place,
  placeFrom,
  placeOf,
  type Position,
} from "../space/places.ts";
import type { LoaderSetup } from "../streaming/loader_worker.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import type { Entities, EntitySnapshot } from "../world/entities.ts";
import { snapshotOf } from "../world/entity.ts";
import { checkedModel } from "../world/spawn_checks.ts";
import { Controls } from "./controls.ts";
import { FrameLoop, type ViewerParts } from "./frame_loop.ts";
import { HudDisplay } from "./hud/hud_display.ts";
import { withoutBackground } from "./matte.ts";
import { type ModelView, Navigator, type SavedView } from "./navigator.ts";
import {
  checkedContent,
  checkedOptions,
  DEFAULT_RADIUS,
  DEFAULT_SECONDS,
  LARGEST_FAR,
  LARGEST_RADIUS,
  type PictureSize,
  readLayers,
  readSeconds,
  type ScreenshotOptions,
  timeFrom,
  type ViewerOptions,
} from "./options.ts";
import { pakFor } from "./pak.ts";
import { entityAt } from "./picking.ts";
import { type DatsToDraw, DEFAULT_FAR, type Layers, originOf, WorldScene } from "./scene.ts";

/**
 * The world on the GPU, to fly through in a window or to take pictures of.
 *
 * ```ts
 * import { openDats } from "@acdat/acdat";
 * import { Viewer } from "@acdat/acdat/render";
 *
 * using dats = openDats("C:/Turbine/Asheron's Call");
 * using viewer = await Viewer.open(dats, { at: "42.1N, 33.6E", time: "dusk" });
 * const image = await viewer.screenshot({ width: 1280, height: 720 });
 * ```
 */
export class Viewer implements Disposable, AsyncDisposable {
  /** The orbit and fly cameras. Move them, and the world loads around them. */
  readonly cameras: CameraController;
  /** Spawns, moves, animates, dresses and despawns. */
  readonly entities: Entities;
  readonly #parts: ViewerParts;
  readonly #options: ViewerOptions;
  readonly #plugins: PluginHost;
  #skyLoaded: Promise<void> | undefined;
  #loop: FrameLoop | undefined;
  #isDisposed = false;

  /**
   * Finds a GPU and starts to load, in workers that open the same files as `dats`. From then on it
   * shows each change of `dats`. It throws a `PlatformError` if there is no GPU, and a `DatError` as
   * {@link goTo} or {@link showModel} does.
   */
  static async open(dats: DatsToDraw, options: ViewerOptions = {}): Promise<Viewer> {
    options = checkedOptions(options);
    const gpu = await Gpu.request({ compressed: options.compressedTextures });
    let viewer: Viewer | undefined;
    try {
      const origin = originOf(dats), pak = await pakFor(origin, options);
      // The dats may have changed while the pak was baked.
      viewer = new Viewer(gpu, dats, origin === originOf(dats) ? pak : undefined, options);
      await viewer.#start();
      return viewer;
    } catch (error) {
      (viewer ?? gpu)[Symbol.dispose]();
      throw error;
    }
  }

  private constructor(gpu: Gpu, dats: DatsToDraw, pak: LoaderSetup["pak"], options: ViewerOptions) {
    const { log = console, topDown = false } = options;
    const { radius = DEFAULT_RADIUS, far = DEFAULT_FAR } = options;
    const scene = new WorldScene(gpu, dats, { ...options, pak });
    scene.seconds = options.seconds ?? DEFAULT_SECONDS;
    const cameras = this.cameras = new CameraController({
      onModeChange: (mode) => this.#loop?.host.captureCursor(mode === "fly"),
      onClose: () => this.close(),
    });
    const hud = new HudDisplay(gpu.device, scene, cameras, topDown);
    const navigator = new Navigator(scene, cameras, { radius, far, topDown });
    const controls = new Controls(cameras, navigator.collision, {
      close: () => this.close(),
      toggleHud: () => hud.visible = !hud.visible,
      toggleLayer: (layer) => this.layers = { [layer]: !this.layers[layer] },
      enterPortal: () => scene.world.tasks.track(this.#enterPortal()),
      shiftTime: (by) => this.timeOfDay += by,
      returnInside: () => scene.world.tasks.track(navigator.returnInside()),
      pick: (at) => scene.world.tasks.track(this.#click(at)),
    });
    this.#parts = { gpu, scene, cameras, navigator, controls, hud };
    this.#options = options;
    const entities = this.entities = scene.world.spawner.api;
    this.#plugins = new PluginHost({ entities, log, hudLayer: (index) => hud.layer(index) });
  }

  /** The counters and timings of the frames drawn so far. */
  get stats(): FrameStats & { entitiesSpawned: number } {
    const { renderer, world } = this.#parts.scene;
    return { ...renderer.stats, entitiesSpawned: world.registry.spawnedCount };
  }

  /** Where the camera is and how it looks. `formatLoc` makes it text that {@link goTo} takes. */
  get position(): Position {
    return this.#parts.navigator.position;
  }

  /** The view as it is now, with what the camera circles. {@link goTo} brings it back exactly. */
  get view(): SavedView {
    return this.#parts.navigator.view;
  }

  /** The landblock of the dungeon that is shown, if one is. */
  get dungeon(): number | undefined {
    return this.#parts.navigator.dungeon;
  }

  /** How much of what is around the camera has loaded, from 0 to 1. */
  get progress(): number {
    return this.#parts.scene.world.progress;
  }

  /** The rings of landblocks around the camera that have objects. */
  get radius(): number {
    return this.#parts.navigator.radius;
  }

  set radius(rings: number) {
    this.#parts.navigator.radius = checkWhole("radius", rings, 0, LARGEST_RADIUS);
  }

  /** The rings that have terrain. */
  get far(): number {
    return this.#parts.navigator.far;
  }

  set far(rings: number) {
    this.#parts.navigator.far = checkWhole("far", rings, 0, LARGEST_FAR);
  }

  /** A fraction of the day; 0 is midnight. */
  get timeOfDay(): number {
    return this.#parts.scene.world.sky.time;
  }

  set timeOfDay(time: number) {
    this.#parts.scene.world.sky.time = timeFrom(time, undefined);
  }

  /** The time of animations. It runs only in a window, so that screenshots can be repeated. */
  get seconds(): number {
    return this.#parts.scene.seconds;
  }

  set seconds(seconds: number) {
    this.#parts.scene.seconds = readSeconds(seconds, "seconds");
  }

  /** What is drawn. Assign any of the switches to change them. */
  get layers(): Readonly<Layers> {
    return this.#parts.scene.layers;
  }

  set layers(layers: Partial<Layers>) {
    this.#parts.scene.layers = { ...this.layers, ...readLayers(layers, "layers") };
  }

  /** A server's content. Assign another, and the weenies that differ are replaced. */
  get content(): Content | undefined {
    return this.#parts.scene.world.content;
  }

  set content(content: Content | undefined) {
    this.#parts.scene.world.content = checkedContent(content, "content");
  }

  /** Whether a window shows the HUD. */
  get showsHud(): boolean {
    return this.#parts.hud.visible;
  }

  set showsHud(isShown: boolean) {
    this.#parts.hud.visible = trueOrFalse(isShown, "showsHud");
  }

  /** Every living entity, as it is now. */
  listEntities(): EntitySnapshot[] {
    return this.#parts.scene.world.registry.snapshots();
  }

  /**
   * Moves the cameras to a place, which then starts to load. A dungeon is shown alone. It throws a
   * `DatError` if there is no Region, no such cell, or no land within the radius.
   */
  async goTo(at: Place | SavedView | string): Promise<void> {
    this.#checkOpen();
    const place = placeFrom(at);
    if ("distance" in place) finite(place.distance, "distance");
    this.#parts.hud.picked = undefined;
    await Promise.all([this.#loadSky(), this.#parts.navigator.goTo(place)]);
  }

  /** Sets {@link timeOfDay}, also from text such as `18:30`, or `dusk`, which depends on the dats. */
  async setTime(time: number | string): Promise<void> {
    await this.#loadSky();
    this.timeOfDay = timeFrom(time, this.#parts.scene.world.sky.dayGroup);
  }

  /**
   * Shows one model by itself, such as a weenie's look. It is framed, unless it replaces another
   * and `keepsCamera`. It throws a `DatError` if the model cannot be read.
   */
  async showModel(
    model: ModelView,
    { keepsCamera = false }: { keepsCamera?: boolean } = {},
  ): Promise<void> {
    this.#checkOpen();
    this.#parts.hud.picked = undefined;
    await this.#parts.navigator.showModel(checkedModel(model, "model"), keepsCamera);
  }

  /** Resolves when all that is around the camera has loaded, and all else is gone. */
  async loaded(): Promise<void> {
    this.#checkOpen();
    this.#parts.navigator.follow();
    await this.#parts.scene.world.settle();
  }

  /** Waits until everything has loaded, and draws offscreen. A model gets a transparent ground. */
  async screenshot({ width, height, hud: hasHud }: ScreenshotOptions): Promise<RgbaImage> {
    const { gpu, scene, navigator, hud } = this.#parts;
    optionalFlag(hasHud, "hud");
    await this.loaded();
    const draw = (background?: Rgb): Promise<RgbaImage> =>
      drawOffscreen(gpu, width, height, (target, picture) => {
        scene.draw(navigator.cameraFor(width, height, false), target, picture, background);
        hud.drawStill(target, picture, hasHud ?? false);
      });
    if (hasHud) await hud.loadImages();
    if (scene.world.focus?.kind !== "model") return await draw();
    return withoutBackground(...await Promise.all([draw([0, 0, 0]), draw([1, 1, 1])]));
  }

  /** The entity that shows at a pixel of a picture of that size, if any does. */
  async pick(
    x: number,
    y: number,
    { width, height }: PictureSize,
  ): Promise<EntitySnapshot | undefined> {
    const { gpu, scene, navigator, hud } = this.#parts;
    this.#checkOpen();
    checkPictureSize(width, height);
    const pixel = { x: finite(x, "x"), y: finite(y, "y"), width, height };
    const camera = navigator.cameraFor(width, height, this.#loop !== undefined);
    const drawn = await entityAt(gpu, scene, camera, pixel);
    const entity = hud.picked = drawn && scene.world.registry.get(drawn.id);
    return entity && snapshotOf(entity);
  }

  /**
   * Opens a window and draws in it until it is closed. It throws a `PlatformError` if there can be
   * none. That takes SDL2, `--allow-ffi` and `--unstable-webgpu`.
   */
  runInWindow({ width, height }: PictureSize, onOpen?: () => void): Promise<void> {
    return this.run(async (device) => {
      checkPictureSize(width, height);
      const host = await openWindow(device, { title: "acdat", width, height });
      onOpen?.();
      return host;
    });
  }

  /** Draws on any host, such as a canvas, until {@link close}, and then disposes of the host. */
  async run(openHost: (device: GPUDevice) => ViewHost | Promise<ViewHost>): Promise<void> {
    this.#checkOpen();
    using host = await openHost(this.#parts.gpu.device);
    this.close();
    const loop = this.#loop = new FrameLoop(host, this.#parts);
    await loop.run().finally(() => this.#loop = this.#loop === loop ? undefined : this.#loop);
  }

  /** Ends {@link run} or {@link runInWindow} after the current frame. */
  close(): void {
    this.#loop?.stop();
  }

  /** Disables the plugins, stops the workers and frees everything on the GPU. */
  [Symbol.dispose](): void {
    this.close();
    this.#plugins.disable();
    this.#isDisposed = true;
    this.#parts.scene[Symbol.dispose]();
    this.#parts.gpu[Symbol.dispose]();
  }

  /** The same, but it first waits for plugins whose `disable` is `async`. */
  async [Symbol.asyncDispose](): Promise<void> {
    await this.#plugins.disable();
    this[Symbol.dispose]();
  }

  #checkOpen(): void {
    if (this.#isDisposed) throw new DatError("invalid", "the viewer is closed");
  }

  async #start(): Promise<void> {
    const { at, model, plugins = [], time, topDown, dayGroup } = this.#options;
    for (const plugin of plugins) this.#plugins.add(plugin);
    if (plugins.length > 0) this.#parts.scene.world.registry.listen(this.#plugins);
    await this.#plugins.enable();
    if (model) await this.showModel(model);
    else if (!at && !topDown && this.far === LARGEST_FAR) this.#parts.navigator.showWholeMap();
    else await this.goTo(at ?? { landblock: DEFAULT_LANDBLOCK });
    if (!model || (time ?? dayGroup) !== undefined) await this.setTime(time ?? MIDDAY);
  }

  /** Not before it is needed, since a model can be shown from dats that have no Region. */
  #loadSky(): Promise<void> {
    return this.#skyLoaded ??= this.#parts.scene.world.loadSky(this.#options.dayGroup ?? 0);
  }

  /** Content for newer dats can lead to a place that these lack. */
  async #enterPortal(): Promise<void> {
    const { hud } = this.#parts, destination = hud.picked?.placement.weenie?.destination;
    if (!destination) return hud.say("Click on a portal first");
    await this.goTo(placeOf(destination)).catch((error) => {
      if (!(error instanceof DatError)) throw error;
      hud.say(`It leads nowhere: ${error.message}`);
    });
  }

  async #click(at?: { x: number; y: number }): Promise<void> {
    const { width, height } = this.#loop!.host;
    const entity = await this.pick(at?.x ?? width / 2, at?.y ?? height / 2, { width, height });
    if (!entity) this.#parts.hud.say("Nothing there to pick");
    this.#options.onPick?.(entity);
  }
}
