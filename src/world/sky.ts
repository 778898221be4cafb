import type { DayGroup } from "../records/region_sky.ts";
import { type Daylight, daylightAt, MIDDAY } from "../sky/daylight.ts";
import { type ShownSkyObject, skyModelIds, skyObjectsAt } from "../sky/sky_objects.ts";
import { frameAt } from "../space/frame.ts";
import { Animator } from "./animator/animator.ts";
import type { LoadedPrefab, NewPrefabHolder, PrefabHolder } from "./entity.ts";
import type { RenderSink, SkyLayer } from "./render_sink.ts";

interface SkyModel {
  holder: PrefabHolder;
  prefab?: LoadedPrefab;
  /** By the index of the object that shows it. They are kept, so that a change of time restarts none. */
  animators: Map<number, Animator>;
}

/** Keeps the sky's models in the render sink, and the light, in step with the time of day. */
export class Sky {
  /** A new object whenever it changes. */
  light: Daylight = daylightAt([], MIDDAY);
  readonly #sink: RenderSink;
  readonly #newHolder: NewPrefabHolder;
  readonly #models = new Map<number, SkyModel>();
  #layers: SkyLayer[] = [];
  #dayGroup: DayGroup | undefined;
  #time = MIDDAY;
  #isShown = true;

  constructor(sink: RenderSink, newHolder: NewPrefabHolder) {
    this.#sink = sink;
    this.#newHolder = newHolder;
  }

  get dayGroup(): DayGroup | undefined {
    return this.#dayGroup;
  }

  /** All its models stay loaded, whatever the time. */
  set dayGroup(dayGroup: DayGroup | undefined) {
    const ids = dayGroup ? skyModelIds(dayGroup) : [];
    this.#dayGroup = dayGroup;
    for (const [id, { holder }] of this.#models) {
      if (!ids.includes(id) && this.#models.delete(id)) holder.release();
    }
    for (const id of ids) if (!this.#models.has(id)) this.#load(id);
    this.#update();
  }

  /** A fraction of the day; 0 is midnight. */
  get time(): number {
    return this.#time;
  }

  set time(time: number) {
    this.#time = time - Math.floor(time);
    this.#update();
  }

  /** Whether the sky's models are drawn. The light is the same either way. */
  set isShown(isShown: boolean) {
    if (isShown === this.#isShown) return;
    this.#isShown = isShown;
    this.#update();
  }

  advance(seconds: number): void {
    for (let index = 0; index < this.#layers.length; index++) {
      this.#layers[index].motion?.advanceTo(seconds);
    }
  }

  #load(sourceId: number): void {
    const holder = this.#newHolder((prefab) => {
      this.#models.set(sourceId, { holder, prefab, animators: new Map() });
      this.#update();
    });
    this.#models.set(sourceId, { holder, animators: new Map() });
    holder.hold({ sourceId, animation: null });
  }

  #update(): void {
    const group = this.#dayGroup;
    this.light = daylightAt(group?.skyTime ?? [], this.#time);
    const objects = group && this.#isShown ? skyObjectsAt(group, this.#time, 0) : [];
    this.#sink.setSky(this.#layers = objects.flatMap((object) => this.#layerOf(object) ?? []));
  }

  /** Lightning and auroras are a Setup's own script. The client never plays `defaultPesObjectId`. */
  #layerOf(object: ShownSkyObject): SkyLayer | undefined {
    const { index, modelId, orientation } = object,
      { prefab, animators } = this.#models.get(modelId) ?? {};
    if (!prefab?.model) return undefined;
    const { model, behaviour, particles } = prefab;
    const { texVelocityX, texVelocityY } = this.#dayGroup!.skyObjects[index];
    const placement = { frame: { ...frameAt(0, 0, 0), orientation }, scale: 1 };
    const motion = behaviour
      ? animators!.getOrInsertComputed(
        index,
        () => new Animator(behaviour, model, placement, index),
      )
      : undefined;
    if (motion) motion.placement = placement;
    return { ...object, model, particles, motion, velocity: [texVelocityX, texVelocityY] };
  }
}
