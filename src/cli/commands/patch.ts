import type { Command } from "commander";
import { formatCount } from "../../base/format_count.ts";
import { idArgument, several, userPath, wholeNumber } from "../arguments.ts";
import { datCommand, datOption, type FilterOptions, openFor } from "../dat_command.ts";
import { print, progressBar, warn } from "../output.ts";

interface PatchOptions extends FilterOptions {
  output: string;
  delete?: number[];
  iteration?: number;
}

/** The client refuses an Iteration that counts more. */
const MAX_ITERATION = 100_000;

export function patch(): Command {
  return datCommand("patch", "Write a copy of the dats with records replaced, added or deleted.")
    .argument(
      "[files...]",
      ".json, .jsonl, .png, .wav or .bin files, or folders of them",
      several(userPath),
    )
    .requiredOption("-o, --output <dir>", "the folder for the new dats", userPath)
    .option("--delete <id>", "leave this record out; can be repeated", several(idArgument))
    .option(
      "--iteration <number>",
      "the patch level of the dats that change",
      wholeNumber(1, MAX_ITERATION),
    )
    .addOption(datOption("the dat to change"))
    .action(async (datdir: string, files: string[], options: PatchOptions) => {
      const { patchDats } = await import("../../jobs/patch.ts");
      const { output, delete: remove, iteration, dat } = options;
      using dats = await openFor(datdir, options);
      const onProgress = progressBar("patch");
      const written = patchDats(dats, output, { files, remove, iteration, dat, warn, onProgress });
      for (const { file, replaced, added, removed } of written) {
        print(
          `${file}: ${formatCount(replaced)} replaced, ${formatCount(added)} added, ${
            formatCount(removed)
          } deleted`,
        );
      }
    });
}
