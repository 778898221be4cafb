import { DatError, type Warn, warnOnce } from "../base/errors.ts";
import { CameraController } from "../camera/camera_controller.ts";
import { TopDownCamera } from "../camera/top_down_camera.ts";
import type { Dats } from "../dat/dats.ts";
import { openWindow } from "../platform/sdl_window.ts";
import type { ViewHost } from "../platform/view_host.ts";
import { LandBlock } from "../records/land_block.ts";
import { Region, REGION_ID } from "../records/region.ts";
import { Gpu } from "../render/gpu.ts";
import { drawOffscreen } from "../render/offscreen.ts";
import { type FrameStats, Renderer } from "../render/renderer.ts";
import { Target } from "../render/target.ts";
import {
  BLOCK_SIZE,
  blockX,
  blockY,
  landBlockId,
  landblockUnder,
  neighbourhood,
} from "../space/landblocks.ts";
import {
  DEFAULT_LANDBLOCK,
  formatCoordinates,
  outdoorPosition,
  type Place,
  type Position,
} from "../space/places.ts";
import type { RgbaImage } from "../texture/rgba_image.ts";
import { type Daylight, daylightAt, MIDDAY } from "../world/daylight.ts";
import { World } from "../world/world.ts";
import { steer } from "./input.ts";
import { aimAt, rectangleAround } from "./start_view.ts";

/** Options of {@link Viewer.open}. */
export interface ViewerOptions {
  /** Where to look; `parsePlace` reads one from text. By default it is Holtburg's landblock. */
  at?: Place;
  /** How many rings of landblocks to load around that one. The default, 1, is 3×3. */
  radius?: number;
  /** Shows exactly those landblocks from straight above, north up, without fog. */
  topDown?: boolean;
  /** Receives each problem with the data once. None of them stops the rest from drawing. */
  warn?: Warn;
  /** Measures the GPU's time for {@link Viewer.stats}. */
  timeGpu?: boolean;
  /** Switches the dispatcher's cross-check on, which is slow, and receives what it finds. */
  onCacheDifference?: (difference: string) => void;
  /** `false` decodes BCn textures on the processor, as for a GPU that lacks them. */
  compressedTextures?: boolean;
}

/** The size of a picture, in pixels. */
export interface PictureSize {
  /** Across. */
  width: number;
  /** Down. */
  height: number;
}

/** After a stall, the camera should not leap. */
const LONGEST_STEP_SECONDS = 0.25;
const TITLE_INTERVAL_MS = 250;

/**
 * A part of the world on the GPU, to look at in a window or to take pictures of.
 *
 * ```ts ignore
 * using viewer = await Viewer.open(dats, { at: parsePlace("42.1N, 33.6E") });
 * const image = await viewer.screenshot({ width: 1280, height: 720 });
 * ```
 */
export class Viewer implements Disposable {
  /** The orbit and fly cameras. Move them to change the next frame or screenshot. */
  readonly cameras: CameraController;
  /** Resolves when everything has loaded. A window shows the world as it arrives. */
  readonly loaded: Promise<void>;
  readonly #gpu: Gpu;
  readonly #renderer: Renderer;
  readonly #world: World;
  readonly #light: Daylight;
  readonly #topDown: ((aspect: number) => TopDownCamera) | undefined;
  #host: ViewHost | undefined;
  #isClosing = false;
  #isLoading = true;
  #failure: unknown;

  /**
   * Finds a GPU and starts to load, in workers that open the same files as `dats`. It throws a
   * `PlatformError` if there is no GPU, and a `DatError` if there is no Region or no land there.
   */
  static async open(dats: Dats, options: ViewerOptions = {}): Promise<Viewer> {
    const { at = { landblock: DEFAULT_LANDBLOCK }, radius = 1 } = options;
    const region = dats.get(Region, REGION_ID);
    if (
      !neighbourhood(at.landblock, radius).some((block) => dats.has(LandBlock, landBlockId(block)))
    ) {
      const location = {
        file: dats.file("cell")?.name,
        type: LandBlock.name,
        id: landBlockId(at.landblock),
      };
      throw new DatError(
        "missing",
        `there is no land here or within a radius of ${radius}`,
        location,
      );
    }
    const gpu = await Gpu.request({ compressed: options.compressedTextures });
    const viewer = new Viewer(gpu, dats, region, { ...options, at, radius });
    aimAt(viewer.cameras, at, dats, region);
    return viewer;
  }

