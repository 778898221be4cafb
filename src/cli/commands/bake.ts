import type { Command } from "commander";
import { formatCount } from "../../base/format_count.ts";
import { BLOCKS_PER_SIDE } from "../../space/landblocks.ts";
import { DEFAULT_LANDBLOCK } from "../../space/places.ts";
import { DEFAULT_RADIUS } from "../../viewer/options.ts";
import { PLACE_HELP } from "../../landblock/towns.ts";
import { userPath, wholeNumber } from "../arguments.ts";
import { bakeProgress } from "../baking.ts";
import { placeFor } from "../content_options.ts";
import { exitingOnInterrupt } from "../interrupts.ts";
import { datCommand, type DatOptions, openFor, workersOption } from "../dat_command.ts";
import { note, print, warn } from "../output.ts";

interface BakeOptions extends DatOptions {
  output: string;
  at?: string;
  radius?: number;
  workers?: number;
}

const HELP = `
Without --at or --radius it bakes every model and room. A pak of a place also holds the land, and
starts soonest. What a pak lacks, view --pak prepares from the dats.

It replaces an earlier pak, and no other file.`;

export function bake(): Command {
  return datCommand("bake", "Prepare meshes and textures into a pak, for view --pak.")
    .requiredOption("-o, --output <file.pak>", "the pak to write", userPath)
    .option("--at <place>", `only what is drawn around ${PLACE_HELP}`)
    .option(
      "--radius <n>",
      `rings of landblocks around that place (default: ${DEFAULT_RADIUS})`,
      wholeNumber(0, BLOCKS_PER_SIDE),
    )
    .addOption(workersOption())
    .addHelpText("after", HELP)
    .action(async (datdir: string, options: BakeOptions) => {
      const { output, at, radius, workers } = options;
      const { bakePak } = await import("../../pak/bake.ts");
      using dats = await openFor(datdir, options);
      const landblock = at === undefined
        ? DEFAULT_LANDBLOCK
        : (await placeFor(dats, at, options)).landblock;
      const isWhole = at === undefined && radius === undefined;
      const start = performance.now();
      const { meshes, textures, leftOut, bytes } = await exitingOnInterrupt(() =>
        bakePak(dats, output, {
          scope: isWhole ? undefined : { landblock, radius: radius ?? DEFAULT_RADIUS },
          workers,
          warn,
          onStale: (reason) => note(`Baking ${output}, since ${reason}.`),
          onProgress: bakeProgress(),
        })
      );
      const seconds = ((performance.now() - start) / 1000).toFixed(1);
      const made = `${formatCount(meshes)} ${meshes === 1 ? "mesh" : "meshes"}, ${
        formatCount(textures, "texture")
      }`;
      const rest = leftOut > 0 ? `, ${formatCount(leftOut)} left to the dats` : "";
      print(`${output}: ${made}${rest}; ${formatCount(bytes, "byte")} in ${seconds} s`);
    });
}
