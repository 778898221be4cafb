import type { DayGroup } from "../records/region_sky.ts";
import { type Daylight, daylightAt, MIDDAY } from "./daylight.ts";
import { skyModelIds, skyObjectsAt } from "./sky.ts";
import type { Stage } from "./stage.ts";
import type { Casts } from "./streaming/casts.ts";
import type { Chores } from "./streaming/chores.ts";

/** Keeps the sky on a stage, and the light, in step with the time of day. Rain is left out. */
export class Heavens {
  /** A new object whenever it changes. */
  light: Daylight = daylightAt([], MIDDAY);
  readonly #stage: Stage;
  readonly #casts: Casts;
  readonly #chores: Chores;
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
      .map((sourceId) => this.#casts.acquire({ sourceId, animation: null }));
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
      objects.filter(({ isWeather }) => !isWeather).map((object) => {
        const { texVelocityX, texVelocityY } = group!.skyObjects[object.index];
        return { ...object, velocity: [texVelocityX, texVelocityY] };
      }),
    );
  }
}
