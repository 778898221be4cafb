import type { Warn } from "../base/errors.ts";
import { optionalFunction } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import type { Camera } from "../camera/camera.ts";
import type { Content } from "../content/content.ts";
import type { FrameStats } from "../render/renderer.ts";
import { Target } from "../render/target.ts";
import { MIDDAY } from "../sky/daylight.ts";
import { landblockOf } from "../space/landblocks.ts";
import {
  checkedContent,
  DEFAULT_SECONDS,
  LARGEST_RADIUS,
  readSeconds,
  timeFrom,
} from "./options.ts";
import { type DatsToDraw, WorldScene } from "./scene.ts";

/** Options of {@link WorldRenderer}. */
export interface WorldRendererOptions {
  /** A server's content, whose weenies then populate the world. */
  content?: Content;
  /** Receives each problem with the data once. None of them stops the rest from drawing. */
  warn?: Warn;
}

/**
 * Draws the world with a device, a camera and a texture that are the caller's own. It is a `Viewer`
 * without the window, the controls and the HUD. It follows changes of the dats in the same way.
 */
export class WorldRenderer implements Disposable {
  /** The time of animations. */
  seconds: number = DEFAULT_SECONDS;
  /** A fraction of the day; 0 is midnight. */
  timeOfDay: number = MIDDAY;
  readonly #device: GPUDevice;
  readonly #scene: WorldScene;
  #skyLoaded: Promise<void> | undefined;
  #target: Target | undefined;

  /** Textures stay BCn if the device was requested with `texture-compression-bc`. */
  constructor(device: GPUDevice, dats: DatsToDraw, { content, warn }: WorldRendererOptions = {}) {
    const isSoftware = device.adapterInfo.isFallbackAdapter;
    this.#device = device;
    this.#scene = new WorldScene({ device, isSoftware }, dats, {
      content: checkedContent(content, "content"),
      warn: optionalFunction(warn, "warn"),
    });
  }

  /** The counters and timings of the frames drawn so far. */
  get stats(): FrameStats {
    return this.#scene.renderer.stats;
  }

  /**
   * Loads a landblock and `radius` rings around it, or if it is a dungeon that alone, and unloads the
   * rest. Frames can be drawn meanwhile. It throws a `DatError` if there is no Region or no land.
   */
  async load(landblock: number, radius: number = 1): Promise<void> {
    const { world } = this.#scene, centre = landblockOf(landblock);
    checkWhole("radius", radius, 0, LARGEST_RADIUS);
    const { dungeon } = await world.loader.pool.run("arrival", {
      place: { landblock: centre },
      radius,
    });
    world.focus = dungeon
      ? { kind: "dungeon", centre }
      : { kind: "land", centre, radius, far: radius };
    await (this.#skyLoaded ??= world.loadSky(0));
    await world.settle();
  }

  /**
   * Culls, dispatches and submits one frame into a texture that has `RENDER_ATTACHMENT` usage.
   * `drawMore` can add to the pass, whose depth is `depth32float`, with 1 the nearest.
   */
  draw(camera: Camera, texture: GPUTexture, drawMore?: (pass: GPURenderPassEncoder) => void): void {
    const scene = this.#scene, { tasks, sky } = scene.world, { format, width, height } = texture;
    if (tasks.failure) throw tasks.failure.error;
    if (
      this.#target?.kind.format !== format || this.#target.width !== width ||
      this.#target.height !== height
    ) {
      this.#target?.[Symbol.dispose]();
      this.#target = new Target(this.#device, { format, samples: 1 }, width, height);
    }
    if (sky.time !== this.timeOfDay) sky.time = timeFrom(this.timeOfDay, undefined);
    scene.seconds = readSeconds(this.seconds, "seconds");
    scene.draw(camera, this.#target, texture.createView(), undefined, drawMore);
  }

  /** Stops the workers. What it has on the GPU goes with it, or with the device. */
  [Symbol.dispose](): void {
    this.#target?.[Symbol.dispose]();
    this.#scene[Symbol.dispose]();
  }
}
