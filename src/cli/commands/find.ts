import type { Command } from "commander";
import { formatId } from "../../base/ids.ts";
import { findText, type TextMatch } from "../../jobs/find.ts";
import { UsageError } from "../arguments.ts";
import {
  datCommand,
  datOption,
  filterOf,
  type FilterOptions,
  openFor,
  pastBadRecords,
  recordColumns,
  recordFields,
  typeOption,
} from "../dat_command.ts";
import { note, print, writeJson } from "../output.ts";

function printMatch({ path, text, namedId, ...record }: TextMatch): void {
  const named = namedId ? ` -> ${formatId(namedId)}` : "";
  print(`${recordColumns(record)}  ${path} = ${JSON.stringify(text)}${named}`);
}

function writeMatch({ path, text, namedId, ...record }: TextMatch): void {
  writeJson(
    JSON.stringify({ ...recordFields(record), path, text, namedId: namedId && formatId(namedId) }),
  );
}

export function find(): Command {
  return datCommand("find", "Find records by the names and strings in them.")
    .argument("<text...>", "part of a string, in any letter case")
    .addOption(typeOption())
    .addOption(datOption())
    .option("--json", "write JSON Lines")
    .action(
      async (datdir: string, words: string[], options: FilterOptions & { json?: boolean }) => {
        const text = words.join(" ");
        if (text.trim() === "") throw new UsageError("The text to find is empty.");
        using dats = await openFor(datdir, options);
        await pastBadRecords((onBadRecord) => {
          let isFound = false;
          for (const match of findText(dats, text, onBadRecord, filterOf(options))) {
            (options.json ? writeMatch : printMatch)(match);
            isFound = true;
          }
          if (!isFound) note(`No string contains "${text}".`);
        });
      },
    );
}
