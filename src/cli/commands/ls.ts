import type { Command } from "commander";
import { listRecords } from "../../dat/stored_records.ts";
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
import { print, writeJson } from "../output.ts";

export function ls(): Command {
  return datCommand("ls", "List the records: id, dat, type and stored size.")
    .addOption(typeOption())
    .addOption(datOption())
    .option("--json", "write JSON Lines, with the directory's entries")
    .action(async (datdir: string, options: FilterOptions & { json?: boolean }) => {
      using dats = await openFor(datdir, options);
      await pastBadRecords((onBadNode) => {
        for (const record of listRecords(dats, filterOf(options), onBadNode)) {
          if (options.json) writeJson(JSON.stringify({ ...record.entry, ...recordFields(record) }));
          else print(`${recordColumns(record)} ${String(record.entry.size).padStart(8)}`);
        }
      });
    });
}
