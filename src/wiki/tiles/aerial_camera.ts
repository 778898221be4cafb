// The levels that need a GPU: the viewer's world from straight above, with buildings and trees.

import type { Warn } from "../../base/errors.ts";
import { TopDownCamera, type WorldRectangle } from "../../camera/top_down_camera.ts";
import type { DatsOrigin } from "../../dat/dats.ts";
import { type Area, FLAT_GAIN } from "../../export/land_grid.ts";
import { Gpu } from "../../render/gpu.ts";
import { drawOffscreen } from "../../render/offscreen.ts";
import type { Daylight, Rgb } from "../../sky/daylight.ts";
import { landblockAt } from "../../space/landblocks.ts";
import type { RgbaImage } from "../../texture/rgba_image.ts";
import { WorldScene } from "../../viewer/scene.ts";

const SUN: Daylight["sun"] = [-0.55, 0.55, 0.45];
const AMBIENT = Array(3).fill(FLAT_GAIN - SUN[2]) as Rgb;

/** From the north-west, and as bright on level ground as the levels above, which it must match. */
const MAP_LIGHT: Daylight = {
  sun: SUN,
  sunColor: [1, 1, 1],
  groundAmbient: AMBIENT,
  objectAmbient: AMBIENT,
  fogColor: [0, 0, 0],
  fog: null,
};

export class AerialCamera implements Disposable {
  readonly #gpu: Gpu;
  readonly #scene: WorldScene;

  /** It throws a `PlatformError` if there is no GPU. */
  static async open(dats: DatsOrigin, warn: Warn): Promise<AerialCamera> {
    return new AerialCamera(await Gpu.request(), dats, warn);
  }

  private constructor(gpu: Gpu, dats: DatsOrigin, warn: Warn) {
    this.#gpu = gpu;
    const scene = this.#scene = new WorldScene(gpu, dats, { aerial: true, warn });
    scene.layers = { ...scene.layers, sky: false, fog: false };
    scene.world.sky.isShown = false;
    scene.world.sky.light = MAP_LIGHT;
  }

  /** Loads a square area and a ring around it, whose trees and roofs reach in. The rest goes. */
  async load({ west, south, east }: Area): Promise<void> {
    const { world } = this.#scene, half = Math.ceil((east - west) / 2), radius = half + 1;
    world.focus = {
      kind: "land",
      centre: landblockAt(west + half, south + half),
      radius,
      far: radius,
    };
    await world.settle();
  }

  draw(rectangle: WorldRectangle, side: number): Promise<RgbaImage> {
    const camera = new TopDownCamera(rectangle);
    return drawOffscreen(
      this.#gpu,
      side,
      side,
      (target, picture) => this.#scene.draw(camera, target, picture),
    );
  }

  [Symbol.dispose](): void {
    this.#scene[Symbol.dispose]();
    this.#gpu[Symbol.dispose]();
  }
}
