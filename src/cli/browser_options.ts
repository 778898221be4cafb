// The part of `view` that leads to the explorer. The explorer itself is loaded only when it is used.

import { Option } from "commander";
import { formatId } from "../base/ids.ts";
import type { Dats } from "../dat/dats.ts";
import type { Route } from "../explorer/route.ts";
import { CharGen } from "../records/char_gen.ts";
import type { SpawnOptions } from "../world/entities.ts";
import { type LiveContent, weenieArgument } from "./content_options.ts";
import { note } from "./output.ts";
import type { ViewOptions } from "./view_options.ts";

/** The options of `view` that the explorer has no use for. */
const NOT_IN_BROWSER = [
  ...["screenshot", "size", "hud", "topDown", "dayGroup", "seconds", "stats", "crossCheck"],
  ...["plugin", "pak"],
  ...["animation", "stance", "motion", "clothing", "part", "texture", "palette"],
];

export function browserOption(): Option {
  return new Option("--browser", "open the explorer in a browser, in place of a window")
    .conflicts(NOT_IN_BROWSER);
}

/** Whether there is a desktop for a browser to appear on. */
export function hasDesktop(): boolean {
  return ["windows", "darwin"].includes(Deno.build.os) ||
    ["DISPLAY", "WAYLAND_DISPLAY"].some((variable) => Deno.env.get(variable));
}

async function startOf(options: ViewOptions, content: LiveContent | undefined): Promise<Route> {
  const { at, time, radius, far, model, weenie, character } = options;
  if (weenie !== undefined) {
    return { view: "records", weenie: `${await weenieArgument(content?.current, weenie)}` };
  }
  if (character !== undefined) {
    const worn = [];
    // By wcid, since a name can hold the comma that separates them.
    for (const { name, template, shade } of options.wear ?? []) {
      const item = name.includes(",") ? await weenieArgument(content?.current, name) : name;
      worn.push([item, template, shade].filter((part) => part !== undefined).join(":"));
    }
    return { view: "records", id: formatId(CharGen.firstId), character, wear: worn.join(", ") };
  }
  if (model !== undefined) return { view: "records", dat: "portal", id: formatId(model) };
  const show = [options.labels && "labels", options.hidden && "markers"].filter(Boolean).join(" ");
  return { view: "world", at, time, radius: radius?.toString(), far: far?.toString(), show };
}

/** Serves the explorer until the process is ended. */
export async function viewInBrowser(
  dats: Dats,
  options: ViewOptions,
  content: LiveContent | undefined,
  spawns: SpawnOptions[],
): Promise<void> {
  const flags = NOT_IN_BROWSER.filter((name) => name in options)
    .map((name) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`);
  if (flags.length > 0) note(`warning: the explorer does without ${flags.join(", ")}`);
  await (await import("./explorer/browsing.ts")).browse(
    options.overlay ? dats : dats.origin,
    await startOf(options, content),
    { port: options.port, content, spawns },
  );
}
