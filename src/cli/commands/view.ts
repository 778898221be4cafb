import { type Command, InvalidArgumentError, Option } from "commander";
import { PLACE_HELP } from "../../landblock/towns.ts";
import { GfxObj } from "../../records/gfx_obj.ts";
import { Setup } from "../../records/setup.ts";
import { parseTimeOfDay } from "../../sky/clock.ts";
import { LARGEST_FAR, LARGEST_RADIUS } from "../../viewer/options.ts";
import { idOf, numberWithin, several, sizeUpTo, userPath, wholeNumber } from "../arguments.ts";
import { browserOption } from "../browser_options.ts";
import { datCommand } from "../dat_command.ts";
import { addModelOptions } from "../model_options.ts";
import type { ViewOptions } from "../view_options.ts";

const HELP = `
Without a folder it takes AC_DAT_DIR, then ACDREAM_DAT_DIR, then the demo world, with its own
content. If no window can be opened, it opens the explorer in a browser, or with no display at all,
takes a screenshot. It watches --overlay and --content, and shows a file as soon as it is saved.

Drag to turn and use the wheel to zoom. F switches to flying: W A S D, Space and Ctrl move, Shift
is faster and the wheel sets the speed. A click prints what is there. [ and ] change the time of
day, G shows a wireframe, H hides the panels, and R goes back into a dungeon. With content, N shows
names, X shows hidden things, and E enters the portal last clicked. Escape leaves flying, or closes
the window.`;

/** It stays text, since when dusk is depends on the dats. */
function timeOfDay(text: string): string {
  if (parseTimeOfDay(text) !== undefined) return text;
  throw new InvalidArgumentError("It must be like 0.75, 18:30, dawn, noon, dusk or night.");
}

export function view(): Command {
  const model = new Option("--model <id>", "show one GfxObj or Setup, in place of the world")
    .argParser(idOf(GfxObj, Setup)).conflicts(["at", "topDown", "spawns", "weenie", "character"]);
  const command = datCommand(
    "view",
    "Show the world in a window, or take a screenshot.",
    "[datdir]",
  )
    .option("--at <place>", `${PLACE_HELP} (default: A9B4)`)
    .option(
      "--radius <n>",
      "rings of landblocks with objects (default: 4)",
      wholeNumber(0, LARGEST_RADIUS),
    )
    .option(
      "--far <n>",
      "rings with terrain; 255 is the whole map (default: 12)",
      wholeNumber(0, LARGEST_FAR),
    )
    .option("--time <time>", "of day: 0.75, 18:30, dawn, dusk, night (default: noon)", timeOfDay)
    .option("--day-group <n>", "which of the Region's skies (default: 0)", wholeNumber(0, 9999))
    .option(
      "--seconds <n>",
      "the time of animations at the start (default: 12)",
      numberWithin(0, 1e6),
    )
    .option("--top-down", "exactly the landblocks within --radius from above, north up")
    .option(
      "--size <WxH>",
      "in pixels (default: 1280x720; square top-down or for a model)",
      sizeUpTo(8192),
    )
    .option("--screenshot <file.png>", "draw offscreen once all is loaded, and exit", userPath)
    .option("--hud", "put the panels in the screenshot too")
    .option("--labels", "show the names of the weenies of --content")
    .option("--hidden", "show generators and other weenies that players do not see")
    .option(
      "--spawns <file.json>",
      "add a list of Setups at /locs; can be repeated",
      several(userPath),
    )
    .option(
      "--plugin <path>",
      "run a module, or a folder of them; can be repeated",
      several(userPath),
    )
    .addOption(model)
    .addOption(browserOption())
    .option("--port <n>", "the explorer's (default: 9204, or any free one)", wholeNumber(0, 65535))
    .option(
      "--pak <file.pak>",
      "start sooner from this pak; bake it if it is missing or stale",
      userPath,
    )
    .option("--stats", "print the dispatcher's counters and the frame times")
    .option("--cross-check", "classify every cached entity again, and report differences");
  return addModelOptions(command)
    .addHelpText("after", HELP)
    .action(async (datdir: string | undefined, options: ViewOptions) => {
      await (await import("../viewing.ts")).runView(datdir, options);
    });
}
