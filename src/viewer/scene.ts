import { ignore, type Warn } from "../base/errors.ts";
import type { Camera } from "../camera/camera.ts";
import type { Content } from "../content/content.ts";
import type { Dats, DatsOrigin } from "../dat/dats.ts";
import { Frustum } from "../dispatch/frustum.ts";
import type { EntityKind } from "../landblock/placement.ts";
import type { Gpu } from "../render/gpu.ts";
import { type FrameParameters, Renderer, type RendererOptions } from "../render/renderer.ts";
import type { Target } from "../render/target.ts";
import type { Daylight, Rgb } from "../sky/daylight.ts";
import { BLOCKS_PER_SIDE } from "../space/landblocks.ts";
import type { LoaderSetup } from "../streaming/loader_worker.ts";
import { World } from "../streaming/world.ts";

/** What is drawn. At the start, the last four are off. */
export interface Layers {
  /** The ground. */
  terrain: boolean;
  /** Trees, rocks and the like. */
  scenery: boolean;
  /** The outsides of buildings. */
  buildings: boolean;
  /** Other things that stand outdoors. */
  statics: boolean;
  /** Cells and their furniture. */
  interiors: boolean;
  /** The people, doors, portals and so on of a server's content. */
  weenies: boolean;
  /** The dome, sun, clouds and stars. */
  sky: boolean;
  /** The haze of distance. */
  fog: boolean;
  /** A fine grain on the ground within 50 m, as clients drew until about 2012. */
  groundDetail: boolean;
  /** The edges of the objects' triangles, over the picture. */
  wireframe: boolean;
  /** The names of the nearest weenies. */
  labels: boolean;
  /** A diamond for each weenie that players do not see, such as a generator. */
  markers: boolean;
}

const LAYER_OF_KIND: Record<Exclude<EntityKind, "spawn">, keyof Layers> = {
  static: "statics",
  building: "buildings",
  scenery: "scenery",
  cell: "interiors",
  cellStatic: "interiors",
  weenie: "weenies",
};

/** The rings of landblocks that the game's own fog was made for. */
export const DEFAULT_FAR = 12;

const BLACK: Rgb = [0, 0, 0];
const SEALED_AMBIENT: Rgb = [0.2, 0.2, 0.2];
/** From high on the left of a camera that looks at the south side. See `modelLight`. */
const MODEL_SUN = [-0.15, -0.35, 0.4];
const MODEL_LIGHT: Daylight = {
  sun: [0, 0, 1],
  sunColor: [1, 1, 1],
  groundAmbient: [0.55, 0.55, 0.55],
  objectAmbient: [0.55, 0.55, 0.55],
  fogColor: [0.2, 0.22, 0.25],
  fog: null,
};

/** It turns with the camera, so that every side of a model can be seen well. */
function modelLight({ view }: Pick<Camera, "view">): Daylight {
  const [right, ahead, up] = MODEL_SUN;
  for (let axis = 0; axis < 3; axis++) {
    MODEL_LIGHT.sun[axis] = right * view[4 * axis] + up * view[4 * axis + 1] -
      ahead * view[4 * axis + 2];
  }
  return MODEL_LIGHT;
}

/** A `Dats`, whose changes are followed; anything else with these two members; or only an origin. */
export type DatsToDraw = Pick<Dats, "origin" | "onChange"> | DatsOrigin;

export function originOf(dats: DatsToDraw): DatsOrigin {
  return "origin" in dats ? dats.origin : dats;
}

interface SceneOptions extends RendererOptions, Pick<LoaderSetup, "pak" | "aerial"> {
  content?: Content | undefined;
  warn?: Warn | undefined;
}

