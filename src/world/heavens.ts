import type { DayGroup } from "../records/region_sky.ts";
import { frameAt } from "../space/frame.ts";
import { Actor } from "./actors/actor.ts";
import type { ActorPlacement } from "./actors/body.ts";
import { type Daylight, daylightAt, MIDDAY } from "./daylight.ts";
import { type ShownSkyObject, skyModelIds, skyObjectsAt } from "./sky.ts";
import type { Stage } from "./stage.ts";
import { castKeyOf, type CastRequest, type Casts } from "./streaming/casts.ts";
import type { Chores } from "./streaming/chores.ts";

const requestOf = (sourceId: number): CastRequest => ({ sourceId, animation: null });

/** Keeps the sky on a stage, and the light, in step with the time of day. */
export class Heavens {
  /** A new object whenever it changes. */
  light: Daylight = daylightAt([], MIDDAY);
  readonly #stage: Stage;
  readonly #casts: Casts;
  readonly #chores: Chores;
  /** By an object's index and model. They are kept, so that a change of time restarts nothing. */
  readonly #actors = new Map<string, { actor: Actor; placement: ActorPlacement }>();
  #dayGroup: DayGroup | undefined;
  #time = MIDDAY;
  #isShown = true;

  constructor(stage: Stage, casts: Casts, chores: Chores) {
    this.#stage = stage;
    this.#casts = casts;
    this.#chores = chores;
  }

  /** Loads a day group's models, which then stay for the life of the world. */
  follow(dayGroup: DayGroup | undefined): void {
    this.#dayGroup = dayGroup;
    const leases = (dayGroup ? skyModelIds(dayGroup) : [])
      .map((sourceId) => this.#casts.acquire(requestOf(sourceId)));
    this.#chores.track(Promise.all(leases.map(({ ready }) => ready)).then(() => this.#update()));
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
    this.#stage.setSky(
      objects.map((object) => {
        const { texVelocityX, texVelocityY } = group!.skyObjects[object.index];
        return { ...object, velocity: [texVelocityX, texVelocityY], motion: this.#actorOf(object) };
      }),
    );
  }

  /** Lightning and auroras are a Setup's own script. The client never plays `defaultPesObjectId`. */
  #actorOf({ index, modelId, orientation }: ShownSkyObject): Actor | undefined {
    const cast = this.#casts.get(castKeyOf(requestOf(modelId)));
    if (!cast?.behaviour || !cast.body.model) return undefined;
    const key = `${index} ${modelId}`;
    if (!this.#actors.has(key)) {
      const placement = { frame: { ...frameAt(0, 0, 0), orientation }, scale: 1 };
      const actor = new Actor(cast.behaviour, cast.body.model, placement, index);
      this.#actors.set(key, { actor, placement });
    }
    const { actor, placement } = this.#actors.get(key)!;
    placement.frame.orientation = orientation;
    return actor;
  }
}
