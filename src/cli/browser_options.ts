// The part of `view` that leads to the explorer. The explorer itself is loaded only when it is used.

import { Option } from "commander";
import { formatId } from "../base/ids.ts";
import type { Dats } from "../dat/dats.ts";
import type { Route } from "../explorer/route.ts";
import { placeArgument } from "./arguments.ts";
import type { LiveContent } from "./content_options.ts";
import { note } from "./output.ts";
import type { ViewOptions } from "./view_options.ts";

/** The options of `view` that the explorer has no use for. */
const NOT_IN_BROWSER = [
  ...["screenshot", "size", "hud", "topDown", "dayGroup", "seconds", "stats", "crossCheck"],
  ...["spawns", "plugin", "pak"],
  ...["animation", "clothing", "part", "texture", "palette"],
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

/** Serves the explorer until the process is ended. */
export async function viewInBrowser(
  dats: Dats,
  options: ViewOptions,
  content?: LiveContent,
): Promise<void> {
  const { at, time, radius, far, model, port } = options;
  if (at !== undefined) placeArgument(dats, at); // A mistake shows where it was typed.
  const flags = NOT_IN_BROWSER.filter((name) => name in options)
    .map((name) => `--${name.replace(/[A-Z]/g, "-$&").toLowerCase()}`);
  if (flags.length > 0) note(`warning: the explorer does without ${flags.join(", ")}`);
  const show = [options.labels && "labels", options.hidden && "markers"].filter(Boolean).join(" ");
  const start: Route = model === undefined
    ? { view: "world", at, time, radius: radius?.toString(), far: far?.toString(), show }
    : { view: "records", dat: "portal", id: formatId(model) };
  await (await import("./explorer/browsing.ts")).browse(
    options.overlay ? dats : dats.origin,
    start,
    { port, content },
  );
}
