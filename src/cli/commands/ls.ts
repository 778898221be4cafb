import type { Command } from "commander";
import {
  datCommand,
  datOption,
  openFor,
  pastBadRecords,
  recordColumns,
  recordFields,
  typeOption,
} from "../dat_command.ts";
import { print, writeJson } from "../output.ts";
import { atOption, radiusOption, selectedRecords, type Selection } from "../selection.ts";

export function ls(): Command {
  return datCommand("ls", "List the records: id, dat, type and stored size.")
    .addOption(typeOption())
    .addOption(datOption())
    .addOption(atOption())
    .addOption(radiusOption())
    .option("--json", "write JSON Lines, with the directory's entries")
    .action(async (datdir: string, options: Selection & { json?: boolean }) => {
      using dats = await openFor(datdir, options);
      await pastBadRecords(async (onBadRecord) => {
        for (const record of await selectedRecords(dats, options, onBadRecord)) {
          if (options.json) writeJson(JSON.stringify({ ...record.entry, ...recordFields(record) }));
          else print(`${recordColumns(record)} ${String(record.entry.size).padStart(8)}`);
        }
      });
    });
}