/** A world and its renderer, and the choice of light and backdrop for each frame. */
export class WorldScene implements Disposable {
  readonly renderer: Renderer;
  readonly world: World;
  /** That of the last frame. */
  readonly frustum: Frustum = new Frustum();
  /** The time of animations. */
  seconds = 0;
  readonly #unsubscribe: (() => void) | undefined;
  #layers: Readonly<Layers> = {
    terrain: true,
    scenery: true,
    buildings: true,
    statics: true,
    interiors: true,
    weenies: true,
    sky: true,
    fog: true,
    groundDetail: false,
    wireframe: false,
    labels: false,
    markers: false,
  };
  readonly #fog = { near: 0.5, far: 0.5 };
  readonly #light: Daylight = { ...MODEL_LIGHT };
  readonly #parameters: { -readonly [Field in keyof FrameParameters]: FrameParameters[Field] } = {
    frustum: this.frustum,
    light: MODEL_LIGHT,
    indoorAmbient: BLACK,
    background: BLACK,
    showsTerrain: true,
    showsWireframe: false,
    showsCells: true,
    showsGroundDetail: false,
    showsFarEmitters: false,
    isEyeIndoors: false,
    outdoors: true,
    cells: [],
    cellCount: 0,
    seconds: 0.5,
    startedAt: 0.5,
    drawMore: undefined,
  };

  constructor(
    gpu: Pick<Gpu, "device" | "isSoftware">,
    dats: DatsToDraw,
    options: SceneOptions = {},
  ) {
    const { pak, aerial, warn = ignore } = options;
    const compressed = gpu.device.features.has("texture-compression-bc");
    this.renderer = new Renderer(gpu, options);
    this.world = new World(
      { origin: originOf(dats), compressed, pak, aerial },
      this.renderer.sink,
      warn,
    );
    this.world.content = options.content;
    this.#unsubscribe = "onChange" in dats
      ? dats.onChange((changes) => this.world.applyChanges(changes))
      : undefined;
  }

  get layers(): Readonly<Layers> {
    return this.#layers;
  }

  set layers(layers: Readonly<Layers>) {
    this.#layers = Object.freeze({ ...layers });
    this.world.wireframes.areShown = layers.wireframe;
    this.world.showsMarkers = layers.markers;
    const hidden = Object.entries(LAYER_OF_KIND).filter(([, layer]) => !layers[layer]);
    this.world.registry.hide(new Set(hidden.map(([kind]) => kind as EntityKind)));
  }

  /** `background` replaces the fog's colour, which otherwise hides the edge of the land. */
  draw(
    camera: Pick<Camera, "eye" | "view" | "projection">,
    target: Target,
    picture: GPUTextureView,
    background?: Rgb,
    drawMore?: FrameParameters["drawMore"],
  ): void {
    const parameters = this.#parameters, { frustum } = parameters;
    const { visibility, sky, focus } = this.world;
    parameters.startedAt = performance.now();
    frustum.update(camera);
    visibility.look(frustum, this.world.isBuried(frustum.eye));
    const isSealed = focus?.kind === "dungeon" || visibility.eyeCell?.seenOutside === false;
    const isUnderSky = focus?.kind === "land" && frustum.usesLevels && !isSealed;
    sky.isShown = isUnderSky && this.#layers.sky;

    parameters.light = focus?.kind === "model"
      ? modelLight(camera)
      : this.#daylight(isUnderSky && this.#layers.fog ? focus.far : Infinity);
    parameters.indoorAmbient = isSealed && frustum.usesLevels
      ? SEALED_AMBIENT
      : parameters.light.objectAmbient;
    parameters.background = background ??
      (isUnderSky || focus?.kind === "model" ? parameters.light.fogColor : BLACK);
    parameters.showsTerrain = this.#layers.terrain;
    parameters.showsWireframe = this.#layers.wireframe;
    parameters.showsCells = this.#layers.interiors;
    parameters.showsGroundDetail = this.#layers.groundDetail;
    parameters.showsFarEmitters = focus?.kind === "model";
    parameters.isEyeIndoors = visibility.eyeCell !== undefined;
    parameters.outdoors = visibility.outdoors;
    parameters.cells = visibility.cells;
    parameters.cellCount = visibility.cellCount;
    parameters.drawMore = drawMore;
    parameters.seconds = this.seconds;

    const { dispatcher, dispatcher: { animated } } = this.renderer;
    dispatcher.cull(frustum, parameters);
    this.world.advance(this.seconds, animated.inView, animated.inViewCount);
    this.renderer.draw(parameters, target, picture);
  }

  [Symbol.dispose](): void {
    this.#unsubscribe?.();
    this.world[Symbol.dispose]();
  }

  /** Fog moves out with the land, or loading more would show no more. The whole map has none. */
  #daylight(far: number): Daylight {
    const { light } = this.world.sky;
    const stretch = Math.max(1, far / DEFAULT_FAR);
    Object.assign(this.#light, light);
    this.#light.fog = light.fog && far < BLOCKS_PER_SIDE ? this.#fog : null;
    this.#fog.near = stretch * (light.fog?.near ?? 0);
    this.#fog.far = stretch * (light.fog?.far ?? 0);
    return this.#light;
  }
}
