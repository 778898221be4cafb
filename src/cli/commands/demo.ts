import { Command } from "commander";
import { userPath, wholeNumber } from "../arguments.ts";
import { note } from "../output.ts";

export function demo(): Command {
  return new Command("demo")
    .description("Write the demo world as dat files.")
    .argument("<dir>", "the folder to write them in", userPath)
    .option("--seed <n>", "another number gives another island", wholeNumber(0, 2 ** 32 - 1))
    .action(async (folder: string, { seed }: { seed?: number }) => {
      (await import("../../demo/demo.ts")).writeDemo(folder, { seed });
      note(`Wrote the demo world to ${folder}`);
    });
}
