import type { Command } from "commander";
import type { IterationChoice } from "../../authoring/iterations.ts";
import type { PatchedDat } from "../../authoring/patch.ts";
import { formatCount } from "../../base/format_count.ts";
import { formatId } from "../../base/ids.ts";
import { resolveId } from "../../dat/stored_records.ts";
import { MAX_ITERATION } from "../../records/iteration.ts";
import { idText, several, userPath, wholeNumber } from "../arguments.ts";
import { contentFor } from "../content_options.ts";
import { datCommand, datOption, type FilterOptions, openFor } from "../dat_command.ts";
import { stepsExitingOnInterrupt } from "../interrupts.ts";
import { print, progressBar, warn } from "../output.ts";

interface PatchOptions extends FilterOptions {
  output: string;
  delete?: string[];
  iteration?: IterationChoice;
  force?: boolean;
}

function iterationArgument(text: string): IterationChoice {
  return text.trim().toLowerCase() === "next" ? "next" : wholeNumber(1, MAX_ITERATION)(text);
}

function printSummary({ file, replaced, added, removed, additions, iteration }: PatchedDat): void {
  const counts = Object.entries({ replaced, added, deleted: removed })
    .map(([word, count]) => `${formatCount(count)} ${word}`);
  print(`${file}: ${counts.join(", ")}${iteration ? `; iteration ${iteration}` : ""}`);
  for (const { type, id, file } of additions) {
    print(`  added ${type.name} ${formatId(id)} from ${file}`);
  }
}

export function patch(): Command {
  return datCommand("patch", "Write a copy of the dats with records replaced, added or deleted.")
    .argument("[files...]", "loose files, or folders or zips of them", several(userPath))
    .requiredOption("-o, --output <dir>", "the folder for the new dats", userPath)
    .option("--delete <id>", "leave this record out; can be repeated", several(idText))
    .option(
      "--iteration <next|number>",
      "raise the patch level of the dats that change, so that a server sends the changes",
      iterationArgument,
    )
    .addOption(datOption("the dat to change"))
    .option("--force", "also write what could crash the game, and replace dats that no patch wrote")
    .action(async (datdir: string, files: string[], options: PatchOptions) => {
      const { patchInSteps } = await import("../../authoring/patch.ts");
      const { output, iteration, dat, force } = options;
      using dats = await openFor(datdir, options);
      const remove = options.delete?.map((id) => resolveId(dats, id, dat));
      const content = await contentFor(options);
      const onProgress = progressBar("patch");
      const written = await stepsExitingOnInterrupt(
        patchInSteps(dats, output, {
          files,
          remove,
          iteration,
          dat,
          force,
          content,
          warn,
          onProgress,
        }),
      );
      written.forEach(printSummary);
    });
}
