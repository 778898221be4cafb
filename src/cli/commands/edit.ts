import type { Command } from "commander";
import { numberWithin, oneOf, UsageError, wholeNumber } from "../arguments.ts";
import { datCommand } from "../dat_command.ts";
import { type EditOptions, OPERATIONS } from "../edit_operations.ts";
import { addModOptions } from "../mod_command.ts";

const OPTIONS = ["heading", "renumber", "radius", "rings", "erase"] as const;

const HELP = Object.entries(OPERATIONS).map(([name, { usage, summary }]) =>
  `  ${`${name} ${usage}`.padEnd(28)}  ${summary}`
);

export function edit(): Command {
  const command = datCommand("edit", "Change the world, in a mod's folder.")
    .argument("<operation>", "one of those below", oneOf(Object.keys(OPERATIONS)))
    .argument("[arguments...]", "those of the operation")
    .option(
      "--heading <degrees>",
      "the way to face: 0 is north, and 90 east",
      numberWithin(-360, 360),
    )
    .option("--renumber", "delete a building's rooms even if later cells get other numbers")
    .option(
      "--radius <metres>",
      "of the land to change (default: 17, one 24 m cell)",
      numberWithin(0, 5000),
    )
    .option("--rings <n>", "of landblocks around the place, in a heightmap", wholeNumber(0, 127))
    .option("--erase", "take a road up")
    .addHelpText(
      "after",
      `\nOperations:\n${
        HELP.join("\n")
      }\n\nA THING is what a click in the viewer prints, such as 0xA9B4FFFE.objects.3.`,
    );
  return addModOptions(command).action(
    async (datdir: string, name: string, words: string[], options: EditOptions) => {
      const { usage, takes, run } = OPERATIONS[name], names = usage.split(" ");
      const most = usage.endsWith("…") ? Infinity : names.length;
      if (
        words.length < names.filter((name) => !name.startsWith("[")).length || words.length > most
      ) {
        throw new UsageError(`Write it as: acdat edit DATS ${name} ${usage} -o MOD`);
      }
      const stray = OPTIONS.find((option) =>
        options[option] !== undefined && !takes.includes(option)
      );
      if (stray) throw new UsageError(`${name} takes no --${stray}.`);
      await run(datdir, words, options);
    },
  );
}
