import { Command, InvalidArgumentError } from "commander";
import type { DemoOptions } from "../../demo/demo.ts";
import { joinPath } from "../../platform/files.ts";
import { userPath, wholeNumber } from "../arguments.ts";
import { note } from "../output.ts";

function scaleArgument(text: string): number {
  const scale = text.trim().toLowerCase() === "retail" ? 1 : Number(text);
  if (scale >= 0.001 && scale <= 1) return scale;
  throw new InvalidArgumentError("It must be retail, or a share of that from 0.001 to 1.");
}

export function demo(): Command {
  return new Command("demo")
    .description("Write the demo world as dat files, with its content as SQL.")
    .argument("<dir>", "the folder to write them in", userPath)
    .option("--seed <n>", "another number gives another island", wholeNumber(0, 2 ** 32 - 1))
    .option(
      "--scale <share>",
      "instead, a world for measuring: retail (1.4 GB), or a share of it such as 0.1",
      scaleArgument,
    )
    .addHelpText(
      "after",
      "\nIt replaces an earlier demo, and refuses a folder that holds any other dat or an edited content.sql.",
    )
    .action(async (folder: string, options: DemoOptions) => {
      const { CONTENT_FILE_NAME, writeDemo } = await import("../../demo/demo.ts");
      writeDemo(folder, options);
      note(`Wrote the demo world to ${folder}`);
      if (!options.scale) {
        note(`For its people, add --content ${joinPath(folder, CONTENT_FILE_NAME)}`);
      }
    });
}
