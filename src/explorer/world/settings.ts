import { formatCount } from "../../base/format_count.ts";
import { DEFAULT_RADIUS, LARGEST_FAR, LARGEST_RADIUS } from "../../viewer/options.ts";
import { DEFAULT_FAR, type Layers } from "../../viewer/scene.ts";
import type { Viewer } from "../../viewer/viewer.ts";
import { formatClock, minuteOf, MINUTES_PER_DAY, parseTimeOfDay } from "../../sky/clock.ts";
import { MIDDAY } from "../../sky/daylight.ts";
import { div, element, heading, labelled, slider } from "../dom.ts";
import type { Ignore, WorldRoute } from "../route.ts";

/** The stops of the terrain's slider, since a ring more or less matters only nearby. */
const FAR_STOPS = [0, 1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64, 96, 128, LARGEST_FAR];

const LAYER_NAMES: Record<keyof Layers, string> = {
  terrain: "Terrain",
  scenery: "Scenery",
  buildings: "Buildings",
  statics: "Statics",
  interiors: "Interiors",
  weenies: "Weenies",
  sky: "Sky",
  fog: "Fog",
  groundDetail: "Ground detail",
  wireframe: "Wireframe",
  labels: "Names",
  markers: "Hidden things",
};

/** The layers, and the HUD, which is switched like one. */
const SWITCHES = { ...LAYER_NAMES, hud: "HUD" };
const isUsuallyOn = (name: string): boolean =>
  !["wireframe", "groundDetail", "labels", "markers"].includes(name);

/** These switches show only while there is content. */
const FOR_CONTENT = ["weenies", "labels", "markers"];

/** What an address asks of the viewer, besides a place. */
export interface Settings {
  time: number | string;
  radius: number;
  far: number;
  isOn(name: string): boolean;
}

/** A bad value goes to `ignore`, and the usual one takes its place. */
export function settingsIn(route: WorldRoute, ignore: Ignore): Settings {
  function rings(member: "radius" | "far", most: number, usual: number): number {
    const rings = route[member] ? Number(route[member]) : usual;
    if (Number.isInteger(rings) && rings >= 0 && rings <= most) return rings;
    ignore(member, `It must be a whole number from 0 to ${most}.`);
    return usual;
  }
  function switches(member: "hide" | "show"): string[] {
    const names: string[] = route[member]?.toLowerCase().match(/[^\s,]+/g) ?? [];
    const known = Object.keys(SWITCHES).map((name) => name.toLowerCase());
    const unknown = names.filter((name) => !known.includes(name));
    if (unknown.length > 0) {
      ignore(member, `The switches are ${known.join(", ")}.`, unknown.join(" "));
    }
    return names;
  }
  function time(text: string | undefined): number | string {
    if (!text || parseTimeOfDay(text) !== undefined) return text || MIDDAY;
    ignore("time", "It must be like 0.75, 18:30, dawn, noon, dusk or night.");
    return MIDDAY;
  }
  const [hidden, shown] = [switches("hide"), switches("show")];
  return {
    time: time(route.time),
    radius: rings("radius", LARGEST_RADIUS, DEFAULT_RADIUS),
    far: rings("far", LARGEST_FAR, DEFAULT_FAR),
    isOn: (name) =>
      shown.includes(name.toLowerCase()) || isUsuallyOn(name) && !hidden.includes(name),
  };
}

function setSwitches(viewer: Viewer, isOn: (name: string) => boolean): void {
  viewer.layers = Object.fromEntries(Object.keys(LAYER_NAMES).map((name) => [name, isOn(name)]));
  viewer.showsHud = isOn("hud");
}

export function applySettings(
  viewer: Viewer,
  { time, radius, far, isOn }: Settings,
): Promise<void> {
  Object.assign(viewer, { radius, far });
  setSwitches(viewer, isOn);
  return viewer.setTime(time);
}

function switchesOf(viewer: Viewer): Record<string, boolean> {
  return { ...viewer.layers, hud: viewer.showsHud };
}

/** A viewer's settings as members of an address. The usual ones are left out. */
export function settingsOf(viewer: Viewer): Omit<WorldRoute, "view" | "at" | "orbit"> {
  const { radius, far } = viewer, minute = minuteOf(viewer.timeOfDay);
  const unusually = (state: boolean): string =>
    Object.entries(switchesOf(viewer))
      .filter(([name, isOn]) => isOn === state && isOn !== isUsuallyOn(name))
      .map(([name]) => name).join(" ");
  return {
    time: minute === minuteOf(MIDDAY) ? undefined : formatClock(minute),
    radius: radius === DEFAULT_RADIUS ? undefined : `${radius}`,
    far: far === DEFAULT_FAR ? undefined : `${far}`,
    hide: unusually(false),
    show: unusually(true),
  };
}

/** The sliders and switches. They change the viewer, and `follow` makes them show it. */
export class SettingsPanel {
  readonly element = element("fieldset", "stack", { disabled: true });
  readonly #time = slider(0, MINUTES_PER_DAY - 5, 5, MINUTES_PER_DAY / 2);
  readonly #radius = slider(0, LARGEST_RADIUS, 1, DEFAULT_RADIUS);
  readonly #far = slider(0, FAR_STOPS.length - 1, 1, FAR_STOPS.indexOf(DEFAULT_FAR));
  readonly #boxes = new Map<string, HTMLInputElement>();
  #viewer: Viewer | undefined;

  constructor() {
    const setting = (
      name: string,
      input: HTMLInputElement,
      set: (viewer: Viewer, value: number) => void,
    ): HTMLElement => {
      input.oninput = () => set(this.#viewer!, input.valueAsNumber);
      return div("setting", labelled(name, input, element("span", "id")));
    };
    const switches = Object.entries(SWITCHES).map(([name, text]) => {
      const box = element("input", "", { type: "checkbox", checked: isUsuallyOn(name) });
      box.oninput = () => setSwitches(this.#viewer!, (name) => this.#boxes.get(name)!.checked);
      this.#boxes.set(name, box);
      return labelled(text, box);
    });
    this.element.append(
      heading("h3", "View"),
      setting(
        "Time of day",
        this.#time,
        (viewer, minute) => viewer.timeOfDay = minute / MINUTES_PER_DAY,
      ),
      setting("Objects within", this.#radius, (viewer, rings) => viewer.radius = rings),
      setting("Terrain within", this.#far, (viewer, stop) => viewer.far = FAR_STOPS[stop]),
      div("switches", ...switches),
    );
    this.element.oninput = () => this.follow(this.#viewer);
  }

  /** The viewer's own keys change its time and its HUD too. */
  follow(viewer: Viewer | undefined): void {
    this.#viewer = viewer;
    this.element.disabled = !viewer;
    if (!viewer) return;
    const show = (input: HTMLInputElement, value: number, text: string): void => {
      if (input.ariaValueText === text) return;
      input.valueAsNumber = value;
      input.ariaValueText = input.nextElementSibling!.textContent = text;
    };
    const { radius, far } = viewer, minute = minuteOf(viewer.timeOfDay);
    show(this.#time, minute, formatClock(minute));
    show(this.#radius, radius, formatCount(radius, "block"));
    const reach = far === LARGEST_FAR ? "whole map" : formatCount(far, "block");
    show(this.#far, FAR_STOPS.findIndex((stop) => stop >= far), reach);
    const switches = switchesOf(viewer);
    for (const [name, box] of this.#boxes) box.checked = switches[name];
    for (const name of FOR_CONTENT) {
      this.#boxes.get(name)!.closest("label")!.hidden = !viewer.content;
    }
  }
}