  private constructor(
    gpu: Gpu,
    dats: Dats,
    region: Region,
    options: ViewerOptions & { at: Place; radius: number },
  ) {
    const { at, radius, topDown, warn = () => {}, timeGpu, onCacheDifference } = options;
    this.#gpu = gpu;
    this.#renderer = new Renderer(gpu, { timesGpu: timeGpu, onCacheDifference });
    const setup = {
      origin: dats.origin,
      compressed: gpu.device.features.has("texture-compression-bc"),
    };
    this.#world = new World(setup, this.#renderer.stage, warnOnce(warn));
    this.loaded = this.#world.show(neighbourhood(at.landblock, radius));
    this.loaded.then(() => this.#isLoading = false, (error) => this.#failure = error);

    const light = daylightAt(region.skyInfo?.dayGroups[0]?.skyTime ?? [], MIDDAY);
    this.#light = topDown ? { ...light, fog: null, fogColor: [0, 0, 0] } : light;
    if (topDown) {
      this.#topDown = (aspect) => new TopDownCamera(rectangleAround(at.landblock, radius, aspect));
    }
    this.cameras = new CameraController({
      onModeChange: (mode) => this.#host?.captureCursor(mode === "fly"),
      onClose: () => this.close(),
    });
  }

  /** The counters and timings of the frames drawn so far. */
  get stats(): FrameStats {
    return this.#renderer.stats;
  }

  /** Where the camera is and how it looks. `formatLoc` makes it text that `--at` takes. */
  get position(): Position {
    const { eye, heading, pitch } = this.cameras.camera;
    const landblock = landblockUnder(eye[0], eye[1]);
    const [cosH, sinH, cosP, sinP] = [
      Math.cos(heading / 2),
      Math.sin(heading / 2),
      Math.cos(pitch / 2),
      Math.sin(pitch / 2),
    ];
    return outdoorPosition(landblock, {
      origin: {
        x: eye[0] - BLOCK_SIZE * blockX(landblock),
        y: eye[1] - BLOCK_SIZE * blockY(landblock),
        z: eye[2],
      },
      orientation: { w: cosH * cosP, x: cosH * sinP, y: -sinH * sinP, z: -sinH * cosP },
    });
  }

  /** Waits until everything has loaded, and draws a picture offscreen. */
  async screenshot({ width, height }: PictureSize): Promise<RgbaImage> {
    await this.loaded;
    return await drawOffscreen(this.#gpu, width, height, (target, picture) => {
      this.cameras.resize(width, height);
      this.#renderer.draw(this.#topDown?.(1) ?? this.cameras.camera, this.#light, target, picture);
    });
  }

  /**
   * Opens a window and draws in it until it is closed. It throws a `PlatformError` if there can be
   * none. That takes SDL2, `--allow-ffi` and `--unstable-webgpu`.
   */
  async runInWindow({ width, height }: PictureSize, onOpen?: () => void): Promise<void> {
    using host = await openWindow(this.#gpu.device, { title: "acdat", width, height });
    onOpen?.();
    await this.#run(host);
  }

  /** Ends {@link runInWindow} after the current frame. */
  close(): void {
    this.#isClosing = true;
  }

  /** Stops the workers and frees everything on the GPU. */
  [Symbol.dispose](): void {
    this.close();
    this.#world[Symbol.dispose]();
    this.#gpu[Symbol.dispose]();
  }

  async #run(host: ViewHost): Promise<void> {
    const kind = { format: host.format, samples: this.#gpu.isSoftware ? 1 : 4 } as const;
    let target: Target | undefined;
    let topDown: TopDownCamera | undefined;
    let titledAt = -Infinity;
    this.#host = host;
    this.#isClosing = false;
    try {
      for (let before = performance.now(); !this.#isClosing; await host.nextFrame()) {
        if (this.#failure) throw this.#failure;
        this.#gpu.check();
        for (const event of host.poll()) {
          if (event.type === "quit") this.close();
          else steer(this.cameras, event);
        }
        const now = performance.now();
        this.cameras.update(Math.min(LONGEST_STEP_SECONDS, (now - before) / 1000));
        before = now;
        if (now - titledAt > TITLE_INTERVAL_MS) {
          host.setTitle(this.#title());
          titledAt = now;
        }

        const picture = host.currentView();
        if (!picture) continue;
        if (target?.width !== host.width || target.height !== host.height) {
          target?.[Symbol.dispose]();
          target = new Target(this.#gpu.device, kind, host.width, host.height);
          topDown = this.#topDown?.(host.width / host.height);
        }
        this.cameras.resize(host.width, host.height);
        this.#renderer.draw(topDown ?? this.cameras.camera, this.#light, target, picture);
        host.present();
      }
    } finally {
      target?.[Symbol.dispose]();
      this.#host = undefined;
    }
  }

  #title(): string {
    const { mode, camera: { eye } } = this.cameras;
    const view = this.#topDown ? "top-down" : `${formatCoordinates(eye[0], eye[1])} - ${mode}`;
    return `acdat - ${view}${this.#isLoading ? " - loading" : ""}`;
  }
}
