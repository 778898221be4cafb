import type { Command } from "commander";
import { PLACE_HELP, sizeUpTo, userPath, wholeNumber } from "../arguments.ts";
import { datCommand } from "../dat_command.ts";
import type { ViewOptions } from "../viewing.ts";

/** Past this, a retail world's objects would no longer fit in a GPU's memory. */
const LARGEST_RADIUS = 32;

export function view(): Command {
  return datCommand("view", "Show the world in a window, or take a screenshot.", "[datdir]")
    .option("--at <place>", PLACE_HELP, "A9B4")
    .option(
      "--radius <n>",
      "rings of landblocks to load around it",
      wholeNumber(0, LARGEST_RADIUS),
      1,
    )
    .option("--size <WxH>", "in pixels (default: 1280x720, or 1024x1024 top-down)", sizeUpTo(8192))
    .option("--top-down", "exactly those landblocks from above, north up")
    .option("--screenshot <file.png>", "draw offscreen once all is loaded, and exit", userPath)
    .option("--stats", "print the dispatcher's counters and the frame times")
    .option("--cross-check", "classify every cached entity again, and report differences")
    .addHelpText(
      "after",
      `
Without a folder it takes AC_DAT_DIR, then ACDREAM_DAT_DIR, then the demo world.

Drag to turn and use the wheel to zoom. F switches to flying: W A S D, Space and Ctrl move, Shift
is faster and the wheel sets the speed. Escape leaves flying, or closes the window.`,
    )
    .action(async (datdir: string | undefined, options: ViewOptions) => {
      await (await import("../viewing.ts")).runView(datdir, options);
    });
}
