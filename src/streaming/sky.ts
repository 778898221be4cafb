import { prefabKeyOf, type PrefabRequest } from "../assets/requests.ts";
import type { DayGroup } from "../records/region_sky.ts";
import { type Daylight, daylightAt, MIDDAY } from "../sky/daylight.ts";
import { type ShownSkyObject, skyModelIds, skyObjectsAt } from "../sky/sky_objects.ts";
import { frameAt } from "../space/frame.ts";
import { Animator } from "../world/animator/animator.ts";
import type { AnimatorPlacement } from "../world/animator/part_poses.ts";
import type { RenderSink } from "../world/render_sink.ts";
import type { FrameTaskQueue } from "./frame_task_queue.ts";
import type { Prefabs } from "./prefabs.ts";

const requestOf = (sourceId: number): PrefabRequest => ({ sourceId, animation: null });

/** Keeps the sky on a sink, and the light, in step with the time of day. */
export class Sky {
  /** A new object whenever it changes. */
  light: Daylight = daylightAt([], MIDDAY);
  readonly #sink: RenderSink;
  readonly #prefabs: Prefabs;
  readonly #tasks: FrameTaskQueue;
  /** By an object's index and model. They are kept, so that a change of time restarts nothing. */
  readonly #animators = new Map<string, { animator: Animator; placement: AnimatorPlacement }>();
  #dayGroup: DayGroup | undefined;
  #time = MIDDAY;
  #isShown = true;

  constructor(sink: RenderSink, prefabs: Prefabs, tasks: FrameTaskQueue) {
    this.#sink = sink;
    this.#prefabs = prefabs;
    this.#tasks = tasks;
  }

  /** Loads a day group's models, which then stay for the life of the world. */
  follow(dayGroup: DayGroup | undefined): void {
    this.#dayGroup = dayGroup;
    const leases = (dayGroup ? skyModelIds(dayGroup) : [])
      .map((sourceId) => this.#prefabs.acquire(requestOf(sourceId)));
    this.#tasks.track(Promise.all(leases.map(({ ready }) => ready)).then(() => this.#update()));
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
    this.#isShown = isShown;
    this.#update();
  }

  #update(): void {
    const group = this.#dayGroup;
    this.light = daylightAt(group?.skyTime ?? [], this.#time);
    const objects = group && this.#isShown ? skyObjectsAt(group, this.#time, 0) : [];
    this.#sink.setSky(
      objects.map((object) => {
        const { texVelocityX, texVelocityY } = group!.skyObjects[object.index];
        return { ...object, velocity: [texVelocityX, texVelocityY], motion: this.#actorOf(object) };
      }),
    );
  }

  /** Lightning and auroras are a Setup's own script. The client never plays `defaultPesObjectId`. */
  #actorOf({ index, modelId, orientation }: ShownSkyObject): Animator | undefined {
    const prefab = this.#prefabs.get(prefabKeyOf(requestOf(modelId)));
    if (!prefab?.behaviour || !prefab.body.model) return undefined;
    const key = `${index} ${modelId}`;
    if (!this.#animators.has(key)) {
      const placement = { frame: { ...frameAt(0, 0, 0), orientation }, scale: 1 };
      const animator = new Animator(prefab.behaviour, prefab.body.model, placement, index);
      this.#animators.set(key, { animator, placement });
    }
    const { animator, placement } = this.#animators.get(key)!;
    placement.frame.orientation = orientation;
    return animator;
  }
}
