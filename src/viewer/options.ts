import { DatError, type Warn } from "../base/errors.ts";
import { listOf, numberThat, objectOf, optional, type Read, refuse } from "../base/json_fields.ts";
import { asGiven, optionalFlag, optionalFunction, optionalNumber } from "../base/option_fields.ts";
import { checkWhole } from "../base/whole_number.ts";
import { Content } from "../content/content.ts";
import type { BakeOptions } from "../pak/bake.ts";
import type { Plugin, PluginLog } from "../plugins/plugin.ts";
import type { DayGroup } from "../records/region_sky.ts";
import { parseTimeOfDay } from "../sky/clock.ts";
import { BLOCKS_PER_SIDE } from "../space/landblocks.ts";
import { type Place, placeFrom } from "../space/places.ts";
import type { EntitySnapshot } from "../world/entities.ts";
import { checkedModel } from "../world/spawn_checks.ts";
import type { ModelView } from "./navigator.ts";
import type { Layers } from "./scene.ts";

/** Options of `Viewer.open`. */
export interface ViewerOptions {
  /** Where to start: anything that `parsePlace` reads or gives. By default, Holtburg's landblock. */
  at?: Place | string;
  /** Shows this one model in place of the world. */
  model?: ModelView;
  /** A server's content, from `loadContent`, whose weenies then populate the world. */
  content?: Content | undefined;
  /** The rings of landblocks around the camera that have objects, up to 32. The default is 4. */
  radius?: number;
  /** The rings that have terrain. The default is 12, and 255 is the whole map. */
  far?: number;
  /** Shows exactly the landblocks within `radius` from above, north up, without sky or fog. */
  topDown?: boolean;
  /** A fraction of the day, or text such as `18:30` or `dusk`. The default is midday. */
  time?: number | string;
  /** Which of the Region's day groups gives the weather. The default is the first. */
  dayGroup?: number;
  /** The time of animations at the start. The default, 12, lets smoke rise and fires catch. */
  seconds?: number;
  /**
   * The path of a pak to load from. One that no longer fits the dats is baked again first, and a
   * missing one is baked for the place and radius. `log` is told why.
   */
  pak?: string;
  /** Told how far such a bake is. */
  onBakeProgress?: BakeOptions["onProgress"];
  /** They are enabled before the world loads. */
  plugins?: readonly Plugin[];
  /** Takes the plugins' messages and failures. The default is the console. */
  log?: PluginLog;
  /** Receives each problem with the data once. None of them stops the rest from drawing. */
  warn?: Warn;
  /** Hears of each click in a window, with what it picked. */
  onPick?: (entity: EntitySnapshot | undefined) => void;
  /** Measures the GPU's time for `stats`. */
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

/** Options of `Viewer.screenshot`. */
export interface ScreenshotOptions extends PictureSize {
  /** Draws the HUD over it, with the plugins' layers. */
  hud?: boolean;
}

export const DEFAULT_RADIUS = 4;
export const DEFAULT_SECONDS = 12;
/** Past this, a retail world's objects would no longer fit in a GPU's memory. */
export const LARGEST_RADIUS = 32;
export const LARGEST_FAR: number = BLOCKS_PER_SIDE;

export const readSeconds: Read<number> = numberThat(
  (seconds) => seconds >= 0 && seconds < Infinity,
  "a number from 0 up",
);

function readLog(given: unknown, path: string): PluginLog {
  const log = given as PluginLog;
  return typeof log.info === "function" ? log : refuse(given, path, "an object like the console");
}

export const checkedContent: Read<Content | undefined> = optional((given, path) =>
  given instanceof Content ? given : refuse(given, path, "what loadContent gives")
);

const readOptions = objectOf<ViewerOptions>({
  at: optional((at) => placeFrom(at as Place | string)),
  model: optional(checkedModel),
  content: checkedContent,
  radius: optionalNumber,
  far: optionalNumber,
  topDown: optionalFlag,
  time: asGiven,
  dayGroup: optionalNumber,
  seconds: optional(readSeconds),
  pak: optional((given, path) => typeof given === "string" ? given : refuse(given, path, "a path")),
  onBakeProgress: optionalFunction,
  plugins: optional(listOf(asGiven<Plugin>)),
  log: optional(readLog),
  warn: optionalFunction,
  onPick: optionalFunction,
  timeGpu: optionalFlag,
  onCacheDifference: optionalFunction,
  compressedTextures: optionalFlag,
});

/** Refuses a mistake before a GPU is sought or a pak is baked. */
export function checkedOptions(given: unknown): ViewerOptions {
  const options = readOptions(given, "options");
  if (options.time !== undefined) timeFrom(options.time, undefined);
  checkWhole("radius", options.radius ?? 0, 0, LARGEST_RADIUS);
  checkWhole("far", options.far ?? 0, 0, LARGEST_FAR);
  if (options.model && (options.at || options.topDown)) {
    throw new DatError("invalid", "a model is shown by itself, at no place and not top-down");
  }
  return options;
}

export const readLayers: Read<Partial<Layers>> = objectOf<Partial<Layers>>({
  terrain: optionalFlag,
  scenery: optionalFlag,
  buildings: optionalFlag,
  statics: optionalFlag,
  interiors: optionalFlag,
  weenies: optionalFlag,
  sky: optionalFlag,
  fog: optionalFlag,
  groundDetail: optionalFlag,
  wireframe: optionalFlag,
  labels: optionalFlag,
  markers: optionalFlag,
});

/** A number may be up to a day early or late, as after `timeOfDay += 0.1`. More would be hours. */
export function timeFrom(time: number | string, dayGroup: DayGroup | undefined): number {
  const fraction = typeof time === "string" ? parseTimeOfDay(time, dayGroup) : time;
  if (typeof fraction === "number" && fraction >= -1 && fraction < 2) return fraction;
  throw new DatError("invalid", `"${time}" is not a time of day, such as 0.75, 18:30 or dusk`);
}
