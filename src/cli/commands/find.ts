import type { Command } from "commander";
import { formatId } from "../../base/ids.ts";
import { findText } from "../../jobs/find.ts";
import { UsageError } from "../arguments.ts";
import {
  datCommand,
  datOption,
  filterOf,
  type FilterOptions,
  openFor,
  pastBadRecords,
  recordColumns,
  typeOption,
} from "../dat_command.ts";
import { note, print } from "../output.ts";

export function find(): Command {
  return datCommand("find", "Find records by the names and strings in them.")
    .argument("<text...>", "part of a string, in any letter case")
    .addOption(typeOption())
    .addOption(datOption())
    .action(async (datdir: string, words: string[], options: FilterOptions) => {
      const text = words.join(" ");
      if (text.trim() === "") throw new UsageError("The text to find is empty.");
      using dats = await openFor(datdir, options);
      await pastBadRecords((onBadRecord) => {
        let isFound = false;
        for (const match of findText(dats, text, onBadRecord, filterOf(options))) {
          const named = match.namedId ? ` -> ${formatId(match.namedId)}` : "";
          print(`${recordColumns(match)}  ${match.path} = ${JSON.stringify(match.text)}${named}`);
          isFound = true;
        }
        if (!isFound) note(`No string contains "${text}".`);
      });
    });
}
